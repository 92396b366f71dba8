"""Where each of the 1,326 pairs of hole cards is found in the level tables."""

from functools import cache

import numpy as np

from rangewise.arrays import Ints
from rangewise.cards.hands import all_hands
from rangewise.strength.levels import NO_PART
from rangewise.strength.values import rank_set_index

# Columns of `pair_columns`. Each suit has a part: the pair's column of the flush table on a board of that suit.
LOW_CARD, HIGH_CARD, RANK_PAIR, FIRST_PART = range(4)


@cache
def pair_columns() -> Ints:
    """uint8 [pair's hand index, column]."""
    low, high = all_hands(2).astype(np.int64).T

    def rank_pair(lower: Ints, higher: Ints) -> Ints:
        return rank_set_index(np.column_stack([lower, higher]) >> 2)

    parts = []
    for suit in range(4):
        has_low, has_high = low & 3 == suit, high & 3 == suit
        part = rank_pair(np.where(has_low, low, high), np.where(has_high, high, low))
        parts.append(np.where(has_low | has_high, part, NO_PART))
    return np.column_stack([low, high, rank_pair(low, high), *parts]).astype(np.uint8)
