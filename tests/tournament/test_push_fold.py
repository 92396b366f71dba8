import json
import pickle
import re

import numpy as np
import pytest

import rangewise as rw
from plain_shoving import PlainTable
from rangewise.cards.grid import class_hands
from rangewise.engine.options import Options
from rangewise.tournament.shove.endings import EndingValues
from rangewise.tournament.shove.heads_up import solve_heads_up
from rangewise.tournament.shove.measuring import Samples, measure
from rangewise.tournament.shove.push_fold import checked_game
from rangewise.tournament.shove.reading import read_seating
from rangewise.tournament.shove.sampling import solve_by_sampling
from rangewise.tournament.shove.strategy import class_sizes

ROUGH = {"accuracy": 0.2, "seed": 1}
PRIZES = {"payouts": [50, 30, 20], "bounty_paid": 0.5}


def played_out(result, stacks, **table):
    return PlainTable(lambda seat, after: result.range(seat, after).items(), stacks, **table)


def heads_up_game(stack):
    return checked_game(read_seating([stack, stack], (0.5, 1), 0, 0, 3), {}, None, 0.01, Options())


def test_the_known_answer_at_ten_big_blinds():
    p = rw.push_fold([1000, 2500], blinds=(50, 100))
    assert [round(100 * each.combos / 1326, 1) for each in (p.range(0), p.range(1, after=[0]))] == [58.3, 37.4]
    assert p.ev == pytest.approx((-4.5371, 4.5371), abs=5e-5)
    assert p.exact
    assert p.exploitability < 1e-6
    assert (p.seed, p.exploitability_stderr, p.gain(0).stderr("AA")) == (None, 0, 0)


def test_a_lock_is_kept_and_the_answer_to_it_is_the_best():
    p = rw.push_fold([10, 10], locks={("SB", ()): "QQ+, AK"})
    assert p.range(0) == rw.Range("QQ+, AK")
    gains = p.gain("BB", after=["SB"])
    for hand in ("AKs", "QQ", "KsKh", "72o"):
        assert gains[hand] == pytest.approx(20 * rw.equity(hand, "QQ+, AK")[0].equity - 9, abs=1e-5)
    assert p.range(1, [0]) == rw.Range(",".join(hand for hand, gain in gains.items() if gain > 0))


def test_an_empty_lock_never_goes_in():
    p = rw.push_fold([10, 10], locks={(1, (0,)): ""})
    assert (p.ev, p.range(0).combos, p.range(1, [0]).combos, p.notes) == (pytest.approx((1, -1)), 1326, 0, ())


def test_two_seats_under_prizes_reach_an_equilibrium_where_the_path_turns_back():
    p = rw.push_fold([25.76, 26.95], payouts=[1, 1, 1, 1, 0.717, 0.495], others=(5, 56.7))
    assert p.exploitability < 1e-6 * p.big_blind_worth


@pytest.mark.parametrize(
    ("stacks", "table"),
    [
        ([6, 9], PRIZES | {"bounties": [5, 20], "ante": 0.25, "others": [4, 4]}),
        ([3, 7, 2, 5], PRIZES | {"bounties": [20, 5, 10, 10], "big_blind_ante": 1}),
        ([4, 0.125, 6, 2.5, 0.75], {"ante": 0.25}),
    ],
)
def test_playing_the_ranges_out_gives_the_values_and_gains(stacks, table):
    others = {"others": (len(table["others"]), sum(table["others"]))} if "others" in table else {}
    p = rw.push_fold(stacks, **table | others, **ROUGH)
    plain = played_out(p, stacks, **table)
    ev, error = plain.ev(20_000)
    assert (abs(ev - p.ev) < 4 * np.hypot(error, p.ev_stderr)).all()
    assert others or sum(p.ev) == pytest.approx(0, abs=1e-9)
    for decision, hand in ((p.decisions[0], "Ks9h"), (max(p.decisions, key=lambda each: len(each.after)), "TsTh")):
        went_in = {*decision.after, *(seat for seat, stack in enumerate(stacks) if stack < 0.25)}
        gain, error = plain.gain(decision.seat, went_in, hand, 12_000)
        assert decision.gain[hand] == pytest.approx(gain, abs=4 * np.hypot(error, decision.gain.stderr(hand)))


def test_folded_cards_are_out_of_the_hands_and_off_the_board():
    p = rw.push_fold([10, 10, 10], locks={(0, ()): "*!AA", (1, ()): "KK"}, **ROUGH)
    gain = p.gain(2, after=[1])
    equity = rw.equity("AQs", "KK", dead="AsAh", method="exact")[0].equity
    assert gain["AQs"] == pytest.approx(20 * equity - 9, abs=4 * gain.stderr("AQs"))
    assert gain["AQs"] < 20 * rw.equity("AQs", "KK")[0].equity - 9 - 4 * gain.stderr("AQs")
    assert p.decision(2, [1]).reach == pytest.approx(6 / 1326 * 6 / 1225, rel=0.3)


def test_sampling_measures_what_the_exact_method_finds():
    game = heads_up_game(8)
    values = EndingValues(game.tree, game._valuation(), lambda done: None)
    sampled = solve_by_sampling(game.tree, values, {}, 0.2, 1, 1, lambda done: None)
    exact = solve_heads_up(game.tree, values, dict(enumerate(sampled.strategy)))
    assert 0.7 < ((sampled.gains - exact.gains) / sampled.gain_errors).std() < 1.4
    assert sampled.ev == pytest.approx(exact.ev, abs=4 * sampled.ev_errors[0])
    regrets = ((exact.gains > 0) - exact.strategy) * exact.gains @ class_sizes() / 1326 * exact.reach
    assert (abs(sampled.exploitability - regrets) < 3 * sampled.exploitability_errors).all()
    assert regrets.max() < 0.05


