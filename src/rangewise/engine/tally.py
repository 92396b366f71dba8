"""What every method adds up, chunk by chunk, and the figures and error bars that follow from it."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.rounding import snap_probabilities

SHARE, WIN, TIE, HIGH, LOW = range(5)
FIGURES = 5

_FEW_SIGHTINGS = 8  # a spread measured on fewer blocks than this is not to be trusted
_SURE_TO_COME_UP = 10  # times, on average


@dataclass
class Tally:
    """Sums over showdowns, each counted with its weight. A sampled tally is an unbiased estimate of the exact one."""

    weight: float
    figures: Floats  # [pot, seat, figure]
    trials: int = 0
    by_hand: Floats | None = None  # [hand, (share of all pots, weight)] for the seat being tracked
    places: Ints | None = None  # which of that seat's hands the rows are; None for all of them


class Draws(NamedTuple):
    """The deals, or the boards, that one block draws."""

    per_block: float = inf
    rarest: float = 1.0  # no possible one has a smaller chance

    def while_any_unseen(self, blocks: int) -> float:
        """How many have been drawn, or infinity once every possible one must have come up."""
        drawn = blocks * self.per_block
        return drawn if drawn * self.rarest < _SURE_TO_COME_UP else inf


class RatioSums:
    """Shares and weights from independent blocks: their ratio, and its standard error by the delta method."""

    def __init__(self, size: int, with_spread: bool) -> None:
        self.share, self.weight = np.zeros(size), np.zeros(size)
        self._squares = np.zeros((3, size)) if with_spread else None
        self._sightings = np.zeros(size if with_spread else 0, dtype=np.int32)

    def add(self, share: Floats, weight: Floats | float, places: Ints | None = None) -> None:
        where = slice(None) if places is None else places
        self.share[where] += share
        self.weight[where] += weight
        if self._squares is not None:
            for total, product in zip(self._squares, (share * share, share * weight, weight * weight), strict=True):
                total[where] += product
            self._sightings[where] += weight > 0

    def ratio(self) -> Floats:
        return snap_probabilities(self.share / np.where(self.weight > 0, self.weight, 1.0))

    def stderr(self) -> Floats:
        if self._squares is None:
            return np.zeros(len(self.share))
        ratio, seen = self.ratio(), np.maximum(self._sightings, 1)
        scatter = np.maximum(self._squares[0] - 2 * ratio * self._squares[1] + ratio**2 * self._squares[2], 0.0)
        measured = np.sqrt(scatter * seen / np.maximum(seen - 1, 1)) / np.where(self.weight > 0, self.weight, 1.0)
        errors: Floats = np.where(seen < _FEW_SIGHTINGS, np.maximum(measured, 0.5 / np.sqrt(seen)), measured)
        return errors


def merged(tallies: list[Tally], pots: int, seats: int) -> Tally:
    """The sum of tallies whose `by_hand`, if any, have `places`."""
    if len(tallies) == 1:
        return tallies[0]
    figures = sum((tally.figures for tally in tallies), np.zeros((pots, seats, FIGURES)))
    total = Tally(sum(tally.weight for tally in tallies), figures, sum(tally.trials for tally in tallies))
    if parts := [(tally.places, tally.by_hand) for tally in tallies if tally.by_hand is not None]:
        places, rows = (np.concatenate(column) for column in zip(*parts, strict=True))
        total.places, total.by_hand = summed_by(places, rows)
    return total


def summed_by(keys: Ints, rows: Floats) -> tuple[Ints, Floats]:
    """The distinct keys, ascending, and the sum of each one's rows."""
    distinct, group = np.unique(keys, return_inverse=True)
    return distinct, np.column_stack([np.bincount(group, column) for column in rows.T])
