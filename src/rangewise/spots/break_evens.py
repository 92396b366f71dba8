"""One-way sensitivity analysis: how far each read can move the decision, and the frequency at which it flips."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from rangewise.arrays import Floats
from rangewise.decisions.choices import Choice
from rangewise.decisions.results import DecisionResult
from rangewise.engine.cache import EquityCache
from rangewise.errors import DealError
from rangewise.records import Record
from rangewise.spots.ledger import LedgerRow, ReadRow
from rangewise.spots.narrowing import Narrowing, narrow
from rangewise.spots.parsed import ParsedSpot, ReadPlace
from rangewise.spots.places import SpotError
from rangewise.spots.sensitivity import (
    Flip,
    LinearSums,
    PiecewiseSums,
    Sensitivity,
    can_find_jumps,
    later_equity_reads,
    linear_sensitivity,
    piecewise_sensitivity,
    searched_sensitivity,
)

_EXACT_SEARCH, _SAMPLED_SEARCH = (11, 1e-5), (5, 0.05)  # frequencies tried, and how closely a flip is then placed


@dataclass(frozen=True)
class ReadEffect(Record):
    """What the decision does as one read's frequency goes from 0 to 1, all else fixed."""

    step: int  # an index into the steps
    read: int | None  # an index into the step's reads; None for its `otherwise`
    player: str
    name: str  # `matches`, for a read with no name of its own
    matches: str
    frequency: float
    break_even: float | None  # of the flip that is nearest to `frequency`; None when there is none
    action_below: str
    action_above: str
    flips: tuple[Flip, ...]  # from the lowest frequency up
    complete: bool  # if not, only the frequencies of `curve` were tried, and flips between them may be missing
    swing: float  # from the lowest gain to the highest
    curve: tuple[tuple[float, float], ...]  # (frequency, EV of the call or gain of the bet)
    exact: bool
    _move: str  # the action in question, in a player's word: "call", "bet" or "raise"

    def __repr__(self) -> str:
        none = "never flips" if self.complete and self.exact else "no flip found"
        flip = none if self.break_even is None else f"breaks even at {self.break_even:.6g}"
        return f"<{self.name!r} at {self.frequency:g}: {flip}>"


def read_effects(
    spot: ParsedSpot,
    narrowing: Narrowing,
    steps: list[LedgerRow],
    choice: Choice,
    decision: DecisionResult,
    cache: EquityCache,
) -> tuple[ReadEffect, ...]:
    """The effect of every read and of every `otherwise` that was given, the largest first."""
    sums_of = lru_cache(lambda player: LinearSums(spot, narrowing.end, player, choice, cache, decision.exact))
    uses_equity = any(step.uses_equity for step in spot.file.steps)
    effects = []
    for place, player, row in _reads(spot, steps):
        cache.watch(decision.exact)
        if uses_equity:
            sensitivity = _sensitivity_past_equity_reads(spot, narrowing, place, player, sums_of, choice, cache)
        else:
            sensitivity = linear_sensitivity(sums_of(player).line(narrowing, place), choice)
        flips, condition = tuple(sensitivity.flips) if choice.can_flip else (), read_condition(row)
        nearest = min(flips, key=lambda flip: abs(flip.frequency - row.frequency), default=None)
        effects.append(
            ReadEffect(
                step=place.step,
                read=place.read if place.read < len(steps[place.step].reads) else None,
                player=player,
                name=row.name or condition,
                matches=condition,
                frequency=row.frequency,
                break_even=nearest.frequency if nearest else None,
                action_below=nearest.action_below if nearest else decision.action,
                action_above=nearest.action_above if nearest else decision.action,
                flips=flips,
                complete=sensitivity.complete or not choice.can_flip,
                swing=sensitivity.swing if sensitivity.swing > choice.margin(0.0) else 0.0,
                curve=tuple(sensitivity.curve),
                exact=cache.exact_lately,
                _move=choice.move,
            )
        )
    return tuple(sorted(effects, key=lambda effect: -effect.swing))


def read_condition(row: ReadRow) -> str:
    """What a read matches, in words; nothing for `otherwise`."""
    bounds = [("above", row.equity_above), ("below", row.equity_below)]
    equity = " and ".join(f"{side} {100 * bound:g}%" for side, bound in bounds if bound is not None)
    hands = " ".join((row.hands or "").split())
    return " with ".join(filter(None, [hands, f"equity {equity}" if equity else ""]))


def _reads(spot: ParsedSpot, steps: list[LedgerRow]) -> Iterator[tuple[ReadPlace, str, ReadRow]]:
    for number, step in enumerate(steps):
        if step.player is not None and step.otherwise is not None:
            given = [] if spot.file.steps[number].otherwise is None else [step.otherwise]
            for place, row in enumerate([*step.reads, *given]):
                yield ReadPlace(number, place), step.player, row


def _sensitivity_past_equity_reads(
    spot: ParsedSpot,
    narrowing: Narrowing,
    place: ReadPlace,
    player: str,
    sums_of: Callable[[str], LinearSums],
    choice: Choice,
    cache: EquityCache,
) -> Sensitivity:
    frequency, readers = (
        spot.file.steps[place.step].frequencies[place.read],
        set(later_equity_reads(spot, place).values()),
    )
    if readers <= {player}:
        # A hand's equity does not depend on its own range, but hands that were ruled out have not had theirs found.
        with suppress(SpotError):  # with them, the range is past the limit for equity by hand
            widened = narrow(spot, cache, {place: 1.0}) if readers and not frequency else narrowing
            return linear_sensitivity(sums_of(player).line(widened, place), choice)
    if cache.exact_lately and can_find_jumps(spot, narrowing, place, player, cache):
        return piecewise_sensitivity(PiecewiseSums(spot, narrowing, place, player, choice, cache), choice)

    def sums_at(tried: float) -> Floats | None:
        with suppress(DealError, SpotError):  # the frequency leaves someone with no hands
            return choice.sums(narrow(spot, cache, {place: tried}).end.question(), cache)
        return None

    count, width = _EXACT_SEARCH if cache.exact_lately else _SAMPLED_SEARCH
    return searched_sensitivity(
        sums_at, sorted({*(step / (count - 1) for step in range(count)), frequency}), width, choice
    )
