"""What a read is worth: the play that it leads to, beside the equilibrium."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.hands import hand_names
from rangewise.records import Record
from rangewise.solver.lines import Line
from rangewise.solver.solved import SolvedTree
from rangewise.solver.tree import ActionTree, action_names

_MOST_CHANGES = 10
_LEAST_CHANGE = 0.05  # of a hand's strategy; less may be only the solver's error


@dataclass(frozen=True)
class PlayChange(Record):
    line: str
    player: int
    hand: str
    equilibrium: dict[str, float]
    adjusted: dict[str, float]


@dataclass(frozen=True)
class ReadWorth(Record):
    """Each pair is for the first player and the second. The last two are None for one whose opponent has no lock."""

    equilibrium_ev: tuple[float, float]
    gain: tuple[float, float]  # the solution's EV less that
    countered_ev: tuple[float | None, float | None]  # of the adjusted play, against an opponent who sees it coming
    risk: tuple[float | None, float | None]  # the equilibrium's EV less that
    changes: tuple[PlayChange, ...]  # those that matter most first


def paths_to_compare(tree: ActionTree, locked: Sequence[Line]) -> list[Line]:
    """The decisions of the first street, and of the betting round of each of these locks."""
    return list(dict.fromkeys(path for each in (Line(), *locked) for path in round_of(tree, each)))


def round_of(tree: ActionTree, path: Line) -> Iterator[Line]:
    """The decisions of the betting round that a line ends in."""
    dealt = (place for place in range(1, len(path.positions)) if not tree.nodes[path.positions[place - 1]].moves)
    steps = max(dealt, default=0)
    return _round_from(tree, Line(path.positions[: steps + 1], path.cards, path.steps[:steps]))


def _round_from(tree: ActionTree, path: Line) -> Iterator[Line]:
    if moves := tree.nodes[path.positions[-1]].moves:
        yield path
        for child, name in zip(tree.children(path.positions[-1]), action_names(moves), strict=True):
            yield from _round_from(tree, path.then(child, name))


def play_changes(
    solved: SolvedTree, equilibrium: dict[Line, Floats], adjusting: Sequence[int]
) -> tuple[PlayChange, ...]:
    """Ranked by how far a hand's strategy moves, times how often the hand is there."""
    found, dealing = [], solved.dealing
    for path, before in equilibrium.items():
        node = solved.game.tree.nodes[path.positions[-1]]
        if node.player not in adjusting:
            continue
        after, names = solved.strategy(path.positions[-1], path.cards), action_names(node.moves)
        moved = np.abs(after - before).sum(axis=0) / 2
        there = solved.reach(path, node.player) * dealing.fitting(node.player, solved.reach(path, 1 - node.player))
        scores = np.where(moved > _LEAST_CHANGE, moved * there, 0).round(9)
        for place in np.argsort(scores, kind="stable")[::-1][:_MOST_CHANGES]:
            if scores[place] > 0:
                hand = hand_names(dealing.ranges[node.player].hands[[place]], dealing.game.hole_cards)[0]
                mixes = (dict(zip(names, each[:, place].tolist(), strict=True)) for each in (before, after))
                found.append((scores[place], PlayChange(path.text, node.player, hand, *mixes)))
    return tuple(change for _, change in sorted(found, key=lambda each: -each[0])[:_MOST_CHANGES])
