import json
import pickle
import re

import pytest

import brute_force
import rangewise as rw
from command_line import run
from decisions_by_brute_force import GAMES, bet_figures, random_table, share, text_of

RIVER = "Ac Td 8s 3d 2c"
POLAR = {"board": RIVER, "pot": 100, "calls": "KK"}
SHOVE = {"pot": 1.5, "put_in": [0.5, 1], "bet": 9.5, "calls": "35%"}
OMAHA = {"board": RIVER, "game": "omaha"}
OMAHA_HANDS = ("AsAhKsKh", "QsQhJsJh")


def has_note(decision, words):
    return any(words in note for note in decision.notes)


def test_each_size_is_worth_what_it_is_alone():
    compared = rw.bet("TT, 65s", "KK, QJ", bet="33%,75%,150%", **POLAR)
    alone = [rw.bet("TT, 65s", "KK, QJ", bet=amount, **POLAR).to_dict() for amount in (33, 75, 150)]
    assert json.loads(json.dumps(compared.to_dict()))["sizes"] == alone
    assert compared.sizes[compared.best].ev == max(size["ev"] for size in alone)
    assert has_note(compared, "The same hands call every size")
    assert list(compared.to_frame()["bet"]) == [33, 75, 150]
    assert pickle.loads(pickle.dumps(compared)).to_dict(by_hand=True) == compared.to_dict(by_hand=True)
    assert "Minimum defence" in compared._repr_html_()


def test_each_size_may_have_its_own_calling_range():
    compared = rw.bet("TT", "KK, QQ", board=RIVER, pot=100, bet=[50, 200], calls=["KK, QQ", "KK:0.25"])
    assert [size.ev for size in compared.sizes] == pytest.approx([150, 125])
    assert (compared.best, compared.notes) == (0, ())
    with pytest.raises(rw.RangewiseError, match="one for each size"):
        rw.bet("TT", "KK, QQ", board=RIVER, pot=100, bet=[1, 2, 3], calls=["KK", "QQ"])


def test_a_repeated_bet_is_valued_twice_and_thousands_once():
    question = ("bet", "TT, 65s", "KK, QJ", "--board", RIVER, "--pot", "10k", "--calls", "KK")
    assert [size["bet"] for size in run(*question, "--bet", "5", "--bet", "10", "--json").json["sizes"]] == [5, 10]
    assert run(*question, "--bet", "7,300", "--json").json["bet"] == 7300
    shown = run(*question, "--bet", "50%,100%").stdout
    assert [row.split()[-4:] for row in shown.splitlines() if row.startswith("10,000")][1] == ["50.0%", "3", "4", "1.5"]


def test_two_sizes_that_read_as_one_huge_amount_get_a_note():
    assert has_note(rw.bet("TT", "KK", bet="50,100", **POLAR), "read as one amount")


@pytest.mark.parametrize(("size", "added"), [("100%", 140), ("50%", 80), ("3x", 80), (80, 80)])
def test_a_raise_is_a_call_and_then_a_share_of_the_pot(size, added):
    assert rw.bet("TT", "KK", bet=size, put_in=[10, 30], **POLAR).bet == added


@pytest.mark.parametrize("size", ["allin", "2x", "", [], "0%"])
def test_a_size_that_means_no_amount_is_refused(size):
    with pytest.raises(rw.RangewiseError, match=r"^bet"):
        rw.bet("TT", "KK", bet=size, **POLAR)


@pytest.mark.parametrize("money", [{}, {"put_in": [5, 25]}, {"rake": 0.05}])
def test_the_minimum_defence_and_the_balanced_bluffs_make_each_side_indifferent(money):
    question = {"board": RIVER, "pot": 100, "bet": 75, **money}
    found = rw.bet("TT, 65s", "KK", calls="KK", **question)
    assert (found.value_combos, found.bluff_combos) == (3, 4)
    assert rw.bet("6h5h", "KK", calls=f"KK:{found.minimum_defence:.12f}", **question).ev == pytest.approx(0, abs=1e-6)
    balanced = f"TT, 65s:{found.balanced_bluff_combos / 4:.12f}"
    caught = rw.call("KK", balanced, board=RIVER, pot=175, to_call=75 - found.to_call, rake=money.get("rake", 0))
    assert caught.ev == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
