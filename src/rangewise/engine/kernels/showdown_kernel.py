"""Plays deals against boards, a whole tile of boards at once: one deal's showdowns are a few vector operations.

A tile is `LANES` boards, and a level is a hand's strength on one board, as a byte.

For a tile, each pair of hole cards gets a row with its level on every board. A hand's row is the highest of its pairs'
rows. The winners of all the boards then come from one comparison, as a flag for each, and are counted as bits. Boards
that share a card with the deal are masked out, which conditions on card removal exactly.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.kernels.llvm_kernel import aligned_zeros, bit_count, lowest_bit, on_stack
from rangewise.engine.kernels.vectors_kernel import (
    FLAG_WORDS,
    LANES,
    Flags,
    any_flag,
    count_flags,
    equal,
    flags_of,
    higher,
    levels_of,
    load,
    store,
)
from rangewise.jit import kernel, step
from rangewise.strength.levels import FLUSH_PARTS, LevelTables

# What is counted for each pot and player. The first three go by how many players share that half.
HIGH_WINS, HIGH_WINS_BESIDE_A_LOW, LOW_WINS, WHOLE_POT = range(4)
SCOOPS, ANY_SHARE = range(2)  # under WHOLE_POT, in high/low only


class PairsInPlay(NamedTuple):
    """The pairs of hole cards that some range holds, and the table columns that they need."""

    row: Ints  # uint16 [card, card]: the pair's row in the tile
    ranks: Ints  # uint8 [pair]: its place in `used_ranks`
    parts: Ints  # uint16 [pair, 2]: its rows in `Tile.flush`, one for each card
    used_ranks: Ints  # uint8: columns of the `plain` and `low` tables
    used_parts: Ints  # uint8 [suit, place]: columns of the `flush` table
    part_counts: Ints  # uint8 [suit]


class Tile(NamedTuple):
    """Scratch rows: bytes with one lane for each board, or flags with one bit."""

    plain: Ints  # by place in `used_ranks`, and no less than the board's own flush
    flush: Ints  # by suit and place in `used_parts`; 0 on boards of another suit
    hands: Ints  # the high of each pair; then room for the high and the low of each seat
    low: Ints  # like `plain`
    held: Ints  # int64, not rows: for each seat's high, then for each one's low, its row of `hands`
    holding: Ints  # flags by card: the boards that hold it; last, the lanes without a board
    winners: Ints  # flags by place in the pot: of the high, then of the low


class DealBatch(NamedTuple):
    masks: Ints  # int64 [deal, seat]
    weights: Floats
    per_tile: int  # how many meet each tile, taken in rotation
    lanes: Ints  # flags by turn at a tile: the only boards that this deal may meet. With no rows, it may meet any


class PotSeats(NamedTuple):
    seats: Ints  # uint8 [pot, place]
    sizes: Ints  # int64 [pot]
    fractions: Floats


class WinCounts(NamedTuple):
    counts: Floats  # [pot, what, players sharing, place in the pot]
    by_deal: Floats  # [deal, (share, weight)] of the tracked seat; empty without one
    tracked: Ints  # int64 [pot]: that seat's place, or else a place that nobody has


@step
def _fill_tile(tile: Tile, boards: BoardRows, first: int, tables: LevelTables, pairs: PairsInPlay) -> int:
    """Rank the pairs on the boards from `first`, as many as fit and weigh the same. Returns how many that is."""
    for card in range(52):
        store(tile.holding, card, flags_of(0))
    store(tile.holding, 52, flags_of(-1))
    for suit in range(4):
        for place in range(pairs.part_counts[suit]):
            store(tile.flush, suit * FLUSH_PARTS + place, levels_of(0))

    lanes = 0
    while lanes < min(LANES, len(boards.weights) - first) and boards.weights[first + lanes] == boards.weights[first]:
        board, lane = np.uint64(first + lanes), np.uint64(lanes)
        word, bit = np.uint64(lanes >> 6), 1 << (lanes & 63)
        tile.holding[52, word] &= ~bit
        rest = boards.cards[board]
        while rest:
            tile.holding[lowest_bit(rest), word] |= bit
            rest &= rest - 1
        plain, flush = tables.plain[boards.rank_row[board]], tables.flush[boards.flush_row[board]]
        own_flush = flush[FLUSH_PARTS - 1]
        for place in range(len(pairs.used_ranks)):
            tile.plain[place, lane] = max(plain[pairs.used_ranks[place]], own_flush)
        if boards.flush_row[board]:
            suit = boards.flush_suit[board]
            for place in range(pairs.part_counts[suit]):
                tile.flush[np.uint64(suit * FLUSH_PARTS + place), lane] = flush[pairs.used_parts[suit, place]]
        if len(tables.low):
            low = tables.low[boards.rank_row[board]]
            for place in range(len(pairs.used_ranks)):
                tile.low[place, lane] = low[pairs.used_ranks[place]]
        lanes += 1

    for pair in range(len(pairs.ranks)):
        flushes = higher(load(tile.flush, pairs.parts[pair, 0]), load(tile.flush, pairs.parts[pair, 1]))
        store(tile.hands, pair, higher(load(tile.plain, pairs.ranks[pair]), flushes))
    return lanes


@step
def _boards_met(tile: Tile, hands: Ints) -> Flags:
    """The boards that share no card with the deal."""
    rest = 0
    for seat in range(len(hands)):
        rest |= hands[seat]
    missed = load(tile.holding, 52)
    while rest:
        missed = missed | load(tile.holding, lowest_bit(rest))
        rest &= rest - 1
    return ~missed


@step
def _rank_hand(tile: Tile, pairs: PairsInPlay, hand: int, slot: int, low: bool) -> None:
    if bit_count(hand) == 2 and not low:  # its pair's row will do
        tile.held[slot] = pairs.row[lowest_bit(hand), lowest_bit(hand & (hand - 1))]
        return
    best = levels_of(0)
    while hand & (hand - 1):
        card = lowest_bit(hand)
        hand &= hand - 1
        rest = hand
        while rest:
            pair = pairs.row[card, lowest_bit(rest)]
            best = higher(best, load(tile.low, pairs.ranks[pair]) if low else load(tile.hands, pair))
            rest &= rest - 1
    tile.held[slot] = len(pairs.ranks) + slot
    store(tile.hands, len(pairs.ranks) + slot, best)


@step
def _find_winners(tile: Tile, seats: Ints, offset: int, met: Flags) -> Flags:
    """Flag the boards that each seat wins or shares. Returns those on which nobody has a hand, as with no low."""
    best = levels_of(0)
    for seat in seats:
        best = higher(best, load(tile.hands, tile.held[np.uint64(offset + seat)]))
    for place in range(len(seats)):
        store(
            tile.winners,
            offset + place,
            equal(load(tile.hands, tile.held[np.uint64(offset + seats[place])]), best) & met,
        )
    return equal(best, levels_of(0)) if offset else flags_of(0)


@step
def _count_wins(tile: Tile, players: int, offset: int, boards: Flags, weight: float, counts: Floats) -> Flags:
    """Add each seat's wins on `boards` to `counts`, by how many share them. Returns the boards with one winner."""
    ones = twos = fours = eights = flags_of(0)  # the winners of each board, counted in binary
    for place in range(players):
        won = load(tile.winners, offset + place) & boards
        eights = eights | (fours & twos & ones & won)
        fours = fours ^ (twos & ones & won)
        twos = twos ^ (ones & won)
        ones = ones ^ won
    sharing, uncounted = 0, boards
    while any_flag(uncounted):
        sharing += 1
        differing = (ones ^ flags_of(-(sharing & 1))) | (twos ^ flags_of(-(sharing >> 1 & 1)))
        differing = differing | (fours ^ flags_of(-(sharing >> 2 & 1))) | (eights ^ flags_of(-(sharing >> 3)))
        if any_flag(~differing):
            for place in range(players):
                won = load(tile.winners, offset + place) & ~differing
                counts[np.uint64(sharing), place] += weight * count_flags(won)
        uncounted = uncounted & differing
    return ones & ~(twos | fours | eights)


