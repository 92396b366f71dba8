"""All that a hand holds on a board, as three bytes: its made hand, its draws, and the rest.

A hand that cannot be dealt has three zeros, which no word matches.
"""

from typing import TypeAlias

from rangewise.arrays import Ints

Codes: TypeAlias = Ints  # uint8 [BYTES, hands]
BYTES = 3
MADE, DRAWS, REST = range(BYTES)

# The MADE byte: a class in its low bits, then qualifiers.
CLASS_BITS = 15
(
    NOTHING,
    ACE_HIGH,
    WEAK_PAIR,
    SECOND_PAIR,
    MIDDLE_POCKET_PAIR,
    TOP_PAIR,
    OVERPAIR,
    TWO_PAIR,
    TRIPS,
    SET,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    QUADS,
    STRAIGHT_FLUSH,
) = range(1, 16)
BOTTOM_PAIR, TOP_KICKER, POCKET_PAIR, NUTS = 16, 32, 64, 128

# The DRAWS byte.
FLUSH_DRAW, NUT_FLUSH_DRAW, BACKDOOR_FLUSH_DRAW, OPEN_ENDED, GUTSHOT, WRAP, BACKDOOR_STRAIGHT_DRAW, OVERCARDS = (
    1 << bit for bit in range(8)
)
STRAIGHT_DRAW = OPEN_ENDED | GUTSHOT
DRAW = FLUSH_DRAW | STRAIGHT_DRAW

# The REST byte.
LOW, NUT_LOW, LOW_DRAW, NUT_LOW_DRAW, MISSED_DRAW = (1 << bit for bit in range(5))
