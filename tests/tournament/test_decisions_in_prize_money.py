import pickle

import numpy as np
import pytest

import rangewise as rw
from brute_force import split
from command_line import run
from rangewise.engine.expectations import Contest, expectation
from rangewise.engine.options import Options
from rangewise.engine.question import read_question
from tournament_by_brute_force import Table

BUBBLE = {"stacks": [2800, 0, 1500, 5500], "payouts": [50, 30, 20]}
PRIZES = {"payouts": [50, 25, 15, 10], "bounties": [4, 9, 6, 2, 5], "bounty_paid": 0.5}
OMAHA = ["Ac2dKhKs, As3sQdQh:0.5", "Ad2c9s9h, Ah3dJcTc", "2h3hKdKc, 4d4sAhJd:0.3"]


def plain(text, game="holdem"):
    return {split(hand): weight for hand, weight in rw.Range(text, game=game).items()}


def assert_by_hand(gains, expected):
    assert {split(hand): gain for hand, gain in gains.items()} == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("bounties", "ev", "needed"), [(None, 2.109213, 0.602004), ([10] * 4, 8.784962, 0.511598)])
def test_known_answers(bounties, ev, needed):
    tournament = rw.Tournament(**BUBBLE, bounties=bounties, bounty_paid=0.5)
    call = rw.call("AKo", "*", pot=4200, to_call=2800, tournament=tournament)
    assert (call.ev, call.required_equity, call.risk_premium) == pytest.approx((ev, needed, needed - 0.4), abs=1e-6)
    assert (call.exact, call.chip_ev) == (True, rw.call("AKo", "*", pot=4200, to_call=2800).ev)
    assert pickle.loads(pickle.dumps(call)).by_hand()["AsKd"] == pytest.approx(ev, abs=1e-6)


@pytest.mark.parametrize(
    ("game", "ranges", "board", "behind", "put_in"),
    [
        ("holdem", ["AKs, 55:0.4", "AK, 76s:0.3, QQ"], "Qc7c5d2h", [60, 0, 30, 80, 9], [10, 70]),
        ("holdem", ["AcKd, 5h5s", "AKs, QQ:0.5", "AKs, 7h6h"], "Qc7c5d2h", [50, 0, 0, 80, 9], [10, 30, 90]),
        ("holdem", ["AcKd", "AKs", "AKs, QhQd", "9c8c, JJ"], "Qc7c5d2h", [20, 0, 0, 15, 9], [10, 30, 30, 45]),
        ("shortdeck", ["AcKd, 9h9s", "AKs, Tc8c", "QQ"], "Qc7c9d6h", [50, 5, 0, 80, 9], [10, 60, 20]),
        ("omaha", OMAHA[:2], "Qc7c5d2s", [60, 0, 30, 80, 9], [10, 70]),
        ("omaha-hilo", OMAHA[:2], "Qc7c5d9d", [60, 0, 30, 80, 9], [10, 70]),
        ("omaha-hilo", OMAHA, "Qc7c5d9d", [50, 0, 0, 80, 9], [10, 30, 90]),
    ],
)
def test_a_call_matches_dealing_out_every_outcome(game, ranges, board, behind, put_in):
    pot = sum(put_in) + 7
    table = Table(behind, pot, put_in, **PRIZES)
    expected = table.evs([plain(text, game) for text in ranges], split(board), game)
    question = {"pot": pot, "put_in": put_in, "to_call": min(behind[0], max(put_in) - put_in[0]), "board": board}
    question |= {"game": game, "tournament": rw.Tournament(behind, **PRIZES)}
    call, ev = rw.call(*ranges, **question), expected.pop(None)["call"]
    assert (call.exact, call.ev) == (True, pytest.approx(ev, abs=1e-9))
    assert_by_hand(call.by_hand(), {hand: each["call"] for hand, each in expected.items()})
    sampled = rw.call(*ranges, **question, method="sample", trials=20_000, seed=1)
    assert abs(sampled.ev - ev) < 4 * sampled.stderr < 0.6


