"""Betting or shoving against one opponent: fold equity, equity when called, and the gain over not betting."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self, Unpack, overload

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.amounts import AmountReader
from rangewise.betting.payoff import Payoff, chips
from rangewise.betting.pots import Pot, Rake, rake_notes, rounding_slack
from rangewise.betting.sizes import Size, SizeKind, parse_sizes
from rangewise.cards.deck import Cards, LooseCards, mask_of
from rangewise.cards.hands import hand_cards
from rangewise.cards.weights import HandWeights
from rangewise.decisions.balance import balanced_bluffs, value_and_bluffs
from rangewise.decisions.choices import Choice, HandSums, gain_of
from rangewise.decisions.played_out import PlayedOut
from rangewise.decisions.price import Amount, Price, read_stakes, state_of
from rangewise.decisions.range_texts import given_text, quick_text
from rangewise.decisions.results import DecisionResult, is_pot_limit, seat_names, setting_of
from rangewise.decisions.showdowns import Showdowns, is_two_ranges, showdowns_by_hand, showdowns_of
from rangewise.decisions.stack_options import Sizes, StackOptions
from rangewise.engine.cache import EquityCache, EquityOptions
from rangewise.engine.options import Options
from rangewise.engine.question import Question, read_question
from rangewise.engine.rounding import snap_probability
from rangewise.errors import DealError, Message, Option, RangewiseError
from rangewise.limits import NOISE
from rangewise.notation.reader import Parsed
from rangewise.notation.syntax import RangeSyntax
from rangewise.notebook import NotebookView
from rangewise.ranges import algebra
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range
from rangewise.records import DataFrame, Record, frame_of, tidy
from rangewise.textfiles import FilePath

_Sizes = Amount | Sequence[Amount]

_CALLS = Option("calls")
_BET = Option("bet")
_COMPARE_WITH = Option("compare_with")
_COMPARISONS = ("best", "check", "call", "fold")
_UNLIKELY_POTS = 20  # a bet of more, such as "50,100" into 100, was probably meant as two sizes
_HEADS_UP = (Pot(1.0, (0, 1)),)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BetResult(DecisionResult):
    """`ev` is of betting, `check_ev` of checking it down, and `gain` is `ev` less what `compare_with` names.

    A raise has `to_call` above zero. Then `check_ev` is of calling and checking it down, and folding, worth 0, is
    another alternative.
    """

    kind: Literal["bet"] = field(default="bet", init=False)
    bet: float
    pot_share: float  # the part of the bet beyond a call, as a share of the pot after that call
    to_call: float
    calls: str  # as given
    calling_hands: str | None  # those of the opponent's that call; None when too many Omaha hands to write
    calling_combos: float  # live and weighted
    folding_combos: float
    compare_with: str  # "best", "check", "call" or "fold"
    check_ev: float
    gain: float
    fold_rate: float
    equity_when_called: float | None  # None when no hand calls
    ev_when_called: float | None
    ev_when_folded: float
    required_fold_rate: float  # the least for `gain` to reach zero, with the same equity when called
    zero_ev_fold_rate: float  # the least for `ev` to reach zero
    minimum_defence: float  # how often the opponent must call for a bluff with no equity to win nothing
    value_combos: float | None  # half the equity or more when called; None for one hand, and when no hand calls
    bluff_combos: float | None
    balanced_bluff_combos: float | None  # beside that many value combos, on the river

    def to_frame(self) -> DataFrame:
        """A pandas table with the one row of this size. `by_hand().to_frame()` has a row for each hand."""
        return frame_of([{"bet": self.bet} | self.to_dict()])

    def __repr__(self) -> str:
        return f"<{self.action}: ev {self.ev:+,.6g}, gain {self.gain:+,.6g}, {self.fold_rate:.2%} folds>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BetSizes(Record, NotebookView):
    """Several sizes of one bet, in the order in which they were given."""

    kind: Literal["sizes"] = field(default="sizes", init=False)
    sizes: tuple[BetResult, ...]
    best: int  # the index of the size with the highest `ev`, whose `action` may still be not to bet
    game: str
    board: str
    dead: str
    notes: tuple[str, ...]

    def to_dict(self, *, by_hand: bool = False) -> dict[str, Any]:
        """The same data as `--json` prints; with `by_hand`, as `--json --by hand` does."""
        return super().to_dict() | {"sizes": [size.to_dict(by_hand=by_hand) for size in self.sizes]}

    def to_frame(self) -> DataFrame:
        """A pandas table with a row for each size, whose first column is `bet`."""
        return frame_of([{"bet": size.bet} | size.to_dict() for size in self.sizes])

    def __repr__(self) -> str:
        best = self.sizes[self.best]
        return (
            f"<{len(self.sizes)} sizes, of which {best.bet:,.6g} is best: ev {best.ev:+,.6g}, gain {best.gain:+,.6g}>"
        )


class TextNamingFiles(str):
    """A calling range from the command line. Its files are read late, as `strongest N%` in one needs the opponent."""


@overload
def bet(
    hero: Range | str, villain: Range | str, *, pot: Amount, bet: _Sizes, stack: None = None, **keywords: Any
) -> BetResult | BetSizes: ...
@overload
def bet(
    hero: Range | str, villain: Range | str, *, pot: Amount, bet: _Sizes, stack: Amount, **keywords: Any
) -> PlayedOut: ...
def bet(  # type: ignore[misc]  # the overloads leave the other keywords open
    hero: Range | str,
    villain: Range | str,
    *,
    pot: Amount,
    bet: _Sizes,
    calls: Range | str | Sequence[Range | str] | None = None,
    compare_with: str = "best",
    put_in: Sequence[Amount] | None = None,
    rake: float | str = 0.0,
    rake_cap: Amount | None = None,
    big_blind: Amount | None = None,
    stack: Amount | None = None,
    position: str | None = None,
    hand: LooseCards = None,
    bets: Sizes = None,
    raises: Sizes = None,
    all_in_above: float | str | None = None,
    accuracy: float | str | None = None,
    board: LooseCards = None,
    dead: LooseCards = None,
    game: str | None = None,
    notation: str = "auto",
    ordering: FilePath | None = None,
    macros: Mapping[str, str] | None = None,
    **options: Unpack[EquityOptions],
) -> BetResult | BetSizes | PlayedOut:
    """Whether `hero` should add `bet` to a `pot`, when `villain` calls with `calls` and folds the rest.

    `bet` is an amount or a share of the pot such as "75%", and gives a `BetResult`. Several sizes, as a list or as
    "33%,75%", give `BetSizes`; `calls` may then be a list, with a range for each. A weight in `calls` is how often the
    hand calls. For a raise, `put_in` lists what the two have put in so far, the hero first. `compare_with` is what the
    gain is measured against: "check" or "call" for a showdown with no more betting, "fold", or the "best" of them.
    The other options are those of `call`. With a `stack`, the sizes are set beside the tree's own, and `calls` may be
    left out for the solver to choose.

    >>> bet("6h5h", "AA, KQ", board="Ac Td 8s 3d 2c", pot=100, bet=75, calls="AA")
    <bet: ev +72.3684, gain +72.3684, 84.21% folds>
    """
    effort, reader = Options(**options), AmountReader(big_blind)
    syntax = RangeSyntax(notation, ordering, macros)
    question = read_question((hero, villain), board=board, dead=dead, game=game, syntax=syntax)
    middle, amounts_in, rake_rule = read_stakes(pot, put_in, 2, rake, rake_cap, reader)
    behind = StackOptions(stack, position, hand, bets, raises, all_in_above, accuracy)
    question, comparison = replace(question, names=seat_names(2)), checked_comparison(compare_with)
    texts = tuple(map(given_text, (hero, villain), question.ranges))
    if stack is not None:
        from rangewise.decisions.with_stack import played_out, rest_of_hand  # they load the solver

        if comparison != "best":
            raise RangewiseError(Message(Option("stack"), " values every action, so leave out ", _COMPARE_WITH))
        own, opposing = _amounts_in(middle, amounts_in)
        rest = rest_of_hand(question, middle, opposing - own, behind, rake_rule, reader)
        given = [  # the tree knows only the part of the opponent's bet that is still owed
            Size(size.text, SizeKind.AMOUNT, size.number * opposing - own) if size.kind is SizeKind.MULTIPLE else size
            for size in _given_sizes(bet, opposing > own, reader)
        ]
        read = [
            (each, _read_calls(each, question, syntax)) for each in _calling_sources(calls, len(given), may_lack=True)
        ]
        notes = (*question.notes, *reader.notes, *(note for _, parsed in read for note in parsed.notes))
        callers = [(given_text(source, parsed.weights), parsed.weights) for source, parsed in read]
        callers *= len(given) if len(callers) == 1 else 1
        return replace(played_out(replace(question, notes=notes), rest, behind, effort, given, callers), ranges=texts)

    sizes = sized_terms(middle, bet, amounts_in, rake_rule, reader)
    sources = _calling_sources(calls, len(sizes), may_lack=False)
    question = replace(question, notes=(*question.notes, *reader.notes))
    cache = EquityCache(effort, expected=1 + 2 * len(sources))
    results: list[BetResult] = []
    for source, served in zip(sources, [[terms] for terms in sizes] if sources[1:] else [sizes], strict=True):
        calling = _read_calls(source, question, syntax)
        choice = Bet(served[0], calling.weights, given_text(source, calling.weights), comparison)
        for terms in served:
            result = choice.resized(terms).decide(question, cache)
            results.append(replace(result, ranges=texts, notes=(*calling.notes, *result.notes)))
    cache.finish()
    return _compared(results, same_calls=not sources[1:]) if results[1:] else results[0]


def _calling_sources(calls: object, sizes: int, *, may_lack: bool) -> list[object]:
    if calls is None:
        if may_lack:
            return []
        raise RangewiseError(
            Message("give the hands that call as ", _CALLS, ", or a ", Option("stack"), " to solve for them")
        )
    sources = list(calls) if isinstance(calls, list | tuple) and all(map(_is_range, calls)) else [calls]
    if len(sources) not in (1, sizes):
        problem = f" needs one range, or one for each size, but there are {len(sources)} for {sizes}"
        raise RangewiseError(Message(_CALLS, problem))
    return sources


def _is_range(source: object) -> bool:
    return isinstance(source, str | Range)


def _read_calls(source: Any, question: Question, syntax: RangeSyntax) -> Parsed:
    opposing = question.ranges[1].without(mask_of(visible_cards(question)))
    folder = Path() if isinstance(source, TextNamingFiles) else None
    try:
        return read_range(source, question.game, board=question.board, syntax=syntax, within=opposing, folder=folder)
    except RangewiseError as error:
        raise error.within(Message(_CALLS)) from None


def _compared(results: Sequence[BetResult], same_calls: bool) -> BetSizes:
    notes = [
        note if all(note in other.notes for other in results) else f"For {result.bet:,.12g}: " + note
        for result in results
        for note in result.notes
    ]
    if same_calls:
        problem = "The same hands call every size, which always makes the largest or the smallest best. Give "
        notes.append(Message(problem, _CALLS, " one range for each size to say how the size changes them."))
    best = max(range(len(results)), key=lambda place: results[place].ev)
    game, board, dead = results[0].game, results[0].board, results[0].dead
    return BetSizes(
        sizes=tuple(results), best=best, game=game, board=board, dead=dead, notes=tuple(dict.fromkeys(notes))
    )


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

    @property
    def pot_share(self) -> float:
        return (self.bet - self.owed) / (self.called.pot + self.owed)


def _amounts_in(pot: float, put_in: Sequence[float] | None) -> tuple[float, float]:
    """Of the bettor and of the opponent."""
    own, opposing = state_of(pot, put_in or (0.0, 0.0), 2).bets[:2]
    if own > opposing:
        problem = " gives the bettor, who is first, more in the pot than the opponent"
        raise RangewiseError(Message(Option("put_in"), problem))
    return own, opposing


def _given_sizes(bet: object, faces_bet: bool, reader: AmountReader) -> tuple[Size, ...]:
    sizes = parse_sizes(bet, _BET, reader)
    if not sizes:
        raise RangewiseError(Message(_BET, " needs a size, such as 50 or 75%"))
    for size in (size for size in sizes if size.kind is SizeKind.MULTIPLE and not faces_bet):
        problem = Message(f": {size.text} is a raise, but ", Option("put_in"), " shows no bet to raise. ")
        raise RangewiseError(Message(_BET, problem, "For a share of the pot, write 150%."))
    return sizes


def bet_terms(pot: float, bet: float, put_in: Sequence[float] | None, rake: Rake, payoff: Payoff = chips) -> BetTerms:
    """For adding `bet` to `pot`. `put_in` is of the bettor, the opponent, and then any who folded."""
    own, opposing = _amounts_in(pot, put_in)
    state = state_of(pot, (own, opposing), 2, behind=(bet, max(own + bet - opposing, 0.0)))
    owed = opposing - own
    if bet <= owed + rounding_slack(owed):
        raise RangewiseError(Message(_BET, f" must be more than {owed:,.12g}", ", which would only call" * (owed > 0)))
    raised = state.put(0, own + bet)
    endings = (bet, raised.put(1, own + bet)), (owed, raised.fold(1)), (owed, state.call(0))
    given = (own, opposing) if put_in else None
    return BetTerms(*(Price(pot, cost, ended.next_street(), rake, payoff, put_in=given) for cost, ended in endings))


def sized_terms(
    pot: float, bet: object, put_in: Sequence[float] | None, rake: Rake, reader: AmountReader
) -> list[BetTerms]:
    """The terms of each size in `bet`. An amount is what the bettor adds now."""
    state, found = state_of(pot, put_in or (0.0, 0.0), 2), []
    for size in _given_sizes(bet, state.bets[1] > state.bets[0], reader):
        if size.kind in (SizeKind.ALL_IN, SizeKind.GEOMETRIC):
            raise RangewiseError(Message(_BET, f": {size.text} depends on the stacks. Give the amount instead."))
        amount = size.number if size.kind is SizeKind.AMOUNT else tidy(size.total(state, 0) - state.bets[0])
        if "," in size.text and amount > _UNLIKELY_POTS * pot:
            reading = f" {size.text} is read as one amount. For several sizes, put spaces between them."
            reader.notes.append(Message(_BET, reading))
        found.append(bet_terms(pot, amount, put_in, rake))
    return found


def checked_comparison(compare_with: object) -> str:
    if isinstance(compare_with, str) and compare_with.strip().lower() in _COMPARISONS:
        return compare_with.strip().lower()
    problem = f" is best, check, call or fold, not {str(compare_with)[:40]!r}"
    raise RangewiseError(Message(_COMPARE_WITH, problem))


def visible_cards(question: Question) -> Cards:
    """The cards that the opponent cannot hold: the board, dead cards, and any other player's known hand."""
    seen = question.board + question.dead
    for weights in (question.ranges[0], *question.ranges[2:]):
        if len(live := weights.without(mask_of(seen))) == 1:
            seen += tuple(hand_cards(live.hands, question.game.hole_cards)[0].tolist())
    return seen


