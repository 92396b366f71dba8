"""The frequencies of one read at which a decision flips: solved for where its sums are known, and else searched for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats
from rangewise.decisions.choices import CLOSE, Choice, gain_of
from rangewise.limits import NOISE
from rangewise.records import Record
from rangewise.spots.sums import Linear, PiecewiseSums

_CURVE = np.arange(21) / 20
_CURVE_LIST = _CURVE.tolist()


@dataclass(frozen=True)
class Flip(Record):
    """A frequency at which the best action changes. At 0 or 1, the outer action is that of the frequency itself."""

    frequency: float
    action_below: str
    action_above: str


class Sensitivity(NamedTuple):
    curve: list[tuple[float, float]]  # (frequency, gain), but for frequencies that leave someone with no hands
    swing: float
    flips: list[Flip]
    complete: bool = True


def linear_sensitivity(line: Linear, choice: Choice) -> Sensitivity:
    if not line.rest[0]:  # the read holds the whole range, so only 0 changes anything, and that empties it
        return Sensitivity([(frequency, float(gain_of(line.part))) for frequency in _CURVE_LIST[1:]], 0.0, [])
    gains = gain_of(line.rest[:, None] + line.part[:, None] * _CURVE).tolist()
    curve, (low, high) = list(zip(_CURVE_LIST, gains, strict=True)), sorted((gains[0], gains[-1]))
    if len(choice.alternatives) == 1 and max(low, -high) > choice.margin(0.0):  # it only rises or falls, clear of zero
        return Sensitivity(curve, high - low, [])
    floats = line.rest.tolist(), line.part.tolist()
    return _solved(curve, lambda _: floats, [], choice)


def piecewise_sensitivity(sums: PiecewiseSums, choice: Choice) -> Sensitivity:
    def floats_at(frequency: float) -> tuple[list[float], list[float]]:
        rest, part = sums.line_at(frequency)
        return rest.tolist(), part.tolist()

    points = [(frequency, sums.line_at(frequency).at(frequency)) for frequency in _CURVE_LIST]
    curve = [(frequency, float(gain_of(found))) for frequency, found in points if found[0]]
    return _solved(curve, floats_at, [jump for jump in sums.jumps if NOISE < jump < 1 - NOISE], choice)


def _solved(
    curve: list[tuple[float, float]],
    line_at: Callable[[float], tuple[list[float], list[float]]],
    jumps: list[float],
    choice: Choice,
) -> Sensitivity:
    """Cut 0 to 1 at each jump and wherever two actions are worth the same. Each stretch then has one best action."""
    starts: list[tuple[float, str]] = []
    gains: list[float] = []

    def add_stretch(start: float, end: float, rest: list[float], part: list[float]) -> None:
        sums = _sums_at((start + end) / 2, rest, part)
        if sums[0]:
            action = choice.verdict(sums)
            if action != CLOSE or end - start > NOISE or start in (0, 1):  # not just the point between two actions
                starts.append((start, action))
            ends = [sums] if start == end else [_sums_at(start, rest, part), _sums_at(end, rest, part)]
            gains.extend([min(each[1:]) / each[0] for each in ends if each[0]])

    for low, high in pairwise([0.0, *jumps, 1.0]):
        add_stretch(low, low, *line_at(low))  # a hand that is on a bound is neither above nor below it
        rest, part = line_at((low + high) / 2)
        ties = sorted([tie for tie in _ties(rest, part) if low + NOISE < tie < high - NOISE])
        for start, end in pairwise([low, *ties, high]):
            add_stretch(start, end, rest, part)
    add_stretch(1.0, 1.0, *line_at(1.0))
    flips = [Flip(start, below, above) for (_, below), (start, above) in pairwise(starts) if below != above]
    return Sensitivity(curve, max(gains) - min(gains), flips)


def _sums_at(frequency: float, rest: list[float], part: list[float]) -> list[float]:
    return [fixed + frequency * slope for fixed, slope in zip(rest, part, strict=True)]


def _ties(rest: list[float], part: list[float]) -> list[float]:
    """Where the action ties with an alternative, or a raise's two alternatives tie."""
    leads = list(zip(rest[1:], part[1:], strict=True))
    if len(leads) == 2:
        leads.append((rest[1] - rest[2], part[1] - part[2]))
    return [-fixed / slope for fixed, slope in leads if slope]


class _Point(NamedTuple):
    frequency: float
    sums: Floats
    action: str


def searched_sensitivity(
    sums_at: Callable[[float], Floats | None], tried: Sequence[float], width: float, choice: Choice
) -> Sensitivity:
    """The flips that show between the frequencies `tried`, each to within `width`. Two between the same pair hide."""

    def point_at(frequency: float) -> _Point | None:
        sums = sums_at(frequency)
        return None if sums is None else _Point(frequency, sums, choice.verdict(sums))

    def between(low: _Point, high: _Point, halve: bool) -> Iterator[Flip]:
        """Alternate false position, which is exact where the sums are linear, with bisection, which finds a jump."""
        if low.action == high.action:
            return

        def lead(point: _Point) -> float:
            """What the action below gains over the action above."""
            behind = dict(zip(choice.alternatives, (point.sums[1:] / point.sums[0]).tolist(), strict=True))
            return float(behind.get(high.action, 0.0) - behind.get(low.action, 0.0))

        left, right = lead(low) * low.sums[0], lead(high) * high.sums[0]
        tie = low.frequency + (high.frequency - low.frequency) * (left / (left - right) if left > right else 0.5)
        tie = float(min(max(tie, low.frequency), high.frequency))
        middle = None
        if high.frequency - low.frequency > width:
            middle = point_at((low.frequency + high.frequency) / 2 if halve else tie)
        if middle is None:
            yield Flip(tie, low.action, high.action)
        elif middle.action in (CLOSE, low.action, high.action) and abs(lead(middle)) <= choice.margin(0.0):
            yield Flip(middle.frequency, low.action, high.action)
        else:
            yield from between(low, middle, not halve)
            yield from between(middle, high, not halve)

    points = [point for frequency in tried if (point := point_at(frequency))]
    curve = [(point.frequency, float(gain_of(point.sums))) for point in points]
    gains = [gain for _, gain in curve]
    decided = [point for point in points if point.action != CLOSE or point.frequency in (0, 1)]
    flips = [flip for low, high in pairwise(decided) for flip in between(low, high, halve=False)]
    return Sensitivity(curve, max(gains) - min(gains), flips, complete=False)
