"""`call` and `bet` with a stack: their arguments as the rest of a hand. Importing this loads the solver."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rangewise.betting.amounts import AmountReader
from rangewise.betting.pots import Rake, rake_notes, rounding_slack
from rangewise.betting.sizes import Size, SizeKind
from rangewise.cards.deck import mask_of
from rangewise.cards.weights import HandWeights
from rangewise.decisions.played_out import LaterRead, PlayedOut
from rangewise.decisions.rest_of_hand import RestOfHand, check_is_range, one_hand, play_out, with_traces
from rangewise.decisions.stack_options import StackOptions, held_hand
from rangewise.engine.cache import EquityCache
from rangewise.engine.options import Options
from rangewise.engine.question import Question
from rangewise.errors import DealError, Message, Option, RangewiseError
from rangewise.ranges.range import range_from
from rangewise.solver.question import DEFAULT_ACCURACY, checked_accuracy, first_street, street_start
from rangewise.solver.sizing import read_sizes
from rangewise.solver.stakes import Stakes
from rangewise.solver.tree import Move, action_names, amount_digits, legal_total
from rangewise.tournament.state import Tournament

_STACK, _POSITION = Option("stack"), Option("position")
_SEATS = {"first": 0, "oop": 0, "second": 1, "ip": 1}


def rest_of_hand(
    question: Question,
    pot: float,
    to_call: float,
    given: StackOptions,
    rake: Rake,
    reader: AmountReader,
    tournament: Tournament | None = None,
    returned: float = 0.0,
) -> RestOfHand:
    """`pot` includes the `to_call` that is faced. Amounts in the tree's first street are what the decider adds now.

    `returned` is the part of the opponent's bet that the decider cannot match, which is not in `pot`.
    """
    if len(question.ranges) > 2:
        raise RangewiseError(Message(_STACK, " is for one opponent: a hand is played out only heads-up"))
    street, stack = first_street(question), reader.read(given.stack, _STACK)
    check_is_range(
        question, Message("Give every hand that you play this way, and the one that you hold as ", Option("hand"), ".")
    )
    if to_call >= pot:
        raise RangewiseError(Message(Option("pot"), " must include the bet being faced, so it is more than the call"))
    if stack < to_call - rounding_slack(pot):
        problem = f" is what can still go in, the call included, so it cannot be less than {to_call:,.12g}"
        raise RangewiseError(Message(_STACK, problem))
    state = street_start(question.game, pot - to_call, max(stack, to_call))
    seat = _seat(given.position, matters=not to_call or (street != "river" and stack > to_call))
    if to_call or seat:
        state = state.put(1 - seat, to_call)
    sizes = read_sizes(street, given.bets, given.raises, given.all_in_above, reader)
    accuracy = DEFAULT_ACCURACY if given.accuracy is None else checked_accuracy(given.accuracy)
    rest = RestOfHand(state, sizes, Stakes(rake), accuracy)
    return rest.in_tournament(tournament, returned) if tournament else rest


def played_out(
    question: Question,
    rest: RestOfHand,
    given: StackOptions,
    options: Options,
    sizes: Sequence[Size] = (),
    calls: Sequence[tuple[str, HandWeights]] = (),
) -> PlayedOut:
    """The decider may also bet the `sizes`. `calls` has, for each, the text and the hands that call it."""
    totals = [_total(size, rest) for size in sizes]
    rest = replace(rest, sizes=replace(rest.sizes, played=tuple((rest.state, total) for total in totals)))
    hand, ranges = None, question.ranges
    if given.hand is not None:
        hand = held_hand(given.hand, question.game, question.board + question.dead)
        ranges = (with_traces(ranges[0], one_hand(question, hand)), ranges[1])
        if not len(ranges[1].without(mask_of(hand + question.board + question.dead))):
            raise DealError(Message(Option("hand"), f" shares a card with every hand of {question.names[1]}'s"))
    locks, expected = {}, []
    opposing = ranges[1].without(mask_of(question.board + question.dead))
    for total, (text, calling) in zip(totals, calls, strict=False):
        verb, often = "raise" if rest.state.price else "bet", calling.weights_at(opposing.hands)
        locks[f"{verb} {amount_digits(total, 17)}"] = {
            move: range_from(HandWeights.from_hands(question.game, opposing.hands, np.array(weights)))
            for move, weights in (("call", often), ("fold", 1 - often))
        }
        is_all_in = total == min(rest.state.street_stacks)
        expected.append(LaterRead(action_names([Move("allin" if is_all_in else verb, total)])[0], "call", text))
    solution = rest.solved(replace(question, ranges=ranges), options, locks)
    question = replace(question, notes=(*question.notes, *rake_notes(rest.stakes.rake)))
    return play_out(question, rest, hand, solution, EquityCache(replace(options, progress=None)), expected)


def _seat(position: object, matters: bool) -> int:
    if position is None and not matters:
        return 1
    if (seat := _SEATS.get(str(position).strip().lower())) is not None:
        return seat
    problem = " is needed to play the hand out" if position is None else f" cannot be {str(position)[:40]!r}"
    raise RangewiseError(Message(_POSITION, problem, ": give first if you act first on each street, or else second"))


def _total(size: Size, rest: RestOfHand) -> float:
    """An amount must be legal as it stands. Other sizes are fitted to the rules, as the tree's own are."""
    wanted = size.total(rest.state, rest.seat, len(rest.sizes.streets))
    total = legal_total(rest.state, rest.seat, wanted)
    if total is None:
        raise RangewiseError(Message("the call takes the whole ", _STACK, ", so there is no raise"))
    if not wanted or (size.kind is SizeKind.AMOUNT and abs(total - wanted) > rounding_slack(total)):
        bound = f"the {'least' if total > wanted else 'most'} that can be added is {total:,.12g}"
        raise RangewiseError(Message(Option("bet"), f" cannot be {size.text}", f": {bound}" * bool(wanted)))
    return total
