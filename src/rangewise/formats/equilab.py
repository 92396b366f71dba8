"""The Equilab family: `100:66+,50:ATo,KJo`, where a percent holds until the next, and `.ini` libraries of those."""

import re
from collections.abc import Iterator
from itertools import islice

from rangewise.cards.games import Game
from rangewise.errors import RangewiseError, TextError
from rangewise.formats.stove import TERM
from rangewise.formats.translation import NamedRange, WeightedTerms, read_terms, terms_between, weight_between
from rangewise.limits import MAX_DEPTH
from rangewise.notation.reader import Parsed, parse_range

_PERCENT = r"([0-9]{1,3}(?:\.[0-9]+)?)\s*+:"
_PREFIX = re.compile(rf"(?:^|,)\s*+{_PERCENT}")
_PREFIXED_TERM = re.compile(rf"(?:^|,)\s*+{_PERCENT}\s*+({TERM})\s*+(?=,|\Z)", re.IGNORECASE)
_PREFIXES_TRIED = 20
_LIBRARY_LINE = re.compile(r"^[ \t]*+(\.*+)(\S.*| .*)", re.MULTILINE)
_LIBRARY_MARK = re.compile(r"^[ \t]*+\.++[^{\n]*+\{", re.MULTILINE)


def recognises(text: str, game: Game) -> bool:
    """`75:AA` is also an intersection in our notation. It is a prefix when that reading leaves nothing."""
    if not _PREFIXED_TERM.match(text):
        return False
    tried = islice(_PREFIXED_TERM.finditer(text), _PREFIXES_TRIED)
    return any(not _is_intersection(prefixed[1], prefixed[2], game) for prefixed in tried)


def read(text: str, game: Game) -> Parsed:
    percents = [prefix[1] for prefix in _PREFIX.finditer(text)]
    notes: tuple[str, ...] = ()
    if any(map(float, percents)) and max(map(float, percents)) <= 1:
        largest = max(percents, key=float)
        notes = (f"The prefix {largest}: is {largest} percent; a frequency follows its hand, as in AA:{largest}.",)
    return read_terms(text, _parts(text), game, notes)


def entries(text: str) -> list[NamedRange]:
    """A library's ranges. Leading dots give a line's depth, and a range's name is its path."""
    if "{" not in text or not _LIBRARY_MARK.search(text):
        return []
    found = []
    path: list[tuple[int, str]] = []
    for line in _LIBRARY_LINE.finditer(text):
        depth, rest = len(line[1]), line[2].rstrip()
        if depth > MAX_DEPTH:
            raise TextError(f"folders are nested deeper than the limit of {MAX_DEPTH}", text, *line.span(1))
        brace = rest.rfind("{")
        while path and path[-1][0] >= depth:
            path.pop()
        if not depth and brace < 0:  # the headings above the tree are no part of a name
            continue
        path.append((depth, (rest if brace < 0 else rest[:brace]).strip()[:200]))
        if brace >= 0:
            start = line.start(2)
            if not rest.endswith("}"):
                raise TextError("this range does not end with }: the file may be cut short", text, start + brace)
            found.append(NamedRange("/".join(name for _, name in path), start + brace + 1, start + len(rest) - 1))
    return found


def _parts(text: str) -> Iterator[WeightedTerms]:
    position, weight = 0, 1.0
    for prefix in _PREFIX.finditer(text):
        yield terms_between(text, position, prefix.start(), weight)
        position, weight = prefix.end(), weight_between(text, *prefix.span(1), percent=True)
    yield terms_between(text, position, len(text), weight)


def _is_intersection(number: str, term: str, game: Game) -> bool:
    try:
        left, right = (parse_range(side, game).weights for side in (number, term))
    except RangewiseError:
        return False
    return bool(left.weights_at(right.hands).any())
