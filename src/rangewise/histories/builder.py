"""`HandBuilder`, which every reader fills in. It makes a `PlayedHand` only if the money adds up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from rangewise.betting.amounts import ZERO, amount_text
from rangewise.betting.state import BettingState
from rangewise.cards.boards import FLOP_CARDS, STREETS
from rangewise.cards.deck import Cards, cards_text
from rangewise.cards.games import GAMES, Game
from rangewise.errors import RangewiseError
from rangewise.histories.cards_seen import BOARD_SIZES, CardsSeen
from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import DEAD_POSTS, DECISIONS, Action, ActionKind, HandHeader, HandPlayer, HandPot
from rangewise.histories.replay import opening_state, state_after
from rangewise.limits import MAX_PLAYERS


@dataclass(slots=True)
class PlayerAccount:
    """What a history says that a seated player paid and was paid."""

    name: str
    seat: int  # in the betting state
    seat_number: int  # in the history
    stack: Decimal | None  # at the start; None when the history does not say
    bounty: Decimal | None = None
    put_in: Decimal = ZERO
    awarded: Decimal = ZERO  # from the pot
    side_payments: Decimal = ZERO  # from the site, or to it: cash-outs and insurance
    unstated_return: Decimal = ZERO  # an uncalled bet that the history did not give back in so many words
    cashed_out: bool = False  # the site then keeps what the hand is awarded
    dealt_in: bool = False
    all_in: bool = False


def told_apart(names: Sequence[str], seats: Sequence[int]) -> list[str]:
    """The names, with the seat's number added to any that several players share, as at anonymous tables."""
    numbers = seats if len(set(seats)) == len(seats) else range(1, len(seats) + 1)
    return [
        name if names.count(name) == 1 else f"{name} (seat {seat})" for name, seat in zip(names, numbers, strict=True)
    ]


