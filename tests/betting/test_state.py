from decimal import Decimal

import pytest

from rangewise.betting.payoff import chips
from rangewise.betting.pots import Rake
from rangewise.betting.state import BettingState, Limit


def start(*stacks, dead=0.0, **rules):
    return BettingState.start(stacks, dead=dead, min_bet=2, **rules)


def test_short_all_ins_reopen_the_betting_only_when_they_add_up_to_a_raise():
    state = start(100, 14, 20, 100).put(0, 10).put(1, 14)
    assert state.fold(2).call(3).legal_moves(0) == (4, None, None)
    assert state.put(2, 20).call(3).legal_moves(0) == (10, 30, 100)


def test_fixed_limit_is_capped_at_four_bets():
    state = start(50, 50, limit=Limit.FIXED_LIMIT).put(0, 2).put(1, 4).put(0, 6)
    assert state.legal_moves(1) == (2, 8, 8)
    assert state.put(1, 8).legal_moves(0) == (2, None, None)


def test_a_short_big_blind_sets_the_full_price_while_two_can_bet():
    state = start(50, 1.5, 50).blind(0, 1).blind(1, 2)
    assert (state.actor, state.owed(2), state.fold(2).owed(0)) == (2, 2, 0.5)


def test_a_big_blind_ante_is_in_the_main_pot():
    state = start(10, 50, 50).ante(2, 6).put(0, 10).put(1, 30).call(2)
    assert state.pots() == ((36, (0, 1, 2)), (40, (1, 2)))


def test_part_of_an_ante_wins_part_of_each():
    state = start(1, 50, 50).ante(0, 3).ante(1, 3).ante(2, 3).put(1, 10).call(2)
    assert state.pots() == ((3, (0, 1, 2)), (24, (1, 2)))


def test_an_unknown_stack_in_exact_money():
    unknown, cents = Decimal("Infinity"), Decimal("0.1")
    state = BettingState.start([unknown] * 2, dead=Decimal(0), min_bet=cents).put(0, 3 * cents).put(1, cents).all_in(1)
    assert (state.actor, state.uncalled(0), state.pots()) == (None, 2 * cents, ((2 * cents, (0, 1)),))


def test_rake_is_taken_from_the_matched_pot_when_a_bet_wins_it():
    folded = start(100, 100, dead=20).put(0, 10).put(1, 40).fold(0)
    assert chips(folded.outcome([0, 0], Rake(0.1))) == pytest.approx((90, 126))


def test_whoever_wins_a_players_last_pot_knocks_them_out():
    outcome = start(10, 30, 50).put(0, 10).put(1, 30).call(2).outcome([0, 2, 1])
    assert outcome == ((30, 0, 60), (10, 30, 50), ((), (2,), ()))
