"""How far each read can move the decision, and the frequency at which it flips."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from rangewise.arrays import Floats
from rangewise.cards.weights import HandWeights
from rangewise.decisions.choices import Choice
from rangewise.decisions.results import DecisionResult
from rangewise.engine.cache import EquityCache
from rangewise.errors import DealError
from rangewise.records import Record
from rangewise.spots.flips import Flip, Trace, jumping_trace, searched_trace, straight_trace
from rangewise.spots.ledger import LedgerRow, ReadRow
from rangewise.spots.lines import JumpingSums, StraightSums, can_find_jumps, later_equity_reads
from rangewise.spots.narrowing import Story, play
from rangewise.spots.places import SpotError
from rangewise.spots.script import ReadPlace, Script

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
    script: Script, story: Story, steps: list[LedgerRow], choice: Choice, decision: DecisionResult, cache: EquityCache
) -> tuple[ReadEffect, ...]:
    """Every read, and every `otherwise` that was given, from the one that matters most."""
    sums_of = lru_cache(lambda player: StraightSums(script, story.end, player, choice, cache, decision.exact))
    uses_equity = any(read.uses_equity for step in script.file.steps for read in step.reads)
    effects = []
    for place, player, row in _reads(script, steps):
        cache.watch(decision.exact)
        if uses_equity:
            trace = _trace_past_equity_reads(script, story, place, player, sums_of, choice, cache)
        else:
            trace = straight_trace(sums_of(player).line(story, place), choice)
        flips, condition = tuple(trace.flips) if choice.can_flip else (), read_condition(row)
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
                complete=trace.complete or not choice.can_flip,
                swing=trace.swing if trace.swing > choice.margin(0.0) else 0.0,
                curve=tuple(trace.curve),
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


def widest_range(script: Script, story: Story, player: str) -> HandWeights:
    """The range to ask about by hand. With two cards it is cheap to include hands that a read has ruled out."""
    return script.starting[player] if script.facts.game.hole_cards == 2 else story.end.ranges[player]


def _reads(script: Script, steps: list[LedgerRow]) -> Iterator[tuple[ReadPlace, str, ReadRow]]:
    for number, step in enumerate(steps):
        if step.player is not None and step.otherwise is not None:
            given = [] if script.file.steps[number].otherwise is None else [step.otherwise]
            for place, row in enumerate([*step.reads, *given]):
                yield ReadPlace(number, place), step.player, row


def _trace_past_equity_reads(
    script: Script,
    story: Story,
    place: ReadPlace,
    player: str,
    sums_of: Callable[[str], StraightSums],
    choice: Choice,
    cache: EquityCache,
) -> Trace:
    frequency, readers = script.frequencies(place.step)[place.read], set(later_equity_reads(script, place).values())
    if readers <= {player}:
        # A hand's equity does not depend on its own range, but hands that were ruled out have not had theirs found.
        with suppress(SpotError):  # with them, the range is past the limit for equity by hand
            told = play(script, cache, {place: 1.0}) if readers and not frequency else story
            return straight_trace(sums_of(player).line(told, place), choice)
    if cache.exact_lately and can_find_jumps(script, story, place, player, cache):
        return jumping_trace(JumpingSums(script, story, place, player, choice, cache), choice)

    def sums_at(tried: float) -> Floats | None:
        with suppress(DealError, SpotError):  # the frequency leaves someone with no hands
            return choice.sums(play(script, cache, {place: tried}).end.question(), cache)
        return None

    count, width = _EXACT_SEARCH if cache.exact_lately else _SAMPLED_SEARCH
    return searched_trace(sums_at, sorted({*(step / (count - 1) for step in range(count)), frequency}), width, choice)
