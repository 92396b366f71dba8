"""The codes of hands that each have a board of their own, as in a list of deals."""

from itertools import combinations

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.games import Game
from rangewise.cards.hands import CARD_BITS
from rangewise.strength import holding_codes as code
from rangewise.strength.hole_pairs import HIGHER_RANK, LOWER_RANK, PAIR_RANK_BITS, BoardJudge


def codes_of_deals(
    game: Game, board_cards: Ints, hole_cards: Ints, *, nuts: bool = True, details: bool = False
) -> code.Codes:
    """One code for each row of ascending hole cards, on that row's board. NUTS and NUT_LOW take most of the time."""
    boards = BoardJudge(game, board_cards, details=details)
    hole = np.ascontiguousarray(hole_cards.T, dtype=np.intp)
    pairs = (boards.strength(lower, higher) for lower, higher in combinations(hole, 2))
    best = next(pairs)
    for strength in pairs:
        best.keep_best(strength)
    codes = boards.codes(best, CARD_BITS.take(hole).sum(axis=0))
    if not nuts:
        return codes

    seen = np.concatenate([boards.cards.T, hole])
    is_left = _rank_pairs_left(seen)
    unbeaten = best.made >> 8 >= (boards.tables.made[boards.rank_sets] * is_left).max(axis=1) >> 8
    at_risk = np.flatnonzero(unbeaten & boards.allow_flush)
    flush_boards = BoardJudge(
        game, boards.cards[at_risk], details=details
    )  # the same tables, so that no others are built
    unbeaten[at_risk] = best.made[at_risk] >> 8 >= _best_rival_flush(flush_boards, seen[:, at_risk])
    codes[code.MADE, unbeaten] |= code.NUTS
    if game.high_low:
        best_low = (boards.tables.low[boards.rank_sets] * is_left).max(axis=1)
        codes[code.REST, (best.low > 0) & (best.low >= best_low)] |= code.NUT_LOW
    return codes


def _rank_pairs_left(seen: Ints) -> Bools:
    """[deal, pair of ranks]: whether the unseen cards can make it."""
    ranks = np.arange(13, dtype=np.uint8)[:, None]
    copies = ((seen >> 2).astype(np.uint8)[:, None] == ranks).sum(axis=0, dtype=np.uint8)
    is_left: Bools = (copies[LOWER_RANK] + (LOWER_RANK == HIGHER_RANK)[:, None] < 4) & (copies[HIGHER_RANK] < 4)
    return is_left.T


def _best_rival_flush(boards: BoardJudge, seen: Ints) -> Ints:
    parts = PAIR_RANK_BITS[:, None]  # one or two cards of the suit
    best: Ints = (boards.flush_values(parts) * (boards.in_flush_suit(seen).sum(axis=0) & parts == 0)).max(axis=0)
    return best
