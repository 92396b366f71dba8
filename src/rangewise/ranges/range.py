"""`Range`: an immutable weighted set of hands."""

import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Integral, Real
from typing import NoReturn

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.boards import parse_board
from rangewise.cards.deck import Cards, LooseCards, mask_of, parse_cards
from rangewise.cards.games import HOLDEM, find_game
from rangewise.cards.hands import hand_index, hand_names, parse_hand, slices
from rangewise.cards.weights import HandWeights
from rangewise.errors import LimitError, Message, Option, RangewiseError
from rangewise.notation.reader import parse_range
from rangewise.notation.syntax import RangeSyntax
from rangewise.notation.writing.text import range_text, short_text
from rangewise.notebook import NotebookView
from rangewise.ranges import algebra
from rangewise.ranges.pairs import WeightsByHand, read_pairs
from rangewise.ranges.reading import RangeData, read_document, read_range
from rangewise.records import DataFrame, frame_of
from rangewise.textfiles import FilePath, read_text

_CLASS = re.compile("([2-9TJQKA]+)((?<=^..)[so]|)", re.IGNORECASE)
_MAX_SAMPLE = 10_000_000
_LONGEST_REPR_TEXT = 200


class Range(RangeData, NotebookView):
    """A weight from 0 to 1 for each hand of a game. A hand is dealt in proportion to its weight.

    `text` is the range language, another tool's text, or `saved:NAME` from the `RangeLibrary`. It may also be weights
    by hand: a dict, a pandas Series, or pairs such as `items()` gives.

    `game` is hold'em unless given.
    `board` gives holdings such as `top_pair` their meaning, and its cards are removed. `notation` is "auto",
    "generic" or "prose", `ordering` is a file that says which hands are the best N%, and `macros` gives the text of
    each `$name`. The range's `notes` say how the text was read, where it could have been read another way.

    >>> r = Range("AA@2, 22@1")
    >>> len(r), r.combos, r.weight("AsAh")
    (12, 0.18, 0.02)

    Hand by hand, `a | b` is the larger weight, `a & b` the smaller, `a - b` the difference floored at 0, `a * b` the
    product, and `a * 0.5` the weight scaled, but not past 1. Either operand may be text, which is read on the
    range's board. The result keeps that board.

    >>> (Range("QQ+") - "KK:0.25") * 0.5
    Range('AA:0.5, KK:0.375, QQ:0.5')
    """

    __slots__ = ("_board",)
    __array_ufunc__ = None  # so that a NumPy number times a range comes to __rmul__

    _board: Cards

    def __init__(
        self,
        text: "str | Range | WeightsByHand | Iterable[tuple[str, float]]",
        *,
        game: str | None = None,
        notation: str = "auto",
        board: LooseCards = None,
        ordering: FilePath | None = None,
        macros: Mapping[str, str] | None = None,
    ) -> None:
        if game is None:
            game = text.game if isinstance(text, Range) else HOLDEM.name
        rules = find_game(game)
        cards = () if board is None else parse_board(board, rules)
        syntax = RangeSyntax(notation, ordering, macros)
        if isinstance(text, Range) and board is None:
            cards = text._board
        if isinstance(text, Range | str):
            parsed = read_range(text, rules, board=cards, syntax=syntax)
        else:
            parsed = read_pairs(text, rules, cards, syntax)
        _fill(self, parsed.weights.without(mask_of(cards)), parsed.notes, cards)

    @staticmethod
    def read(path: FilePath, *, game: str = HOLDEM.name, name: str | None = None, board: LooseCards = None) -> "Range":
        """The range in the file at `path`, in any format that we read; its `notes` say which.

        `name` chooses one of several ranges in the file. `game` and `board` are as for `Range`.
        """
        rules = find_game(game)
        cards = parse_board(board, rules)
        parsed = read_document(read_text(path), rules, name=name, file_name=str(path), board=cards)
        return range_from(parsed.weights.without(mask_of(cards)), parsed.notes, cards)

    def to_text(self, format: str) -> str:
        """The range as text in `format`, such as "pio". What that cannot hold is named in a `UserWarning`.

        >>> Range("KK+, AKs:0.5").to_text("gtoplus")
        'AA-KK,[50.0]AKs[/50.0]'
        """
        from rangewise.formats.registry import write_range

        written = write_range(self.hand_weights, format)
        if written.losses:
            warnings.warn(" ".join(written.losses), stacklevel=2)
        return written.text

    def to_frame(self) -> DataFrame:
        """A pandas table with the columns `hand` and `weight`, in the order of `items`."""
        weights = self.hand_weights
        hands = hand_names(weights.hands[::-1], weights.game.hole_cards)
        return frame_of({"hand": hands, "weight": weights.weights[::-1].copy()})

    @property
    def game(self) -> str:
        return self.hand_weights.game.name

    @property
    def combos(self) -> float:
        """The sum of the weights."""
        return float(f"{self.hand_weights.total:.15g}")  # without the float noise of the sum

    def weight(self, hand: LooseCards) -> float:
        """The weight of one hand, such as "AsKh"; 0 when it is not in the range.

        For a class such as "AKs", it is the mean weight of the hands that the board leaves, as in the grid.

        >>> Range("AsKs, AhKh:0.5").weight("AKs")
        0.375
        """
        weights = self._weights_in(hand)
        return float(weights[0]) if len(set(weights)) == 1 else float(f"{weights.sum() / max(len(weights), 1):.15g}")

    def probability(self, hand: LooseCards) -> float:
        """The chance that a hand drawn from the range is `hand`, or is in a class such as "AKs"."""
        weight = float(self._weights_in(hand).sum())
        return weight / self.hand_weights.total if weight else 0.0

    def items(self) -> Iterator[tuple[str, float]]:
        """Each hand with a weight above zero, and that weight, from the highest cards down."""
        weights = self.hand_weights
        for part in slices(len(weights)):
            places = len(weights) - 1 - np.arange(part.start, part.stop)
            names = hand_names(algebra.hands_at(weights, places), weights.game.hole_cards)
            yield from zip(names, weights.weights[places].tolist(), strict=True)

    def sample(self, count: int, *, seed: int | None = None) -> list[str]:
        """`count` hands drawn independently, in proportion to weight. The same seed gives the same hands."""
        _check_whole("count", count)
        if seed is not None:
            _check_whole("seed", seed)
        if count > _MAX_SAMPLE:
            raise LimitError(f"a sample of {count:,} hands is past the limit of {_MAX_SAMPLE:,}")
        weights = self.hand_weights
        if not len(weights):
            raise RangewiseError("the range is empty, so no hand can be drawn from it")
        draws = np.random.default_rng(seed).random(count)
        if weights.is_uniform:
            places = (draws * len(weights)).astype(np.intp)
        else:
            running = np.cumsum(weights.weights / weights.weights.max())
            places = np.searchsorted(running[:-1], draws * running[-1], side="right")
        return hand_names(algebra.hands_at(weights, places), weights.game.hole_cards)

    def without(self, cards: LooseCards) -> "Range":
        """The hands that hold none of `cards`.

        >>> Range("AA").without("As Kd")
        Range('AhAd, AhAc, AdAc')
        """
        return range_from(
            self.hand_weights.without(mask_of(parse_cards(cards, self.hand_weights.game))), self.notes, self._board
        )

    def __len__(self) -> int:
        return len(self.hand_weights)

    def __iter__(self) -> Iterator[str]:
        return (hand for hand, _ in self.items())

    def __contains__(self, hand: LooseCards) -> bool:
        return self.weight(hand) > 0

    def __or__(self, other: "Range | str | WeightsByHand") -> "Range":
        return self._combined(other, algebra.larger)

    def __and__(self, other: "Range | str | WeightsByHand") -> "Range":
        return self._combined(other, algebra.smaller)

    def __sub__(self, other: "Range | str | WeightsByHand") -> "Range":
        return self._combined(other, algebra.difference)

    def __rsub__(self, other: str) -> "Range":
        return self._combined(other, lambda own, others: algebra.difference(others, own))

    def __mul__(self, other: "Range | str | WeightsByHand | float") -> "Range":
        if isinstance(other, Range | str | WeightsByHand) or not isinstance(other, Real):
            return self._combined(other, algebra.product)
        if not 0 <= other <= sys.float_info.max:
            raise RangewiseError(f"a range can be scaled only by a finite number that is 0 or more, not {other}")
        factor = float(other)
        notes = self.notes
        if algebra.passes_one(self.hand_weights, factor):
            notes += (f"Scaling by {factor:g} took some weights past 1, and they were held at 1.",)
        return range_from(algebra.scaled(self.hand_weights, factor), notes, self._board)

    __ror__ = __or__
    __rand__ = __and__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return algebra.equal(self.hand_weights, other.hand_weights) if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return algebra.fingerprint(self.hand_weights)

    def __str__(self) -> str:
        return range_text(self.hand_weights)

    def __repr__(self) -> str:
        text = short_text(self.hand_weights, _LONGEST_REPR_TEXT)
        if text is None:
            return f"<Range of {len(self):,} {self.game} hands, {self.combos:,.10g} combos>"
        return f"Range({text!r})" if self.game == HOLDEM.name else f"Range({text!r}, game={self.game!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return range_from, (self.hand_weights, self.notes, self._board)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Range cannot be changed; its operators and methods return a new one")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def _weights_in(self, hand: LooseCards) -> Floats:
        game = self.hand_weights.game
        named = _CLASS.fullmatch(hand.strip()) if isinstance(hand, str) else None
        if named and len(named[1]) == game.hole_cards:
            hands = parse_range(named[1].upper() + named[2].lower(), game).weights.without(mask_of(self._board)).hands
        else:
            hands = np.array([hand_index(parse_hand(hand, game))], dtype=np.int32)
        return self.hand_weights.weights_at(hands)

    def _combined(self, other: object, combine: Callable[[HandWeights, HandWeights], HandWeights]) -> "Range":
        if not isinstance(other, Range | str | WeightsByHand):
            return NotImplemented  # type: ignore[no-any-return]
        others = Range(other, game=self.game, board=None if isinstance(other, Range) else self._board or None)
        earlier, later = sorted((self._board, others._board), key=len)
        board = later if set(earlier) <= set(later) else ()  # ranges on unlike boards share none
        weights = combine(self.hand_weights, others.hand_weights)
        if earlier != later:
            weights = weights.without(mask_of(board))
        return range_from(weights, tuple(dict.fromkeys(self.notes + others.notes)), board)


def range_from(weights: HandWeights, notes: tuple[str, ...] = (), board: Cards = ()) -> Range:
    """A `Range` of weights that hold no card of `board`, on which it will read the text that it is combined with."""
    return _fill(object.__new__(Range), weights, notes, board)


def _fill(range: Range, weights: HandWeights, notes: tuple[str, ...], board: Cards) -> Range:
    object.__setattr__(range, "hand_weights", weights)
    object.__setattr__(range, "notes", notes)
    object.__setattr__(range, "_board", board)
    return range


def _check_whole(name: str, value: object) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < 0:
        raise RangewiseError(Message(Option(name), f" must be a whole number that is 0 or more, not {value!r}"))
