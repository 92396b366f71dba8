"""Sets of hands as tables of bits: a row for each choice of ranks, and a bit for each way to give those ranks suits.

A hand's cards stand in ascending order, and the suit at place `p` is digit `p`, in base four, of its bit's number.
Patterns say one thing about ranks and another about suits, so they fill such a table a row at a time: 18,395 rows
in six-card Omaha, where there are twenty million hands.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Array, Bools, Ints
from rangewise.cards.deck import RANKS, SUITS
from rangewise.cards.hands import CHOOSE, slices

_BITS_AT_ONCE = 1 << 18


class HandSet(NamedTuple):
    rows: Ints  # ascending; each holds a hand
    words: Array  # uint64 [row, word]


class BitsetLayout:
    """The rows and bits for hands of `size` cards from a deck that starts at `lowest_rank`."""

    def __init__(self, size: int, lowest_rank: int) -> None:
        self.size = size
        ranks = np.array(list(combinations_with_replacement(range(lowest_rank, len(RANKS)), size)), np.uint8)
        counts = (ranks[:, :, None] == np.arange(len(RANKS))).sum(axis=1, dtype=np.uint8)
        dealt = counts.max(axis=1) <= len(SUITS)
        self.ranks: Array = np.ascontiguousarray(ranks[dealt].T)  # [place, row]
        self.rank_counts: Array = np.ascontiguousarray(counts[dealt].T)  # [rank, row]
        self.suits: Array = (np.arange(4**size) >> 2 * np.arange(size)[:, None] & 3).astype(np.uint8)  # [place, bit]
        # Where two neighbouring ranks are equal, only ascending suits make a hand.
        pair_bits = 1 << np.arange(size - 1)
        self._ties = pair_bits @ (self.ranks[1:] == self.ranks[:-1])
        not_ascending = pair_bits @ (self.suits[1:] <= self.suits[:-1])
        self._real_by_ties = packed(np.arange(1 << size - 1)[:, None] & not_ascending == 0)
        self.all_rows = np.arange(len(self._ties))

    def hand_set(self, rows: Ints, words: Array | None = None) -> HandSet:
        """The real hands among the bits of `words`; all the hands of `rows` if there are no words."""
        real = self._real_by_ties[self._ties[rows]]
        return (
            HandSet(rows, real) if words is None else _without_empty_rows(rows, np.bitwise_and(real, words, out=real))
        )

    def empty_table(self) -> Array:
        return np.zeros((len(self.all_rows), self._real_by_ties.shape[1]), np.uint64)

    def from_mask(self, mask: Bools) -> HandSet:
        """From one truth value for each hand index."""
        table = self.empty_table()
        for part in slices(len(table), _BITS_AT_ONCE // 4**self.size):
            table[part] = packed(mask.take(self._indices(self.all_rows[part]), mode="clip"))
        return self.hand_set(self.all_rows, table)

    def hand_indices(self, hands: HandSet) -> Iterator[Ints]:
        """The indices of the hands, a piece at a time and in no order."""
        for part in slices(len(hands.rows), _BITS_AT_ONCE // 4**self.size):
            bits = np.unpackbits(hands.words[part].view(np.uint8), axis=1, count=4**self.size, bitorder="little")
            yield self._indices(hands.rows[part])[bits.view(np.bool_)]

    def union(self, sets: Iterable[HandSet]) -> HandSet:
        remaining = iter(sets)
        first = next(remaining)
        table = None
        for rows, words in remaining:
            if table is None:
                table = self.empty_table()
                table[first.rows] = first.words
            table[rows] |= words
        return first if table is None else _without_empty_rows(self.all_rows, table)

    def _indices(self, rows: Ints) -> Ints:
        indices = np.zeros((len(rows), 1), np.int32)
        for place, ranks in enumerate(self.ranks[:, rows]):
            by_suit = CHOOSE[place + 1, :52].reshape(len(RANKS), len(SUITS))[ranks]
            indices = (by_suit[:, :, None] + indices[:, None, :]).reshape(len(rows), -1)
        return indices


layout_for = cache(BitsetLayout)


def packed(bits: Bools) -> Array:
    """The last axis as 64-bit words."""
    octets = np.packbits(bits, axis=-1, bitorder="little")
    words = np.zeros((*bits.shape[:-1], -(-octets.shape[-1] // 8)), np.uint64)
    words.view(np.uint8)[..., : octets.shape[-1]] = octets
    return words


def intersection(first: HandSet, second: HandSet) -> HandSet:
    rows, in_first, in_second = np.intersect1d(first.rows, second.rows, assume_unique=True, return_indices=True)
    return _without_empty_rows(rows, first.words[in_first] & second.words[in_second])


def difference(first: HandSet, second: HandSet) -> HandSet:
    _, in_first, in_second = np.intersect1d(first.rows, second.rows, assume_unique=True, return_indices=True)
    words = first.words.copy()
    words[in_first] &= ~second.words[in_second]
    return _without_empty_rows(first.rows, words)


def _without_empty_rows(rows: Ints, words: Array) -> HandSet:
    filled = np.bitwise_or.reduce(words, axis=1) != 0
    return HandSet(rows, words) if filled.all() else HandSet(rows[filled], words[filled])
