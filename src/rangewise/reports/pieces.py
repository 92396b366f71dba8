"""Shares a report's options among its independent pieces: its threads, its progress and its seed."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TypeVar

import numpy as np

from rangewise.engine.options import Options
from rangewise.parallel.ordered import core_count, ordered_map

_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")


def map_pieces(
    work: Callable[[_Piece, Options], _Result],
    pieces: Iterable[_Piece],
    options: Options,
    size_of: Callable[[_Piece], int] = lambda piece: 0,
) -> Generator[_Result, None, None]:
    """`ordered_map` for work that asks the engine questions of its own.

    The options that `work` gets have no executor, a share of the threads, and a `progress` that raises once this
    generator is closed.
    """
    if options.executor is not None:
        remote = replace(options, threads=options.threads or 1, executor=None, progress=None)
        yield from ordered_map(partial(_do_piece, work, remote), pieces, executor=options.executor, size_of=size_of)
        return

    abandoned = threading.Event()

    def stop_if_abandoned(fraction: float) -> None:
        if abandoned.is_set():
            raise CancelledError

    threads, pieces = options.threads or core_count(), iter(pieces)
    local = replace(options, threads=threads, progress=stop_if_abandoned)
    # The first piece may compile kernels, and Ctrl-C can interrupt that only on this thread.
    yield from (work(piece, local) for piece in islice(pieces, 1))
    if first := list(islice(pieces, threads)):
        shared = partial(_do_piece, work, replace(local, threads=threads // len(first)))
        try:
            yield from ordered_map(shared, chain(first, pieces), threads, size_of=size_of)
        finally:
            abandoned.set()


def with_progress(results: Iterable[_Result], count: int, options: Options) -> Iterator[_Result]:
    for done, result in enumerate(results, 1):
        yield result
        if options.progress:
            options.progress(min(done / count, 1.0))


def seed_for(seed: int, *piece: int) -> int:
    """The seed of one numbered piece of a report, so that the pieces' errors are independent."""
    return int(np.random.SeedSequence(seed, spawn_key=piece).generate_state(1, np.uint64)[0])


def _do_piece(work: Callable[[_Piece, Options], _Result], options: Options, piece: _Piece) -> _Result:
    return work(piece, options)
