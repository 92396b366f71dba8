"""A parallel map that keeps its results in order, holds few items at once, and can be abandoned.

The order is what makes an answer independent of the number of threads. Nothing here interrupts an item: Ctrl-C,
progress and cancelling all happen between items, so each should take tens of milliseconds and release the GIL.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from rangewise.limits import MAX_THREADS

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_WAIT_SECONDS = 0.1  # Windows delivers no Ctrl-C to an endless wait
_ITEMS_AHEAD_PER_THREAD = 16  # results wait in memory until the caller takes them
_TASK_SECONDS = 0.1  # long beside the cost of a task, and short enough that results keep coming
_MOST_ITEMS_PER_TASK = 128
_MOST_TASKS, _FIRST_TASKS_OF_A_RAMP, _MOST_TASKS_OF_A_RAMP = 256, 8, 64
_TASK_BYTES, _WAITING_BYTES = 2**23, 2**28


def core_count() -> int:
    """How many processors this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    work: Callable[[_Item], _Result],
    items: Iterable[_Item],
    threads: int | None = None,
    executor: Executor | None = None,
    *,
    size_of: Callable[[_Item], int] = lambda item: 0,
    items_per_task: int | None = None,
    ramp_up: bool = False,
) -> Generator[_Result, None, None]:
    """Yield `work(item)` for each item, in order. Closing the generator abandons the items that have not begun.

    Args:
        work: An exception that it raises reaches the caller. For an executor with processes, it must pickle.
        items: Read on the calling thread, shortly before their turn, so they may be endless.
        threads: How many work at once, the calling thread included; one for each core unless given.
        executor: Does the work in place of the threads.
        size_of: An item's bytes, so that large items are not read far ahead.
        items_per_task: How many items an executor gets at once. Unless given, they are grouped by their time.
        ramp_up: Give an executor few tasks at first and more as they finish, as suits a caller who may stop early.

    >>> list(ordered_map(abs, range(-2, 2), threads=2))
    [2, 1, 0, 1]
    """
    if executor is not None:
        return _on_executor(work, iter(items), executor, size_of, items_per_task, ramp_up)
    threads = threads or core_count()
    return _Crew(work, threads).results(iter(items), size_of) if threads > 1 else (work(item) for item in items)


@dataclass(slots=True)
class _Pending:
    """One item and, once it is done, what came of it."""

    item: Any
    size: int
    done: bool = False
    result: Any = None
    failure: BaseException | None = None


class _Crew:
    """The calling thread and its pooled assistants. The caller works too, so a map moves on when the pool is busy.

    An assistant leaves when the queue is empty. If it waited, a generator left open would keep Python from exiting.
    """

    def __init__(self, work: Callable[[Any], Any], threads: int) -> None:
        self._work, self._threads = work, threads
        self._queue: deque[_Pending] = deque()  # not yet begun
        self._assistants = 0
        self._changed = threading.Condition()

    def results(self, items: Iterator[Any], size_of: Callable[[Any], int]) -> Generator[Any, None, None]:
        pending: deque[_Pending] = deque()
        entries = (_Pending(item, size_of(item)) for item in items)
        held, room = 0, _ITEMS_AHEAD_PER_THREAD * self._threads
        try:
            while True:
                while len(pending) < room and held <= _WAITING_BYTES and (entry := next(entries, None)):
                    pending.append(entry)
                    self._enqueue(entry)
                    held += entry.size
                if not pending:
                    return
                first = pending.popleft()
                while not first.done:
                    with self._changed:
                        own = self._queue.popleft() if self._queue else None
                        if not own and not first.done:
                            self._changed.wait(_WAIT_SECONDS)
                    if own:
                        self._run(own, Exception)  # Ctrl-C does not wait for its turn
                if first.failure is not None:
                    raise first.failure
                held -= first.size
                yield first.result
        finally:
            with self._changed:
                self._queue.clear()

    def _enqueue(self, entry: _Pending) -> None:
        with self._changed:
            self._queue.append(entry)
            if len(self._queue) > 1 and self._assistants < self._threads - 1:  # a lone item is left to the caller
                self._assistants += 1
                with suppress(RuntimeError):  # no thread can start, so the caller does it all
                    _pool().submit(self._assist)

    def _assist(self) -> None:
        while True:
            with self._changed:
                if not self._queue:
                    self._assistants -= 1
                    return
                entry = self._queue.popleft()
            self._run(entry, BaseException)

    def _run(self, entry: _Pending, kept: type[BaseException]) -> None:
        try:
            entry.result = self._work(entry.item)
        except kept as failure:
            entry.failure = failure
        with self._changed:
            entry.done = True
            self._changed.notify()


@cache
def _pool() -> Executor:
    return ThreadPoolExecutor(MAX_THREADS, thread_name_prefix="rangewise")  # threads start only as they are needed


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child has none of its parent's threads


def _on_executor(
    work: Callable[[_Item], _Result],
    items: Iterator[_Item],
    executor: Executor,
    size_of: Callable[[_Item], int],
    items_per_task: int | None,
    ramp_up: bool,
) -> Generator[_Result, None, None]:
    waiting: deque[tuple[Future[tuple[list[_Result], float]], int]] = deque()
    group_length, finished = 1, 0
    try:
        while True:
            group, size = _next_group(items, items_per_task or group_length, size_of)
            if group:
                waiting.append((executor.submit(_run_group, work, group), size))
            most_tasks = min(_FIRST_TASKS_OF_A_RAMP + finished, _MOST_TASKS_OF_A_RAMP) if ramp_up else _MOST_TASKS
            while waiting and (
                not group
                or waiting[0][0].done()
                or len(waiting) >= most_tasks
                or sum(size for _, size in waiting) > _WAITING_BYTES
            ):
                results, seconds = _outcome(waiting[0][0])
                waiting.popleft()
                finished += 1
                affordable = int(len(results) * _TASK_SECONDS / max(seconds, 1e-6))
                group_length = max(1, min(affordable, 4 * len(results), _MOST_ITEMS_PER_TASK))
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


def _outcome(future: Future[_Result]) -> _Result:
    """A timeout on `result` itself would not do: it can cancel Dask's fetching of the result half-way."""
    finished = threading.Event()
    future.add_done_callback(lambda _: finished.set())
    while not future.done():
        finished.wait(_WAIT_SECONDS)
    return future.result()


def _run_group(work: Callable[[_Item], _Result], group: list[_Item]) -> tuple[list[_Result], float]:
    start = time.perf_counter()
    return [work(item) for item in group], time.perf_counter() - start
