"""`Solution`: what `solve` returns."""

from dataclasses import dataclass
from typing import Any

from rangewise.betting.payoff import chips
from rangewise.cards.deck import cards_text
from rangewise.notebook import NotebookView
from rangewise.solver.cfr import Convergence
from rangewise.solver.files import read_solution, write_solution
from rangewise.solver.node import Node, node_at
from rangewise.solver.read_worth import PlayChange, ReadWorth, round_of
from rangewise.solver.solved import SolvedTree
from rangewise.solver.stakes import Stakes
from rangewise.solver.summaries import TreeSummary, tree_summary
from rangewise.textfiles import FilePath


@dataclass(frozen=True, eq=False, repr=False)
class Solution(TreeSummary, NotebookView):
    """Both players' strategies for the rest of a hand. `at` looks one decision up."""

    board: str
    ev: tuple[float, float]  # what each player expects from here on; in a tournament, in prize money
    chip_ev: tuple[float, float]  # of the same strategies, in chips
    tournament: dict[str, Any] | None  # as `Tournament.to_dict` gives it
    exploitability: float  # the mean of what each player gains by a best response, as a share of the pot
    accuracy: float  # the exploitability that was asked for
    converged: bool
    iterations: int
    memory: int  # the bytes that solving needs
    read_worth: ReadWorth | None  # None without locks
    notes: tuple[str, ...]
    _solved: SolvedTree

    def at(self, line: str = "") -> Node:
        """The decision that a line leads to.

        Args:
            line: The moves and cards from the root, as in "check, bet 50%, call, 7d". A size may be written as it was
                given or by its amount, and plain "bet" or "raise" will do where there is only one.
        """
        return node_at(self._solved, self._solved.lines.paths(line)[0])

    def decisions(self, line: str = "") -> tuple[Node, ...]:
        """Every decision of one round of betting, the shortest lines first.

        Args:
            line: Any line that ends in that round. Unless given, the round is the first street's.
        """
        paths = round_of(self._solved.game.tree, self._solved.lines.paths(line)[0])
        return tuple(node_at(self._solved, path) for path in sorted(paths, key=lambda path: len(path.steps)))

    def to_dict(self, line: str = "") -> dict[str, Any]:
        """The same data as `--json` prints, with the decision at `line` under "node"."""
        return super().to_dict() | {"node": self.at(line).to_dict()}

    def write(self, path: FilePath) -> None:
        """Save the solution to a file, which holds either all of it or whatever it held before."""
        write_solution(path, self._solved, super().to_dict())

    @staticmethod
    def read(path: FilePath) -> "Solution":
        """The solution that `write` saved at `path`."""
        return read_solution(path, _restored)

    def __repr__(self) -> str:
        state = "" if self.converged else ", not converged"
        evs = " and ".join(f"{ev:,.6g}" for ev in self.ev)
        return f"<Solution on {self.board}: ev {evs}, exploitability {self.exploitability:.2%}{state}>"


def solution_from(
    solved: SolvedTree,
    reached: Convergence,
    accuracy: float,
    memory: int,
    worth: ReadWorth | None,
    notes: tuple[str, ...],
) -> Solution:
    stakes = solved.question.stakes
    return Solution(
        **vars(tree_summary(solved.question)),
        board=cards_text(solved.question.cards.board),
        ev=reached.values,
        chip_ev=reached.values if stakes.payoff is chips else solved.game.values_under(Stakes(stakes.rake)),
        tournament=stakes.tournament,
        exploitability=reached.exploitability,
        accuracy=accuracy,
        converged=reached.exploitability <= accuracy,
        iterations=reached.iterations,
        memory=memory,
        read_worth=worth,
        notes=notes,
        _solved=solved,
    )


def solved_tree(solution: Solution) -> SolvedTree:
    """For the layers above. It is no attribute, as those are promised to users."""
    return solution._solved


def _restored(solved: SolvedTree, data: dict[str, Any]) -> Solution:
    def with_tuples(record: dict[str, Any]) -> dict[str, Any]:
        return {key: tuple(value) if isinstance(value, list) else value for key, value in record.items()}

    if worth := data["read_worth"]:
        data["read_worth"] = ReadWorth(
            **with_tuples(worth | {"changes": [PlayChange(**each) for each in worth["changes"]]})
        )
    return Solution(**with_tuples(data), _solved=solved)
