"""What each ending is worth to each seat, for every order in which its hands can finish."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.payoff import Outcome, award
from rangewise.betting.pots import Pot
from rangewise.errors import LimitError, Message, Option
from rangewise.tournament.shove.tree import ShoveTree

MAX_SHOWDOWN = 6
MAX_OUTCOMES = 200_000
_OUTCOMES_AT_ONCE = 200

Valuation = Callable[[Sequence[Outcome]], Floats]  # [outcome, seat]: the change in value, in big blinds' worth


@cache
def finishing_orders(hands: int) -> tuple[tuple[int, ...], ...]:
    """Each way to rank that many hands, ties included: for each hand, how many are better.

    >>> finishing_orders(2), len(finishing_orders(3))
    (((0, 0), (0, 1), (1, 0)), 13)
    """
    orders = product(range(hands), repeat=hands)
    return tuple(order for order in orders if all(sum(other < own for other in order) == own for own in order))


class EndingValues:
    """`rows[first_rows[ending] + n]` holds the seats' values when its contenders finish in their nth order."""

    def __init__(self, tree: ShoveTree, valuation: Valuation, progress: Callable[[float], object]) -> None:
        self.contenders = [state.contenders for state in tree.endings]
        self.first_rows = _first_rows([len(seats) for seats in self.contenders])
        distinct: dict[Outcome, int] = {}  # with equal stacks, most orders pay alike
        numbers = []
        for state, seats in zip(tree.endings, self.contenders, strict=True):
            pots = [Pot(float(amount), eligible) for amount, eligible in state.pots()]
            behind = [float(stack) for stack in state.next_street().street_stacks]
            places = [0] * len(behind)
            for order in finishing_orders(len(seats)):
                for seat, place in zip(seats, order, strict=True):
                    places[seat] = place
                numbers.append(distinct.setdefault(award(pots, behind, tree.seating.stacks, places), len(distinct)))
        outcomes, values = list(distinct), []
        for start in range(0, len(outcomes), _OUTCOMES_AT_ONCE):
            progress(start / len(outcomes))
            values.append(valuation(outcomes[start : start + _OUTCOMES_AT_ONCE]))
        self.rows: Floats = np.concatenate(values)[numbers]

    def of(self, ending: int, order: tuple[int, ...]) -> Floats:
        values: Floats = self.rows[self.first_rows[ending] + finishing_orders(len(order)).index(order)]
        return values


def _first_rows(showdowns: list[int]) -> list[int]:
    advice = Message(" Seats that post all they have count, and so do the ", Option("max_all_in"), " who may choose.")
    if max(showdowns) > MAX_SHOWDOWN:
        raise LimitError(f"{max(showdowns)} hands could meet at a showdown, past the limit of {MAX_SHOWDOWN}." + advice)
    *starts, total = np.cumsum([0, *(len(finishing_orders(hands)) for hands in showdowns)]).tolist()
    if total > MAX_OUTCOMES:
        raise LimitError(f"this hand can end in {total:,} ways, past the limit of {MAX_OUTCOMES:,}." + advice)
    return list(starts)
