"""The analysis of a spot: its ledger, its decision, and how sure that decision is."""

from collections.abc import Mapping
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
from rangewise.records import FrozenMap, Record
from rangewise.spots.break_evens import ReadEffect, read_effects
from rangewise.spots.checks import CheckedSpot
from rangewise.spots.ledger import LedgerRow, ledger_notes, ledger_rows, text_of
from rangewise.spots.matchups import Matchup, matchups
from rangewise.spots.narrowing import Narrowing, narrow
from rangewise.spots.parsed import ParsedSpot, parse_spot, placed_note
from rangewise.spots.showdown import ShowdownValues, showdown_values
from rangewise.spots.state import SpotState

_SEARCHED = (
    "a later read by equity depends on this step, so only some frequencies of its reads were tried. "
    "The decision may also flip between them."
)


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Record, NotebookView):
    title: str
    game: str
    players: tuple[str, ...]
    ranges: Mapping[str, str]  # the players' starting ranges, as the spot gives them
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


def analyze(checked: CheckedSpot, options: Options) -> Analysis:
    spot, file = parse_spot(checked), checked.file
    read_count = sum(len(step.reads) for step in file.steps)
    cache = EquityCache(
        options, expected=1 + len(file.steps) + (2 + len(file.players) + 2 * read_count) * bool(file.decision)
    )
    narrowing = narrow(spot, cache)
    if options.method != "sample":
        _ask_by_hand_first(spot, narrowing, cache)
    start, *steps = ledger_rows(spot, narrowing, cache)
    notes = [*spot.notes, *ledger_notes(spot, narrowing, steps)]
    sorted_exactly = all(narrowed.matches.equities_exact for narrowed in narrowing.steps if narrowed.matches)

    decision = unweighted = showdown = None
    effects: tuple[ReadEffect, ...] = ()
    rows: tuple[Matchup, ...] = ()
    if choice := _choice(spot, narrowing.end):
        with spot.source.at("decision"):
            decision = choice.decide(narrowing.end.question(), cache)
            if not sorted_exactly:
                decision = replace(decision, exact=False, seed=cache.seed)
            unweighted = choice.decide(_at_full_weight(narrowing.end).question(), cache)
            effects = read_effects(spot, narrowing, steps, choice, decision, cache)
            for name in narrowing.end.still_in[1:]:
                rows += tuple(matchups(narrowing.end, name, spot.starting[name], cache))
        notes += decision.notes
        searched = sorted({effect.step for effect in effects if not effect.complete})
        notes += [placed_note(("steps", number), _SEARCHED) for number in searched]
    if spot.shown:
        showdown, showdown_notes = showdown_values(spot, spot.shown, narrowing.end, cache)
        notes += showdown_notes
    cache.finish()
    return Analysis(
        title=file.title,
        game=spot.game.name,
        players=tuple(file.players),
        ranges=FrozenMap({name: text_of(hands) for name, hands in file.players.items()}),
        dead=cards_text(spot.dead),
        board=cards_text(narrowing.end.board),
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


def _ask_by_hand_first(spot: ParsedSpot, narrowing: Narrowing, cache: EquityCache) -> None:
    """Fill the cache with equities by hand, from which the ledger's equities are then summed at no cost.

    Heads-up, a player's equities by hand answer every question on that board in which only their weights differ. The
    break-evens need those of the last board anyway. Earlier, they pay where a step narrows a range with no new card.
    """
    if spot.game.hole_cards != 2:
        return
    wanted = [
        (narrowed.before, step.player)
        for step, narrowed in zip(spot.file.steps, narrowing.steps, strict=True)
        if narrowed.before.board and not step.deal and narrowed.matches and step.player
    ]
    if spot.file.decision:
        wanted.append((narrowing.end, narrowing.end.still_in[1]))
    for state, player in wanted:
        question = state.with_ranges({player: spot.starting[player]}).question()
        if len(question.ranges) == 2 and not question.pots and player in question.names:
            seat = question.names.index(player)
            with suppress(DealError):  # the ledger will say at which step
                if state.board or cache.is_exact_by_hand(question, seat):
                    cache.by_hand(question, seat)


def _choice(spot: ParsedSpot, state: SpotState) -> Call | Bet | None:
    terms = spot.terms
    if isinstance(terms, BetTerms):
        assert spot.calls is not None
        return Bet(terms, spot.calls)
    return None if terms is None else Call(terms, len(state.still_in))


def _at_full_weight(state: SpotState) -> SpotState:
    """Only ratios of weights matter, so a range of equal weights is left as it is."""
    uneven = {name: weights for name, weights in state.ranges.items() if not weights.is_uniform}
    return state.with_ranges({name: HandWeights.from_hands(state.game, each.hands) for name, each in uneven.items()})
