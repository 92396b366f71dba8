"""Kernels that list, draw and describe boards. A board is a mask of its five cards."""

from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.kernels.llvm_kernel import bit_count, lowest_bit, on_stack
from rangewise.engine.symmetry import CLUBS
from rangewise.jit import kernel, step


class BoardRows(NamedTuple):
    """Boards as the kernels read them: by their rows in the tables of levels, which rank hands on one board."""

    cards: Ints  # int64; a deal that holds one of these cards does not meet this board
    rank_row: Ints  # uint16
    flush_row: Ints  # uint16; 0 when no flush is possible
    flush_suit: Ints  # uint8
    weights: Floats

    def part(self, span: slice) -> "BoardRows":
        rows = self.rank_row[span], self.flush_row[span], self.flush_suit[span]
        return BoardRows(self.cards[span], *rows, self.weights[span])


@step
def _orbit_size(board: int, lowest_alike: Ints) -> int:
    """How many boards are suit-isomorphic to this one, or 0 unless it is their canonical form.

    Among suits that are alike, the canonical board has its suits' ranks in descending order.
    """
    arrangements, repeats = 1, 1
    for suit in range(1, 4):
        ranks = board >> suit & CLUBS
        alike, same = 1, 1
        for lower in range(suit):
            if lowest_alike[lower] == lowest_alike[suit]:
                if board >> lower & CLUBS < ranks:
                    return 0
                alike += 1
                same += board >> lower & CLUBS == ranks
        arrangements *= alike
        repeats *= same
    return arrangements // repeats


@kernel
def list_boards(start: int, free: Ints, to_come: int, lowest_alike: Ints, boards: Ints, orbits: Ints) -> int:
    """Complete `start` from the cards `free` in every way, up to suit isomorphism. Returns how many ways there are."""
    count = 0
    chosen = (1 << to_come) - 1  # bit i stands for free[i]
    while chosen < 1 << len(free):
        board, rest = start, chosen
        for _ in range(to_come):
            board |= int(free[lowest_bit(rest)])
            rest &= rest - 1
        orbit = _orbit_size(board, lowest_alike)
        if orbit:
            boards[count], orbits[count] = board, orbit
            count += 1
        if not chosen:
            break
        carried = chosen + (chosen & -chosen)  # Gosper's hack: the next number with as many bits set
        chosen = carried | (chosen ^ carried) >> int(2 + np.int64(lowest_bit(chosen)))
    return count


@kernel
def boards_at(indices: Ints, start: int, free: Ints, to_come: int, choose: Ints, boards: Ints) -> None:
    """The completions of `start` with these colexicographic indices. `choose[k, n]` is huge past the free cards."""
    for place in range(len(indices)):
        rest, board = indices[place], start
        for size in range(to_come, 1, -1):
            card = np.uint64(0)
            for shift in range(6):  # a binary search without branches
                stride = np.uint64(32 >> shift)
                card += stride * np.uint64(choose[size, card + stride] <= rest)
            rest -= choose[size, card]
            board |= free[card]
        boards[place] = board | free[rest] if to_come else board


@kernel
def describe_boards(boards: BoardRows, with_rank: Ints, flush_rows: Ints) -> None:
    """Fill in each board's rows from its cards. `with_rank[size, rank set, rank]` is the next larger rank set."""
    for place in range(len(boards.cards)):
        rest, ranks, by_suit = boards.cards[place], np.uint16(0), 0
        for size in range(5):
            card = np.int64(lowest_bit(rest))
            rest &= rest - 1
            ranks = with_rank[size, ranks, np.uint8(card >> 2)]
            by_suit |= 1 << int(16 * (card & 3) + (card >> 2))
        flush_suit = 0
        for suit in range(1, 4):
            flush_suit += suit * (bit_count(by_suit >> 16 * suit & 0x1FFF) >= 3)
        boards.rank_row[place] = ranks
        boards.flush_row[place] = flush_rows[by_suit >> 16 * flush_suit & 0x1FFF]
        boards.flush_suit[place] = flush_suit


@kernel
def count_matches(boards: Ints, later: int, picks: Ints, choose: Ints, ways: Ints, counts: Ints) -> None:
    """For each board, the `ways` of its subsets added up. Each of `picks` has a bit for each card of a subset."""
    for place in range(len(boards)):
        count = 0
        for pick in picks:
            rest, index, size = boards[place] & ~later, 0, 0
            while pick:
                size += pick & 1
                index += choose[size, lowest_bit(rest)] * (pick & 1)
                rest &= rest - 1
                pick >>= 1
            count += ways[index]
        counts[place] = count


@kernel
def list_flush_classes(
    free_ranks: Ints, fewest_suited: Ints, with_rank: Ints, flush_rows: Ints, classes: BoardRows, plain_counts: Floats
) -> int:
    """Group the boards on which someone can have a flush by all that matters: their ranks, and those in the suit.

    `free_ranks[suit]` is the mask of ranks left in the deck. Each class's boards are taken off `plain_counts`, which
    goes by rank set. Classes that share their off-suit ranks have the same count, so they are listed together.
    """
    count = 0
    suited_sets, suited_rows = on_stack(1287), on_stack(1287)  # 13 choose 5
    for suit in range(4):
        for suited in range(fewest_suited[suit], 6):
            choices = 0
            ranks_left = free_ranks[suit]
            subset = ranks_left
            while subset:
                if bit_count(subset) == suited:
                    rest, ranks = subset, np.uint16(0)
                    for size in range(suited):
                        ranks = with_rank[size, ranks, lowest_bit(rest)]
                        rest &= rest - 1
                    suited_sets[choices], suited_rows[choices] = ranks, flush_rows[subset]
                    choices += 1
                subset = (subset - 1) & ranks_left
            for high in range(13 if suited < 5 else 1):
                for low in range(high + 1 if suited == 3 else 1):
                    ways = _off_suit_ways(free_ranks, suit, 5 - suited, high, low)
                    for choice in range(choices if ways else 0):
                        ranks = np.uint16(suited_sets[choice])
                        if suited == 3:
                            ranks = with_rank[3, ranks, low]
                        if suited < 5:
                            ranks = with_rank[4, ranks, high]
                        classes.rank_row[count] = ranks
                        classes.flush_row[count] = suited_rows[choice]
                        classes.flush_suit[count] = suit
                        classes.weights[count] = ways
                        plain_counts[ranks] -= ways
                        count += 1
    return count


@step
def _off_suit_ways(free_ranks: Ints, suit: int, cards: int, high: int, low: int) -> int:
    highs, lows = 0, 0
    for other in range(4):
        if other != suit:
            highs += free_ranks[other] >> high & 1
            lows += free_ranks[other] >> low & 1
    if cards < 2:
        return highs if cards else 1
    return highs * lows if high != low else highs * (highs - 1) // 2
