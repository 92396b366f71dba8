import json
import pickle
from dataclasses import FrozenInstanceError
from decimal import Decimal

import pytest

import rangewise as rw
from decisions_by_brute_force import GAMES, call_ev, random_table, text_of

RIVER = "Qc Tc 4s 5d 4h"


def test_deuces_call_a_shove():
    decision = rw.call("22", "AA,KK,AK", pot=133, to_call=70)
    assert decision.equity == pytest.approx(0.374300170163, abs=1e-9)
    assert decision.required_equity == pytest.approx(70 / 203)
    assert decision.ev == pytest.approx(5.98293, abs=1e-5)
    assert (decision.action, decision.exact, decision.stderr, decision.seed) == ("call", True, 0, None)
    assert decision.assumes_no_more_betting


def test_the_naive_count_of_galfonds_river_calls():
    naive = "AQ, KQ, 9c8c, 8c7c, 7c6c, KJs, J9s, AJ"
    decision = rw.call("QsJs", naive, board=RIVER, pot=14600, to_call=7300)
    assert decision.equity == pytest.approx(21 / 37)
    assert decision.ev == pytest.approx(5129.73, abs=0.005)
    assert not decision.assumes_no_more_betting


def test_a_side_pot_is_shared_by_those_who_can_win_it():
    decision = rw.call("QsQh", "AKs,99", "JJ,AcAd", board="9c7c2d3h", pot=170, to_call=100, put_in=[0, 40, 100])
    assert decision.ev == pytest.approx(64.589666, abs=1e-6)
    assert [(pot.amount, len(pot.players)) for pot in decision.pots] == [(150, 3), (120, 2)]
    assert sum(pot.amount * pot.equity for pot in decision.pots) - 100 == pytest.approx(decision.ev)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_side_pots_and_rake_agree_with_brute_force(game, players):
    for seed in range(3):
        rng, board, ranges = random_table(f"{game} {players} {seed}", game, players, hands=3)
        put_in = [rng.randint(0, 3), *(rng.randint(1, 9) for _ in range(players - 2)), rng.randint(5, 9)]
        money = {"pot": sum(put_in) + rng.randint(0, 5), "to_call": rng.randint(1, max(put_in) - put_in[0])}
        rake, cap = rng.choice([(0, 0), (0.05, 9), (0.1, 0.5)])
        found = rw.call(*map(text_of, ranges), board=board, game=game, put_in=put_in, rake=rake, rake_cap=cap, **money)
        assert found.ev == pytest.approx(call_ev(ranges, board, game, **money, put_in=put_in, rake=rake, cap=cap))


def test_what_the_caller_cannot_match_goes_back():
    decision = rw.call("QsJs", "AJ", board=RIVER, pot=110, to_call=30, put_in=[0, 100])
    assert (decision.final_pot, decision.returned, decision.ev) == (70, 70, pytest.approx(40))


def test_a_call_is_no_larger_than_the_bet():
    decision = rw.call("QsJs", "AJ", board=RIVER, pot=50, to_call=100, put_in=[0, 40])
    assert (decision.to_call, decision.ev) == (40, pytest.approx(50))
    assert "Only 40 is needed" in decision.notes[0]


def test_decimal_amounts_make_no_sliver_of_a_side_pot():
    decision = rw.call("QsJs", "AJ", "KK", board=RIVER, pot=Decimal("0.7"), to_call=0.2, put_in=[0.1, 0.3, 0.3])
    assert (len(decision.pots), decision.returned, decision.notes) == (1, 0, ())


def test_rake_is_a_capped_fraction_of_the_final_pot():
    assert rw.call("QsJs", "AJ", board=RIVER, pot=150, to_call=50, rake="5%").ev == pytest.approx(140)
    assert rw.call("QsJs", "AJ", board=RIVER, pot=150, to_call=50, rake=0.05, rake_cap=3).ev == pytest.approx(147)


def test_a_pot_without_the_bet_in_it_gets_a_note():
    assert "includes the bet" in rw.call("QsJs", "AJ", board=RIVER, pot=30, to_call=50).notes[0]


def test_a_verdict_within_sampling_error_is_close():
    question = {"board": "Qc Tc 4s", "method": "sample", "trials": 20_000, "seed": 1}
    equity = rw.call("AK", "JJ, 99", **question, pot=1, to_call=1).equity
    at_the_price = rw.call("AK", "JJ, 99", **question, pot=1000 * (1 - equity), to_call=1000 * equity + 0.01)
    assert (at_the_price.action, at_the_price.seed, at_the_price.exact) == ("close", 1, False)
    assert rw.call("AK", "JJ, 99", **question, pot=1000, to_call=10).action == "call"


def test_an_exact_tie_is_close():
    assert rw.call("QsJs", "AhAd, 9c8c:0.5", board=RIVER, pot=200, to_call=100).action == "close"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pot": 0}, "pot must be more than 0"),
        ({"pot": float("nan")}, "pot must be a plain number"),
        ({"pot": "lots"}, "pot: .* is not an amount"),
        ({"pot": 10**400}, "pot must be a plain number"),
        ({"pot": 1e300}, "past the limit"),
        ({"to_call": -1}, "to_call cannot be negative"),
        ({"to_call": True}, "to_call must be a plain number"),
        ({"rake": 5}, 'write 0.05 or "5%"'),
        ({"rake": 1}, "takes the whole pot"),
        ({"rake_cap": float("inf")}, "rake_cap must be a plain number"),
        ({"pot": 1e-320}, "the smallest amount above 0"),
        ({"put_in": [30]}, "needs 2 amounts"),
        ({"put_in": "30,100"}, "must be a list"),
        ({"put_in": [100, 100]}, "more than the pot"),
        ({"put_in": [100, 30]}, "nothing to call"),
    ],
)
def test_bad_money_is_refused(changes, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.call("22", "AA", **{"pot": 133, "to_call": 70} | changes)


def test_a_result_is_frozen_plain_data():
    decision = rw.call("QsJs", "AJ, AA", board=RIVER, pot=150, to_call=50, progress=lambda done: None)
    data = json.loads(json.dumps(decision.to_dict(), allow_nan=False))
    assert all(value == getattr(decision, key) for key, value in data.items() if not isinstance(value, list))
    assert pickle.loads(pickle.dumps(decision)).to_dict() == decision.to_dict()
    with pytest.raises(FrozenInstanceError):
        decision.ev = 0


@pytest.mark.parametrize(("rake", "cap", "noted"), [(0.25, None, True), (0.25, 3, False), ("10%", None, False)])
def test_a_rake_that_looks_like_an_amount_gets_a_note(rake, cap, noted):
    notes = rw.call("22", "AA", pot=10, to_call=5, rake=rake, rake_cap=cap).notes
    assert any("read as 25% of the pot" in note for note in notes) == noted
