"""A file of questions, as JSON Lines, JSON or CSV. What it holds decides which, not its name.

CSV is read as spreadsheets save it: with any separator, a title above the header, and numbers as text.
"""

import csv
import json
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, dropwhile, islice, zip_longest
from typing import TypeAlias

from rangewise.errors import LimitError, RangewiseError
from rangewise.limits import MAX_LIST_BYTES
from rangewise.reports.batch_rows import (
    COMMENT_MARKS,
    IGNORED_KEYS,
    KEYS,
    BatchRow,
    plain_key,
    row_from,
    unknown_key,
)
from rangewise.textfiles import FilePath, read_lines

_WHOLE_DOCUMENT = re.compile(r"\s*(\{\s*$|\[\s*($|\{))")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_LINES_LOOKED_AT = 20
Lines: TypeAlias = Iterator[tuple[int, str]]  # with their numbers

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_LINES_IN_A_CELL = 2000  # a pasted range may have a line for each hand
_LONGEST_CELL = 2**24
_LONGEST_ID = 1000  # of a row that cannot be read, which may be that long cell
_PLAYER_COLUMN = re.compile(r"(?:range|player)_?([1-9]|10)")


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


def csv_rows(lines: Lines, name: str) -> Iterator[BatchRow]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    separator, columns = _find_header(lines, name)
    numbers = count(1)
    for line_number, cells, problem in _records(lines, separator):
        if not any(cells) or [plain_key(cell) for cell in cells] == columns:  # files joined end to end repeat it
            continue
        if cells[0].startswith(COMMENT_MARKS) and not any(cells[1:]):
            continue
        number, place = next(numbers), f"line {line_number}"
        named = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        try:
            if problem:
                raise RangewiseError(problem)
            if _overflows(cells, columns):
                raise RangewiseError(
                    f"there are more cells than headings. Put quotes round a range with {separator!r}."
                )
            yield row_from(_values_of(named), number, place)
        except RangewiseError as error:
            yield BatchRow(named.get("id") or number, place, problem=str(error))


def _overflows(cells: list[str], columns: list[str]) -> bool:
    """A separator in an unquoted range pushes the rest of it into the next columns, where it might pass for a board."""
    if any(cell and not column for cell, column in zip_longest(cells, columns)):
        return True
    first = next(
        place
        for place, column in enumerate(columns)
        if column in ("ranges", "tree") or _PLAYER_COLUMN.fullmatch(column)
    )
    return len(cells) > len(columns) and any(cells[first + 1 :])


def _find_header(lines: Lines, name: str) -> tuple[str, list[str]]:
    for number, line in islice(lines, _LINES_ABOVE_HEADER):
        if len(line) > _LONGEST_CELL:
            raise LimitError(f"{name}, line {number}: a heading is past the limit of {_LONGEST_CELL:,} characters")
        for separator in _SEPARATORS:
            columns = [
                plain_key(_plain_cell(cell))
                for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            ]
            if {"ranges", "tree"} & {*columns} or sum(bool(_PLAYER_COLUMN.fullmatch(column)) for column in columns) > 1:
                try:
                    _check_columns([column for column in columns if column])
                except RangewiseError as error:
                    raise error.within(f"{name}, line {number}") from None
                return separator, columns
    raise RangewiseError(
        f"{name} has no header with a column called ranges, or columns called range1 and range2. "
        'A batch is CSV with such a header, or JSON Lines such as {"id": 1, "ranges": ["AA", "KK"]}.'
    )


def _check_columns(columns: list[str]) -> None:
    players = [found[1] for column in columns if (found := _PLAYER_COLUMN.fullmatch(column))]
    for column in columns:
        if column not in KEYS and column not in IGNORED_KEYS and not _PLAYER_COLUMN.fullmatch(column):
            raise RangewiseError(unknown_key(column, "column"))
        if columns.count(column) > 1 and column not in IGNORED_KEYS:
            raise RangewiseError(f"there are two columns called {column}")
    if players and ("ranges" in columns or len(set(players)) < len(players)):
        raise RangewiseError("give either one column called ranges or one column for each player")


def _records(lines: Lines, separator: str) -> Iterator[tuple[int, list[str], str]]:
    """Each record's first line, cells and fault. A quote that is never closed spoils its own line and no other."""
    put_back: deque[tuple[int, str]] = deque()

    def record_lines(taken: list[tuple[int, str]]) -> Iterator[str]:
        while len(taken) < _LINES_IN_A_CELL and (line := put_back.popleft() if put_back else next(lines, None)):
            taken.append(line)
            yield line[1].rstrip(" \x1a") + "\n"

    while True:
        taken: list[tuple[int, str]] = []
        problem = ""
        try:
            cells = next(csv.reader(record_lines(taken), delimiter=separator, skipinitialspace=True, strict=True), [])
        except csv.Error as error:
            put_back.extendleft(reversed(taken[1:]))
            # Spaces after a closing quote do no harm.
            first = re.sub(f'" +(?={re.escape(separator)})', '"', taken[0][1])
            if first != taken[0][1]:
                put_back.appendleft((taken[0][0], first))
                continue
            cells = [cell[:_LONGEST_ID] for cell in first.split(separator)]
            problem = _problem(error, len(taken))
        if not taken:
            return
        yield taken[0][0], [_plain_cell(cell) for cell in cells], problem


def _problem(error: csv.Error, lines: int) -> str:
    if "field limit" in str(error):
        unclosed = ", or a quotation mark is not closed" if lines > 1 else ""
        return f"a cell is past the limit of {_LONGEST_CELL:,} characters{unclosed}"
    if lines == _LINES_IN_A_CELL:
        return f"a cell is past the limit of {_LINES_IN_A_CELL:,} lines, or a quotation mark is not closed"
    return "a quotation mark is not closed, or text follows it"


def _plain_cell(cell: str) -> str:
    """Without the marks by which a spreadsheet keeps text as text."""
    cell = cell.strip()
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def _values_of(cells: dict[str, str]) -> dict[str, object]:
    values: dict[str, object] = {}
    players: dict[int, str] = {}
    for column, text in cells.items():
        if found := _PLAYER_COLUMN.fullmatch(column):
            if text:
                players[int(found[1])] = text
        elif text:
            values[column] = _value_of(column, text)
    if players:
        if missing := set(range(1, max(players))) - set(players):
            raise RangewiseError(f"player {min(missing)} has no range, but player {max(players)} has")
        values["ranges"] = [players[seat] for seat in sorted(players)]
    return values


def _value_of(column: str, text: str) -> object:
    is_mapping = column in ("macros", "locks") or (column in ("bets", "raises") and text.startswith("{"))
    if is_mapping or (column == "ranges" and re.match(r"""\[\s*["']""", text)):
        for spelling in (text, text.replace("'", '"')):  # pandas writes a list with Python's quotes
            with suppress(ValueError, RecursionError):
                return json.loads(spelling)
        raise RangewiseError(f"{column} is not valid JSON")
    return text
