"""The set of hands that an unweighted part of a range names."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from rangewise.errors import RangewiseError
from rangewise.notation.advice import guards
from rangewise.notation.advice.notes import EMPTY_RANGE, no_hand_note
from rangewise.notation.context import ReadContext
from rangewise.notation.everyday_lists import hand_mask
from rangewise.notation.hand_sets import BitsetLayout, HandSet, difference, intersection
from rangewise.notation.matching import matching_hands
from rangewise.notation.orderings import percent_mask
from rangewise.notation.source import SourceError
from rangewise.notation.tree import (
    Chain,
    Expression,
    HoldingTerm,
    KnownHands,
    Pattern,
    Percent,
    TwoCardHands,
    Union,
    height_of,
)
from rangewise.strength.holdings import holding_mask

_KEPT_SETS = 4


class Selector:
    def __init__(self, context: ReadContext, layout: BitsetLayout, pinned: tuple[int, ...] = ()) -> None:
        self._context = context
        self._layout = layout
        self._pinned = pinned
        self._holdings_used = 0
        # These take a pass over every hand, and lists tend to repeat them.
        self._percent, self._holding = (
            lru_cache(_KEPT_SETS)(self._percent_set),
            lru_cache(_KEPT_SETS)(self._holding_set),
        )

    def any_of(self, terms: Iterable[Expression]) -> HandSet:
        return self._layout.union(map(self._term, _deepest_first(terms)))

    def _term(self, node: Expression) -> HandSet:
        holdings_before = self._holdings_used
        hands = self._select(node)
        if not self._context.strict and not isinstance(node, Union | KnownHands):
            text = self._context.text[node.start : node.end]
            # A holding that nobody has on this board is a fact, and not a slip.
            if not len(hands.rows) and holdings_before == self._holdings_used and text != EMPTY_RANGE:
                self._context.notes.append(no_hand_note(text))
        return hands

    def _select(self, node: Expression) -> HandSet:
        layout, game = self._layout, self._context.game
        match node:
            case Pattern():
                return layout.union(matching_hands(shape, layout, self._pinned) for shape in node.shapes)
            case Union():
                return self.any_of(node.terms)
            case Chain():
                return self._chain(node)
            case TwoCardHands():
                return layout.from_mask(hand_mask(node.hands))
            case KnownHands():
                mask = np.zeros(game.index_count, np.bool_)
                mask[node.hands] = True
                return layout.from_mask(mask)
            case Percent():
                return self._percent(node.above, node.up_to, node.six_handed)
            case HoldingTerm():
                self._holdings_used += 1
                try:
                    return self._holding(node.word)
                except RangewiseError as error:
                    raise SourceError(str(error), node.start, node.end) from None
        raise AssertionError(f"a weighted part is never selected: {node}")

    def _chain(self, node: Chain) -> HandSet:
        hands: HandSet | None = None
        dropped = set(node.dropped)
        for operand in _deepest_first(node.kept + node.dropped):
            other = self._select(operand)
            if operand in dropped:
                hands = difference(hands or self._layout.hand_set(self._layout.all_rows), other)
            else:
                hands = intersection(hands, other) if hands else other
        assert hands
        if not self._context.strict:
            text = self._context.text
            notes = guards.check_chain_end(text, node, is_empty=not len(hands.rows))
            self._context.notes.extend(notes or guards.check_chain_start(text, node, self._layout.size))
        return hands

    def _percent_set(self, above: Fraction, up_to: Fraction, six_handed: bool) -> HandSet:
        game, ordering = self._context.game, self._context.ordering
        return self._layout.from_mask(percent_mask(game, above, up_to, six_handed=six_handed, ordering=ordering))

    def _holding_set(self, word: str) -> HandSet:
        return self._layout.from_mask(holding_mask(word, self._context.game, self._context.board))


def _deepest_first(nodes: Iterable[Expression]) -> list[Expression]:
    """In this order few sets wait in memory at once, however deep the parentheses go."""
    return sorted(nodes, key=height_of, reverse=True)
