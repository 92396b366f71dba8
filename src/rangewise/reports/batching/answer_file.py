"""The file of answers, as JSON Lines or CSV, which is also the record of how far a run got.

Each answer is one line that starts with its id and digest. They are appended in the order of their questions, so those
of a run that was killed are the start of the whole, and at worst their last line is cut short. Nothing is changed
until the file has been shown to be such a start.
"""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO, TypeAlias
from weakref import WeakSet

from filelock import lock_descriptor, unlock_descriptor

from rangewise.csv_lines import csv_line
from rangewise.errors import RangewiseError
from rangewise.limits import MAX_PLAYERS
from rangewise.reports.batching.answering import BatchAnswer, digest_of
from rangewise.reports.batching.rows import BatchRow
from rangewise.textfiles import FilePath, as_path, reporting_failure

_FIGURES = ("equity", "win", "tie", "stderr")
_HIGH_LOW_FIGURES = ("high", "low", "scoop")
_SETTINGS = ("exact", "seed", "trials", "game", "board", "dead")
_SYNC_SECONDS = 2.0

_locked: WeakSet[BinaryIO] = WeakSet()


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
                self._count(self._format.is_error(line[len(opening) :].decode(errors="replace")))
        self._file.seek(intact)
        self._file.truncate()
        if not intact:
            self._write(self._format.header)
        return rows

    def append(self, answer: BatchAnswer) -> None:
        self._write(self._format.line(answer))
        self._count(answer.error is not None)

    def _count(self, is_error: bool) -> None:
        self.rows += 1
        self.errors += is_error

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
