"""A perfect hash of a hand's ranks, from their counts as digits in base five."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Ints
from rangewise.cards.games import Game
from rangewise.strength.values import hand_values, rank_set_index, rank_sets

LOW_RANKS = 7  # a hand's ranks are looked up as two numbers in base 5: the copies of the lower ranks, and of the rest
NOT_IN_DECK = 1 << 15


class RankIndex(NamedTuple):
    """Finds a hand's plain value at `values[high_start[high ranks] + low_place[low ranks]]`."""

    keys: Ints  # int64 [card]: four bits a suit, then the two numbers; a hand's keys add up
    bits: Ints  # int64 [card]: sixteen bits a suit, or NOT_IN_DECK
    low_place: Ints
    high_start: Ints
    values: Ints
    flush: Ints


@cache
def rank_index(game: Game, size: int) -> RankIndex:
    ranks, suits = np.divmod(np.arange(52), 4)
    low_digit = np.where(np.arange(13) < LOW_RANKS, 5 ** np.arange(13), 0)
    high_digit = 5 ** np.arange(13) // 5**LOW_RANKS
    plain = hand_values(game).plain(size)
    sets = rank_sets(size)[plain > 0]
    sets = sets[(sets[:, 4:] != sets[:, :-4]).all(axis=1)]  # no five of a kind
    low, high, low_cards = low_digit[sets].sum(axis=1), high_digit[sets].sum(axis=1), (sets < LOW_RANKS).sum(axis=1)

    # All hands with the same high ranks have equally many low cards, so their values can sit side by side.
    low_place, high_start = np.zeros(5**LOW_RANKS, np.uint16), np.zeros(5 ** (13 - LOW_RANKS), np.uint16)
    filled = 0
    for count in range(size + 1):
        lows, highs = np.unique(low[low_cards == count]), np.unique(high[low_cards == count])
        low_place[lows], high_start[highs] = np.arange(len(lows)), filled + len(lows) * np.arange(len(highs))
        filled += len(lows) * len(highs)
    values = np.zeros(filled, dtype=np.uint16)
    values[high_start[high] + low_place[low]] = plain[rank_set_index(sets)]

    keys, bits = np.zeros(64, dtype=np.int64), np.full(64, NOT_IN_DECK, dtype=np.int64)
    keys[:52] = 1 << 4 * suits | low_digit[ranks] << 16 | high_digit[ranks] << 40
    bits[game.deck] = (1 << 16 * suits + ranks)[game.deck]
    return RankIndex(keys, bits, low_place, high_start, values, hand_values(game).flush)
