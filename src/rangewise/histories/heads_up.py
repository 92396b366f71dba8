"""The part of a played hand that a spot's [betting] can describe: from the first street that only two players see."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from rangewise.histories.record import DECISIONS
from rangewise.histories.replay import DecisionPoint, seats_of, states_of


@dataclass(frozen=True)
class HeadsUpBetting:
    first: str
    pot: Decimal
    stack: Decimal  # effective
    moves: dict[int, str]  # by place in the hand's actions, as a spot writes them

    @classmethod
    def before(cls, point: DecisionPoint) -> Self | None:
        """None for a decision before the flop, one with more than two players, or one with no known stack."""
        actions, seats = point.hand.actions[: point.place + 1], seats_of(point.hand)
        states = list(zip(actions, states_of(point.hand), strict=False))
        openers = (place for place in range(1, len(actions)) if actions[place].street != actions[place - 1].street)
        start = next((place for place in openers if len(states[place][1].contenders) == 2), None)
        if start is None or not all(action.kind in DECISIONS for action in actions[start:]):
            return None
        opening = states[start][1]
        stack = min(map(opening.stack, opening.contenders))
        if not stack or not stack.is_finite():
            return None
        moves = {}
        for place, (action, state) in enumerate(states[start:-1], start):
            most = min(state.street_stacks[seat] for seat in state.contenders)
            if min(action.to, most) <= state.price:
                moves[place] = "call" if state.owed(seats[action.player]) else "check"
            else:
                moves[place] = "allin" if action.to >= most else f"{action.kind} {_digits(action.to)}"
        return cls(actions[start].player, opening.pot, stack, moves)


def _digits(amount: Decimal) -> str:
    """Never with three decimals, which could mark thousands."""
    text = f"{amount.normalize():f}"
    return text + "0" * (len(text.partition(".")[2]) == 3)
