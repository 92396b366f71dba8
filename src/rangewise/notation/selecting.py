"""The set of hands that an unweighted part of a range names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.errors import RangewiseError
from rangewise.notation.advice import guards
from rangewise.notation.advice.notes import EMPTY_RANGE, Note, no_hand_note
from rangewise.notation.everyday_lists import hand_mask
from rangewise.notation.hand_sets import HandSet, Layout, difference, intersection
from rangewise.notation.matching import matching_hands
from rangewise.notation.source import SourceError
from rangewise.notation.tree import Chain, Holding, KnownHands, Node, Pattern, Percent, TwoCardHands, Union, height_of
from rangewise.textfiles import FilePath

_KEPT_SETS = 4


@dataclass(frozen=True)
class Setting:
    """All that a range's meaning depends on besides its tree, and the notes gathered so far."""

    text: str
    game: Game
    strict: bool
    board: Cards = ()
    ordering: FilePath | None = None
    notes: list[Note] = field(default_factory=list)


class Selector:
    def __init__(self, setting: Setting, layout: Layout, pinned: tuple[int, ...] = ()) -> None:
        self._setting = setting
        self._layout = layout
        self._pinned = pinned
        self._holdings_used = 0
        self._recent: dict[object, HandSet] = {}

    def any_of(self, terms: Iterable[Node]) -> HandSet:
        return self._layout.union(map(self._term, _deepest_first(terms)))

    def _term(self, node: Node) -> HandSet:
        holdings_before = self._holdings_used
        hands = self._select(node)
        if not self._setting.strict and not isinstance(node, Union | KnownHands):
            text = self._setting.text[node.start : node.end]
            # A holding that nobody has on this board is a fact, and not a slip.
            if not len(hands.rows) and holdings_before == self._holdings_used and text != EMPTY_RANGE:
                self._setting.notes.append(no_hand_note(text))
        return hands

    def _select(self, node: Node) -> HandSet:
        layout, game = self._layout, self._setting.game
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
                return self._remembered((node.above, node.up_to, node.six_handed), lambda: self._percent(node))
            case Holding():
                self._holdings_used += 1
                return self._remembered(node.word, lambda: self._holding(node))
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
        if not self._setting.strict:
            text = self._setting.text
            notes = guards.check_chain_end(text, node, is_empty=not len(hands.rows))
            self._setting.notes.extend(notes or guards.check_chain_start(text, node, self._layout.size))
        return hands

    def _remembered(self, key: object, make: Callable[[], HandSet]) -> HandSet:
        """Percents and holdings take a pass over every hand, and lists tend to repeat them."""
        if key not in self._recent:
            if len(self._recent) == _KEPT_SETS:
                del self._recent[next(iter(self._recent))]
            self._recent[key] = make()
        return self._recent[key]

    def _percent(self, node: Percent) -> HandSet:
        from rangewise.notation.orderings import percent_mask

        game, ordering = self._setting.game, self._setting.ordering
        mask = percent_mask(game, node.above, node.up_to, six_handed=node.six_handed, ordering=ordering)
        return self._layout.from_mask(mask)

    def _holding(self, node: Holding) -> HandSet:
        from rangewise.strength.holdings import holding_mask

        try:
            mask = holding_mask(node.word, self._setting.game, self._setting.board)
        except RangewiseError as error:
            raise SourceError(str(error), node.start, node.end) from None
        return self._layout.from_mask(mask)


def _deepest_first(nodes: Iterable[Node]) -> list[Node]:
    """In this order few sets wait in memory at once, however deep the parentheses go."""
    return sorted(nodes, key=height_of, reverse=True)
