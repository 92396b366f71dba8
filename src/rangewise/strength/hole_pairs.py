"""What two hole cards make of a board, and a hand's codes from those of its pairs.

Every function broadcasts, so it serves one board with all 1,326 pairs as well as many boards with a hand each.
"""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.boards import FLOP_CARDS
from rangewise.cards.games import Category, Game
from rangewise.cards.hands import CARD_BITS
from rangewise.strength import holding_codes as code
from rangewise.strength.rank_pairs import (
    IS_POCKET_PAIR,
    OUTS_SHIFT,
    REST_SHIFT,
    no_pair_class,
    playing_places,
    rank_pairs,
    strong_classes,
)
from rangewise.strength.values import hand_values, rank_set_index, with_rank

_WRAP_OUTS = 9
_CLUBS = int(CARD_BITS[::4].sum())
_SUIT_MASKS = np.tile(_CLUBS << np.arange(4), 13)  # by card
_HIGHER_IN_SUIT = _SUIT_MASKS & -2 * CARD_BITS
_CARDS_OF_RANKS = (np.arange(1 << 13)[:, None] >> np.arange(13) & 1) @ (15 * CARD_BITS[::4])  # by 13-bit mask


class PairStrength(NamedTuple):
    """The columns of `RankPairs` with suits counted, for pairs of hole cards or for the best of a hand's pairs."""

    made: Ints
    draws: Ints
    low: Ints

    def keep_best(self, other: "PairStrength") -> None:
        np.maximum(self.made, other.made, out=self.made)
        np.bitwise_or(self.draws, other.draws, out=self.draws)
        np.maximum(self.low, other.low, out=self.low)


