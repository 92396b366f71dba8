"""Deals whole tables, and sums what going all in gains at each choice, for all 169 classes at once.

A deal for a choice gives cards to the board and to every other seat, and is kept only if the seats before would have
acted as they did. So folded hands are out of the deck as they are in play. One hand of each class then stands in for
the seat that chooses, and counts if none of its cards is dealt. It is rejection sampling, and has no bias.

One shuffle makes a board and a ring of 23 hands, and serves many deals, each of which starts elsewhere on the ring.
Indices are unsigned where that is easy, which spares Numba a test for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from rangewise.arrays import Array, Bools, Floats, Ints
from rangewise.jit import kernel, step
from rangewise.strength.perfect_hash import RankIndex

NO_MOVE = 2**16 - 1
LANES = 176  # the classes, padded to a whole number of vectors
_CLASSES = 169
RING = 23
_BOARD, _STRIDE = 5, 9


class HoleCards(NamedTuple):
    """The 1,326 hands, sorted by class."""

    keys: Ints  # the sums of `RankIndex.keys`
    bits: Ints  # and of `RankIndex.bits`
    classes: Ints
    class_starts: Ints
    of_cards: Ints  # [card, card]
    ranks: RankIndex


class FlatTree(NamedTuple):
    """A `ShoveTree` and its `EndingValues`. A move is numbered `2 * choice + action`."""

    root: int
    seats: Ints  # [choice]
    links: Ints  # [move]
    moves_before: Ints  # [choice, seat]: the move by which that seat led here, or NO_MOVE
    contenders: Ints  # [ending, place in the list]
    contender_counts: Ints
    first_rows: Ints  # [ending]
    order_numbers: Ints  # by an order's places, read as the digits of one number
    order_starts: Ints  # [count of contenders]: where its part of `order_numbers` starts
    values: Floats  # [row, seat]


class Policy(NamedTuple):
    """A strategy, and how to draw the hand behind each move."""

    goes_in: Floats  # [choice, class]
    keeps: Floats  # [move, class]: the chance of keeping a hand that was drawn, in proportion to that of the move
    is_rare: Bools  # [move]: its hands are drawn from their own list, and not from the ring
    listed: Ints
    list_starts: Ints  # [move]
    attempts: Ints  # [choice]: deals to try on each board
    plays: int  # whole hands to play on each board


class Sums(NamedTuple):
    gains: Array  # float32 [choice, lane]
    counts: Array
    rows: Ints  # how many plays ended in each row of `FlatTree.values`


class _Hands(NamedTuple):
    bits: Ints
    classes: Ints
    strengths: Array  # float32, and whole numbers
    luck: Floats  # a uniform number, which settles a mixed strategy


class _Scratch(NamedTuple):
    stream: Ints  # one uint64: the state of the random numbers
    deck: Ints
    ring: _Hands  # twice over, so that a deal never wraps
    seated: _Hands
    stand_ins: _Hands
    live: Array  # [lane]: 1 where the stand-in holds no card that is dealt


@step
def _random_bits(stream: Ints) -> tuple[int, float]:
    """A number of 32 bits and a uniform number, from one step of SplitMix64."""
    mixed = stream[0] = stream[0] + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, np.uint64(0xBF58476D1CE4E5B9)), (27, np.uint64(0x94D049BB133111EB))):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * factor
    bits = int(np.int64(mixed ^ mixed >> np.uint64(31)))
    return bits & 0xFFFFFFFF, (bits >> 32 & 0xFFFFFFFF) * 2.0**-32


@step
def _hold(hands: _Hands, place: int, hole: HoleCards, hand: int, board: tuple[int, int]) -> None:
    """Put a hand in its place, with its strength on a board that is given by its key and its bits."""
    hands.bits[place], hands.classes[place] = hole.bits[hand], hole.classes[hand]
    if not hole.bits[hand] & board[1]:
        key, held, index = board[0] + hole.keys[hand], board[1] | hole.bits[hand], hole.ranks
        value = index.values[index.high_start[np.uint64(key >> 40)] + index.low_place[np.uint64(key >> 16 & 0xFFFFFF)]]
        if key & 0x8888:
            value = max(value, index.flush[held >> 4 * (trailing_zeros(key & 0x8888) - 3) & 0x1FFF])
        hands.strengths[place] = value


@step
def _copy_hand(source: _Hands, place: int, hands: _Hands, to: int) -> None:
    old, new = np.uint64(place), np.uint64(to)
    hands.bits[new], hands.classes[new] = source.bits[old], source.classes[old]
    hands.strengths[new], hands.luck[new] = source.strengths[old], source.luck[old]


@step
def _shuffle(hole: HoleCards, scratch: _Scratch) -> tuple[int, int]:
    """Deal the ring and pick the stand-ins. Returns the board's key and bits."""
    deck, key, bits = scratch.deck, 0x3333, 0
    for top in range(51):
        other = top + (_random_bits(scratch.stream)[0] * (52 - top) >> 32)
        deck[top], deck[other] = deck[other], deck[top]
    for top in range(_BOARD):
        key += hole.ranks.keys[deck[top]]
        bits |= hole.ranks.bits[deck[top]]
    for place in range(RING):
        hand = hole.of_cards[deck[_BOARD + 2 * place], deck[_BOARD + 2 * place + 1]]
        _hold(scratch.ring, place, hole, hand, (key, bits))
        scratch.ring.luck[place] = _random_bits(scratch.stream)[1]
        _copy_hand(scratch.ring, place, scratch.ring, place + RING)
    turn = _random_bits(scratch.stream)[1]
    for lane in range(_CLASSES):
        start, end = hole.class_starts[lane], hole.class_starts[lane + 1]
        _hold(scratch.stand_ins, lane, hole, start + int(turn * (end - start)), (key, bits))
    return key, bits


