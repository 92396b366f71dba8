"""Runs a plan's chunks through the kernels, until the answer is complete or precise enough. It loads Numba."""

from collections.abc import Callable, Generator
from contextlib import closing

import numpy as np

from rangewise.arrays import Floats
from rangewise.engine import costs
from rangewise.engine.exact_jobs import PlayEveryDeal, SweepEveryBoard
from rangewise.engine.options import DEFAULT_ERROR, SMALLEST_ERROR, Options
from rangewise.engine.plan import Method, Plan
from rangewise.engine.sampled_jobs import FEWEST_BLOCKS, SampledDealsJob, SampledSweepsJob, sampled_deals_job
from rangewise.engine.summing import TallySums
from rangewise.engine.symmetry import find_symmetry
from rangewise.engine.table import Table
from rangewise.engine.tally import Tally
from rangewise.parallel.ordered import core_count, ordered_map

_ENDLESS = 2**62
_CHUNKS_PER_TASK = 16  # an executor may have to send the whole job with each task
_SCRATCH_BYTES = 2**30  # for all threads together
_HAND_ERROR_FACTOR = 10  # a single hand's equity is sampled to this many times the error asked of the whole range
_HAND_SECONDS = 8.0  # or for this long, by the cost estimates, at the default error
_BLOCKS_TO_FIND_A_DEAL = 400


def run_plan(table: Table, plan: Plan, options: Options, tracked: int | None, sweeps: bool) -> TallySums:
    if plan.method is Method.SAMPLE:
        return _sample(table, options, tracked, sweeps)
    sums = TallySums(table, tracked, seed=None)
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


def _sample(table: Table, options: Options, tracked: int | None, sweeps: bool) -> TallySums:
    seed = options.chosen_seed()
    error = options.error or (SMALLEST_ERROR if options.trials and tracked is None else DEFAULT_ERROR)
    job: SampledDealsJob | SampledSweepsJob
    average: Callable[[Floats], Floats] | None = None
    if tracked is None:
        job = sampled_deals_job(table, None, seed, error, options.trials)
    elif sweeps and costs.can_sweep(table, tracked):
        job = SampledSweepsJob(table, tracked, seed, _HAND_ERROR_FACTOR * error)
        average = find_symmetry(table).averager(table.seats[tracked].masks)
    else:
        job = sampled_deals_job(
            table, tracked, seed, _HAND_ERROR_FACTOR * error / table.seats[tracked].count ** 0.5, None
        )
    sums = TallySums(table, tracked, seed)
    sums.swept_weight, sums.deal_draws, sums.board_draws = job.swept_weight, job.deal_draws, job.board_draws

    def effort() -> float:
        """How much has been spent of the most that was asked for."""
        if tracked is None:
            return sums.trials / (options.trials or _ENDLESS)
        return sums.tallies * job.block_seconds / (_HAND_SECONDS * (DEFAULT_ERROR / error) ** 2)

    def completion() -> float:
        """The fraction done, which reaches 1 when the error is small enough or the allowed effort is spent."""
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
                reached = min(completion(), evenness, sums.tallies / FEWEST_BLOCKS)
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
