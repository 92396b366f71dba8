"""Three players with two-card hands, board by board, all three in one pass from the weakest hands to the strongest.

For a hand `ab`, leave out every opposing hand that holds a or b. The weight of the opposing pairs of hands that share
no card is then

    total1 * total2  -  sum over cards c of with1[c] * with2[c]  +  the weight of identical pairs

since the sum takes off a pair once for each card that it shares. Taking each opponent's totals over the hands weaker
than `ab`, or no stronger, or all of them, gives every way that a pot can be won or shared. Those three are the
*extents*, and *twins* are the same two cards in two ranges.
"""

from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.kernels.llvm_kernel import aligned_zeros
from rangewise.engine.kernels.pair_sweep_kernel import pair_level, sort_by_level
from rangewise.engine.kernels.vectors_kernel import dot_of_differences
from rangewise.engine.pairs import HIGH_CARD, LOW_CARD
from rangewise.jit import kernel, step
from rangewise.strength.levels import LEVELS, LevelTables

WEAKER, NO_STRONGER, ANY = range(3)

_ALL = 52


class ThreeRanges(NamedTuple):
    """The three ranges end to end. A hand that several seats hold is here once for each."""

    columns: Ints  # uint8 [hand, column], as for the heads-up sweep
    masks: Ints  # int64
    seats: Ints  # uint8
    weights: Floats
    twins: Floats  # the weight times that with which the next seat holds the same hand
    lowest_shared: Ints  # int64 by seat: no card of a lower rank is in both of the other ranges
    wanted: int  # a bit for each seat whose figures are to be read


class RunningTotals(NamedTuple):
    pairs: Floats  # [3 * extent + seat, card, card]; row `_ALL` has each card's total, and its last cell the seat's
    twins: Floats  # [3 * extent + seat, card]: like that row, for the hands that the two other seats both hold
    levels: Ints  # uint8 by hand; 0 when the board blocks it
    order: Ints  # uint16: the hands, weakest first
    ends: Ints  # uint16 by level: where it ends in `order`
    present: Ints  # uint8 by level: a bit for each seat that has a hand there


@step
def _seat_after(seat: int, steps: int) -> int:
    return 0b01_00_10_01_00 >> 2 * (seat + steps) & 3  # the remainder by 3, without dividing


@step
def _add(totals: RunningTotals, hands: ThreeRanges, hand: int, extent: int) -> None:
    a, b, seat = hands.columns[hand, LOW_CARD], hands.columns[hand, HIGH_CARD], hands.seats[hand]
    pairs, weight = totals.pairs[np.uint64(3 * extent + seat)], hands.weights[hand]
    pairs[a, b] = pairs[b, a] = weight
    pairs[_ALL, a] += weight
    pairs[_ALL, b] += weight
    pairs[_ALL, _ALL] += weight
    twins, twin = totals.twins[np.uint64(3 * extent + _seat_after(seat, 2))], hands.twins[hand]
    twins[a] += twin
    twins[b] += twin
    twins[_ALL] += twin


@step
def _clear(totals: RunningTotals, hands: ThreeRanges, extents: int) -> None:
    for plane in range(3 * extents):
        for card in range(_ALL + 1):
            totals.pairs[plane, _ALL, card] = 0.0
        for card in range(_ALL + 1):
            totals.twins[plane, card] = 0.0
    for hand in range(len(hands.masks)):
        a, b = hands.columns[hand, LOW_CARD], hands.columns[hand, HIGH_CARD]
        for extent in range(extents):
            pairs = totals.pairs[np.uint64(3 * extent + hands.seats[hand])]
            pairs[a, b] = pairs[b, a] = 0.0


@step
def _sort(totals: RunningTotals, hands: ThreeRanges, boards: BoardRows, board: int, tables: LevelTables) -> None:
    plain, flush = tables.plain[boards.rank_row[board]], tables.flush[boards.flush_row[board]]
    cards, suit = boards.cards[board], boards.flush_suit[board]
    for level in range(LEVELS):
        totals.present[level] = 0
    for hand in range(len(hands.masks)):
        totals.levels[hand] = pair_level(hands.columns, hand, plain, flush, suit) * (hands.masks[hand] & cards == 0)
    for hand in range(len(hands.masks)):
        totals.present[totals.levels[hand]] |= 1 << hands.seats[hand]
    sort_by_level(totals.levels, totals.ends, totals.order)


