"""`batch`: many equity questions, answered in order, in flat memory, and resumed where a run stopped.

The file of answers is also the record of how far a run got. Each answer is one line that starts with its id and digest.
They are appended in the order of their questions, so those of a run that was killed are the start of the whole, and at
worst their last line is cut short. Nothing is changed until the file has been shown to be such a start.
"""

import json
import os
import time
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from typing import Any, BinaryIO, TypeAlias, Unpack, overload
from weakref import WeakSet

from filelock import lock_descriptor, unlock_descriptor

from rangewise.cards.deck import LooseCards
from rangewise.cards.games import find_game
from rangewise.csv_lines import csv_line
from rangewise.engine.cache import EquityOptions
from rangewise.engine.options import Options
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.limits import MAX_PLAYERS
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range
from rangewise.records import DataFrame, Record, frame_of
from rangewise.reports.batch_reading import read_questions
from rangewise.reports.batch_rows import (
    QUESTION_KEYS,
    BatchAnswer,
    BatchRow,
    answer_task,
    digest_of,
    row_from,
    table_row,
    task_of,
    with_defaults,
)
from rangewise.reports.pieces import map_pieces
from rangewise.textfiles import FilePath, as_path, reporting_failure

_FIGURES = ("equity", "win", "tie", "stderr")
_HIGH_LOW_FIGURES = ("high", "low", "scoop")
_SETTINGS = ("exact", "seed", "trials", "game", "board", "dead")
_SYNC_SECONDS = 2.0

_locked: WeakSet[BinaryIO] = WeakSet()
Questions: TypeAlias = FilePath | Iterable[Mapping[str, Any]]

_UNWRITTEN_SUFFIXES = (".tsv", ".xls", ".xlsx", ".ods", ".parquet", ".gz", ".zip", ".html")


class JsonAnswers:
    header = ""

    def line(self, answer: BatchAnswer) -> str:
        return json.dumps(answer.to_dict(), allow_nan=False) + "\n"

    def opening(self, row_id: object, digest: str) -> str:
        return json.dumps({"id": row_id, "digest": digest})[:-1] + ", "

    def is_error(self, after_opening: str) -> bool:
        return after_opening.startswith('"error"')


@dataclass(frozen=True)
class CsvAnswers:
    """Where the questions cannot be looked over first, there are columns for anything that might come."""

    players: int = MAX_PLAYERS
    high_low: bool = True

    @property
    def header(self) -> str:
        by_player = [f"{figure}_{seat + 1}" for figure in self._figures for seat in range(self.players)]
        return csv_line(["id", "digest", "error", *by_player, *_SETTINGS, "notes"])

    def line(self, answer: BatchAnswer) -> str:
        result = answer.result or {}
        players: list[dict[str, float]] = [*result.get("players", ()), *[{}] * self.players][: self.players]
        by_player = [player.get(figure) for figure in self._figures for player in players]
        error = answer.error and " ".join(line.strip() for line in answer.error.split("\n") if line.strip(" ^"))
        settings, notes = map(result.get, _SETTINGS), " ".join(result.get("notes", ()))
        return _writable(csv_line([answer.id, answer.digest, error, *by_player, *settings, notes]))

    def opening(self, row_id: object, digest: str) -> str:
        return _writable(csv_line([row_id, digest]))[:-1] + ","

    def is_error(self, after_opening: str) -> bool:
        return not after_opening.startswith(",")

    @property
    def _figures(self) -> tuple[str, ...]:
        return _FIGURES + _HIGH_LOW_FIGURES * self.high_low


AnswerFormat: TypeAlias = JsonAnswers | CsvAnswers


def _writable(line: str) -> str:
    return line.encode(errors="replace").decode()  # JSON can spell half a character, which UTF-8 cannot


