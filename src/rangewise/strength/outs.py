"""Outs as masks of cards: which complete a flush, and which leave a flush or a straight the best possible hand."""

from functools import cache

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.games import Category, Game
from rangewise.cards.hands import CARD_BITS

ALL_RANKS = (1 << 13) - 1
CLUBS = int(CARD_BITS[::4].sum())

_SUITS = CLUBS << np.arange(4)[:, None]


class BoardSuits:
    """The suits of boards, one a row. Each public attribute is a mask of cards for each board."""

    def __init__(self, game: Game, cards: Ints) -> None:
        self._must_play = game.must_play
        masks = CARD_BITS.take(cards).sum(axis=1)
        self._counts = np.bitwise_count(masks & _SUITS)  # [suit, board]
        highest = _top_card(_SUITS & ~masks)
        self.highest: Ints = highest.sum(axis=0)  # of each suit's cards that are not on the board
        self.second_highest: Ints = _top_card(_SUITS & ~masks & ~highest).sum(axis=0)

        ranks = np.bitwise_or.reduce(1 << (cards >> 2), axis=1)
        # The next cards after which the board is unpaired; and for a straight, allows no flush either.
        self.safe_for_flush: Ints = cards_of_ranks(~ranks) * (np.bitwise_count(ranks) == cards.shape[1])
        dry_suits = (_SUITS * (self._counts < 2)).sum(axis=0) * (self._counts.max(axis=0) < 3)
        beats_trips = game.ranking.index(Category.STRAIGHT) > game.ranking.index(Category.TRIPS)
        self.safe_for_straight: Ints = self.safe_for_flush & dry_suits * beats_trips

    def flush_draws(self, hands: Ints) -> tuple[Ints, Ints, Bools]:
        """The cards that complete each hand's flush, those that make it the highest, and if it draws to the second.

        The masks include the hand's and the board's own cards.
        """
        outs, top_outs = np.zeros((2, len(hands)), dtype=np.int64)
        is_second = np.zeros(len(hands), dtype=np.bool_)
        for suit, on_board in zip(_SUITS[:, 0], self._counts, strict=True):
            if on_board.max() < 2:
                continue
            own = hands & suit
            held = np.bitwise_count(own)
            draws = (held >= 2) & (on_board == 2) if self._must_play else (held > 0) & (held + on_board == 4)
            has_highest = draws & (own & self.highest != 0)
            has_second = draws & (own & self.second_highest != 0) & ~has_highest
            outs |= suit * draws
            top_outs |= suit * has_highest | (suit & self.highest) * has_second
            is_second |= has_second
        return outs, top_outs, is_second


def cards_of_ranks(ranks: Ints) -> Ints:
    """The mask of all four cards of each rank in the low 13 bits."""
    return _cards_by_ranks().take(ranks & ALL_RANKS)


@cache
def _cards_by_ranks() -> Ints:
    cards: Ints = (np.arange(ALL_RANKS + 1)[:, None] >> np.arange(13) & 1) @ (15 * CARD_BITS[::4])
    return cards


def _top_card(masks: Ints) -> Ints:
    top: Ints = np.int64(1) << np.frexp(masks)[1] - 1  # 52 bits fit a float exactly
    return top
