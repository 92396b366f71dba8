"""Bayes' rule, step by step: how often each hand takes an action multiplies into its weight."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import mask_of
from rangewise.cards.weights import HandWeights
from rangewise.engine.cache import EquityCache
from rangewise.errors import DealError
from rangewise.spots.parsed import ParsedSpot, ReadPlace
from rangewise.spots.state import SpotState

_EQUITY_DIGITS = 12  # an equity that equals a bound but for float noise is neither above nor below it


@dataclass(frozen=True, eq=False)
class ReadMatches:
    """Which read of a step matches each hand of its player's starting range, and so how often the hand acts."""

    starting: HandWeights
    reads: Ints  # for each hand, the first read that matches it, or one past the last
    scales: Floats | None  # for each hand, its weight in that read's `hands`; None when all are 1
    factors: Floats  # for each hand, how often it takes the action
    equities_exact: bool = True

    def read_of(self, hands: Ints) -> Ints:
        """The read that matches each of these starting hands."""
        return self.reads.take(self.starting.hands.searchsorted(hands))


@dataclass(frozen=True)
class NarrowedStep:
    before: SpotState  # with the step's cards dealt
    after: SpotState
    matches: ReadMatches | None  # None when the step narrows nothing


@dataclass(frozen=True)
class Narrowing:
    """Everyone's ranges at the start of a spot, and before and after each step."""

    start: SpotState
    steps: tuple[NarrowedStep, ...]

    @property
    def end(self) -> SpotState:
        return self.steps[-1].after if self.steps else self.start


def narrow(spot: ParsedSpot, cache: EquityCache, changed: Mapping[ReadPlace, float] | None = None) -> Narrowing:
    """Take every step, with some reads' frequencies `changed`. A range left with no hand is a `DealError`."""
    file, changed = spot.file, changed or {}
    decider = file.decision.player if file.decision else None
    seats = sorted(spot.starting, key=lambda name: name != decider)
    start = state = SpotState(spot.game, spot.dead, {name: spot.starting[name] for name in seats})
    _check_start(spot, start)
    steps = []
    for number, step in enumerate(file.steps):
        if spot.boards[number] != state.board:
            with spot.source.at("steps", number, "deal"):
                state = _dealt(state, spot.boards[number])
        before, matches = state, None
        if step.player is not None and (step.reads or step.otherwise is not None):
            frequencies = [changed.get(ReadPlace(number, at), given) for at, given in enumerate(step.frequencies)]
            with spot.source.at("steps", number, "reads"):
                equities, exact = _equities(spot, state, step.player, cache) if step.uses_equity else (None, True)
            matches = replace(match_reads(spot, number, step.player, equities, frequencies), equities_exact=exact)
            state = _narrowed(spot, number, step.player, state, matches)
        if step.player is not None and step.folds:
            state = replace(state, folded=state.folded | {step.player})
        steps.append(NarrowedStep(before, state, matches))
    return Narrowing(start, tuple(steps))


def _check_start(spot: ParsedSpot, state: SpotState) -> None:
    for name in reversed(list(spot.starting)):  # of two players with the same card, the later is the mistake
        with spot.source.at("players", name):
            if not len(state.ranges[name]):
                raise DealError("the range is empty")
            if not state.ranges[name].is_everything and not len(state.live(name)):
                state.check_unheld(state.known_hands.get(name, 0), [other for other in state.ranges if other != name])
                raise DealError("every hand in the range holds a dead card, or a card of another player's known hand")


def _dealt(state: SpotState, board: tuple[int, ...]) -> SpotState:
    state.check_unheld(mask_of(board), state.ranges)
    state = state.on_board(board)
    if name := _without_hands(state):
        raise DealError(f"these cards leave {name} with no possible hand")
    return state


def _without_hands(state: SpotState) -> str:
    """The name of a player who can hold no hand, if there is one."""
    for name, weights in state.ranges.items():
        if not weights.is_everything and not len(state.live(name)):
            return name
    return ""


def match_reads(
    spot: ParsedSpot, number: int, player: str, equities: Floats | None, changed: list[float] | None = None
) -> ReadMatches:
    """Match step `number`'s reads to starting hands with these `equities`, at its own or `changed` frequencies."""
    reads, frequencies = spot.file.steps[number].reads, np.array(changed or spot.file.steps[number].frequencies)
    hands = spot.starting[player].hands
    owners = np.full(len(hands), len(reads), dtype=np.min_scalar_type(len(reads)))
    scales = None
    if equities is not None:
        equities = equities.round(_EQUITY_DIGITS)
    for place, read in enumerate(reads):
        matched: Bools = owners == len(reads)
        if equities is not None and read.equity_above is not None:
            matched &= equities > read.equity_above
        if equities is not None and read.equity_below is not None:
            matched &= equities < read.equity_below
        if (named := spot.read_hands.get(ReadPlace(number, place))) is not None:
            weights = named.weights_at(hands)
            matched &= weights > 0
            if named.total < len(named):
                scales = np.where(matched, weights, 1.0 if scales is None else scales)
        owners[matched] = place
    factors = frequencies.take(owners)
    return ReadMatches(spot.starting[player], owners, scales, factors if scales is None else factors * scales)


def _equities(spot: ParsedSpot, state: SpotState, player: str, cache: EquityCache) -> tuple[Floats, bool]:
    """Each starting hand's equity, and whether they are exact. A hand that is gone has NaN, which meets no bound."""
    question, starting = state.question(), spot.starting[player]
    found = cache.by_hand(question, question.names.index(player))
    equities = np.full(len(starting), np.nan)
    equities[starting.hands.searchsorted(found.hands)] = found.equity
    return equities, found.exact


def _narrowed(spot: ParsedSpot, number: int, player: str, state: SpotState, matches: ReadMatches) -> SpotState:
    factors, hands = matches.factors, spot.starting[player].hands
    if (factors == 1).all():
        return state
    before = state.ranges[player]  # part of the starting hands, so all of them when it is as long
    weights = (before.weights if len(before) == len(hands) else before.weights_at(hands)) * factors
    narrowed = state.with_ranges({player: HandWeights.from_hands(state.game, hands, weights)})
    if len(narrowed.live(player)):
        if player in narrowed.known_hands and (blocked := _without_hands(narrowed)):
            problem = DealError(f"this step leaves {player} one hand, whose cards leave {blocked} with none")
            raise spot.source.error(("steps", number, "reads"), problem)
        return narrowed
    last = int(matches.read_of(state.live(player).hands).max())
    if last < len(spot.file.steps[number].reads):
        problem = DealError(f"this read leaves {player} with no hands: every hand that is left has a frequency of 0")
        raise spot.source.error(("steps", number, "reads", last), problem)
    problem = DealError(f"otherwise = 0 leaves {player} with no hands, as no read keeps any")
    raise spot.source.error(("steps", number, "otherwise"), problem)
