"""All that a hand holds on a board, as a few bytes: its made hand, its draws, flags, and counts of outs.

A hand that cannot be dealt has all zeros, which no word matches. The bytes from GRADES on are the *details*. They
cost as much as the rest together, so codes have them only when they are asked for.
"""

from typing import TypeAlias

from rangewise.arrays import Ints

Codes: TypeAlias = Ints  # uint8 [bytes, hands]
MADE, DRAWS, REST, GRADES, OUTS, NUT_OUTS, STRAIGHT_OUTS = range(7)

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
LOW, NUT_LOW, LOW_DRAW, NUT_LOW_DRAW, MISSED_DRAW, SECOND_LOW = (1 << bit for bit in range(6))

# The GRADES byte: which set, two pair, flush or draw it is.
TOP_SET, MIDDLE_SET, BOTTOM_SET, TOP_TWO, NUT_STRAIGHT_DRAW, NUT_FLUSH, SECOND_NUT_FLUSH, SECOND_NUT_FLUSH_DRAW = (
    1 << bit for bit in range(8)
)

# The bytes of outs hold the count plus one, and 0 on the river.


def byte_count(details: bool) -> int:
    return STRAIGHT_OUTS + 1 if details else GRADES
