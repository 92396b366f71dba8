"""All that CFR needs to know of cards: each player's hands, the cards that can come, and who wins at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rangewise.arrays import Floats, Ints


class Runout(NamedTuple):
    """The cards that have come since the first street, standing for all that are like them but for their suits."""

    cards: tuple[int, ...] = ()
    parent: int = 0  # its place among the runouts of the street before
    copies: int = 1  # how many last cards it stands for
    orbits: int = 0  # the place in `Deals.orbits` of the suit symmetry that is left after it; 0 is none


@dataclass(frozen=True)
class Deals:
    hands: tuple[Ints, Ints]  # for each player, [hand, card] with the cards ascending
    weights: tuple[Floats, Floats]
    runouts: Sequence[Sequence[Runout]]  # by street, in the order of their parents. The first street has one
    unseen: int  # the cards left in the deck on the first street, once both players have a hand
    # For a player and runouts of the last street, uint8 [runout, share of the pot, hand]: higher wins, and 255 is
    # never used. High/low has two shares.
    levels: Callable[[int, Sequence[tuple[int, ...]]], Ints]
    # For a player and the opponent's reach: for each of the player's hands, the reach that shares no card with it.
    fitting: Callable[[int, Floats], Floats]
    shares: int = 1
    # For each symmetry after the first, and each player: of each hand, the lowest that is like it.
    orbits: Sequence[tuple[Ints, Ints]] = ()
