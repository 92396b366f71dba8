"""The square in which players picture two-card hands: pairs on the diagonal, suited above it and offsuit below."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.deck import RANKS, Cards, mask_of
from rangewise.cards.games import Game
from rangewise.cards.hands import all_hands, hand_masks, hand_names
from rangewise.cards.weights import HandWeights
from rangewise.records import tidy


@dataclass(frozen=True)
class Cell:
    """What a range holds of one class of hands, such as AKs, once some cards are removed."""

    name: str
    possible: int  # the class's hands that hold no removed card, in the range or not
    blocked: tuple[str, ...]  # the range's hands that hold a removed card
    weights: dict[str, float]  # the range's other hands

    @property
    def combos(self) -> float:
        return tidy(sum(self.weights.values()))

    @property
    def weight(self) -> float:
        """The mean weight of the possible hands, which is how full the cell is drawn."""
        return tidy(self.combos / self.possible) if self.possible else 0.0

    @property
    def is_mixed(self) -> bool:
        """Whether the possible hands differ in weight."""
        return bool(self.weights) and (len(self.weights) < self.possible or len(set(self.weights.values())) > 1)

    def to_dict(self) -> dict[str, Any]:
        counts = {"weight": self.weight, "combos": self.combos, "possible": self.possible}
        return {"name": self.name, **counts, "weights": dict(self.weights), "blocked": list(self.blocked)}


@cache
def class_hands() -> dict[str, Ints]:
    """The hand indices of each of the 169 classes, highest first. Pairs come first, then suited, then offsuit."""
    found: dict[str, list[int]] = {name: [] for row in class_runs(0) for name in row}
    for hand, (low, high) in enumerate(all_hands(2).tolist()):
        suffix = "" if low // 4 == high // 4 else "s" if low % 4 == high % 4 else "o"
        found[RANKS[high // 4] + RANKS[low // 4] + suffix].append(hand)
    return {name: np.array(hands[::-1], dtype=np.int32) for name, hands in found.items()}


def class_names(game: Game) -> list[str]:
    """The classes that the game's deck can deal, in the order of `class_hands`."""
    return [name for row in class_runs(game.lowest_rank) for name in row]


@cache
def class_runs(lowest_rank: int) -> tuple[tuple[str, ...], ...]:
    """The sequences of classes that a run such as QQ+ or A5s-A2s may follow."""
    ranks = RANKS[lowest_rank:][::-1]
    unpaired = (
        tuple(high + low + suffix for low in ranks[place + 1 :]) for suffix in "so" for place, high in enumerate(ranks)
    )
    return (tuple(rank * 2 for rank in ranks), *filter(None, unpaired))


def has_grid(game: Game) -> bool:
    return game.hole_cards == 2


@cache
def grid_layout(game: Game) -> tuple[dict[str, Ints], ...]:
    """Rows from the aces down, each from a cell's name to its hands' indices, highest first.

    >>> from rangewise.cards.games import HOLDEM
    >>> [(name, len(hands)) for name, hands in grid_layout(HOLDEM)[1].items()][:3]
    [('AKo', 12), ('KK', 6), ('KQs', 4)]
    """
    ranks = range(12, game.lowest_rank - 1, -1)
    rows = ([_cell_name(row, column) for column in ranks] for row in ranks)
    return tuple({name: class_hands()[name] for name in row} for row in rows)


def grid_cells(weights: HandWeights, removed: Cards = ()) -> tuple[tuple[Cell, ...], ...]:
    every_hand = np.arange(weights.game.index_count)
    names, dense = hand_names(every_hand, 2), weights.dense().tolist()
    free = (hand_masks(every_hand, 2) & mask_of(removed) == 0).tolist()

    def cell(name: str, hands: list[int]) -> Cell:
        blocked = tuple(names[hand] for hand in hands if dense[hand] and not free[hand])
        live = {names[hand]: dense[hand] for hand in hands if dense[hand] and free[hand]}
        return Cell(name, sum(free[hand] for hand in hands), blocked, live)

    return tuple(tuple(cell(name, hands.tolist()) for name, hands in row.items()) for row in grid_layout(weights.game))


def class_extremes(dense: Floats, removed: Cards = ()) -> tuple[Floats, Floats]:
    """The least and the greatest weight in each class of `class_hands`, among hands with no removed card.

    Both are NaN for a class that has no such hand.
    """
    hands, masks, starts = _hands_by_class()
    weights = np.where(masks & mask_of(removed) == 0, dense[hands], np.nan)
    return np.fmin.reduceat(weights, starts), np.fmax.reduceat(weights, starts)


@cache
def _hands_by_class() -> tuple[Ints, Ints, Ints]:
    """Every hand, a class after a class; their masks; and where each class starts."""
    classes = list(class_hands().values())
    hands = np.concatenate(classes)
    return hands, hand_masks(hands, 2), np.cumsum([0, *map(len, classes[:-1])])


def cell_means(game: Game, hands: Ints, values: Floats, chances: Floats) -> dict[str, float]:
    """By cell, the mean of the hands' values, each counting as much as its chance. Cells with no chance are absent."""
    totals, sums = np.zeros((2, game.index_count))
    totals[hands], sums[hands] = chances, values * chances
    cells = ((name, members) for row in grid_layout(game) for name, members in row.items())
    return {name: float(sums[members].sum() / total) for name, members in cells if (total := totals[members].sum())}


def _cell_name(row: int, column: int) -> str:
    suits = "s" if row > column else "o" if row < column else ""
    return RANKS[max(row, column)] + RANKS[min(row, column)] + suits
