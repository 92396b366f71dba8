"""Lines of a file: the titles above its data, and errors that point at one."""

import re

from rangewise.errors import TextError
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
