"""Cutting text in PokerStars' format into hands, however they were truncated or run together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rangewise.histories.sites.stars_heading import HAND_NUMBER

MAX_HAND_LINES = 2_000
MAX_LINE_LENGTH = 1_000

_BRAND = re.compile(r"[\w .]{0,40}")
_BRAND_AT_END = re.compile(r"(?:PokerStars(?: Zoom| Home Game)?|(?<![a-z] )Poker) $")  # "Poker" alone is GGPoker
_YEAR = re.compile(r"\d{4}[/.-]\d")
_SUMMARY_LINE = re.compile(r"Seat \d(?!.* in chips)|Total pot|(?:\w+ )?Board|Hand was run|[A-Z]+$", re.IGNORECASE)
# Titles and separators between hands say nothing, but anything like this is a hand that must be accounted for.
_LIKE_A_HAND = re.compile(
    r"\*\*\* [A-Z ]+ \*\*\*|^Seat \d|\b(?:posts|folds|checks|calls|raises)\b|^Total pot|\"ohh\"|^variant *="
)


@dataclass
class Block:
    """The lines of one hand with their numbers in the file, without blank ones."""

    lines: list[tuple[int, str]] = field(default_factory=list)
    in_summary: bool = False
    too_long: bool = False


def heading_start(line: str) -> int | None:
    """Where a hand's first line starts within `line`. A crash can leave it straight after half of another line."""
    number = HAND_NUMBER.search(line) if "#" in line else None
    if number is None or ' said, "' in line[: number.start()]:
        return None
    before = line[: number.start()]
    if brand := _BRAND_AT_END.search(before):
        return brand.start()
    return 0 if _BRAND.fullmatch(before) and _YEAR.search(line, number.end()) else None


def blocks_of(lines: Iterable[str]) -> Iterator[Block]:
    block: Block | None = None
    for number, raw_line in enumerate(lines, 1):
        line = raw_line.strip()[:MAX_LINE_LENGTH]
        if not line:
            continue
        if not line.isascii():
            line = line.replace("\xa0", " ").replace("\u202f", " ")
        if "#" in line and (start := heading_start(line)) is not None:
            if block:
                yield block
            block, line = Block(), line[start:]
        elif block is None or (block.in_summary and not _SUMMARY_LINE.match(line)):
            if not _LIKE_A_HAND.search(line) or ' said, "' in line:
                continue
            if block:
                yield block
            block = Block()
        if len(block.lines) < MAX_HAND_LINES:
            block.lines.append((number, line))
        else:
            block.too_long = True
        if line[0] == "*" and line.upper() == "*** SUMMARY ***":
            block.in_summary = True
    if block:
        yield block
