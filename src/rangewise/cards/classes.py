"""Hand classes: the hands that differ only by a renaming of suits, and so are equally good before the flop.

A class is stood for by its hand of highest index, and classes are numbered in the order of those hands. Its name puts
the cards of one suit in parentheses, and every other card is alone in its suit: `(AK)Q2` is AsKsQh2d and 23 more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations

import numpy as np

from rangewise.arrays import Array, Bools, Ints
from rangewise.cards.deck import RANKS
from rangewise.cards.games import Game
from rangewise.cards.hands import CHOOSE, hand_cards, hand_indices, slices

NO_CLASS = -1

_RENAMINGS = 24
_BATCH = 1 << 12  # hands whose renamings fit in the processor's cache
_NAME_BATCH = 1 << 15
_OPEN, _CLOSE, _END, _OTHER = 13, 14, 15, 16  # what a character of a name is, if no rank


@dataclass(frozen=True, eq=False)
class HandClasses:
    """Every class of one deck and hand size. Get it from `hand_classes`."""

    cards: Ints  # uint8 [class, hole card]: the hand that stands for the class, ascending
    hands: Ints  # int32: that hand's index, ascending
    sizes: Ints  # uint8: how many hands the class holds

    def __len__(self) -> int:
        return len(self.hands)

    def classes_of(self, hands: Ints) -> Ints:
        """The int32 class of each hand index, or NO_CLASS for a hand outside the deck."""
        if len(hands) > 2 * len(self):
            return self.spread(np.arange(len(self), dtype=np.int32), NO_CLASS).take(hands)
        return self._classes_of_cards(hand_cards(hands, self.cards.shape[1]))

    def members(self, classes: Ints) -> Ints:
        """[class, 24]: the hand indices of each class. A class of fewer hands repeats each equally often."""
        return _renamed_hands(self.cards.take(classes, axis=0))

    def mask(self, chosen: Bools | Ints) -> Bools:
        """By hand index, whether the hand's class is chosen, given a truth value by class or a list of classes."""
        classes: Array = np.flatnonzero(chosen) if chosen.dtype == np.bool_ else chosen
        mask = np.zeros(CHOOSE[self.cards.shape[1], 52], dtype=np.bool_)
        for part in slices(len(classes), _BATCH):
            mask[self.members(classes[part]).astype(np.intp)] = True
        return mask

    def spread(self, by_class: Array, outside: float = 0) -> Array:
        """By hand index, the value of the hand's class, and `outside` for hands that the deck cannot deal."""
        by_hand = np.full(CHOOSE[self.cards.shape[1], 52], outside, dtype=by_class.dtype)
        for part in slices(len(self), _BATCH):
            by_hand[_renamed_hands(self.cards[part]).astype(np.intp)] = by_class[part, None]
        return by_hand

    @cached_property
    def suit_ranks(self) -> Ints:
        """[class, 4]: the 13-bit mask of the ranks held in each suit, largest first."""
        bits = np.uint16(1) << (self.cards >> 2).astype(np.uint16)
        by_suit = [(bits * (self.cards & 3 == suit)).sum(axis=1, dtype=np.uint16) for suit in range(4)]
        return np.sort(np.column_stack(by_suit), axis=1)[:, ::-1]

    def names(self, classes: Ints | None = None, *, ascending: bool = False) -> list[str]:
        """The names of some classes, or of all: `(AK)Q2` as in ProPokerTools, or Monker's `ascending` `2Q(KA)`."""
        suits = self.suit_ranks if classes is None else self.suit_ranks[classes]
        if ascending:
            sizes = np.bitwise_count(suits).astype(np.int64)
            suits = np.sort(sizes << 13 | suits, axis=1) & 0x1FFF
        return list(map("".join, zip(*_suit_names(ascending)[suits.T].tolist(), strict=True)))

    def find(self, names: Sequence[str]) -> Ints:
        """The int32 class of each name, or NO_CLASS where it names none. Cards may come in any order and case."""
        found = np.full(len(names), NO_CLASS, dtype=np.int32)
        for part in slices(len(names), _NAME_BATCH):
            readable, cards = _read_names(names[part], self.cards.shape[1])
            found[part.start + readable] = self._classes_of_cards(cards)
        return found

    def _classes_of_cards(self, cards: Ints) -> Ints:
        highest = np.empty(len(cards), dtype=np.int32)
        for part in slices(len(cards), _BATCH):
            highest[part] = _renamed_hands(cards[part]).max(axis=1)
        places = np.searchsorted(self.hands, highest)  # the last class holds the last hand, so none is past the end
        return np.where(self.hands[places] == highest, places, NO_CLASS).astype(np.int32)


