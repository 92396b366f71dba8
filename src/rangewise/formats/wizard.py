"""GTO Wizard: every hand with its weight, by ascending hand index: `2d2c: 1,5c3c: 0.095`."""

import re

from rangewise.cards.games import Game
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights
from rangewise.errors import TextError
from rangewise.formats.losses import ExportedText
from rangewise.formats.numbers import decimal_text, read_weights
from rangewise.formats.translation import WeightedTerms, read_terms
from rangewise.notation.reader import Parsed

_HAND = "(?:[2-9TJQKA][cdhs]){2}"
_WEIGHT = r"[0-9]++(?:\.[0-9]++)?(?:e-[0-9]{1,3})?"
_ENTRY = re.compile(f"({_HAND}): ({_WEIGHT})", re.IGNORECASE)
_LIST = re.compile(rf"\s*(?:{_HAND}: {_WEIGHT}(?:[,\s]++|\Z))++", re.IGNORECASE)


def recognises(text: str, game: Game) -> bool:
    return bool(_LIST.fullmatch(text))


def read(text: str, game: Game) -> Parsed:
    found = list(_ENTRY.finditer(text))
    weights, notes = read_weights(
        [entry[2] for entry in found], lambda place, problem: TextError(problem, text, *found[place].span(2))
    )
    parts = (
        WeightedTerms(entry[1], entry.start(), weight) for entry, weight in zip(found, weights.tolist(), strict=True)
    )
    return read_terms(text, parts, game, notes)


def write(weights: HandWeights) -> ExportedText:
    entries = zip(hand_names(weights.hands, 2), weights.weights.tolist(), strict=True)
    return ExportedText(",".join(f"{hand}: {decimal_text(weight)}" for hand, weight in entries) or "AsAh: 0")
