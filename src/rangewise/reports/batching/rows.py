"""One question of a batch, as a mapping gives it: its keys checked and its values made ready for `equity`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import isfinite
from numbers import Integral, Real
from typing import Any
from unicodedata import normalize

from rangewise.errors import RangewiseError, did_you_mean

QUESTION_KEYS = ("board", "dead", "game", "notation", "ordering", "macros")
OPTION_KEYS = ("method", "error", "trials", "seed", "threads", "time_limit")
IGNORED_KEYS = ("note", "notes", "comment", "comments", "remarks", "description")
COMMENT_MARKS = ("#", "//", "```")
KEYS = ("id", "ranges", *QUESTION_KEYS, *OPTION_KEYS)

_BETWEEN_PLAYERS = re.compile(r"\||(?<=\s)(?:versus|vs?\.?)(?=\s)", re.IGNORECASE)
_GROUPED_DIGITS = re.compile(r"[1-9][0-9]{0,2}([,.'’_ \xa0\u202f])[0-9]{3}(\1[0-9]{3})*")
_DECIMAL = re.compile(r"[-+]?([0-9]{1,40}[.,]?[0-9]{0,40}|[.,][0-9]{1,40})(e[-+]?[0-9]{1,2})?", re.IGNORECASE)


@dataclass(frozen=True)
class BatchRow:
    id: str | int | float
    place: str  # "line 7"
    ranges: tuple[Any, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)  # keywords of `equity`
    problem: str = ""  # why it cannot be asked


def plain_key(key: object) -> str:
    return "_".join(str(key).lower().replace("-", " ").split())


def unknown_key(key: str, kind: str) -> str:
    return f"unknown {kind} {key[:60]!r}.{did_you_mean(key, KEYS)} The {kind}s are {', '.join(KEYS)}, and note."


def row_from(given: object, number: int, place: str) -> BatchRow:
    """A row without an `id` has its `number` among the questions. A fault goes into the row, and is not raised."""
    if not isinstance(given, Mapping):
        example = '{"id": 1, "ranges": ["AA", "KK"]}'
        return BatchRow(number, place, problem=f"a question is an object such as {example}, not {type(given).__name__}")
    values = {plain_key(key): value for key, value in given.items()}
    row_id: str | int | float = number
    try:
        row_id = _checked_id(values.get("id"), number)
        if len(values) < len(given):
            raise RangewiseError("a key is given twice")
        for key in values:
            if key not in KEYS and key not in IGNORED_KEYS:
                raise RangewiseError(unknown_key(key, "key"))
        settings = {
            key: _setting(key, values[key]) for key in (*QUESTION_KEYS, *OPTION_KEYS) if _is_given(values.get(key))
        }
        return BatchRow(row_id, place, _checked_ranges(values.get("ranges")), settings)
    except RangewiseError as error:
        return BatchRow(row_id, place, problem=str(error))


def _is_given(value: object) -> bool:
    return value is not None and not (isinstance(value, str) and not value.strip())


def _checked_id(value: object, number: int) -> str | int | float:
    if not _is_given(value):
        return number
    if isinstance(value, str):
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        if isinstance(value, Integral):
            return int(value)
        if isfinite(value):
            return float(value)
    raise RangewiseError(f"an id is text or a number, not {value!r:.60}")


def _checked_ranges(value: object) -> tuple[Any, ...]:
    if not _is_given(value):
        raise RangewiseError("the question has no ranges")
    if isinstance(value, str):
        return _split_players(value)
    if not isinstance(value, Iterable) or isinstance(value, Mapping | set | bytes):
        raise RangewiseError(f'ranges is a list such as ["AA", "KK"], not {value!r:.60}')
    return tuple(value)


def _split_players(text: str) -> tuple[str, ...]:
    """Commas, semicolons and spaces all belong to the range language, so none of them can part the players."""
    ranges = tuple(piece.strip() for piece in _BETWEEN_PLAYERS.split(text))
    if len(ranges) < 2:
        raise RangewiseError(f"{text[:60]!r} is one range. Put | or vs between the players: 'AA | KK, AK'.")
    return ranges


def _setting(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    if key in ("method", "notation"):
        return value.strip().lower()
    return _number(key, normalize("NFKC", value).strip()) if key in OPTION_KEYS else value


def _number(key: str, text: str) -> float:
    is_whole = key not in ("error", "time_limit")
    if is_whole and (re.fullmatch("[0-9]{1,40}", text) or _GROUPED_DIGITS.fullmatch(text)):
        return int(re.sub("[^0-9]", "", text))
    digits = text.removesuffix("%").strip() if key == "error" else text
    if not _DECIMAL.fullmatch(digits):
        raise RangewiseError(f"{key}: {text[:60]!r} is not a number")
    if _GROUPED_DIGITS.fullmatch(text):
        raise RangewiseError(f"{key}: {text!r} is ambiguous. Leave out the mark for thousands.")
    return float(digits.replace(",", ".")) / (100 if text.endswith("%") else 1)
