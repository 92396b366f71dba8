"""Blockers: what card removal alone is worth, among hands that fare alike at showdown."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.deck import Cards, mask_of
from rangewise.cards.games import Game
from rangewise.cards.hands import all_hands, hand_cards, hand_indices, hand_names
from rangewise.engine.question import Question
from rangewise.records import Record
from rangewise.strength.values import best_values, low_values, rank_set_index

_MOST_SETS = 10
_FLUSH_CARDS = 5


@dataclass(frozen=True)
class Blockers(Record):
    """The best and worst of a number of `hands` that fare alike at showdown, and what each gains."""

    hands: int
    best: str
    best_gain: float
    worst: str
    worst_gain: float


def find_blockers(
    question: Question, players: int, hands: Ints, gains: Floats, margins: Floats | float
) -> tuple[Blockers, ...]:
    """For seat 0's `hands`. A difference within the `margins` of error does not count."""
    if question.pattern is not None:  # the board is unknown, so strength is too
        return ()
    on_river = len(question.board) == question.game.board_cards
    strengths = _places_on_river(question, players, hands) if on_river else _prospects(question, hands)
    order = np.lexsort((hands, np.round(gains, 9), *strengths))
    firsts = np.flatnonzero(np.diff(strengths[:, order], axis=1, prepend=-1).any(axis=0))
    sizes = np.diff(firsts, append=len(hands))
    worst, best = order[firsts], order[firsts + sizes - 1]
    spreads, margins = gains[best] - gains[worst], np.broadcast_to(margins, gains.shape)
    # The extremes of many sampled figures lie far apart by luck alone, so the usual margin is doubled.
    real = np.flatnonzero(spreads > 2 * (margins[best] + margins[worst]))
    splits = (gains[best] > 0) & (gains[worst] < 0)
    chosen = real[np.lexsort((-spreads[real], ~splits[real]))][:_MOST_SETS]
    found = []
    for size, top, bottom in zip(sizes[chosen], best[chosen], worst[chosen], strict=True):
        names = hand_names(hands[[top, bottom]], question.game.hole_cards)
        found.append(Blockers(int(size), names[0], float(gains[top]), names[1], float(gains[bottom])))
    return tuple(found)


def _places_on_river(question: Question, players: int, hands: Ints) -> Ints:
    """Equal columns for hands that beat, tie and lose to the same opposing hands."""
    seen = mask_of(question.board + question.dead)
    opposing = [weights.without(seen).hands for weights in question.ranges[1:players]]
    places = []
    for by_pair in _pair_values(question.game, question.board):
        own, *others = (_best_pair(by_pair, each, question.game) for each in (hands, *opposing))
        ladder = np.unique(np.concatenate(others))
        places.append(np.searchsorted(ladder, own, "left") + np.searchsorted(ladder, own, "right"))
    return np.array(places)


def _pair_values(game: Game, board: Cards) -> Iterator[Ints]:
    """What each pair of hole cards is worth for high, and then for any low. A pair with a board card is worth 0."""
    pairs = all_hands(2)
    live = (pairs[:, 0] >= game.deck.start) & ~np.isin(pairs, board).any(axis=1)
    parts = combinations(board, 5 - game.must_play) if game.must_play else [board]
    cards = np.array([np.hstack([pairs[live], np.tile(np.array(part), (live.sum(), 1))]) for part in parts])
    halves = [best_values(cards, game)]
    if game.high_low:
        halves.append(low_values()[rank_set_index(np.sort(cards >> 2))])
    for values in halves:
        by_pair = np.zeros(len(pairs), dtype=np.uint16)
        by_pair[live] = values.max(axis=0)
        yield by_pair


def _best_pair(by_pair: Ints, hands: Ints, game: Game) -> Ints:
    cards = hand_cards(hands, game.hole_cards)
    best = np.zeros(len(hands), dtype=by_pair.dtype)
    for pair in combinations(range(game.hole_cards), 2):
        np.maximum(best, by_pair.take(hand_indices(cards[:, pair])), out=best)
    return best


def _prospects(question: Question, hands: Ints) -> Ints:
    """Equal columns for hands with the same ranks and, up to a renaming of suits, the same chances of a flush."""
    game, board = question.game, question.board
    cards = hand_cards(hands, game.hole_cards)
    by_suit = []
    for suit in range(4):
        held = ((cards & 3 == suit) * (np.int32(1) << (cards >> 2).astype(np.int32))).sum(axis=1)
        on_board = [card >> 2 for card in board if card & 3 == suit]
        playable = np.minimum(np.bitwise_count(held), game.must_play or game.hole_cards)
        possible = playable >= max(_FLUSH_CARDS - len(on_board) - (game.board_cards - len(board)), game.must_play or 1)
        by_suit.append(np.where(possible, held << 13 | mask_of(on_board), 0))
    return np.vstack([rank_set_index(cards >> 2), np.sort(by_suit, axis=0)])
