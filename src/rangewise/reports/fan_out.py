"""Many independent pieces of work on threads or an executor, with their results in order and memory bounded."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice
from typing import TypeAlias, TypeVar

import numpy as np

from rangewise.engine.options import Options
from rangewise.engine.running import core_count

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Work: TypeAlias = Callable[[_Item, Options], _Result]

_TASK_SECONDS = 0.1  # long beside the cost of a task, and short enough that results keep coming
_MOST_ITEMS_A_TASK = 128
_MOST_REMOTE_TASKS = 256
_TASK_BYTES, _WAITING_BYTES = 2**23, 2**28


def in_order(
    work: _Work[_Item, _Result],
    items: Iterable[_Item],
    options: Options,
    size_of: Callable[[_Item], int] = lambda item: 0,
) -> Generator[_Result, None, None]:
    """`work(item, options)` for each item, which is read only shortly before its turn. `size_of` is in bytes.

    The options that `work` gets have no executor, a share of the threads, and a `progress` that raises once this
    generator is closed. For an executor with processes, `work` and the items must pickle.
    """
    if options.executor is not None:
        remote = replace(options, threads=options.threads or 1, executor=None, progress=None)
        yield from _results(options.executor, work, iter(items), remote, size_of, _MOST_REMOTE_TASKS)
        return

    abandoned = threading.Event()

    def stop_if_abandoned(fraction: float) -> None:
        if abandoned.is_set():
            raise CancelledError

    threads, items = options.threads or core_count(), iter(items)
    local = replace(options, threads=threads, progress=stop_if_abandoned)
    # The first item may compile kernels, and Ctrl-C can interrupt that only on this thread.
    yield from (work(item, local) for item in islice(items, None if threads == 1 else 1))
    first = list(islice(items, threads))
    if not first:
        return
    local = replace(local, threads=threads // len(first))
    pool = ThreadPoolExecutor(threads, thread_name_prefix="rangewise-study")
    try:
        yield from _results(pool, work, chain(first, items), local, size_of, 4 * threads)
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def with_progress(results: Iterable[_Result], count: int, options: Options) -> Iterator[_Result]:
    for done, result in enumerate(results, 1):
        yield result
        if options.progress:
            options.progress(min(done / count, 1.0))


def seed_for(seed: int, *piece: int) -> int:
    """The seed of one numbered piece of a study, so that the pieces' errors are independent."""
    return int(np.random.SeedSequence(seed, spawn_key=piece).generate_state(1, np.uint64)[0])


def _results(
    executor: Executor,
    work: _Work[_Item, _Result],
    items: Iterator[_Item],
    options: Options,
    size_of: Callable[[_Item], int],
    most_tasks: int,
) -> Iterator[_Result]:
    """Items go in groups that take about `_TASK_SECONDS`. How they are grouped changes no result."""
    waiting: deque[tuple[Future[tuple[list[_Result], float]], int]] = deque()
    group_length = 1
    try:
        while True:
            group, size = _next_group(items, group_length, size_of)
            if group:
                waiting.append((executor.submit(_run_group, work, group, options), size))
            while waiting and (
                not group
                or waiting[0][0].done()
                or len(waiting) >= most_tasks
                or sum(size for _, size in waiting) > _WAITING_BYTES
            ):
                results, seconds = _outcome(waiting[0][0])
                waiting.popleft()
                affordable = int(len(results) * _TASK_SECONDS / max(seconds, 1e-6))
                group_length = max(1, min(affordable, 4 * len(results), _MOST_ITEMS_A_TASK))
                yield from results
            if not group:
                return
    finally:
        for future, _ in waiting:
            future.cancel()


def _next_group(items: Iterator[_Item], length: int, size_of: Callable[[_Item], int]) -> tuple[list[_Item], int]:
    group, size = [], 0
    for item in islice(items, length):
        group.append(item)
        size += size_of(item)
        if size > _TASK_BYTES:
            break
    return group, size


def _outcome(future: "Future[_Result]") -> _Result:
    while not future.done():  # Windows delivers no Ctrl-C to an endless wait
        try:
            return future.result(timeout=0.2)
        except TimeoutError:
            continue
    return future.result()


def _run_group(work: _Work[_Item, _Result], group: list[_Item], options: Options) -> tuple[list[_Result], float]:
    start, results = time.perf_counter(), []
    for item in group:
        if options.progress:
            options.progress(0.0)
        results.append(work(item, options))
    return results, time.perf_counter() - start
