"""Push/fold charts, as HoldemResources prints them: `32.8%, 22+ Ax+ K5s+ KTo+ 76s`."""

import re
from collections.abc import Iterator

from rangewise.cards.deck import RANKS
from rangewise.cards.games import Game
from rangewise.errors import TextError
from rangewise.formats.labels import with_label_note
from rangewise.formats.stove import TERM
from rangewise.formats.translation import WeightedTerms, read_terms
from rangewise.notation.reader import Parsed

_FLAGS = re.IGNORECASE | re.ASCII
_ANY_KICKER = r"[2-9TJQKA]x\+?"
_LABEL = r"(?P<label>[0-9]{1,3}(?:[.,][0-9]+)?%)(?:\s*,\s*|\s+)"
_CHART = re.compile(
    rf"\s*+(?:{_LABEL})?(?P<terms>(?P<any>any two)|(?:(?:{TERM}|{_ANY_KICKER})(?:\s++|(?=,|\Z))){{2,}}+)[,\s]*+", _FLAGS
)
_CLIMBING = re.compile(r"x\+", _FLAGS)
_WORD = re.compile(r"\S+")


def recognises(text: str, game: Game) -> bool:
    chart = _CHART.fullmatch(text)
    return bool(chart and (chart["label"] or chart["any"] or _CLIMBING.search(text)))


def read(text: str, game: Game) -> Parsed:
    chart = _CHART.fullmatch(text)
    assert chart
    parts = [WeightedTerms("*", chart.start("any"))] if chart["any"] else _parts(text, *chart.span("terms"), game)
    parsed = read_terms(text, parts, game)
    return with_label_note(parsed, f"leading {chart['label']}") if chart["label"] else parsed


def _parts(text: str, start: int, end: int, game: Game) -> Iterator[WeightedTerms]:
    spelled_out = set()  # the top ranks of unpaired terms so far
    has_climbed = False
    for word in _WORD.finditer(text, start, end):
        first, second = word[0][0].upper(), word[0][1].upper()
        if second != "X":
            if second in RANKS and second != first:
                spelled_out.add(max(RANKS.index(first), RANKS.index(second)))
            yield WeightedTerms(word[0], word.start())
            continue
        rank = RANKS.index(first)
        if rank < game.lowest_rank:
            raise TextError(f"{first} is not in this game's deck", text, *word.span())
        past_top = rank + 1
        if word[0].endswith("+"):
            stops = [other for other in spelled_out if other > rank and has_climbed]
            past_top, has_climbed = min(stops, default=len(RANKS)), True
        for top in range(max(rank, game.lowest_rank + 1), past_top):
            yield WeightedTerms(f"{RANKS[top]}{RANKS[top - 1]}-{RANKS[top]}{RANKS[game.lowest_rank]}", word.start())
