"""Two-card ranges as the pairs, suited and offsuit runs and single hands that every tool reads the same way."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from rangewise.arrays import Floats, Ints
from rangewise.cards.grid import class_extremes, class_hands, class_runs
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights

Term = tuple[str, float]
Runs = Literal["plus", "dash", "none"]


def two_card_terms(weights: HandWeights, runs: Runs = "plus") -> list[Term]:
    """Terms that share no hand: whole classes of one weight, then the hands of the other classes.

    Neighbouring classes are written `QQ+` where they can be, or always `AA-QQ`, or one by one.
    """
    dense = weights.dense()
    whole, singles = {}, []
    extremes = (each.tolist() for each in class_extremes(dense))
    for (name, hands), least, most in zip(class_hands().items(), *extremes, strict=True):
        whole[name] = least if least == most else 0.0
        if least != most:
            singles += single_hands(hands, dense[hands], 2)
    return [term for row in class_runs(weights.game.lowest_rank) for term in _runs(row, whole, runs)] + singles


def _runs(row: tuple[str, ...], whole: dict[str, float], runs: Runs) -> Iterator[Term]:
    for weight, run in groupby(row, whole.__getitem__):
        if not weight:
            continue
        names = list(run)
        if runs == "none" or len(names) == 1:  # so a connector never gets a "+", which some tools read as a ladder
            yield from ((name, weight) for name in names)
        elif runs == "plus" and names[0] == row[0]:
            yield f"{names[-1]}+", weight
        else:
            yield f"{names[0]}-{names[-1]}", weight


def single_hands(hands: Ints, weights: Floats, size: int) -> list[Term]:
    """A term for each of these hands whose weight is above zero."""
    return list(zip(hand_names(hands[weights > 0], size), weights[weights > 0].tolist(), strict=True))
