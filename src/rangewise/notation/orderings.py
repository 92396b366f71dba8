"""Orderings, which list every hand class best first: ours, users' files, and the stretches that percents name."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.classes import NO_CLASS, hand_classes
from rangewise.cards.games import Game
from rangewise.errors import RangewiseError
from rangewise.notation.advice.notes import shortened
from rangewise.textfiles import FilePath, read_text

DATA_FOLDER = Path(__file__).with_name("data")
_COMMENT = re.compile(r"#.*")
_SEPARATORS = str.maketrans(dict.fromkeys(",;|\"'", " "))
_TABLE_SIZE = re.compile(r"\b(\d{1,2})-handed\b")
_MOST_HEADER_LINES = 100
_MOST_NAMED = 5


def percent_mask(
    game: Game, above: Fraction, up_to: Fraction, *, six_handed: bool = False, ordering: FilePath | None = None
) -> Bools:
    """By hand index, the classes that end past `above` percent of all hands, and no later than `up_to` percent.

    So `16%-50%` is (15, 50), and stretches that meet share no hand and miss none.

    >>> from rangewise.cards.games import HOLDEM
    >>> int(percent_mask(HOLDEM, Fraction(0), Fraction(1)).sum())  # aces and kings
    12
    """
    best_first = best_classes_first(game, ordering, six_handed)
    return hand_classes(game).mask(classes_between(game, best_first, above, up_to))


def best_classes_first(game: Game, ordering: FilePath | None, six_handed: bool) -> Ints:
    if ordering is None:
        return shipped_ordering(game, table_seats(game, six_handed))
    return read_ordering(ordering, game, six_handed=six_handed)


def classes_between(game: Game, best_first: Ints, above: Fraction, up_to: Fraction) -> Ints:
    start, end = places_of(game, hands_so_far(game, best_first), above, up_to)
    return best_first[start:end]


def hands_so_far(game: Game, best_first: Ints) -> Ints:
    return np.cumsum(hand_classes(game).sizes[best_first], dtype=np.int64)


def places_of(game: Game, running_total: Ints, *percents: Fraction) -> list[int]:
    """For each percent, how many classes of an ordering end within it, given its `hands_so_far`."""
    return [int(running_total.searchsorted(percent * game.hand_count // 100, side="right")) for percent in percents]


def table_seats(game: Game, six_handed: bool) -> int:
    return min(6 if six_handed else 10, game.max_players)


def data_file_name(game: Game, seats: int) -> str:
    """The file holds each class's tier, from 0 for the best. Up to four cards, a tier is one class."""
    return f"{game.name}-{seats}.npy"


def ordering_from_tiers(tiers: Ints) -> Ints:
    """Classes by tier, and within a tier those with higher cards first."""
    return (len(tiers) - 1 - np.argsort(tiers[::-1], kind="stable")).astype(np.int32)


@cache
def shipped_ordering(game: Game, seats: int) -> Ints:
    best_first = ordering_from_tiers(np.load(DATA_FOLDER / data_file_name(game, seats)))
    best_first.flags.writeable = False
    return best_first


def read_ordering(path: FilePath, game: Game, *, six_handed: bool = False) -> Ints:
    """The file's classes, best first. It serves `6h` too, unless its header gives another size of table."""
    best_first, header = _parse(read_text(path), str(path), game)
    table_sizes = _TABLE_SIZE.findall(header)
    if six_handed and table_sizes and "6" not in table_sizes:
        raise RangewiseError(
            f"6h asks for a six-handed ordering, but {path} says that it is {table_sizes[0]}-handed. "
            "Leave out 6h, or give a six-handed file."
        )
    return best_first


@lru_cache(maxsize=2)  # each percent term of a range asks again
def _parse(text: str, name: str, game: Game) -> tuple[Ints, str]:
    lines = _COMMENT.sub("", text).translate(_SEPARATORS).split("\n")
    start = _first_line_of_classes(lines, name, game)
    enough = len(hand_classes(game)) + 1  # so many words must hold a fault
    words = " ".join(lines[start:]).split(maxsplit=enough)[:enough]
    found = _find(words, game)

    def line_of(word: int) -> int:
        words_so_far = accumulate(len(line.split(maxsplit=enough)) for line in lines[start:])
        return next(number for number, count in enumerate(words_so_far, start + 1) if count > word)

    if len(unknown := np.flatnonzero(found == NO_CLASS)):
        word = int(unknown[0])
        problem = f"{shortened(words[word])!r} is not a hand class in {game.title}. {_advice(game)}"
        raise RangewiseError(f"{name}, line {line_of(word)}: {problem}")
    times_listed = np.bincount(found, minlength=len(hand_classes(game)))
    if times_listed.max() > 1:
        is_repeat = np.ones(len(found), dtype=np.bool_)
        is_repeat[np.unique(found, return_index=True)[1]] = False
        again = int(is_repeat.argmax())
        first = int((found == found[again]).argmax())
        spelling = "" if words[first] == words[again] else f" as {shortened(words[first])!r},"
        problem = f"{shortened(words[again])!r} is already listed,{spelling} on line {line_of(first)}"
        raise RangewiseError(f"{name}, line {line_of(again)}: {problem}")
    if len(missing := np.flatnonzero(times_listed == 0)):
        raise RangewiseError(
            f"{name}: an ordering lists all {len(times_listed):,} classes in {game.title}, but the list from line "
            f"{start + 1} to line {line_of(len(words) - 1)} lacks {len(missing):,}: {_some_names(missing, game)}"
        )
    found.flags.writeable = False
    return found, "\n".join(text.split("\n", start)[:start])


def _first_line_of_classes(lines: list[str], name: str, game: Game) -> int:
    """A class taken for part of the header is reported as missing, so this guess can never change an ordering."""
    written = (number for number, line in enumerate(lines) if line.strip())
    for number in islice(written, _MOST_HEADER_LINES + 1):
        is_class = _find(lines[number].split(maxsplit=20)[:20], game) != NO_CLASS
        if is_class[0] and is_class.mean() >= 0.5:
            return number
    raise RangewiseError(f"{name} does not start a list of hand classes in {game.title}. {_advice(game)}")


def _find(words: list[str], game: Game) -> Ints:
    words = [word.replace("10", "T") for word in words]
    if game.hole_cards == 2:
        words = [_from_shorthand(word) for word in words]
    return hand_classes(game).find(words)


def _from_shorthand(word: str) -> str:
    """`AKs` and `AKo` as class names. A bare `AK` is offsuit, as ProPokerTools writes it."""
    if len(word) == 3 and word[0].lower() != word[1].lower():
        return {"s": f"({word[:2]})", "o": word[:2]}.get(word[2].lower(), word)
    return word


def _some_names(classes: Ints, game: Game) -> str:
    names = hand_classes(game).names(classes[::-1][:_MOST_NAMED])
    if game.hole_cards == 2:
        names = [f"{name[1:3]}s" if "(" in name else name if name[0] == name[1] else f"{name}o" for name in names]
    return ", ".join(names) + (", ..." if len(classes) > _MOST_NAMED else "")


def _advice(game: Game) -> str:
    if game.hole_cards == 2:
        return "List the classes alone, best first, as in AA KK AKs AKo."
    example = "(AK)(QJ)T9"[: game.hole_cards + 4]
    return f"List the classes alone, best first, with the cards of one suit in parentheses, as in {example}."