@step
def _deal_others(
    hole: HoleCards, tree: FlatTree, policy: Policy, choice: int, board: tuple[int, int], place: int, scratch: _Scratch
) -> int:
    """The cards used once every seat but the one that chooses has a hand, or 0 if the deal is rejected.

    A listed hand that clashes ends the attempt: a second draw would favour the deals that block its list most. A hand
    of the ring that clashes is passed over, because every deal leaves it as many cards to come from.
    """
    used, seated = board[1], scratch.seated
    for seat in range(tree.seats[choice]):
        move = tree.moves_before[choice, seat]
        if move != NO_MOVE and policy.is_rare[move]:
            number, luck = _random_bits(scratch.stream)
            start, end = policy.list_starts[move], policy.list_starts[move + 1]
            hand = policy.listed[start + (number * (end - start) >> 32)]
            if hole.bits[hand] & used or luck >= policy.keeps[move, hole.classes[hand]]:
                return 0
            _hold(seated, seat, hole, hand, board)
            used |= hole.bits[hand]
    for seat in range(len(seated.bits)):
        move = tree.moves_before[choice, seat]
        if seat != tree.seats[choice] and (move == NO_MOVE or not policy.is_rare[move]):
            while scratch.ring.bits[np.uint64(place)] & used:
                place += 1
            found = np.uint64(place)
            if move != NO_MOVE and scratch.ring.luck[found] >= policy.keeps[move, scratch.ring.classes[found]]:
                return 0
            _copy_hand(scratch.ring, place, seated, seat)
            used |= scratch.ring.bits[found]
            place += 1
    return used


@step
def _play_on(tree: FlatTree, policy: Policy, link: int, seated: _Hands) -> int:
    """The ending that the seats still to act reach from `link`."""
    while link >= 0:
        seat = tree.seats[link]
        link = tree.links[2 * link + (seated.luck[seat] < policy.goes_in[link, seated.classes[seat]])]
    return ~link


