"""Evaluates rows of cards: a sum of one key for each card, then three small tables."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from rangewise.arrays import Ints
from rangewise.jit import kernel
from rangewise.strength.perfect_hash import NOT_IN_DECK, RankIndex


@kernel
def evaluate_rows(rows: Ints, size: tuple[int, ...], index: RankIndex, values: Ints) -> int:
    """Returns the first row with a repeated or unknown card, or the number of rows.

    `size` has one item for each card of a row: its length is known when compiling, so the inner loop unrolls.
    """
    for row in range(len(rows)):
        key = 0x3333  # a suit's four bits reach 8 with its fifth card
        held = added = 0
        numbers = np.uint64(0)
        for place in range(len(size)):
            number = np.uint64(rows[row, place])
            card = number & np.uint64(63)
            numbers |= number
            key += index.keys[card]
            held |= index.bits[card]
            added += index.bits[card]
        if numbers > 63 or held != added or held & NOT_IN_DECK:
            return row
        start = index.high_start[np.uint64(key >> 40)] + index.low_place[np.uint64(key >> 16 & 0xFFFFFF)]
        value = index.values[start]
        if key & 0x8888:
            value = max(value, index.flush[held >> 4 * (trailing_zeros(key & 0x8888) - 3) & 0x1FFF])
        values[row] = value
    return len(rows)
