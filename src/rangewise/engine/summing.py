"""The running sum of a question's tallies, and its standard errors."""

from math import inf, prod

import numpy as np

from rangewise.arrays import Floats
from rangewise.engine.table import Table
from rangewise.engine.tally import FIGURES, SHARE, Draws, RatioSums, Tally

_UNSEEN_BOARDS = 2  # three errors then cover an outcome that is due six times, and stays away in one run of 400


class TallySums:
    """The tallies so far: of each seat's share of all the pots or, with a tracked seat, of each of its hands'."""

    def __init__(self, table: Table, tracked: int | None, seed: int | None) -> None:
        self.seed = seed
        self.figures = np.zeros((len(table.pots), len(table.seats), FIGURES))
        self.shares = RatioSums(len(table.seats) if tracked is None else table.seats[tracked].count, seed is not None)
        self.weight = self._squared_weight = 0.0
        self.trials = self.tallies = 0
        self.swept_weight: float | None = None  # of the boards, when sweeps added the weights by subtraction
        self.deal_draws = self.board_draws = Draws()
        self._tracked, self._fractions = tracked, np.array(table.pot_fractions)

    def add(self, tally: Tally) -> None:
        self.tallies += 1
        self.trials += tally.trials
        self.weight += tally.weight
        self._squared_weight += tally.weight**2
        self.figures += tally.figures
        if self._tracked is None:
            self.shares.add(self._fractions @ tally.figures[..., SHARE], tally.weight)
        elif tally.by_hand is not None:
            self.shares.add(tally.by_hand[:, 0], tally.by_hand[:, 1], tally.places)

    @property
    def estimates(self) -> int:
        """How many times over the sums count each showdown, on average."""
        return 1 if self.seed is None else self.tallies

    @property
    def effective_blocks(self) -> float:
        """Kish's effective sample size: the number of blocks if they weigh the same, and fewer if they do not."""
        return self.weight**2 / self._squared_weight if self._squared_weight else 0.0

    def stderr(self) -> Floats:
        """The standard errors, raised to what one more draw could change, as an unseen outcome adds no scatter.

        The draws are the deals or the boards, whichever are fewer. Showdowns only pair them up. One hand often wins or
        loses on all but a few boards, and when those came up too seldom, its scatter is too small as well.
        """
        if self.seed is None:
            return self.shares.stderr()
        deals, boards = (each.while_any_unseen(self.tallies) for each in (self.deal_draws, self.board_draws))
        draws: Floats | float = min(deals, self.trials or inf)
        measured = self.shares.stderr()
        if self._tracked is not None:
            measured = np.hypot(measured, _UNSEEN_BOARDS / boards)
            if draws < inf and self.weight > 0:
                draws = draws * self.shares.weight / self.weight
        floored: Floats = np.maximum(measured, 1 / np.maximum(np.minimum(draws, boards), 2))
        return floored


def gross_weight(table: Table, sums: TallySums, without: int | None = None) -> float:
    """What a sweep's weight would be if no cards ever clashed. Its rounding error is a fraction of this."""
    hands = prod(seat.total for place, seat in enumerate(table.seats) if place != without)
    return hands * (sums.swept_weight or 0.0) * sums.estimates
