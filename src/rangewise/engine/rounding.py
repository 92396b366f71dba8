"""Chances and equities without the rounding that sums of floats leave on an exact 0 or 1."""

import numpy as np

from rangewise.arrays import Floats
from rangewise.limits import NOISE


def snap_probability(chance: float) -> float:
    """What is certain is exactly 1, and what is impossible exactly 0.

    >>> [snap_probability(chance) for chance in (0.7 + 0.2 + 0.1, 0.1 + 0.2 - 0.3, 1e-9)]
    [1.0, 0.0, 1e-09]
    """
    return 0.0 if chance < NOISE else 1.0 if chance > 1 - NOISE else float(chance)


def snap_probabilities(chances: Floats) -> Floats:
    return np.where(chances < NOISE, 0.0, np.where(chances > 1 - NOISE, 1.0, chances))
