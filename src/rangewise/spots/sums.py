"""A choice's sums as one read's frequency changes: a straight line, or straight pieces with jumps between them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.weights import HandWeights
from rangewise.decisions.choices import Choice
from rangewise.engine.cache import EquityCache
from rangewise.engine.question import Question
from rangewise.errors import DealError
from rangewise.spots.narrowing import Narrowing, match_reads
from rangewise.spots.parsed import ParsedSpot, ReadPlace
from rangewise.spots.state import SpotState


class Linear(NamedTuple):
    """Figures that are linear in a read's frequency: `part` comes from the hands it matches, `rest` from the others."""

    rest: Floats
    part: Floats

    def at(self, frequency: float) -> Floats:
        return self.rest + frequency * self.part


def later_equity_reads(spot: ParsedSpot, place: ReadPlace) -> dict[int, str]:
    """The number and player of each later step that has a read by equity."""
    steps = enumerate(spot.file.steps[place.step + 1 :], place.step + 1)
    return {number: step.player for number, step in steps if step.uses_equity and step.player}


def _weights_line(
    spot: ParsedSpot, narrowing: Narrowing, place: ReadPlace, player: str, until: int | None = None
) -> Linear:
    """The weights on the player's starting hands before step `until`, as the frequency at `place` changes."""
    own, weights = narrowing.steps[place.step].matches, spot.starting[player].weights
    assert own is not None
    for step, narrowed in zip(spot.file.steps, narrowing.steps[:until], strict=False):
        if step.player == player and narrowed.matches and narrowed.matches is not own:
            weights = weights * narrowed.matches.factors
    matched = own.reads == place.read
    part = weights * matched if own.scales is None else weights * matched * own.scales
    return Linear(weights * own.factors * ~matched, part)


def _question_with(spot: ParsedSpot, state: SpotState, player: str, weights: Floats) -> Question:
    hands = HandWeights.from_hands(state.game, spot.starting[player].hands, weights)
    return state.with_ranges({player: hands}).question()


class LinearSums:
    """A choice's sums as a read of one player changes, when that changes no one else's range."""

    def __init__(
        self, spot: ParsedSpot, state: SpotState, player: str, choice: Choice, cache: EquityCache, exact: bool
    ) -> None:
        self._spot, self._state, self._player, self._choice, self._cache = spot, state, player, choice, cache
        self._by_hand: tuple[Ints, Floats] | None = None
        if exact and state.game.hole_cards == 2 and len(state.still_in) == 2 and player in state.still_in:
            starting = spot.starting[player]
            question, seat = state.with_ranges({player: starting}).question(), state.still_in.index(player)
            if cache.is_exact_by_hand(question, seat):
                found = choice.sums_by_hand(question, seat, cache)
                self._by_hand = (starting.hands.searchsorted(found.hands), found.sums) if found.exact else None

    def line(self, narrowing: Narrowing, place: ReadPlace) -> Linear:
        rest, part = _weights_line(self._spot, narrowing, place, self._player)
        return Linear(self._of(rest), self._of(part))

    def _of(self, weights: Floats) -> Floats:
        if self._by_hand:
            places, sums = self._by_hand
            return sums @ weights.take(places)
        with suppress(DealError):
            return self._choice.sums(_question_with(self._spot, self._state, self._player, weights), self._cache)
        return np.zeros(1 + len(self._choice.alternatives))


def can_find_jumps(spot: ParsedSpot, narrowing: Narrowing, place: ReadPlace, player: str, cache: EquityCache) -> bool:
    """Whether the later reads by equity are all one other player's, whose every hand has exact figures."""
    steps, seats = later_equity_reads(spot, place), narrowing.end.still_in
    reader, *others = set(steps.values())
    if others or reader == player or reader not in seats[: 2 if len(seats) == 2 else 1]:
        return False
    widest = {name: spot.starting[name] for name in (player, reader)}
    states = [narrowing.end, *(narrowing.steps[number].before for number in steps)]
    questions = [state.with_ranges(widest).question() for state in states]
    return spot.game.hole_cards == 2 and all(
        cache.is_exact_by_hand(question, question.names.index(reader)) for question in questions
    )


class PiecewiseSums:
    """A choice's sums as a read changes which hands of another player, the *reader*, pass a later bound on equity.

    The equity of each such hand is a ratio of two sums that are linear in the frequency, so it passes a bound at most
    once. Between those `jumps` the reader's range is fixed, and the choice's sums are a straight line.
    """

    def __init__(
        self, spot: ParsedSpot, narrowing: Narrowing, place: ReadPlace, player: str, choice: Choice, cache: EquityCache
    ):
        steps = later_equity_reads(spot, place)
        [reader] = set(steps.values())
        starting = spot.starting[reader]

        def by_hand(until: int | None, rows: int, ask: Callable[[Question, int], tuple[Ints, Floats]]) -> Linear:
            state = (narrowing.end if until is None else narrowing.steps[until].before).with_ranges({reader: starting})
            found = np.zeros((2, rows, len(starting)))
            for sums, weights in zip(found, _weights_line(spot, narrowing, place, player, until), strict=True):
                question = _question_with(spot, state, player, weights)
                with suppress(DealError):
                    hands, figures = ask(question, question.names.index(reader))
                    sums[:, starting.hands.searchsorted(hands)] = figures
            return Linear(*found)

        def equity_sums(question: Question, seat: int) -> tuple[Ints, Floats]:
            found = cache.by_hand(question, seat)
            return found.hands, np.array([found.deal_weight, found.deal_weight * found.equity])

        def choice_sums(question: Question, seat: int) -> tuple[Ints, Floats]:
            return choice.sums_by_hand(question, seat, cache)[:2]

        self._spot, self._reader = spot, reader
        self._equities = {number: by_hand(number, 2, equity_sums) for number in steps}
        self._sums = by_hand(None, 1 + len(choice.alternatives), choice_sums)
        self._weights = starting.weights
        for number, (step, narrowed) in enumerate(zip(spot.file.steps, narrowing.steps, strict=True)):
            if step.player == reader and narrowed.matches and number not in steps:
                self._weights = self._weights * narrowed.matches.factors
        self.jumps = sorted(set(self._crossings()))

    def line_at(self, frequency: float) -> Linear:
        """The straight piece that `frequency` lies on."""
        weights = self._weights
        for number, line in self._equities.items():
            deals, shares = line.at(frequency)
            equities = np.divide(shares, deals, out=np.full(len(deals), np.nan), where=deals > 0)
            weights = weights * match_reads(self._spot, number, self._reader, equities).factors
        return Linear(self._sums.rest @ weights, self._sums.part @ weights)

    def _crossings(self) -> Iterator[float]:
        for number, line in self._equities.items():
            reads = self._spot.file.steps[number].reads
            for bound in {
                each for read in reads for each in (read.equity_above, read.equity_below) if each is not None
            }:
                fixed, slope = (shares - bound * deals for deals, shares in line)
                crosses = (self._weights > 0) & (np.sign(fixed) * np.sign(fixed + slope) < 0)
                yield from (-fixed[crosses] / slope[crosses]).tolist()
