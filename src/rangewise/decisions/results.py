"""What the results of a call and of a bet share, for the decider's whole range and hand by hand."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import Cards, cards_text, mask_of
from rangewise.cards.grid import grid_cells, grid_layout, has_grid
from rangewise.cards.hands import hand_cards, hand_index, hand_names, parse_hand
from rangewise.cards.weights import HandWeights
from rangewise.decisions.blockers import Blockers, find_blockers
from rangewise.decisions.choices import Choice, gain_of
from rangewise.engine.cache import EquityCache
from rangewise.engine.question import Question
from rangewise.engine.rounding import snap_probability
from rangewise.errors import RangewiseError
from rangewise.notation.writing.text import short_text
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range, range_from
from rangewise.records import Record

_LONGEST_RANGE_TEXT = 400


class HandGains(Mapping[str, float]):
    """From each possible hand, best first, to the EV of its call, or to what its bet gains over not betting."""

    def __init__(self, choice: Choice, question: Question, cache: EquityCache) -> None:
        self._hands, sums, self._stderr, self._exact = choice.sums_by_hand(question, 0, cache)
        self._choice, self._question = choice, question
        self._gains = gain_of(sums)
        self._margins = choice.margin(self._stderr)
        self._weights = question.ranges[0].weights_at(self._hands)
        self._chances = self._weights * sums[0] / (self._weights @ sums[0])

    @property
    def exact(self) -> bool:
        return self._exact

    @cached_property
    def range(self) -> Range:
        """The hands that should call, or bet, at their weights in the decider's range."""
        return self._part(self._gains > self._margins)

    @cached_property
    def close(self) -> Range:
        """The hands whose gain is within sampling error of zero."""
        return self._part(np.abs(self._gains) <= self._margins)

    @property
    def share(self) -> float:
        """How often the decider holds a hand in `range`."""
        return snap_probability(self._chances[self._gains > self._margins].sum())

    @property
    def gain(self) -> float | None:
        """The gain from acting with `range` alone. None when sampled, as picking lucky hands would inflate it."""
        return float(self._chances @ np.maximum(self._gains, 0)) if self.exact else None

    @cached_property
    def blockers(self) -> tuple[Blockers, ...]:
        """Sets of equally strong hands that card removal tells apart, those that it splits on the decision first."""
        return find_blockers(self._question, self._choice.players, self._hands, self._gains, self._margins)

    def stderr(self, hand: str) -> float:
        """The standard error of the gain of `hand`, such as "AsKs"."""
        return float(self._stderr[self._place(hand)])

    def to_dict(self) -> dict[str, Any]:
        hand_size = self._question.game.hole_cards
        order = self._order()
        names = hand_names(self._hands[order], hand_size)
        return {
            "hands": dict(zip(names, self._gains[order].tolist(), strict=True)),
            "stderr": None if self.exact else dict(zip(names, self._stderr[order].tolist(), strict=True)),
            "range": str(self.range),
            "close": str(self.close),
            "share": self.share,
            "gain": self.gain,
            "blockers": [blockers.to_dict() for blockers in self.blockers],
            "exact": self.exact,
        }

    def __getitem__(self, hand: str) -> float:
        return float(self._gains[self._place(hand)])

    def __iter__(self) -> Iterator[str]:
        return iter(hand_names(self._hands[self._order()], self._question.game.hole_cards))

    def __len__(self) -> int:
        return len(self._hands)

    def __repr__(self) -> str:
        return f"<{len(self):,} hands, of which {len(self.range):,} should {self._choice.move}>"

    def _order(self) -> Ints:
        return np.lexsort((-self._hands, -np.round(self._gains / self._choice.pot, 12)))

    def _place(self, hand: str) -> int:
        try:
            index = hand_index(parse_hand(hand, self._question.game))
        except RangewiseError:
            raise KeyError(hand) from None
        place = int(np.searchsorted(self._hands, np.int32(index)))
        if place == len(self) or self._hands[place] != index:
            raise KeyError(hand)
        return place

    def _part(self, chosen: Bools) -> Range:
        return range_from(HandWeights.from_hands(self._question.game, self._hands[chosen], self._weights[chosen]))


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


def ranked_groups(gains: HandGains) -> tuple[list[str], Floats, Floats]:
    """Names, gains and standard errors, best first. Hands of a class that gain the same share one name."""
    game, order = gains._question.game, gains._order()
    names = hand_names(gains._hands[order], game.hole_cards)
    if not has_grid(game):
        return names, gains._gains[order], gains._stderr[order]
    class_of = {hand: name for row in grid_layout(game) for name, hands in row.items() for hand in hands.tolist()}
    classes = [class_of[hand] for hand in gains._hands[order].tolist()]
    groups: dict[tuple[str, float], list[int]] = {}
    for place, key in enumerate(zip(classes, np.round(gains._gains[order] / gains._choice.pot, 10), strict=True)):
        groups.setdefault(key, []).append(place)
    labels = [
        name if 1 < len(places) == classes.count(name) else " ".join(names[place] for place in places)
        for (name, _), places in groups.items()
    ]
    firsts = order[[places[0] for places in groups.values()]]
    return labels, gains._gains[firsts], gains._stderr[firsts]


def live_range_text(weights: HandWeights, seen: Cards) -> str | None:
    """The text of some hands, or None when it is too long to read.

    Hands that hold a `seen` card are put back where that makes a class whole, so that it can be written "KQs".
    """
    if has_grid(weights.game):
        dense = weights.dense()
        for cells, classes in zip(grid_cells(weights, seen), grid_layout(weights.game), strict=True):
            for cell in cells:
                if cell.weights and not cell.is_mixed:
                    dense[classes[cell.name]] = cell.weight
        weights = HandWeights.from_dense(weights.game, dense)
    return short_text(weights, _LONGEST_RANGE_TEXT)
