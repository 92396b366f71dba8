"""Plays hands on given boards, by preparing the arrays that the kernels read.

`ShowdownCounter` plays listed deals, for any game, players and pots. A sweep plays whole ranges in linear time:
heads-up in any game, and three-way with two cards.
"""

from itertools import combinations
from math import comb

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import cards_in
from rangewise.cards.hands import CHOOSE, hand_cards, hand_indices, hand_masks
from rangewise.engine.costs import MOST_LOWS
from rangewise.engine.heads_up import HIGH_COLUMNS, HIGH_LOW_COLUMNS, heads_up_tally
from rangewise.engine.kernels import omaha_sweep_kernel, pair_sweep_kernel, three_way_kernel
from rangewise.engine.kernels import showdown_kernel as kernel
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.kernels.three_way_kernel import ANY, NO_STRONGER, WEAKER
from rangewise.engine.kernels.vectors_kernel import LANES
from rangewise.engine.pairs import FIRST_PART, HIGH_CARD, LOW_CARD, RANK_PAIR, pair_columns
from rangewise.engine.table import Table
from rangewise.engine.tally import FIGURES, HIGH, LOW, SHARE, TIE, WIN, Tally, summed_by
from rangewise.strength.levels import FLUSH_PARTS, NO_PART, RANK_PAIRS, level_tables

_HOLDS_MOST_PAIRS = 5_000  # hands
_OWN_LANE = np.packbits(np.eye(LANES, dtype=bool), axis=1, bitorder="little").view(np.int64)


class ShowdownCounter:
    """`order` lists the seats as the deals' columns do. With a `tracked` seat, only its hands' figures are kept."""

    def __init__(self, table: Table, order: list[int], tracked: int | None) -> None:
        self._table, self._order, self._tracked = table, order, tracked
        self._pairs = _pairs_in_play(table)
        seats = np.zeros((len(table.pots), len(order)), dtype=np.uint8)
        for row, pot in zip(seats, table.pots, strict=True):
            row[: len(pot.seats)] = [order.index(seat) for seat in pot.seats]
        self._pots = kernel.PotSeats(
            seats, np.array([len(pot.seats) for pot in table.pots]), np.array(table.pot_fractions)
        )
        places = [pot.seats.index(tracked) if tracked in pot.seats else len(order) - 1 for pot in table.pots]
        self._tracked_places = np.array(places)

    def play(self, deals: Ints, weights: Floats, boards: BoardRows, per_tile: int) -> Tally:
        """Each tile of boards meets the next `per_tile` deals."""
        return self._count(kernel.DealBatch(deals, weights, per_tile, _OWN_LANE[:0]), boards)

    def play_in_pairs(self, deals: Ints, weights: Floats, boards: BoardRows) -> Tally:
        """Each deal meets only the board in its own place. The boards must all weigh the same."""
        return self._count(kernel.DealBatch(deals, weights, LANES, _OWN_LANE), boards)

    def _count(self, deals: kernel.DealBatch, boards: BoardRows) -> Tally:
        table, seats = self._table, len(self._order)
        counts = np.zeros((len(table.pots), kernel.WHOLE_POT + 1, seats + 1, seats))
        by_deal = np.zeros((0 if self._tracked is None else len(deals.masks), 2))
        weight, showdowns = kernel.play_showdowns(
            deals,
            boards,
            level_tables(table.game),
            self._pairs,
            self._pots,
            kernel.new_tile(self._pairs, seats),
            kernel.WinCounts(counts, by_deal, self._tracked_places),
        )
        tally = Tally(weight, self._figures(counts), showdowns)
        if self._tracked is not None:
            held, tally.by_hand = summed_by(deals.masks[:, self._order.index(self._tracked)], by_deal)
            tally.places = np.searchsorted(table.seats[self._tracked].masks, held)
        return tally

    def _figures(self, counts: Floats) -> Floats:
        wins = counts[:, : kernel.WHOLE_POT, 1:]
        shares = (wins / np.arange(1, len(self._order) + 1)[:, None]).sum(axis=2)
        high, low = shares[:, kernel.HIGH_WINS], shares[:, kernel.LOW_WINS]
        by_place = np.empty((*high.shape, FIGURES))
        by_place[..., HIGH], by_place[..., LOW] = high, low
        by_place[..., SHARE] = high + (low - shares[:, kernel.HIGH_WINS_BESIDE_A_LOW]) / 2
        if self._table.game.high_low:
            by_place[..., WIN] = counts[:, kernel.WHOLE_POT, kernel.SCOOPS]
            by_place[..., TIE] = counts[:, kernel.WHOLE_POT, kernel.ANY_SHARE] - by_place[..., WIN]
        else:
            by_place[..., WIN] = wins[:, kernel.HIGH_WINS, 0]
            by_place[..., TIE] = wins[:, kernel.HIGH_WINS, 1:].sum(axis=1)
        figures = np.zeros_like(by_place)
        for by_seat, found, pot in zip(figures, by_place, self._table.pots, strict=True):
            by_seat[list(pot.seats)] = found[: len(pot.seats)]
        return figures