@step
def _play_pot(tile: Tile, seats: Ints, met: Flags, weight: float, high_low: bool, counts: Floats) -> None:
    _find_winners(tile, seats, 0, met)
    one_high = _count_wins(tile, len(seats), 0, met, weight, counts[HIGH_WINS])
    if high_low:
        lows = len(tile.held) // 2
        with_low = met & ~_find_winners(tile, seats, lows, met)
        _count_wins(tile, len(seats), 0, with_low, weight, counts[HIGH_WINS_BESIDE_A_LOW])
        one_low = _count_wins(tile, len(seats), lows, with_low, weight, counts[LOW_WINS])
        for place in range(len(seats)):
            high, low = load(tile.winners, place), load(tile.winners, lows + place) & with_low
            counts[WHOLE_POT, SCOOPS, place] += weight * count_flags(high & one_high & (~with_low | (low & one_low)))
            counts[WHOLE_POT, ANY_SHARE, place] += weight * count_flags(high | low)


@step
def _collect_share(sums: WinCounts, pots: PotSeats) -> float:
    """Take the tracked seat's counts out of `sums`, as a share of all the pots."""
    share = 0.0
    for pot in range(len(pots.sizes)):
        counts, place = sums.counts[pot], sums.tracked[pot]
        for sharing in range(1, pots.sizes[pot] + 1):
            halves = counts[LOW_WINS, sharing, place] - counts[HIGH_WINS_BESIDE_A_LOW, sharing, place]
            share += pots.fractions[pot] * (counts[HIGH_WINS, sharing, place] + halves / 2) / sharing
            for what in range(WHOLE_POT):
                counts[what, sharing, place] = 0
    return share


