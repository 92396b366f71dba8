"""Users' text files: read however they were saved, and written so that a crash loses nothing."""

import errno
import io
import math
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from rangewise.errors import LimitError, RangewiseError, StorageError
from rangewise.limits import MAX_LIST_BYTES

if sys.platform != "win32":
    import fcntl

FilePath: TypeAlias = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_CONTROL_CODES = bytes(code for code in range(32) if code not in b"\t\n\r")
_BLOCK_BYTES = 1 << 16
_MAX_LINE_CHARACTERS = MAX_LIST_BYTES  # programs write a whole JSON array on one line
_ZIP_MARK = b"PK\x03\x04"
_DRAFT_NAME = re.compile(r"\.[0-9a-f]{16}\.tmp")
_LONGEST_WRITE_SECONDS = 600
_MACHINE_FAILURES = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}


def read_text(path: FilePath, limit: int = MAX_LIST_BYTES) -> str:
    """The file's text with "\\n" line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark."""
    with reporting_failure(path, "read"), as_path(path).open("rb") as file:
        return read_stream(file, str(path), limit)


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_LIST_BYTES) -> str:
    """Like `read_text`, for an open binary stream called `name` in errors."""
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise LimitError(f"{name} is larger than the limit of {limit // 2**20} MB")
    return "".join(_text_blocks(io.BytesIO(data), name)).lstrip("\ufeff").replace("\n\ufeff", "\n")


def read_lines(path: FilePath) -> Iterator[str]:
    """The file's lines without their ends, decoded as by `read_text`, in constant memory."""
    with reporting_failure(path, "read"), as_path(path).open("rb") as file:
        line, number = "", 1
        for block in _text_blocks(file, str(path)):
            rest, *later_lines = block.split("\n")
            line += rest
            if len(line) > _MAX_LINE_CHARACTERS:
                raise LimitError(f"{path}, line {number}: longer than the limit of {_MAX_LINE_CHARACTERS:,} characters")
            for following in later_lines:
                yield line.lstrip("\ufeff")  # files joined end to end carry a mark at the start of each part
                line, number = following, number + 1
        if line:
            yield line.lstrip("\ufeff")


def write_text(path: FilePath, text: str, *, clear_drafts: bool = True) -> None:
    """Write UTF-8 atomically, through `replacing`."""
    with replacing(path, clear_drafts=clear_drafts) as file:
        file.write(text.encode())


@contextmanager
def replacing(path: FilePath, *, clear_drafts: bool = True) -> Iterator[BinaryIO]:
    """A draft to write to, which then takes the file's place: that holds either all of its old bytes or all the new.

    `clear_drafts` removes the drafts that killed writers left beside the file.
    """
    with reporting_failure(path, "write"):
        given = as_path(path)
        if given.exists() and not given.is_file():  # a pipe or device cannot be replaced
            with given.open("wb") as file:
                yield file
            return
        target = given.resolve()
        if clear_drafts:  # first, as they may be what fills the disk
            clear_abandoned_drafts(target.parent)
        draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                _try_lock(file)
                yield file
                file.flush()
                os.fsync(file.fileno())
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                if sys.platform == "win32":  # which cannot rename an open file
                    file.close()
                draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def clear_abandoned_drafts(folder: Path, *, sole_writer: bool = False) -> None:
    """Remove the drafts of writers that were killed: all of them, if the caller is the folder's `sole_writer`."""
    with suppress(OSError):
        for draft in map(folder.joinpath, filter(_DRAFT_NAME.fullmatch, os.listdir(folder))):  # noqa: PTH208 - quicker
            with suppress(OSError):
                if draft.is_file() and (sole_writer or _is_abandoned(draft)):
                    draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    """A writer locks its draft before the first byte, and the lock dies with it. Where that cannot tell, age does."""
    with draft.open("rb") as file:
        status = os.fstat(file.fileno())
        return time.time() - status.st_mtime > _LONGEST_WRITE_SECONDS or (status.st_size > 0 and _try_lock(file))


def _try_lock(file: BinaryIO) -> bool:
    # filelock takes a file of its own, which would be one more thing to leave behind.
    if sys.platform != "win32":
        with suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def as_path(path: FilePath, kind: str = "file") -> Path:
    """The path, with `~` expanded."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise RangewiseError(f"{path!r} is not a {kind}'s path")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on an unknown user


@contextmanager
def reporting_failure(path: FilePath, verb: str) -> Iterator[None]:
    """Turns a failure of the file system into "cannot `verb` `path`: why"."""
    try:
        yield
    except OSError as error:
        kind = StorageError if error.errno in _MACHINE_FAILURES else RangewiseError
        raise kind(f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}") from None
    except UnicodeEncodeError:
        raise RangewiseError(f"cannot {verb} {path}: its name or text holds a broken character") from None


def _text_blocks(stream: BinaryIO, name: str) -> Iterator[str]:
    """The stream's text a block at a time. Each is decoded alone, as the first accent may come after gigabytes."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    lines = 0
    while block := stream.read(_BLOCK_BYTES):
        if block.startswith(_ZIP_MARK):  # as GGPoker's exports and .xlsx files do
            raise RangewiseError(f"{name} is not a text file: unzip it or, if it is a spreadsheet, save it as CSV")
        # In every encoding, a multiple of four bytes that ends in two ASCII ones ends with a whole character.
        while not block[-2:].isascii() and len(block) < 2 * _BLOCK_BYTES and (more := stream.read(4)):
            block += more
        if (decoded := _decoded(block)) is None:
            raise RangewiseError(f"{name} is not a text file in UTF-8, UTF-16, UTF-32 or Windows-1252")
        text, zero, _ = newlines.decode(decoded).partition("\0")
        yield text
        lines += text.count("\n")
        if zero:
            raise RangewiseError(f"{name} is not a text file: line {lines + 1} holds binary data")
    yield newlines.decode("", final=True)


def _decoded(data: bytes) -> str | None:
    if _is_ascii_text(data):  # most files, which need not wait for the import
        return data.decode()
    from charset_normalizer import from_bytes

    # A file may be cut short inside a character, so it is judged without its end, unless that holds all the evidence.
    end = next((end for end in range(len(data) & ~3, 0, -4) if data[end - 2 : end].isascii()), 0)
    sample = data if _is_ascii_text(data[:end]) else data[:end]
    # Ranges look like no language, so the library's scores misjudge them: with no threshold, it gives every encoding
    # that fits. A wrong one turns plain characters into zeros or foreign ones, so the right one leaves the fewest.
    matches = from_bytes(sample, steps=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    fitting = sorted((name for match in matches for name in match.could_be_from_charset), key=_ENCODINGS.index)
    return min((data.decode(name, "replace") for name in fitting), key=_unusual_characters, default=None)


def _is_ascii_text(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _unusual_characters(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore").translate(None, _CONTROL_CODES))
