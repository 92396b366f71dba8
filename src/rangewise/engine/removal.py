"""Card removal between two ranges, counted exactly without any showdown."""

from itertools import combinations
from math import comb

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.hands import hand_cards, hand_indices, hand_masks
from rangewise.cards.weights import HandWeights


def fitting_weights(hands: Ints, other: HandWeights, seen: int) -> Floats:
    """For each of `hands`, the weight of `other` that holds none of its cards and none in the mask `seen`.

    No hand may hold a seen card itself.
    """
    game, size = other.game, other.game.hole_cards
    if other.is_everything:
        return np.full(len(hands), comb(len(game.deck) - seen.bit_count() - size, size) * other.weights[0])
    if len(hands) < 2**size:
        return np.array([other.without(seen | cards).total for cards in hand_masks(hands, size).tolist()])
    # Inclusion and exclusion: take away the weight that shares each card, put back what shares each two, and so on.
    other = other.without(seen)
    own, others = hand_cards(hands, size), hand_cards(other.hands, size)
    fitting: Floats = np.full(len(hands), other.total) + (-1) ** size * other.weights_at(hands)
    for shared in range(1, size):
        places = list(combinations(range(size), shared))
        sharing = np.zeros(comb(52, shared))
        for place in places:
            sharing += np.bincount(hand_indices(others[:, place]), other.weights, len(sharing))
        for place in places:
            fitting += (-1) ** shared * sharing.take(hand_indices(own[:, place]))
    return np.clip(fitting, 0.0, None, out=fitting)


def pair_weight(first: HandWeights, second: HandWeights, seen: int) -> float:
    """Over the pairs of hands that can be dealt together, the sum of the products of their weights."""
    narrow, wide = sorted((first, second), key=len)
    narrow = narrow.without(seen)
    return float(narrow.weights @ fitting_weights(narrow.hands, wide, seen))
