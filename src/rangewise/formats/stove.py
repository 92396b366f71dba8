"""PokerStove and Equilab: `77+,ATs+,KQo,A5s-A4s`, with no weights. Our own notation reads it, but for braces."""

import re

from rangewise.cards.games import Game
from rangewise.cards.weights import HandWeights
from rangewise.formats.losses import ExportedText, LossyExport
from rangewise.formats.translation import read_terms, terms_between
from rangewise.notation.reader import Parsed
from rangewise.notation.writing.two_cards import two_card_terms

_CLASS = "[2-9TJQKA]{2}[so]?"
TERM = rf"(?:(?:[2-9TJQKA][cdhs]){{2}}|{_CLASS}(?:\+|-{_CLASS})?)"

_LIST = re.compile(rf"\s*(?:{TERM}(?:[,\s]++|\Z))++", re.IGNORECASE)
_IN_BRACES = re.compile(rf"\s*+\{{\s*+(?:random|{TERM}(?:[,\s]++{TERM})*+)\s*+\}}\s*+", re.IGNORECASE)


def recognises(text: str, game: Game) -> bool:
    """PokerStove's results put a range in braces. In our notation they would give `QQ` or `AKs` another meaning."""
    return bool(_IN_BRACES.fullmatch(text))


def read(text: str, game: Game) -> Parsed:
    inside = terms_between(text, text.index("{") + 1, text.rindex("}"))
    return read_terms(text, [inside._replace(terms="*") if inside.terms.lower() == "random" else inside], game)


def describes(text: str) -> bool:
    return bool(_LIST.fullmatch(text))


def write(weights: HandWeights) -> ExportedText:
    export = LossyExport("stove", weights).unweighted()
    if not len(weights):
        return ExportedText("", ("The stove format cannot say that a range is empty, so there is no text.",))
    return ExportedText(",".join(term for term, _ in two_card_terms(export.weights)), export.losses)
