"""PokerStars' text format, which GGPoker and converters for other sites write too, with small differences."""

import re
from collections.abc import Iterable, Iterator

from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import BadHand
from rangewise.histories.sites.stars.hand import MAX_HAND_LINES, HandLines, hand_of
from rangewise.histories.sites.stars.lines import HAND_NUMBER, MARKER

MAX_LINE_LENGTH = 1_000

_BRAND = re.compile(r"[\w .]{0,40}")
_BRAND_AT_END = re.compile(r"(?:PokerStars(?: Zoom| Home Game)?|(?<![a-z] )Poker) $")  # "Poker" alone is GGPoker
_YEAR = re.compile(r"\d{4}[/.-]\d")
_SUMMARY_LINE = re.compile(r"Seat \d(?!.* in chips)|Total pot|(?:\w+ )?Board|Hand was run|[A-Z]+$", re.IGNORECASE)
# Titles and separators between hands say nothing, but anything like this is a hand that must be accounted for.
_LIKE_A_HAND = re.compile(
    r"\*\*\* [A-Z ]+ \*\*\*|^Seat \d|\b(?:posts|folds|checks|calls|raises)\b|^Total pot|\"ohh\"|^variant *="
)


def recognizes(line: str) -> bool:
    return _header_start(line.strip()[:MAX_LINE_LENGTH].replace("\xa0", " ")) is not None


def read(lines: Iterable[str], file: str) -> Iterator[PlayedHand | BadHand]:
    return (hand_of(block, file) for block in _blocks_of(lines))


def _header_start(line: str) -> int | None:
    """Where a hand's first line starts within `line`. A crash can leave it straight after half of another line."""
    number = HAND_NUMBER.search(line)
    if number is None or ' said, "' in line[: number.start()]:
        return None
    before = line[: number.start()]
    if brand := _BRAND_AT_END.search(before):
        return brand.start()
    return 0 if _BRAND.fullmatch(before) and _YEAR.search(line, number.end()) else None


def _blocks_of(lines: Iterable[str]) -> Iterator[HandLines]:
    """Cut the text into hands, however they were truncated or run together."""
    block: HandLines | None = None
    for number, raw_line in enumerate(lines, 1):
        line = raw_line.strip()[:MAX_LINE_LENGTH]
        if not line:
            continue
        if not line.isascii():
            line = line.replace("\xa0", " ").replace("\u202f", " ")
        if "#" in line and ":" in line and (start := _header_start(line)) is not None:
            if block:
                yield block
            block, line = HandLines(), line[start:]
        elif block and block.in_summary and line[:5] == "Seat " and "[" not in line and " in chips" not in line:
            continue  # it shows no cards, so it adds nothing
        elif block is None or (block.in_summary and not _SUMMARY_LINE.match(line)):
            if not _LIKE_A_HAND.search(line) or ' said, "' in line:
                continue
            if block:
                yield block
            block = HandLines()
        if len(block.lines) <= MAX_HAND_LINES:
            block.lines.append((number, line))
        if line[0] == "*" and "SUMMARY" in line.upper() and MARKER.match(line):
            block.in_summary = True
    if block:
        yield block
