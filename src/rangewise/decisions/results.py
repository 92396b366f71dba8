"""What the results of a call and of a bet share."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rangewise.cards.deck import Cards, cards_text, mask_of
from rangewise.cards.hands import hand_cards
from rangewise.decisions.choices import Choice
from rangewise.decisions.hand_gains import HandGains
from rangewise.engine.cache import EquityCache
from rangewise.engine.question import Question
from rangewise.notebook import NotebookView
from rangewise.records import Record


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DecisionResult(Record, NotebookView):
    """When the decider holds a range, the figures are for taking the action with all of it."""

    kind: str = field(init=False)
    move: str  # what is being weighed: "call", "bet" or "raise"
    action: str  # "close" when the gain is within two standard errors of zero
    ev: float
    stderr: float  # of the gain over the alternative, in money
    equity: float
    pot: float
    final_pot: float  # at showdown, after the rake
    rake: float  # the amount taken from that pot
    players: tuple[str, ...]  # still in, the decider first
    game: str
    board: str
    dead: str
    assumes_no_more_betting: bool
    exact: bool
    seed: int | None
    notes: tuple[str, ...]
    _choice: Choice
    _question: Question
    _cache: EquityCache

    def by_hand(self) -> HandGains:
        """What each of the decider's hands gains, the hands that should take the action, and the blockers."""
        return self._hand_gains

    def to_dict(self, *, by_hand: bool = False) -> dict[str, Any]:
        """The same data as `--json` prints; with `by_hand`, as `--json --by hand` does."""
        return super().to_dict() | ({"by_hand": self.by_hand().to_dict()} if by_hand else {})

    @cached_property
    def _hand_gains(self) -> HandGains:
        return HandGains(self._choice, self._question, self._cache)


def setting_of(
    choice: Choice, question: Question, cache: EquityCache, exact: bool, notes: tuple[str, ...]
) -> dict[str, Any]:
    """The fields of a result that restate its question."""
    return {
        "move": choice.move,
        "pot": choice.pot,
        "players": question.names[: choice.players],
        "game": question.game.name,
        "board": cards_text(question.board) if question.pattern is None else question.pattern.text,
        "dead": cards_text(question.dead),
        "assumes_no_more_betting": (question.pattern.size if question.pattern else len(question.board))
        < question.game.board_cards,
        "exact": exact,
        "seed": None if exact else cache.seed,
        "notes": question.notes + notes,
        "_choice": choice,
        "_question": question,
        "_cache": cache,
    }


def seat_names(players: int) -> tuple[str, ...]:
    return ("hero", "villain") if players == 2 else ("hero", *(f"villain {seat}" for seat in range(1, players)))


def has_choice(result: DecisionResult) -> bool:
    """With nothing to call there is only a value, and no decision that a hand or a read could change."""
    return result._choice.can_flip


def seen_cards(result: DecisionResult) -> Cards:
    return result._question.board + result._question.dead


def holds_range(result: DecisionResult) -> bool:
    """Whether the decider has more than one possible hand."""
    return len(result._question.ranges[0].without(mask_of(seen_cards(result)))) > 1


def has_hands_to_compare(result: DecisionResult) -> bool:
    """Whether the figures for each hand are quick, few and different enough to be shown unasked."""
    question = result._question
    if question.game.hole_cards != 2 or not result.exact or not holds_range(result):
        return False
    if question.board:
        return True
    # Before the flop, hands that differ only in suits, such as the six of "22", count as one.
    cards = hand_cards(question.ranges[0].hands, 2).tolist()
    return len({(high >> 2, low >> 2, high & 3 == low & 3) for low, high in cards}) > 1
