"""The hands that fit a pattern's shape.

A hand fits when its cards can be given one each to the slots. So try every placing of the slots on the hand's sorted
cards (at most 720): the ranks decide which rows a placing fits, and the suits decide which bits. Variables are only
compared with each other and never given values, so their number costs nothing.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np

from rangewise.arrays import Array, Bools, Ints
from rangewise.cards.deck import RANKS, SUITS
from rangewise.notation.hand_sets import BitsetLayout, HandSet, packed
from rangewise.notation.patterns import ANY_RANK, FREE, Slot, SlotPattern

_WORDS_AT_ONCE = 1 << 15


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
