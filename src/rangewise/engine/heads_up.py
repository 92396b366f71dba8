"""Turns one player's heads-up sums, hand by hand, into both players' figures."""

import numpy as np

from rangewise.arrays import Floats
from rangewise.engine.table import Table
from rangewise.engine.tally import FIGURES, SHARE, WIN, Tally

# Columns of the sums. Each is a weight of opposing hands and boards; a high game has only the first three.
BEATEN, NOT_LOST, MET, SCOOPS, NOT_SCOOPED, LOW_SHARE, NO_LOW, HIGH_SHARE_WITHOUT_LOW = range(8)
HIGH_COLUMNS, HIGH_LOW_COLUMNS = 3, 8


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
    return Tally(met, figures, by_hand=np.column_stack([shares, sums[:, MET]]))


def _share(columns: Floats) -> Floats:
    high: Floats = (columns[BEATEN] + columns[NOT_LOST]) / 2
    if len(columns) == HIGH_COLUMNS:
        return high
    high += columns[LOW_SHARE] + columns[HIGH_SHARE_WITHOUT_LOW]
    return high / 2
