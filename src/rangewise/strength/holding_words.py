"""The words for holdings, and which codes each one matches."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools
from rangewise.cards.boards import FLOP_CARDS
from rangewise.cards.games import Category, Game
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.strength import holding_codes as code


class CodeTest(NamedTuple):
    """How to tell from a hand's codes whether it has a holding."""

    byte: int  # which of a hand's three bytes decides
    matches: Bools  # by that byte's value


class Vocabulary(NamedTuple):
    """The words that can describe a hand on one street of one game."""

    made: tuple[str, ...]  # best first
    draws: tuple[str, ...]
    other: tuple[str, ...]


_BYTE_VALUES = np.arange(256)
_CLASSES_BY_CATEGORY = {
    Category.STRAIGHT_FLUSH: {"straight_flush": code.STRAIGHT_FLUSH},
    Category.QUADS: {"quads": code.QUADS},
    Category.FULL_HOUSE: {"full_house": code.FULL_HOUSE},
    Category.FLUSH: {"flush": code.FLUSH},
    Category.STRAIGHT: {"straight": code.STRAIGHT},
    Category.TRIPS: {"set": code.SET, "trips": code.TRIPS},
    Category.TWO_PAIR: {"two_pair": code.TWO_PAIR},
    Category.PAIR: {
        "overpair": code.OVERPAIR,
        "top_pair": code.TOP_PAIR,
        "middle_pocket_pair": code.MIDDLE_POCKET_PAIR,
        "second_pair": code.SECOND_PAIR,
        "weak_pair": code.WEAK_PAIR,
    },
    Category.HIGH_CARD: {"ace_high": code.ACE_HIGH, "nothing": code.NOTHING},
}
_CLASSES = {word: number for classes in _CLASSES_BY_CATEGORY.values() for word, number in classes.items()}


def _any_class(*words: str) -> CodeTest:
    return CodeTest(code.MADE, np.isin(_BYTE_VALUES & code.CLASS_BITS, [_CLASSES[word] for word in words]))


def _flagged(byte: int, *each_of: int) -> CodeTest:
    return CodeTest(byte, np.all([_BYTE_VALUES & flags != 0 for flags in each_of], axis=0))


_DRAWS = {
    "draw": _flagged(code.DRAWS, code.DRAW),
    "combo_draw": _flagged(code.DRAWS, code.FLUSH_DRAW, code.STRAIGHT_DRAW),
    "flush_draw": _flagged(code.DRAWS, code.FLUSH_DRAW),
    "nut_flush_draw": _flagged(code.DRAWS, code.NUT_FLUSH_DRAW),
    "straight_draw": _flagged(code.DRAWS, code.STRAIGHT_DRAW),
    "wrap": _flagged(code.DRAWS, code.WRAP),
    "open_ended": _flagged(code.DRAWS, code.OPEN_ENDED),
    "gutshot": _flagged(code.DRAWS, code.GUTSHOT),
    "overcards": _flagged(code.DRAWS, code.OVERCARDS),
    "backdoor_flush_draw": _flagged(code.DRAWS, code.BACKDOOR_FLUSH_DRAW),
    "backdoor_straight_draw": _flagged(code.DRAWS, code.BACKDOOR_STRAIGHT_DRAW),
    "low_draw": _flagged(code.REST, code.LOW_DRAW),
    "nut_low_draw": _flagged(code.REST, code.NUT_LOW_DRAW),
}
_OTHER = {
    "nuts": _flagged(code.MADE, code.NUTS),
    "pair": _any_class(*_CLASSES_BY_CATEGORY[Category.PAIR]),
    "top_kicker": _flagged(code.MADE, code.TOP_KICKER),
    "bottom_pair": _flagged(code.MADE, code.BOTTOM_PAIR),
    "pocket_pair": _flagged(code.MADE, code.POCKET_PAIR),
    "no_pair": _any_class(*_CLASSES_BY_CATEGORY[Category.HIGH_CARD]),
    "missed_draw": _flagged(code.REST, code.MISSED_DRAW),
    "low": _flagged(code.REST, code.LOW),
    "nut_low": _flagged(code.REST, code.NUT_LOW),
}
_MEANINGS = {word: _any_class(word) for word in _CLASSES} | _DRAWS | _OTHER
_LOW_WORDS = ("low", "nut_low", "low_draw", "nut_low_draw")
_FLOP_WORDS = ("backdoor_flush_draw", "backdoor_straight_draw")
_ENDS_OF_PAIR = {"+": "weak_pair", "-": "overpair"}

MADE_CLASSES = tuple(_CLASSES)
HOLDING_WORDS = tuple(_MEANINGS)


def ladder(game: Game) -> tuple[str, ...]:
    """The made classes, best first."""
    return tuple(word for category in reversed(game.ranking) for word in _CLASSES_BY_CATEGORY[category])


@cache
def vocabulary(game: Game, board_size: int) -> Vocabulary:
    is_river = board_size == game.board_cards
    absent = {*(_DRAWS if is_river else ["missed_draw"]), *(_FLOP_WORDS if board_size > FLOP_CARDS else ())}
    draws, other = (
        tuple(word for word in words if word not in absent and not _why_not(word, game)) for words in (_DRAWS, _OTHER)
    )
    return Vocabulary(ladder(game), draws, other)


@lru_cache(maxsize=1024)
def meaning(word: str, game: Game) -> CodeTest:
    """What `word` matches. It may be in any letter case, and may end in + or - to walk the ladder."""
    direction = word[-1] if word.endswith(("+", "-")) else ""
    stem = word.removesuffix(direction).lower()
    if problem := _why_not(stem, game):
        raise RangewiseError(problem)
    if not direction:
        return _MEANINGS[stem]
    rungs = ladder(game)
    rung = _ENDS_OF_PAIR[direction] if stem == "pair" else stem
    if rung not in rungs:
        raise RangewiseError(
            f"{stem} is not on the ladder of made hands, so it takes no {direction}. "
            f"These do: pair, {', '.join(rungs)}."
        )
    place = rungs.index(rung)
    return _any_class(*(rungs[: place + 1] if direction == "+" else rungs[place:]))


def display_name(word: str) -> str:
    """A holding as a sentence names it. Text that is no holding comes back unchanged.

    >>> display_name("top_pair+"), display_name("ace_high")
    ('top pair or better', 'ace-high')
    """
    stem = word.rstrip("+-")
    if stem not in _MEANINGS:
        return word
    name = stem.replace("_", "-" if stem in ("ace_high", "open_ended") else " ")
    return name + {"+": " or better", "-": " or worse"}.get(word[-1], "")


def _why_not(word: str, game: Game) -> str:
    if word in ("underpair", "under_pair"):
        return (
            "tools disagree on what an underpair is. Write middle_pocket_pair (just under the top card), "
            "weak_pair:pocket_pair (under the second card), or middle_pocket_pair-:pair:pocket_pair (both)."
        )
    if word not in _MEANINGS:
        return f"{word!r} is not a holding.{did_you_mean(word, HOLDING_WORDS)}"
    if word in _LOW_WORDS and not game.high_low:
        return f"{word} needs a high/low game, and {game.title} is played for high only"
    if word == "wrap" and game.must_play is None:
        return f"a wrap is an Omaha draw. In {game.title}, write open_ended."
    return ""
