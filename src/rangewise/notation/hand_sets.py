"""Sets of hands as tables of bits, and the set that fits a pattern.

A table has a row for each choice of ranks, and a bit for each way to give those ranks suits.
A hand's cards stand in ascending order, and the suit at place `p` is digit `p`, in base four, of its bit's number.
Patterns say one thing about ranks and another about suits, so they fill such a table a row at a time: 18,395 rows
in six-card Omaha, where there are twenty million hands.

A hand fits when its cards can be given one each to the slots. So try every placing of the slots on the hand's sorted
cards (at most 720): the ranks decide which rows a placing fits, and the suits decide which bits. Variables are only
compared with each other and never given values, so their number costs nothing.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Array, Bools, Ints
from rangewise.cards.deck import RANKS, SUITS
from rangewise.cards.hands import CHOOSE, slices
from rangewise.notation.patterns import ANY_RANK, FREE, Slot, SlotPattern

_BITS_AT_ONCE = 1 << 18
_WORDS_AT_ONCE = 1 << 15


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
        self.ties = pair_bits @ (self.ranks[1:] == self.ranks[:-1])
        not_ascending = pair_bits @ (self.suits[1:] <= self.suits[:-1])
        self._real_by_ties = packed(np.arange(1 << size - 1)[:, None] & not_ascending == 0)
        self.all_rows = np.arange(len(self.ties))

    def hand_set(self, rows: Ints, words: Array | None = None) -> HandSet:
        """The real hands among the bits of `words`; all the hands of `rows` if there are no words."""
        real = self._real_by_ties[self.ties[rows]]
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


def matching_hands(shape: SlotPattern, layout: BitsetLayout, pinned: tuple[int, ...] = ()) -> HandSet:
    """`pinned` holds the places of the last cards, for a board whose turn and river go by position."""
    padded = shape.slots + (FREE,) * (layout.size - len(shape.slots))
    loose = [slot for slot in padded[: layout.size - len(pinned)] if slot != FREE]
    slots = [*loose, *padded[layout.size - len(pinned) :]]
    placings = _placings(layout.size, tuple(map(loose.index, loose)), pinned)
    rows = _rows_with_written_ranks(slots, layout)
    fits = _ranks_fit(slots, placings, layout.ranks[:, rows])
    some_fit = fits.any(axis=0)
    if not some_fit.any() or not any(slot.suit or slot.suits_by_rank for slot in slots):
        return layout.hand_set(rows[some_fit])
    useful = fits.any(axis=1)
    rows, placings, fits = rows[some_fit], placings[useful], fits[useful][:, some_fit]
    if fits.size * len(layout.suits[0]) < 64 * _WORDS_AT_ONCE:
        return layout.hand_set(rows, _suits_that_fit(slots, shape, placings, rows, fits.T, layout))
    kinds, kind_of_row = _kinds_of_row(slots, fits, layout.ranks[:, rows])
    words = _suits_that_fit(slots, shape, placings, rows[kinds], fits.T[kinds], layout)
    return layout.hand_set(rows, words[kind_of_row])


@lru_cache(maxsize=1024)
def _placings(size: int, first_equal_slot: tuple[int, ...], pinned: tuple[int, ...]) -> Ints:
    """[placing, slot] to place, with equal slots in one order only."""
    twins = [
        pair for pair in combinations(range(len(first_equal_slot)), 2) if len({first_equal_slot[i] for i in pair}) == 1
    ]
    open_places = [place for place in range(size) if place not in pinned]
    placings = permutations(open_places, len(first_equal_slot))
    return np.array([places + pinned for places in placings if all(places[i] < places[j] for i, j in twins)], np.intp)


def _rows_with_written_ranks(slots: list[Slot], layout: BitsetLayout) -> Ints:
    needed = Counter(slot.ranks.bit_length() - 1 for slot in slots if slot.ranks.bit_count() == 1)
    rows = layout.all_rows
    for rank, count in needed.items():
        rows = rows[layout.rank_counts[rank].take(rows) >= count]
    return rows


def _ranks_fit(slots: list[Slot], placings: Ints, ranks: Array) -> Bools:
    """[placing, row]"""
    fits = np.ones((len(placings), ranks.shape[1]), np.bool_)
    rank_bits = np.uint16(1) << ranks
    for slot, places in zip(slots, placings.T, strict=True):
        if slot.ranks != ANY_RANK:
            fits &= (rank_bits & slot.ranks != 0)[places]
    for (i, one), (j, other) in combinations(enumerate(slots), 2):
        both_variables = one.variable and other.variable
        if both_variables and one.variable == other.variable:
            fits &= (ranks[:, None] == ranks)[placings[:, i], placings[:, j]]
        if one.braces == other.braces >= 0 or (both_variables and one.variable != other.variable):
            fits &= (ranks[:, None] != ranks)[placings[:, i], placings[:, j]]
        if one.span == other.span >= 0:
            fits &= (ranks[:, None] + other.lowest == ranks + one.lowest)[placings[:, i], placings[:, j]]
    return fits


def _kinds_of_row(slots: list[Slot], fits: Bools, ranks: Array) -> tuple[Ints, Ints]:
    """One row of each kind, and each row's kind. A kind shares its placings and listed suits, and so its bits."""
    listed = [np.array(slot.suits_by_rank, np.uint8)[ranks] for slot in slots if slot.suits_by_rank]
    keys = np.ascontiguousarray(np.vstack([np.packbits(fits, axis=0), *listed]).T)
    _, kinds, kind_of_row = np.unique(keys.view(f"V{keys.shape[1]}").ravel(), return_index=True, return_inverse=True)
    return kinds, kind_of_row


