"""eval7: a weight before a group, as in `AA, 0.4(KK, QQ), 40%(AK)`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rangewise.cards.deck import RANKS
from rangewise.cards.games import Game
from rangewise.formats.translation import WeightedTerms, read_terms, terms_between, weight_between
from rangewise.notation.reader import Parsed

# Prose has `99 (25%)`, so a group that holds a percent sign is not one of these.
_GROUP = re.compile(r"(?:^|,)\s*+([0-9]++\.?[0-9]*+|\.[0-9]++) ?(%?) ?\(([^()%]*+)\)")
_CONNECTORS = "|".join(f"{low}{high}|{high}{low}" for low, high in pairwise(RANKS))
_CONNECTOR_AND_PLUS = re.compile(rf"\b((?:{_CONNECTORS})[so]?)\+", re.IGNORECASE)


def recognises(text: str, game: Game) -> bool:
    return "(" in text and bool(_GROUP.search(text))


def read(text: str, game: Game) -> Parsed:
    # In eval7 only the kicker rises, so `76s+` is 76s alone and not our ladder.
    return read_terms(text, _parts(_CONNECTOR_AND_PLUS.sub(r"\1 ", text)), game)


def _parts(text: str) -> Iterator[WeightedTerms]:
    position = 0
    for group in _GROUP.finditer(text):
        yield terms_between(text, position, group.start())
        yield terms_between(text, *group.span(3), weight_between(text, *group.span(1), percent=bool(group[2])))
        position = group.end()
    yield terms_between(text, position, len(text))
