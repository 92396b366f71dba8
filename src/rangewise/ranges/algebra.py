"""Arithmetic on the weights of ranges of one game: the range language's own operators, scaling and comparing."""

import numpy as np

from rangewise.arrays import Ints
from rangewise.cards.weights import HandWeights
from rangewise.notation.algebra import difference, heaviest, larger, mapped, product, smaller
from rangewise.notation.writing.weights import as_printed, rounded

__all__ = ["difference", "equal", "fingerprint", "hands_at", "larger", "passes_one", "product", "scaled", "smaller"]


def scaled(weights: HandWeights, factor: float) -> HandWeights:
    """Every weight times `factor`, and no more than 1."""
    return mapped(weights, lambda own: np.minimum(own * factor, 1.0))


def passes_one(weights: HandWeights, factor: float) -> bool:
    """Whether scaling by `factor` would take a weight past 1 by more than float noise."""
    return len(weights) > 0 and round(heaviest(weights) * factor, 12) > 1


def equal(first: HandWeights, second: HandWeights) -> bool:
    """Whether they hold the same hands, with the same weights to 12 significant digits."""
    if first.game != second.game or len(first) != len(second):
        return False
    if first.listed is not None and not np.array_equal(first.listed, second.hands):
        return False
    compared = slice(1) if first.is_uniform and second.is_uniform else slice(None)
    return np.array_equal(rounded(first.weights[compared]), rounded(second.weights[compared]))


def fingerprint(weights: HandWeights) -> int:
    """A hash that `equal` ranges share. It looks at no more than a few thousand hands."""
    places = np.arange(0, len(weights), 1 + len(weights) // 2048)
    sample = HandWeights.from_hands(weights.game, hands_at(weights, places), weights.weights[places])
    return hash((weights.game, len(weights), sample.hands.tobytes(), as_printed(sample).weights.tobytes()))


def hands_at(weights: HandWeights, places: Ints) -> Ints:
    """The hand index at each of these places in the range."""
    return places if weights.listed is None else weights.listed[places]
