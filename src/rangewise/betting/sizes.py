"""Bet sizes as players write them, such as 75%, 2.5x, 300 or allin, and the amount that each means in a hand."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from rangewise.betting.amounts import AmountReader, amount_words, checked_amount
from rangewise.betting.state import BettingState
from rangewise.errors import LimitError, Message, Option, RangewiseError

MAX_SIZES = 20

_RATIO = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)([%x])")
_WITH_THOUSANDS = re.compile(r"[^\w,.]?[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9%x])[^,]*|[^,]+")


class SizeKind(Enum):
    AMOUNT = auto()
    POT_SHARE = auto()
    MULTIPLE = auto()  # of the bet faced
    GEOMETRIC = auto()  # the share of the pot that, bet on each street left, is all in on the last
    ALL_IN = auto()


_NAMED = {"geometric": SizeKind.GEOMETRIC, "allin": SizeKind.ALL_IN, "all-in": SizeKind.ALL_IN, "a": SizeKind.ALL_IN}


@dataclass(frozen=True)
class Size:
    text: str  # as it was written
    kind: SizeKind
    number: float = 0.0  # the amount, the share as a fraction, or the multiple

    def total(self, state: BettingState[float], seat: int, streets_left: int = 1) -> float:
        """What `seat`'s bet on this street comes to, legal or not. `streets_left` counts this street.

        A share of the pot is a call and then that share of the pot as it then stands.

        >>> state = BettingState.start([1000.0, 1000.0], dead=100.0, min_bet=1.0).put(0, 50.0)
        >>> [size.total(state, 1) for size in parse_sizes("50%, 2.5x, 300, allin", "raises")]
        [150.0, 125.0, 300.0, 1000.0]
        """
        pot = state.pot + state.price - state.bets[seat]
        match self.kind:
            case SizeKind.AMOUNT:
                return self.number
            case SizeKind.POT_SHARE:
                return state.price + self.number * pot
            case SizeKind.MULTIPLE:
                return self.number * state.price
            case SizeKind.ALL_IN:
                return state.street_stacks[seat]
            case SizeKind.GEOMETRIC:
                deepest = max(state.street_stacks[other] for other in state.contenders if other != seat)
                behind = max(min(state.street_stacks[seat], deepest) - state.price, 0.0)
                return state.price + pot * (float((1 + 2 * behind / pot) ** (1 / streets_left)) - 1) / 2


def parse_sizes(given: object, name: str | Option, reader: AmountReader | None = None) -> tuple[Size, ...]:
    """The sizes in a number, a text or a list of either, in order. Errors call them `name`.

    `reader` reads the amounts among them, and takes a note when commas could have been read another way.

    >>> [size.number for size in parse_sizes(["33%,75%", "7,300", "12k"], "bet")]
    [0.33, 0.75, 7300.0, 12000.0]
    """
    reader = reader or AmountReader()
    is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | set)
    items = given if is_list and isinstance(given, Iterable) else [given]
    pieces = list(islice((piece for item in items for piece in _pieces(item, name, reader)), MAX_SIZES + 1))
    if len(pieces) > MAX_SIZES:
        raise LimitError(Message(name, f" is limited to {MAX_SIZES} sizes"))
    return tuple(_size(piece, name, reader) for piece in pieces)


def _size(piece: object, name: str | Option, reader: AmountReader) -> Size:
    text = str(piece)
    if kind := _NAMED.get(text.lower()):
        return Size(text, kind)
    if ratio := _RATIO.fullmatch(text.lower()):
        number = checked_amount(float(ratio[1]), name)
        return (
            Size(text, SizeKind.POT_SHARE, number / 100) if ratio[2] == "%" else Size(text, SizeKind.MULTIPLE, number)
        )
    if text.endswith("%"):
        raise RangewiseError(Message(name, f": {text[:40]!r} is not a share of the pot. Write 75% or 33.3%."))
    return Size(text, SizeKind.AMOUNT, reader.read(piece, name))


def _pieces(item: object, name: str | Option, reader: AmountReader) -> Iterator[object]:
    if not isinstance(item, str):
        yield item
        return
    for word in amount_words(item):
        apart, joined = word.split(","), _WITH_THOUSANDS.findall(word)
        is_rising = all(re.fullmatch(r"[1-9][0-9]{0,8}", piece) for piece in apart)
        is_rising = is_rising and list(map(int, apart)) == sorted(set(map(int, apart)))
        has_decimal_comma = re.fullmatch(r"\W?[0-9]+,[0-9]{1,2}(\W|k|bb|x)?", word, re.IGNORECASE)
        if len(joined) == 1 or "" in apart or (has_decimal_comma and not is_rising):
            yield word  # one size, or else text that the reader of one size will refuse
            continue
        pieces = apart if is_rising else joined
        if has_decimal_comma or apart != joined:
            reading = f" {word[:80]} is read as {len(pieces)} sizes: {' and '.join(pieces[:MAX_SIZES])}."
            reader.notes.append(Message(name, reading, " Spaces between sizes leave no doubt."))
        yield from pieces
