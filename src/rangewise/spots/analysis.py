"""The analysis of a spot: its ledger, its decision, and how sure that decision is."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from rangewise.cards.deck import cards_text
from rangewise.cards.weights import HandWeights
from rangewise.decisions.bets import Bet, BetResult, BetTerms
from rangewise.decisions.calls import Call, CallResult
from rangewise.decisions.results import has_hands_to_compare
from rangewise.engine.cache import EquityCache
from rangewise.engine.options import Options
from rangewise.errors import DealError
from rangewise.notebook import NotebookView
from rangewise.records import Record
from rangewise.spots.break_evens import ReadEffect, read_effects, widest_range
from rangewise.spots.ledger import LedgerRow, ledger_notes, ledger_rows
from rangewise.spots.matchups import Matchup, matchups
from rangewise.spots.narrowing import Story, play
from rangewise.spots.script import Script, placed_note, script_of
from rangewise.spots.showdown import ShowdownValues, showdown_values
from rangewise.spots.spot import Spot
from rangewise.spots.table import Table

_SEARCHED = (
    "a later read by equity depends on this step, so only some frequencies of its reads were tried. "
    "The decision may also flip between them."
)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Record, NotebookView):
    title: str
    game: str
    players: tuple[str, ...]
    dead: str
    board: str
    start: LedgerRow  # the starting ranges
    steps: tuple[LedgerRow, ...]
    decision: CallResult | BetResult | None
    unweighted: CallResult | BetResult | None  # the decision with every possible hand at full weight
    matchups: tuple[Matchup, ...]
    reads: tuple[ReadEffect, ...]  # the one that can move the decision most is first
    showdown: ShowdownValues | None
    exact: bool  # nothing at all was sampled
    seed: int | None
    notes: tuple[str, ...]

    def to_dict(self, *, by_hand: bool | None = None) -> dict[str, Any]:
        """The same data as `--json` prints.

        `by_hand` adds the figures for each of the decider's hands. Unless told, it does so where the terminal does:
        for a range of two-card hands whose figures are exact.
        """
        data = super().to_dict()
        if self.decision and (has_hands_to_compare(self.decision) if by_hand is None else by_hand):
            data["decision"] = self.decision.to_dict(by_hand=True)
        return data

    def __repr__(self) -> str:
        verdict = f": {self.decision.action}, ev {self.decision.ev:+,.6g}" if self.decision else ""
        return f"<Analysis of {len(self.steps)} step{'s' * (len(self.steps) != 1)}{verdict}>"


def analyze(spot: Spot, options: Options) -> Analysis:
    script = script_of(spot)
    file, facts = script.file, script.facts
    read_count = sum(len(step.reads) for step in file.steps)
    cache = EquityCache(
        options, expected=1 + len(file.steps) + (2 + len(file.players) + 2 * read_count) * bool(file.decision)
    )
    story = play(script, cache)
    if options.method != "sample":
        _ask_by_hand_first(script, story, cache)
    start, *steps = ledger_rows(script, story, cache)
    notes = [*script.notes, *ledger_notes(script, story, steps)]
    sorted_exactly = all(moment.split.equities_exact for moment in story.moments if moment.split)

    decision = unweighted = showdown = None
    effects: tuple[ReadEffect, ...] = ()
    rows: tuple[Matchup, ...] = ()
    if choice := _choice(script, story.end):
        with script.source.at("decision"):
            decision = choice.decide(story.end.question(), cache)
            if not sorted_exactly:
                decision = replace(decision, exact=False, seed=cache.seed)
            unweighted = choice.decide(_at_full_weight(story.end).question(), cache)
            effects = read_effects(script, story, steps, choice, decision, cache)
            rows = _matchups(script, story, cache)
        notes += decision.notes
        searched = sorted({effect.step for effect in effects if not effect.complete})
        notes += [placed_note(("steps", number), _SEARCHED) for number in searched]
    if facts.shown:
        showdown, showdown_notes = showdown_values(script, facts.shown, story.end, cache)
        notes += showdown_notes
    cache.finish()
    return Analysis(
        title=file.title,
        game=facts.game.name,
        players=tuple(file.players),
        dead=cards_text(facts.dead),
        board=cards_text(story.end.board),
        start=start,
        steps=tuple(steps),
        decision=decision,
        unweighted=unweighted,
        matchups=rows,
        reads=effects,
        showdown=showdown,
        exact=cache.exact,
        seed=None if cache.exact else cache.seed,
        notes=tuple(dict.fromkeys(notes)),
    )


def _ask_by_hand_first(script: Script, story: Story, cache: EquityCache) -> None:
    """Heads-up, one answer by hand gives every equity on its board for which only that player's weights differ.

    At the end, the break-evens need it anyway. Before that, it pays where a step narrows a range on a board that
    was already dealt.
    """
    if script.facts.game.hole_cards != 2:
        return
    wanted = [
        (moment.before, step.player)
        for step, moment in zip(script.file.steps, story.moments, strict=True)
        if moment.before.board and not step.deal and moment.split and step.player
    ]
    if script.file.decision:
        wanted.append((story.end, story.end.still_in[1]))
    for table, player in wanted:
        question = table.with_ranges({player: script.starting[player]}).question()
        if len(question.ranges) == 2 and not question.pots and player in question.names:
            seat = question.names.index(player)
            with suppress(DealError):  # the ledger will say at which step
                if table.board or cache.is_exact_by_hand(question, seat):
                    cache.by_hand(question, seat)


def _choice(script: Script, table: Table) -> Call | Bet | None:
    terms = script.facts.terms
    if isinstance(terms, BetTerms):
        assert script.calls is not None
        return Bet(terms, script.calls)
    return None if terms is None else Call(terms, len(table.still_in))


def _at_full_weight(table: Table) -> Table:
    """Only ratios of weights matter, so a range of equal weights is left as it is."""
    uneven = {name: weights for name, weights in table.ranges.items() if not weights.is_uniform}
    return table.with_ranges({name: HandWeights.from_hands(table.game, each.hands) for name, each in uneven.items()})


def _matchups(script: Script, story: Story, cache: EquityCache) -> tuple[Matchup, ...]:
    table = story.end
    return tuple(
        row
        for opponent in table.still_in[1:]
        for row in matchups(table, opponent, widest_range(script, story, opponent), cache)
    )
