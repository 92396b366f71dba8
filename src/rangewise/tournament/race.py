"""The independent chip model (Malmuth-Harville) as arithmetic on arrays.

Each place goes to one of those left, in proportion to chips. That is the order of a race in which a player finishes at
an exponential time whose rate is their stack. So the chance of a place is one integral over time: of finishing at that
moment, with just so many others finished already. A stack of 0 never finishes, and gets nothing here.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil, comb, exp, floor, sqrt
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Array, Floats, Ints

_NEGLIGIBLE = 32.0  # a chance below e to the minus this is left out
_NODES_A_PANEL = 16
_MOST_SUBSETS = 2048
_CELLS_AT_ONCE = 2**18  # few enough to stay in the processor's cache


class Field(NamedTuple):
    """The distinct stacks above 0, and how many players have each."""

    stacks: Floats
    counts: Ints

    @classmethod
    def of(cls, stacks: Floats) -> "Field":
        return cls(*np.unique(stacks[stacks > 0], return_counts=True))


def field_values(field: Field, prizes: Floats) -> Floats:
    """What a player with each stack expects, for each column of `prizes`, which has a row for each place."""
    values = np.zeros((len(field.stacks), prizes.shape[1]))
    for places, transforms, inverse in _finishes(field, len(prizes)):
        values += (transforms @ (inverse @ prizes[places])).real
    return values


def place_chances(field: Field, paid: int) -> Floats:
    """For a player with each stack, the chance of each of the first `paid` places."""
    chances = np.zeros((len(field.stacks), paid))
    for places, transforms, inverse in _finishes(field, paid):
        chances[:, places] += (transforms @ inverse).real
    return chances.clip(0, 1)


def table_values(stacks: Floats, rest: Field, prizes: Floats) -> Floats:
    """What each seat expects, for many rows of `stacks` at one table while the `rest` of the field stays as it is."""
    rows, seats = stacks.shape
    players = seats + int(rest.counts.sum())
    if players <= 16 and sum(comb(players, placed) for placed in range(len(prizes))) <= _MOST_SUBSETS:
        everyone = np.hstack([stacks, np.tile(np.repeat(rest.stacks, rest.counts), (rows, 1))])
        parts = [_by_subsets(part, prizes)[:, :seats] for part in _in_parts(everyone, _MOST_SUBSETS // 2)]
        return np.concatenate(parts)
    live = np.concatenate([stacks[stacks > 0], rest.stacks])
    total = stacks.sum(axis=1).max() + rest.stacks @ rest.counts
    times, weights = np.array(list(_quadrature(rest, len(prizes), total, live.min(), seats))).T
    padded = np.concatenate([prizes, np.zeros(seats)])
    expected = np.zeros((seats, len(times)))  # the prize for finishing at each time, behind so many of the table
    for column, time in enumerate(times):
        count = _finished_by(rest, time, len(prizes))
        behind = np.arange(count.window.start, count.window.stop)[:, None] + np.arange(seats)
        expected[:, column] = (count.transform @ count.inverse).real @ padded[behind]
    return np.concatenate(
        [_by_products(part, times, expected * weights) for part in _in_parts(stacks, seats * expected.size)]
    )


def _in_parts(rows: Floats, cells_a_row: int) -> list[Floats]:
    return np.array_split(rows, min(len(rows), ceil(len(rows) * cells_a_row / _CELLS_AT_ONCE)))


def _by_subsets(stacks: Floats, prizes: Floats) -> Floats:
    """Hand out the places in turn, keeping the chance of each set of players who are not yet placed."""
    values = np.zeros(stacks.T.shape)
    chances = np.ones((1, len(stacks)))
    for placed, prize in enumerate(prizes[: stacks.shape[1]]):
        left, parents, leavers = _subsets(stacks.shape[1], placed)
        chips = left @ stacks.T
        per_chip = np.divide(chances, chips, out=np.zeros_like(chips), where=chips > 0)
        values += prize * (left.T @ per_chip)
        if placed + 1 < len(prizes):
            chances = np.einsum("spr,spr->sr", per_chip[parents], stacks.T[leavers])
    return values.T * stacks


@cache
def _subsets(players: int, placed: int) -> tuple[Floats, Ints, Ints]:
    """Who is in each set left after `placed` places; and for each of the next sets, its parents and who left them."""
    members = np.arange(2**players)[:, None] >> np.arange(players) & 1
    now, following = (np.flatnonzero(members.sum(axis=1) == players - gone) for gone in (placed, placed + 1))
    leavers = np.nonzero(1 - members[following])[1].reshape(len(following), placed + 1)
    return members[now].astype(float), np.searchsorted(now, following[:, None] | 1 << leavers), leavers


def _by_products(stacks: Floats, times: Floats, expected: Floats) -> Floats:
    """Every seat at once, from the count finished among the seats before it and the prize expected of those after."""
    rows, seats = stacks.shape
    running = np.exp(-stacks.T[:, :, None] * times)
    finished = 1 - running
    after = [expected[:, None, :]]
    for seat in range(seats - 1, 0, -1):
        after.append(after[-1][:-1] * running[seat] + after[-1][1:] * finished[seat])
    before = np.zeros((seats + 1, rows, len(times)))
    before[0] = 1
    values = np.empty_like(stacks)
    for seat in range(seats):
        known = before[: seat + 1]
        values[:, seat] = ((known * after.pop()).sum(axis=0) * running[seat]).sum(axis=1)
        one_more = known * finished[seat]
        known *= running[seat]
        before[1 : seat + 2] += one_more
    return values * stacks


class _Count(NamedTuple):
    """How many have finished by some time, as a discrete Fourier transform.

    There, leaving one player out is one division. The count stays near its mean and its transform dies away, so some
    25 frequencies do for a field of any size.
    """

    factors: Array  # the transform for one player with each stack
    transform: Array  # their product over the field
    window: slice  # the counts that can happen and leave a paid place
    inverse: Array  # from a transform to the chances of those counts, as a real part


def _finished_by(field: Field, time: float, paid: int) -> _Count:
    finished = -np.expm1(-field.stacks * time)
    mean, variance, reach = _spread(field, finished)
    least, most = max(0, floor(mean - reach - 1)), min(int(field.counts.sum()), ceil(mean + reach))
    period = (most - least + 1) | 1  # odd, so that no factor is 0
    angles = 2 * np.pi / period * np.arange(period // 2 + 1)
    angles = angles[(variance - 0.25) * (1 - np.cos(angles)) < _NEGLIGIBLE]
    factors = 1 + finished[:, None] * np.expm1(1j * angles)
    shared = field.counts > 1
    transform = factors.prod(axis=0) * (factors[shared] ** (field.counts[shared, None] - 1)).prod(axis=0)
    counts = np.arange(least, min(most + 1, paid))
    inverse = np.exp(-1j * angles[:, None] * counts) * np.where(angles > 0, 2, 1)[:, None] / period
    return _Count(factors, transform, slice(least, least + len(counts)), inverse)


def _spread(field: Field, finished: Floats) -> tuple[float, float, float]:
    """The mean and variance of the count finished, and how far it can stray, by Bernstein's inequality."""
    variance = float(field.counts @ (finished * (1 - finished)))
    third = _NEGLIGIBLE / 3
    return float(field.counts @ finished), variance, third + sqrt(third**2 + 2 * _NEGLIGIBLE * variance)


