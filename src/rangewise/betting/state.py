"""`BettingState`: the money in a hand at one moment, whose turn it is, and what they may do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from operator import add, sub
from typing import Generic, NamedTuple, Self, TypeVar

from rangewise.betting.payoff import Outcome, award
from rangewise.betting.pots import NO_RAKE, Money, Pot, Rake, rounding_slack, side_pots

_Item = TypeVar("_Item")
_FIXED_LIMIT_BETS = 4  # a bet and three raises


class Limit(Enum):
    NO_LIMIT = "no limit"
    POT_LIMIT = "pot limit"
    FIXED_LIMIT = "fixed limit"


class LegalMoves(NamedTuple, Generic[Money]):
    """A player who owes nothing may check; one who does may fold or call."""

    to_call: Money
    least_raise: Money | None  # totals for the street, of a bet too; None when the player may not bet or raise
    largest_raise: Money | None


@dataclass(frozen=True)
class BettingState(Generic[Money]):
    """Seats are in the order of play. Every move gives a new state.

    Moves are recorded and not judged, as histories hold odd ones: `actor` and `legal_moves` state the rules.

    >>> state = BettingState.start([100.0, 60.0], dead=10.0, min_bet=2.0).put(0, 8.0)
    >>> state.actor, state.pot, state.legal_moves(1)
    (1, 18.0, LegalMoves(to_call=8.0, least_raise=16.0, largest_raise=60.0))
    """

    limit: Limit
    min_bet: Money  # in fixed limit, the one size of a bet on this street
    street_stacks: tuple[Money, ...]  # behind as the street began, less dead posts; infinite when unknown
    bets: tuple[Money, ...]  # on this street
    collected: tuple[Money, ...]  # bets of earlier streets
    antes: tuple[Money, ...]
    dead: Money  # in the pot, and no player's claim on any of it
    folded: frozenset[int]
    price: Money  # the bet to match, which a big blind who is all in for less still sets
    raise_size: Money  # of the largest raise on this street
    raises: int  # full bets and raises on this street, the big blind included
    answered: tuple[Money | None, ...]  # the price after each seat's last move on this street
    last_seat: int

    @staticmethod
    def start(
        stacks: Sequence[Money], *, dead: Money, min_bet: Money, limit: Limit = Limit.NO_LIMIT
    ) -> "BettingState[Money]":
        """The start of a street on which seat 0 acts first, or of a hand before its antes and blinds."""
        zero, seats = dead * 0, len(stacks)
        zeros, waiting = (zero,) * seats, (None,) * seats
        return BettingState(
            limit, min_bet, tuple(stacks), zeros, zeros, zeros, dead, frozenset(), zero, zero, 0, waiting, -1
        )

    @property
    def pot(self) -> Money:
        """Everything in the middle, this street's bets included."""
        return sum(self.bets + self.collected + self.antes, self.dead)

    @property
    def contenders(self) -> list[int]:
        return [seat for seat in range(len(self.bets)) if seat not in self.folded]

    @property
    def actor(self) -> int | None:
        """Whose turn it is, or None when the street's betting is over."""
        seats = len(self.bets)
        for step in range(1, seats + 1):
            seat = (self.last_seat + step) % seats
            if seat in self.folded or not self.stack(seat) or len(self.folded) == seats - 1:
                continue
            if self.owed(seat) or (self.answered[seat] is None and self._can_be_raised(seat)):
                return seat
        return None

    def stack(self, seat: int) -> Money:
        """What a player has behind."""
        return self.street_stacks[seat] - self.bets[seat]

    def owed(self, seat: int) -> Money:
        """What a call costs, which is no more than the player has, nor than an opponent could bet."""
        return max(self._call_to(seat), self.bets[seat]) - self.bets[seat]

    def legal_moves(self, seat: int) -> LegalMoves[Money]:
        to_call, all_in, answered = self.owed(seat), self.street_stacks[seat], self.answered[seat]
        step = self.min_bet if self.limit is Limit.FIXED_LIMIT else max(self.raise_size, self.min_bet)
        # An all-in for less than a full raise does not reopen the betting.
        is_open = answered is None or self._is_full_raise(self.price - answered)
        is_capped = self.limit is Limit.FIXED_LIMIT and self.raises >= _FIXED_LIMIT_BETS
        if all_in <= self.price or not is_open or is_capped or not self._can_be_raised(seat):
            return LegalMoves(to_call, None, None)
        least = min(self.price + step, all_in)
        if self.limit is Limit.NO_LIMIT:
            return LegalMoves(to_call, least, all_in)
        largest = least if self.limit is Limit.FIXED_LIMIT else self.price + self.pot + to_call
        return LegalMoves(to_call, least, min(max(largest, least), all_in))

    def ante(self, seat: int, amount: Money) -> Self:
        paid = min(amount, self.stack(seat))
        stacks = _with(self.street_stacks, seat, self.street_stacks[seat] - paid)
        return self._replace(street_stacks=stacks, antes=_with(self.antes, seat, self.antes[seat] + paid))

    def add_dead(self, amount: Money, seat: int | None = None) -> Self:
        """A seat's dead blind or, with no seat, money from the house."""
        stacks = self.street_stacks
        if seat is not None:
            stacks = _with(stacks, seat, stacks[seat] - amount)
        return self._replace(street_stacks=stacks, dead=self.dead + amount)

    def blind(self, seat: int, amount: Money) -> Self:
        """A live blind or straddle, of which the player posts as much as they have. They keep their turn."""
        total = self.bets[seat] + amount
        return self._replace(
            bets=_with(self.bets, seat, min(total, self.street_stacks[seat])),
            price=max(self.price, total),
            raise_size=max(self.raise_size, total),
            raises=self.raises + (total > self.price and total >= self.min_bet),
            last_seat=seat,
        )

    def fold(self, seat: int) -> Self:
        return self._replace(folded=self.folded | {seat}, last_seat=seat)

    def call(self, seat: int) -> Self:
        """Check or call."""
        return self.put(seat, max(self._call_to(seat), self.bets[seat]))

    def put(self, seat: int, total: Money) -> Self:
        """Bring a player's bet on this street to `total`: a check, call, bet or raise."""
        bets = self.bets if total == self.bets[seat] else _with(self.bets, seat, total)
        if total <= self.price:
            return self._replace(bets=bets, answered=_with(self.answered, seat, self.price), last_seat=seat)
        raised = total - self.price
        return self._replace(
            bets=bets,
            price=total,
            raise_size=max(self.raise_size, raised),
            raises=self.raises + self._is_full_raise(raised),
            answered=_with(self.answered, seat, total),
            last_seat=seat,
        )

    def all_in(self, seat: int) -> Self:
        """Record that a player whose stack was unknown has no more."""
        return self._replace(street_stacks=_with(self.street_stacks, seat, self.bets[seat]))

    def uncalled(self, seat: int) -> Money:
        """The part of a player's bet that no one has matched."""
        others = self.bets[:seat] + self.bets[seat + 1 :]
        return self.bets[seat] - min(max(others, default=self.dead * 0), self.bets[seat])

    def take_back(self, seat: int, amount: Money) -> Self:
        bets = _with(self.bets, seat, self.bets[seat] - amount)
        return self._replace(bets=bets, price=max(bets))

    def next_street(self, min_bet: Money | None = None) -> Self:
        """Give back any uncalled bet and collect the rest. `min_bet` is for a limit that doubles."""
        zero = self.dead * 0
        matched = sorted(self.bets)[-2] if len(self.bets) > 1 else zero
        bets = [bet if bet <= matched else matched for bet in self.bets]
        return self._replace(
            min_bet=self.min_bet if min_bet is None else min_bet,
            street_stacks=tuple(map(sub, self.street_stacks, bets)),
            bets=(zero,) * len(bets),
            collected=tuple(map(add, self.collected, bets)),
            price=zero,
            raise_size=zero,
            raises=0,
            answered=(None,) * len(bets),
            last_seat=-1,
        )

    def claims(self) -> tuple[list[Money], Money]:
        """What each player has put in that others must match to win it, and the rest of the pot.

        Antes belong to the main pot: a big blind who antes for the table has no larger claim for it. But someone who
        is all in for part of an ante wins only that part of each, and then antes count.
        """
        live = list(map(add, self.collected, self.bets))
        full = max(self.antes)
        if any(0 < ante < full and not (live[seat] or self.stack(seat)) for seat, ante in enumerate(self.antes)):
            return [own + ante for own, ante in zip(live, self.antes, strict=True)], self.dead
        return live, sum(self.antes, self.dead)

    def pots(self) -> tuple[Pot[Money], ...]:
        """The main pot and each side pot, if the betting ended here."""
        put_in, dead = self.next_street().claims()
        return side_pots(put_in, self.contenders, dead)

    def outcome(self: "BettingState[float]", places: Sequence[int], rake: Rake = NO_RAKE) -> Outcome:
        """The final stacks if the betting ends here and hands rank as `places` says, 0 being the best."""
        return self.outcomes([places], rake)[0]

    def outcomes(self: "BettingState[float]", rankings: Iterable[Sequence[int]], rake: Rake = NO_RAKE) -> list[Outcome]:
        """`outcome` for each of several orders of the hands."""
        ended = self.next_street()
        put_in, dead = ended.claims()
        pots = rake.taken_from(side_pots(put_in, self.contenders, dead))
        started = [sum(parts) for parts in zip(ended.street_stacks, ended.collected, ended.antes, strict=True)]
        return [award(pots, ended.street_stacks, started, places) for places in rankings]

    def _replace(self, **changes: object) -> Self:
        """`dataclasses.replace`, but several times as fast, as a file of histories makes millions of states."""
        state = object.__new__(type(self))
        object.__setattr__(state, "__dict__", self.__dict__ | changes)
        return state

    def _call_to(self, seat: int) -> Money:
        reach = (self.street_stacks[other] for other in self.contenders if other != seat)
        return min(self.price, self.street_stacks[seat], max(max(reach, default=self.dead * 0), *self.bets))

    def _can_be_raised(self, seat: int) -> bool:
        """Whether anyone else could put in more than the bet to match."""
        return any(self.street_stacks[other] > self.price for other in self.contenders if other != seat)

    def _is_full_raise(self, raised: Money) -> bool:
        """In fixed limit, half a bet counts as one."""
        if self.limit is Limit.FIXED_LIMIT:
            return raised > 0 and 2 * raised >= self.min_bet
        return raised > 0 and raised + rounding_slack(self.price) >= max(self.raise_size, self.min_bet)


def _with(items: tuple[_Item, ...], place: int, item: _Item) -> tuple[_Item, ...]:
    changed = list(items)
    changed[place] = item
    return tuple(changed)
