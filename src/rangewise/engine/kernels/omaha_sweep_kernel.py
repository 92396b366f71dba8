"""Heads-up with hands of four cards or more, board by board, in time linear in the ranges.

Both ranges are sorted by level and swept from the weakest up. Each of the villain's hands adds its weight to a total
for every subset of its cards. By inclusion and exclusion, the weight that shares no card with a hand of the hero's is
the alternating sum of the totals of that hand's subsets. It is read before the villain's equal hands are added, after
them, and at the end.

A scoop depends on both halves at once, so high/low keeps one plane of totals for each low that the board allows.
"""

from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.heads_up import BEATEN, HIGH_SHARE_WITHOUT_LOW, LOW_SHARE, NO_LOW, NOT_SCOOPED, SCOOPS
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.kernels.llvm_kernel import bit_count, lowest_bit, on_stack
from rangewise.engine.kernels.pair_sweep_kernel import pair_level, sort_by_level
from rangewise.engine.pairs import HIGH_CARD, LOW_CARD, RANK_PAIR
from rangewise.jit import kernel, step
from rangewise.strength.levels import LEVELS, RANK_PAIRS, LevelTables

_BEFORE, _AFTER, _END = range(3)


class OmahaRange(NamedTuple):
    masks: Ints  # int64
    weights: Floats  # for the hero, the weight with which the *villain* holds each hand
    levels: Ints  # uint8 scratch; 0 for a hand that the board blocks
    planes: Ints  # uint8 scratch: the hand's low
    order: Ints  # uint32 scratch
    ends: Ints  # uint32 [LEVELS] scratch: where each level ends in `order`


class SubsetTotals(NamedTuple):
    hole: tuple[int, ...]  # one item for each hole card: the length is known when compiling, so loops over it unroll
    growth: Ints  # int64 [size, card]: what a subset's index gains when that card joins it as the highest
    totals: Floats  # [plane, subset]


class PairLevels(NamedTuple):
    columns: Ints  # uint8 [pair, column], for all 1,326
    high: Ints  # uint8 [card, card] scratch
    low: Ints  # uint8 [card, card] scratch: planes
    plane_of: Ints  # uint8 scratch, by the value of a low


@step
def _rank_pairs(pairs: PairLevels, boards: BoardRows, board: int, tables: LevelTables) -> int:
    """Find every pair's high level and low plane on this board. Returns how many planes the board needs."""
    plain, flush = tables.plain[boards.rank_row[board]], tables.flush[boards.flush_row[board]]
    for pair in range(len(pairs.columns)):
        level = pair_level(pairs.columns, pair, plain, flush, boards.flush_suit[board])
        pairs.high[pairs.columns[pair, LOW_CARD], pairs.columns[pair, HIGH_CARD]] = level
    if not len(tables.low):
        return 1
    low = tables.low[boards.rank_row[board]]
    for value in range(len(pairs.plane_of)):
        pairs.plane_of[value] = 0
    for ranks in range(RANK_PAIRS):
        pairs.plane_of[low[ranks]] = low[ranks] > 0
    for value in range(1, len(pairs.plane_of)):
        pairs.plane_of[value] += pairs.plane_of[value - 1]
    for pair in range(len(pairs.columns)):
        plane = pairs.plane_of[low[pairs.columns[pair, RANK_PAIR]]]
        pairs.low[pairs.columns[pair, LOW_CARD], pairs.columns[pair, HIGH_CARD]] = plane
    return pairs.plane_of[-1] + 1  # type: ignore[no-any-return]


@step
def _best_pair(mask: int, size: int, by_pair: Ints) -> int:
    cards = on_stack(8)
    best = np.uint8(0)
    for place in range(size):
        cards[place] = lowest_bit(mask)
        mask &= mask - 1
        for lower in range(place):
            best = max(best, by_pair[np.uint64(cards[lower]), np.uint64(cards[place])])
    return best  # type: ignore[return-value]


@step
def _sort(hands: OmahaRange, size: int, pairs: PairLevels, board_cards: int, planes: int) -> None:
    for hand in range(len(hands.masks)):
        mask = hands.masks[hand]
        hands.levels[hand] = _best_pair(mask, size, pairs.high) * (mask & board_cards == 0)
        hands.planes[hand] = _best_pair(mask, size, pairs.low) if planes > 1 else 0
    sort_by_level(hands.levels, hands.ends, hands.order)