@kernel
def play_showdowns(
    deals: DealBatch,
    boards: BoardRows,
    tables: LevelTables,
    pairs: PairsInPlay,
    pots: PotSeats,
    tile: Tile,
    sums: WinCounts,
) -> tuple[float, int]:
    """Add the showdowns to `sums`. Returns their weight and their number."""
    seats, high_low = deals.masks.shape[1], len(tables.low) > 0
    ranked = on_stack(16)  # the hand that each seat's row holds: listed deals change little from one to the next
    total, showdowns, first, deal = 0.0, 0, 0, 0
    while first < len(boards.weights):
        board_weight = boards.weights[first]
        first += _fill_tile(tile, boards, first, tables, pairs)
        for seat in range(seats):
            ranked[seat] = 0
        for turn in range(deals.per_tile):
            hands = deals.masks[deal]
            met = _boards_met(tile, hands)
            if len(deals.lanes):
                met = met & load(deals.lanes, turn)
            if any_flag(met):
                for seat in range(seats):
                    if ranked[seat] != hands[seat]:
                        ranked[seat] = hands[seat]
                        _rank_hand(tile, pairs, hands[seat], seat, False)
                        if high_low:
                            _rank_hand(tile, pairs, hands[seat], seats + seat, True)
                weight, count = board_weight * deals.weights[deal], count_flags(met)
                for pot in range(len(pots.sizes)):
                    _play_pot(tile, pots.seats[pot, : pots.sizes[pot]], met, weight, high_low, sums.counts[pot])
                if len(sums.by_deal):
                    sums.by_deal[deal, 0] += _collect_share(sums, pots)
                    sums.by_deal[deal, 1] += weight * count
                total += weight * count
                showdowns += count
            deal = deal + 1 if deal + 1 < len(deals.weights) else 0
    return total, showdowns


def new_tile(pairs: PairsInPlay, seats: int) -> Tile:
    rank_pairs = FLUSH_PARTS - 1
    sizes = np.cumsum([0, rank_pairs, 4 * FLUSH_PARTS, len(pairs.ranks) + 2 * seats, rank_pairs])
    rows = aligned_zeros(sizes[-1] * LANES).reshape(-1, LANES)
    plain, flush, hands, low = (rows[start:stop] for start, stop in pairwise(sizes))
    flags = aligned_zeros((53 + 2 * seats) * LANES // 8).view(np.int64).reshape(-1, FLAG_WORDS)
    return Tile(plain, flush, hands, low, np.zeros(2 * seats, dtype=np.int64), flags[:53], flags[53:])
