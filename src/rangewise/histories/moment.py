"""The state of a played hand just before one of a player's decisions."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Integral

from rangewise.betting.amounts import ZERO
from rangewise.errors import RangewiseError
from rangewise.histories.hand import DECISIONS, Action, HandPlayer, PlayedHand
from rangewise.histories.pots import stakes_after


def decisions_of(hand: PlayedHand, name: str) -> list[int]:
    """The places in `hand.actions` where that player had a choice."""
    places = []
    for place, action in enumerate(hand.actions):
        if action.player == name:
            if action.kind in DECISIONS:
                places.append(place)
            if action.all_in:  # sites fold an absent player even so
                break
    return places


@dataclass(frozen=True)
class Moment:
    hand: PlayedHand
    hero: HandPlayer
    place: int  # of the decision in `hand.actions`

    @classmethod
    def at(cls, hand: PlayedHand, hero: str | None, decision: int | None) -> "Moment":
        """The hero's decision of that number, from 1, or their last."""
        player = hand.player(hero)
        places = decisions_of(hand, player.name)
        if not places:
            raise RangewiseError(f"{player.name} had no decision to make in hand {hand.id}")
        if decision is None:
            return cls(hand, player, places[-1])
        if isinstance(decision, bool) or not isinstance(decision, Integral) or not 1 <= decision <= len(places):
            numbers = "1" if len(places) == 1 else f"from 1 to {len(places)}"
            raise RangewiseError(
                f"the decision must be {numbers} for {player.name} in hand {hand.id}, not {decision!r}"
            )
        return cls(hand, player, places[decision - 1])

    @property
    def action(self) -> Action:
        return self.hand.actions[self.place]

    @property
    def before(self) -> tuple[Action, ...]:
        return self.hand.actions[: self.place]

    @property
    def after(self) -> tuple[Action, ...]:
        return self.hand.actions[self.place + 1 :]

    @cached_property
    def stakes(self) -> dict[str, Decimal]:
        return stakes_after(self.before)

    @property
    def pot(self) -> Decimal:
        return self.hand.pot - sum(map(_change, (self.action, *self.after)), ZERO)

    @cached_property
    def opponents(self) -> list[str]:
        """Those still in."""
        out = {self.hero.name, *(action.player for action in self.before if action.kind == "fold")}
        return [player.name for player in self.hand.players if player.name not in out]

    @property
    def to_call(self) -> Decimal:
        return self.owed_by(self.hero.name)

    @property
    def heads_up_bet(self) -> Decimal | None:
        """The part of the hero's bet or raise that a lone opponent can answer."""
        if not self._is_answerable or len(self.opponents) > 1 or self.owed_by(self.opponents[0]):
            return None
        return self.to_call + self.affordable(self.opponents[0], self.action.amount - self.to_call)

    @property
    def stand_in(self) -> str | None:
        """What a spot values, "call" or "check", in place of a bet or raise that it cannot value."""
        if not self._is_answerable or self.heads_up_bet:
            return None
        return "call" if self.to_call else "check"

    @property
    def _is_answerable(self) -> bool:
        """Whether the hero bets more than a call, and someone could match some of it. If not, it is that call."""
        if self.action.kind not in ("bet", "raise"):
            return False
        called = self.bet_of(self.hero.name) + self.to_call
        return any(self.bet_of(name) + self.affordable(name, self.action.to) > called for name in self.opponents)

    def bet_of(self, name: str) -> Decimal:
        """What a player has bet on this street."""
        on_street = (action for action in reversed(self.before) if action.street == self.action.street)
        return next((action.to for action in on_street if action.player == name), ZERO)

    def owed_by(self, name: str) -> Decimal:
        """What it would cost a player to call."""
        highest = max(self._least_bet, *(self.bet_of(player.name) for player in self.hand.players))
        return self.affordable(name, highest - self.bet_of(name))

    @cached_property
    def _least_bet(self) -> Decimal:
        """A big blind who is all in for less still sets the full price, while two players have chips to bet."""
        all_in = {action.player for action in self.before if action.all_in}
        short_post = any(action.all_in and action.kind not in DECISIONS for action in self.before)
        if self.action.street != "preflop" or not short_post or all_in.issuperset(self.opponents):
            return ZERO
        # Some writers charge less, so what a call has cost in this hand comes first.
        calls = (action.to for action in (*self.before, self.action) if action.kind == "call" and not action.all_in)
        return next(calls, self.hand.big_blind)

    def affordable(self, name: str, amount: Decimal) -> Decimal:
        """As much of `amount` as the player has left."""
        player = self.hand.player(name)
        own = [action for action in self.before if action.player == name]
        if any(action.all_in for action in own):
            return ZERO
        return amount if player.stack is None else min(amount, player.stack - sum(map(_change, own), ZERO))


def _change(action: Action) -> Decimal:
    return -action.amount if action.kind == "return" else action.amount
