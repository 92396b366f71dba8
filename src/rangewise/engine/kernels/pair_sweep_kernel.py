"""Heads-up with two-card hands, board by board, in time linear in the ranges.

The opponent's weight is added up by level, in all and for each card, and then summed from the weakest level up. The
weight that hand `ab` beats is read from the row below its level: `all - with a - with b`. Only the opponent's own `ab`
is taken off twice, and it always ties.

A store whose address takes long to work out can hold up every later load, so such addresses get a loop of their own.
"""

from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.heads_up import BEATEN, MET, NOT_LOST
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.kernels.llvm_kernel import aligned_zeros, lowest_bit
from rangewise.engine.pairs import FIRST_PART, HIGH_CARD, LOW_CARD, RANK_PAIR
from rangewise.jit import kernel, step
from rangewise.strength.levels import FLUSH_PARTS, LEVELS, LevelTables

_ALL = 52
_ROW = 56  # the cards and `_ALL`, rounded up to whole vectors
_MOST_ROWS = 2 * FLUSH_PARTS


class PairRange(NamedTuple):
    columns: Ints  # uint8 [hand, column]
    weights: Floats


class SweepScratch(NamedTuple):
    totals: Floats  # rows of `_ROW` cells, end to end
    live: Floats  # by card: 0 on the board, else 1. Multiplying by it is quicker than a branch that cannot be foreseen
    rows_below: Ints  # uint8 by level
    row_words: Ints  # uint64: the same memory
    levels: Ints  # uint8, by the villain's hand
    starts: Ints  # uint16, likewise: where its row starts


@step
def pair_level(columns: Ints, hand: int, plain: Ints, flush: Ints, suit: int) -> int:
    return max(plain[columns[hand, RANK_PAIR]], flush[columns[hand, np.uint8(FIRST_PART + suit)]])  # type: ignore[no-any-return]


@step
def sort_by_level(levels: Ints, ends: Ints, order: Ints) -> None:
    """A counting sort. `order` gets the hands, weakest first, and `ends[level]` where that level ends in it."""
    for level in range(LEVELS):
        ends[level] = 0
    for hand in range(len(levels)):
        ends[levels[hand]] += 1
    start = 0
    for level in range(LEVELS):
        ends[level], start = start, start + ends[level]
    for hand in range(len(levels)):
        order[ends[levels[hand]]] = hand
        ends[levels[hand]] += 1


@step
def _mark(live: Floats, cards: int, value: float) -> None:
    for _ in range(5):
        live[lowest_bit(cards)] = value
        cards &= cards - 1


@step
def _accumulate(words: Ints) -> int:
    """Turn bytes into their running total, which must fit a byte, and return it. One product adds up eight of them."""
    total = np.uint64(0)
    for word in range(len(words)):
        words[word] = (words[word] + total) * np.uint64(0x0101010101010101)
        total = words[word] >> np.uint64(56)
    return int(np.int64(total))


@step
def _unblocked(totals: Floats, row: int, low_card: int, high_card: int) -> float:
    start = np.uint64(row * _ROW)
    return totals[start + np.uint64(_ALL)] - totals[start + low_card] - totals[start + high_card]  # type: ignore[no-any-return]


@kernel
def sweep_pairs(
    hero: PairRange, villain: PairRange, boards: BoardRows, tables: LevelTables, scratch: SweepScratch, sums: Floats
) -> None:
    """Add to `sums[hand]` the opposing weight that each of the hero's hands beats, beats or ties, and meets.

    `hero.weights` is the weight with which the *villain* holds each of the hero's hands.
    """
    totals, live, rows_below, _, levels, starts = scratch
    for board in range(len(boards.cards)):
        suit, board_weight = boards.flush_suit[board], boards.weights[board]
        plain, flush = tables.plain[boards.rank_row[board]], tables.flush[boards.flush_row[board]]
        _mark(live, boards.cards[board], 0.0)

        # Only the levels that the villain reaches get a row.
        for level in range(len(rows_below)):
            rows_below[level] = 0
        for hand in range(len(villain.weights)):
            levels[hand] = pair_level(villain.columns, hand, plain, flush, suit)
        for hand in range(len(villain.weights)):
            rows_below[levels[hand] + 1] = 1
        rows = _accumulate(scratch.row_words)
        for hand in range(len(villain.weights)):
            starts[hand] = rows_below[levels[hand] + 1] * _ROW

        for cell in range((rows + 1) * _ROW):
            totals[cell] = 0.0
        for hand in range(len(villain.weights)):
            low_card, high_card = villain.columns[hand, LOW_CARD], villain.columns[hand, HIGH_CARD]
            weight = villain.weights[hand] * live[low_card] * live[high_card]
            start = np.uint64(starts[hand])
            totals[start + np.uint64(_ALL)] += weight
            totals[start + low_card] += weight
            totals[start + high_card] += weight
        for cell in range(rows * _ROW):
            totals[cell + _ROW] += totals[cell]

        for hand in range(len(hero.weights)):
            level = pair_level(hero.columns, hand, plain, flush, suit)
            low_card, high_card = hero.columns[hand, LOW_CARD], hero.columns[hand, HIGH_CARD]
            weight, twin = board_weight * live[low_card] * live[high_card], hero.weights[hand]
            sums[hand, BEATEN] += weight * _unblocked(totals, rows_below[level], low_card, high_card)
            sums[hand, NOT_LOST] += weight * (_unblocked(totals, rows_below[level + 1], low_card, high_card) + twin)
            sums[hand, MET] += weight * (_unblocked(totals, rows, low_card, high_card) + twin)
        _mark(live, boards.cards[board], 1.0)


def new_scratch(villain_hands: int) -> SweepScratch:
    totals = aligned_zeros((_MOST_ROWS + 1) * _ROW * 8).view(np.float64)
    rows_below = np.zeros(LEVELS + 8, dtype=np.uint8)
    by_hand = np.empty(villain_hands, dtype=np.uint8), np.empty(villain_hands, dtype=np.uint16)
    return SweepScratch(totals, np.ones(52), rows_below, rows_below.view(np.uint64), *by_hand)
