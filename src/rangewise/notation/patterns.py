"""What a pattern of generic syntax asks of a hand: cards, spans, lists and braces become slots for its cards."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple, TypeAlias

from rangewise.cards.deck import RANKS, SUITS
from rangewise.errors import LimitError
from rangewise.notation.source import SourceError

ANY_RANK = (1 << len(RANKS)) - 1
SUIT_VARIABLES = "wxyz"

_ANY_SUIT = (1 << len(SUITS)) - 1
_MAX_SHAPES = 100
_RANK_BY_LETTER = {letter: rank for rank, letter in enumerate(RANKS)}


class PatternCard(NamedTuple):
    """A card as written."""

    rank: str  # in upper case: a rank, a rank variable or "*"
    suit: str  # in lower case: a suit, a suit variable or ""
    start: int
    end: int

    @property
    def variable(self) -> str:
        return "" if self.rank == "*" or self.rank in RANKS else self.rank


class Span(NamedTuple):
    """Cards whose `moving` ranks are raised together, by 0 to `steps`."""

    lowest: tuple[PatternCard, ...]
    moving: tuple[bool, ...]
    steps: int


class CardList(NamedTuple):
    cards: tuple[PatternCard, ...]


class Braces(NamedTuple):
    parts: tuple["Part", ...]


Part: TypeAlias = PatternCard | Span | CardList | Braces


class Slot(NamedTuple):
    """The conditions on one card. Two equal slots can swap their cards."""

    ranks: int = ANY_RANK  # a bit for each rank allowed
    suit: str = ""
    variable: str = ""
    suits_by_rank: tuple[int, ...] = ()  # for a list whose suits vary: at each rank, a bit for each suit allowed
    span: int = -1  # the slots of one span all stand equally far above their `lowest` rank
    lowest: int = 0
    braces: int = -1  # slots within the same braces have different ranks


class SlotPattern(NamedTuple):
    slots: tuple[Slot, ...]
    written_suits: frozenset[str]  # which no suit variable may take


FREE = Slot()


def span_between(first: list[PatternCard], last: list[PatternCard]) -> Span:
    start, end = first[0].start, last[-1].end
    advice = "Spans look like KQJT-T987, AK-A2 or [A-J]."
    if len(first) != len(last):
        raise SourceError("the two ends of a span need the same number of cards", start, end, advice)
    moves = []
    for one, other in zip(first, last, strict=True):
        if one.suit != other.suit:
            raise SourceError("the two ends of a span need the same suits", start, end, advice)
        if one.rank != other.rank and not (one.rank in RANKS and other.rank in RANKS):
            raise SourceError("a wildcard or variable must be the same at both ends of a span", start, end, advice)
        moves.append(RANKS.find(other.rank) - RANKS.find(one.rank))
    if len(set(moves) - {0}) > 1:
        problem = "the ranks that change in a span must move together, by the same number of steps"
        raise SourceError(problem, start, end, advice)
    _refuse_repeats(first)
    _refuse_repeats(last)
    return Span(tuple(first if sum(moves) > 0 else last), tuple(map(bool, moves)), max(map(abs, moves)))


def open_span(cards: list[PatternCard], *, upwards: bool) -> Span:
    """`cards+` or `cards-`."""
    ranks = [RANKS.index(card.rank) for card in cards if card.rank in RANKS]
    if not ranks:
        problem = f"{'+' if upwards else '-'} needs a written rank to {'raise' if upwards else 'lower'}"
        raise SourceError(problem, cards[0].start, cards[-1].end + 1, "Write it as in QQ+ or 99-.")
    _refuse_repeats(cards)
    steps = len(RANKS) - 1 - max(ranks) if upwards else min(ranks)
    span = Span(tuple(cards), tuple(card.rank in RANKS for card in cards), steps)
    return span if upwards else span._replace(lowest=_raised(span, -steps))


def shapes_of_span(span: Span) -> tuple[SlotPattern, ...]:
    """A span outside brackets is short for a list of patterns, so at each step its ranks block the rank variables."""
    if any(card.variable for card in span.lowest):
        return tuple(shape for step in range(span.steps + 1) for shape in _shapes(_raised(span, step)))
    return _shapes((span,))


def shapes_of(parts: tuple[Part, ...]) -> tuple[SlotPattern, ...]:
    _refuse_repeats([card for card, _ in _outside_braces(parts, -1) if isinstance(card, PatternCard)])
    return _shapes(parts)


def card_count(parts: tuple[Part, ...]) -> int:
    return sum(len(part.lowest) if isinstance(part, Span) else 1 for part, _ in _outside_braces(parts, -1))


def _shapes(parts: tuple[Part, ...]) -> tuple[SlotPattern, ...]:
    choices: list[list[Slot]] = []  # for each card; only a list with variables offers more than one
    written_ranks, written_suits = 0, set()
    for number, (part, braces) in enumerate(_outside_braces(parts, -1)):
        if isinstance(part, CardList):
            choices.append([slot._replace(braces=braces) for slot in _list_slots(part)])
            continue
        span = part if isinstance(part, Span) else Span((part,), (False,), 0)
        for card, moves in zip(span.lowest, span.moving, strict=True):
            slot = _card_slot(card, braces)
            written_suits.add(card.suit)
            if moves:
                slot = slot._replace(ranks=slot.ranks * ((2 << span.steps) - 1))
                if sum(span.moving) > 1:
                    slot = slot._replace(span=number, lowest=RANKS.index(card.rank))
            elif card.rank in RANKS:
                written_ranks |= slot.ranks
            choices.append([slot])
    if prod(map(len, choices)) > _MAX_SHAPES:
        raise LimitError(f"one pattern's lists combine their variables in more ways than the limit of {_MAX_SHAPES}")
    suits = frozenset(written_suits.intersection(SUITS))
    return tuple(
        SlotPattern(
            tuple(slot._replace(ranks=ANY_RANK & ~written_ranks) if slot.variable else slot for slot in slots), suits
        )
        for slots in product(*choices)
    )


def _outside_braces(parts: tuple[Part, ...], braces: int) -> Iterator[tuple[PatternCard | Span | CardList, int]]:
    """Each part with the number of its outermost braces: inner ones ask nothing more."""
    for number, part in enumerate(parts):
        if isinstance(part, Braces):
            yield from _outside_braces(part.parts, number if braces < 0 else braces)
        else:
            yield part, braces


def _card_slot(card: PatternCard, braces: int = -1) -> Slot:
    rank = _RANK_BY_LETTER.get(card.rank)
    return Slot(ANY_RANK if rank is None else 1 << rank, card.suit, card.variable, braces=braces)


def _list_slots(card_list: CardList) -> list[Slot]:
    """One slot for all the cards without variables, and one for each use of variables."""
    suits_by_rank = [0] * len(RANKS)
    ranks_by_variables: dict[tuple[str, str], int] = {}
    for slot in map(_card_slot, card_list.cards):
        if slot.variable or (slot.suit and slot.suit in SUIT_VARIABLES):
            key = (slot.suit, slot.variable)
            ranks_by_variables[key] = ranks_by_variables.get(key, 0) | slot.ranks
            continue
        for rank in range(len(RANKS)):
            if slot.ranks >> rank & 1:
                suits_by_rank[rank] |= 1 << SUITS.index(slot.suit) if slot.suit else _ANY_SUIT
    slots = [Slot(ranks, suit, variable) for (suit, variable), ranks in ranks_by_variables.items()]
    if ranks := sum(1 << rank for rank, suits in enumerate(suits_by_rank) if suits):
        suits_vary = set(suits_by_rank) - {0, _ANY_SUIT}
        slots.append(Slot(ranks, suits_by_rank=tuple(suits_by_rank) if suits_vary else ()))
    return slots


def _raised(span: Span, steps: int) -> tuple[PatternCard, ...]:
    return tuple(
        card._replace(rank=RANKS[RANKS.index(card.rank) + steps]) if moves else card
        for card, moves in zip(span.lowest, span.moving, strict=True)
    )


def _refuse_repeats(cards: list[PatternCard]) -> None:
    seen = set()
    for rank, suit, start, end in cards:
        if rank in RANKS and suit and suit in SUITS:
            if rank + suit in seen:
                raise SourceError(f"{rank}{suit} appears twice", start, end)
            seen.add(rank + suit)
