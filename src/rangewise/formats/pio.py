"""PioSolver and postflop-solver: `AA,99:0.6,AJo:0.2`, which our own notation reads, and trees and scripts."""

import re

from rangewise.cards.weights import HandWeights
from rangewise.formats.losses import ExportedText
from rangewise.formats.numbers import decimal_text
from rangewise.formats.stove import TERM
from rangewise.formats.translation import NamedRange
from rangewise.notation.writing.two_cards import two_card_terms

_LIST = re.compile(rf"\s*(?:{TERM}(?::\s*[0-9.e-]++)?(?:[,\s]++|\Z))++", re.IGNORECASE)
_TREE_RANGE = re.compile(r"^[ \t]*+#Range([01])#(.*)", re.IGNORECASE | re.MULTILINE)
_SCRIPT_RANGE = re.compile(r"^[ \t]*+set_range[ \t]++(OOP|IP)\b(.*)", re.IGNORECASE | re.MULTILINE)
_SEATS = {"0": "OOP", "1": "IP"}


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
