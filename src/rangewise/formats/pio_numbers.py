"""PioSolver's scripts: 1,326 weights in the order of our hand index, `2d2c 2h2c 2h2d 2s2c ...`."""

import re

import numpy as np

from rangewise.cards.games import Game
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights, deck_hands
from rangewise.errors import RangewiseError
from rangewise.formats.losses import ExportedText
from rangewise.formats.numbers import decimal_text, read_weights
from rangewise.notation.reader import Parsed

_CLASSES = 169
_FEWEST_NUMBERS = 100
_ONLY_NUMBERS = re.compile(r"[0-9.,;eE+\-\s]+")
_NO_RANK = re.compile(r"[0.]|1(?!0)")


def recognises(text: str, game: Game) -> bool:
    return bool(_ONLY_NUMBERS.fullmatch(text) and _NO_RANK.search(text)) and len(_numbers(text)) >= _FEWEST_NUMBERS


def read(text: str, game: Game) -> Parsed:
    numbers = _numbers(text)
    if len(numbers) == _CLASSES:
        raise RangewiseError(
            "169 numbers are one for each class of hands, but the order of the classes in this form is not established."
            " Copy the range as text (AA,KK:0.5), as 1,326 numbers, or as a grid of 13 lines."
        )
    if len(numbers) != game.index_count:
        raise RangewiseError(f"a list of numbers needs one for each of 1,326 hands, but this has {len(numbers):,}")
    weights, notes = read_weights(numbers, _fault)
    for hand in np.flatnonzero((weights > 0) & ~deck_hands(game))[:1]:
        raise _fault(int(hand), "this hand has a weight, but is not in the game's deck")
    return Parsed(HandWeights.from_dense(game, weights), notes)


def write(weights: HandWeights) -> ExportedText:
    return ExportedText(" ".join(map(decimal_text, weights.dense().tolist())))


def _numbers(text: str) -> list[str]:
    spaced = [number.strip(",") for number in text.replace(";", " ").split()]
    has_decimal_commas = len(spaced) in (_CLASSES, 1326) and "." not in text
    return spaced if has_decimal_commas else text.replace(";", " ").replace(",", " ").split()


def _fault(place: int, problem: str) -> RangewiseError:
    return RangewiseError(f"number {place + 1:,} ({hand_names(np.array([place]), 2)[0]}): {problem}")