def _pairs_in_play(table: Table) -> kernel.PairsInPlay:
    columns, size = pair_columns(), table.game.hole_cards
    seats = set(table.seats)
    if sum(seat.count for seat in seats) <= _HOLDS_MOST_PAIRS and not any(seat.is_wide for seat in seats):
        cards = hand_cards(np.concatenate([seat.hands for seat in seats]), size)
        held = hand_indices(cards[:, list(combinations(range(size), 2))])
        columns = columns[_present(held, len(columns))]

    row = np.zeros((52, 52), dtype=np.uint16)
    row[columns[:, LOW_CARD], columns[:, HIGH_CARD]] = np.arange(len(columns))
    suits = (columns[:, [LOW_CARD, HIGH_CARD]] & 3).astype(np.uint16)
    parts = suits * FLUSH_PARTS + columns[np.arange(len(columns))[:, None], FIRST_PART + suits]
    if table.game.must_play:
        parts[suits[:, 0] != suits[:, 1]] = NO_PART  # a row that stays empty
    used = _present(parts, 4 * FLUSH_PARTS).reshape(4, FLUSH_PARTS)
    used[0, NO_PART] = False
    rows = np.where(used, used.cumsum(axis=1) - 1 + FLUSH_PARTS * np.arange(4)[:, None], NO_PART).astype(np.uint16)
    used_ranks = np.flatnonzero(_present(columns[:, RANK_PAIR], RANK_PAIRS)).astype(np.uint8)
    return kernel.PairsInPlay(
        row,
        np.searchsorted(used_ranks, columns[:, RANK_PAIR]).astype(np.uint8),
        rows.take(parts),
        used_ranks,
        np.argsort(~used, axis=1, kind="stable").astype(np.uint8),
        used.sum(axis=1, dtype=np.uint8),
    )


def _present(indices: Ints, size: int) -> Bools:
    present = np.zeros(size, dtype=bool)
    present[indices] = True
    return present


def make_sweep(table: Table, tracked: int | None) -> "_ThreeWaySweep | _PairSweep | _OmahaSweep":
    if len(table.seats) == 3:
        return _ThreeWaySweep(table, tracked)
    return (_PairSweep if table.game.hole_cards == 2 else _OmahaSweep)(table, tracked)


class _HeadsUp:
    def __init__(self, table: Table, tracked: int | None) -> None:
        self._table, self._by_hand = table, tracked is not None
        self._place = table.heads_up_hero(tracked)
        self._hero, self._villain = table.seats[self._place], table.seats[1 - self._place]
        # The weight with which the villain holds each of the hero's hands.
        self._twins = self._villain.source.weights_at(self._hero.hands) * (
            self._hero.masks & self._villain.blocked == 0
        )
        self._twins /= self._villain.scale


class _PairSweep(_HeadsUp):
    def __init__(self, table: Table, tracked: int | None) -> None:
        super().__init__(table, tracked)
        self._heroes = pair_sweep_kernel.PairRange(pair_columns().take(self._hero.hands, axis=0), self._twins)
        self._villains = pair_sweep_kernel.PairRange(
            pair_columns().take(self._villain.hands, axis=0), self._villain.weights
        )

    def play(self, boards: BoardRows) -> Tally:
        sums, scratch = np.zeros((self._hero.count, HIGH_COLUMNS)), pair_sweep_kernel.new_scratch(self._villain.count)
        pair_sweep_kernel.sweep_pairs(
            self._heroes, self._villains, boards, level_tables(self._table.game), scratch, sums
        )
        return heads_up_tally(self._table, self._place, sums, self._by_hand)


