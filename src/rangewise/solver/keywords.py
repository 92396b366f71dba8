"""The keywords that describe a tree. They stand apart, so that a batch can know them without loading the solver."""

from typing import TYPE_CHECKING, TypedDict

from rangewise.textfiles import FilePath

if TYPE_CHECKING:
    from rangewise.solver.locks import LocksGiven
    from rangewise.solver.sizing import SizesGiven


class TreeKeywords(TypedDict, total=False):
    """The keywords of `solve` that say what is played for, and how."""

    tree: FilePath | None
    pot: float | str | None
    stack: float | str | None
    bets: "SizesGiven"
    raises: "SizesGiven"
    all_in_above: float | str | None
    rake: float | str | None
    rake_cap: float | str | None
    locks: "LocksGiven | None"
