"""The codes of many hands on one board. The 1,326 pairs of cards are judged once, and a hand looks up its own."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.deck import Cards, mask_of
from rangewise.cards.games import Game
from rangewise.cards.hands import CARD_BITS, CHOOSE, all_hands, hand_cards, slices
from rangewise.strength import holding_codes as code
from rangewise.strength.hole_pairs import BoardJudge, PairStrength

_LOWER, _HIGHER = np.ascontiguousarray(all_hands(2).T, dtype=np.intp)
_PAIR_MASKS = CARD_BITS[_LOWER] | CARD_BITS[_HIGHER]
_FIRST_PAIR_UNDER = CHOOSE[2].astype(np.intp)  # by the higher card
_HANDS_AT_ONCE = 1 << 15  # so that temporary arrays stay in the processor's cache
_COMPARISONS_AT_ONCE = 1 << 13


def codes_on(game: Game, board: Cards, hands: Ints | None = None, *, details: bool = False) -> code.Codes:
    """The codes of every hand by index, which are kept and must not be changed, or of each of `hands`."""
    if game.hole_cards == 2:
        codes = _board_table(game, board, details).pair_codes
    elif hands is None or 2 * len(hands) > game.index_count:
        codes = _every_large_hand(game, board, details)
    else:
        return _board_table(game, board, details).codes(hands)
    return codes if hands is None else codes.take(hands, axis=1)


def high_values(game: Game, board: Cards, hands: Ints) -> Ints:
    """The uint16 value of each hand's best high hand now. Larger is better, and a hand with a board card has 0."""
    return _board_table(game, board, False).high_values(hands)


class _BoardTable:
    def __init__(self, game: Game, board: Cards, details: bool) -> None:
        self._game = game
        self._board = BoardJudge(game, np.array([board]), details=details)
        self._unavailable = mask_of(board) | (1 << game.deck.start) - 1
        self._pairs = self._board.strength(_LOWER, _HIGHER)
        is_live = _PAIR_MASKS & self._unavailable == 0
        self._high_rivals = _OpponentPairs((self._pairs.made >> 8) * is_live)
        self._low_rivals = _OpponentPairs(self._pairs.low * is_live) if game.high_low else None

    @cached_property
    def pair_codes(self) -> code.Codes:
        return self._finished(self._pairs, _PAIR_MASKS)

    def codes(self, hands: Ints) -> code.Codes:
        codes = np.empty((code.byte_count(self._board.details), len(hands)), dtype=np.uint8)
        for part in slices(len(hands), _HANDS_AT_ONCE):
            cards = self._cards(hands[part])
            codes[:, part] = self._finished(self._best_pairs(cards), CARD_BITS.take(cards).sum(axis=0))
        return codes

    def high_values(self, hands: Ints) -> Ints:
        by_pair, values = (self._pairs.made >> 8).astype(np.uint16), np.zeros(len(hands), dtype=np.uint16)
        for part in slices(len(hands), _HANDS_AT_ONCE):
            cards = self._cards(hands[part])
            for pairs in _pairs_of(cards):
                np.maximum(values[part], by_pair.take(pairs), out=values[part])
            values[part] *= CARD_BITS.take(cards).sum(axis=0) & self._unavailable == 0
        return values

    def _cards(self, hands: Ints) -> Ints:
        return np.ascontiguousarray(hand_cards(hands, self._game.hole_cards).T, dtype=np.intp)

    def _best_pairs(self, cards: Ints) -> PairStrength:
        best = PairStrength(*(np.zeros(cards.shape[1], dtype=column.dtype) for column in self._pairs))
        for pairs in _pairs_of(cards):
            low = self._pairs.low.take(pairs) if self._game.high_low else best.low
            best.keep_best(PairStrength(self._pairs.made.take(pairs), self._pairs.flags.take(pairs), low))
        return best

    def _finished(self, strength: PairStrength, masks: Ints) -> code.Codes:
        is_live = masks & self._unavailable == 0
        codes = self._board.codes(strength, masks)
        codes *= is_live
        codes[code.MADE, self._high_rivals.unbeaten(strength.made >> 8, masks, is_live)] |= code.NUTS
        if self._low_rivals:
            codes[code.REST, self._low_rivals.unbeaten(strength.low, masks, is_live & (strength.low > 0))] |= (
                code.NUT_LOW
            )
        return codes


def _pairs_of(cards: Ints) -> Iterator[Ints]:
    """For each two places in the hands, the index of the pair of cards there."""
    firsts = _FIRST_PAIR_UNDER.take(cards)
    return (firsts[higher] + cards[lower] for lower, higher in combinations(range(len(cards)), 2))


class _OpponentPairs:
    """The pairs of cards that an opponent might play, best first."""

    def __init__(self, values: Ints) -> None:
        values = values.astype(np.uint16)
        order = np.argsort(~values, kind="stable")
        self._values, self._masks = values.take(order)[:, None], _PAIR_MASKS.take(order)[:, None]

    def unbeaten(self, values: Ints, masks: Ints, candidates: Bools) -> Ints:
        """The places of the candidates that hold a card of every better pair. The first few pairs settle nearly all."""
        open_places = candidates.nonzero()[0]
        found, start = [open_places[:0]], 0
        while len(open_places):
            rivals = slice(start, start := start + max(2, _COMPARISONS_AT_ONCE // len(open_places)))
            own = values.take(open_places)
            beaten = ((self._masks[rivals] & masks.take(open_places) == 0) & (self._values[rivals] > own)).any(axis=0)
            tops_the_rest = own >= self._values[rivals][-1]
            found.append(open_places[tops_the_rest & ~beaten])
            open_places = open_places[~(tops_the_rest | beaten)]
        return np.concatenate(found)


_board_table = lru_cache(maxsize=256)(_BoardTable)


@lru_cache(maxsize=3)  # a flop, turn and river; with six cards each is 60 MB, or 140 MB with details
def _every_large_hand(game: Game, board: Cards, details: bool) -> code.Codes:
    return _board_table(game, board, details).codes(np.arange(game.index_count, dtype=np.int32))