def _suits_that_fit(
    slots: list[Slot], shape: SlotPattern, placings: Ints, rows: Ints, fits: Bools, layout: BitsetLayout
) -> Array:
    """[row, word]: the union, over the placings that `fits[row]` marks, of the suits that the placing allows."""
    suits = [slot.suit for slot in slots]
    by_placing = np.array(
        [
            _suit_words(layout, frozenset(zip(places, suits, strict=True)), shape.written_suits)
            for places in placings.tolist()
        ]
    )
    lists = [(_list_words(slot, layout), placings[:, i]) for i, slot in enumerate(slots) if slot.suits_by_rank]
    words = np.empty((len(rows), by_placing.shape[1]), np.uint64)
    ranks = layout.ranks[:, rows]
    step = max(1, _WORDS_AT_ONCE * len(rows) // (int(np.count_nonzero(fits)) * words.shape[1]))
    for start in range(0, len(rows), step):
        row, placing = fits[start : start + step].nonzero()
        allowed = by_placing.take(placing, axis=0)
        for by_place_and_rank, places in lists:
            place = places[placing]
            allowed &= by_place_and_rank.take(place * len(RANKS) + ranks[place, start + row], axis=0)
        words[start : start + step] = np.bitwise_or.reduceat(allowed, row.searchsorted(np.arange(row[-1] + 1)))
    return words


@lru_cache(maxsize=8192)
def _suit_words(layout: BitsetLayout, suits_at: frozenset[tuple[int, str]], written: frozenset[str]) -> Array:
    fits = np.ones(layout.suits.shape[1], np.bool_)
    variables: dict[str, Array] = {}
    for place, letter in suits_at:
        suits = layout.suits[place]
        if letter in variables:
            fits &= suits == variables[letter]
        elif letter and letter in SUITS:
            fits &= suits == SUITS.index(letter)
        elif letter:
            for taken in [*variables.values(), *map(SUITS.index, written)]:
                fits &= suits != taken
            variables[letter] = suits
    return packed(fits)


def _list_words(slot: Slot, layout: BitsetLayout) -> Array:
    """[place and rank, word]: the bits in which the card at that place has a suit listed for that rank."""
    suits_by_rank = np.array(slot.suits_by_rank, np.uint8)[:, None]
    return packed(suits_by_rank >> layout.suits[:, None] & 1 == 1).reshape(layout.size * len(RANKS), -1)
