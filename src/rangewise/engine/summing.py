"""Carries out a plan, adding up its chunks until the answer is complete or sure enough."""

from collections.abc import Callable, Generator
from contextlib import closing
from math import inf, prod

import numpy as np

from rangewise.arrays import Floats
from rangewise.engine import costs
from rangewise.engine.options import DEFAULT_ERROR, SMALLEST_ERROR, Options
from rangewise.engine.plan import Method, Plan
from rangewise.engine.preflop import preflop_tally
from rangewise.engine.symmetry import find_symmetry
from rangewise.engine.table import Table
from rangewise.engine.tally import FIGURES, SHARE, Draws, RatioSums, Tally
from rangewise.parallel.ordered import core_count, ordered_map

_ENDLESS = 2**62
_CHUNKS_PER_TASK = 16  # an executor may have to send the whole job with each task
_SCRATCH_BYTES = 2**30  # for all threads together
_HAND_ERROR_FACTOR = 10  # a single hand's equity is sampled to this many times the error asked of the whole range
_HAND_SECONDS = 8.0  # or for this long, by the cost estimates, at the default error
_BLOCKS_TO_FIND_A_DEAL = 400
_UNSEEN_BOARDS = 2  # three errors then cover an outcome that is due six times, and stays away in one run of 400


class Sums:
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
        """As many as there are when they weigh the same, and fewer when a few of them outweigh the rest."""
        return self.weight**2 / self._squared_weight if self._squared_weight else 0.0

    def stderr(self) -> Floats:
        """Never below what one more draw could change: an outcome that has not come up adds nothing to the scatter.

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


def add_up(table: Table, plan: Plan, options: Options, tracked: int | None, sweeps: bool) -> Sums:
    if plan.method is Method.SAMPLE:
        return _sample(table, options, tracked, sweeps)
    sums = Sums(table, tracked, seed=None)
    if plan.method is Method.PREFLOP_TABLE:
        sums.add(preflop_tally(table, tracked))
        return sums

    from rangewise.engine.exact_jobs import PlayEveryDeal, SweepEveryBoard

    job: SweepEveryBoard | PlayEveryDeal
    if plan.method is Method.SWEEP:
        job = SweepEveryBoard(table, plan.symmetry, tracked, plan.seconds)
    else:
        job = PlayEveryDeal(table, plan.symmetry, tracked, plan.seconds, plan.deals)
    sums.swept_weight = job.swept_weight
    with closing(_run_chunks(job, job.chunks, options, job.chunk_bytes)) as tallies:
        for tally in tallies:
            sums.add(tally)
            if options.progress and sums.tallies < job.chunks:
                options.progress(sums.tallies / job.chunks)
    if tracked is not None and plan.symmetry.size > 1:
        average = plan.symmetry.averager(table.seats[tracked].masks)
        sums.shares.share, sums.shares.weight = average(sums.shares.share), average(sums.shares.weight)
    return sums


def _sample(table: Table, options: Options, tracked: int | None, sweeps: bool) -> Sums:
    from rangewise.engine.sampled_jobs import FEWEST_BLOCKS, DealSamples, SweepSamples, deal_samples

    seed = options.chosen_seed()
    error = options.error or (SMALLEST_ERROR if options.trials and tracked is None else DEFAULT_ERROR)
    job: DealSamples | SweepSamples
    average: Callable[[Floats], Floats] | None = None
    if tracked is None:
        job = deal_samples(table, None, seed, error, options.trials)
    elif sweeps and costs.can_sweep(table, tracked):
        job = SweepSamples(table, tracked, seed, _HAND_ERROR_FACTOR * error)
        average = find_symmetry(table).averager(table.seats[tracked].masks)
    else:
        job = deal_samples(table, tracked, seed, _HAND_ERROR_FACTOR * error / table.seats[tracked].count ** 0.5, None)
    sums = Sums(table, tracked, seed)
    sums.swept_weight, sums.deal_draws, sums.board_draws = job.swept_weight, job.deal_draws, job.board_draws

    def effort() -> float:
        """How much has been spent of the most that was asked for."""
        if tracked is None:
            return sums.trials / (options.trials or _ENDLESS)
        return sums.tallies * job.block_seconds / (_HAND_SECONDS * (DEFAULT_ERROR / error) ** 2)

    def sureness() -> float:
        """1 or more when the error is small enough, or the effort that was asked for has been spent."""
        if tracked is None:
            return max((error / float(sums.stderr().max())) ** 2, effort())
        variance = float(np.mean(sums.stderr() ** 2, where=sums.shares.weight > 0))
        return max((_HAND_ERROR_FACTOR * error) ** 2 / max(variance, 1e-300), effort())

    done, next_look = 0.0, FEWEST_BLOCKS
    with closing(_run_chunks(job, _ENDLESS, options, job.chunk_bytes)) as tallies:
        for tally in tallies:
            if average and tally.by_hand is not None:
                tally.by_hand = average(tally.by_hand)
            sums.add(tally)
            evenness = sums.effective_blocks / (0.75 * FEWEST_BLOCKS)
            if sums.tallies >= _BLOCKS_TO_FIND_A_DEAL and sums.effective_blocks < 3:
                sums.weight = 0.0  # a figure from so few deals would be a guess
                break
            if sums.weight > 0 and (sums.tallies >= next_look or (tracked is None and sums.tallies % 8 == 0)):
                reached = min(sureness(), evenness, sums.tallies / FEWEST_BLOCKS)
                if reached >= 1:
                    break
                done = max(done, min(reached, 0.99))
                next_look = max(FEWEST_BLOCKS, sums.tallies + 1 + sums.tallies // 32)
            if options.progress:
                options.progress(max(done, min(effort(), sums.tallies / FEWEST_BLOCKS, 0.99)))
    return sums


def _run_chunks(
    job: Callable[[int], Tally], count: int, options: Options, chunk_bytes: int
) -> Generator[Tally, None, None]:
    threads = max(1, min(options.threads or core_count(), count, _SCRATCH_BYTES // chunk_bytes))
    executor = options.executor if count > 1 else None
    return ordered_map(job, range(count), threads, executor, items_per_task=_CHUNKS_PER_TASK, ramp_up=True)


def gross_weight(table: Table, sums: Sums, without: int | None = None) -> float:
    """What a sweep's weight would be if no cards ever clashed. Its rounding error is a fraction of this."""
    hands = prod(seat.total for place, seat in enumerate(table.seats) if place != without)
    return hands * (sums.swept_weight or 0.0) * sums.estimates
