"""Plain text in `auto` or `generic` notation to its tree, and the signs that a text is prose instead."""

import re
from collections.abc import Iterator

from rangewise.cards.games import Game
from rangewise.notation.advice.pattern_notes import RANK, SUITS_FIRST, suits_last
from rangewise.notation.context import ReadContext
from rangewise.notation.lexer import Lexer
from rangewise.notation.source import SourceError
from rangewise.notation.syntax import notation_advice
from rangewise.notation.tree import Chain, Expression, Pattern, Union, Weighted

_CARD = r"(?:10|[2-9TJQKAX])[cdhs]?"
_PERCENT = r"[0-9.]{1,62} *%"
# Each sign comes with characters of which it needs one, so that a huge list of hands is not searched.
_SIGNS_OF_PROSE = (
    ("uU", r"[\w*+][\s-]+(?:suited|off[ -]?suit(?:ed)?|unsuited|double[ -]?suited)\b"),
    ("%", rf"[\w*+\]}}]\s*\(\s*{_PERCENT}\s*\)"),  # A-A (25%)
    ("%", rf"[\]}}]\s*-\s*{_PERCENT}"),  # [...] - 75%
    ("%", rf"[\w*+)]\s*\({_CARD}-?{_CARD}(?:[^()%]{{0,200}}\w)?[ -]{{1,9}}{_PERCENT}"),  # A-J (AcJc 20%)
    ("-", rf"(?<![\w\[]){_CARD}-{_CARD}-{_CARD}\b"),  # A-A-K-K
)


def is_plainly_prose(text: str) -> bool:
    return any(
        any(char in text for char in needed) and re.search(sign, text, re.IGNORECASE)
        for needed, sign in _SIGNS_OF_PROSE
    )


def range_tree(context: ReadContext) -> Expression:
    text, game, strict = context.text, context.game, context.strict
    lexemes = Lexer(context).lexemes()
    if len(lexemes) == 1 and isinstance(
        lexemes[0].value, Expression
    ):  # a flat list, a percent or a holding needs no grammar
        return lexemes[0].value
    from rangewise.notation.grammar import parse

    tree = parse(text, lexemes)
    for pattern in _patterns_in(tree):
        if (count := len(pattern.shapes[0].slots)) > game.hole_cards:
            problem = f"this is {count} cards, but {game.title} hands have {game.hole_cards}"
            raise SourceError(
                problem, pattern.start, pattern.end, _advice(text[pattern.start : pattern.end], game, strict)
            )
    return tree


def _patterns_in(node: Expression) -> Iterator[Pattern]:
    waiting = [node]
    while waiting:
        match waiting.pop():
            case Pattern() as pattern:
                yield pattern
            case Weighted(inner=inner):
                waiting.append(inner)
            case Union(terms=terms):
                waiting += reversed(terms)
            case Chain(kept=kept, dropped=dropped):
                waiting += reversed(kept + dropped)


def _advice(written: str, game: Game, strict: bool) -> str:
    if game.hole_cards == 2 and (match := re.fullmatch(r"([2-9TJQKA])([2-9TJQKA])([cdhs])([cdhs])", written)):
        return f"Each suit follows its own rank: write {match[1]}{match[3]}{match[2]}{match[4]}."
    if SUITS_FIRST.fullmatch(written):
        return f"Each suit follows its own rank: write {suits_last(written)}."
    if match := re.fullmatch(rf"({RANK}[cdhs])[xX]([cdhs])", written):
        return f"A card of any rank is *: write {match[1]}*{match[2]}."
    if not strict and game.hole_cards == 2 and re.fullmatch(rf"{RANK}{{2}} +s", written):
        return f"Suited has no space: write {written.replace(' ', '')}."
    if " " in written:
        return "Put commas between terms."
    if strict and game.hole_cards == 2 and written.rstrip("+-").endswith("o"):
        return "Generic notation writes offsuit as AK:xy or AK$o" + notation_advice("auto", "; {} reads AKo") + "."
    return "Put commas between terms, or choose the game (such as omaha) that deals this many cards."
