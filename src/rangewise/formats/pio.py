"""PioSolver's formats, and TexasSolver's, which is cut down from them.

Our own notation reads the text, `AA,99:0.6,AJo:0.2`, alone or in a tree or script. A script may instead give 1,326
weights in the order of our hand index, `2d2c 2h2c 2h2d 2s2c ...`. TexasSolver takes whole classes only.
"""

import re

import numpy as np

from rangewise.cards.games import Game
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights, deck_hands
from rangewise.errors import RangewiseError
from rangewise.formats.losses import ExportedText, LossyExport
from rangewise.formats.numbers import decimal_text, read_weights
from rangewise.formats.stove import TERM
from rangewise.formats.translation import NamedRange
from rangewise.notation.reader import Parsed
from rangewise.notation.writing.two_cards import two_card_terms

_LIST = re.compile(rf"\s*(?:{TERM}(?::\s*[0-9.e-]++)?(?:[,\s]++|\Z))++", re.IGNORECASE)
_TREE_RANGE = re.compile(r"^[ \t]*+#Range([01])#(.*)", re.IGNORECASE | re.MULTILINE)
_SCRIPT_RANGE = re.compile(r"^[ \t]*+set_range[ \t]++(OOP|IP)\b(.*)", re.IGNORECASE | re.MULTILINE)
_SEATS = {"0": "OOP", "1": "IP"}
_CLASSES = 169
_FEWEST_NUMBERS = 100
_ONLY_NUMBERS = re.compile(r"[0-9.,;eE+\-\s]+")
_NO_RANK = re.compile(r"[0.]|1(?!0)")
_TEXAS_DROPS = 0.005  # weights of this and less
_TEXAS_COMMAND = re.compile(r"^[ \t]*+set_range_(ip|oop)\b[ \t]*(.*)", re.IGNORECASE | re.MULTILINE)


def describes(text: str) -> bool:
    return bool(_LIST.fullmatch(text))


def entries(text: str) -> list[NamedRange]:
    """A saved tree may give its ranges in both forms, and then the script's lines only repeat them."""
    if "#" in text and (tree := [NamedRange(_SEATS[line[1]], *line.span(2)) for line in _TREE_RANGE.finditer(text)]):
        return tree
    return [NamedRange(line[1].upper(), *line.span(2)) for line in _SCRIPT_RANGE.finditer(text)] if "_" in text else []


def write(weights: HandWeights) -> ExportedText:
    terms = two_card_terms(weights, "none") or [("AA", 0.0)]
    return ExportedText(",".join(term if weight == 1 else f"{term}:{decimal_text(weight)}" for term, weight in terms))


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


def write_numbers(weights: HandWeights) -> ExportedText:
    return ExportedText(" ".join(map(decimal_text, weights.dense().tolist())))


def _numbers(text: str) -> list[str]:
    spaced = [number.strip(",") for number in text.replace(";", " ").split()]
    has_decimal_commas = len(spaced) in (_CLASSES, 1326) and "." not in text
    return spaced if has_decimal_commas else text.replace(";", " ").replace(",", " ").split()


def _fault(place: int, problem: str) -> RangewiseError:
    return RangewiseError(f"number {place + 1:,} ({hand_names(np.array([place]), 2)[0]}): {problem}")


def texas_entries(text: str) -> list[NamedRange]:
    return [NamedRange(line[1].upper(), *line.span(2)) for line in _TEXAS_COMMAND.finditer(text)] if "_" in text else []


def write_texas(weights: HandWeights) -> ExportedText:
    export = LossyExport("texassolver", weights).by_class().above(_TEXAS_DROPS)
    return ExportedText(write(export.weights).text, export.losses)
