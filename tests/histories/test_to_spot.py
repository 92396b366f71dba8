import tomllib

import pytest

import brute_force
import rangewise as rw
from outside_data import outside_file
from rangewise.histories.spot_text import spot_text
from sample_hands import RIVER_CALL, SIDE_POT, TURN_SHOVE, changed, good, stars


def data(text, *arguments):
    return tomllib.loads(spot_text(good(text), *arguments))


def filled_in(text, *pairs):
    return rw.Spot.from_toml(changed(spot_text(good(text)), *pairs)).analyze()


def equity(ranges, board, seats=None):
    weighted = [{brute_force.split(hand): 1 for hand in hands.split()} for hands in ranges]
    return brute_force.equity(weighted, brute_force.split(board), seats=seats)[0]["equity"]


def test_the_last_decision_with_each_action_as_a_step():
    spot = data(RIVER_CALL)
    assert spot["players"] == {"Hero": "QsJs", "Big": "*"}
    assert [(step.get("deal"), step["player"], step["action"], step.get("reads")) for step in spot["steps"]] == [
        (None, "Hero", "raises to $3", None),
        (None, "Big", "calls $2", []),
        ("Qc Tc 4s", "Big", "checks", []),
        (None, "Hero", "bets $4", None),
        (None, "Big", "calls $4", []),
        ("5d", "Big", "checks", []),
        (None, "Hero", "checks", None),
        ("4h", "Big", "bets $12", []),
    ]
    assert (spot["decision"]["pot"], spot["decision"]["to_call"]) == (26.5, 12)


def test_placeholders_are_marked_and_the_marks_survive_saving(tmp_path):
    good(RIVER_CALL).to_spot().write(tmp_path / "spot.toml")
    assert (
        '# FILL IN a starting range. "*" is a placeholder: any hand.\nBig = "*"' in (tmp_path / "spot.toml").read_text()
    )


@pytest.mark.parametrize(
    ("decision", "expected"),
    [
        (1, {"pot": 1.5, "bet": 3, "compare_with": "fold"}),
        (2, {"pot": 6.5, "bet": 4, "calls": "*"}),
        (3, {"pot": 14.5, "to_call": 0}),
    ],
)
def test_earlier_decisions_run_as_written_and_give_no_showdown(decision, expected):
    spot = data(RIVER_CALL, decision)
    assert spot["decision"].items() >= expected.items()
    assert "showdown" not in spot
    assert good(RIVER_CALL).to_spot(decision).analyze().decision.pot == expected["pot"]


def test_a_call_is_worth_its_share_of_each_side_pot():
    analysis = filled_in(SIDE_POT, ('Short = "*"', 'Short = "AcKc, 9s9h"'), ('Deep = "*"', 'Deep = "JcJd, AsAd"'))
    ranges = ["QsQh", "AcKc 9s9h", "JcJd AsAd"]
    winnings = equity(ranges, "9c7c2d") * 64 + equity(ranges, "9c7c2d", seats=[0, 2]) * 190
    assert analysis.decision.ev == pytest.approx(winnings * 251 / 254 - 100)
    assert analysis.showdown.sklansky_dollars == pytest.approx(good(SIDE_POT).all_in_adjusted())


def test_a_player_still_to_act_is_not_taken_to_be_all_in():
    spot = good(SIDE_POT).to_spot(hero="Short")
    table = spot.to_dict()["decision"]
    assert (table["pot"], table["to_call"], table["to_follow"]) == (44, 10, {"Deep": 20, "Hero": 20})
    assert spot.analyze(trials=1000).decision.final_pot == pytest.approx(64 * (1 - 0.0119))


def test_a_shove_is_cut_to_what_the_opponent_can_call():
    assert data(TURN_SHOVE)["decision"].items() >= {"pot": 2, "bet": 5}.items()


def test_a_raise_against_one_opponent_is_a_bet_that_includes_the_call():
    body = """Ann: posts small blind $1; Bob: posts big blind $2; *** HOLE CARDS ***; Dealt to Bob [2s 2h]
        Ann: raises $4 to $6; Bob: raises $14 to $20; Ann: folds; Uncalled bet ($14) returned to Bob
        Bob collected $12 from pot; *** SUMMARY ***; Total pot $12"""
    decision = good(stars(body, {"Ann": "$99", "Bob": "$99"})).to_spot().analyze().decision
    assert (decision.pot, decision.bet, decision.to_call, decision.final_pot) == (8, 18, 4, 40)


def test_g_bucks_in_both_forms_beside_the_real_result():
    showdown = filled_in(
        TURN_SHOVE, ('9f3a = "*"', '9f3a = "QhJh, KcKd"'), ('# range = "TT+, AQs+"', 'range = "AsAd, 7c6c"')
    ).showdown
    assert showdown.real_result == -6
    for value, ranges in [
        (showdown.sklansky_dollars, ["AsAd", "QhJh"]),
        (showdown.g_bucks_range_vs_hand, ["AsAd 7c6c", "QhJh"]),
        (showdown.g_bucks_hand_vs_range, ["AsAd", "QhJh KcKd"]),
    ]:
        assert value == pytest.approx(equity(ranges, "Kh8h2c3s") * 11.25 - 6)


