"""Weights at the precision at which ranges are printed and compared."""

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.weights import HandWeights

DIGITS = 12

_POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly


def weight_text(weight: float) -> str:
    """
    >>> weight_text(0.1 + 0.2), weight_text(1.0), weight_text(0.00001)
    ('0.3', '1', '1e-05')
    """
    return f"{weight:.{DIGITS}g}"


def rounded(weights: Floats) -> Floats:
    """Each weight, which must be above zero, as the float that its 12 significant digits read back as."""
    decimals = DIGITS - 1 - np.floor(np.log10(weights)).astype(np.intp)
    scale = _POWERS_OF_TEN.take(decimals, mode="clip")
    result: Floats = np.rint(weights * scale) / scale
    tiny = decimals >= len(_POWERS_OF_TEN)
    if tiny.any():
        distinct, places = np.unique(weights[tiny], return_inverse=True)
        result[tiny] = np.array([float(weight_text(weight)) for weight in distinct.tolist()])[places]
    return result


def as_printed(weights: HandWeights) -> HandWeights:
    """The same hands with `rounded` weights."""
    if not len(weights):
        return weights
    if not weights.is_uniform:
        return HandWeights.from_hands(weights.game, weights.hands, rounded(weights.weights))
    return HandWeights(weights.game, weights.listed, np.broadcast_to(rounded(weights.weights[:1]), len(weights)))
