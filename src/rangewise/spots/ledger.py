"""The ledger: what each step did to a range, and to everyone's equity."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from rangewise.cards.boards import STREETS
from rangewise.cards.deck import cards_in, cards_text, parse_cards
from rangewise.cards.weights import HandWeights
from rangewise.engine.cache import EquityCache
from rangewise.errors import RangewiseError
from rangewise.notation.writing.text import short_text
from rangewise.ranges.range import Range, range_from
from rangewise.records import FrozenMap, Record, tidy
from rangewise.spots.checks import check_known
from rangewise.spots.narrowing import NarrowedStep, Narrowing
from rangewise.spots.parsed import ParsedSpot, placed_note
from rangewise.spots.schema import Read, Step
from rangewise.spots.state import SpotState
from rangewise.strength.holdings import breakdown

_LONGEST_RANGE_TEXT = 200
_SAYS_FOLDS = re.compile(r"\s*(?:checks?[ /-]+(?:and )?)?fold(?:s|ed)?\b", re.IGNORECASE).match


@dataclass(frozen=True)
class ReadRow(Record):
    """The live weighted combos that a read matched, those that it kept, and the difference."""

    name: str
    hands: str | None
    equity_above: float | None
    equity_below: float | None
    frequency: float
    combos_before: float
    combos: float
    removed: float


@dataclass(frozen=True)
class PlayerRow(Record):
    combos: float
    equity: float | None  # None once folded
    stderr: float
    folded: bool
    hand: str | None  # when only one is possible


@dataclass(frozen=True, eq=False)
class LedgerRow(Record):
    """One step. The combos, likelihood and holdings are of its `player`, and None when it has none."""

    street: str
    deal: str
    board: str
    player: str | None
    action: str
    folds: bool
    combos_before: float | None
    combos: float | None
    likelihood: float | None  # the share of the player's live weight that takes the action
    reads: tuple[ReadRow, ...]
    otherwise: ReadRow | None
    holdings: Mapping[str, Mapping[str, float]] | None  # "made", "draws" and "other"; None before the flop
    players: Mapping[str, PlayerRow]
    exact: bool
    _step: NarrowedStep = field(repr=False)

    def range(self, player: str | None = None) -> Range:
        """A player's live range after this step; that of the step's own player unless named."""
        if (name := self.player if player is None else player) is None:
            raise RangewiseError("no one acts in this step, so name one of the players")
        check_known(name, self.players)
        return range_from(self._step.after.live(name))

    def taken(self, read: int | None) -> Range:
        """The live hands that a read matched, or with None those that no read did, at their weights before the step."""
        if self.player is None or not (read is None or read in range(len(self.reads))):
            raise RangewiseError(f"this step has no read {read!r}, counting from 0")
        live, matches = self._step.before.live(self.player), self._step.matches
        if matches is None:
            return range_from(live)
        return range_from(live.select(matches.read_of(live.hands) == (len(self.reads) if read is None else read)))

    def __repr__(self) -> str:
        if self.player is None:
            return f"<{self.street}{f' {self.board}' if self.board else ''}>"
        return f"<{self.street}, {self.player}: {self.combos_before:,.10g} to {self.combos:,.10g} combos>"


def ledger_rows(spot: ParsedSpot, narrowing: Narrowing, cache: EquityCache) -> list[LedgerRow]:
    """A row for the starting ranges, and then one for each step."""
    with spot.source.at("players"):
        rows = [_row(spot, Step(), NarrowedStep(narrowing.start, narrowing.start, None), cache)]
    for number, (step, narrowed) in enumerate(zip(spot.file.steps, narrowing.steps, strict=True)):
        with spot.source.at("steps", number):
            rows.append(_row(spot, step, narrowed, cache))
    return rows


def ledger_notes(spot: ParsedSpot, narrowing: Narrowing, steps: list[LedgerRow]) -> Iterator[str]:
    for number, (row, narrowed) in enumerate(zip(steps, narrowing.steps, strict=True)):
        if row.player is not None and _SAYS_FOLDS(row.action) and row.player not in narrowed.after.folded:
            note = f"the action is only a label, so {row.player} is still in the pot. To fold, add folds = true."
            yield placed_note(("steps", number), note)
        for place, read in enumerate(row.reads):
            if not read.combos_before:
                note = f"it matches no hand that {row.player} can hold, or only hands that an earlier read took."
                yield placed_note(("steps", number, "reads", place), note)
        if narrowed.matches and narrowed.matches.scales is not None:
            yield placed_note(("steps", number), "the weights in a read's hands multiply that read's frequency.")
        if narrowed.matches and not narrowed.matches.equities_exact:
            note = "each hand's equity was sampled, so hands near a read's bound may be on the wrong side of it."
            yield placed_note(("steps", number), note)


def _row(spot: ParsedSpot, step: Step, narrowed: NarrowedStep, cache: EquityCache) -> LedgerRow:
    state, player = narrowed.after, step.player
    players, exact = _players(spot, state, cache)
    combos_before = combos = likelihood = holdings = None
    reads: list[ReadRow] = []
    if player is not None:
        combos_before, combos = tidy(narrowed.before.live(player).total), players[player].combos
        likelihood = combos / combos_before
        reads = _reads(step, narrowed, narrowed.before.live(player))
        if state.board:
            found = breakdown(state.live(player), state.board)
            holdings = FrozenMap({kind: _tidied(getattr(found, kind)) for kind in ("made", "draws", "other")})
    return LedgerRow(
        street=STREETS[len(state.board)],
        deal=cards_text(parse_cards(step.deal)) if step.deal else "",
        board=cards_text(state.board),
        player=player,
        action=step.action,
        folds=step.folds,
        combos_before=combos_before,
        combos=combos,
        likelihood=likelihood,
        reads=tuple(reads[:-1]),
        otherwise=reads[-1] if reads else None,
        holdings=holdings,
        players=FrozenMap(players),
        exact=exact and (narrowed.matches is None or narrowed.matches.equities_exact),
        _step=narrowed,
    )


def _tidied(combos: Mapping[str, float]) -> Mapping[str, float]:
    return FrozenMap({word: tidy(count) for word, count in combos.items()})


def _players(spot: ParsedSpot, state: SpotState, cache: EquityCache) -> tuple[dict[str, PlayerRow], bool]:
    equities, stderrs, exact = [1.0], [0.0], True
    if len(state.still_in) > 1:
        found = cache.answer(state.question())
        equities, stderrs, exact = found.equity.tolist(), found.stderr.tolist(), found.exact
    rows, seats = {}, {name: seat for seat, name in enumerate(state.still_in)}
    for name in spot.starting:
        equity, stderr = (equities[seats[name]], stderrs[seats[name]]) if name in seats else (None, 0.0)
        hand = cards_text(cards_in(state.known_hands.get(name, 0))[::-1], "") or None
        rows[name] = PlayerRow(tidy(state.live_combos(name)), equity, stderr, name not in seats, hand)
    return rows, exact


def _reads(step: Step, narrowed: NarrowedStep, live: HandWeights) -> list[ReadRow]:
    """A row for each read, and last for `otherwise`."""
    reads = [*step.reads, Read.model_construct(name="otherwise", frequency=step.frequencies[-1])]
    matched = kept = [live.total]
    if matches := narrowed.matches:
        places = matches.starting.hands.searchsorted(live.hands)
        owners = matches.reads.take(places)
        matched = np.bincount(owners, live.weights, len(reads)).tolist()
        kept = np.bincount(owners, live.weights * matches.factors.take(places), len(reads)).tolist()
    rows = []
    for read, before, after in zip(reads, matched, kept, strict=True):
        hands, combos = None if read.hands is None else text_of(read.hands), map(tidy, (before, after, before - after))
        rows.append(ReadRow(read.name, hands, read.equity_above, read.equity_below, read.frequency, *combos))
    return rows


def text_of(hands: Range | str) -> str:
    """A range as the spot gives it, or a short description of a `Range` whose text is long."""
    if not isinstance(hands, Range):
        return hands
    return short_text(hands.hand_weights, _LONGEST_RANGE_TEXT) or f"{len(hands):,} hands"
