"""What two hole cards make of a board, suits aside: tables by [board's rank set, pair's rank set]."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.boards import FLOP_CARDS
from rangewise.cards.games import Category, Game
from rangewise.strength import holding_codes as code
from rangewise.strength.values import (
    ACE,
    HIGHEST_LOW_RANK,
    HandValues,
    hand_values,
    low_values,
    rank_set_index,
    rank_sets,
    with_rank,
)

LOWER_RANK, HIGHER_RANK = rank_sets(2).T.astype(np.intp)
PAIR_RANK_BITS = (1 << LOWER_RANK | 1 << HIGHER_RANK).astype(np.uint16)

# `draws` holds a DRAWS byte, a REST byte, a flag for a pocket pair, and the ranks that complete a straight.
REST_SHIFT, IS_POCKET_PAIR, OUTS_SHIFT = 8, 1 << 16, 17

_RANKS = np.arange(13, dtype=np.uint8)
_NO_RANK = 13
_LOW_RANKS = (ACE, *range(HIGHEST_LOW_RANK + 1))  # best first


class RankPairs(NamedTuple):
    made: Ints  # uint32: the value, shifted left by 8, and the MADE byte. So the best of several is their maximum
    draws: Ints  # uint32 flags, each true of a hand if it is of any of its pairs, unless the hand is already made
    low: Ints  # uint8 low values; all zero in a game without lows


@cache
def rank_pairs(game: Game, board_size: int) -> RankPairs:
    boards = rank_sets(board_size)
    copies = (boards[:, :, None] == _RANKS).sum(axis=1, dtype=np.uint8)
    board_bits = np.bitwise_or.reduce(np.uint16(1) << boards, axis=1)[:, None]
    tables = hand_values(game)

    values = _best_of(tables.plain(5 if game.must_play else board_size + 2), game, boards)
    made = values.astype(np.uint32) << 8 | _made_bytes(game, values, copies)
    low = _best_of(low_values(), game, boards) if game.high_low else np.zeros_like(values)

    draws = np.zeros_like(made)
    draws[:, LOWER_RANK == HIGHER_RANK] = IS_POCKET_PAIR
    if board_size < game.board_cards:
        draws |= _straight_draws(game, board_bits, backdoor=board_size == FLOP_CARDS)
        draws[boards[:, -1:] < LOWER_RANK] |= code.OVERCARDS
        if game.high_low:
            draws |= _low_draws(board_bits) << REST_SHIFT
    return RankPairs(made, draws, low.astype(np.uint8))


def playing_places(game: Game, board_size: int) -> list[tuple[int, ...]]:
    """Each choice of board cards that two hole cards may be combined with."""
    return list(combinations(range(board_size), 5 - game.must_play if game.must_play else board_size))


def no_pair_class(higher_rank: Ints) -> Ints:
    return np.where(higher_rank == ACE, np.uint8(code.ACE_HIGH), np.uint8(code.NOTHING))


@cache
def strong_classes(game: Game) -> Ints:
    """By value: the class of a straight or better, and 0 for the rest."""
    by_category = np.zeros(len(Category), dtype=np.uint8)
    by_category[Category.STRAIGHT :] = code.STRAIGHT, code.FLUSH, code.FULL_HOUSE, code.QUADS, code.STRAIGHT_FLUSH
    return by_category[hand_values(game).categories]


def _best_of(by_rank_set: Ints, game: Game, boards: Ints) -> Ints:
    choices = playing_places(game, boards.shape[1])
    size = len(choices[0])
    with_pair = by_rank_set[with_rank(size + 1)[with_rank(size)[:, LOWER_RANK], HIGHER_RANK]]
    best: Ints = np.max([with_pair[rank_set_index(boards[:, places])] for places in choices], axis=0)
    return best


def _made_bytes(game: Game, values: Ints, copies: Ints) -> Ints:
    """A pair or three of a kind in the best five is the player's own unless the board holds all of it."""
    boards = np.arange(len(values))[:, None]
    values = values.astype(np.intp)
    upper, lower, tripled = (ranks.take(values) for ranks in _repeated_ranks(hand_values(game)))
    pair_classes, trips_classes = _classes_by_rank(copies)
    upper_class, lower_class = pair_classes[boards, upper], pair_classes[boards, lower]
    trips_class = trips_classes[boards, tripled]

    classes = upper_class | lower_class | trips_class | _strong_own_classes(game, values, copies)
    classes[(upper_class > 0) & (lower_class > 0)] = code.TWO_PAIR
    classes = np.where(classes > 0, classes, no_pair_class(HIGHER_RANK))

    is_pair = (classes >= code.WEAK_PAIR) & (classes <= code.OVERPAIR)
    paired = np.where(is_pair & (LOWER_RANK != HIGHER_RANK), np.where(upper_class > 0, upper, lower), _NO_RANK)
    classes_and_flags: Ints = classes.copy()
    classes_and_flags[paired == (copies > 0).argmax(axis=1)[:, None]] |= code.BOTTOM_PAIR
    classes_and_flags[_has_top_kicker(np.where(classes == code.TRIPS, tripled, paired), copies)] |= code.TOP_KICKER
    return classes_and_flags


