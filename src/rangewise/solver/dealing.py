"""The deals of a poker game: live hands, the runouts that differ by more than their suits, and who wins on each."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import Cards, mask_of
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_cards, hand_indices, hand_masks
from rangewise.cards.weights import HandWeights
from rangewise.engine.pairs import FIRST_PART, RANK_PAIR, pair_columns
from rangewise.engine.removal import fitting_weights
from rangewise.engine.symmetry import Symmetry, swap_suits
from rangewise.solver.deals import Deals, Runout
from rangewise.strength.levels import LEVELS, level_tables
from rangewise.strength.values import rank_set_index


class Dealing:
    """`ranges` hold only live hands. A suit that `symmetry` treats like a lower one is dealt as that one."""

    def __init__(self, ranges: Sequence[HandWeights], board: Cards, dead: Cards, symmetry: Symmetry) -> None:
        self.game: Game = ranges[0].game
        self.ranges, self.board, self.dead, self.symmetry = ranges, board, dead, symmetry
        self.masks = [hand_masks(each.hands, self.game.hole_cards) for each in ranges]
        self.deck = [card for card in self.game.deck if card not in board + dead]
        self._symmetries = [Symmetry()]
        runouts = [[Runout(orbits=self._number(symmetry))]]
        for _ in range(len(board), self.game.board_cards):
            runouts.append([later for place, each in enumerate(runouts[-1]) for later in self._after(each, place)])
        self._numbers = {each.cards: place for street in runouts for place, each in enumerate(street)}
        first, second = (hand_cards(each.hands, self.game.hole_cards) for each in ranges)
        self.deals = Deals(
            (first, second),
            (ranges[0].weights, ranges[1].weights),
            runouts,
            len(self.deck) - 2 * self.game.hole_cards,
            self._levels,
            self.fitting,
            1 + self.game.high_low,
            [(self._lowest_alike(0, each), self._lowest_alike(1, each)) for each in self._symmetries[1:]],
        )

    def stand_in(self, cards: Cards) -> tuple[int, list[tuple[int, int]]]:
        """The runout that is solved in place of `cards`, by number, and the swaps of suits that lead to it."""
        symmetry, dealt = self.symmetry, list(cards)
        swaps = []
        for place in range(len(dealt)):
            suit = dealt[place] & 3
            if (lower := symmetry.lowest_alike[suit]) != suit:
                swaps.append((lower, suit))
                dealt = [swap_suits(1 << card, lower, suit).bit_length() - 1 for card in dealt]
            symmetry = _fixing(symmetry, lower)
        return self._numbers[tuple(dealt)], swaps

    def swapped_hands(self, player: int, swaps: Sequence[tuple[int, int]]) -> Ints:
        """For each hand, the place of the one that the swaps turn it into."""
        masks = self.masks[player]
        for swap in swaps:
            masks = swap_suits(masks, *swap)
        return np.searchsorted(self.masks[player], masks)

    def live(self, player: int, cards: Cards) -> Floats:
        """1 for the hands that hold none of the cards, and 0 for the rest."""
        return np.where(self.masks[player] & mask_of(cards), 0.0, 1.0)

    def fitting(self, player: int, reach: Floats) -> Floats:
        """For each of the player's hands, the opponent's reach that shares no card with it."""
        opponent = HandWeights.from_hands(self.game, self.ranges[1 - player].hands, reach.copy())
        return fitting_weights(self.ranges[player].hands, opponent, 0)

    def meets(self, player: int, reach: Floats) -> Bools:
        """Whether each of the player's hands fits any that the opponent has. Counting leaves no rounding to doubt."""
        return self.fitting(player, np.sign(reach)) > 0.5

    def _after(self, runout: Runout, place: int) -> list[Runout]:
        symmetry = self._symmetries[runout.orbits]
        is_last = len(self.board) + len(runout.cards) + 1 == self.game.board_cards
        kinds = [
            (symmetry.lowest_alike.count(suit), 0 if is_last else self._number(_fixing(symmetry, suit)))
            for suit in range(4)
        ]
        return [
            Runout((*runout.cards, card), place, *kinds[card & 3])
            for card in self.deck
            if kinds[card & 3][0] and card not in runout.cards
        ]

    def _number(self, symmetry: Symmetry) -> int:
        if symmetry not in self._symmetries:
            self._symmetries.append(symmetry)
        return self._symmetries.index(symmetry)

    def _lowest_alike(self, player: int, symmetry: Symmetry) -> Ints:
        alike = symmetry.lowest_alike
        partners = [
            self.swapped_hands(player, [swap]) for swap in combinations(range(4), 2) if alike[swap[0]] == alike[swap[1]]
        ]
        lowest = np.arange(len(self.masks[player]))
        for partner in partners * 3:  # any order of four suits is at most three swaps away
            lowest = np.minimum(lowest, lowest[partner])
        return lowest

    def _levels(self, player: int, runouts: Sequence[Cards]) -> Ints:
        hands = self.deals.hands[player]
        by_pair = _pair_levels(self.game, np.array([self.board + cards for cards in runouts]))
        parts = combinations(range(self.game.hole_cards), 2)
        levels: Ints = reduce(np.maximum, (by_pair.take(hand_indices(hands[:, part]), axis=2) for part in parts))
        return levels


def _fixing(symmetry: Symmetry, suit: int) -> Symmetry:
    """What is left of a symmetry once a card of the suit has come."""
    alike = symmetry.lowest_alike
    others = [other for other in range(4) if other != suit and alike[other] == alike[suit]]
    return Symmetry(tuple(others[0] if each in others else suit if each == suit else alike[each] for each in range(4)))


def _pair_levels(game: Game, boards: Ints) -> Ints:
    """[board, share of the pot, pair of hole cards]. Any low takes the low half, and with none the high hand does."""
    tables, pairs = level_tables(game), pair_columns()
    rank_sets = rank_set_index(np.sort(boards >> 2))[:, None]
    ranks_by_suit = np.stack([((boards & 3 == suit) << (boards >> 2)).sum(axis=1) for suit in range(4)])
    flush_rows = tables.flush_row[ranks_by_suit]
    parts = pairs[:, FIRST_PART:].T[flush_rows.argmax(axis=0)]
    high = np.maximum(
        tables.plain[rank_sets, pairs[:, RANK_PAIR]], tables.flush[flush_rows.max(axis=0)[:, None], parts]
    )
    if not game.high_low:
        return np.expand_dims(high, 1)
    lows = np.array([np.searchsorted(np.unique(row), row) for row in tables.low[rank_sets, pairs[:, RANK_PAIR]]])
    return np.stack([high, np.where(lows > 0, LEVELS + lows, high)], axis=1)
