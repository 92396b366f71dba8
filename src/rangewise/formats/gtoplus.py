"""GTO+ and Flopzilla: `AA-22,[50.0]JTs,KJo[/50.0]`. The tags hold a percent."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rangewise.cards.games import Game
from rangewise.cards.weights import HandWeights
from rangewise.errors import TextError
from rangewise.formats.losses import ExportedText
from rangewise.formats.numbers import decimal_text
from rangewise.formats.translation import WeightedTerms, read_terms, terms_between, weight_between
from rangewise.notation.reader import Parsed
from rangewise.notation.writing.two_cards import two_card_terms

_TAG = re.compile(r"\[(/?) ?([0-9]{1,3}(?:[.,][0-9]+)?) ?%?\]")
# "[5]" and "[5,6]" are also cards in our notation, so it takes a closing tag or a number that is no rank.
_SURE_TAG = re.compile(r"\[/ ?[0-9]|\[(?!10\])[0-9]{2,3}\]|\[[0-9]+\.[0-9]+\]")


def recognises(text: str, game: Game) -> bool:
    return "[" in text and bool(_SURE_TAG.search(text))


def read(text: str, game: Game) -> Parsed:
    return read_terms(text, _parts(text), game)


def write(weights: HandWeights) -> ExportedText:
    by_weight = defaultdict(list)
    for term, weight in two_card_terms(weights, "dash") or [("AA", 0.0)]:
        by_weight[weight].append(term)
    groups = []
    for weight, terms in sorted(by_weight.items(), reverse=True):
        percent = decimal_text(weight, 2) if weight else "0"
        percent += "" if "." in percent else ".0"
        groups.append(",".join(terms) if weight == 1 else f"[{percent}]{','.join(terms)}[/{percent}]")
    return ExportedText(",".join(groups))


def _parts(text: str) -> Iterator[WeightedTerms]:
    position = 0
    tags = _TAG.finditer(text)
    for opening in tags:
        if opening[1]:
            raise TextError("this tag closes a group that was never opened", text, *opening.span())
        closing = next(tags, None)
        if closing is None or not closing[1]:
            raise TextError("this group is not closed", text, *opening.span(), f"End it with [/{opening[2]}].")
        weight = weight_between(text, *opening.span(2), percent=True)
        if weight != weight_between(text, *closing.span(2), percent=True):
            raise TextError(f"this tag does not match the opening [{opening[2]}]", text, *closing.span())
        yield terms_between(text, position, opening.start())
        yield terms_between(text, opening.end(), closing.start(), weight)
        position = closing.end()
    yield terms_between(text, position, len(text))
