"""The distribution of the first seat's equity once the next street is dealt, over its hands and that street's cards."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import comb
from numbers import Real

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.boards import FLOP_CARDS, STREETS
from rangewise.cards.deck import Cards
from rangewise.cards.weights import HandWeights
from rangewise.engine.answers import answer, answer_by_hand
from rangewise.engine.options import Options
from rangewise.engine.plan import exact_seconds, wanted_trials, wants_exact
from rangewise.engine.question import Question
from rangewise.engine.rounding import snap_probability
from rangewise.engine.symmetry import Symmetry, distinct_runouts
from rangewise.engine.table import Table
from rangewise.errors import DealError, RangewiseError
from rangewise.records import Record
from rangewise.reports.hitting.dealer import RejectionSampler
from rangewise.reports.pieces import map_pieces, seed_for, with_progress

_DEFAULT_ERROR = 0.01
_MOST_TRIALS = 10**7
_AFFORDABLE_SECONDS = 20.0
_QUESTION_SECONDS = 0.0005  # what any question costs
_AFFORDABLE_DEAL_SECONDS = 0.005  # past this, the equity of a sampled deal is itself sampled
_DEAL_ERROR = 0.003
_DECIMALS = 10  # an equity of exactly a half must not fall below it by rounding
_DEALS_STREAM, _EQUITIES_STREAM = 1, 2


@dataclass(frozen=True, repr=False)
class EquityDistribution(Record):
    """How much equity the player has on `street`, knowing their own hand but not the opponents'."""

    street: str
    equity: float  # the mean, which is the equity now; when sampled, `stderr` bounds its error too
    curve: tuple[float, ...]  # `curve[n]` is the chance of having at least n percent, from 0 to 100
    exact: bool
    trials: int | None
    stderr: float  # the largest that any of the chances has
    blur: float  # the standard error of each deal's own equity; 0 when those are exact
    _equities: Floats = field(compare=False)  # ascending
    _chances: Floats = field(compare=False)  # of having at least each of them

    def at_least(self, equity: float) -> float:
        """The chance of having `equity`, a fraction, or more."""
        place = np.searchsorted(self._equities, round(checked_equity(equity), _DECIMALS))
        return float(self._chances[place]) if place < len(self._chances) else 0.0

    def __repr__(self) -> str:
        return f"<EquityDistribution on the {self.street}: mean {self.equity:.2%}, half or more {self.curve[50]:.2%}>"


def checked_equity(equity: object) -> float:
    if isinstance(equity, bool) or not isinstance(equity, Real) or not 0 <= float(equity) <= 1:
        raise RangewiseError(f"an equity is a fraction from 0 to 1, such as 0.31, not {equity!r}")
    return float(equity)


def equity_distribution(
    dealer: RejectionSampler, symmetry: Callable[[], Symmetry], options: Options
) -> EquityDistribution:
    """Count the distribution if that is affordable, and otherwise sample it from `options.seed`, which must be set."""
    table, question = dealer.table, dealer.table.question
    size = max(FLOP_CARDS, len(question.board) + 1)
    trials = min(wanted_trials(options, _DEFAULT_ERROR), _MOST_TRIALS)
    # The estimates are made on one deal, and the same one whatever the seed.
    ((hand, board),) = _deals(dealer, 1, size, seed=0)
    board_seconds = exact_seconds(replace(question, board=board), 0) + _QUESTION_SECONDS
    deal_seconds = exact_seconds(_holding(question, hand, board)) + _QUESTION_SECONDS
    boards = comb(table.free_cards, size - len(question.board))
    enough = max(_AFFORDABLE_SECONDS, trials * min(deal_seconds, _AFFORDABLE_DEAL_SECONDS))

    exact = wants_exact(options, lambda alike: boards / alike * board_seconds, symmetry, enough, "every equity")
    inner = replace(options, method="exact", error=None, trials=None, time_limit=None)
    if exact:
        (equities, weights), blur = _count(table, symmetry(), size, inner), 0.0
    else:
        if deal_seconds > _AFFORDABLE_DEAL_SECONDS:
            inner = replace(inner, method="sample", error=min(options.error or _DEAL_ERROR, _DEAL_ERROR))
        equities, weights, blur = _sample(dealer, size, trials, inner)

    mean = snap_probability(equities @ weights / weights.sum())
    equities, weights = _merged(equities, weights)
    chances = np.cumsum(weights[::-1])[::-1]
    chances /= chances[0]
    curve = np.append(chances, 0.0)[np.searchsorted(equities, np.arange(101) / 100)]
    stderr = 0.0 if exact else 0.5 / trials**0.5
    return EquityDistribution(
        STREETS[size], mean, tuple(curve.tolist()), exact, None if exact else trials, stderr, blur, equities, chances
    )


def _merged(equities: Floats, weights: Floats) -> tuple[Floats, Floats]:
    distinct, places = np.unique(equities.round(_DECIMALS), return_inverse=True)
    return distinct, np.bincount(places, weights).astype(np.float64)


def _count(table: Table, symmetry: Symmetry, size: int, options: Options) -> tuple[Floats, Floats]:
    runouts = distinct_runouts(table, symmetry, size - len(table.question.board))
    boards = (table.question.board + tuple(cards) for cards in runouts.cards.tolist())
    found = with_progress(
        map_pieces(partial(_equities_on_board, table.question), boards, options), len(runouts.copies), options
    )
    parts = [(equities, weights * copies) for (equities, weights), copies in zip(found, runouts.copies, strict=True)]
    equities, weights = map(np.concatenate, zip(*parts, strict=True))
    return equities, weights


def _equities_on_board(question: Question, board: Cards, options: Options) -> tuple[Floats, Floats]:
    """Each hand's equity, and the weight of the deals that give it this board."""
    try:
        found = answer_by_hand(replace(question, board=board), 0, options)
    except DealError:  # the board holds cards that the ranges cannot do without
        return np.zeros(0), np.zeros(0)
    return found.equity, found.deal_weight * question.ranges[0].weights_at(found.hands)


def _sample(dealer: RejectionSampler, size: int, trials: int, options: Options) -> tuple[Floats, Floats, float]:
    assert options.seed is not None
    deals = _deals(dealer, trials, size, options.seed)
    found = map_pieces(partial(_equity_of_deal, dealer.table.question), enumerate(deals), options)
    equities, errors = np.array(list(with_progress(found, len(deals), options))).T
    return equities, np.array(list(deals.values()), dtype=np.float64), float(errors.max())


def _deals(dealer: RejectionSampler, count: int, size: int, seed: int) -> Counter[tuple[int, Cards]]:
    hands, boards = dealer.deal(count, np.random.default_rng(seed_for(seed, _DEALS_STREAM, 0)))
    return Counter(zip(hands.tolist(), map(tuple, np.sort(boards[:, :size]).tolist()), strict=True))


def _equity_of_deal(
    question: Question, numbered: tuple[int, tuple[int, Cards]], options: Options
) -> tuple[float, float]:
    assert options.seed is not None
    number, (hand, board) = numbered
    seed = seed_for(options.seed, _EQUITIES_STREAM, number)
    found = answer(_holding(question, hand, board), replace(options, seed=seed))
    return float(found.equity[0]), float(found.stderr[0])


def _holding(question: Question, hand: int, board: Cards) -> Question:
    known = HandWeights.from_hands(question.game, np.array([hand], dtype=np.int32))
    return replace(question, ranges=(known, *question.ranges[1:]), board=board)
