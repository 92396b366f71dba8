"""Whether to count or to sample, and how many deals. The choice depends on the question, not on the clock."""

from collections.abc import Callable
from math import ceil, inf

from rangewise.engine.options import Options
from rangewise.engine.plan import make_plan, too_slow
from rangewise.engine.question import Question
from rangewise.engine.symmetry import Symmetry
from rangewise.engine.table import Table
from rangewise.errors import LimitError

_ALL_SUITS_ALIKE = Symmetry((0, 0, 0, 0))


def exact_seconds(question: Question, by_hand_of: int | None = None) -> float:
    """The engine's estimate for an exact answer on one thread."""
    try:
        return make_plan(Table(question), Options(method="exact", time_limit=None), by_hand_of).seconds
    except LimitError:
        return inf


def wanted_trials(options: Options, default_error: float) -> int:
    """Enough independent deals that no chance has a larger standard error than was asked for."""
    return options.trials or ceil(0.25 / (options.error or default_error) ** 2)


def wants_exact(
    options: Options, seconds: Callable[[int], float], symmetry: Callable[[], Symmetry], enough: float, what: str
) -> bool:
    """`seconds` estimates the count, given how many suit permutations it can skip. Finding those is itself work."""
    if options.method == "exact":
        refuse_past_limit(seconds(symmetry().size), options, what)
        return True
    return options.method == "auto" and seconds(_ALL_SUITS_ALIKE.size) <= enough and seconds(symmetry().size) <= enough


def refuse_past_limit(seconds: float, options: Options, what: str) -> None:
    limit = inf if options.time_limit is None else options.time_limit
    if seconds == inf or seconds > limit:
        raise too_slow(f"counting {what} exactly", seconds, limit)
