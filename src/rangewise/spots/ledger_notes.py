"""Notes on steps that probably do not say what their writer meant."""

import re
from collections.abc import Iterator
from math import isclose
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rangewise.cards.weights import HandWeights
from rangewise.errors import Message, Option
from rangewise.spots.ledger import LedgerRow, ReadRow, plain_words, read_condition
from rangewise.spots.matching import ReadMatches
from rangewise.spots.narrowing import NarrowedStep
from rangewise.spots.parsed import ParsedSpot, placed_note
from rangewise.strength.holding_words import ladder, meaning
from rangewise.strength.one_board import codes_on

_SAYS_FOLDS = re.compile(r"\s*(?:checks?[ /-]+(?:and )?)?fold(?:s|ed)?\b", re.IGNORECASE).match
_FIRST_MOVE = re.compile(
    r"""\b(?:
        (?P<raise> (?:check[ /-]*|re|min)?rais\w+ | x/?r | [3-6]-?bet\w* | squeez\w+ )
      | (?P<passive> (?:over)?call\w* | check\w* | fold\w* | (?:open[ -]?)?limp\w* | flat\w* | float\w* | defend\w* )
      | (?P<bet> (?:c|over)?bet\w* | shov\w+ | jam\w* | push\w* | all[ -]?in | open\w* | lead\w* | donk\w* | barrel\w* )
    )\b""",
    re.IGNORECASE | re.VERBOSE,
).search
_MOST_NAMED = 3


def step_notes(spot: ParsedSpot, number: int, row: LedgerRow, step: NarrowedStep) -> Iterator[str]:
    if row.player is None:
        return
    path = ("steps", number)
    if _SAYS_FOLDS(row.action) and row.player not in step.after.folded:
        note = f"the action is only a label, so {row.player} is still in the pot."
        yield placed_note(path, Message(note, Option("folds", sentence=" To fold, add {} = true.")))
    if step.matches is None:
        return
    for place, note in _overlap_notes(row, step.matches, step.before.live(row.player)):
        yield placed_note((*path, "reads", place), note)
    if any(read.is_weighted for read in step.matches.reads[:-1]):
        yield placed_note(path, "the weights in a read's hands multiply that read's frequency.")
    if not step.matches.equities_exact:
        note = "each hand's equity was sampled, so hands near a read's bound may be on the wrong side of it."
        yield placed_note(path, note)


def unstated_note(spot: ParsedSpot, number: int, row: LedgerRow, step: NarrowedStep) -> str | None:
    """The note for a bet or raise that is mostly hands which no read matches, and which act only by default."""
    if not (row.player and row.reads and row.otherwise and row.combos and step.matches):
        return None
    share, move = row.otherwise.combos / row.combos, _aggressive_move(spot, number)
    if spot.file.steps[number].otherwise is not None or share <= 0.5 or move is None:
        return None
    if row.player in step.before.known_hands or _leaves_only_value_hands(row.player, step, step.matches):
        return None
    note = Message(
        f"{_percent(share)} of the hands that {move} match no read, and so always {move}. If they do not, give ",
        Option("otherwise"),
        " a frequency, such as 0.",
    )
    return placed_note(("steps", number), note)


def _aggressive_move(spot: ParsedSpot, number: int) -> str | None:
    """Whether a step is a "bet" or a "raise": by its action's words, or else by being what the decider faces."""
    steps, decision = spot.file.steps, spot.file.decision
    if steps[number].folds:
        return None
    if found := _FIRST_MOVE(steps[number].move or steps[number].action):
        return None if found.lastgroup == "passive" else found.lastgroup
    if decision is None or steps[number].player == decision.player or spot.boards[number] != spot.boards[-1]:
        return None
    is_last = all(later.player != steps[number].player for later in steps[number + 1 :])
    return "bet" if is_last and spot.faces_bet else None


def _leaves_only_value_hands(player: str, step: NarrowedStep, matches: ReadMatches) -> bool:
    """Whether the reads only thin out the weaker hands, and all the rest are top pair or better.

    That is the usual way to weight a bet's bluffs, and what the default of 1 is for.
    """
    game, board, live = step.before.game, step.before.board, step.before.live(player)
    if not board or max(matches.frequencies[:-1]) == 1:
        return False
    codes, words = codes_on(game, board, live.hands), ladder(game)
    rungs = np.zeros(len(live), dtype=np.uint8)  # 0 is the best
    for rung, word in enumerate(words):
        byte, holds = meaning(word, game)
        rungs[holds.take(codes[byte])] = rung
    unmatched = matches.read_of(live.hands) == len(matches.reads) - 1
    return not unmatched.all() and bool(rungs[unmatched].max() <= min(rungs[~unmatched].min(), words.index("top_pair")))


def _overlap_notes(row: LedgerRow, matches: ReadMatches, live: HandWeights) -> Iterator[tuple[int, str]]:
    """A note for each read that matches nothing, or that lost hands to an earlier read."""
    if len(row.reads) > 1:
        places, owners = matches.places_of(live.hands), matches.read_of(live.hands)
    for number, read in enumerate(row.reads):
        lost: NDArray[Any] = np.zeros(0)
        if number:
            named, taken = (each.values.take(places) for each in matches.reads[number][:2])
            gone = (named > 0) & (taken == 0)
            lost = np.bincount(owners[gone], live.weights[gone], number)[:number]
        takers = [
            earlier
            for earlier in lost.nonzero()[0].tolist()
            if not read.combos_before or _is_surprise(row.reads[earlier], read, lost[earlier])
        ]
        if takers:
            took, whole = float(lost[takers].sum()), float(lost.sum()) + read.combos_before
            part = f"{took:,.4g} of its {whole:,.4g} combos" if read.combos_before else "all its hands"
            names = [f"read {each + 1} ({_label(row.reads[each])})" for each in takers[:_MOST_NAMED]]
            others = [f"{len(takers) - _MOST_NAMED} more"] * (len(takers) > _MOST_NAMED)
            advice = "The first read that matches a hand counts, so move this one up if it should."
            yield number, f"{' and '.join(names + others)} took {part} first. {advice}"
        elif not read.combos_before:
            yield number, f"it matches no hand that {row.player} can hold."


def _is_surprise(earlier: ReadRow, later: ReadRow, overlap: float) -> bool:
    """Two orders are usual, and need no note: an exception before its rule, and value hands before some draws."""
    if earlier.frequency == later.frequency or isclose(overlap, earlier.combos_before):
        return False
    return earlier.frequency < later.frequency or overlap > later.combos_before


def _label(read: ReadRow) -> str:
    words = read.name or plain_words(read_condition(read))
    return f"{words if len(words) <= 60 else f'{words[:57]}...'}, {_percent(read.frequency)}"


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.3g}%"
