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
from rangewise.spots.narrowing import Story, sorted_by_reads
from rangewise.spots.script import ReadPlace, Script
from rangewise.spots.table import Table


class Line(NamedTuple):
    """At a frequency, the figures are `rest + frequency * part`."""

    rest: Floats
    part: Floats

    def at(self, frequency: float) -> Floats:
        return self.rest + frequency * self.part


def later_equity_reads(script: Script, place: ReadPlace) -> dict[int, str]:
    """The number and player of each later step that has a read by equity."""
    steps = script.file.steps
    return {
        number: player
        for number in range(place.step + 1, len(steps))
        for read in steps[number].reads
        if read.uses_equity and (player := steps[number].player)
    }


def _weights_line(script: Script, story: Story, place: ReadPlace, player: str, until: int | None = None) -> Line:
    """The weights on the player's starting hands, before step `until`."""
    own, weights = story.moments[place.step].split, script.starting[player].weights
    assert own is not None
    for step, moment in zip(script.file.steps, story.moments[:until], strict=False):
        if step.player == player and moment.split and moment.split is not own:
            weights = weights * moment.split.factors
    matched = own.reads == place.read
    part = weights * matched if own.scales is None else weights * matched * own.scales
    return Line(weights * own.factors * ~matched, part)


def _question_with(script: Script, table: Table, player: str, weights: Floats) -> Question:
    hands = HandWeights.from_hands(table.game, script.starting[player].hands, weights)
    return table.with_ranges({player: hands}).question()


class StraightSums:
    """For the reads of one player that change no one else's range."""

    def __init__(
        self, script: Script, table: Table, player: str, choice: Choice, cache: EquityCache, exact: bool
    ) -> None:
        self._script, self._table, self._player, self._choice, self._cache = script, table, player, choice, cache
        self._by_hand: tuple[Ints, Floats] | None = None
        if exact and table.game.hole_cards == 2 and len(table.still_in) == 2 and player in table.still_in:
            starting = script.starting[player]
            question, seat = table.with_ranges({player: starting}).question(), table.still_in.index(player)
            if cache.is_exact_by_hand(question, seat):
                found = choice.sums_by_hand(question, seat, cache)
                self._by_hand = (starting.hands.searchsorted(found.hands), found.sums) if found.exact else None

    def line(self, story: Story, place: ReadPlace) -> Line:
        rest, part = _weights_line(self._script, story, place, self._player)
        return Line(self._of(rest), self._of(part))

    def _of(self, weights: Floats) -> Floats:
        if self._by_hand:
            places, sums = self._by_hand
            return sums @ weights.take(places)
        with suppress(DealError):
            return self._choice.sums(_question_with(self._script, self._table, self._player, weights), self._cache)
        return np.zeros(1 + len(self._choice.alternatives))


def can_find_jumps(script: Script, story: Story, place: ReadPlace, player: str, cache: EquityCache) -> bool:
    """Whether the later reads by equity are all one other player's, whose every hand has exact figures."""
    steps, seats = later_equity_reads(script, place), story.end.still_in
    reader, *others = set(steps.values())
    if others or reader == player or reader not in seats[: 2 if len(seats) == 2 else 1]:
        return False
    widest = {name: script.starting[name] for name in (player, reader)}
    tables = [story.end, *(story.moments[number].before for number in steps)]
    questions = [table.with_ranges(widest).question() for table in tables]
    return script.facts.game.hole_cards == 2 and all(
        cache.is_exact_by_hand(question, question.names.index(reader)) for question in questions
    )


class JumpingSums:
    """For a read that changes which of another player's hands, the *reader's*, pass a later bound on equity.

    The equity of each such hand is a ratio of two sums that are linear in the frequency, so it passes a bound at most
    once. Between those `jumps` the reader's range is fixed, and the choice's sums are a straight line.
    """

    def __init__(self, script: Script, story: Story, place: ReadPlace, player: str, choice: Choice, cache: EquityCache):
        steps = later_equity_reads(script, place)
        [reader] = set(steps.values())
        starting = script.starting[reader]

        def by_hand(until: int | None, rows: int, ask: Callable[[Question, int], tuple[Ints, Floats]]) -> Line:
            table = (story.end if until is None else story.moments[until].before).with_ranges({reader: starting})
            found = np.zeros((2, rows, len(starting)))
            for sums, weights in zip(found, _weights_line(script, story, place, player, until), strict=True):
                question = _question_with(script, table, player, weights)
                with suppress(DealError):
                    hands, figures = ask(question, question.names.index(reader))
                    sums[:, starting.hands.searchsorted(hands)] = figures
            return Line(*found)

        def equity_sums(question: Question, seat: int) -> tuple[Ints, Floats]:
            found = cache.by_hand(question, seat)
            return found.hands, np.array([found.deal_weight, found.deal_weight * found.equity])

        def choice_sums(question: Question, seat: int) -> tuple[Ints, Floats]:
            return choice.sums_by_hand(question, seat, cache)[:2]

        self._script, self._reader = script, reader
        self._equities = {number: by_hand(number, 2, equity_sums) for number in steps}
        self._sums = by_hand(None, 1 + len(choice.alternatives), choice_sums)
        self._weights = starting.weights
        for number, (step, moment) in enumerate(zip(script.file.steps, story.moments, strict=True)):
            if step.player == reader and moment.split and number not in steps:
                self._weights = self._weights * moment.split.factors
        self.jumps = sorted(set(self._crossings()))

    def line_at(self, frequency: float) -> Line:
        """The line that holds there."""
        weights = self._weights
        for number, line in self._equities.items():
            deals, shares = line.at(frequency)
            equities = np.divide(shares, deals, out=np.full(len(deals), np.nan), where=deals > 0)
            weights = weights * sorted_by_reads(self._script, number, self._reader, equities).factors
        return Line(self._sums.rest @ weights, self._sums.part @ weights)

    def _crossings(self) -> Iterator[float]:
        for number, line in self._equities.items():
            reads = self._script.file.steps[number].reads
            for bound in {
                each for read in reads for each in (read.equity_above, read.equity_below) if each is not None
            }:
                fixed, slope = (shares - bound * deals for deals, shares in line)
                crosses = (self._weights > 0) & (np.sign(fixed) * np.sign(fixed + slope) < 0)
                yield from (-fixed[crosses] / slope[crosses]).tolist()
