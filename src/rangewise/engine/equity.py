"""`equity`: the public door to the engine."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rangewise.cards.deck import LooseCards
from rangewise.engine.answers import answer
from rangewise.engine.options import Options
from rangewise.engine.question import Question, read_question
from rangewise.engine.results import EquityResult, result_from
from rangewise.limits import MAX_EXACT_SECONDS
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.range import Range
from rangewise.textfiles import FilePath

if TYPE_CHECKING:
    from concurrent.futures import Executor


def equity(
    *ranges: Range | str | Sequence[Range | str],
    board: LooseCards = None,
    dead: LooseCards = None,
    game: str | None = None,
    notation: str = "auto",
    ordering: FilePath | None = None,
    macros: Mapping[str, str] | None = None,
    method: str = "auto",
    error: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
    executor: "Executor | None" = None,
    time_limit: float | None = MAX_EXACT_SECONDS,
) -> EquityResult:
    """Each player's expected share of the pot at showdown, for 2 to 10 ranges, given one by one or as a list.

    `board` is three to five cards, or a pattern. `game` is that of the ranges, or hold'em for text.

    The method "auto" is exact when that takes about two seconds or less. Sampling goes on until every player's standard
    error is at most `error` (0.0005 unless `trials` is given), or until `trials` showdowns; a `seed` gives the same
    answer on any number of threads. The method "exact" is refused past an estimate of `time_limit` seconds.

    `progress` is called on this thread with the fraction done, and an exception that it raises cancels the work.

    >>> equity("22", "AA,KK,AK")
    <EquityResult 37.43% v 62.57%, exact>
    """
    options = Options(method, error, trials, seed, threads, progress, executor, time_limit)
    players: Any = ranges[0] if len(ranges) == 1 and isinstance(ranges[0], list | tuple) else ranges
    question = read_question(players, board=board, dead=dead, game=game, syntax=RangeSyntax(notation, ordering, macros))
    return equity_of(question, options)


def equity_of(question: Question, options: Options) -> EquityResult:
    return result_from(question, options, answer(question, options))
