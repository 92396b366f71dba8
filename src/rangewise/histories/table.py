"""The ledger that every reader fills in. It follows the chips, and makes a `PlayedHand` only if they add up."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from rangewise.betting.amounts import ZERO, amount_text
from rangewise.cards.deck import Cards, cards_text
from rangewise.cards.games import Game
from rangewise.errors import RangewiseError
from rangewise.histories.cards_seen import CardsSeen
from rangewise.histories.hand import DEAD_POSTS, Action, HandPlayer, Kind, PlayedHand, Post
from rangewise.histories.pots import split_pot, stakes_after
from rangewise.limits import MAX_PLAYERS


class Heading(NamedTuple):
    """What a history says of a hand before anyone acts."""

    id: str
    site: str
    time: str | None
    game: Game
    stakes: str
    big_blind: Decimal
    currency: str
    tournament: bool


@dataclass(slots=True)
class Seat:
    name: str
    number: int
    stack: Decimal | None  # at the start; None when the history does not say
    bet: Decimal = ZERO  # on this street
    put_in: Decimal = ZERO
    awarded: Decimal = ZERO  # from the pot
    side_payments: Decimal = ZERO  # from the site, or to it: cash-outs and insurance
    unstated_return: Decimal = ZERO  # an uncalled bet that the history did not give back in so many words
    cashed_out: bool = False  # the site then keeps what the hand is awarded
    dealt_in: bool = False
    folded: bool = False
    all_in: bool = False


class Table:
    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        self.seats: dict[str, Seat] = {}
        self.cards = CardsSeen()
        self.hero: str | None = None
        self.added = ZERO  # to the pot by the site, as a promotion
        self.notes: list[str] = []
        self._actions: list[Action] = []
        self._street = "preflop"
        self._highest_bet = ZERO

    @property
    def pot(self) -> Decimal:
        return sum((seat.put_in for seat in self.seats.values()), self.added)

    def sit(self, name: str, number: int, stack: Decimal | None) -> None:
        if name in self.seats:
            raise RangewiseError(f"{name} has two seats")
        if len(self.seats) == MAX_PLAYERS:
            raise RangewiseError(f"more players are seated than the limit of {MAX_PLAYERS}")
        self.seats[name] = Seat(name, number, stack)

    def seat_of(self, name: str) -> Seat:
        if name not in self.seats:
            raise RangewiseError(f"{name} has no seat in this hand")
        return self.seats[name]

    def post(self, seat: Seat, kind: Post, amount: Decimal, all_in: bool = False) -> None:
        if self._street != "preflop":
            raise RangewiseError(f"{seat.name} posts on the {self._street}")
        self._pay(seat, kind, amount, all_in)

    def fold(self, seat: Seat) -> None:
        self._pay(seat, "fold", ZERO, False)
        seat.folded = True

    def check(self, seat: Seat) -> None:
        if seat.bet < self._highest_bet and not seat.all_in:
            raise RangewiseError(f"{seat.name} checks while facing a bet of {self._text(self._highest_bet)}")
        self._pay(seat, "check", ZERO, False)

    def call(self, seat: Seat, amount: Decimal, all_in: bool = False) -> None:
        owed = self._highest_bet - seat.bet
        # A big blind who is all in for less still sets the full price.
        is_full_blind = self._street == "preflop" and all(action.kind != "raise" for action in self._actions)
        self._pay(seat, "call", amount, all_in)
        if (amount < owed and not seat.all_in) or (amount > owed and not is_full_blind):
            raise RangewiseError(f"{seat.name} calls {self._text(amount)}, but the price is {self._text(owed)}")

    def bet(self, seat: Seat, amount: Decimal, all_in: bool = False) -> None:
        """Put in `amount` more, as a bet or a raise."""
        if seat.bet + amount <= self._highest_bet:
            self.call(seat, amount, all_in)  # some writers call every all-in a raise
        else:
            self._pay(seat, "raise" if self._highest_bet else "bet", amount, all_in)

    def return_bet(self, seat: Seat, amount: Decimal) -> None:
        """Give back an uncalled bet that the history states."""
        if amount == seat.unstated_return:  # stated only after the next cards were dealt
            seat.unstated_return = ZERO
            return
        uncalled = max(ZERO, self._uncalled(seat))
        # In a walk some converters return the whole blind, and leave it out of the pot.
        is_walk = amount == seat.bet and all(other.folded for other in self._dealt_in() if other is not seat)
        if amount != uncalled and not is_walk:
            raise RangewiseError(
                f"{self._text(amount)} is returned to {seat.name}, not the {self._text(uncalled)} uncalled"
            )
        self._give_back(seat, amount)
        if is_walk:
            self._highest_bet = ZERO

    def deal(self, street: str, cards: Cards) -> None:
        self.end_betting()
        self.cards.deal(street, cards)
        self._street = street

    def end_betting(self) -> None:
        """Close the street: everyone left must have matched the bet or be all in, and what is uncalled goes back."""
        if not self._highest_bet:
            return
        for seat in self._dealt_in():
            if seat.bet < self._highest_bet and not (seat.folded or seat.all_in):
                raise RangewiseError(f"{seat.name} neither calls nor folds in the {self._street} betting")
        leader = max(self.seats.values(), key=lambda seat: seat.bet)
        if uncalled := self._uncalled(leader):
            leader.unstated_return += uncalled
            self._give_back(leader, uncalled)
        for seat in self.seats.values():
            seat.bet = ZERO
        self._highest_bet = ZERO

    def take_back_returns(self) -> None:
        """Correct the awards of a history that leaves uncalled bets in the pot and pays them out with it."""
        for seat in self.seats.values():
            seat.awarded -= seat.unstated_return

    def settle(self, total: Decimal, rake: Decimal, file: str, line: int) -> PlayedHand:
        """The finished hand, if the bets come to the history's `total` and the awards and `rake` do too."""
        self.end_betting()
        pot = self.pot
        if total != pot:
            if total != pot + sum(seat.unstated_return for seat in self.seats.values()):
                raise RangewiseError(f"the bets come to {self._text(pot)}, but the total pot is {self._text(total)}")
            self.take_back_returns()
        self.notes += self.cards.forget_impossible(self.hero)
        game = self.cards.game_played(self.heading.game)
        seats = [seat for seat in self.seats.values() if seat.dealt_in or seat.name == self.hero]
        contenders = [seat.name for seat in self._dealt_in() if not seat.folded]
        self._check_ending(contenders, game)
        self._check_awards(contenders, pot, rake)
        return PlayedHand(
            id=self.heading.id,
            site=self.heading.site,
            time=self.heading.time,
            game=game.name,
            stakes=self.heading.stakes,
            big_blind=self.heading.big_blind,
            currency=self.heading.currency,
            tournament=self.heading.tournament,
            hero=self.hero,
            players=tuple(self._player(seat, game) for seat in seats),
            actions=tuple(self._actions),
            boards=tuple(map(cards_text, self.cards.boards)),
            pot=pot,
            pots=split_pot(pot, stakes_after(self._actions) if len(contenders) > 1 else {}, contenders),
            rake=rake,
            notes=tuple(self.notes),
            file=file,
            line=line,
        )

    def _pay(self, seat: Seat, kind: Kind, amount: Decimal, all_in: bool) -> None:
        if seat.folded:
            raise RangewiseError(f"{seat.name} acts after folding")
        if len(self.cards.boards) > 1:
            raise RangewiseError(f"{seat.name} acts after the board was dealt again")
        seat.dealt_in = True
        if amount:
            if seat.stack is not None and seat.put_in + amount > seat.stack:
                left = self._text(seat.stack - seat.put_in)
                raise RangewiseError(f"{seat.name} puts in {self._text(amount)} with only {left} left")
            seat.put_in += amount
            all_in = seat.all_in = all_in or seat.put_in == seat.stack
            if kind not in DEAD_POSTS:
                seat.bet += amount
                self._highest_bet = max(self._highest_bet, seat.bet)
        self._actions.append(Action(self._street, seat.name, kind, amount, seat.bet, all_in))

    def _dealt_in(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.dealt_in]

    def _uncalled(self, seat: Seat) -> Decimal:
        return seat.bet - max((other.bet for other in self.seats.values() if other is not seat), default=ZERO)

    def _give_back(self, seat: Seat, amount: Decimal) -> None:
        seat.bet -= amount
        seat.put_in -= amount
        self._highest_bet = max(other.bet for other in self.seats.values())
        self._actions.append(Action(self._street, seat.name, "return", amount, seat.bet, False))

    def _check_ending(self, contenders: list[str], game: Game) -> None:
        if not contenders:
            raise RangewiseError("nobody is left in the hand")
        if len(contenders) > 1 and min(map(len, self.cards.boards), default=0) < game.board_cards:
            raise RangewiseError(f"the hand stops before the river with {len(contenders)} players still in")

    def _check_awards(self, contenders: list[str], pot: Decimal, rake: Decimal) -> None:
        paid = ZERO
        for seat in self.seats.values():
            if seat.awarded < 0:
                raise RangewiseError(
                    f"{seat.name}'s uncalled bet of {self._text(seat.unstated_return)} is not returned"
                )
            if seat.awarded and seat.name not in contenders:
                raise RangewiseError(f"{seat.name} is paid from the pot without being in the hand")
            paid += seat.awarded
        # What a hand that cashed out would have won stays with the site, and need not be stated.
        if paid + rake > pot or (paid + rake < pot and not any(seat.cashed_out for seat in self.seats.values())):
            raise RangewiseError(
                f"the pot is {self._text(pot)}, but {self._text(paid)} is paid out and {self._text(rake)} is raked"
            )

    def _player(self, seat: Seat, game: Game) -> HandPlayer:
        hole = self.cards.holes.get(seat.name, ())
        won = seat.side_payments + (ZERO if seat.cashed_out else seat.awarded)
        cards = cards_text(hole, "") if len(hole) == game.hole_cards else None
        return HandPlayer(
            seat.name, seat.number, seat.stack, cards, seat.put_in, won, won - seat.put_in, seat.folded, seat.all_in
        )

    def _text(self, amount: Decimal) -> str:
        return amount_text(amount, self.heading.currency)
