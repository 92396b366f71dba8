from math import sqrt

import pytest

from rangewise.betting.pots import Rake
from rangewise.decisions.bets import bet_terms
from rangewise.decisions.price import price_of


def square_root(outcome):
    return [sqrt(stack) for stack in outcome.stacks]


def test_a_call_is_valued_by_its_payoff():
    price = price_of(64, 36, [0, 36], 2, Rake(), square_root)
    assert (price.value(1.0), price.value(0.0)) == pytest.approx((10 - 6, 0 - 6))
    assert price.risk / price.stake == pytest.approx(0.6)


def test_each_ending_of_a_bet_is_valued_by_its_payoff():
    terms = bet_terms(28, 36, None, Rake(), square_root)
    assert (terms.called.value(1.0), terms.called.value(0.0)) == pytest.approx((10 - 6, 0 - 6))
    assert (terms.folded.value(1.0), terms.checked.value(0.0)) == pytest.approx((8 - 6, 0))