class Bet(Choice):
    action = "bet"
    players = 2

    def __init__(self, terms: BetTerms, calls: HandWeights, calls_text: str = "", compare_with: str = "best") -> None:
        self.terms, self.price = terms, terms.called
        self.calls = calls
        self.move = "raise" if terms.owed else "bet"
        passing = "call" if terms.owed else "check"
        self._compare_with = passing if compare_with in ("check", "call") else compare_with
        best = (passing, "fold") if terms.owed else (passing,)
        self.alternatives = best if compare_with == "best" else (self._compare_with,)
        self._calls_text = calls_text or given_text(None, calls)
        self._called: dict[Question, Question] = {}  # the cache knows a question by its ranges' identity
        self._balances: dict[Question, tuple[float, float] | None] = {}

    def resized(self, terms: BetTerms) -> Self:
        """Another size of this bet, which the same hands call. No equity is worked out twice for the two."""
        other = copy(self)
        other.terms, other.price = terms, terms.called
        return other

    def decide(self, question: Question, cache: EquityCache) -> BetResult:
        terms = self.terms
        checked, called = self._showdowns(question, cache, keep=True)
        check_ev, called_ev = terms.checked.value(checked.equity), terms.called.value(called.equity)
        sums, stderr = self._sums(checked, called), float(self._stderr(checked, called))
        exact, action = checked.exact and called.exact, self.verdict(sums, stderr)
        to_match = max(0.0 if alternative == "fold" else check_ev for alternative in self.alternatives)
        if called.weight and question not in self._balances:
            self._balances[question] = value_and_bluffs(self._called[question], cache, may_sample=not exact)
        balance = self._balances.get(question)
        callers_odds = (terms.bet - terms.owed) / terms.called.final_pot
        seen = visible_cards(question)
        opposing = question.ranges[1].without(mask_of(seen))
        calling = algebra.product(opposing, self.calls)
        return BetResult(
            action=action,
            ev=float(self._evs(checked, called)[0]),
            stderr=stderr,
            equity=checked.equity,
            bet=terms.bet,
            pot_share=tidy(terms.pot_share),
            to_call=terms.owed,
            calls=self._calls_text,
            calling_hands=quick_text(calling, seen) if len(calling) else "",
            calling_combos=tidy(calling.total),
            folding_combos=tidy(opposing.total - calling.total),
            compare_with=self._compare_with,
            check_ev=check_ev,
            gain=float(gain_of(sums)),
            fold_rate=snap_probability(1 - called.weight / checked.weight),
            equity_when_called=called.equity if called.weight else None,
            ev_when_called=called_ev if called.weight else None,
            ev_when_folded=terms.folded.value(1.0),
            required_fold_rate=self._fold_rate_for(to_match, called_ev),
            zero_ev_fold_rate=self._fold_rate_for(0.0, called_ev),
            minimum_defence=1 - self._fold_rate_for(0.0, terms.called.value(0.0)),
            value_combos=balance[0] if balance else None,
            bluff_combos=balance[1] if balance else None,
            balanced_bluff_combos=balanced_bluffs(balance[0], callers_odds) if balance else None,
            **setting_of(self, question, cache, exact, tuple(self._notes(question, checked, called, action))),
        )

    def _notes(self, question: Question, checked: Showdowns, called: Showdowns, action: str) -> Iterator[str]:
        terms = self.terms
        yield from rake_notes(terms.called.rake_rule)
        if not called.weight:
            yield (
                f"No hand that {question.names[1]} can hold is among those that call. "
                "The folds needed are for the worst case, with no equity when called."
            )
        elif not ((checked.exact and called.exact) or is_two_ranges(question)):
            yield "The fold rate was sampled too, and its error is not part of the standard error."
        check_ev, margin = terms.checked.value(checked.equity), self.margin(checked.stderr * terms.checked.stake)
        if len(self.alternatives) > 1 and action in self.alternatives and abs(check_ev) <= margin:
            yield "Calling and folding are too close to tell apart."
        if is_pot_limit(question) and terms.pot_share > 1 + NOISE:
            yield (
                f"This {self.move} is larger than pot limit allows, and Omaha is played pot limit. "
                f"The most that can be added is {terms.called.pot + 2 * terms.owed:,.12g}."
            )

    def sums(self, question: Question, cache: EquityCache) -> Floats:
        return self._sums(*self._showdowns(question, cache, keep=False))

    def sums_by_hand(self, question: Question, seat: int, cache: EquityCache) -> HandSums:
        found = cache.by_hand(replace(question, pots=_HEADS_UP), seat)
        hands = found.hands
        if seat:
            checked = Showdowns(found.deal_weight, 1 - found.equity, found.stderr, found.exact)
            called = checked._replace(weight=checked.weight * self.calls.weights_at(hands))
        else:
            checked = showdowns_by_hand(hands, found, question)
            try:
                narrowed = self._when_called(question)
                called = showdowns_by_hand(hands, cache.by_hand(narrowed, 0), narrowed)
            except DealError:
                called = Showdowns()
        exact, evs = checked.exact and called.exact, None if seat else self._evs(checked, called)
        return HandSums(hands, self._sums(checked, called), self._stderr(checked, called), exact, evs)

    def _when_called(self, question: Question) -> Question:
        """The question that is left once the opponent has called."""
        if question in self._called:
            return self._called[question]
        hero, villain, *folded = question.ranges
        calling = algebra.product(villain, self.calls).without(mask_of(question.board + question.dead))
        if not len(calling):
            raise DealError(f"no hand of {question.names[1]}'s calls")
        return replace(question, ranges=(hero, calling, *folded), pots=_HEADS_UP)

    def _showdowns(self, question: Question, cache: EquityCache, keep: bool) -> tuple[Showdowns, Showdowns]:
        """After checking it down, and after a call."""
        checked = showdowns_of(replace(question, pots=_HEADS_UP), cache, keep)
        try:
            narrowed = self._when_called(question)
            if keep:
                self._called[question] = narrowed
            return checked, showdowns_of(narrowed, cache, keep)
        except DealError:
            return checked, Showdowns()

    def _evs(self, checked: Showdowns, called: Showdowns) -> Floats:
        """Of betting, and of seeing a showdown without."""
        terms, call_rate = self.terms, called.weight / checked.weight
        betting = (1 - call_rate) * terms.folded.value(1.0) + call_rate * terms.called.value(called.equity)
        return np.array([betting, terms.checked.value(checked.equity)])

    def _sums(self, checked: Showdowns, called: Showdowns) -> Floats:
        terms = self.terms
        folded = (checked.weight - called.weight) * terms.folded.value(1.0)
        betting = folded + called.weight * terms.called.value(called.equity)
        over_checking = betting - checked.weight * terms.checked.value(checked.equity)
        return np.array([checked.weight, *(betting if each == "fold" else over_checking for each in self.alternatives)])

    def _stderr(self, checked: Showdowns, called: Showdowns) -> Any:
        of_checking = checked.stderr * self.terms.checked.stake * (self.alternatives != ("fold",))
        return np.hypot(of_checking, called.weight / checked.weight * called.stderr * self.terms.called.stake)

    def _fold_rate_for(self, target: float, called_ev: float) -> float:
        """The fewest folds that make the bet worth `target`, which is never more than the pot that folds would win."""
        if called_ev >= target:
            return 0.0
        return snap_probability((target - called_ev) / (self.terms.folded.value(1.0) - called_ev))