class AnswerFile:
    def __init__(self, file: BinaryIO, name: str, answer_format: AnswerFormat) -> None:
        self._file = file
        self._name = name
        self._format = answer_format
        self._synced = time.monotonic()
        self.rows = 0
        self.errors = 0

    def skip_answered(self, rows: Iterator[BatchRow]) -> Iterator[BatchRow]:
        """Check the answers that are there against their questions, and give the questions that remain."""
        self._file.seek(0)
        header, intact = self._format.header.encode(), 0
        for number, line in enumerate(self._file, 1):
            is_header = bool(header) and number == 1
            row = None if is_header else next(rows, None)
            if row is None and not is_header:
                raise self._refusal(f"line {number} comes after the last question's answer")
            opening = header if row is None else self._format.opening(row.id, digest_of(row)).encode()
            is_whole = line.endswith(b"\n")
            # After a power cut, the end of a file may be zeros.
            if not (line.startswith(opening) or (not is_whole and opening.startswith(line.rstrip(b"\0")))):
                what = "this batch's header" if row is None else f"the answer to {row.place} with these options"
                raise self._refusal(f"line {number} is not {what}")
            if not is_whole:
                rows = chain([row] if row else [], rows)
                break
            intact += len(line)
            if row:
                self.rows += 1
                self.errors += self._format.is_error(line[len(opening) :].decode(errors="replace"))
        self._file.seek(intact)
        self._file.truncate()
        if not intact:
            self._write(self._format.header)
        return rows

    def append(self, answer: BatchAnswer) -> None:
        self._write(self._format.line(answer))
        self.rows += 1
        self.errors += answer.error is not None

    def _write(self, text: str) -> None:
        with reporting_failure(self._name, "write"):
            self._file.write(text.encode())
            self._file.flush()
            if time.monotonic() > self._synced + _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def _refusal(self, reason: str) -> RangewiseError:
        return RangewiseError(
            f"{self._name} already exists, and cannot be carried on: its {reason}. "
            "It is unchanged. Delete it, or write to another file."
        )


@contextmanager
def open_answers(path: FilePath, answer_format: AnswerFormat) -> Iterator[AnswerFile]:
    place = as_path(path)
    with reporting_failure(path, "write"):
        if place.exists() and not place.is_file():
            raise RangewiseError(f"cannot write {path}: it is not an ordinary file")
        file = place.open("a+b")
    try:
        _lock(file, path)
        yield AnswerFile(file, str(path), answer_format)
        with reporting_failure(path, "write"):
            os.fsync(file.fileno())
    finally:
        with suppress(OSError):
            unlock_descriptor(file.fileno())
        with suppress(OSError):  # every line was flushed, so this could only repeat the error of a full disk
            file.close()


def _lock(file: BinaryIO, path: FilePath) -> None:
    """Two runs at once would repeat rows. The system frees the lock however its process ends."""
    with suppress(OSError):  # some network drives have no locks
        if not lock_descriptor(file.fileno(), blocking=False):
            raise RangewiseError(f"another batch is writing to {path}")
    _locked.add(file)


if hasattr(os, "register_at_fork"):  # a forked worker would keep the lock after its parent had been killed
    os.register_at_fork(after_in_child=lambda: [file.close() for file in _locked])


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


class BatchAnswers(Generator[BatchAnswer, None, None]):
    """The answers, which are worked out as they are read. Closing it abandons the rest."""

    def __init__(self, answers: Generator[BatchAnswer, None, None]) -> None:
        self._answers = answers

    def to_frame(self) -> DataFrame:
        """Answer the questions that remain, and give a pandas table with a row for each, named as in CSV."""
        return frame_of(map(table_row, self))

    def send(self, value: None) -> BatchAnswer:
        return self._answers.send(value)

    def throw(self, *failure: Any) -> BatchAnswer:
        return self._answers.throw(*failure)


@overload
def batch(questions: Questions, *, out: None = None, **defaults: Unpack[Defaults]) -> BatchAnswers: ...
@overload
def batch(questions: Questions, *, out: FilePath, **defaults: Unpack[Defaults]) -> BatchSummary: ...
def batch(
    questions: Questions, *, out: FilePath | None = None, **defaults: Unpack[Defaults]
) -> BatchAnswers | BatchSummary:
    """Answer a JSON Lines or CSV file of questions, or mappings with its keys: `id`, `ranges` and equity's options.

    The other keywords are those of `equity`, and hold for each row that does not give its own. A bad row gets an
    `error`, and the rest go on.

    With `out`, answers are appended to that file as they come, as CSV if its name ends in .csv and otherwise as JSON
    Lines, and a run that was stopped carries on. Without it, they are yielded in order.

    >>> list(batch([{"id": "flip", "ranges": ["22", "AKo"]}]))
    [<BatchAnswer 'flip': 52.65% v 47.35%>]
    """
    run = Batch(questions, defaults)
    return BatchAnswers(run.answers()) if out is None else run.write(out)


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
