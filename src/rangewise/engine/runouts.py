"""The cards that can come, counting once those that differ only by suits which the question treats alike."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.hands import CARD_BITS, combine_cards, hand_cards
from rangewise.engine.symmetry import Symmetry
from rangewise.engine.table import Table

# A card as one bit of its suit's 16, so that a sum of cards shows each suit's ranks as a number.
_BY_SUIT = np.int64(1) << (16 * (np.arange(52) & 3) + (np.arange(52) >> 2))


class Runouts(NamedTuple):
    cards: Ints  # [runout, card], ascending
    copies: Ints  # how many sets of cards each stands for

    @property
    def masks(self) -> Ints:
        masks: Ints = CARD_BITS.take(self.cards).sum(axis=1)
        return masks


def distinct_runouts(table: Table, symmetry: Symmetry, size: int, allowed: Bools | None = None) -> Runouts:
    """One of each kind of set of `size` cards still in the deck. `allowed` is by index, and must share the symmetry."""
    if size == 0:
        return Runouts(np.zeros((1, 0), dtype=np.uint8), np.ones(1, dtype=np.int64))
    in_deck = (CARD_BITS & table.gone == 0) & (np.arange(52) >= table.game.deck.start)
    kept = combine_cards(in_deck, size, np.logical_and)
    if allowed is not None:
        kept = kept & allowed
    by_suit = combine_cards(_BY_SUIT, size, np.add).astype("<i8", copy=False).view("<u2").reshape(-1, 4)
    alike = [(a, b) for a, b in combinations(range(4), 2) if symmetry.lowest_alike[a] == symmetry.lowest_alike[b]]
    for lower, higher in alike:
        kept = kept & (by_suit[:, lower] <= by_suit[:, higher])

    indices = np.flatnonzero(kept)
    suits = by_suit[indices]
    # Swapping suits that hold the same ranks changes nothing, and n such suits swap in n! ways.
    equal_below = np.zeros(suits.shape, dtype=np.int64)
    for lower, higher in alike:
        equal_below[:, higher] += suits[:, lower] == suits[:, higher]
    return Runouts(hand_cards(indices, size), symmetry.size // (equal_below + 1).prod(axis=1))