def test_an_ante_counts_as_money_put_in():
    text = changed(TURN_SHOVE, ("Hero: posts", "Hero: posts the ante $1\nHero: posts"), ("pot $12", "pot $13"))
    text = changed(text, ("$11.25", "$12.25"), ("Hero ($10", "Hero ($11"))
    assert good(text).to_spot().analyze().showdown.sklansky_dollars == pytest.approx(35 / 44 * 12.25 - 7)


def test_names_stay_text():
    name = 'a"b\\ [x] = #1'
    assert good(RIVER_CALL.replace("Big", name)).to_spot().analyze().players == ("Hero", name)


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (RIVER_CALL, {"decision": 5}, "the decision must be from 1 to 4 for Hero in hand 1001, not 5"),
        (RIVER_CALL, {"decision": "river"}, "the decision must be from 1 to 4"),
        (RIVER_CALL, {"hero": "Bigg"}, "has no player 'Bigg'. Did you mean 'Big'"),
        (changed(RIVER_CALL, ("Dealt to Hero [Qs Js]\n", "")), {}, "does not say whose history it is"),
    ],
)
def test_refusals(text, arguments, message):
    with pytest.raises(rw.RangewiseError, match=message):
        good(text).to_spot(**arguments)


def test_every_real_hand_with_a_decision_makes_a_spot():
    made = 0
    for hand in rw.read_hands(outside_file("hands/ggpoker.txt")):
        if any(
            action.player == "Hero" and action.kind in ("fold", "check", "call", "raise") for action in hand.actions
        ):
            made += hand.to_spot().to_dict()["decision"]["player"] == "Hero"
    assert made > 170


@pytest.mark.parametrize(("hero", "pot"), [("folds", "3"), ("calls $2", "5.50")])
def test_a_big_blind_all_in_for_less_still_sets_the_full_price(hero, pot):
    text = stars(
        f"""Small: posts small blind $1; Big: posts big blind $1.50 and is all-in; *** HOLE CARDS ***
        Dealt to Hero [Ah Kh]; Hero: {hero}; Small: calls ${"0.50" if hero == "folds" else "1"}
        *** FLOP *** [2c 7d 9s]; *** TURN *** [2c 7d 9s] [3h]; *** RIVER *** [2c 7d 9s 3h] [4d]
        Small collected ${pot} from pot; *** SUMMARY ***; Total pot ${pot} | Rake $0""",
        {"Hero": "$100", "Small": "$100", "Big": "$1.50"},
    )
    decision = data(text)["decision"]
    assert (decision["pot"], decision["to_call"], decision["to_follow"]) == (2.5, 2, {"Small": 1})
    assert good(text).big_blind == 2


THREE_WAYS = """Ann: posts small blind $1; Bob: posts big blind $2; *** HOLE CARDS ***; Dealt to Hero [Ah Kh]
    Hero: raises $4 to $6; Ann: calls $5; Bob: calls $4; *** FLOP *** [2c 7d 9s]; Ann: checks; Bob: checks
    Hero: bets $10; Ann: folds; Bob: folds; Uncalled bet ($10) returned to Hero
    Hero collected $18 from pot; *** SUMMARY ***; Total pot $18"""


@pytest.mark.parametrize(
    ("decision", "expected"),
    [(1, {"bet": 6, "compare_with": "fold"}), (2, {"bet": 10, "stacks": {"Hero": 93, "Ann": 3, "Bob": 93}})],
)
def test_a_bet_into_several_players_is_the_decision_whatever_they_did_next(decision, expected):
    text = stars(THREE_WAYS, {"Hero": "$99", "Ann": "$9", "Bob": "$99"})
    assert data(text, decision)["decision"].items() >= (expected | {"calls": {"Ann": "*", "Bob": "*"}}).items()
    assert good(text).to_spot(decision).analyze(trials=100).decision.players == ("Hero", "Ann", "Bob")


def test_a_raise_that_nobody_can_match_is_a_call():
    body = """Ann: posts small blind $1; Hero: posts big blind $2; *** HOLE CARDS ***; Dealt to Hero [Ah Kh]
        Bob: raises $8 to $10 and is all-in; Ann: calls $9 and is all-in; Hero: raises $20 to $30
        Uncalled bet ($20) returned to Hero; *** FLOP *** [2c 7d 9s]; *** TURN *** [2c 7d 9s] [3h]
        *** RIVER *** [2c 7d 9s 3h] [4d]; Hero collected $30 from pot; *** SUMMARY ***; Total pot $30"""
    text = stars(body, {"Bob": "$10", "Ann": "$10", "Hero": "$99"})
    assert data(text)["decision"]["to_call"] == 8
    assert "instead" not in spot_text(good(text))
