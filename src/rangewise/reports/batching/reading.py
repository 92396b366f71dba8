"""A file of questions, as JSON Lines, JSON or CSV. What it holds decides which, not its name."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, dropwhile, islice

from rangewise.errors import LimitError, RangewiseError
from rangewise.limits import MAX_LIST_BYTES
from rangewise.reports.batching.csv_reading import Lines, csv_rows
from rangewise.reports.batching.rows import COMMENT_MARKS, BatchRow, row_from
from rangewise.textfiles import FilePath, read_lines

_WHOLE_DOCUMENT = re.compile(r"\s*(\{\s*$|\[\s*($|\{))")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_LINES_LOOKED_AT = 20


def read_questions(path: FilePath) -> tuple[Iterator[BatchRow], bool]:
    """The file's rows, read as they are asked for; and whether it is CSV."""
    lines = enumerate(read_lines(path), 1)
    start = list(islice(dropwhile(lambda numbered: not _has_content(numbered[1]), lines), _LINES_LOOKED_AT))
    if not start:
        raise RangewiseError(f"{path} holds no questions")
    all_lines = chain(start, lines)
    if _WHOLE_DOCUMENT.match(start[0][1]):
        return _document_rows(all_lines, str(path)), False
    if start[0][1].lstrip().startswith("{") or any(line.startswith('{"') for _, line in start):
        return _json_lines_rows(all_lines), False
    return csv_rows(all_lines, str(path)), True


def _has_content(line: str) -> bool:
    text = line.strip(" \t\x1a\xa0")
    return bool(text) and not text.startswith(COMMENT_MARKS)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        raise RangewiseError("a key is given twice")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _json_lines_rows(lines: Lines) -> Iterator[BatchRow]:
    numbers = count(1)
    for line_number, line in lines:
        if _has_content(line):
            number, place = next(numbers), f"line {line_number}"
            try:
                given = _DECODER.decode(line.strip().removesuffix(","))
            except (ValueError, RecursionError) as error:
                yield BatchRow(_id_in(line) or number, place, problem=_json_problem(error))
            else:
                yield row_from(given, number, place)


def _id_in(broken_line: str) -> str | int | None:
    found = re.match(r'\s*\{\s*"id"\s*:\s*(?:"([^"\\]*)"|([0-9]{1,30})\s*,)', broken_line)
    return None if found is None else found[1] if found[2] is None else int(found[2])


def _json_problem(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}"
    return str(error) if isinstance(error, RangewiseError) else "not valid JSON: too deep or too long a value"


def _document_rows(lines: Lines, name: str) -> Iterator[BatchRow]:
    """One array of questions, or objects that each take several lines. Only this form is read whole."""
    kept: list[str] = []
    length = 0
    for number, line in lines:
        kept += [""] * (number - 1 - len(kept)) + [line]
        if (length := length + len(line) + 1) > MAX_LIST_BYTES:
            raise LimitError(f"{name} is past the limit of {MAX_LIST_BYTES // 2**20} MB for JSON; JSON Lines has none")
    text, position = "\n".join(kept), 0
    questions: list[object] = []
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise RangewiseError(f"{name}{line}: {_json_problem(error)}") from None
        questions += value if isinstance(value, list) else [value]
    for number, given in enumerate(questions, 1):
        yield row_from(given, number, f"question {number}")