def hand_classes(game: Game) -> HandClasses:
    """The classes of the game's hands.

    >>> from rangewise.cards.games import GAMES
    >>> classes = hand_classes(GAMES["omaha"])
    >>> found = classes.find(["2Q(KA)", "(AK)(AK)"])
    >>> len(classes), classes.names(found), classes.sizes[found].tolist()
    (16432, ['(AK)Q2', '(AK)(AK)'], [24, 6])
    """
    return _hand_classes(game.hole_cards, game.deck.start)


@cache
def _hand_classes(size: int, lowest_card: int) -> HandClasses:
    # The highest hand of a class, less its lowest card, is the highest hand of a smaller class. So only those are
    # grown, each by every lower card, which also keeps them in order.
    smaller = _hand_classes(size - 1, lowest_card).cards if size > 1 else np.empty((1, 0), dtype=np.uint8)
    parents, added = np.nonzero(np.arange(lowest_card, 52) < (smaller[:, :1] if size > 1 else [[52]]))
    cards = np.column_stack([(added + lowest_card).astype(np.uint8), smaller.take(parents, axis=0)])
    hands = hand_indices(cards)
    sizes = np.empty(len(cards), dtype=np.uint8)
    for part in slices(len(cards), _BATCH):
        renamed = np.ascontiguousarray(_renamed_hands(cards[part]).T)
        unchanged = (renamed == hands[part]).sum(axis=0, dtype=np.uint8)
        sizes[part] = _RENAMINGS // unchanged * (renamed.max(axis=0) == hands[part])
    kept = np.flatnonzero(sizes)
    arrays = cards.take(kept, axis=0), hands[kept], sizes[kept]
    for array in arrays:
        array.flags.writeable = False
    return HandClasses(*arrays)


def _renamed_hands(cards: Ints) -> Ints:
    """[hand, 24]: the index of each row of ascending cards under every renaming of suits.

    A renaming moves no card past one of another rank, so each rank adds its own term, and nothing is sorted.
    """
    terms = _index_terms()
    renamed = np.zeros((len(cards), _RENAMINGS), dtype=np.int32)
    suits = np.zeros(len(cards), dtype=np.uint8)
    for place in reversed(range(cards.shape[1])):
        rank = cards[:, place] >> 2
        suits |= np.uint8(1) << (cards[:, place] & 3)
        rank_ends = cards[:, place - 1] >> 2 != rank if place else np.True_
        renamed += terms[place].take(rank << 4 | suits * rank_ends, axis=0)
        suits *= ~rank_ends
    return renamed


@cache
def _index_terms() -> Ints:
    """[lower cards in the hand, 16 * rank + mask of suits, renaming]: what those cards add to the hand's index."""
    held = np.arange(16)[:, None] >> np.arange(4) & 1  # [mask, suit]
    places = np.minimum(np.arange(6)[:, None, None, None] + held.cumsum(axis=1), len(CHOOSE) - 1)
    terms = (CHOOSE[places, np.arange(52).reshape(13, 1, 4)] * held).sum(axis=3, dtype=np.int32)
    renamed_masks = held @ (1 << np.array(list(permutations(range(4))))).T
    return np.reshape(terms.take(renamed_masks, axis=2), (6, 13 * 16, _RENAMINGS))


@cache
def _suit_names(ascending: bool) -> Array:
    """By 13-bit mask, how the ranks in one suit are written."""
    runs = [""]
    for rank in RANKS:
        runs += [run + rank if ascending else rank + run for run in runs]
    return np.array([f"({run})" if len(run) > 1 else run for run in runs], dtype=object)


def _read_names(names: Sequence[str], size: int) -> tuple[Ints, Ints]:
    """Which names spell a hand of `size` cards, and the ascending cards of each that does."""
    longest = size + 8
    kinds = np.full(129, _OTHER, dtype=np.int8)
    kinds[[ord(char) for char in f"{RANKS}()\0"]] = kinds[[ord(char) for char in f"{RANKS.lower()}()\0"]] = range(16)
    text = np.array([name if len(name) <= longest and "\0" not in name else "" for name in names], dtype=f"U{longest}")
    chars = kinds[np.minimum(text.view(np.uint32).reshape(-1, longest), 128)]

    is_rank, opens, closes = chars < _OPEN, chars == _OPEN, chars == _CLOSE
    depth = np.cumsum(opens.astype(np.int8) - closes, axis=1, dtype=np.int8)
    suits = np.cumsum(opens | is_rank & (depth == 0), axis=1, dtype=np.int8) - 1
    faults = (chars == _OTHER) | (depth < 0) | (depth > 1) | (suits > 3)
    faults[:, 1:] |= opens[:, :-1] & closes[:, 1:]
    rows = np.flatnonzero(~faults.any(axis=1) & (depth[:, -1] == 0) & (is_rank.sum(axis=1) == size))
    cards = np.sort((4 * chars + suits)[rows][is_rank[rows]].reshape(-1, size), axis=1).astype(np.uint8)
    distinct = (cards[:, 1:] != cards[:, :-1]).all(axis=1)
    return rows[distinct], cards[distinct]
