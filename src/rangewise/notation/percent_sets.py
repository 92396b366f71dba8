"""Percent terms as tables of bits, built class by class, so that no term takes a pass over every hand.

A class's hands all lie in one row of the table. Which bits they take depends only on the suits of the hand that stands
for the class and on which of its ranks are equal, so a few thousand rows of bits serve a million classes.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Array, Ints
from rangewise.cards.classes import hand_classes
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_cards, slices
from rangewise.notation.hand_sets import HandSet, layout_for, packed
from rangewise.notation.orderings import best_classes_first, hands_so_far, places_of
from rangewise.strength.values import rank_set_index, rank_sets
from rangewise.textfiles import FilePath

_CLASSES_AT_ONCE = 1 << 12


class _ClassBits(NamedTuple):
    rows: Ints  # by class
    kinds: Ints  # by class
    words: Array  # [kind, word]


class _Stretch(NamedTuple):
    """The classes from `start` to `end` of an ordering, and the table of their hands."""

    start: int
    end: int
    table: Array


class PercentSets:
    """The percent terms of one range. Each starts from the nearest of no hands, all hands, and the term before."""

    def __init__(self, game: Game, ordering: FilePath | None) -> None:
        self._game, self._ordering = game, ordering
        self._orders: dict[bool, tuple[Ints, Ints]] = {}
        self._last: dict[bool, _Stretch] = {}

    def between(self, above: Fraction, up_to: Fraction, six_handed: bool) -> HandSet:
        game, layout = self._game, layout_for(self._game.hole_cards, self._game.lowest_rank)
        if six_handed not in self._orders:
            best_first = best_classes_first(game, self._ordering, six_handed)
            self._orders[six_handed] = best_first, hands_so_far(game, best_first)
        best_first, running_total = self._orders[six_handed]
        start, end = places_of(game, running_total, above, up_to)

        last, length = self._last.get(six_handed), end - start
        if last and abs(last.start - start) + abs(last.end - end) < min(length, len(best_first) - length):
            near = last
        elif 2 * length > len(best_first):
            near = _Stretch(0, len(best_first), layout.hand_set(layout.all_rows).words)
        else:
            near = _Stretch(start, start, layout.empty_table())
        for ends in ((near.start, start), (near.end, end)):
            _toggle(near.table, best_first[min(ends) : max(ends)], _class_bits(game))
        self._last[six_handed] = _Stretch(start, end, near.table)
        return layout.hand_set(layout.all_rows, near.table)


def _toggle(table: Array, classes: Ints, bits: _ClassBits) -> None:
    classes = classes[np.argsort(bits.rows[classes], kind="stable")]
    for part in slices(len(classes), _CLASSES_AT_ONCE):
        rows, firsts = np.unique(bits.rows[classes[part]], return_index=True)
        table[rows] ^= np.bitwise_or.reduceat(bits.words.take(bits.kinds[classes[part]], axis=0), firsts)


@cache
def _class_bits(game: Game) -> _ClassBits:
    size, classes = game.hole_cards, hand_classes(game)
    layout = layout_for(size, game.lowest_rank)
    row_by_ranks = np.zeros(len(rank_sets(size)), dtype=np.uint16)
    row_by_ranks[rank_set_index(layout.ranks.T)] = layout.all_rows
    rows = row_by_ranks.take(rank_set_index(classes.cards >> 2))
    keys = layout.ties.take(rows) * 4**size + _bit_numbers(classes.cards)
    example = np.full(keys.max() + 1, -1)
    example[keys] = np.arange(len(keys))
    is_used = example >= 0
    members = classes.members(example[is_used])
    bits = np.zeros((len(members), 4**size), dtype=np.bool_)
    np.put_along_axis(bits, _bit_numbers(hand_cards(members.ravel(), size)).reshape(members.shape), True, axis=1)
    return _ClassBits(rows, (is_used.cumsum() - 1).astype(np.uint16).take(keys), packed(bits))


def _bit_numbers(cards: Ints) -> Ints:
    numbers: Ints = (cards & 3) @ (4 ** np.arange(cards.shape[1])).astype(np.int16)
    return numbers