@pytest.mark.parametrize("prizes", [PRIZES, {}])
@pytest.mark.parametrize(
    ("ranges", "calls", "behind", "put_in", "bet"),
    [
        (["AKs, 55:0.4", "AK, 76s:0.3, QQ"], ["QQ, AKs:0.25"], [60, 35, 30, 80, 9], [5, 10], 60),
        (["AcKd, 5h5s", "AKs, QQ:0.5", "AKs, 7h6h"], ["QQ, AK:0.5", "76s"], [50, 15, 70, 80, 9], [0, 5, 10], 50),
        (["AcKd, 5h5s", "AKs, QQ", "AKs, 7h6h"], ["QQ", "AK:0.7"], [50, 0, 30, 80, 9], [10, 4, 10], 40),
    ],
)
def test_a_shove_matches_dealing_out_every_outcome(prizes, ranges, calls, behind, put_in, bet):
    pot, board = sum(put_in) + 7, "Qc7c5d2h"
    table = Table(behind, pot, put_in, **prizes)
    expected = table.evs(list(map(plain, ranges)), split(board), bet=bet, calls=list(map(plain, calls)))
    money = {"tournament": rw.Tournament(behind, **prizes)} if prizes else {"stacks": behind[: len(ranges)]}
    question = {"pot": pot, "put_in": put_in, "bet": bet, "calls": calls, "board": board, **money}
    shove, whole = rw.bet(*ranges, **question), expected.pop(None)
    assert (shove.ev, shove.check_ev, shove.fold_rate) == pytest.approx((whole["bet"], whole["call"], whole["folds"]))
    assert shove.ev == pytest.approx(np.interp(shove.fold_rate, [0, 1], [shove.ev_when_called, shove.ev_when_folded]))
    assert_by_hand(shove.by_hand().evs, {hand: each["bet"] for hand, each in expected.items()})
    sampled = rw.bet(*ranges, **question, compare_with="fold", method="sample", trials=20_000, seed=1)
    assert abs(sampled.ev - whole["bet"]) < 4 * sampled.stderr < 2


def test_winner_takes_all_is_a_cash_game():
    question = {"pot": 150, "put_in": [50, 100], "bet": 950, "calls": "22+, Ax:0.5, AsKs"}
    cash = rw.bet("A5s, 76s", "40%", **question)
    prize = rw.bet("A5s, 76s", "40%", **question, tournament=rw.Tournament([950, 2000, 900], [4000]))
    for name in [
        "ev",
        "check_ev",
        "gain",
        "fold_rate",
        "equity",
        "equity_when_called",
        "required_fold_rate",
        "minimum_defence",
    ]:
        assert getattr(prize, name) == pytest.approx(getattr(cash, name)), name
    assert (prize.exact, prize.chip_ev, prize.risk_premium) == (
        True,
        pytest.approx(cash.ev),
        pytest.approx(0, abs=1e-9),
    )


def test_known_hands_before_the_flop_are_exact():
    question = {"pot": 170, "to_call": 100, "put_in": [0, 40, 100]}
    call = rw.call("QsQh", "AsKs", "JdJc", **question, tournament=rw.Tournament([100, 0, 0], [270]))
    assert (call.exact, call.ev) == (True, pytest.approx(call.chip_ev))


def test_sampled_errors_are_honest():
    question = {"pot": 90, "to_call": 50, "put_in": [0, 30, 50], "board": "Qc7c5d"}
    ranges, tournament = ("AKs, 55", "AK, QQ", "76s, JJ"), rw.Tournament([50, 0, 20, 80, 9], **PRIZES)
    exact = rw.call(*ranges, **question, tournament=tournament).ev
    runs = [
        rw.call(*ranges, **question, tournament=tournament, method="sample", trials=2000, seed=n) for n in range(10)
    ]
    assert 0.5 < np.sqrt(np.mean([((each.ev - exact) / each.stderr) ** 2 for each in runs])) < 1.6


