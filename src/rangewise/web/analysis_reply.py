"""An analysis as a route describes it: the library's classes, and the one key that `to_dict` adds to their fields."""

from dataclasses import dataclass

from rangewise.decisions.bets import BetResult
from rangewise.decisions.blockers import Blockers
from rangewise.decisions.calls import CallResult
from rangewise.spots.analysis import Analysis
from rangewise.web.messages import Reply


class GainsByHand(Reply):
    """Present when the decider holds a range of two-card hands."""

    hands: dict[str, float]
    """The EV of each hand's call, or what its bet gains, best first."""
    evs: dict[str, float] | None = None
    """For a bet, each hand's own EV."""
    check_evs: dict[str, float] | None = None
    stderr: dict[str, float] | None
    range: str
    """The hands that should call, or bet."""
    close: str
    """Those within sampling error of zero."""
    share: float
    """How often the decider holds a hand in `range`."""
    gain: float | None
    """From acting with `range` alone, when that is exact."""
    blockers: list[Blockers]
    exact: bool


@dataclass(frozen=True, kw_only=True)
class CallReply(CallResult):
    by_hand: GainsByHand | None = None  # type: ignore[assignment]


@dataclass(frozen=True, kw_only=True)
class BetReply(BetResult):
    by_hand: GainsByHand | None = None  # type: ignore[assignment]


@dataclass(frozen=True, kw_only=True)
class AnalysisReply(Analysis):
    decision: CallReply | BetReply | None
