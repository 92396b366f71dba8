"""Weights to the compact text that `auto` reads back as the same range."""

from rangewise.cards.weights import HandWeights
from rangewise.notation.advice.notes import EMPTY_RANGE
from rangewise.notation.writing.omaha import omaha_terms
from rangewise.notation.writing.two_cards import Term, two_card_terms
from rangewise.notation.writing.weights import as_printed, weight_text

_MOST_HANDS_TRIED = 15


def range_text(weights: HandWeights) -> str:
    """Text that loses nothing but digits past the twelfth, and holds no form on which tools disagree."""
    return ", ".join(with_frequencies(range_terms(weights))) or EMPTY_RANGE


def short_text(weights: HandWeights, longest: int) -> str | None:
    """`range_text`, or None when it is longer than `longest` or would take a noticeable time to find."""
    if weights.game.hole_cards > 4 and len(weights) > _MOST_HANDS_TRIED and not weights.is_everything:
        return None
    text = range_text(weights)
    return text if len(text) <= longest else None


def range_terms(weights: HandWeights) -> list[Term]:
    """Terms with their weights. No hand is in two terms of different weights."""
    weights = as_printed(weights)
    if weights.is_everything:
        return [("*", float(weights.weights[0]))]
    if weights.game.hole_cards == 2:
        return two_card_terms(weights)
    return omaha_terms(weights)


def with_frequencies(terms: list[Term]) -> list[str]:
    suffixes = {weight: "" if weight == 1 else f":{weight_text(weight)}" for weight in {weight for _, weight in terms}}
    return [text + suffixes[weight] for text, weight in terms]
