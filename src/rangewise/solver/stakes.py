"""What each end of an action tree is worth to the two players."""

from dataclasses import dataclass, field

from rangewise.betting.payoff import Payoff, chips
from rangewise.betting.pots import NO_RAKE, Rake
from rangewise.betting.state import BettingState
from rangewise.solver.tree import NodeKind, TreeNode

_PLACES = ((0, 1), (0, 0), (1, 0))  # the first player wins, ties and loses

Ends = tuple[tuple[float, ...], tuple[float, ...]]  # for each player: when they win, tie and lose


@dataclass(frozen=True)
class Stakes:
    rake: Rake = NO_RAKE
    payoff: Payoff = chips
    _known: dict[tuple[float, frozenset[int]], Ends] = field(default_factory=dict, compare=False)

    def at_end(self, node: TreeNode) -> Ends:
        """For a fold or a showdown of one tree, in which the money matched is all that tells two ends apart."""
        state = node.state
        key = (state.collected[0] + min(state.bets), state.folded)
        if key not in self._known:
            if node.kind is NodeKind.FOLD:
                values = [self.payoff(state.outcome(_PLACES[1], self.rake))] * 3
            else:
                values = [self.payoff(state.outcome(places, self.rake)) for places in _PLACES]
            self._known[key] = (tuple(each[0] for each in values), tuple(each[1] for each in reversed(values)))
        return self._known[key]

    def after_folding(self, state: BettingState[float], player: int) -> float:
        """The value that EVs are counted from."""
        return self.payoff(state.fold(player).outcome(_PLACES[1], self.rake))[player]

    def pot_worth(self, state: BettingState[float]) -> float:
        """What winning the pot as it stands gains over losing it, as a mean of the two players, before any rake."""
        first, second = (self.payoff(state.fold(1 - player).outcome(_PLACES[1])) for player in range(2))
        return (first[0] - second[0] + second[1] - first[1]) / 2