def test_each_hands_own_ev_and_the_value_combos_agree_with_brute_force(game):
    _, board, (own, other) = random_table(game, game, 2)
    calls = dict.fromkeys(list(other)[:3], 0.6)
    money = {"pot": 10, "bet": 7, "put_in": [1, 3]}
    found = rw.bet(text_of(own), text_of(other), board=board, game=game, calls=text_of(calls), **money)
    combos = {True: 0, False: 0}
    for hand, weight in own.items():
        calling = {each: other[each] for each in calls}
        if deals := list(brute_force.deals([{hand: 1}, calling], [board], (), game)):
            won = sum(chance * (share(hands, full, game, [0, 1]) - 0.5) for hands, full, chance in deals)
            combos[won > -1e-9] += weight
            wanted = bet_figures([{hand: 1}, other], board, game, 10, 7, calls, owed=2)
            [name] = (name for name, _ in rw.Range("".join(hand), game=game).items())
            gains = found.by_hand()
            assert (gains.evs[name], gains.check_evs[name]) == pytest.approx((wanted["ev"], wanted["check_ev"]))
    assert (found.value_combos, found.bluff_combos) == pytest.approx((combos[True], combos[False]))


def test_the_value_combos_of_a_wide_sampled_range_are_estimated():
    question = {"board": RIVER, "game": "omaha", "pot": 10, "bet": 7, "calls": "*"}
    exact = rw.bet("AK, 76", "TT99", **question)
    sampled = rw.bet("AK, 76", "TT99", **question, method="sample", error=0.01, seed=1)
    whole = exact.value_combos + exact.bluff_combos
    assert sampled.value_combos == pytest.approx(exact.value_combos, abs=0.08 * whole)


def test_a_shove_may_be_compared_with_folding():
    best, folding, calling = (rw.bet("*", "*", **SHOVE, compare_with=word) for word in ("best", "fold", "call"))
    assert best.gain == calling.gain == pytest.approx(best.ev - best.check_ev)
    assert folding.gain == pytest.approx(folding.ev)
    assert folding.required_fold_rate == folding.zero_ev_fold_rate
    assert dict(folding.by_hand()) == pytest.approx(dict(best.by_hand().evs))
    assert ("5s4s" in folding.by_hand().range, "5s4s" in best.by_hand().range) == (True, False)
    assert list(best.by_hand().to_frame()) == ["hand", "weight", "ev", "check_ev", "gain", "stderr"]
    with pytest.raises(rw.RangewiseError, match="compare_with is best, check, call or fold"):
        rw.bet("*", "*", **SHOVE, compare_with="limp")


def test_the_command_shows_each_hands_own_ev():
    question = ("bet", "*", "*", "--pot", "1.5", "--put-in", "0.5,1", "--bet", "9.5", "--calls", "35%")
    shown = run(*question, "--compare-with", "fold").stdout
    aces = next(row.split() for row in shown.splitlines() if row.startswith("AA "))
    assert float(aces[1]) == pytest.approx(rw.bet("AA", "*", **SHOVE).ev, abs=0.005)
    assert "over folding" in shown


def test_big_blinds_are_never_mixed_with_chips_unawares():
    assert rw.call("22", "AA", pot="12.5bb", to_call="5 BB", put_in=[0, "5bb"]).pot == 12.5
    chips = rw.call("22", "AA", pot="12.5bb", to_call="1k", big_blind=200)
    assert (chips.pot, chips.to_call, has_note(chips, "200 to the big blind")) == (2500, 1000, True)
    assert rw.bet("TT", "KK", board=RIVER, pot="10bb", bet="50%", calls="KK").bet == 5
    for mixed in ({"bet": 5}, {"bet": "5bb", "rake": 0.05, "rake_cap": 3}, {"bet": "5bb", "put_in": [1, 1]}):
        with pytest.raises(rw.RangewiseError, match=r"pot is 10bb, in big blinds, but .* as big_blind"):
            rw.bet("TT", "KK", board=RIVER, pot="10bb", calls="KK", **mixed)
    assert "--big-blind" in run("call", "22", "AA", "--pot", "10bb", "--to-call", "500").refusal


