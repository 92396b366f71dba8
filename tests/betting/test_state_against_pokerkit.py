"""Random hands are played in both, and must agree at every move. Fractions keep pokerkit from rounding."""

import random
from fractions import Fraction

import pokerkit
import pytest
from pokerkit import Automation, Mode

from rangewise.betting.state import BettingState, Limit

GAMES = {
    Limit.NO_LIMIT: (pokerkit.NoLimitTexasHoldem, (4,)),
    Limit.POT_LIMIT: (pokerkit.PotLimitOmahaHoldem, (4,)),
    Limit.FIXED_LIMIT: (pokerkit.FixedLimitTexasHoldem, (4, 8)),
}
BY_HAND = (Automation.CHIPS_PUSHING, Automation.HOLE_CARDS_SHOWING_OR_MUCKING, Automation.HAND_KILLING)


def deal(rng, limit):
    seats, ante = rng.randint(2, 6), rng.choice([0, 0, 1])
    # Fixed-limit stacks are whole bets, as rooms differ on what part of a bet reopens the betting.
    stacks = [
        ante + (8 * rng.randint(1, 12) if limit is Limit.FIXED_LIMIT else rng.randint(5, 150)) for _ in range(seats)
    ]
    game, sizes = GAMES[limit]
    automations = tuple(each for each in Automation if each not in BY_HAND)
    theirs = game.create_state(automations, True, ante, (2, 4), *sizes, list(map(Fraction, stacks)), seats)
    assert theirs.mode is Mode.TOURNAMENT
    ours = BettingState.start(list(map(float, stacks)), dead=0.0, min_bet=4.0, limit=limit)
    for seat in range(seats):
        ours = ours.ante(seat, ante)
    small, big = (1, 0) if seats == 2 else (0, 1)
    return theirs, ours.blind(small, 2.0).blind(big, 4.0)


def pokerkit_alone_allows_a_raise(ours, seat, street):
    """It does not count the big blind towards the cap, and lets a street's first short all-in reopen the betting."""
    if ours.limit is Limit.FIXED_LIMIT:
        return street == 0 and ours.price == 16
    return ours.answered[seat] is not None and ours.price - ours.answered[seat] < 4


@pytest.mark.parametrize("limit", Limit)
def test_legal_moves_and_pots(limit):
    rng = random.Random(limit.value)
    assert sum(len(play(rng, limit).pots()) > 1 for _ in range(60)) > 5


def play(rng, limit):
    theirs, ours = deal(rng, limit)
    street = 0
    while (seat := theirs.actor_index) is not None:
        if theirs.street_index != street:
            assert ours.actor is None
            street = theirs.street_index
            ours = ours.next_street(8.0 if limit is Limit.FIXED_LIMIT and street > 1 else None)
        moves = ours.legal_moves(seat)
        # pokerkit also asks a player who has nothing to decide, as no one else can bet.
        assert ours.actor == seat or (ours.actor is None and moves == (0, None, None))
        assert [ours.stack(each) for each in theirs.player_indices] == theirs.stacks
        assert (moves.to_call, ours.pot) == (theirs.checking_or_calling_amount, theirs.total_pot_amount)
        least, largest = (
            theirs.min_completion_betting_or_raising_to_amount,
            theirs.max_completion_betting_or_raising_to_amount,
        )
        assert moves[1:] == ((None, None) if pokerkit_alone_allows_a_raise(ours, seat, street) else (least, largest))
        choice = rng.random()
        if choice < 0.4 and moves.least_raise:
            total = rng.choice(
                [moves.least_raise, moves.largest_raise, rng.randint(int(moves.least_raise), int(moves.largest_raise))]
            )
            theirs.complete_bet_or_raise_to(Fraction(total))
            ours = ours.put(seat, float(total))
        elif choice < 0.6 and moves.to_call:
            theirs.fold()
            ours = ours.fold(seat)
        else:
            theirs.check_or_call()
            ours = ours.call(seat)
    assert ours.actor is None
    if len(ours.contenders) > 1:
        assert list(ours.pots()) == [(pot.amount, pot.player_indices) for pot in theirs.pots]
    return ours
