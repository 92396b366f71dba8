"""A hand's actions as moves of a `BettingState`, whose seats are the hand's players in their order."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from rangewise.betting.amounts import ZERO
from rangewise.betting.state import BettingState
from rangewise.histories.record import DECISIONS, Action, HandRecord

UNKNOWN_STACK = Decimal("Infinity")


def opening_state(stacks: Iterable[Decimal | None], big_blind: Decimal, dead: Decimal = ZERO) -> BettingState[Decimal]:
    return BettingState.start(
        [UNKNOWN_STACK if stack is None else stack for stack in stacks], dead=dead, min_bet=big_blind
    )


def state_after(state: BettingState[Decimal], seat: int, action: Action) -> BettingState[Decimal]:
    if action.kind == "fold":
        return state.fold(seat)
    if action.kind in DECISIONS:
        state = state.put(seat, action.to)
    elif action.kind == "return":
        state = state.take_back(seat, action.amount)
    elif action.kind == "ante":
        state = state.ante(seat, action.amount)
    elif action.kind == "dead blind":
        state = state.add_dead(action.amount, seat)
    else:
        state = state.blind(seat, action.amount)
    return state.all_in(seat) if action.all_in else state


def seats_of(hand: HandRecord) -> dict[str, int]:
    return {player.name: seat for seat, player in enumerate(hand.players)}


def states_of(hand: HandRecord) -> Iterator[BettingState[Decimal]]:
    """The state before each action, and then the state after the last."""
    seats = seats_of(hand)
    from_the_site = hand.pot - sum(player.put_in for player in hand.players)
    state, street = opening_state((player.stack for player in hand.players), hand.big_blind, from_the_site), "preflop"
    for action in hand.actions:
        if action.street != street:
            state, street = state.next_street(), action.street
        yield state
        state = state_after(state, seats[action.player], action)
    yield state


def claims_of(hand: HandRecord, state: BettingState[Decimal]) -> dict[str, Decimal]:
    """By name, what each player has put in that others must match to win it."""
    return dict(zip(seats_of(hand), state.claims()[0], strict=True))
