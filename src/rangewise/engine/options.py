"""The options that say how a question is answered: its method, precision and threads."""

import math
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import TYPE_CHECKING

from rangewise.errors import Message, Option, RangewiseError, did_you_mean
from rangewise.limits import MAX_EXACT_SECONDS, MAX_THREADS

if TYPE_CHECKING:  # it would load `logging`, which a quick answer does not need
    from concurrent.futures import Executor

METHODS = ("auto", "exact", "sample")
DEFAULT_ERROR = 0.0005
SMALLEST_ERROR = 1e-6
MAX_TRIALS = 10**13


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))


@dataclass(frozen=True)
class Options:
    method: str = "auto"
    error: float | None = None
    trials: int | None = None
    seed: int | None = None
    threads: int | None = None
    progress: Callable[[float], object] | None = None
    executor: "Executor | None" = None
    time_limit: float | None = MAX_EXACT_SECONDS

    def __post_init__(self) -> None:
        if not isinstance(self.method, str) or self.method not in METHODS:
            hint = did_you_mean(str(self.method), METHODS)
            raise RangewiseError(self._wrong("method", "'auto', 'exact' or 'sample'") + f".{hint}")
        self._check("error", Real, SMALLEST_ERROR, 0.5, f"a fraction from {SMALLEST_ERROR:f} to 0.5 (0.0005 is 0.05%)")
        self._check("trials", Integral, 1, MAX_TRIALS, f"a whole number from 1 to {MAX_TRIALS:,}")
        self._check("seed", Integral, 0, math.inf, "a whole number, 0 or more")
        self._check("threads", Integral, 1, MAX_THREADS, f"a whole number from 1 to {MAX_THREADS}")
        self._check("time_limit", Real, 0, math.inf, "a number of seconds, or None for no limit")
        if self.progress is not None and not callable(self.progress):
            raise RangewiseError(self._wrong("progress", "a function that takes the fraction done"))
        if self.executor is not None and not hasattr(self.executor, "submit"):  # a Dask client is no Executor
            raise RangewiseError(self._wrong("executor", "a concurrent.futures.Executor"))

    def chosen_seed(self) -> int:
        """The seed that was given, or else a new one on each call."""
        return new_seed() if self.seed is None else self.seed

    def stage(self, before: int, length: int, whole: int) -> "Options":
        """These options for one stage of the work: `length` parts of the `whole`, after those `before` it."""
        report = self.progress
        return replace(self, progress=report and (lambda done: report((before + done * length) / whole)))

    def __getstate__(self) -> dict[str, object]:
        # A result keeps its options, and these two mean nothing in another process.
        return vars(self) | {"progress": None, "executor": None}

    def _wrong(self, name: str, wanted: str) -> Message:
        return Message(Option(name), f" must be {wanted}, not {getattr(self, name)!r}")

    def _check(self, name: str, kind: type, least: float, most: float, wanted: str) -> None:
        value = getattr(self, name)
        if value is None:
            return
        is_within = isinstance(value, Real) and not isinstance(value, bool) and least <= value <= most  # type: ignore[operator]
        if not is_within or (kind is Integral and value % 1 != 0):  # 1e6 is a whole number
            raise RangewiseError(self._wrong(name, wanted))
        largest = sys.float_info.max  # a whole number can be too large for a float
        strict = math.floor(value) if kind is Integral else float(value) if value < largest else largest
        object.__setattr__(self, name, strict)