class HandBuilder:
    def __init__(self, header: HandHeader) -> None:
        self.header = header
        self.players: dict[str, PlayerAccount] = {}
        self.cards = CardsSeen()
        self.hero: str | None = None
        self.notes: list[str] = []
        self._actions: list[Action] = []
        self.street = "preflop"

    @cached_property
    def state(self) -> BettingState[Decimal]:
        """The betting so far. It starts when it is first asked for, so everyone must be seated by then."""
        return opening_state([player.stack for player in self.players.values()], self.header.big_blind)

    @property
    def contenders(self) -> list[str]:
        folded = self.state.folded
        return [name for name, player in self.players.items() if player.dealt_in and player.seat not in folded]

    @property
    def is_all_in(self) -> bool:
        """Whether several players are in the hand, and no two of them have chips."""
        contenders = self.contenders
        return len(contenders) > 1 and sum(not self.players[name].all_in for name in contenders) < 2

    @property
    def awarded(self) -> Decimal:
        return sum([player.awarded for player in self.players.values()], ZERO)

    def sit(self, name: str, number: int, stack: Decimal | None, bounty: Decimal | None = None) -> PlayerAccount:
        if name in self.players:
            raise RangewiseError(f"{name} has two seats")
        if len(self.players) == MAX_PLAYERS:
            raise RangewiseError(f"more players are seated than the limit of {MAX_PLAYERS}")
        if "state" in self.__dict__:
            raise RangewiseError(f"{name} is seated after money went in")
        player = self.players[name] = PlayerAccount(name, len(self.players), number, stack, bounty)
        return player

    def player(self, name: str) -> PlayerAccount:
        if name not in self.players:
            raise RangewiseError(f"{name} has no seat in this hand")
        return self.players[name]

    def bet_of(self, player: PlayerAccount) -> Decimal:
        """What a player has bet on this street."""
        return self.state.bets[player.seat]

    def add_to_pot(self, amount: Decimal) -> None:
        """Money from the site, as a promotion."""
        self.state = self.state.add_dead(amount)

    def act(self, player: PlayerAccount, kind: ActionKind, amount: Decimal = ZERO, all_in: bool = False) -> None:
        """A post or a decision that puts in `amount` more. The amount tells a bet, a raise and a call apart."""
        state, name = self.state, player.name
        if player.seat in state.folded:
            raise RangewiseError(f"{name} acts after folding")
        if len(self.cards.boards) > 1:
            raise RangewiseError(f"{name} acts after the board was dealt again")
        if kind not in DECISIONS and self.street != "preflop":
            raise RangewiseError(f"{name} posts on the {self.street}")
        to = state.bets[player.seat]
        if amount:
            if amount > (left := state.stack(player.seat)):
                raise RangewiseError(f"{name} puts in {self._text(amount)} with only {self._text(left)} left")
            player.put_in += amount
            all_in = player.all_in = all_in or amount == left
            to = to if kind in DEAD_POSTS else to + amount
        if kind in ("bet", "raise"):  # some writers call every all-in a raise
            kind = "call" if to <= state.price else "raise" if state.price else "bet"
        if kind in ("check", "call") and to != state.price:
            self._check_price(player, kind, amount)
        player.dealt_in = True
        self._record(player, kind, amount, to, all_in)

    def return_bet(self, player: PlayerAccount, amount: Decimal) -> None:
        """Give back an uncalled bet that the history states."""
        if amount == player.unstated_return:  # stated only after the next cards were dealt
            player.unstated_return = ZERO
            return
        uncalled = self.state.uncalled(player.seat)
        # In a walk some converters return the whole blind, and leave it out of the pot.
        if amount != uncalled and (amount != self.bet_of(player) or self.contenders != [player.name]):
            raise RangewiseError(
                f"{self._text(amount)} is returned to {player.name}, not the {self._text(uncalled)} uncalled"
            )
        self._give_back(player, amount)
        if amount != uncalled:
            for seat, bet in enumerate(self.state.bets):
                self.state = self.state.take_back(seat, bet).add_dead(bet, seat)

    def deal(self, street: str, cards: Cards) -> None:
        """Start a street, from its own cards or from the whole board so far."""
        self.end_betting()
        if self.state.last_seat >= 0:  # it was checked through
            self.state = self.state.next_street()
        size, dealt = BOARD_SIZES[street], BOARD_SIZES[self.street]
        if len(cards) == size > FLOP_CARDS:
            if dealt < size - 1 and self.is_all_in:  # so the history skips no betting
                self.deal(STREETS[size - 1], cards[:-1])
            cards = cards[-1:]
        self.cards.deal(street, cards)
        self.street = street

    def end_betting(self) -> None:
        """Close the street: everyone left must have matched the bet or be all in, and what is uncalled goes back."""
        state = self.state
        if not state.price:
            return
        for player, bet in zip(self.players.values(), state.bets, strict=True):
            if player.seat not in state.folded and bet < state.price and player.dealt_in and not player.all_in:
                raise RangewiseError(f"{player.name} neither calls nor folds in the {self.street} betting")
        if state.bets.count(state.price) == 1:
            leader = list(self.players.values())[state.bets.index(state.price)]
            leader.unstated_return += (uncalled := state.uncalled(leader.seat))
            self._give_back(leader, uncalled)
        self.state = self.state.next_street()

    def take_back_returns(self) -> None:
        """Correct the awards of a history that leaves uncalled bets in the pot and pays them out with it."""
        for player in self.players.values():
            player.awarded -= player.unstated_return

    def settle(self, total: Decimal, rake: Decimal, file: str, line: int) -> PlayedHand:
        """The finished hand, if the bets come to the history's `total` and the awards and `rake` do too."""
        self.end_betting()
        pot, players, contenders = self.state.pot, self.players.values(), self.contenders
        if total != pot:
            if total != pot + sum(player.unstated_return for player in players):
                raise RangewiseError(f"the bets come to {self._text(pot)}, but the total pot is {self._text(total)}")
            self.take_back_returns()
        self.notes += self.cards.forget_impossible(self.hero)
        game = self.cards.game_played(GAMES[self.header.game])
        if not contenders:
            raise RangewiseError("nobody is left in the hand")
        if len(contenders) > 1 and min(map(len, self.cards.boards), default=0) < game.board_cards:
            raise RangewiseError(f"the hand stops before the river with {len(contenders)} players still in")
        self._check_awards(pot, rake, contenders)
        header = self.header if game.name == self.header.game else replace(self.header, game=game.name)
        return PlayedHand(
            **vars(header),
            hero=self.hero,
            players=tuple([self._result(each, game) for each in players if each.dealt_in or each.name == self.hero]),
            actions=tuple(self._actions),
            boards=tuple(map(cards_text, self.cards.boards)),
            pot=pot,
            pots=self.pots(),
            rake=rake,
            notes=tuple(self.notes),
            file=file,
            line=line,
        )

    def pots(self) -> tuple[HandPot, ...]:
        """The main pot and each side pot, which those who sat out cannot win."""
        names, state, contenders = list(self.players), self.state, self.contenders
        if len(contenders) == 1 or not state.pot:
            return (HandPot(state.pot, tuple(contenders)),)
        for player in self.players.values():
            state = state if player.dealt_in else state.fold(player.seat)
        return tuple(HandPot(pot.amount, tuple(names[seat] for seat in pot.seats)) for pot in state.pots())

    def _record(self, player: PlayerAccount, kind: ActionKind, amount: Decimal, to: Decimal, all_in: bool) -> None:
        action = Action(self.street, player.name, kind, amount, to, all_in)
        self._actions.append(action)
        self.state = state_after(self.state, player.seat, action)

    def _give_back(self, player: PlayerAccount, amount: Decimal) -> None:
        player.put_in -= amount
        self._record(player, "return", amount, self.bet_of(player) - amount, False)

    def _check_price(self, player: PlayerAccount, kind: ActionKind, amount: Decimal) -> None:
        """Refuse a check or call that does not match the bet, unless its player or the big blind is short of chips."""
        owed = self.state.owed(player.seat)
        is_unraised = self.street == "preflop" and all(action.kind != "raise" for action in self._actions)
        if kind == "check" and owed and not player.all_in:
            raise RangewiseError(f"{player.name} checks while facing a bet of {self._text(self.state.price)}")
        if (amount < owed and not player.all_in) or (amount > owed and not is_unraised):
            raise RangewiseError(f"{player.name} calls {self._text(amount)}, but the price is {self._text(owed)}")

    def _check_awards(self, pot: Decimal, rake: Decimal, contenders: list[str]) -> None:
        for player in self.players.values():
            if player.awarded < 0:
                uncalled = self._text(player.unstated_return)
                raise RangewiseError(f"{player.name}'s uncalled bet of {uncalled} is not returned")
            if player.awarded and player.name not in contenders:
                raise RangewiseError(f"{player.name} is paid from the pot without being in the hand")
        # What a hand that cashed out would have won stays with the site, and need not be stated.
        paid = self.awarded
        if paid + rake > pot or (paid + rake < pot and not any(each.cashed_out for each in self.players.values())):
            raise RangewiseError(
                f"the pot is {self._text(pot)}, but {self._text(paid)} is paid out and {self._text(rake)} is raked"
            )

    def _result(self, player: PlayerAccount, game: Game) -> HandPlayer:
        hole = self.cards.holes.get(player.name, ())
        won = player.side_payments + (ZERO if player.cashed_out else player.awarded)
        cards = cards_text(hole, "") if len(hole) == game.hole_cards else None
        money = player.put_in, won, won - player.put_in
        folded = player.seat in self.state.folded
        seated = player.name, player.seat_number, player.stack
        return HandPlayer(*seated, cards, *money, folded, player.all_in, player.bounty)

    def _text(self, amount: Decimal) -> str:
        return amount_text(amount, self.header.currency)
