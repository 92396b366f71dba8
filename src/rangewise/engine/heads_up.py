"""Heads-up figures: both players' from one player's sums by hand, and those sums before the flop from a table.

The table, which needs no Numba, holds for one hand of each of hold'em's 169 classes against each of the 1,326 hands on
how many boards it wins and ties. Any other hand of a class is that one with its suits renamed, so its sums are the same
matrix times the opposing weights with their suits renamed alike. generators/preflop.py makes the table.
"""

from functools import cache
from itertools import permutations
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.games import HOLDEM
from rangewise.cards.hands import all_hands, hand_indices, hand_masks
from rangewise.engine.table import Table
from rangewise.engine.tally import FIGURES, SHARE, WIN, Tally

# Columns of the sums. Each is a weight of opposing hands and boards; a high game has only the first three.
BEATEN, NOT_LOST, MET, SCOOPS, NOT_SCOOPED, LOW_SHARE, NO_LOW, HIGH_SHARE_WITHOUT_LOW = range(8)
HIGH_COLUMNS, HIGH_LOW_COLUMNS = 3, 8
TABLE_FILE = Path(__file__).with_name("preflop.npy")  # int32 [class, (wins, ties), opposing hand]
BOARDS = comb(48, 5)


def heads_up_tally(table: Table, hero: int, sums: Floats, by_hand: bool) -> Tally:
    totals = table.seats[hero].weights @ sums
    met, share, high = totals[MET], _share(totals), (totals[BEATEN] + totals[NOT_LOST]) / 2
    if table.game.high_low:
        win, not_lost = totals[SCOOPS], totals[NOT_SCOOPED]
        low, other_low = totals[LOW_SHARE], met - totals[NO_LOW] - totals[LOW_SHARE]
    else:
        win, not_lost, low, other_low = totals[BEATEN], totals[NOT_LOST], 0.0, 0.0

    figures = np.zeros((len(table.pots), 2, FIGURES))
    contested = uncontested = 0.0
    for place, (pot, fraction) in enumerate(zip(table.pots, table.pot_fractions, strict=True)):
        if len(pot.seats) == 2:
            figures[place, hero] = share, win, not_lost - win, high, low
            figures[place, 1 - hero] = met - share, met - not_lost, not_lost - win, met - high, other_low
            contested += fraction
        else:
            figures[place, pot.seats[0], [SHARE, WIN]] = met
            uncontested += fraction * (pot.seats[0] == hero)
    if not by_hand:
        return Tally(met, figures)
    shares = contested * _share(sums.T) + uncontested * sums[:, MET]
    return Tally(met, figures, by_hand=np.column_stack([shares, sums[:, MET], sums[:, NOT_LOST] - sums[:, BEATEN]]))


def _share(columns: Floats) -> Floats:
    high: Floats = (columns[BEATEN] + columns[NOT_LOST]) / 2
    if len(columns) == HIGH_COLUMNS:
        return high
    high += columns[LOW_SHARE] + columns[HIGH_SHARE_WITHOUT_LOW]
    return high / 2


class Renamings(NamedTuple):
    renamed: Ints  # [permutation of the suits, hand]: the hand that it becomes
    leaders: Ints  # the first hand of each class
    hand_class: Ints
    from_leader: Ints  # by hand: a permutation that turns its class's leader into it


@cache
def suit_renamings() -> Renamings:
    cards = all_hands(2)
    suits = np.array(list(permutations(range(4))), dtype=np.uint8)
    first, second = np.moveaxis(cards & 0b111100 | suits[:, cards & 3], 2, 0)
    renamed = hand_indices(np.stack([np.minimum(first, second), np.maximum(first, second)], axis=2))
    leader, hands = renamed.min(axis=0), np.arange(len(cards))
    leaders = np.flatnonzero(leader == hands)
    return Renamings(renamed, leaders, np.searchsorted(leaders, leader), (renamed[:, leader] == hands).argmax(axis=0))


def has_preflop_table(table: Table) -> bool:
    question = table.question
    return table.game == HOLDEM and len(table.seats) == 2 and not (question.board or question.dead or question.pattern)


def preflop_tally(table: Table, tracked: int | None) -> Tally:
    renamings = suit_renamings()
    hero = table.heads_up_hero(tracked)
    hands, villain = table.seats[hero].hands, table.seats[1 - hero]
    opposing = np.zeros(len(renamings.hand_class))
    opposing[villain.hands] = villain.weights
    as_leader_sees = opposing.take(renamings.renamed)
    if (as_leader_sees == opposing).all():  # most ranges treat the suits alike
        as_leader_sees = as_leader_sees[:1]

    classes = renamings.hand_class[hands]
    needed = slice(classes.min(), classes.max() + 1)
    by_class = preflop_counts()[needed].reshape(-1, len(opposing)) @ as_leader_sees.T
    by_class = by_class.reshape(-1, HIGH_COLUMNS, len(as_leader_sees))
    sums = by_class[classes - needed.start, :, renamings.from_leader[hands] % len(as_leader_sees)]
    return heads_up_tally(table, hero, sums, by_hand=tracked is not None)


@cache
def preflop_counts() -> Floats:
    """[class, column of the heads-up sums, opposing hand]."""
    wins, ties = np.load(TABLE_FILE).transpose(1, 0, 2)
    masks = hand_masks(np.arange(wins.shape[1]), 2)
    met = (masks[suit_renamings().leaders, None] & masks == 0) * np.int32(BOARDS)
    return np.stack([wins, wins + ties, met], axis=1, dtype=np.float64)
