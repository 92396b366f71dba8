"""Rows of cells from text with any usual separator."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from rangewise.errors import RangewiseError

SAMPLED_CHARACTERS = 1 << 14

_DECLARATION = re.compile(r'\s*"?sep=(.)"?[,;]*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"\n]*"')
_SPACES = " "
_COMMA_IN_NUMBER = re.compile(r"(?<=[0-9]),(?=[0-9])")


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
    try:
        reader = csv.reader(io.StringIO(body), delimiter=separator, skipinitialspace=True)
        for cells in reader:
            if len(cells) > 1 or (cells and cells[0].strip()):
                yield CsvRow(skipped + reader.line_num - 1, [cell.strip() for cell in cells])
    except (csv.Error, ValueError) as error:
        raise RangewiseError(f"this is not a table: {error}") from None


def separator_of(text: str) -> str:
    declared = _DECLARATION.match(text)
    return declared[1] if declared else _separator(text[:SAMPLED_CHARACTERS])


def is_declaration(line: str) -> bool:
    """Whether this is the `sep=;` line by which a file tells a spreadsheet its separator."""
    return bool(_DECLARATION.match(f"{line}\n"))


def _separator(sample: str) -> str:
    lines = [line for line in _QUOTED.sub("", sample).split("\n") if line.strip()]
    for separator in "\t;|":
        if 2 * sum(separator in line.rstrip(" ") for line in lines) > len(lines):
            return separator
    # In "AA 0,5" the comma is a decimal mark.
    if all(" " in line.strip() and "," not in _COMMA_IN_NUMBER.sub("", line) for line in lines):
        return _SPACES
    return ","