@pytest.mark.parametrize("mistaken", [False, True])
def test_noise_does_not_pass_for_exploitability(mistaken):
    tree, random = heads_up_game(10).tree, np.random.default_rng(1)
    gains = np.tile(np.linspace(-1, 1, 169), (2, 1))
    strategy = 1.0 * (gains > 0.4 * mistaken)
    truth = ((gains > 0) - strategy)[0] * gains[0] @ class_sizes() / 1326

    def estimate():
        noisy = gains + random.normal(0, 0.8, (16, *gains.shape))
        return measure(tree, strategy, {}, [Samples(each, np.ones_like(each), np.zeros(2)) for each in noisy])

    # A best response scored on its own deals would seem to gain 0.01 more.
    assert np.mean([estimate().exploitability[0] for _ in range(30)]) == pytest.approx(truth, abs=0.004)


def test_a_seed_gives_one_answer_on_any_threads_and_progress_ends_at_one():
    seen = []
    first, second = (rw.push_fold([5, 8, 3], threads=count, progress=seen.append, **ROUGH) for count in (1, 3))
    assert first.to_dict() == second.to_dict() == json.loads(json.dumps(pickle.loads(pickle.dumps(first)).to_dict()))
    assert seen[: len(seen) // 2] == sorted(seen[len(seen) // 2 :])
    assert seen[-1] == 1
    assert 0 < first.exploitability_stderr < 0.02
    assert first.exploitability < 0.02
    assert len(first.to_frame()) == 6 * 169


def test_an_interrupt_stops_the_work():
    def interrupt(done):
        seen.append(done)
        if done > 0.05:
            raise KeyboardInterrupt

    seen = []
    with pytest.raises(KeyboardInterrupt):
        rw.push_fold([10, 10, 10], progress=interrupt)
    assert seen[-1] < 0.1


def test_the_limit_on_callers_is_stated():
    p = rw.push_fold([2, 2, 2], max_all_in=2, **ROUGH)
    assert "made to fold" in p.notes[0]
    with pytest.raises(rw.RangewiseError, match="BB vs BTN, SB has no decision: only 2 seats"):
        p.range(2, after=[0, 1])


def test_a_blind_with_nothing_more_to_pay_has_no_decision():
    p = rw.push_fold([0.8, 10])
    assert p.range(1, after=[0]) == rw.Range("*")
    assert p.gain(0)["AA"] == pytest.approx(1.6 * rw.equity("AA", "*")[0].equity - 0.3)
    with pytest.raises(rw.RangewiseError, match="nothing more to pay"):
        p.gain(1, after=[0])


def test_a_big_blind_ante_is_posted_after_the_blind():
    p = rw.push_fold([10, 1.3], big_blind_ante=1)
    assert p.notes == ("BB is all in from posting, and is in every showdown.",)
    assert p.gain(0)["72o"] == pytest.approx(2.3 * rw.equity("72o", "*")[0].equity - 0.5)


def test_a_chart_over_depths_is_each_depth_solved():
    chart = rw.push_fold([20, 40], blinds=(1, 2), ante=0.2).by_depth("4-5, 12")
    direct = rw.push_fold([12, 24], ante=0.1)
    assert chart.depths == (4, 5, 12)
    assert chart.shares(0)[-1] == pytest.approx(direct.decision(0).share)
    deepest = chart.deepest("BB", ["SB"])
    assert {hand for hand in deepest if deepest[hand] == 12} == {
        hand for hand in class_hands() if direct.range(1, [0]).weight(hand) >= 0.5
    }
    assert rw.push_fold([10, 10]).by_depth([2, 3, 6]).gaps(0)["53s"] == (3,)
    assert len(chart.to_frame()) == 6
    assert "BB calls SB" in chart._repr_html_()


def test_a_notebook_shows_grids():
    p = rw.push_fold([10, 10], locks={(1, (0,)): "AhKh, QQ+"})
    assert "SB shoves 100.0%" in p._repr_html_()
    assert "Suits are not told apart" in p._repr_html_()
    assert "(locked)" in p.decision(1, [0])._repr_html_()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"stacks": [10]}, "at least 2 seats, but has 1"),
        ({"stacks": [10] * 11}, "11 seats, past the limit of 10"),
        ({"stacks": [10, -3]}, "(player 2) cannot be negative, but it is -3"),
        ({"stacks": [10, float("nan")]}, "not nan"),
        ({"stacks": [0, 10, 10]}, "has 0 for BTN"),
        ({"stacks": [1] * 7, "ante": 1}, "7 hands could meet at a showdown"),
        ({"blinds": (2, 1)}, "blinds are 2 and 1"),
        ({"bounties": 5}, "bounties needs payouts"),
        ({"payouts": [5, 3, 2]}, "only 2 players are left"),
        ({"accuracy": 0}, "not 0"),
        ({"max_all_in": 6}, "from 2 to 5, not 6"),
        ({"locks": {0: "AA"}}, "has the key 0"),
        ({"locks": {(1, ()): "AA"}}, "BB has no decision"),
        ({"locks": {(0, (1,)): "AA"}}, "BB does not act before SB"),
        ({"locks": {("BTN", ()): "AA"}}, "no seat 'BTN'"),
        ({"locks": {(0, ()): "AA", ("SB", ()): "KK"}}, "SB is locked twice"),
        ({"locks": {(0, ()): "AAA"}}, "the lock on SB: "),
    ],
)
def test_bad_input_is_named(keywords, message):
    with pytest.raises(rw.RangewiseError, match=re.escape(message)):
        rw.push_fold(**{"stacks": [10, 10]} | keywords)