def _finishes(field: Field, paid: int) -> Iterator[tuple[slice, Array, Array]]:
    """For each moment: the places on offer, each stack's transform of its chances of them, and the way back."""
    for time, weight in _quadrature(field, paid, float(field.stacks @ field.counts), field.stacks.min()):
        count = _finished_by(field, time, paid)
        density = weight * field.stacks * np.exp(-field.stacks * time)
        yield count.window, density[:, None] / count.factors, count.transform[:, None] * count.inverse


def _quadrature(
    field: Field, paid: int, chips: float, shortest: float, more_players: int = 0
) -> Iterator[tuple[float, float]]:
    """Times and weights, by Gauss-Legendre panels in log time, until the places or the players have run out.

    No chance can change faster in log time than the root of the race's Fisher information, which sets a panel's width.
    """

    def widest(time: float) -> float:
        rates = np.minimum(field.stacks * time, 2 * _NEGLIGIBLE)
        return 4 / sqrt(4 + more_players + field.counts @ (rates**2 / np.expm1(rates)))

    nodes, weights = _unit_panel()
    start = 2 / chips
    yield from zip(start * nodes, start * weights, strict=True)
    while start * shortest < _NEGLIGIBLE:
        mean, _, reach = _spread(field, -np.expm1(-field.stacks * start))
        if mean - reach > paid:
            return
        width = widest(start)
        width = min(width, widest(start * exp(width / 2)), widest(start * exp(width)))
        times = start * np.exp(width * nodes)
        yield from zip(times, width * weights * times, strict=True)
        start *= exp(width)


@cache
def _unit_panel() -> tuple[Floats, Floats]:
    nodes, weights = np.polynomial.legendre.leggauss(_NODES_A_PANEL)
    return (nodes + 1) / 2, weights / 2