@cache
def _repeated_ranks(tables: HandValues) -> Ints:
    """By value: the rank of the upper pair, of the lower of two pairs, and of three of a kind; or `_NO_RANK`."""
    ranks, values = rank_sets(5), tables.plain(5)
    categories = tables.categories[values]
    # In five ascending ranks, the second and fourth belong to two pairs, and the third to three of a kind.
    only_pair = ranks[np.arange(len(ranks)), (ranks[:, 1:] == ranks[:, :-1]).argmax(axis=1)]
    repeated = np.full((3, len(tables.categories)), _NO_RANK, dtype=np.uint8)
    for row, category, rank in (
        (0, Category.PAIR, only_pair),
        (0, Category.TWO_PAIR, ranks[:, 3]),
        (1, Category.TWO_PAIR, ranks[:, 1]),
        (2, Category.TRIPS, ranks[:, 2]),
    ):
        repeated[row, values[categories == category]] = rank[categories == category]
    return repeated


def _classes_by_rank(copies: Ints) -> tuple[Ints, Ints]:
    """[board, rank]: the class of a pair, and of three of a kind, of that rank; 0 where it is the board's."""
    on_board = copies > 0
    above = on_board[:, ::-1].cumsum(axis=1)[:, ::-1] - on_board
    below = on_board.cumsum(axis=1) - on_board
    pairs = np.select(
        [copies > 1, on_board & (above == 0), on_board & (above == 1), above == 0, (above == 1) & (below > 0)],
        [0, code.TOP_PAIR, code.SECOND_PAIR, code.OVERPAIR, code.MIDDLE_POCKET_PAIR],
        code.WEAK_PAIR,
    )
    trips = np.select([copies == 1, copies == 2], [code.SET, code.TRIPS], 0)
    with_no_rank = ((0, 0), (0, 1))
    return np.pad(pairs.astype(np.uint8), with_no_rank), np.pad(trips.astype(np.uint8), with_no_rank)


def _strong_own_classes(game: Game, values: Ints, copies: Ints) -> Ints:
    classes: Ints = strong_classes(game).take(values)
    if game.must_play is None:
        classes[copies.max(axis=1) == 4] = 0  # a kicker does not make the board's quads the player's
        if copies[0].sum() == 5:
            classes[values == hand_values(game).plain(5)[:, None]] = 0
    return classes


def _has_top_kicker(matched: Ints, copies: Ints) -> Bools:
    """`matched` is the rank that one hole card pairs or trips. No higher kicker off the board may leave that so."""
    top = np.zeros(matched.shape, dtype=np.bool_)
    for rank, by_kicker in enumerate(with_rank(1)):
        keeps = matched[:, by_kicker] == rank
        best = ((keeps & (copies == 0)) * _RANKS).max(axis=1, keepdims=True)
        top[:, by_kicker] |= keeps & (best <= _RANKS)
    return top


def _straight_draws(game: Game, board_bits: Ints, *, backdoor: bool) -> Ints:
    wheel = 0b1111 << game.lowest_rank | 1 << ACE
    straights = [wheel, *(0b11111 << lowest for lowest in range(game.lowest_rank, ACE - 3))]
    outs = np.zeros((len(board_bits), len(PAIR_RANK_BITS)), dtype=np.uint16)
    runs = np.zeros(outs.shape, dtype=np.bool_)
    for height, straight in enumerate(straights):
        missing = straight & ~(board_bits | PAIR_RANK_BITS)
        if game.must_play:
            is_own = np.bitwise_count(straight & PAIR_RANK_BITS) == game.must_play
        else:  # the missing cards must not put as good a straight on the board
            absent = ~(board_bits | missing)
            is_own = np.all([absent & rival != 0 for rival in straights[height:]], axis=0)
        needed = np.bitwise_count(missing) * is_own
        outs |= missing * (needed == 1)
        runs |= needed == 2
    return outs.astype(np.uint32) << OUTS_SHIFT | (runs & backdoor) * np.uint32(code.BACKDOOR_STRAIGHT_DRAW)


def _low_draws(board_bits: Ints) -> Ints:
    low_bits = np.left_shift(1, _LOW_RANKS).astype(np.uint16)
    any_low = np.bitwise_or.reduce(low_bits)
    draws = (np.bitwise_count(PAIR_RANK_BITS & any_low) == 2) & (
        np.bitwise_count(board_bits & any_low & ~PAIR_RANK_BITS) >= 2
    )
    is_free = board_bits & low_bits == 0
    best_two = (low_bits * (is_free & (is_free.cumsum(axis=1) <= 2))).sum(axis=1, keepdims=True)
    flags = np.where(best_two == PAIR_RANK_BITS, code.LOW_DRAW | code.NUT_LOW_DRAW, code.LOW_DRAW)
    return np.asarray(flags * draws, dtype=np.uint32)
