"""What each end of an action tree is worth to the two players."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rangewise.betting.payoff import Outcome, Payoff, chips
from rangewise.betting.pots import NO_RAKE, Rake
from rangewise.betting.state import BettingState
from rangewise.solver.tree import ActionTree, NodeKind, TreeNode

_PLACES = ((0, 1), (0, 0), (1, 0))  # the first player wins, ties and loses

Ends = tuple[tuple[float, ...], tuple[float, ...]]  # for each player: when they win, tie and lose


@dataclass(frozen=True)
class Stakes:
    rake: Rake = NO_RAKE
    payoff: Payoff = chips
    tournament: dict[str, Any] | None = None  # where the payoff came from, for results to show
    _known: dict[object, Ends] = field(default_factory=dict, init=False, compare=False)

    def at_end(self, node: TreeNode) -> Ends:
        """For a fold or a showdown. Many lines end with the same money, which is valued once."""
        state = node.state
        matched = min(state.bets)
        key = (state.dead + sum(state.collected) + 2 * matched, state.street_stacks[0] - matched, state.folded)
        if key not in self._known:
            if node.kind is NodeKind.FOLD:
                values = [self.payoff(state.outcome(_PLACES[1], self.rake))] * 3
            else:
                values = list(map(self.payoff, state.outcomes(_PLACES, self.rake)))
            self._known[key] = (tuple(each[0] for each in values), tuple(each[1] for each in reversed(values)))
        return self._known[key]

    def after_folding(self, state: BettingState[float], player: int) -> float:
        """The value that EVs are counted from."""
        return self.payoff(state.fold(player).outcome(_PLACES[1], self.rake))[player]

    def pot_worth(self, state: BettingState[float]) -> float:
        """What winning the pot as it stands gains over losing it, as a mean of the two players, before any rake."""
        first, second = (self.payoff(state.fold(1 - player).outcome(_PLACES[1])) for player in range(2))
        return (first[0] - second[0] + second[1] - first[1]) / 2

    def payoff_table(self, tree: ActionTree) -> list[list[float]]:
        """A row for each outcome of the tree: the chips that the two players gain, and then their values."""
        rows, start = {}, tree.nodes[0].state

        def recording(outcome: Outcome) -> Sequence[float]:
            if (gains := _gains(outcome, start)) not in rows:
                rows[gains] = self.payoff(outcome)
            return rows[gains]

        recorder = Stakes(self.rake, recording)
        recorder.pot_worth(start)
        for node in dict.fromkeys(tree.nodes):
            if node.moves:
                recorder.after_folding(node.state, node.player)
            elif not node.children:
                recorder.at_end(node)
        return [[*gains, *values] for gains, values in rows.items()]


def tabled_payoff(table: list[list[float]], start: BettingState[float]) -> Payoff:
    """From `payoff_table`, so that a saved solution keeps its values whatever model gave them."""
    rows = np.array(table, dtype=float)
    return lambda outcome: rows[np.abs(rows[:, :2] - _gains(outcome, start)).sum(axis=1).argmin(), 2:].tolist()


def _gains(outcome: Outcome, start: BettingState[float]) -> tuple[float, ...]:
    return tuple(final - behind for final, behind in zip(outcome.stacks, start.street_stacks, strict=True))
