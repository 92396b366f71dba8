"""ProPokerTools' generic syntax, with whole weights to 100: `AA-QQ@100,AxKx@50`. Our own notation reads it."""

import re

from rangewise.cards.weights import HandWeights
from rangewise.formats.losses import ExportedText, LossyExport
from rangewise.notation.advice.notes import EMPTY_RANGE
from rangewise.notation.writing.text import range_terms
from rangewise.notation.writing.two_cards import two_card_terms

_CLASS = re.compile("([2-9TJQKA])([2-9TJQKA])([so])")


def describes(text: str) -> bool:
    return "@" in text


def write(weights: HandWeights) -> ExportedText:
    export = LossyExport("generic", weights).in_whole_percents()
    if weights.game.hole_cards == 2 and not export.weights.is_everything:
        terms = [(_CLASS.sub(_with_suits, term), weight) for term, weight in two_card_terms(export.weights, "dash")]
    else:
        terms = range_terms(export.weights)
    is_weighted = any(weight != 1 for _, weight in terms)
    text = ",".join(f"{term}@{round(100 * weight)}" if is_weighted else term for term, weight in terms)
    return ExportedText(text.replace(", ", ",") or EMPTY_RANGE, export.losses)


def _with_suits(name: re.Match[str]) -> str:
    return f"{name[1]}x{name[2]}{'x' if name[3] == 's' else 'y'}"
