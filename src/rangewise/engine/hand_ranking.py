"""One player's hands in order of equity, from the engine's figures for each hand."""

from dataclasses import dataclass

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.grid import cell_means, grid_layout, has_grid
from rangewise.cards.hands import hand_names
from rangewise.engine.results import HandEquities, hand_figures

_SAME_EQUITY = 1e-9


@dataclass(frozen=True)
class RankedHand:
    name: str  # a hand, or a cell of the grid whose hands in the range all have one equity
    combos: float
    equity: float
    stderr: float


def equities_and_chances(equities: HandEquities) -> tuple[Floats, Floats]:
    """Each hand's equity, and the chance that it is the one dealt, which falls as it blocks the other ranges."""
    _, found, weights = hand_figures(equities)
    chances = weights / weights.max() * (found.deal_weight / found.deal_weight.max())
    return found.equity, chances / chances.sum()


def cell_equities(equities: HandEquities) -> dict[str, float]:
    """By cell of the grid, the equity that the player has when dealt one of its hands."""
    game, found, _ = hand_figures(equities)
    return cell_means(game, found.hands, *equities_and_chances(equities))


def best_and_worst(equities: HandEquities, most: int) -> tuple[list[RankedHand], list[RankedHand]]:
    """The best hands and the worst, each best first. When there are no more than `most`, all are in the first list."""
    game, found, weights = hand_figures(equities)

    def each_hand(places: Ints) -> list[RankedHand]:
        columns = (column[places].tolist() for column in (weights, found.equity, found.stderr))
        return list(map(RankedHand, hand_names(found.hands[places], game.hole_cards), *columns))

    if has_grid(game):
        ranked = []
        for name, hands in (cell for row in grid_layout(game) for cell in row.items()):
            places = np.flatnonzero(np.isin(found.hands, hands))[::-1]
            if found.exact and len(places) > 1 and np.ptp(found.equity[places]) < _SAME_EQUITY:
                ranked.append(RankedHand(name, float(weights[places].sum()), float(found.equity[places[0]]), 0.0))
            else:
                ranked += each_hand(places)
        ranked.sort(key=lambda hand: -round(hand.equity, 9))
    else:
        order = np.argsort(found.equity.round(9), kind="stable")[::-1]
        ranked = each_hand(order if len(order) <= 2 * most else np.concatenate([order[:most], order[-most:]]))
    return (ranked, []) if len(ranked) <= most else (ranked[: most // 2], ranked[-(most // 2) :])