class BoardRows:
    """Boards of one size, one a row, with the turn and river in their places."""

    def __init__(self, game: Game, cards: Ints) -> None:
        self.game = game
        self.cards = cards.astype(np.intp)
        self.size: int = cards.shape[1]
        self.masks: Ints = CARD_BITS.take(self.cards).sum(axis=1)
        self.tables = rank_pairs(game, self.size)
        self.rank_sets = rank_set_index(np.sort(self.cards >> 2, axis=1))
        # Three cards of one suit in at most five always include the middle one.
        self.flush_suits: Ints = np.sort(self.cards & 3, axis=1)[:, self.size // 2]
        self._suited_ranks = self.in_flush_suit(self.cards.T)
        self.allow_flush: Bools = np.count_nonzero(self._suited_ranks, axis=0) >= 3

    def in_flush_suit(self, cards: Ints) -> Ints:
        """Each card's rank as a bit if it has the one suit that could make a flush, else 0."""
        bits: Ints = (cards & 3 == self.flush_suits) << (cards >> 2)
        return bits

    def flush_values(self, suited_ranks: Ints) -> Ints:
        """The value of the best flush with hole cards of these ranks in the flush suit, or 0."""
        flush = hand_values(self.game).flush
        choices = [self._suited_ranks[places,].sum(axis=0) for places in playing_places(self.game, self.size)]
        best: Ints = np.max([flush.take(ranks | suited_ranks) for ranks in choices], axis=0)
        return best

    def strength(self, lower: Ints, higher: Ints) -> PairStrength:
        """The strength of each pair of hole cards, `lower` < `higher`. It is junk for a pair with a board card."""
        places = self.rank_sets * self.tables.made.shape[1] + with_rank(1)[lower >> 2, higher >> 2]
        made, flags, low = (table.take(places) for table in self.tables)
        if self.allow_flush.any():
            np.maximum(made, self._flushes(lower, higher), out=made)
        if self.size < self.game.board_cards:
            flags |= self._flush_draws(lower, higher)
        else:
            # An Omaha hand that ends with no pair had nothing on the turn that would cancel the draw of one pair.
            draws = _draw_bytes(self.game, self._turn.strength(lower, higher), CARD_BITS[lower] | CARD_BITS[higher])
            flags |= (draws & code.DRAW != 0) * np.uint32(code.MISSED_DRAW << REST_SHIFT)
        return PairStrength(made, flags, low)

    def codes(self, strength: PairStrength, hand_masks: Ints) -> code.Codes:
        """The codes of hands, but for NUTS and NUT_LOW. Hands that cannot be dealt are the caller's to clear."""
        codes = np.zeros((code.BYTES, len(hand_masks)), dtype=np.uint8)
        codes[code.MADE] = strength.made.astype(np.uint8) | _flag(
            strength.draws & IS_POCKET_PAIR != 0, code.POCKET_PAIR
        )
        rest = (strength.draws >> REST_SHIFT).astype(np.uint8)
        if self.size < self.game.board_cards:
            codes[code.DRAWS] = _draw_bytes(self.game, strength, hand_masks)
            rest *= strength.low == 0
        else:
            rest *= _has_no_pair(strength)
        codes[code.REST] = rest | _flag(strength.low > 0, code.LOW)
        return codes

    @cached_property
    def _turn(self) -> "BoardRows":
        return BoardRows(self.game, self.cards[:, :-1])

    def _flushes(self, lower: Ints, higher: Ints) -> Ints:
        values = self.flush_values(self.in_flush_suit(lower) | self.in_flush_suit(higher))
        classes = strong_classes(self.game).take(values)
        if self.game.must_play is None and self.size == 5:
            plays_the_board = values == hand_values(self.game).flush.take(self._suited_ranks.sum(axis=0))
            classes = np.where(plays_the_board, no_pair_class(higher >> 2), classes)
        return values.astype(np.uint32) << 8 | classes

    def _flush_draws(self, lower: Ints, higher: Ints) -> Ints:
        suited = lower & 3 == higher & 3
        flags = np.uint8(0)
        for card in (lower, higher):
            in_suit = np.bitwise_count(self.masks & _SUIT_MASKS.take(card)) + suited + 1
            is_highest = _HIGHER_IN_SUIT.take(card) & ~self.masks == 0
            flags = flags | (in_suit == 4) * (_flag(is_highest, code.NUT_FLUSH_DRAW) | code.FLUSH_DRAW)
            if self.size == FLOP_CARDS:
                flags = flags | _flag(in_suit == 3, code.BACKDOOR_FLUSH_DRAW)
        return np.asarray(flags * suited if self.game.must_play else flags)


def _draw_bytes(game: Game, strength: PairStrength, hand_masks: Ints) -> Ints:
    outs = _CARDS_OF_RANKS.take(strength.draws >> OUTS_SHIFT) & ~hand_masks
    out_ranks = outs | outs >> 2
    rank_count = np.bitwise_count((out_ranks | out_ranks >> 1) & _CLUBS)
    draws = strength.draws.astype(np.uint8)
    draws |= _flag(rank_count == 1, code.GUTSHOT) | _flag(rank_count > 1, code.OPEN_ENDED)
    if game.must_play:
        draws |= _flag(np.bitwise_count(outs) >= _WRAP_OUTS, code.WRAP)

    flush_draws = code.FLUSH_DRAW | code.NUT_FLUSH_DRAW | code.BACKDOOR_FLUSH_DRAW
    straight_draws = code.STRAIGHT_DRAW | code.WRAP | code.BACKDOOR_STRAIGHT_DRAW
    cancelled = (
        _flag(strength.made >= _lowest_value(game, Category.FLUSH) << 8, flush_draws)
        | _flag(strength.made >= _lowest_value(game, Category.STRAIGHT) << 8, straight_draws)
        | _flag(draws & code.FLUSH_DRAW != 0, code.BACKDOOR_FLUSH_DRAW)
        | _flag(rank_count > 0, code.BACKDOOR_STRAIGHT_DRAW)
        | _flag(~_has_no_pair(strength), code.OVERCARDS)
    )
    return draws & ~cancelled


def _has_no_pair(strength: PairStrength) -> Bools:
    return strength.made & code.CLASS_BITS <= code.ACE_HIGH


def _flag(where: Bools, flag: int) -> Ints:
    return where.view(np.uint8) * np.uint8(flag)


@cache
def _lowest_value(game: Game, category: Category) -> int:
    return int((hand_values(game).categories == category).argmax())
