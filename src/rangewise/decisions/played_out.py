"""`PlayedOut`: the verdict on a decision with money behind."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from rangewise.notebook import NotebookView
from rangewise.records import DataFrame, Record, frame_of
from rangewise.tournament.state import Tournament

if TYPE_CHECKING:  # the solver is loaded only by a question that needs it
    from rangewise.solver.solution import Solution


@dataclass(frozen=True)
class ActionValue(Record):
    """One action, taken with the actual hand or, where none is given, with the whole range. Folding is worth 0."""

    action: str  # as the solution names it: "call", "raise 1700"
    ev: float  # with the rest of the hand played out
    no_more_betting_ev: float  # for a bet or raise: the same hands fold, and the rest call and check it down
    implied: float  # what later betting adds: implied odds, or reverse implied odds when it is negative
    frequency: float  # how often the solution takes it
    range_frequency: float  # the same for the whole range


@dataclass(frozen=True)
class LaterRead(Record):
    """A read on what is still to come, which the solution follows."""

    line: str
    move: str
    hands: str


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PlayedOut(Record, NotebookView):
    """What every action is worth when both players go on as well as they can, but for any `expected` reads."""

    kind: Literal["played_out"] = field(default="played_out", init=False)
    hand: str | None
    action: str | None  # the best for `hand`; None for a range, whose hands differ
    close: tuple[str, ...]  # other actions that are worth as much as the best, to within the solution's accuracy
    ev: float  # of `action`, or of the range when each hand plays as the solution does
    actions: tuple[ActionValue, ...]
    equity: float
    pot: float  # any bet being faced included
    to_call: float
    stack: float  # the most that the decider can still put in
    players: tuple[str, ...]  # the decider first
    ranges: tuple[str, ...] = ()  # theirs, as given; in a spot, the ledger has them instead
    first: str  # who acts first on each street
    bets: dict[str, dict[str, str]]  # by street, and then "first" or "second"
    raises: dict[str, dict[str, str]]
    all_in_above: float | None
    expected: tuple[LaterRead, ...]
    rake_fraction: float
    rake_cap: float | None
    exploitability: float  # as a share of the pot
    converged: bool
    game: str
    board: str
    dead: str
    notes: tuple[str, ...]
    tournament: Tournament | None  # with one, the EVs are in prize money
    _solution: "Solution"

    @property
    def solution(self) -> "Solution":
        """The strategies behind the verdict. Its lines start at the decision."""
        return self._solution

    def to_dict(self, *, by_hand: bool = False) -> dict[str, Any]:
        """The same data as `--json` prints; with `by_hand`, as `--json --by hand` does."""
        return super().to_dict() | ({"by_hand": self._solution.at().to_dict()["hands"]} if by_hand else {})

    def to_frame(self) -> DataFrame:
        """A pandas table with a row for each action. `solution.at().to_frame()` has a row for each hand."""
        return frame_of(self.actions)

    def __repr__(self) -> str:
        if self.action is None:
            shares = ", ".join(f"{each.action} {each.frequency:.1%}" for each in self.actions)
            return f"<ev {self.ev:+,.6g} played out: {shares}>"
        return f"<{self.action}: ev {self.ev:+,.6g} played out>"
