"""The tokens of one operand: a percent, a holding, an everyday term, or the cards and signs of a pattern."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rangewise.cards.games import Game
from rangewise.notation.advice import guards
from rangewise.notation.advice.notes import Note
from rangewise.notation.advice.pattern_notes import pattern_notes
from rangewise.notation.everyday import Everyday, everyday_term
from rangewise.notation.patterns import Card
from rangewise.notation.percents import read_percent
from rangewise.notation.source import SourceError
from rangewise.notation.syntax import notation_advice
from rangewise.notation.tree import Holding, Node, TwoCardHands

_CARD = r"([2-9A-BE-GI-RT-V*]|10)([CDHSW-Z]?)|([CDHSW-Z])"
_CARD_OR_SIGN = re.compile(rf"{_CARD}|[^ \n]", re.IGNORECASE)
_ONE_CARD = re.compile(_CARD, re.IGNORECASE)
_LIST_OR_SPAN = re.compile(r"\[(?:[^\],]*,[^\]]*|([^\]+-]*)[^\]]*)\]")
_HOLDING = re.compile(r"([a-z_]{3,}) *([+-]?)")
_EVERY_HAND = ("random", "any")
_SIGNS = {
    "[": "OPEN_LIST",
    "]": "CLOSE_LIST",
    "{": "OPEN_BRACE",
    "}": "CLOSE_BRACE",
    "+": "PLUS",
    "-": "DASH",
    ",": "COMMA",
}


class Lexeme(NamedTuple):
    kind: str  # a terminal of the grammar
    start: int
    end: int
    value: object = None


def any_hand(start: int, end: int) -> Lexeme:
    return Lexeme("CARD", start, end, Card("*", "", start, end))


@dataclass(frozen=True)
class Reading:
    """Plain text, and how it is read. A board keeps the spellings and word guards of `auto`, but not its terms."""

    text: str
    game: Game
    notes: list[Note]
    strict: bool
    for_board: bool = False

    @property
    def auto(self) -> bool:
        return not self.strict and not self.for_board


def operand_lexemes(reading: Reading, start: int, end: int) -> list[Lexeme]:
    text = reading.text
    if not reading.strict and text[start:end].lower() in _EVERY_HAND:
        return [any_hand(start, end)]
    if node := _named(reading, start, end):
        return [Lexeme("NAMED", start, end, node)]
    if not reading.strict:
        guards.refuse_words(text, start, end)
    if reading.auto:
        guards.refuse_pattern(text, start, end, reading.game.hole_cards)
        reading.notes.extend(pattern_notes(text, start, end, reading.game))
    return [_card_or_sign(match, reading.strict) for match in _CARD_OR_SIGN.finditer(text, start, end)]


def is_whole(reading: Reading, start: int, end: int) -> bool:
    """Whether the text there is a whole hand or class, to which no card can be added."""
    if reading.game.hole_cards == 2:
        return _everyday(reading.text, start, end) is not None
    piece = reading.text[start:end]
    first_end = re.split("[+-]", _LIST_OR_SPAN.sub(lambda span: f" {span[1] or '*'} ", piece))[0]
    return len(_ONE_CARD.findall(first_end)) == reading.game.hole_cards and not guards.NO_CARD_LETTER.search(piece)


def _named(reading: Reading, start: int, end: int) -> Node | None:
    written = reading.text[start:end]
    if "%" in written:
        if reading.for_board:
            raise SourceError("a board takes no percent", start, end)
        return read_percent(reading.text, start, end, strict=reading.strict)
    if not reading.auto:
        return None
    if reading.game.hole_cards == 2 and (term := _everyday(reading.text, start, end)):
        if term.note:
            reading.notes.append(term.note)
        return TwoCardHands(start, end, term.hands)
    match = _HOLDING.fullmatch(written.lower())
    if match and guards.NO_CARD_LETTER.search(match[1]):
        from rangewise.strength.holdings import HOLDING_WORDS

        if match[1] in HOLDING_WORDS:
            return Holding(start, end, match[1] + match[2])
        if match[1].replace("_", "").removesuffix("s") == "underpair":  # its error lists the choices
            return Holding(start, end, "underpair")
    return None


def _everyday(text: str, start: int, end: int) -> Everyday | None:
    try:
        return everyday_term(text[start:end])
    except SourceError as fault:
        raise SourceError(fault.problem, start, end, fault.suggestion) from None


def _card_or_sign(match: re.Match[str], strict: bool) -> Lexeme:
    rank, suit, bare_suit = match.groups("")
    if (rank or bare_suit) and not (strict and rank == "10"):
        card = Card(rank.upper().replace("10", "T") or "*", (suit or bare_suit).lower(), *match.span())
        return Lexeme("CARD", *match.span(), card)
    if match[0] in _SIGNS:
        return Lexeme(_SIGNS[match[0]], *match.span())
    if strict and match[0][0] in "01.":
        advice = "Generic notation writes ten as T and weights as @50."
        advice += notation_advice("auto", " {} also reads 10 and :0.5.")
    elif match[0] in "01=" or (match[0] == "." and match.string[match.end() : match.end() + 1].isdigit()):
        advice = "A frequency follows its hand after a colon, as in AA:0.5, and the best hands are written as in 15%."
    elif match[0] in "/&|":
        advice = "A comma means either term, and a colon both."
    elif match[0] == '"':
        advice = "Leave the quotes out."
    else:
        advice = "Ranks are 2-9, T, J, Q, K and A, and suits are c, d, h and s."
    raise SourceError(f"{match[0]!r} is not a card", *match.span(), advice)
