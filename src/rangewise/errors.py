"""The errors that input can cause, and the wording they share."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import category, east_asian_width

_EXCERPT_WIDTH = 72


class Option(NamedTuple):
    """A keyword that a message names, which each front spells its own way: `to_call`, `--to-call`, "To call"."""

    name: str
    value: str | None = None  # as Python writes it, where the message advises one
    sentence: str = "{}"  # advice around the name, which a front that lacks the option leaves out

    @property
    def keyword(self) -> str:
        return self.name if self.value is None else f"{self.name}={self.value}"


Spelling = Callable[[Option], str | None]  # None for an option that the front does not have


class Message(str):
    """Text for a Python caller, which remembers the options that it names. `+` keeps them, and an f-string does not.

    >>> message = Message(Option("to_call"), " cannot be negative")
    >>> message, spelled(message, lambda option: "--" + option.name.replace("_", "-"))
    ('to_call cannot be negative', '--to-call cannot be negative')
    """

    parts: tuple[str | Option, ...]

    def __new__(cls, *parts: str | Option) -> "Message":
        flat = tuple(inner for part in parts for inner in (part.parts if isinstance(part, Message) else (part,)))
        message = super().__new__(cls, _joined(flat, lambda option: option.keyword))
        message.parts = flat
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def spelled(text: str, spelling: Spelling) -> str:
    """`text`, with any options that it names as one front writes them."""
    return _joined(text.parts, spelling).strip() if isinstance(text, Message) else text


def _joined(parts: Iterable[str | Option], spelling: Spelling) -> str:
    def text_of(option: Option) -> str:
        name = spelling(option)
        if option.sentence == "{}":
            return name or option.keyword
        return option.sentence.format(name) if name else ""

    return "".join(text_of(part) if isinstance(part, Option) else part for part in parts)


class RangewiseError(ValueError):
    """Something is wrong with the input. The message names the cause and the place."""

    def within(self, place: str) -> "RangewiseError":
        """This error with `place` ("player 2", "hand.toml, line 7") put before its message."""
        self.args = (Message(place, ": ", self.args[0]),)
        return self

    @property
    def _message(self) -> str:
        return self.args[0] if self.args and isinstance(self.args[0], Message) else super().__str__()

    def __str__(self) -> str:
        return spelled(self._message, lambda option: option.keyword)


class TextError(RangewiseError):
    """A fault at `text[start:end]`, shown with carets under it and, where there is one, a suggestion."""

    def __init__(
        self, problem: str, text: str = "", start: int = 0, end: int | None = None, suggestion: str = ""
    ) -> None:
        super().__init__(problem)
        self.text = text
        self.start = min(start, len(text))
        self.end = self.start + 1 if end is None else max(end, self.start + 1)
        self.suggestion = suggestion

    @property
    def problem(self) -> str:
        return super()._message

    @property
    def _message(self) -> str:
        lines = [self.problem]
        if self.text:
            line_number = self.text.count("\n", 0, self.start) + 1
            if "\n" in self.text.strip():
                lines[0] += f" (line {line_number} of the text)"
            lines += _excerpt_with_carets(self.text, self.start, self.end)
        return Message(lines[0], *("\n" + line for line in (*lines[1:], self.suggestion) if line))


class LimitError(RangewiseError):
    """The input is past one of the documented limits."""


class DealError(RangewiseError):
    """The ranges, board and dead cards allow no deal."""


class StorageError(RangewiseError):
    """The input is sound, but the disk is full or has failed."""


def message_of(error: RangewiseError) -> str:
    """The error's whole text, for `spelled` or for another error to quote."""
    return error._message


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the choice nearest to `word`, with a leading space, or "" when none is near."""
    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word.lower()[:100], by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""


def _excerpt_with_carets(text: str, start: int, end: int) -> list[str]:
    def printable(piece: str) -> str:
        return "".join(char if char.isprintable() else " " for char in piece)

    def columns(piece: str) -> int:
        return sum(0 if category(char) == "Mn" else 2 if east_asian_width(char) in "WF" else 1 for char in piece)

    line_start = text.rfind("\n", 0, start) + 1
    line_end = len(text) if (found := text.find("\n", start)) < 0 else found
    left = max(line_start, min(start - _EXCERPT_WIDTH // 2, line_end - _EXCERPT_WIDTH))
    right = min(line_end, left + _EXCERPT_WIDTH)
    before = ("..." if left > line_start else "") + printable(text[left:start])
    shown = before + printable(text[start:right]) + ("..." if right < line_end else "")
    carets = "^" * max(1, columns(printable(text[start : min(end, right)])))
    return [f"  {shown.rstrip()}", f"  {' ' * columns(before)}{carets}"]