@step
def _index_subsets(subsets: SubsetTotals, mask: int, indices: Ints) -> None:
    """`indices[s]` becomes the index of the subset that holds the hand's cards at the bits of `s`."""
    indices[0] = 0
    for place in range(len(subsets.hole)):
        card = lowest_bit(mask)
        mask &= mask - 1
        for smaller in range(1 << place):
            indices[(1 << place) + smaller] = indices[smaller] + subsets.growth[bit_count(smaller), card]


@step
def _add(subsets: SubsetTotals, villain: OmahaRange, hand: int) -> None:
    indices = on_stack(64)
    _index_subsets(subsets, villain.masks[hand], indices)
    totals, weight = subsets.totals[villain.planes[hand]], villain.weights[hand]
    for subset in range((1 << len(subsets.hole)) - 1):  # `hero.weights` stands in for the whole hand's total
        totals[np.uint64(indices[subset])] += weight


@step
def _read(
    subsets: SubsetTotals, hero: OmahaRange, hand: int, planes: int, moment: int, weight: float, sums: Floats
) -> None:
    indices = on_stack(64)
    _index_subsets(subsets, hero.masks[hand], indices)
    own_plane = hero.planes[hand]
    worse_low = same_low = every = 0.0
    for plane in range(planes):
        totals, unblocked = subsets.totals[plane], 0.0
        for subset in range((1 << len(subsets.hole)) - 1):
            unblocked += totals[np.uint64(indices[subset])] * (1 - 2 * (bit_count(subset) & 1))
        if plane == own_plane and moment != _BEFORE:
            unblocked += hero.weights[hand] * (1 - 2 * (len(subsets.hole) & 1))
        every += weight * unblocked
        worse_low += weight * unblocked * (plane < own_plane)
        same_low += weight * unblocked * (plane == own_plane)

    found = sums[hand]
    found[np.uint64(BEATEN + moment)] += every
    if len(found) <= SCOOPS:
        return
    if moment == _BEFORE:
        found[SCOOPS] += worse_low if own_plane else same_low
    elif moment == _AFTER:  # with no low of its own, a hand is saved only by its high
        found[NOT_SCOOPED] += every - worse_low - same_low if own_plane else every
    elif own_plane:
        found[NOT_SCOOPED] += worse_low + same_low
        found[LOW_SHARE] += worse_low + same_low / 2
    else:
        found[NO_LOW] += same_low
    if moment != _END and not own_plane:
        found[HIGH_SHARE_WITHOUT_LOW] += same_low / 2


@kernel
def sweep_omaha(
    hero: OmahaRange,
    villain: OmahaRange,
    boards: BoardRows,
    tables: LevelTables,
    pairs: PairLevels,
    subsets: SubsetTotals,
    sums: Floats,
) -> None:
    """Add to `sums[hand]` for each of the hero's hands: three columns in a high game, and all of them in high/low."""
    for board in range(len(boards.cards)):
        planes, weight = _rank_pairs(pairs, boards, board, tables), boards.weights[board]
        for hands in (hero, villain):
            _sort(hands, len(subsets.hole), pairs, boards.cards[board], planes)
        for plane in range(planes):
            for subset in range(subsets.totals.shape[1]):
                subsets.totals[plane, subset] = 0.0
        for level in range(1, LEVELS):
            for moment in (_BEFORE, _AFTER):
                for place in range(hero.ends[level - 1], hero.ends[level]):
                    _read(subsets, hero, hero.order[place], planes, moment, weight, sums)
                if moment == _BEFORE:
                    for place in range(villain.ends[level - 1], villain.ends[level]):
                        _add(subsets, villain, villain.order[place])
        for hand in range(len(hero.masks)):
            if hero.levels[hand]:
                _read(subsets, hero, hand, planes, _END, weight, sums)


def new_range(masks: Ints, weights: Floats) -> OmahaRange:
    levels, planes = np.empty((2, len(masks)), dtype=np.uint8)
    return OmahaRange(masks, weights, levels, planes, np.empty(len(masks), np.uint32), np.empty(LEVELS, np.uint32))
