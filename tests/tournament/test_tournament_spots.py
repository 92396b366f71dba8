from pathlib import Path

import pytest

import rangewise as rw
from command_line import run

HISTORY = Path(__file__).parents[2] / "examples" / "bubble.txt"
STACKS = {"leader": 400, "villain": 0, "hero": 60, "short": 9}
BOUNTIES = {"villain": 8, "hero": 3}


def hand(number):
    return next(each for each in rw.read_hands(HISTORY) if each.id == number)


def test_a_bubble_hand_gets_its_verdict_in_two_commands(tmp_path):
    path, flags = tmp_path / "bubble.toml", ["--payouts", "45,27,18", "--bounty-paid", "50%", "--against", "25%"]
    assert "taken to be all who are left" in run("hands", HISTORY, "--id", 7001, "--to-spot", path, *flags).stderr
    decision = run("spot", path, "--json").json["decision"]
    tournament = rw.Tournament([2775, 0, 1475, 2975], [45, 27, 18], bounties=[15, 25, 10, 15], bounty_paid=0.5)
    call = rw.call("AhJd", "25%", pot=6275, put_in=[200, 5975], to_call=2775, tournament=tournament)
    assert (decision["action"], decision["ev"]) == ("fold", pytest.approx(call.ev))
    assert decision["chip_ev"] > 0


def test_a_shove_from_a_history_is_valued_as_the_shove():
    spot = hand("7003").to_spot(payouts=[45, 27, 18], calls="15%", others=(2, 5000))
    decision = rw.Spot.from_toml(spot.to_toml()).analyze(trials=4000, seed=1).decision
    tournament = rw.Tournament([5900, 1525, 2725, 2950], [45, 27, 18], bounties=[15, 10, 15, 25], others=(2, 5000))
    question = {"pot": 400, "put_in": [0, 100, 200], "bet": "allin", "calls": "15%", "tournament": tournament}
    assert decision.ev == pytest.approx(rw.bet("Kh7h", "*", "*", **question, trials=4000, seed=1).ev)
    assert (decision.move, decision.compare_with) == ("raise", "fold")


def test_without_payouts_a_spot_is_in_chips_and_says_so():
    spot = hand("7001").to_spot()
    assert spot.to_dict()["tournament"]["bounties"] == {"Avery": 10, "Brook": 15, "Casey": 25, "Hero": 15}
    analysis = spot.analyze()
    assert analysis.decision.tournament is None
    assert any("This is in chips" in note for note in analysis.notes)
    filled_in = spot.to_toml().replace('# payouts = "1000, 600, 3-6: 200"', "payouts = [3, 2]")
    assert rw.Spot.from_toml(filled_in).analyze().decision.tournament.payouts == (3, 2)


def river(**players):
    spot = rw.Spot({"villain": "QQ, 76s, AK", "hero": "KcQd"} | players).deal("Qc7c5d2h2s")
    return spot.step("villain", reads={"QQ": 1, "76s, AK": 0.4})


@pytest.mark.parametrize(
    "spot",
    [
        lambda: river().tournament(STACKS, "50, 30, 20", bounties=BOUNTIES).decide("hero", pot=100, to_call=60),
        lambda: (
            river(short="55, JJ")
            .tournament(STACKS | {"villain": 70}, "50, 30, 20", bounties=BOUNTIES)
            .decide("hero", pot=40, bet="allin", calls={"short": "55", "villain": "QQ, 76s"}, compare_with="fold")
        ),
    ],
)
def test_at_its_break_even_a_read_leaves_nothing_in_prize_money(spot):
    [read] = [each for each in spot().analyze().reads if each.read == 1]
    assert 0 < read.break_even < 1
    decision = spot().with_frequency(1, 1, read.break_even).analyze().decision
    assert decision.ev == pytest.approx(0, abs=1e-9)
    assert decision.chip_ev > 1


def test_a_cash_shove_with_short_stacks():
    stacks, calls = {"hero": 60, "villain": 70, "short": 9}, {"short": rw.Range("55"), "villain": "QQ, 76s"}
    spot = river(short="55, JJ").decide("hero", pot=40, bet=60, calls=calls, stacks=stacks)
    ranges = "KcQd", "QQ, 76s:0.4, AK:0.4", "55, JJ"
    expected = rw.bet(*ranges, board="Qc7c5d2h2s", pot=40, bet=60, calls=["QQ, 76s", "55"], stacks=[60, 70, 9])
    assert rw.Spot.from_toml(spot.to_toml()).analyze().decision.ev == pytest.approx(expected.ev)


@pytest.mark.parametrize("first", ["hero", "villain"])
def test_with_betting_the_solution_is_in_prize_money(first):
    spot = rw.Spot({"hero": "KcQd", "villain": "QQ, 76s, AK"}).deal("Qc7c5d2h2s").betting(first, pot=40, stack=60)
    spot = spot.step("hero", move="check") if first == "hero" else spot
    spot = spot.step("villain", move="allin", reads={"76s, AK": 0.4}).decide("hero", range="KQ, 55")
    analysis = spot.tournament(STACKS | {"villain": 25}, [50, 30, 20], bounties=BOUNTIES).analyze()
    assert analysis.decision.tournament == analysis.played_out.tournament
    assert analysis.played_out.actions[1].ev == pytest.approx(analysis.decision.ev, abs=1e-4)
    with pytest.raises(rw.RangewiseError, match="can still go in"):
        spot.tournament(STACKS | {"hero": 80, "villain": 25}, [50, 30, 20]).analyze()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Hero = 2775", "Heor = 2775", r"line \d+.*no amount for Hero. Is it 'Heor'"),
        ("Hero = 2775", "Hero = -5", r"line \d+.*cannot be negative, but it is -5"),
        ("Hero = 2775", "Hero = 2000", r"line \d+.*only 2,000 behind"),
        ("Avery = 10", "Avary = 10", r"line \d+.*'Avary', who has no stack. Did you mean 'Avery'"),
        ("[3, 2]", "[5, 4, 3, 2, 1]", r"line \d+.*1 for place 5, but only 4 players"),
        ("to_call = 2775", "to_call = 2775\nrake = 0.05", r"line \d+.*not raked"),
    ],
)
def test_mistakes_have_their_line(old, new, message):
    text = hand("7001").to_spot(payouts=[3, 2]).to_toml()
    assert old in text
    with pytest.raises(rw.RangewiseError, match=message):
        rw.Spot.from_toml(text.replace(old, new))


def test_payouts_are_refused_for_a_cash_hand():
    cash = next(iter(rw.read_hands(HISTORY.with_name("session.txt"))))
    with pytest.raises(rw.RangewiseError, match="not from a tournament"):
        cash.to_spot(payouts=[3, 2])
