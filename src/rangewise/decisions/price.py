"""The money of a decision: what a move costs, the pots that it can win, and what a share of them is worth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

from rangewise.arrays import Floats
from rangewise.betting.amounts import AmountReader, checked_amount
from rangewise.betting.payoff import Payoff, award, chips
from rangewise.betting.pots import Pot, Rake, checked_rake, rake_notes, rounding_slack, side_pots
from rangewise.betting.state import BettingState
from rangewise.errors import Message, Option, RangewiseError

Amount: TypeAlias = float | str  # text such as "7,300", "12k" or "12.5bb"
_Equity = TypeVar("_Equity", float, Floats, Floats | float)
_PUT_IN = Option("put_in")


@dataclass(frozen=True)
class Price:
    """One way to end the betting, as seat 0 sees it. Money becomes value here and nowhere else, through `payoff`.

    Value is taken to be linear in equity. With chips it always is; with another payoff, only heads-up with no ties.
    """

    pot: float  # before the move
    cost: float
    state: BettingState[float]  # once the betting has ended
    rake_rule: Rake
    payoff: Payoff = chips
    returned: float = 0.0  # what opponents have put in that seat 0 cannot match
    notes: tuple[str, ...] = ()
    put_in: tuple[float, ...] | None = None  # before the move, where that is known

    @cached_property
    def pots(self) -> tuple[Pot[float], ...]:
        """After the rake, the main pot first."""
        put_in, dead = self.state.claims()
        return self.rake_rule.taken_from(side_pots(put_in, self.state.contenders, dead))

    @property
    def final_pot(self) -> float:
        return sum(pot.amount for pot in self.pots)

    @property
    def rake(self) -> float:
        return self.rake_rule.of(self.state.pot)

    @cached_property
    def risk(self) -> float:
        """How much worse losing is than folding."""
        return self._worth(self.cost, self.state.pot - self.cost) - self._worth(0.0, self.final_pot)

    @cached_property
    def stake(self) -> float:
        """How much better winning is than losing."""
        return self._worth(self.final_pot, 0.0) - self._worth(0.0, self.final_pot)

    def value(self, equity: _Equity) -> _Equity:
        """What this ending is worth beyond folding, with a share of `equity` in its pots."""
        return equity * self.stake - self.risk

    def _worth(self, own: float, opposing: float) -> float:
        """To seat 0, of ending the hand with these parts of the middle going to it and to seat 1."""
        state, seats = self.state, range(len(self.state.bets))
        pots, behind = [Pot(own, (0,)), Pot(opposing, (1,))], [state.stack(seat) for seat in seats]
        started = [state.street_stacks[seat] + state.collected[seat] for seat in seats]
        return self.payoff(award([pot for pot in pots if pot.amount], behind, started, places=seats))[0]


def checked_pot(pot: object) -> float:
    if amount := checked_amount(pot, Option("pot")):
        return amount
    problem = " must be more than 0: it is everything in the middle now, any bet being faced included"
    raise RangewiseError(Message(Option("pot"), problem))


def read_stakes(
    pot: object, put_in: object, players: int, rake: object, rake_cap: object, reader: AmountReader
) -> tuple[float, list[float] | None, Rake]:
    """The pot, what each player has put in, and the rake, from the arguments of `call` or `bet`."""
    middle, amounts = checked_pot(reader.read(pot, Option("pot"))), None
    if put_in is not None:
        if not isinstance(put_in, Iterable) or isinstance(put_in, str | bytes | Mapping | set):
            raise RangewiseError(Message(_PUT_IN, " must be a list of amounts, one for each player, your own first"))
        amounts = [reader.read(amount, Message("an amount in ", _PUT_IN)) for amount in put_in]
        if len(amounts) != players:
            problem = f" needs {players} amounts, one for each player, but has {len(amounts)}"
            raise RangewiseError(Message(_PUT_IN, problem))
    return middle, amounts, checked_rake(rake, None if rake_cap is None else reader.read(rake_cap, Option("rake_cap")))


def state_of(pot: float, put_in: Sequence[float], players: int, behind: Sequence[float] = ()) -> BettingState[float]:
    """The first `players` of `put_in` are still in, and have any chips `behind`. The rest of `pot` is dead money."""
    if (dead := pot - sum(put_in)) < -rounding_slack(pot):
        problem = f" adds up to {sum(put_in):,.12g}, which is more than the pot of {pot:,.12g}"
        raise RangewiseError(Message(_PUT_IN, problem))
    stacks = [amount + (behind[seat] if seat < len(behind) else 0.0) for seat, amount in enumerate(put_in)]
    state = BettingState.start(stacks, dead=max(dead, 0.0), min_bet=0.0)
    for seat, amount in enumerate(put_in):
        state = state.blind(seat, amount) if seat < players else state.blind(seat, amount).fold(seat)
    return state


def price_of(
    pot: float, to_call: float, put_in: Sequence[float] | None, players: int, rake: Rake, payoff: Payoff = chips
) -> Price:
    """The price of a call for the first of `players` still in. Any later amounts in `put_in` are of those who folded.

    >>> price_of(170.0, 100.0, [0.0, 40.0, 100.0], 3, Rake()).pots
    (Pot(amount=150.0, seats=(0, 1, 2)), Pot(amount=120.0, seats=(0, 2)))
    """
    notes = rake_notes(rake)
    state = state_of(pot, put_in or [0.0] * players, players, behind=[to_call])
    if put_in is None:  # then no one has a claim on any part, and all of it is one pot
        if to_call > pot:
            notes += ("The call is larger than the pot. Check that the pot includes the bet being faced.",)
        return Price(pot, to_call, state.add_dead(to_call, 0), rake, payoff, notes=notes)
    cost, slack = to_call, rounding_slack(pot)
    if to_call > state.owed(0) + slack:
        if not (cost := state.owed(0)):
            problem = " leaves nothing to call, as no one has more in than the caller, who is first"
            raise RangewiseError(Message(_PUT_IN, problem))
        notes += (
            Message(f"Only {cost:,.12g} is needed to match the largest amount in ", _PUT_IN, ", so that is the call."),
        )
    state = state.put(0, put_in[0] + cost)
    unmatched = {seat: own - state.bets[0] for seat, own in enumerate(state.bets) if own > state.bets[0] + slack}
    for seat, amount in unmatched.items():
        state = state.take_back(seat, amount)
    if not state.pot:
        raise RangewiseError("with nothing put in and nothing to call, there is no pot to win")
    return Price(pot, cost, state, rake, payoff, sum(unmatched.values(), 0.0), notes, tuple(put_in))


def faces_bet_over_pot(price: Price, players: int, *, preflop: bool) -> bool:
    """Whether the bet being called is surely more than pot limit allows."""
    pot, put_in = price.state.pot - price.cost + price.returned, price.put_in or (0.0, price.cost)
    slack, top = rounding_slack(pot), max(put_in)
    raised_from = max((amount for amount in put_in if amount < top - slack), default=top)
    if preflop or (price.put_in is None and players > 2):  # the rest of the pot may be a blind or an earlier bet
        raised_from = max(raised_from, min(pot - sum(put_in), top))
    rise = top - raised_from
    return rise > pot - rise * sum(amount >= top - slack for amount in put_in) + slack


def settled_price(pot: float, put_in: Sequence[float], players: int, rake: Rake) -> Price:
    """All that seat 0 has put into a finished `pot`, as if it were one call. A bet that no one matched goes back."""
    matched = put_in[0] - state_of(pot, put_in, players).uncalled(0)
    return price_of(pot - put_in[0], matched, [0.0, *put_in[1:]], players, rake)
