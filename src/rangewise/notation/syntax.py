"""`RangeSyntax`: the settings that decide what a range's text means."""

from collections.abc import Mapping
from dataclasses import dataclass

from rangewise.errors import Message, Option
from rangewise.textfiles import FilePath

NOTATIONS = ("auto", "generic", "prose")


@dataclass(frozen=True)
class RangeSyntax:
    """The public keywords of these names. They are checked when text is read, as a `Range` has no use for them."""

    notation: str = "auto"
    ordering: FilePath | None = None  # the file that says which hands are the best N%
    macros: Mapping[str, str] | None = None


DEFAULT_SYNTAX = RangeSyntax()


def notation_advice(notation: str, sentence: str) -> Message:
    """A sentence that names a notation at `{}`. A front with no choice of notation leaves it out."""
    return Message(Option("notation", f'"{notation}"', sentence))
