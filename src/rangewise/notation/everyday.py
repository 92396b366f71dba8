"""Everyday terms of two-card games (`AKs`, `22+`, `A5s-A2s`, `Kxo`), and plain lists of them, which need no grammar.

A set of hands is an integer here, with a bit for each hand index, because that is the quickest union Python has.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools
from rangewise.cards.deck import CARD_NAMES, RANKS, SUITS
from rangewise.cards.games import HOLDEM, Game
from rangewise.cards.weights import HandWeights, deck_hands
from rangewise.limits import MAX_TERMS
from rangewise.notation.advice.notes import sentences, two_frequencies_note
from rangewise.notation.parsed import Parsed
from rangewise.notation.source import AT_WEIGHT, FREQUENCY, Note, SourceError
from rangewise.notation.syntax import notation_advice

_ACE = len(RANKS) - 1
_RANK = "[2-9TJQKA]"
_END = re.compile(rf"({_RANK})(?: *({_RANK})|({_RANK}|X)([SO])|([CDHS]) *({_RANK})([CDHS]))")
_DASHED_HAND = re.compile(rf"({_RANK}[CDHS]?) *- *({_RANK}[CDHSO]?) *(\+?)")
_SHORT_SPAN = re.compile(rf"({_RANK})({_RANK})([SO]?) *- *({_RANK})([SO]?)")
_ANY_LOWER = -1  # the `x` of `Axs`
_BYTES = -(-HOLDEM.index_count // 8)
_LONGEST_TEXT = 50_000  # holds every hand with a long frequency
_IS_AT_WEIGHT = re.compile(AT_WEIGHT).fullmatch
_IS_FREQUENCY = re.compile(FREQUENCY).fullmatch
_MAY_BE_DECIMAL_COMMA = re.compile(r": *[01],[0-9]+ *(?:,|$)").search


class EverydayTerm(NamedTuple):
    hands: int
    note: Note | None = None


class _HandClass(NamedTuple):
    first: int
    second: int
    suits: str  # "", "s", "o", or one suit for each card

    def __str__(self) -> str:
        first, second = RANKS[self.first], "x" if self.second == _ANY_LOWER else RANKS[self.second]
        if len(self.suits) == 2:
            return first + self.suits[0] + second + self.suits[1]
        return first + second + self.suits

    def high_first(self) -> "_HandClass":
        return self if self.first >= self.second else _HandClass(self.second, self.first, self.suits[::-1])


def everyday_term(term: str) -> EverydayTerm | None:
    """The hands of one everyday term, or None if it is not one. An error's place is the whole term.

    >>> everyday_term("AJs+").hands.bit_count()
    12
    """
    if hands := plain_names().get(term):
        return EverydayTerm(hands)
    if "xO" in term:  # in that mix of cases, a suit variable and a rank variable
        return None
    left, dash, right = term.upper().replace("10", "T").partition("-")
    if not dash and left.endswith("+"):
        start = _read_class(left[:-1], term)
        return start and _and_better(start.high_first())
    start = _read_class(left, term)
    if start is None:
        return _dashed_hand(term) if dash else None
    if not dash:
        return EverydayTerm(_hands(start))
    if not right:
        return EverydayTerm(_and_worse(start.high_first()))
    stop = _read_class(right, term)
    if stop is None:
        _refuse_short_span(f"{left}-{right}".strip(), term)
    return stop and EverydayTerm(_span(start, stop, term))


@cache
def plain_names() -> dict[str, int]:
    """The hands called `AsKh`, `AKs`, `AKo`, `AK` or `AA`, the higher card first."""
    names: dict[str, int] = {}
    bit = 1
    for high, high_name in enumerate(CARD_NAMES):
        for low_name in CARD_NAMES[:high]:
            names[high_name + low_name] = bit
            ranks = high_name[0] + low_name[0]
            names[ranks] = names.get(ranks, 0) | bit
            if high_name[0] != low_name[0]:
                shape = ranks + ("s" if high_name[1] == low_name[1] else "o")
                names[shape] = names.get(shape, 0) | bit
            bit <<= 1
    return names


def _read_class(text: str, term: str) -> _HandClass | None:
    match = _END.fullmatch(text.strip())
    if match is None:
        return None
    first, bare, shaped, shape, first_suit, suited, second_suit = match.groups("")
    found = _HandClass(
        RANKS.find(first), RANKS.find(bare or shaped or suited), (shape + first_suit + second_suit).lower()
    )
    if found.first == found.second and shape:
        advice = f"Write {first * 2}" + notation_advice("generic", ", or pass {} for the strict reading") + "."
        raise SourceError(f"{found} is no hand: a pair is not called suited or offsuit", 0, len(term), advice)
    if found.first == found.second and first_suit and first_suit == second_suit:
        raise SourceError(f"{first}{first_suit.lower()} appears twice", 0, len(term))
    return found


def _hands(hand_class: _HandClass) -> int:
    first, second, suits = hand_class
    if second == _ANY_LOWER:
        return sum(_hands(_HandClass(first, lower, suits)) for lower in range(first))
    if len(suits) == 2:
        low, high = sorted((4 * first + SUITS.index(suits[0]), 4 * second + SUITS.index(suits[1])))
        return 0 if low == high else 1 << high * (high - 1) // 2 + low
    return _run(first, second, suits, 0, 0, 1)


def _run(first: int, second: int, suits: str, first_step: int, second_step: int, count: int) -> int:
    """The hands of `count` classes, each a step from the last."""
    names = plain_names()
    hands = 0
    for _ in range(count):
        if second == _ANY_LOWER or len(suits) == 2:
            hands |= _hands(_HandClass(first, second, suits))
        else:
            ranks = RANKS[first] + RANKS[second] if first > second else RANKS[second] + RANKS[first]
            hands |= names.get(ranks + suits, 0)
        first += first_step
        second += second_step
    return hands


def _and_better(start: _HandClass) -> EverydayTerm:
    top, kicker, suits = start
    rungs = _ACE - top + 1
    if kicker == top:
        return EverydayTerm(_run(*start, 1, 1, rungs))
    if kicker == _ANY_LOWER:
        return EverydayTerm(_run(*start, 1, 0, rungs))
    if kicker < top - 1 or top == _ACE:
        return EverydayTerm(_run(*start, 0, 1, top - kicker))
    ladder = f"{start}+ is read as the ladder from {start} up to {_HandClass(_ACE, _ACE - 1, suits)}."
    return EverydayTerm(_run(*start, 1, 1, rungs), Note("ladder", ladder))


def _and_worse(start: _HandClass) -> int:
    top, kicker, _ = start
    if kicker == _ANY_LOWER:
        return _run(*start, -1, 0, top + 1)
    return _run(*start, -1 if kicker == top else 0, -1, kicker + 1)


def _refuse_short_span(span: str, term: str) -> None:
    """`A2s-5s` and `JJ-9`."""
    if match := _SHORT_SPAN.fullmatch(span):
        first, second, shape, last, last_shape = match.groups()
        shape = (shape or last_shape).lower()
        full = f"{first}{second}-{last}{last}" if first == second else f"{first}{second}{shape}-{first}{last}{shape}"
        raise SourceError("the two ends of a span need the same number of cards", 0, len(term), f"Write {full}.")


def _span(start: _HandClass, stop: _HandClass, term: str) -> int:
    problem = "the two ends of a span need the same suits"
    for one, other in ((start, stop), (start.high_first(), stop.high_first())):
        if one.suits == other.suits and (one.second == _ANY_LOWER) == (other.second == _ANY_LOWER):
            problem = "the ranks that change in a span must move together, by the same number of steps"
            first_move, second_move = other.first - one.first, other.second - one.second
            if first_move == second_move or not first_move or not second_move:
                move = first_move or second_move
                way = 1 if move > 0 else -1
                return _run(*one, way if first_move else 0, way if second_move else 0, abs(move) + 1)
    advice = f"Spans look like A5s-A2s, T9s-65s or 99-66. For just these two, write {start},{stop}."
    if start[:2] == stop[:2]:
        advice = f"To take one from the other, write {start}!{stop}."
    elif start.first == stop.first and {start.suits, stop.suits} in ({"", "s"}, {"", "o"}):
        suits = start.suits or stop.suits
        advice = f"Write {start._replace(suits=suits)}-{stop._replace(suits=suits)}, or {start},{stop} for just these."
    raise SourceError(problem, 0, len(term), advice)


def _dashed_hand(term: str) -> EverydayTerm | None:
    match = _DASHED_HAND.fullmatch(term.upper().replace("10", "T"))
    hand = match and _read_class(match[1] + match[2], term)
    if not match or not hand:
        return None
    if match[3]:
        better = _and_better(hand.high_first())
        return EverydayTerm(better.hands, better.note or Note("dashed hand", f"{term} is read as {hand}+."))
    sentence = f"{term} is read as the hand {hand}; a span of single cards goes in brackets, as in [A-Q]."
    return EverydayTerm(_hands(hand), Note("dashed hand", sentence))


def read_everyday_list(text: str, game: Game, holding: Callable[[str], Bools | None] | None = None) -> Parsed | None:
    """The weights and notes that the grammar would give, or None for any text that needs the grammar.

    `holding` gives the hands that have a holding, or None for any other term.
    """
    if len(text) > _LONGEST_TEXT or len(terms := text.split(",")) > MAX_TERMS:
        return None
    mark = "@" if "@" in text else ":" if ":" in text else ""
    if mark == ":" and _MAY_BE_DECIMAL_COMMA(text):
        return None
    vocabulary, deck = _vocabulary(), _hand_bits(deck_hands(game)) if game.lowest_rank else 0
    by_weight: dict[str, int] = {}
    notes: list[Note] = []
    weight = ""
    for term in terms:
        if mark:
            term, found, weight = term.partition(mark)
            weight = found + weight
        hands = vocabulary.get(term := term.strip(" ")) or _rarer_term(term, notes)
        if not hands and holding and (mask := holding(term)) is not None:
            hands = _hand_bits(mask)
        if deck:
            hands &= deck
        if not hands:
            return None
        by_weight[weight] = by_weight.get(weight, 0) | hands
    if not mark:
        return Parsed(
            HandWeights.from_hands(game, hand_mask(by_weight[""]).nonzero()[0]), sentences(notes) if notes else ()
        )
    return _weighted(by_weight, mark, game, notes)


def hand_mask(hands: int) -> Bools:
    """One truth value for each bit of a set of two-card hands."""
    return _bits(hands.to_bytes(_BYTES, "little"))[: HOLDEM.index_count]


def _bits(packed: bytes) -> Bools:
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(np.bool_)


@cache
def _vocabulary() -> dict[str, int]:
    """The usual spelling of every hand, class and class with a plus that needs no note."""
    vocabulary = {"*": (1 << HOLDEM.index_count) - 1, **plain_names()}
    for name in plain_names():
        if name[1] in RANKS and (term := everyday_term(name + "+")) and not term.note:
            vocabulary[name + "+"] = term.hands
    return vocabulary


def _hand_bits(mask: Bools) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _rarer_term(text: str, notes: list[Note]) -> int:
    try:
        term = everyday_term(text) if text.isascii() and text.isprintable() else None
    except SourceError:
        return 0
    if term and term.note:
        notes.append(term.note)
    return term.hands if term else 0


def _weighted(by_spelling: dict[str, int], mark: str, game: Game, notes: list[Note]) -> Parsed | None:
    by_weight: dict[float, int] = {}
    for spelling, hands in by_spelling.items():
        number = spelling[1:].strip(" ")
        if mark == "@" and _IS_AT_WEIGHT(number):
            weight = int(number) / 100
        elif mark == ":" and (not spelling or _IS_FREQUENCY(number)):
            weight = float(number or 1)
        else:
            return None
        by_weight[weight] = by_weight.get(weight, 0) | hands
    weights = sorted(by_weight, reverse=True)
    seen = repeated = 0
    layers = []
    for weight in weights:
        hands = by_weight[weight]
        layers.append((hands & ~seen).to_bytes(_BYTES, "little"))
        repeated |= hands & seen
        seen |= hands
    if repeated and mark == ":":
        notes.append(two_frequencies_note(repeated.bit_length() - 1, game))
    layer, hand = np.divmod(_bits(b"".join(layers)).nonzero()[0], 8 * _BYTES)
    dense = np.zeros(game.index_count)
    dense[hand] = np.array(weights)[layer]
    (listed,) = (dense > 0).nonzero()
    return Parsed(HandWeights.from_hands(game, listed, dense[listed]), sentences(notes) if notes else ())
