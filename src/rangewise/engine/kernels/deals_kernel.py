"""Kernels that list and draw deals. A deal is a row of card masks, one for each seat."""

from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.engine.kernels.llvm_kernel import on_stack
from rangewise.jit import kernel, step

PHASES = 2**52


class PackedRanges(NamedTuple):
    """Several seats' hands, one seat after another in the same arrays."""

    masks: Ints  # int64
    weights: Floats
    starts: Ints  # int64, with the end last
    strides: Ints  # int64: how many combinations the later seats have


class AliasTable(NamedTuple):
    """Walker's alias table: a row is drawn evenly, then kept with its chance or exchanged for its alias."""

    seats: Ints  # uint8
    masks: Ints  # int64 [row, one of `seats`]
    cards: Ints  # int64: each row's cards together
    chance: Floats  # empty when the rows are equally likely
    alias: Ints  # int32


class PartialDeals(NamedTuple):
    """Deals in which some seats have no hand yet."""

    hands: Ints  # int64 [deal, seat]
    used: Ints  # int64: the cards that are dealt or out of play


class Survivors(NamedTuple):
    """The proposals that fitted at one stage."""

    parents: Ints  # uint32: the partial deal of the stage before
    rows: Ints  # uint32: the row of the source
    used: Ints  # int64: the cards that are dealt or out of play


class Proposals(NamedTuple):
    """Low-discrepancy draws from an alias table: a Kronecker sequence, whose stride is irrational, with a random shift.

    Each one alone is a fair draw, and together they cover the table far more evenly than independent draws would.
    """

    most: int
    first_parent: int
    first_phase: int
    stride: int


@kernel
def list_deals(ranges: PackedRanges, first: int, stop: int, deals: Ints, weights: Floats) -> tuple[int, int]:
    """List the combinations of hands numbered from `first` to `stop` that share no card, until `deals` is full.

    Returns how many, and the number to go on from. A clash skips all combinations of the later seats at once.
    """
    seats = len(ranges.strides)
    chosen, used = on_stack(16), on_stack(16)
    for seat in range(seats):
        size = ranges.starts[seat + 1] - ranges.starts[seat]
        chosen[seat] = ranges.starts[seat] + first // ranges.strides[seat] % size
    number, count, seat = first, 0, 0
    used[0] = 0
    while number < stop and count < len(deals):
        mask = ranges.masks[chosen[seat]]
        if not mask & used[seat]:
            if seat + 1 < seats:
                seat += 1
                used[seat] = used[seat - 1] | mask
                continue
            weight = 1.0
            for dealt in range(seats):
                deals[count, dealt] = ranges.masks[chosen[dealt]]
                weight *= ranges.weights[chosen[dealt]]
            weights[count] = weight
            count += 1
        number += ranges.strides[seat]
        for later in range(seat + 1, seats):
            number -= (chosen[later] - ranges.starts[later]) * ranges.strides[later]
            chosen[later] = ranges.starts[later]
        chosen[seat] += 1
        while seat and chosen[seat] == ranges.starts[seat + 1]:
            chosen[seat] = ranges.starts[seat]
            seat -= 1
            chosen[seat] += 1
    return count, number


@kernel
def fill_alias_table(chance: Floats, alias: Ints, light: Ints, heavy: Ints) -> None:
    """Vose's method. `chance` comes in as weights with a mean of 1, and `light` and `heavy` are scratch stacks."""
    lights = heavies = 0
    for row in range(len(chance)):
        alias[row] = row
        if chance[row] < 1:
            light[lights] = row
            lights += 1
        else:
            heavy[heavies] = row
            heavies += 1
    while lights and heavies:
        small, large = light[lights - 1], heavy[heavies - 1]
        alias[small] = large
        chance[large] -= 1 - chance[small]
        if chance[large] < 1:
            light[lights - 1] = large
            heavies -= 1
        else:
            lights -= 1


@step
def _uniform(seed: int, draw: int) -> float:
    """The `draw`th number in [0, 1) of the SplitMix64 stream."""
    mixed = np.uint64(seed) + np.uint64(draw) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11)) * 2.0**-53


@kernel
def extend_deals(used: Ints, source: AliasTable, proposals: Proposals, kept: Survivors) -> tuple[int, int]:
    """Propose a hand, drawn by weight, to each partial deal in turn, and keep those that fit until `kept` is full.

    A partial deal whose proposal clashes gets no other out of turn, which would favour the deals that block most.
    Returns how many proposals fitted, and how many were made.
    """
    fitted = made = 0
    parent, phase = proposals.first_parent, proposals.first_phase
    while fitted < len(kept.rows) and made < proposals.most:
        phase = (phase + proposals.stride) & (PHASES - 1)
        position = phase * (len(source.cards) / PHASES)
        row = np.uint32(position)
        if len(source.chance):
            row = row if position - row < source.chance[row] else np.uint32(source.alias[row])
        proposed, taken, place = source.cards[row], used[np.uint64(parent)], np.uint64(fitted)
        kept.parents[place], kept.rows[place], kept.used[place] = parent, row, proposed | taken
        fitted += not proposed & taken
        made += 1
        parent = parent + 1 if parent + 1 < len(used) else 0
    return fitted, made


@kernel
def trace_deals(ancestors: Ints, kept: Survivors, source: AliasTable, hands: Ints) -> None:
    """Write out the hands that one stage gave to the deals in `ancestors`, and step each back to its parent."""
    for column in range(len(source.seats)):
        seat = source.seats[column]
        for deal in range(len(ancestors)):
            hands[deal, seat] = source.masks[kept.rows[ancestors[deal]], column]
    for deal in range(len(ancestors)):
        ancestors[deal] = kept.parents[ancestors[deal]]


@kernel
def deal_from_deck(partial: PartialDeals, seat: int, deck: Ints, size: int, seed: int) -> None:
    """Give each partial deal a hand of any `size` cards that it has left, and mark them used."""
    used, draws = partial.used, 0
    for deal in range(len(used)):
        taken, cards = used[deal], 0
        while cards < size:
            draws += 1
            card = deck[np.uint32(_uniform(seed, draws) * len(deck))]
            cards += not taken & card
            taken |= card
        partial.hands[deal, seat] = taken & ~used[deal]
        used[deal] = taken
