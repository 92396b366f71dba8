"""Bayes' rule, step by step: how often each hand takes an action multiplies into its weight."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import CARD_NAMES, cards_in, mask_of
from rangewise.cards.weights import HandWeights
from rangewise.engine.cache import EquityCache
from rangewise.errors import DealError
from rangewise.spots.script import ReadPlace, Script
from rangewise.spots.table import Table

_EQUITY_DIGITS = 12  # an equity that equals a bound but for float noise is neither above nor below it


@dataclass(frozen=True, eq=False)
class Split:
    """How one step sorts the hands of its player's starting range."""

    reads: Ints  # for each hand, the first read that matches it, or one past the last
    scales: Floats | None  # for each hand, its weight in that read's `hands`; None when all are 1
    frequencies: Floats  # by read
    factors: Floats  # for each hand, how often it takes the action
    equities_exact: bool = True


@dataclass(frozen=True)
class Moment:
    before: Table  # with the step's cards dealt
    after: Table
    split: Split | None  # None when the step narrows nothing


@dataclass(frozen=True)
class Story:
    start: Table
    moments: tuple[Moment, ...]

    @property
    def end(self) -> Table:
        return self.moments[-1].after if self.moments else self.start


def play(script: Script, cache: EquityCache, changed: Mapping[ReadPlace, float] | None = None) -> Story:
    """The table at each step, with some reads' frequencies `changed`. A range left with no hand is a `DealError`."""
    file = script.file
    decider = file.decision.player if file.decision else None
    seats = sorted(script.starting, key=lambda name: name != decider)
    start = table = Table(script.facts.game, script.facts.dead, {name: script.starting[name] for name in seats})
    _check_start(script, start)
    moments = []
    for number, step in enumerate(file.steps):
        if script.facts.boards[number] != table.board:
            with script.source.at("steps", number, "deal"):
                table = _dealt(table, script.facts.boards[number])
        before, split = table, None
        if step.player is not None and (step.reads or step.otherwise is not None):
            frequencies = script.frequencies(number)
            for place, frequency in (changed or {}).items():
                if place.step == number:
                    frequencies[place.read] = frequency
            with script.source.at("steps", number, "reads"):
                split = _split(script, number, step.player, table, frequencies, cache)
            table = _narrowed(script, number, step.player, table, split)
        if step.player is not None and step.folds:
            table = replace(table, folded=table.folded | {step.player})
        moments.append(Moment(before, table, split))
    return Story(start, tuple(moments))


def _check_start(script: Script, table: Table) -> None:
    for name in reversed(list(script.starting)):  # of two players with the same card, the later is the mistake
        with script.source.at("players", name):
            if not len(table.ranges[name]):
                raise DealError("the range is empty")
            if not table.ranges[name].is_everything and not len(table.live(name)):
                raise DealError(_why_empty(table, name))


def _dealt(table: Table, board: tuple[int, ...]) -> Table:
    for name, cards in table.known_hands.items():
        if twice := cards_in(cards & mask_of(board)):
            raise DealError(f"{CARD_NAMES[twice[0]]} is dealt twice: {name} holds it")
    table = table.on_board(board)
    if name := _without_hands(table):
        raise DealError(f"these cards leave {name} with no possible hand")
    return table


def _without_hands(table: Table) -> str:
    """The name of a player who can hold no hand, if there is one."""
    for name, weights in table.ranges.items():
        if not weights.is_everything and not len(table.live(name)):
            return name
    return ""


def _why_empty(table: Table, name: str) -> str:
    for other, cards in table.known_hands.items():
        if other != name and (twice := cards_in(cards & table.known_hands.get(name, 0))):
            return f"{CARD_NAMES[twice[0]]} is dealt twice: {other} holds it too"
    return "every hand in the range holds a dead card, or a card of another player's known hand"


def _split(
    script: Script, number: int, player: str, table: Table, frequencies: list[float], cache: EquityCache
) -> Split:
    if not any(read.uses_equity for read in script.file.steps[number].reads):
        return sorted_by_reads(script, number, player, None, frequencies)
    equities, exact = _equities(table, player, script.starting[player].hands, cache)
    return replace(sorted_by_reads(script, number, player, equities, frequencies), equities_exact=exact)


def sorted_by_reads(
    script: Script, number: int, player: str, equities: Floats | None, changed: list[float] | None = None
) -> Split:
    """How step `number` sorts starting hands that have these `equities`, with the spot's or `changed` frequencies."""
    reads, frequencies = script.file.steps[number].reads, np.array(changed or script.frequencies(number))
    hands = script.starting[player].hands
    owners = np.full(len(hands), len(reads), dtype=np.min_scalar_type(len(reads)))
    scales = None
    if equities is not None:
        equities = equities.round(_EQUITY_DIGITS)
    for place, read in enumerate(reads):
        matches: Bools = owners == len(reads)
        if equities is not None and read.equity_above is not None:
            matches &= equities > read.equity_above
        if equities is not None and read.equity_below is not None:
            matches &= equities < read.equity_below
        if (named := script.read_hands.get(ReadPlace(number, place))) is not None:
            weights = named.weights_at(hands)
            matches &= weights > 0
            if named.total < len(named):
                scales = np.where(matches, weights, 1.0 if scales is None else scales)
        owners[matches] = place
    factors = frequencies.take(owners)
    return Split(owners, scales, frequencies, factors if scales is None else factors * scales)


def _equities(table: Table, player: str, hands: Ints, cache: EquityCache) -> tuple[Floats, bool]:
    """Against everyone else who is still in. A hand that the player cannot hold has NaN, which meets no bound."""
    question = table.question()
    found = cache.by_hand(question, question.names.index(player))
    equities = np.full(len(hands), np.nan)
    equities[np.searchsorted(hands, found.hands)] = found.equity
    return equities, found.exact


def _narrowed(script: Script, number: int, player: str, table: Table, split: Split) -> Table:
    factors, hands = split.factors, script.starting[player].hands
    if (factors == 1).all():
        return table
    before = table.ranges[player]  # part of the starting hands, so all of them when it is as long
    weights = (before.weights if len(before) == len(hands) else before.weights_at(hands)) * factors
    narrowed = table.with_ranges({player: HandWeights.from_hands(table.game, hands, weights)})
    if len(narrowed.live(player)):
        if player in narrowed.known_hands and (blocked := _without_hands(narrowed)):
            problem = DealError(f"this step leaves {player} one hand, whose cards leave {blocked} with none")
            raise script.source.error(("steps", number, "reads"), problem)
        return narrowed
    last = int(split.reads[np.searchsorted(hands, table.live(player).hands)].max())
    if last < len(split.frequencies) - 1:
        problem = DealError(f"this read leaves {player} with no hands: every hand that is left has a frequency of 0")
        raise script.source.error(("steps", number, "reads", last), problem)
    problem = DealError(f"otherwise = 0 leaves {player} with no hands, as no read keeps any")
    raise script.source.error(("steps", number, "otherwise"), problem)