@step
def _opposing(
    totals: RunningTotals, hands: ThreeRanges, seat: int, a: int, b: int, first_extent: int, second_extent: int
) -> float:
    """The weight of the pairs of hands that the next two seats can hold against `ab`, each within its extent."""
    first = totals.pairs[np.uint64(3 * first_extent + _seat_after(seat, 1))]
    second = totals.pairs[np.uint64(3 * second_extent + _seat_after(seat, 2))]
    twins = totals.twins[np.uint64(3 * min(first_extent, second_extent) + seat)]
    first_a, first_b = first[_ALL, a] - first[a, b], first[_ALL, b] - first[a, b]
    second_a, second_b = second[_ALL, a] - second[a, b], second[_ALL, b] - second[a, b]
    product = (first[_ALL, _ALL] - first_a - first[_ALL, b]) * (second[_ALL, _ALL] - second_a - second[_ALL, b])
    if not product:  # one of them has no hand so weak
        return 0.0
    sharing = dot_of_differences(
        (first[_ALL], first[a], first[b], second[_ALL], second[a], second[b]), hands.lowest_shared[seat]
    )
    sharing -= first_a * second_a + first_b * second_b  # the cards a and b themselves
    return product - sharing + twins[_ALL] - twins[a] - twins[b] + first[a, b] * second[a, b]  # type: ignore[no-any-return]


@step
def _read(
    totals: RunningTotals, hands: ThreeRanges, hand: int, present: int, extents: int, weight: float, found: Floats
) -> None:
    """Add one hand's opposing weights to `found`. For a seat not `present` at this level, two extents are the same."""
    a, b, seat = hands.columns[hand, LOW_CARD], hands.columns[hand, HIGH_CARD], hands.seats[hand]
    first_ties, second_ties = present >> _seat_after(seat, 1) & 1, present >> _seat_after(seat, 2) & 1
    beats = _opposing(totals, hands, seat, a, b, WEAKER, WEAKER)
    with_first = _opposing(totals, hands, seat, a, b, NO_STRONGER, WEAKER) if first_ties else beats
    with_second = _opposing(totals, hands, seat, a, b, WEAKER, NO_STRONGER) if second_ties else beats
    with_both = with_first if not second_ties else with_second
    if first_ties and second_ties:
        with_both = _opposing(totals, hands, seat, a, b, NO_STRONGER, NO_STRONGER)
    found[WEAKER, WEAKER] += weight * beats
    found[NO_STRONGER, WEAKER] += weight * with_first
    found[WEAKER, NO_STRONGER] += weight * with_second
    found[NO_STRONGER, NO_STRONGER] += weight * with_both
    if extents > ANY:
        for cell in range(5):
            first_extent, second_extent = (ANY, cell) if cell < 3 else (cell - 3, ANY)
            found[first_extent, second_extent] += weight * _opposing(
                totals, hands, seat, a, b, first_extent, second_extent
            )


@kernel
def sweep_three(
    hands: ThreeRanges, boards: BoardRows, tables: LevelTables, extents: int, totals: RunningTotals, sums: Floats
) -> None:
    """Add to `sums[hand, extent of the next seat, extent of the one after]`. With 2 `extents`, `ANY` is left out."""
    for board in range(len(boards.cards)):
        _clear(totals, hands, extents)
        _sort(totals, hands, boards, board, tables)
        stop = totals.ends[0]
        if extents > ANY:
            for place in range(stop, len(hands.masks)):
                _add(totals, hands, totals.order[place], ANY)
        while stop < len(hands.masks):
            level = totals.levels[totals.order[stop]]
            start, stop, present = stop, totals.ends[level], totals.present[level]
            for place in range(start, stop):
                _add(totals, hands, totals.order[place], NO_STRONGER)
            for place in range(start, stop):
                hand = totals.order[place]
                if hands.wanted >> hands.seats[hand] & 1:
                    _read(totals, hands, hand, present, extents, boards.weights[board], sums[hand])
            for place in range(start, stop):
                _add(totals, hands, totals.order[place], WEAKER)


def new_totals(hands: int) -> RunningTotals:
    by_hand, by_level = (np.empty(hands, np.uint8), np.empty(hands, np.uint16)), np.empty(LEVELS, np.uint16)
    pairs = aligned_zeros(9 * 53 * 56 * 8).view(np.float64).reshape(9, 53, 56)
    return RunningTotals(pairs, np.zeros((9, 56)), *by_hand, by_level, np.empty(LEVELS, np.uint8))
