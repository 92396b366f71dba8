"""Betting or shoving against one opponent: fold equity, equity when called, and the gain over not betting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.betting.amounts import checked_amount
from rangewise.betting.payoff import Payoff, chips
from rangewise.betting.pots import Pot, Rake, checked_rake, rake_notes
from rangewise.cards.deck import LooseCards, mask_of
from rangewise.cards.weights import HandWeights
from rangewise.decisions.choices import Choice, HandSums, gain_of
from rangewise.decisions.price import Price, checked_pot, checked_put_in, state_of
from rangewise.decisions.results import DecisionResult, seat_names, setting_of
from rangewise.engine.answers import HandAnswer
from rangewise.engine.cache import EquityCache, EquityOptions
from rangewise.engine.options import Options
from rangewise.engine.question import Question, read_question
from rangewise.engine.removal import fitting_weights, pair_weight
from rangewise.engine.rounding import snap_probability
from rangewise.errors import DealError, Message, Option, RangewiseError
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges import algebra
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range
from rangewise.textfiles import FilePath

_HEADS_UP = (Pot(1.0, (0, 1)),)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BetResult(DecisionResult):
    """`ev` is of betting, `check_ev` of checking it down, and `gain` is `ev` less the best alternative.

    A raise has `to_call` above zero. Then `check_ev` is of calling and checking it down, and folding, worth 0, is
    another alternative.
    """

    kind: Literal["bet"] = field(default="bet", init=False)
    bet: float
    to_call: float
    check_ev: float
    gain: float
    fold_rate: float
    equity_when_called: float | None  # None when no hand calls
    ev_when_called: float | None
    ev_when_folded: float
    required_fold_rate: float  # the least for `gain` to reach zero, with the same equity when called
    zero_ev_fold_rate: float  # the least for `ev` to reach zero

    def __repr__(self) -> str:
        return f"<{self.action}: ev {self.ev:+,.6g}, gain {self.gain:+,.6g}, {self.fold_rate:.2%} folds>"


def bet(
    hero: Range | str,
    villain: Range | str,
    *,
    pot: float,
    bet: float,
    calls: Range | str,
    put_in: Sequence[float] | None = None,
    rake: float | str = 0.0,
    rake_cap: float | None = None,
    board: LooseCards = None,
    dead: LooseCards = None,
    game: str | None = None,
    notation: str = "auto",
    ordering: FilePath | None = None,
    macros: Mapping[str, str] | None = None,
    **options: Unpack[EquityOptions],
) -> BetResult:
    """Whether `hero` should add `bet` to a `pot`, when `villain` calls with `calls` and folds the rest.

    `hero` and `villain` are ranges, and a weight in `calls` is how often the hand calls. For a raise, `put_in` lists
    what the two have put in so far, the hero first. The other options are those of `call`.

    >>> bet("6h5h", "AA, KQ", board="Ac Td 8s 3d 2c", pot=100, bet=75, calls="AA")
    <bet: ev +72.3684, gain +72.3684, 84.21% folds>
    """
    cache = EquityCache(Options(**options), expected=2)
    syntax = RangeSyntax(notation, ordering, macros)
    question = read_question((hero, villain), board=board, dead=dead, game=game, syntax=syntax)
    try:
        calling = read_range(calls, question.game, board=question.board, syntax=syntax)
    except RangewiseError as error:
        raise error.within(Message(Option("calls"))) from None
    terms = bet_terms(
        checked_pot(pot), checked_amount(bet, Option("bet")), checked_put_in(put_in, 2), checked_rake(rake, rake_cap)
    )
    question = replace(question, names=seat_names(2), notes=question.notes + calling.notes)
    result = Bet(terms, calling.weights).decide(question, cache)
    cache.finish()
    return result


@dataclass(frozen=True)
class BetTerms:
    """The three ways in which the betting can end, other than with the bettor's fold."""

    called: Price
    folded: Price  # the opponent folds
    checked: Price  # no bet: a check or, for a raise, a call

    @property
    def bet(self) -> float:
        return self.called.cost

    @property
    def owed(self) -> float:
        """The part of the bet that only matches the opponent."""
        return self.checked.cost


def bet_terms(pot: float, bet: float, put_in: Sequence[float] | None, rake: Rake, payoff: Payoff = chips) -> BetTerms:
    """For adding `bet` to `pot`. `put_in` is of the bettor, the opponent, and then any who folded."""
    own, opposing = state_of(pot, put_in or (0.0, 0.0), 2).bets[:2]
    if own > opposing:
        problem = " gives the bettor, who is first, more in the pot than the opponent"
        raise RangewiseError(Message(Option("put_in"), problem))
    state = state_of(pot, (own, opposing), 2, behind=(bet, max(own + bet - opposing, 0.0)))
    owed = opposing - own
    if bet <= owed:
        raise RangewiseError(
            Message(Option("bet"), f" must be more than {owed:,.12g}", ", which would only call" if owed else "")
        )
    raised = state.put(0, own + bet)
    endings = (bet, raised.put(1, own + bet)), (owed, raised.fold(1)), (owed, state.call(0))
    return BetTerms(*(Price(pot, cost, ended.next_street(), rake, payoff) for cost, ended in endings))


class _Deals(NamedTuple):
    """The deals in which there is a showdown, and the bettor's equity in them. Each is a number or an array by hand."""

    weight: Any = 0.0
    equity: Any = 0.0
    stderr: Any = 0.0
    exact: bool = True