def test_a_preflop_percent_on_a_board_gets_a_note_and_the_strongest_share_does_not():
    question = {"board": "QcTc4s5d4h", "pot": 10, "bet": 10}
    assert has_note(rw.bet("AcQd", "*", calls="50%", **question), "strongest 50%")
    strongest = rw.bet("AcQd", "22+, A2+", calls="strongest 50%", **question)
    assert (strongest.fold_rate, strongest.notes) == (pytest.approx(0.5), ())
    assert "5s5h" in rw.Range(strongest.calling_hands)
    assert not re.search(r"\.[0-9]{5}", strongest.calling_hands)


def test_a_calling_range_in_a_file_is_read_against_the_opponents_hands(tmp_path):
    (tmp_path / "calls.txt").write_text("strongest 50%")
    question = ("bet", "AcQd", "QQ+, 76s", "--board", "QcTc4s5d4h", "--pot", "10", "--bet", "10", "--json")
    assert run(*question, "--calls", f"@{tmp_path / 'calls.txt'}").json["fold_rate"] == pytest.approx(0.5)
    with pytest.raises(rw.RangewiseError):
        rw.bet("AcQd", "QQ+", pot=10, bet=10, calls=f"@{tmp_path / 'calls.txt'}")


def test_the_hands_that_call_and_every_input_are_shown():
    money = ("--pot", "100", "--bet", "75", "--put-in", "0,20", "--rake", "5%", "--rake-cap", "3")
    question = ("bet", "Ah5h", "AK, KK, TT", "--board", RIVER, "--calls", "top_pair+", *money)
    data, shown = run(*question, "--json").json, " ".join(run(*question).stdout.split())
    assert (data["calls"], data["calling_hands"]) == ("top_pair+", "TT, AKs, AKo")
    assert (data["calling_combos"], data["folding_combos"]) == (11, 6)
    assert (data["put_in"], data["rake_fraction"], data["rake_cap"]) == ([0, 20], 0.05, 3)
    for words in ("top pair or better", "11 of 17 combos: TT, AKs", "villain: AK, KK, TT", "villain 20", "5%, up to 3"):
        assert words in shown


@pytest.mark.parametrize(
    ("money", "noted"),
    [({"bet": 100}, False), ({"bet": 101}, True), ({"bet": 140, "put_in": [0, 20]}, False), ({"bet": "150%"}, True)],
)
def test_an_omaha_bet_over_the_pot_gets_a_note(money, noted):
    assert has_note(rw.bet(*OMAHA_HANDS, pot=100, calls="*", **money, **OMAHA), "pot limit") == noted
    assert not has_note(rw.bet("TT", "KK", **money, **POLAR), "pot limit")


@pytest.mark.parametrize(
    ("question", "others", "noted"),
    [
        ({"pot": 200, "to_call": 100}, [], False),
        ({"pot": 201, "to_call": 101}, [], True),
        ({"pot": 300, "to_call": 50, "put_in": [0, 200]}, [], True),
        ({"pot": 600, "to_call": 300, "put_in": [100, 400]}, [], False),
        ({"pot": 600, "to_call": 400}, ["9s9h7s7h"], False),
        ({"pot": 400, "to_call": 150, "put_in": [0, 150, 150]}, ["9s9h7s7h"], True),
        ({"pot": 5, "to_call": 3.5, "board": None}, [], False),
        ({"pot": 101.5, "to_call": 100, "board": None}, [], True),
    ],
)
def test_calling_an_omaha_bet_over_the_pot_gets_a_note(question, others, noted):
    assert has_note(rw.call(*OMAHA_HANDS, *others, **OMAHA | question), "pot limit") == noted


def test_unlike_hands_are_not_called_equally_strong():
    shown = " ".join(
        run("call", "KK, 55", "AA, K6s", "--board", "Ac Td 8s 3d 2c", "--pot", "9", "--to-call", "3").stdout.split()
    )
    assert "beat and lose to the same opposing hands" in shown
