"""An Omaha range summarised by cell: the hands that share their ranks and their number of cards in each suit.

Patterns such as `AAK` and `xxyy` each take whole cells, so a cell's lightest and heaviest weights say whether a pattern
can be written for it. A hand that the text will rule out by other means has the weight NaN, and counts neither way.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from rangewise.arrays import Array, Bools, Ints
from rangewise.cards.deck import RANKS
from rangewise.strength.values import rank_sets, with_rank

_SUIT_KEYS = 8 ** np.arange(4, dtype=np.int16)
CARD_SUIT_KEYS = np.tile(_SUIT_KEYS, len(RANKS))
_BRACKETED_RUN = 3


@dataclass(frozen=True, eq=False)
class SuitShape:
    """A pattern of suits alone, written after `:` or `!`, and the suit counts that it takes."""

    suffix: str
    columns: Bools


def gathered(by_set: Array, size: int, combine: np.ufunc) -> list[Array]:
    """For each size from 0 to `size`, by rank set: the values of the full-sized sets that hold it, combined."""
    by_size = [by_set]
    for smaller in reversed(range(size)):
        by_size.append(combine.reduce(by_size[-1][with_rank(smaller)], axis=1))
    return by_size[::-1]


def supersets(chosen: Ints, size: int, full_size: int) -> Bools:
    """For each rank set of `full_size`, whether it holds one of the chosen sets of `size`."""
    for smaller in range(size, full_size):
        chosen = np.unique(with_rank(smaller)[chosen])
    held = np.zeros(len(rank_sets(full_size)), dtype=np.bool_)
    held[chosen] = True
    return held


@cache
def suit_counts(size: int) -> Ints:
    """[column, suit]: each way to share `size` cards among the suits."""
    return np.array([counts for counts in product(range(size + 1), repeat=4) if sum(counts) == size])


@cache
def column_by_key(size: int) -> Ints:
    """The column of a hand, by the sum of its cards' `CARD_SUIT_KEYS`."""
    columns = np.zeros(8**4, dtype=np.uint8)
    columns[suit_counts(size) @ _SUIT_KEYS] = np.arange(len(suit_counts(size)))
    return columns


@cache
def suit_shapes(size: int) -> tuple[SuitShape, ...]:
    """Any suits; then shapes such as `xxyy`, widest first; then those that name a suit, as a flush draw does."""
    counts = suit_counts(size)
    longest_first = -np.sort(-counts, axis=1)
    groups = [group for group in combinations_with_replacement(range(size, -1, -1), 4) if 1 < sum(group) <= size]
    unnamed = [
        SuitShape(
            ":" + "".join(suit * count for suit, count in zip("xyzw", group, strict=True)),
            np.logical_and.reduce(longest_first >= group, axis=1),
        )
        for group in sorted(groups, key=sum)
    ]
    unnamed.sort(key=lambda shape: -int(shape.columns.sum()))
    named = [
        SuitShape(sign + suit * count, (counts[:, place] >= count) == (sign == ":"))
        for count in (2, 3, 1)
        for place, suit in enumerate("cdhs")
        for sign in ":!"
    ]
    shapes = [SuitShape("", np.ones(len(counts), dtype=np.bool_)), *unnamed, *named]
    first: dict[bytes, SuitShape] = {}
    for shape in shapes:
        first.setdefault(shape.columns.tobytes(), shape)
    return tuple(first.values())


def runs_of(
    stems: list[str], last_ranks: list[int], last_suits: list[str], weights: list[float]
) -> list[tuple[str, float, list[int]]]:
    """Patterns, each a stem and a last card, with those whose last ranks run together merged as `AKQ[J-7]`.

    Each result is the text, its weight and the places of the patterns in it.
    """
    order = sorted(range(len(stems)), key=lambda at: (stems[at], last_suits[at], -last_ranks[at]))
    runs: list[list[int]] = []
    previous = None
    for at in order:
        if previous != (stems[at], last_suits[at], weights[at], last_ranks[at] + 1):
            runs.append([])
        runs[-1].append(at)
        previous = (stems[at], last_suits[at], weights[at], last_ranks[at])
    merged = []
    for run in sorted(runs, key=max, reverse=True):
        cards = [RANKS[last_ranks[at]] + last_suits[at] for at in run]
        stem, weight = stems[run[0]], weights[run[0]]
        if len(stem) < 2 and len(run) < _BRACKETED_RUN:
            merged += [(stem + card, weight, [at]) for card, at in zip(cards, run, strict=True)]
        else:
            merged.append((stem + _run_text(cards), weight, run))
    return merged


def _run_text(cards: list[str]) -> str:
    if len(cards) == 1:
        return cards[0]
    # To a player, [A-5] may well mean the wheel.
    return f"[{cards[-1]}+]" if cards[0] == "A" and cards[-1] in "2345678" else f"[{cards[0]}-{cards[-1]}]"