def test_float_crumbs_keep_nobody_in():
    def ev(unit):
        tournament = rw.Tournament([0.7 * unit, 0.6 * unit, unit, unit], [50, 30, 20])
        return rw.bet(
            "AK", "*", pot=0.3 * unit, put_in=[0.1 * unit, 0.2 * unit], bet="allin", calls="*", tournament=tournament
        ).ev

    assert ev(1) == pytest.approx(ev(1000))


@pytest.mark.parametrize("position", ["first", "second"])
def test_an_all_in_that_is_played_out_is_the_same_call(position):
    ranges, tournament = ("AK, 55", "AK, 76s, QQ"), rw.Tournament([60, 0, 30, 80, 9], **PRIZES)
    question = {"pot": 110, "put_in": [10, 90], "to_call": 60, "board": "Qc7c5d2h", "tournament": tournament}
    played = rw.call(*ranges, **question, stack=60, position=position, hand="AcKd")
    ev = rw.call("AcKd", ranges[1], **question).ev
    assert (played.actions[1].ev, played.actions[1].no_more_betting_ev) == pytest.approx((ev, ev), abs=1e-4)
    with pytest.raises(rw.RangewiseError, match="can still go in is 60"):
        rw.call(*ranges, **question, stack=70, position=position)


@pytest.mark.parametrize("tracked", [None, 0, 1])
def test_a_sweep_matches_counting_every_deal(tracked):
    """A third seat whose cards are known only blocks, but rules the heads-up sweep out."""
    ranges, calls = ["22+, AT+:0.3, 8h7h", "22+:0.5, A2+, KcQc"], [None, rw.Range("TT+, AK:0.4").hand_weights]
    swept, counted = (
        expectation(Contest(question, calls), lambda each: 1.0 * each.high * each.calls[1], Options(), tracked)
        for question in (
            read_question(ranges, board="Qc7c5d9c", dead="2c2d"),
            read_question([*ranges, "2c2d"], board="Qc7c5d9c"),
        )
    )
    assert swept.hands.tolist() == counted.hands.tolist()
    assert swept.means == pytest.approx(counted.means)
    assert swept.deal_weight == pytest.approx(counted.deal_weight)


def test_calls_go_with_sizes_and_with_players():
    question = {"pot": 30, "board": "Qc7c5d2h2s", "bet": [20, 60]}
    sizes = rw.bet("AKs", "JJ, 55", "TT, 77", **question, calls=[["*", "77"], ["55", "77"]]).sizes
    assert [[caller.calls for caller in size.callers] for size in sizes] == [["*", "77"], ["55", "77"]]
    assert [size.calls for size in rw.bet("AKs", "JJ, 55", **question, calls=["*", "55"]).sizes] == ["*", "55"]


def test_the_commands():
    flags = ["--stacks", "2800,0,1500,5500", "--payouts", "50,30,20", "--bounties", "10", "--bounty-paid", "50%"]
    printed = run("call", "AKo", "*", "--pot", "4200", "--to-call", "2800", *flags).stdout
    assert "51.16% needed: call, +8.78" in printed
    assert "40.00%" in printed
    shove = ["bet", "A5s", "*", "*", "--pot", "1.5bb", "--put-in", "0,0.5bb,1bb", "--bet", "allin", "--trials", "2000"]
    shove += ["--calls", "10%", "--calls", "20%", "--payouts", "7,3", "--stacks"]
    assert run(*shove, "10bb,20bb,5bb", "--json").json["bet"] == 10
    assert "villain 2" in run(*shove, "10bb,20bb,5bb").stdout
    assert "in big blinds, but --stacks (player 1) is 2000" in run(*shove, "2000,4000,1000").refusal


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"to_call": 2900}, "is 2,900, but the caller, who is first in stacks, has only 2,800"),
        ({"rake": 0.05}, "not raked"),
        ({"tournament": BUBBLE}, "must be rw.Tournament"),
        ({"tournament": rw.Tournament([2800], [1], others=(3, 900))}, "each of the 2 players in the hand"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.call("AKo", "*", **{"pot": 4200, "to_call": 2800, "tournament": rw.Tournament(**BUBBLE)} | changes)