@step
def _row(tree: FlatTree, ending: int, strengths: Array) -> int:
    """The row of `values` for this ending and the order of its hands."""
    count, seats, code = tree.contender_counts[ending], tree.contenders[ending], 0
    if count == 2:  # by far the most common showdown
        first, second = strengths[seats[0]], strengths[seats[1]]
        code = 2 * (second > first) + (first > second)
    elif count > 2:
        for place in range(count):
            code *= count
            for other in range(count):
                code += strengths[seats[other]] > strengths[seats[place]]
    return int(tree.first_rows[ending] + tree.order_numbers[tree.order_starts[count] + code])


@step
def _worth(tree: FlatTree, ending: int, seat: int, strength: float, strengths: Array) -> float:
    strengths[seat] = strength
    return float(tree.values[_row(tree, ending, strengths), seat])


@step
def _add_gains(tree: FlatTree, policy: Policy, choice: int, used: int, scratch: _Scratch, sums: Sums) -> None:
    """The seat's worth is a staircase in its strength, which rises at each rival's, with a step between for a tie."""
    seat, strengths, stand_ins, live = tree.seats[choice], scratch.seated.strengths, scratch.stand_ins, scratch.live
    gains, counts = sums.gains[choice], sums.counts[choice]
    folded = _worth(tree, _play_on(tree, policy, tree.links[2 * choice], scratch.seated), seat, -1, strengths)
    ending = _play_on(tree, policy, tree.links[2 * choice + 1], scratch.seated)
    lowest = np.float32(_worth(tree, ending, seat, -1, strengths) - folded)
    for lane in range(LANES):
        live[lane] = is_live = np.float32(0) if stand_ins.bits[lane] & used else np.float32(1)
        counts[lane] += is_live
        gains[lane] += is_live * lowest
    for place in range(tree.contender_counts[ending]):
        rival = tree.contenders[ending, place]
        level, is_new = strengths[rival], rival != seat
        for earlier in range(place):
            other = tree.contenders[ending, earlier]
            is_new &= other == seat or strengths[other] != level
        if is_new:
            below = _worth(tree, ending, seat, level - 0.5, strengths)
            tied = np.float32(_worth(tree, ending, seat, level, strengths) - below)
            above = np.float32(_worth(tree, ending, seat, level + 0.5, strengths) - below)
            for lane in range(LANES):
                own = stand_ins.strengths[lane]
                gains[lane] += live[lane] * (above if own > level else tied if own == level else np.float32(0))


@step
def _sample_board(hole: HoleCards, tree: FlatTree, policy: Policy, scratch: _Scratch, sums: Sums) -> None:
    board, place = _shuffle(hole, scratch), 0
    for choice in range(len(tree.seats)):
        for _ in range(policy.attempts[choice]):
            place = (place + _STRIDE) % RING
            used = _deal_others(hole, tree, policy, choice, board, place, scratch)
            if used:
                _add_gains(tree, policy, choice, used, scratch, sums)
    for play in range(policy.plays):
        for seat in range(len(scratch.seated.bits)):
            _copy_hand(scratch.ring, play % RING + seat, scratch.seated, seat)
        sums.rows[_row(tree, _play_on(tree, policy, tree.root, scratch.seated), scratch.seated.strengths)] += 1


@kernel
def sample_boards(hole: HoleCards, tree: FlatTree, policy: Policy, boards: int, scratch: _Scratch, sums: Sums) -> None:
    """Add the deals and plays of `boards` boards to `sums`."""
    for _ in range(boards):
        _sample_board(hole, tree, policy, scratch, sums)


def new_scratch(seats: int, seed: np.random.SeedSequence) -> _Scratch:
    ring, seated, stand_ins = (
        _Hands(np.zeros(size, np.int64), np.zeros(size, np.uint8), np.zeros(size, np.float32), np.zeros(size))
        for size in (2 * RING, seats, LANES)
    )
    stream, deck = seed.generate_state(1, np.uint64), np.arange(52, dtype=np.uint32)
    return _Scratch(stream, deck, ring, seated, stand_ins, np.zeros(LANES, np.float32))
