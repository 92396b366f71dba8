"""A whole range deciding: what each hand gains, and which hands should take the action."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import Cards
from rangewise.cards.grid import grid_cells, grid_layout, has_grid
from rangewise.cards.hands import hand_index, hand_names, parse_hand
from rangewise.cards.weights import HandWeights
from rangewise.decisions.blockers import Blockers, find_blockers
from rangewise.decisions.choices import Choice, gain_of
from rangewise.engine.cache import EquityCache
from rangewise.engine.question import Question
from rangewise.engine.rounding import snap_probability
from rangewise.errors import RangewiseError
from rangewise.notation.writing.text import short_text
from rangewise.ranges.range import Range, range_from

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
