"""Cutting a range down to what a format can hold, and saying what that cost."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from rangewise.arrays import Bools
from rangewise.cards.classes import hand_classes
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights
from rangewise.notation.writing.text import with_frequencies
from rangewise.notation.writing.two_cards import two_card_terms
from rangewise.notation.writing.weights import as_printed, weight_text

_TERMS_SHOWN = 8


@dataclass(frozen=True)
class ExportedText:
    text: str
    losses: tuple[str, ...] = ()


@dataclass(frozen=True)
class LossyExport:
    """A range on its way into the format called `format`. Each method gives up one thing, and records it."""

    format: str
    weights: HandWeights
    losses: tuple[str, ...] = ()

    def unweighted(self) -> Self:
        weights = self.weights
        after = HandWeights.from_hands(weights.game, weights.hands)
        return self._became(after, "has no weights", "written at full weight", weights.weights != 1)

    def above(self, lightest: float) -> Self:
        light = self.weights.weights <= lightest
        return self._became(self.weights.select(~light), f"drops weights of {lightest:g} and less", "left out", light)

    def in_whole_percents(self) -> Self:
        percents = np.floor(np.round(self.weights.weights * 100, 9) + 0.5)
        lack = "has only whole percents"
        kept = self._became(self.weights.select(percents > 0), lack, "under 0.5% and left out", percents == 0)
        whole = percents[percents > 0] / 100
        after = HandWeights.from_hands(self.weights.game, kept.weights.hands, whole)
        return kept._became(after, lack, "rounded", whole != kept.weights.weights)

    def by_class(self) -> Self:
        """Hands that differ only by suits get one weight: their mean, which keeps the number of combos."""
        weights = self.weights
        classes = hand_classes(weights.game)
        own = classes.classes_of(weights.hands)
        means = np.bincount(own, weights.weights, len(classes)) / classes.sizes
        after = as_printed(HandWeights.from_dense(weights.game, classes.spread(np.minimum(means, 1.0))))
        uneven = after.weights_at(weights.hands) != weights.weights
        outcome = "merged with the same ranks in other suits, at the mean weight"
        return self._became(after, "cannot tell suits apart", outcome, uneven)

    def _became(self, after: HandWeights, lack: str, outcome: str, changed: Bools) -> Self:
        if not changed.any():
            return self
        before, hit = self.weights, self.weights.select(changed)
        loss = (
            f"The {self.format} format {lack}: {len(hit):,} {'hand was' if len(hit) == 1 else 'hands were'} {outcome}"
            f" ({_some_terms(hit)}). {_size(before)} became {_size(after)}."
        )
        return type(self)(self.format, after, (*self.losses, loss))


def _some_terms(weights: HandWeights) -> str:
    if weights.game.hole_cards == 2:
        terms = two_card_terms(weights)
    else:
        last = slice(None, -_TERMS_SHOWN - 2, -1)
        names = hand_names(weights.hands[last], weights.game.hole_cards)
        terms = list(zip(names, weights.weights[last].tolist(), strict=True))
    return ", ".join(with_frequencies(terms[:_TERMS_SHOWN])) + (" and more" if len(terms) > _TERMS_SHOWN else "")


def _size(weights: HandWeights) -> str:
    combos = weight_text(weights.total)
    return f"{combos} combo{'s' * (combos != '1')} in {len(weights):,} hand{'s' * (len(weights) != 1)}"
