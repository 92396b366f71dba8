"""The numbering of hands: a hand's index is the colexicographic rank of its cards among all sets of that size.

So the hands whose highest card is `c` are one block, and that block lists the smaller sets of cards below `c` in order.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from math import comb

import numpy as np

from rangewise.arrays import Array, Ints
from rangewise.cards.deck import CARD_NAMES, Cards, LooseCards, cards_text, parse_cards
from rangewise.cards.games import Game
from rangewise.errors import RangewiseError

CHOOSE = np.array([[comb(n, k) for n in range(53)] for k in range(8)], dtype=np.int32)  # CHOOSE[k, n]
CARD_BITS = np.int64(1) << np.arange(52, dtype=np.int64)

_LARGEST_KEPT_SIZE = 4  # a table of all larger hands is too big to keep


def parse_hand(cards: LooseCards, game: Game) -> Cards:
    hand = parse_cards(cards, game)
    if len(hand) != game.hole_cards:
        raise RangewiseError(
            f"{game.title} hands have {game.hole_cards} cards, but {cards_text(hand)!r} is {len(hand)}"
        )
    return hand


def hand_index(cards: Iterable[int]) -> int:
    return sum(comb(card, place) for place, card in enumerate(sorted(cards), 1))


def hand_indices(cards: Ints) -> Ints:
    """The int32 index of each row of distinct cards. Each row must be in ascending order."""
    indices = np.zeros(cards.shape[:-1], dtype=np.int32)
    for place in range(cards.shape[-1]):
        indices += CHOOSE[place + 1].take(cards[..., place])
    return indices


def hand_cards(indices: Ints, size: int) -> Ints:
    """One uint8 row of ascending cards for each index."""
    if size <= _LARGEST_KEPT_SIZE:
        return all_hands(size).take(indices, axis=0)
    cards = np.empty((len(indices), size), dtype=np.uint8)
    for part in slices(len(indices)):
        highest = np.searchsorted(CHOOSE[size], indices[part], side="right") - 1
        cards[part, -1] = highest
        cards[part, :-1] = hand_cards(indices[part] - CHOOSE[size].take(highest), size - 1)
    return cards


def hand_masks(indices: Ints, size: int) -> Ints:
    """One int64 mask of cards for each index."""
    if size <= _LARGEST_KEPT_SIZE:
        return _all_masks(size).take(indices)
    masks = np.empty(len(indices), dtype=np.int64)
    for part in slices(len(indices)):
        highest = np.searchsorted(CHOOSE[size], indices[part], side="right") - 1
        masks[part] = CARD_BITS.take(highest) | hand_masks(indices[part] - CHOOSE[size].take(highest), size - 1)
    return masks


def hand_names(indices: Ints, size: int) -> list[str]:
    """Names such as "AsKh", highest card first."""
    two_letters = np.array(CARD_NAMES, dtype="S2")[hand_cards(indices, size)[:, ::-1]]
    names: list[str] = np.ascontiguousarray(two_letters).view(f"S{2 * size}").ravel().astype(str).tolist()
    return names


@cache
def all_hands(size: int) -> Ints:
    """Every hand's ascending cards, by index. For five and six cards, take `hand_cards` a slice at a time instead."""
    cards = np.empty((comb(52, size), size), dtype=np.uint8)
    if size:
        smaller = all_hands(size - 1)
        for card, block in _blocks(size):
            cards[block, :-1] = smaller[: block.stop - block.start]
            cards[block, -1] = card
    cards.flags.writeable = False
    return cards


def combine_cards(by_card: Array, size: int, combine: np.ufunc) -> Array:
    """For every hand, its cards' values combined, in about one operation a hand.

    >>> int(combine_cards(np.arange(52) >= 48, 2, np.logical_or).sum())  # hands with an ace
    198
    """
    if size == 1:
        return by_card
    smaller = combine_cards(by_card, size - 1, combine)
    values = np.empty(comb(52, size), dtype=by_card.dtype)
    for card, block in _blocks(size):
        combine(smaller[: block.stop - block.start], by_card[card], out=values[block])
    return values


def slices(length: int, step: int = 1 << 18) -> Iterator[slice]:
    """Pieces of a long array, small enough that temporary arrays stay in the processor's cache."""
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def _blocks(size: int) -> Iterator[tuple[int, slice]]:
    for card in range(size - 1, 52):
        yield card, slice(comb(card, size), comb(card + 1, size))


@cache
def _all_masks(size: int) -> Ints:
    return combine_cards(CARD_BITS, size, np.bitwise_or)
