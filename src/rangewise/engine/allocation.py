"""How a sample's effort is shared between drawing deals, drawing boards and playing showdowns.

This is Neyman's optimal allocation: each gets its standard deviation over the square root of its cost.
"""

from math import sqrt
from typing import NamedTuple

from rangewise.engine import costs
from rangewise.engine.dealing import DealSampler

# Typical standard deviations of a share of the pot: between deals, between boards of one stratum, and the rest. They
# only steer the effort; the error that is reported is always measured.
_DEAL_SPREAD = {5: 0.08, 4: 0.1, 3: 0.12, 2: 0.2, 1: 0.25, 0: 0.35}  # by cards to come
_BOARD_SPREAD, _SORTED_BOARD_SPREAD, _SHOWDOWN_SPREAD = 0.15, 0.04, 0.4


class Allocation(NamedTuple):
    """One unit of work, in the proportions that reach a given error soonest."""

    deals: float
    boards: float
    showdowns: float
    seconds: float
    variance: float


def crossed_allocation(dealer: DealSampler, *, sorted_boards: bool) -> Allocation:
    """The allocation when each deal is played on many boards, and each board meets many deals."""
    table, board_spread = dealer.table, _SORTED_BOARD_SPREAD if sorted_boards else _BOARD_SPREAD
    per_tile = min(costs.TILE_BOARDS, table.board_count) * table.boards_per_deal / table.board_count
    board_price = costs.drawing_a_board() + costs.ranking_per_board(table)
    if all(table.known):  # a single deal, so each board is a single showdown
        return Allocation(0, 1, 1, board_price, (_SHOWDOWN_SPREAD * board_spread / _BOARD_SPREAD) ** 2)
    # Where proposals clash, some partial deals are used twice and others not at all, which adds to the spread.
    deal_spread = _DEAL_SPREAD[table.cards_to_come] * sqrt(1 + sum(1 - fit for fit in dealer.trial.fits))
    deal_price = costs.drawing_a_deal(table, dealer.yields, dealer.pooled_seats)
    showdown_price = costs.playing_per_tile(table, len(table.seats)) / per_tile
    deals, showdowns = deal_spread / sqrt(deal_price), _SHOWDOWN_SPREAD / sqrt(showdown_price)
    if showdowns < deals * per_tile:  # a deal meets a whole tile at least, so the two come as one
        deals = sqrt((deal_spread**2 + _SHOWDOWN_SPREAD**2 / per_tile) / (deal_price + per_tile * showdown_price))
        showdowns = deals * per_tile
    boards = board_spread / sqrt(board_price)
    seconds = deals * deal_price + boards * board_price + showdowns * showdown_price
    variance = deal_spread**2 / deals + board_spread**2 / boards + _SHOWDOWN_SPREAD**2 / showdowns
    return Allocation(deals, boards, showdowns, seconds, variance)


def paired_allocation(dealer: DealSampler) -> Allocation:
    """The allocation when each deal is played on one board of its own."""
    table = dealer.table
    price = costs.drawing_a_deal(table, dealer.yields, dealer.pooled_seats) + costs.drawing_a_board()
    price += costs.ranking_per_board(table) + costs.playing_per_tile(table, len(table.seats), own_board=True)
    return Allocation(1, 1, 1, price, _SHOWDOWN_SPREAD**2)
