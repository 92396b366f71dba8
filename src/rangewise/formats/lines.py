"""A file's lines: the titles above its data, its rows of cells with any usual separator, and errors at one."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from rangewise.errors import LimitError, RangewiseError, TextError
from rangewise.notation.advice.guards import RANK_WORDS
from rangewise.strength.holdings import HOLDING_WORDS

_MOST_TITLE_LINES = 8
_SEAT = re.compile(r"(?:OOP|IP|BB|SB|BTN|BU|CO|HJ|LJ|[EM]P[123]?|UTG(?:\+?[123])?)\W*", re.IGNORECASE)
_COMMENT = re.compile(r"#|//|[0-9]{4}-[01][0-9]-[0-9]{2}\b|[-=_]{3,}$")
_WORD = re.compile(r"\$?\w+")
# Loose on purpose: a mistyped hand must get its error, and not be passed over as a title.
_LIKE_A_HAND = re.compile(
    r"\$.*|(?i:(?:10|[2-9TJQKA])[shdcwxyz]?){2,}(?i:[a-z]|ds|ss)?|(?:[0-9TJQKARONPtjqkashdcwxyz]|(?<=[2-9TJQKA])o)+"
)
_LANGUAGE_WORDS = {"any", "two", "random", "suited", "offsuit", "underpair", *RANK_WORDS.split()}
_JOINING_WORDS = {"to", "through", "thru", "or", "and", "plus"}
_CONTINUED = tuple(":!([{")
SAMPLED_CHARACTERS = 1 << 14

_LONGEST_CELL = 131_072
_DECLARATION = re.compile(r'\s*"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"\n]*"')
_SPACES = " "
_COMMA_IN_NUMBER = re.compile(r"(?<=[0-9]),(?=[0-9])")


def line_start(text: str, number: int) -> int:
    start = 0
    for _ in range(number):
        start = text.index("\n", start) + 1
    return start


def line_fault(text: str, number: int, problem: str) -> TextError:
    """An error that marks the line with this number, counted from 0."""
    start = line_start(text, number)
    end = text.find("\n", start)
    return TextError(problem, text, start, len(text) if end < 0 else end)


def title_lines(text: str) -> list[re.Match[str]]:
    """The first lines, for as long as they are a seat's name or no range at all. The last line is never one."""
    titles: list[re.Match[str]] = []
    last_line = text.rstrip().rfind("\n") + 1
    for line in re.finditer(r"[^\s,;].*", text):
        if line.start() >= last_line or len(titles) == _MOST_TITLE_LINES or not _is_title(line[0]):
            break
        titles.append(line)
    return titles


def _is_title(line: str) -> bool:
    line = line.strip('",; \t')
    if _SEAT.fullmatch(line) or _COMMENT.match(line):
        return True
    if len(line) > 200 or line.startswith(_CONTINUED) or line.lower().startswith("saved:"):
        return False
    words = [word for word in _WORD.findall(line) if not word.isdecimal() and word.lower() not in _JOINING_WORDS]
    ours = sum(
        bool(_LIKE_A_HAND.fullmatch(word)) or word.lower() in (*_LANGUAGE_WORDS, *HOLDING_WORDS) for word in words
    )
    return 2 * ours < len(words)


class CsvRow(NamedTuple):
    line: int  # counted from 0
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def rows_of(text: str) -> Iterator[CsvRow]:
    """Each line that is not blank, as cells without the spaces around them."""
    declared = _DECLARATION.match(text)
    skipped = declared[0].count("\n") if declared else 0
    body = text[declared.end() :] if declared else text
    separator = separator_of(text)
    if separator == _SPACES:
        for number, line in enumerate(io.StringIO(body), skipped):
            if cells := line.replace(" %", "%").split():
                yield CsvRow(number, cells)
        return
    done = skipped
    try:
        reader = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            if max(map(len, cells), default=0) > _LONGEST_CELL:  # csv's own limit is global, and a batch raises it
                raise csv.Error("field limit")
            done = skipped + reader.line_num
            if len(cells) > 1 or (cells and cells[0].strip()):
                yield CsvRow(done - 1, [cell.strip() for cell in cells])
    except (csv.Error, ValueError) as error:
        if "field limit" not in str(error):
            raise RangewiseError(f"this is not a table: {error}") from None
        hint = ". It runs over several lines: is a quotation mark not closed?" * (skipped + reader.line_num > done + 1)
        limit = min(csv.field_size_limit(), _LONGEST_CELL)
        raise LimitError(f"line {done + 1}: a cell is longer than the limit of {limit:,} characters{hint}") from None


def separator_of(text: str) -> str:
    if declared := _DECLARATION.match(text):
        return declared[1]
    lines = [line for line in _QUOTED.sub("", text[:SAMPLED_CHARACTERS]).split("\n") if line.strip()]
    for separator in "\t;|":
        if 2 * sum(separator in line.rstrip(" ") for line in lines) > len(lines):
            return separator
    # In "AA 0,5" the comma is a decimal mark.
    if all(" " in line.strip() and "," not in _COMMA_IN_NUMBER.sub("", line) for line in lines):
        return _SPACES
    return ","


def is_declaration(line: str) -> bool:
    """Whether this is the `sep=;` line by which a file tells a spreadsheet its separator."""
    return bool(_DECLARATION.match(f"{line}\n"))
