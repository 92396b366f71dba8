"""`RangeSyntax`: the settings that decide what a range's text means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rangewise.errors import Message, Option, RangewiseError
from rangewise.textfiles import FilePath

NOTATIONS = ("auto", "generic", "prose")

_MACRO_NAME = re.compile(r"\$?([A-Za-z0-9_]{1,64})")


@dataclass(frozen=True)
class RangeSyntax:
    """The `notation=`, `ordering=` and `macros=` of the public functions. They are checked only when text is read."""

    notation: str = "auto"
    ordering: FilePath | None = None  # the file that says which hands are the best N%
    macros: Mapping[str, str] | None = None


DEFAULT_SYNTAX = RangeSyntax()


def notation_advice(notation: str, sentence: str) -> Message:
    """A sentence that names a notation at `{}`. A front with no choice of notation leaves it out."""
    return Message(Option("notation", f'"{notation}"', sentence))


def checked_macros(macros: object, place: str = "macros") -> dict[str, str]:
    """`macros` by name without the `$`, once they are known to be names and text."""
    if not isinstance(macros, Mapping):
        raise RangewiseError(f"{place} must map names to range text, as in {{'strong': '(QQ+,AK)'}}")
    checked: dict[str, str] = {}
    seen: set[str] = set()
    for name, text in macros.items():
        match = _MACRO_NAME.fullmatch(name) if isinstance(name, str) else None
        if match is None:
            raise RangewiseError(f"{place}: {name!r} is no macro name; use up to 64 letters, digits and underscores")
        if not isinstance(text, str) or not text.strip():
            raise RangewiseError(f"{place}: ${match[1]} must be range text, not {text!r}")
        if match[1].lower() in seen:
            raise RangewiseError(f"{place}: ${match[1]} is defined twice (letter case does not matter)")
        seen.add(match[1].lower())
        checked[match[1]] = text
    return checked
