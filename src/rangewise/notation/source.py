"""The user's text made plain for reading, and the way back from a place in it to the place the user typed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rangewise.cards.deck import DASHES, SUIT_SYMBOLS
from rangewise.errors import TextError
from rangewise.notation.syntax import notation_advice

_INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"
_VISIBLE_RUN = re.compile(f"[^{_INVISIBLE}]+")
_SPACES = str.maketrans("\t\r\n\f\v", "     ")
_PLAIN_FORMS = str.maketrans(
    {
        **SUIT_SYMBOLS,
        **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
        **dict.fromkeys("\t\xa0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
        **dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n"),
        **dict.fromkeys(DASHES, "-"),
        "、": ",",
        **dict.fromkeys(_INVISIBLE),
    }
)
_STRANGE_CHARACTER = re.compile(r"[^\n -~]")


class SourceError(Exception):
    """A fault at `start:end` of the text being read. `located` turns it into a `TextError` in the user's text."""

    def __init__(self, problem: str, start: int, end: int, suggestion: str = "") -> None:
        super().__init__(problem)
        self.problem, self.start, self.end, self.suggestion = problem, start, end, suggestion


def plain_text(text: str, *, strict: bool) -> str:
    """`text` with one kind of space and, unless `strict`, one kind of line end and no typographic characters."""
    return text.translate(_SPACES if strict else _PLAIN_FORMS)


def refuse_strange_characters(text: str) -> None:
    if match := _STRANGE_CHARACTER.search(text):
        known = ord(match[0]) in _PLAIN_FORMS
        advice = "Generic notation is plain ASCII" + notation_advice("auto", "; {} reads this character") + "."
        raise SourceError(f"{match[0]!r} has no meaning in a range", *match.span(), advice if known else "")


@contextmanager
def located(text: str, *, strict: bool) -> Iterator[str]:
    """Gives the plain form of `text`, and reports a fault in that at its place in `text`."""
    plain = plain_text(text, strict=strict)
    try:
        yield plain
    except SourceError as fault:
        start, end = fault.start, fault.end
        if len(plain) != len(text):
            start, end = _typed_place(text, start), _typed_place(text, end - 1) + 1
        raise TextError(fault.problem, text, start, min(end, len(text)), fault.suggestion) from None


def _typed_place(text: str, place: int) -> int:
    for run in _VISIBLE_RUN.finditer(text):
        if place < run.end() - run.start():
            return run.start() + place
        place -= run.end() - run.start()
    return len(text)
