"""CSV that is safe to open in a spreadsheet, one line a row."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# A spreadsheet in a country with decimal commas splits the line at these instead, whatever our quotes say.
_FORMULA_AFTER_SEPARATOR = re.compile(r";(?=[\s\"]*[=+\-@＝＋－＠])")
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
_BREAKS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]+")


def csv_line(cells: Iterable[object]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it.

    >>> csv_line(["=1+1", "-5", "AA, KK", None, True, 0.25])
    '\\'=1+1,-5,"AA, KK",,true,0.25\\n'
    """
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, cells))
    return line.getvalue()


def csv_table(rows: Sequence[Mapping[str, object]]) -> str:
    """A header of the first row's keys, and a line for each row."""
    return "".join(map(csv_line, [rows[0], *(row.values() for row in rows)]))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = _FORMULA_AFTER_SEPARATOR.sub(";'", _BREAKS.sub(" ", value))
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text