class _OmahaSweep(_HeadsUp):
    def play(self, boards: BoardRows) -> Tally:
        game, size = self._table.game, self._table.game.hole_cards
        subsets_of_size = [comb(52, cards) for cards in range(size)]
        growth = CHOOSE[1 : size + 1] + np.array(subsets_of_size)[:, None]
        totals = np.empty((1 + MOST_LOWS * game.high_low, sum(subsets_of_size)))
        high, low = np.empty((2, 52, 52), dtype=np.uint8)
        sums = np.zeros((self._hero.count, HIGH_LOW_COLUMNS if game.high_low else HIGH_COLUMNS))
        omaha_sweep_kernel.sweep_omaha(
            omaha_sweep_kernel.new_range(self._hero.masks, self._twins),
            omaha_sweep_kernel.new_range(self._villain.masks, self._villain.weights),
            boards,
            level_tables(game),
            omaha_sweep_kernel.PairLevels(pair_columns(), high, low, np.empty(comb(8, 5) + 1, dtype=np.uint8)),
            omaha_sweep_kernel.SubsetTotals((0,) * size, growth, totals),
            sums,
        )
        return heads_up_tally(self._table, self._place, sums, self._by_hand)


class _ThreeWaySweep:
    def __init__(self, table: Table, tracked: int | None) -> None:
        self._table, self._tracked = table, tracked
        counts = [seat.count for seat in table.seats]
        self._starts = np.cumsum([0, *counts])
        held, seats = np.concatenate([seat.hands for seat in table.seats]), np.arange(3, dtype=np.uint8).repeat(counts)
        weights = np.concatenate([seat.weights for seat in table.seats])
        dense = np.zeros((3, table.game.index_count))
        dense[seats, held] = weights
        twins, wanted = weights * dense[(seats + 1) % 3, held], 0b111 if tracked is None else 1 << tracked
        cards = [int(np.bitwise_or.reduce(seat.masks)) for seat in table.seats]
        lowest = np.array([min(cards_in(cards[seat - 1] & cards[seat - 2]), default=52) // 4 for seat in range(3)])
        columns, masks = pair_columns()[held], hand_masks(held, 2)
        self._hands = three_way_kernel.ThreeRanges(columns, masks, seats, weights, twins, lowest, wanted)

    def play(self, boards: BoardRows) -> Tally:
        table, hands = self._table, self._hands
        extents = 2 if table.is_one_open_pot and self._tracked is None else 3
        sums = np.zeros((len(hands.masks), 3, 3))
        totals = three_way_kernel.new_totals(len(hands.masks))
        three_way_kernel.sweep_three(hands, boards, level_tables(table.game), extents, totals, sums)

        figures = np.zeros((len(table.pots), 3, FIGURES))
        if self._tracked is not None:
            mine = sums[hands.seats == self._tracked].transpose(1, 2, 0)
            pots = zip(table.pots, table.pot_fractions, strict=True)
            share = sum(fraction * _outcomes(mine, self._tracked, pot.seats)[0] for pot, fraction in pots)
            by_hand = np.column_stack([share, mine[ANY, ANY]])
            return Tally(float(table.seats[self._tracked].weights @ mine[ANY, ANY]), figures, by_hand=by_hand)
        by_seat = np.add.reduceat(sums * hands.weights[:, None, None], self._starts[:3])
        for place, pot in enumerate(table.pots):
            for seat in pot.seats:
                share, win, not_lost = _outcomes(by_seat[seat], seat, pot.seats)
                figures[place, seat] = share, win, not_lost - win, share, 0.0
        return Tally(float(figures[0, :, 0].sum()), figures)  # every showdown's main pot goes to someone


def _outcomes(sums: Floats, seat: int, contenders: tuple[int, ...]) -> tuple[Floats, Floats, Floats]:
    """The seat's share, wins, and wins or ties, from its sums by [extent of the next seat, of the one after]."""
    if seat not in contenders:
        return (0 * sums[ANY, ANY],) * 3
    # An opponent who cannot win this pot counts as beaten, whatever the hand.
    (below, level), (other_below, other_level) = (
        (WEAKER, NO_STRONGER) if (seat + step) % 3 in contenders else (ANY, ANY) for step in (1, 2)
    )
    win, not_lost = sums[below, other_below], sums[level, other_level]
    return (win + not_lost) / 3 + (sums[level, other_below] + sums[below, other_level]) / 6, win, not_lost
