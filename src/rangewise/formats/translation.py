"""Other tools' text is read by rewriting it in our notation. A fault is still shown in the text that the user gave."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from rangewise.cards.games import Game
from rangewise.errors import LimitError, TextError
from rangewise.formats.numbers import number_of
from rangewise.limits import MAX_TERMS
from rangewise.notation.advice.notes import EMPTY_RANGE
from rangewise.notation.reader import Parsed, parse_range

Parse = Callable[[str, Game], Parsed]

_SEPARATORS = ",; \t\r\n"


class WeightedTerms(NamedTuple):
    """Terms in our notation that stand for the user's text from `start` on, and the weight of them all."""

    terms: str
    start: int
    weight: float = 1.0


class NamedRange(NamedTuple):
    """One named range of a file that can hold several: `text[start:end]`."""

    name: str
    start: int
    end: int


def terms_between(text: str, start: int, end: int, weight: float = 1.0) -> WeightedTerms:
    """The terms in `text[start:end]`, without the separators around them."""
    terms = text[start:end].lstrip(_SEPARATORS)
    return WeightedTerms(terms.rstrip(_SEPARATORS), end - len(terms), weight)


def weight_between(text: str, start: int, end: int, *, percent: bool) -> float:
    """The weight that the number in `text[start:end]` stands for."""
    written = text[start:end]
    weight = number_of(f"{written}%" if percent else written)
    if not 0 <= weight <= 1:
        raise TextError(f"this weight is not from 0 to {100 if percent else 1}", text, start, end)
    return weight


def read_terms(
    text: str, parts: Iterable[WeightedTerms], game: Game, notes: tuple[str, ...] = (), parse: Parse = parse_range
) -> Parsed:
    """The union of the weighted terms, less empty ones. `parse` may know the user's board, ordering and macros."""
    kept = list(_within_limit(parts, game))
    # Inside parentheses, a part that is wrong cannot take on a meaning from its neighbours or its weight.
    terms = [f"{each if each.isalnum() else f'({each})'}:{weight!r}" for each, _, weight in kept]
    try:
        parsed = parse(",".join(terms) or EMPTY_RANGE, game)
    except TextError as error:
        raise _in_users_text(error, text, kept, terms) from None
    return Parsed(parsed.weights, notes + parsed.notes, parsed.strongest_from)


def _within_limit(parts: Iterable[WeightedTerms], game: Game) -> Iterator[WeightedTerms]:
    """The parser refuses too many terms as well, but only after all of them have been rewritten."""
    single_hands = re.compile(rf"(?:(?:(?:10|[2-9TJQKA])[cdhs] ?){{{game.hole_cards}}}[,;\s]*+)++", re.IGNORECASE)
    others = 0
    for part in (part for part in parts if part.terms):
        others += part.terms.isascii() and not single_hands.fullmatch(part.terms)
        if others > MAX_TERMS:
            raise LimitError(f"the range has more terms than the limit of {MAX_TERMS:,} (single hands do not count)")
        yield part


def _in_users_text(error: TextError, text: str, parts: list[WeightedTerms], terms: list[str]) -> TextError:
    starts = [0, *accumulate(len(term) + 1 for term in terms)]
    place = min(bisect_right(starts, error.start), len(parts)) - 1
    part = parts[place]
    origin = starts[place] + (not part.terms.isalnum())
    start = min(max(error.start - origin, 0), len(part.terms) - 1)
    end = min(error.end - origin, len(part.terms))
    return TextError(error.problem, text, part.start + start, part.start + end, error.suggestion)
