"""`batch`: many equity questions, answered in order, in flat memory, and resumed where a run stopped."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeAlias, Unpack, overload

from rangewise.cards.deck import LooseCards
from rangewise.cards.games import find_game
from rangewise.engine.cache import EquityOptions
from rangewise.engine.options import Options
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.limits import MAX_PLAYERS
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range
from rangewise.records import Record
from rangewise.reports.batching.answer_file import AnswerFormat, CsvAnswers, JsonAnswers, open_answers
from rangewise.reports.batching.answering import BatchAnswer, answer_task, task_of, with_defaults
from rangewise.reports.batching.reading import read_questions
from rangewise.reports.batching.rows import QUESTION_KEYS, BatchRow, row_from
from rangewise.reports.pieces import map_pieces
from rangewise.textfiles import FilePath, as_path

Questions: TypeAlias = FilePath | Iterable[Mapping[str, Any]]

_UNWRITTEN_SUFFIXES = (".tsv", ".xls", ".xlsx", ".ods", ".parquet", ".gz", ".zip", ".html")


class Defaults(EquityOptions, total=False):
    """The keywords of `equity`."""

    board: LooseCards
    dead: LooseCards
    game: str | None
    notation: str
    ordering: FilePath | None
    macros: Mapping[str, str] | None


@dataclass(frozen=True)
class BatchSummary(Record, NotebookView):
    out: str
    rows: int  # in the file now
    errors: int  # of those rows, the ones with an error
    resumed: int  # of those rows, the ones that an earlier run wrote


@overload
def batch(questions: Questions, *, out: None = None, **defaults: Unpack[Defaults]) -> Iterator[BatchAnswer]: ...
@overload
def batch(questions: Questions, *, out: FilePath, **defaults: Unpack[Defaults]) -> BatchSummary: ...
def batch(
    questions: Questions, *, out: FilePath | None = None, **defaults: Unpack[Defaults]
) -> Iterator[BatchAnswer] | BatchSummary:
    """Answer a JSON Lines or CSV file of questions, or mappings with its keys: `id`, `ranges` and equity's options.

    The other keywords are those of `equity`, and hold for each row that does not give its own. A bad row gets an
    `error`, and the rest go on.

    With `out`, answers are appended to that file as they come, as CSV if its name ends in .csv and otherwise as JSON
    Lines, and a run that was stopped carries on. Without it, they are yielded in order.

    >>> list(batch([{"id": "flip", "ranges": ["22", "AKo"]}]))
    [<BatchAnswer 'flip': 52.65% v 47.35%>]
    """
    run = Batch(questions, defaults)
    return run.answers() if out is None else run.write(out)


class Batch:
    """One run. A file is read once beforehand, to count its rows and to refuse it before any answer is written."""

    def __init__(self, questions: Questions, defaults: Mapping[str, Any]) -> None:
        for key in defaults:
            if key not in Defaults.__annotations__:
                hint = did_you_mean(key, Defaults.__annotations__)
                raise TypeError(f"batch() got an unexpected keyword argument {key!r}.{hint}")
        self._options = Options(**{key: value for key, value in defaults.items() if key not in QUESTION_KEYS})
        self._defaults = _deciding(defaults)
        self._questions = questions
        self._path = as_path(questions) if isinstance(questions, str | PathLike) else None
        self._count: int | None = None
        self._csv = CsvAnswers()
        self._rows, self.reads_csv = self._read()
        if isinstance(questions, list | tuple) or (self._path and self._path.is_file()):
            self._look_over(self._read()[0])

    def answer_format(self, *, as_csv: bool) -> AnswerFormat:
        return self._csv if as_csv else JsonAnswers()

    def answers(self, done: int = 0) -> Generator[BatchAnswer, None, None]:
        options, report = self._options, self._options.progress
        with closing(map_pieces(answer_task, map(task_of, self._rows), options, lambda task: task.size)) as answers:
            for number, answer in enumerate(answers, done + 1):
                yield answer
                if report:
                    report(min(number / self._count, 1.0) if self._count else 0.0)
        if report:
            report(1.0)

    def write(self, out: FilePath) -> BatchSummary:
        place = as_path(out)
        if place.suffix.lower() in _UNWRITTEN_SUFFIXES:
            raise RangewiseError(f"answers are written as .csv or .jsonl, not as {place.suffix}")
        with suppress(OSError):
            if self._path and place.samefile(self._path):
                raise RangewiseError(f"{out} holds the questions; write the answers to another file")
        with open_answers(out, self.answer_format(as_csv=place.suffix.lower() == ".csv")) as file:
            self._rows = file.skip_answered(self._rows)
            resumed = file.rows
            with closing(self.answers(resumed)) as answers:
                for answer in answers:
                    file.append(answer)
        return BatchSummary(str(out), file.rows, file.errors, resumed)

    def _read(self) -> tuple[Iterator[BatchRow], bool]:
        questions = self._questions
        if isinstance(questions, str | PathLike):
            rows, is_csv = read_questions(questions)
        elif isinstance(questions, Iterable) and not isinstance(questions, Mapping | bytes):
            rows, is_csv = (row_from(row, at, f"question {at}") for at, row in enumerate(questions, 1)), False
        else:
            raise RangewiseError(f"a batch is a file's path or a list of questions, not {type(questions).__name__}")
        folder = self._path and self._path.parent
        return (with_defaults(row, self._defaults, folder) for row in rows), is_csv

    def _look_over(self, rows: Iterator[BatchRow]) -> None:
        self._count, players, high_low = 0, 2, False
        for row in rows:
            self._count += 1
            players = max(players, len(row.ranges))
            games = [row.settings.get("game"), *(source.game for source in row.ranges if isinstance(source, Range))]
            with suppress(RangewiseError):  # the row will say so
                high_low |= any(find_game(game).high_low for game in games if game)
        self._csv = CsvAnswers(min(players, MAX_PLAYERS), high_low)


def _deciding(defaults: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults that change answers, and so go into each row and its digest."""
    deciding = {key: defaults.get(key) for key in (*QUESTION_KEYS, "method", "error", "trials", "seed")}
    if deciding["game"] is not None:
        deciding["game"] = find_game(deciding["game"]).name
    for key in ("board", "dead"):
        if isinstance(cards := deciding[key], Iterator):  # it could be read for one row only
            deciding[key] = list(cards)
    return {key: value for key, value in deciding.items() if value is not None}
