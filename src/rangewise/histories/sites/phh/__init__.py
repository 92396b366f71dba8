"""The Poker Hand History format: TOML. A .phhs file has a table for each hand."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rangewise.errors import RangewiseError
from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import BadHand
from rangewise.histories.sites.phh.hand import hand_of

MAX_HAND_LINES = 2_000

_HAND_START = re.compile(r"""\s*\[\s*(?:["']([^"'_][^"']*)["']|([^\W_][\w -]*?))\s*\]\s*(?:#.*)?$""")
_KEY = re.compile(r"""\s*["']?\w+["']?\s*=""")
_SIGN = re.compile(r"""\s*["']?(?:variant|starting_stacks)["']?\s*=""")


@dataclass
class _HandToml:
    label: str | None
    start: int  # the line of its table's header, or of its first key
    lines: list[str]


def recognizes(line: str) -> bool:
    return bool(_SIGN.match(line))


def read(lines: Iterable[str], file: str) -> Iterator[PlayedHand | BadHand]:
    for piece in _pieces_of(lines):
        fields: dict[str, Any] = {}
        try:
            if len(piece.lines) > MAX_HAND_LINES:
                raise RangewiseError(f"it is longer than the limit of {MAX_HAND_LINES:,} lines")
            fields = tomllib.loads("\n".join(piece.lines), parse_float=Decimal)
            hand: PlayedHand | BadHand = hand_of(fields, _id_of(fields, piece), file, piece.start)
        except tomllib.TOMLDecodeError as error:
            problem, _, place = str(error).partition(" (at ")
            offset = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(piece.lines)
            reason = f"its TOML is broken or cut short ({problem[0].lower()}{problem[1:]})"
            hand = BadHand(file, piece.start + offset - 1, piece.label, reason)
        except RangewiseError as error:
            hand = BadHand(file, piece.start, _id_of(fields, piece), str(error))
        except (ValueError, ArithmeticError, RecursionError):
            hand = BadHand(file, piece.start, piece.label, "it is nested too deeply or holds too large a number")
        yield hand


def _pieces_of(lines: Iterable[str]) -> Iterator[_HandToml]:
    """Each hand's own TOML, so that a broken one spoils no other. A title above the first is passed over."""
    piece: _HandToml | None = None
    for number, text in enumerate(lines, 1):
        line = text.replace("\xa0", " ")  # as a web page gives its spaces
        if header := _HAND_START.match(line[:200]):
            if piece:
                yield piece
            piece = _HandToml(header[1] or header[2], number, [""])
        elif piece is None:
            piece = _HandToml(None, number, [line]) if _KEY.match(line) else None
        elif len(piece.lines) <= MAX_HAND_LINES:
            piece.lines.append("" if line.startswith("```") else line)  # a code fence, from a forum or chat
    if piece:
        yield piece


def _id_of(fields: dict[str, Any], piece: _HandToml) -> str:
    return str(fields.get("hand", piece.label or 1))[:40]
