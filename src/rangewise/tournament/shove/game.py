"""A whole question of shove or fold: the table, what is played for, the locks, and how closely to solve it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.payoff import Outcome
from rangewise.engine.options import Options
from rangewise.tournament.payoff import PrizePayoff
from rangewise.tournament.shove.endings import EndingValues, Valuation
from rangewise.tournament.shove.heads_up import solve_heads_up
from rangewise.tournament.shove.strategy import Measured
from rangewise.tournament.shove.tree import SeatChoice, Seating, ShoveTree
from rangewise.tournament.state import Tournament

_PERCENT_FOR_VALUING = 5


@dataclass(frozen=True, eq=False)
class ShoveGame:
    seating: Seating
    tournament: Tournament | None  # its stacks are those of the seating
    locks: Mapping[SeatChoice, Floats]  # how often each class goes all in
    accuracy: float
    options: Options  # with a seed
    notes: tuple[str, ...] = ()  # on how it was read

    @cached_property
    def tree(self) -> ShoveTree:
        return ShoveTree(self.seating)

    @property
    def is_exact(self) -> bool:
        return len(self.seating.stacks) == 2

    @property
    def big_blind_worth(self) -> float:
        """A big blind in chips or, in a tournament, its share of all the prizes and bounties."""
        if self.tournament is None:
            return self.seating.blinds[1]
        others = self.tournament.others
        chips = fsum(self.seating.stacks) + (others.chips if others else 0)
        return self.seating.blinds[1] / chips * self.tournament.pool

    def solve(self) -> Measured:
        tree, options = self.tree, self.options
        locks = {tree.place_of(choice): weights for choice, weights in self.locks.items()}
        valuing = options.stage(0, _PERCENT_FOR_VALUING, 100)
        values = EndingValues(tree, self._valuation(), valuing.progress or _unheard)
        if self.is_exact:
            measured = solve_heads_up(tree, values, locks)
        else:
            from rangewise.tournament.shove.sampling import solve_by_sampling  # two seats need no Numba

            progress = options.stage(_PERCENT_FOR_VALUING, 100 - _PERCENT_FOR_VALUING, 100).progress or _unheard
            seed = options.chosen_seed()
            measured = solve_by_sampling(tree, values, locks, self.accuracy, seed, options.threads, progress)
        (options.progress or _unheard)(1.0)
        return measured

    def _valuation(self) -> Valuation:
        stacks = self.seating.stacks
        value = PrizePayoff(self.tournament, len(stacks)).of_outcomes if self.tournament else _in_chips
        before, worth = value([Outcome(stacks, stacks, ((),) * len(stacks))]), self.big_blind_worth
        return lambda outcomes: (value(outcomes) - before) / worth


def _in_chips(outcomes: Sequence[Outcome]) -> Floats:
    return np.array([outcome.stacks for outcome in outcomes])


def _unheard(fraction: float) -> None:
    pass
