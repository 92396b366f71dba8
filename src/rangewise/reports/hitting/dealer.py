"""Deals in NumPy: one player's hands and boards, each as likely as the opponents' card removal leaves it.

The engine's samples share ancestors. These deals are independent, so every frequency among them has a known error.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.hands import CARD_BITS, hand_masks
from rangewise.engine.clashes import no_deal_error
from rangewise.engine.table import LiveRange, Table

_MOST_TRIED_TOGETHER = 2_000_000
_LARGEST_DRAW = 1 << 17
_HOPELESS_DRAWS, _RAREST_DEAL = 2_000_000, 1e-5


class JointHands(NamedTuple):
    """The ways that some players' hands can be dealt together."""

    masks: Ints  # of all their cards
    weights: Floats
    first_hands: Ints  # the index of the first player's hand

    @classmethod
    def nobody(cls) -> "JointHands":
        return cls(np.zeros(1, dtype=np.int64), np.ones(1), np.zeros(1, dtype=np.int32))

    def can_add(self, seat: LiveRange) -> bool:
        return len(self.masks) * seat.count <= _MOST_TRIED_TOGETHER

    def add(self, seat: LiveRange) -> "JointHands":
        old, new = np.nonzero(self.masks[:, None] & seat.masks == 0)
        first_hands = self.first_hands[old] if self.masks[0] else seat.hands[new]
        weights = self.weights[old] * seat.weights[new]
        return JointHands(self.masks[old] | seat.masks[new], weights / weights.max(initial=0.0), first_hands)


def blocking_opponents(table: Table) -> list[LiveRange]:
    """Narrowest first. A random hand makes no card likelier than another, so it is left out."""
    return sorted((seat for seat in table.seats[1:] if not seat.source.is_everything), key=lambda seat: seat.count)


def join(seats: Iterable[LiveRange], table: Table) -> tuple[JointHands, list[LiveRange]]:
    """As many of the seats as can be listed together, from the first on; and the rest."""
    joined, rest = JointHands.nobody(), list(seats)
    while rest and joined.can_add(rest[0]):
        joined = joined.add(rest.pop(0))
        if not len(joined.masks):
            raise no_deal_error(table)
    return joined, rest


class RejectionSampler:
    """Samples the first seat's hand and a full board. A clash starts all the hands again, which keeps it unbiased."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __reduce__(self) -> tuple[object, ...]:
        return RejectionSampler, (self.table,)

    def deal(self, count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
        """`count` hand indices, and as many rows of board cards that begin with the known ones."""
        hands, used = self._hands(count, rng)
        game, known = self.table.game, self.table.question.board
        boards = np.empty((count, game.board_cards), dtype=np.uint8)
        boards[:, : len(known)] = known
        for place in range(len(known), game.board_cards):
            waiting = np.arange(count)
            while len(waiting):
                boards[waiting, place] = cards = rng.integers(game.deck.start, 52, len(waiting))
                waiting = waiting[used[waiting] & CARD_BITS[cards] != 0]
            used |= CARD_BITS.take(boards[:, place])
        return hands, boards

    @cached_property
    def _groups(self) -> list["_HandDrawer"]:
        """Ranges that overlap heavily would nearly always clash, so narrow ones are drawn together."""
        groups, rest = [], [self.table.seats[0], *blocking_opponents(self.table)]
        while rest:
            if rest[0].is_wide:
                groups.append(_HandDrawer(rest.pop(0)))
            else:
                joined, rest = join(rest, self.table)
                groups.append(_HandDrawer(joined))
        return groups

    def _hands(self, count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
        found: list[tuple[Ints, Ints]] = []
        dealt = tried = 0
        while dealt < count:
            if tried > _HOPELESS_DRAWS and dealt < tried * _RAREST_DEAL:
                raise no_deal_error(self.table)
            size = min((count - dealt) * (tried + 1) // (dealt + 1) + 16, _LARGEST_DRAW)
            used, hands = np.full(size, self.table.board | self.table.dead), None
            for group in self._groups:
                first_hands, masks = group.draw(len(used), rng)
                fits = used & masks == 0
                used, hands = (used | masks)[fits], (first_hands if hands is None else hands)[fits]
            assert hands is not None
            found.append((hands, used))
            dealt, tried = dealt + len(used), tried + size
        all_hands, all_used = (np.concatenate(parts)[:count] for parts in zip(*found, strict=True))
        return all_hands, all_used


class _HandDrawer:
    """A wide range is drawn from as it stands, blocked hands and all, so that its live hands are never listed."""

    def __init__(self, source: JointHands | LiveRange) -> None:
        self._source = source
        weights = source.weights if isinstance(source, JointHands) else source.source.weights
        self._count = len(weights)
        self._totals = None if weights.strides == (0,) else np.cumsum(weights)

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
        if self._totals is None:
            places = rng.integers(self._count, size=count)
        else:
            places = np.searchsorted(self._totals[:-1], rng.random(count) * self._totals[-1], side="right")
        if isinstance(self._source, JointHands):
            return self._source.first_hands[places], self._source.masks[places]
        wide = self._source.source
        hands = places if wide.listed is None else wide.listed[places]
        return hands, hand_masks(hands, wide.game.hole_cards)