class Bet(Choice):
    action = "bet"
    players = 2

    def __init__(self, terms: BetTerms, calls: HandWeights) -> None:
        self.terms = terms
        self.calls = calls
        self.pot = terms.called.pot
        self.move = "raise" if terms.owed else "bet"
        self.alternatives = ("call", "fold") if terms.owed else ("check",)

    def decide(self, question: Question, cache: EquityCache) -> BetResult:
        terms = self.terms
        checked, called = self._showdowns(question, cache, keep=True)
        check_ev = terms.checked.value(checked.equity)
        called_ev = terms.called.value(called.equity)
        sums, stderr = self._sums(checked, called), float(self._stderr(checked, called))
        exact = checked.exact and called.exact
        notes = rake_notes(terms.called.rake_rule)
        if not called.weight:
            notes += (
                f"No hand that {question.names[1]} can hold is among those that call. "
                "The folds needed are for the worst case, with no equity when called.",
            )
        elif not (exact or _is_two_ranges(question)):
            notes += ("The fold rate was sampled too, and its error is not part of the standard error.",)
        action = self.verdict(sums, stderr)
        if action in ("call", "fold") and abs(check_ev) <= self.margin(checked.stderr * terms.checked.stake):
            notes += ("Calling and folding are too close to tell apart.",)
        return BetResult(
            action=action,
            ev=float(sums[1] / sums[0]) + check_ev,
            stderr=stderr,
            equity=checked.equity,
            final_pot=terms.called.final_pot,
            rake=terms.called.rake,
            bet=terms.bet,
            to_call=terms.owed,
            check_ev=check_ev,
            gain=float(gain_of(sums)),
            fold_rate=snap_probability(1 - called.weight / checked.weight),
            equity_when_called=called.equity if called.weight else None,
            ev_when_called=called_ev if called.weight else None,
            ev_when_folded=terms.folded.value(1.0),
            required_fold_rate=self._fold_rate_for(max(check_ev, 0.0), called_ev),
            zero_ev_fold_rate=self._fold_rate_for(0.0, called_ev),
            **setting_of(self, question, cache, exact, notes),
        )

    def sums(self, question: Question, cache: EquityCache) -> Floats:
        return self._sums(*self._showdowns(question, cache, keep=False))

    def sums_by_hand(self, question: Question, seat: int, cache: EquityCache) -> HandSums:
        found = cache.by_hand(replace(question, pots=_HEADS_UP), seat)
        hands = found.hands
        if seat:
            checked = _Deals(found.deal_weight, 1 - found.equity, found.stderr, found.exact)
            called = checked._replace(weight=checked.weight * self.calls.weights_at(hands))
        else:
            checked = _for_each(hands, found, question)
            try:
                narrowed = self._when_called(question)
                called = _for_each(hands, cache.by_hand(narrowed, 0), narrowed)
            except DealError:
                called = _Deals()
        return HandSums(
            hands, self._sums(checked, called), self._stderr(checked, called), checked.exact and called.exact
        )

    def _when_called(self, question: Question) -> Question:
        """The question that is left once the opponent has called."""
        hero, villain, *folded = question.ranges
        calling = algebra.product(villain, self.calls).without(mask_of(question.board + question.dead))
        if not len(calling):
            raise DealError(f"no hand of {question.names[1]}'s calls")
        return replace(question, ranges=(hero, calling, *folded), pots=_HEADS_UP)

    def _showdowns(self, question: Question, cache: EquityCache, keep: bool) -> tuple[_Deals, _Deals]:
        """After checking it down, and after a call."""
        checked = _overall(replace(question, pots=_HEADS_UP), cache, keep)
        try:
            return checked, _overall(self._when_called(question), cache, keep=False)
        except DealError:
            return checked, _Deals()

    def _sums(self, checked: _Deals, called: _Deals) -> Floats:
        terms = self.terms
        folded = (checked.weight - called.weight) * terms.folded.value(1.0)
        betting = folded + called.weight * terms.called.value(called.equity)
        checking = checked.weight * terms.checked.value(checked.equity)
        return np.array([checked.weight, betting - checking, betting][: 1 + len(self.alternatives)])

    def _stderr(self, checked: _Deals, called: _Deals) -> Any:
        call_rate = called.weight / checked.weight
        return np.hypot(checked.stderr * self.terms.checked.stake, call_rate * called.stderr * self.terms.called.stake)

    def _fold_rate_for(self, target: float, called_ev: float) -> float:
        """The fewest folds that make the bet worth `target`, which is never more than the pot that folds would win."""
        if called_ev >= target:
            return 0.0
        return snap_probability((target - called_ev) / (self.terms.folded.value(1.0) - called_ev))


def _is_two_ranges(question: Question) -> bool:
    """Then the weight of the deals can be counted, and a sampled answer's fold rate has no error."""
    return len(question.ranges) == 2 and question.pattern is None


def _overall(question: Question, cache: EquityCache, keep: bool) -> _Deals:
    found = cache.answer(question, keep=keep)
    weight = found.deal_weight
    if not found.exact and _is_two_ranges(question):
        weight = pair_weight(question.ranges[0], question.ranges[1], mask_of(question.board + question.dead))
    return _Deals(weight, float(found.equity[0]), float(found.stderr[0]), found.exact)


def _for_each(hands: Ints, found: HandAnswer, question: Question) -> _Deals:
    """Seat 0's figures for `hands`. One that met no deal has an equity that could be anything."""
    weight, equity, stderr = np.zeros(len(hands)), np.full(len(hands), 0.5), np.full(len(hands), 0.5)
    _, places, sources = np.intersect1d(hands, found.hands, assume_unique=True, return_indices=True)
    weight[places], equity[places] = found.deal_weight[sources], found.equity[sources]
    stderr[places] = found.stderr[sources]
    if not found.exact and _is_two_ranges(question):
        weight = fitting_weights(hands, question.ranges[1], mask_of(question.board + question.dead))
    return _Deals(weight, equity, stderr, found.exact)
