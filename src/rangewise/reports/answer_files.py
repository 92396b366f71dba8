"""A file of answers that is also the record of how far a run got.

Each answer is one line, whose opening says which question it is for. They are appended in the order of their questions,
so those of a run that was killed are the start of the whole, and at worst their last line is cut short. Nothing is
changed until the file has been shown to be such a start.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO
from weakref import WeakSet

from filelock import lock_descriptor, unlock_descriptor

from rangewise.errors import RangewiseError
from rangewise.textfiles import FilePath, as_path, reporting_failure

_SYNC_SECONDS = 2.0

_locked: WeakSet[BinaryIO] = WeakSet()


class AnswerFile:
    def __init__(self, file: BinaryIO, name: str, header: str) -> None:
        self._file = file
        self._name = name
        self._header = header
        self._synced = time.monotonic()

    def answered(self, questions: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """The whole answers that are there, each as its opening and the rest. Once all are read, more can be appended.

        `questions` gives the opening of each one's answer, and its place for an error to name.
        """
        self._file.seek(0)
        intact = 0
        for number, line in enumerate(self._file, 1):
            is_header = bool(self._header) and number == 1
            if (question := (self._header, "") if is_header else next(questions, None)) is None:
                raise self._refusal(f"line {number} comes after the last question's answer")
            opening, is_whole = question[0].encode(), line.endswith(b"\n")
            # After a power cut, the end of a file may be zeros.
            if not (line.startswith(opening) or (not is_whole and opening.startswith(line.rstrip(b"\0")))):
                what = "this batch's header" if is_header else f"the answer to {question[1]} with these options"
                raise self._refusal(f"line {number} is not {what}")
            if not is_whole:
                break
            intact += len(line)
            if not is_header:
                yield question[0], line[len(opening) :].decode(errors="replace")
        self._file.seek(intact)
        self._file.truncate()
        if not intact:
            self.append(self._header)

    def append(self, text: str) -> None:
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
def open_answers(path: FilePath, header: str) -> Iterator[AnswerFile]:
    place = as_path(path)
    with reporting_failure(path, "write"):
        if place.exists() and not place.is_file():
            raise RangewiseError(f"cannot write {path}: it is not an ordinary file")
        file = place.open("a+b")
    try:
        _lock(file, path)
        yield AnswerFile(file, str(path), header)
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
