import copy
import math
import pickle
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from peak_memory import peak_bytes
from random_ranges import range_of, scattered_range
from rangewise import Range, RangewiseError
from rangewise.cards.games import GAMES


def test_counts_weights_and_probabilities():
    r = Range("AA@2, 22@1")
    assert (len(r), r.combos, r.game, r.notes) == (12, 0.18, "holdem", ())
    assert r.weight("AsAh") == r.weight("ah as") == 0.02
    assert r.probability("AsAh") == pytest.approx(2 / 18)
    assert r.weight("KsKh") == r.probability("KsKh") == Range("*!*").probability("KsKh") == 0
    assert "2d2c" in r
    assert "3d2c" not in r


def test_items_run_from_the_highest_cards_down():
    r = Range("AKs, 2d2c:0.5")
    assert list(r.items()) == [("AsKs", 1), ("AhKh", 1), ("AdKd", 1), ("AcKc", 1), ("2d2c", 0.5)]
    assert list(r) == [hand for hand, _ in r.items()]


@pytest.mark.parametrize("hand", ["As", "AsKhQd", "AsAs", "AKQ", "AAs", "QQ+", 7, None])
def test_weight_needs_one_whole_hand(hand):
    with pytest.raises(RangewiseError):
        Range("AA").weight(hand)


def test_cards_are_removed_by_without_and_by_the_board():
    assert list(Range("AA").without("As Kd")) == ["AhAd", "AhAc", "AdAc"]
    assert Range("AA, KK:0.5", board="As Kd 2c") == Range("AA, KK:0.5").without(["As", "Kd", "2c"])
    assert len(Range("*", game="omaha", board="As Kd 2c")) == math.comb(49, 4)


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha6"])
@pytest.mark.parametrize("seed", range(4))
def test_algebra_agrees_with_dictionaries(game, seed):
    a = scattered_range(seed, game, hands=300)
    shared = {tuple(_cards(hand)): 0.4 for hand in list(a)[::3]}
    b = range_of(shared | {tuple(_cards(hand)): 0.9 for hand in scattered_range(seed + 9, game, hands=20)}, game)
    left, right = dict(a.items()), dict(b.items())
    for result, rule in (
        (a | b, max),
        (a & b, min),
        (a * b, lambda x, y: x * y),
        (a - b, lambda x, y: max(x - y, 0)),
        (b - a, lambda x, y: max(y - x, 0)),
        (a * 3, lambda x, _: min(3 * x, 1)),
    ):
        expected = {hand: rule(left.get(hand, 0), right.get(hand, 0)) for hand in left | right}
        assert dict(result.items()) == pytest.approx({hand: weight for hand, weight in expected.items() if weight})


def _cards(hand):
    return [
        4 * "23456789TJQKA".index(rank) + "cdhs".index(suit) for rank, suit in zip(hand[::2], hand[1::2], strict=True)
    ]


def test_algebra_with_everything_and_nothing():
    some, half, nothing = Range("AA, KK:0.25"), Range("*") * 0.5, Range("*!*")
    assert some & half == Range("AA:0.5, KK:0.25")
    assert some * half == Range("AA:0.5, KK:0.125")
    assert some - half == Range("AA:0.5")
    assert (some | half).combos == 6 + 1320 / 2
    assert (half - some).combos == 6 * 0.25 + 1314 / 2
    assert some | nothing == some - nothing == some
    assert some & nothing == nothing - some == some * 0 == half * 0 == half - half == nothing
    assert not nothing


def test_text_will_do_for_either_operand():
    assert Range("AA") | "KK" == "KK" | Range("AA") == Range("KK+")
    assert "QQ+" - Range("KK") == Range("AA, QQ")


def test_any_kind_of_number_scales():
    assert 0.5 * Range("AA") == np.float64(0.5) * Range("AA") == Range("AA") * Fraction(1, 2) == Range("AA:0.5")


def test_scaling_past_one_says_so():
    assert "held at 1" in (Range("AA:0.5, KK:0.1") * 4).notes[0]
    assert (Range("AA:0.1") * 10).notes == ()


@pytest.mark.parametrize("factor", [-1, math.nan, math.inf, 10**400])
def test_a_factor_is_finite_and_not_negative(factor):
    with pytest.raises(RangewiseError, match="finite"):
        Range("AA") * factor


def test_games_cannot_be_mixed():
    with pytest.raises(RangewiseError, match="omaha"):
        Range("AA") | Range("AA", game="omaha")
    assert Range("AA") != Range("AA", game="shortdeck")
    assert Range(Range("AA", game="plo")).game == "omaha"


def test_subtraction_leaves_no_float_noise():
    assert not Range("AA:0.1") * 3 - "AA:0.3"
    assert str(Range("AA") - "AA:0.999999") == "AA:1e-06"
    assert (Range("AA:3e-20") - "AA:1e-20").weight("AsAh") == pytest.approx(2e-20, rel=1e-12, abs=0)


@pytest.mark.parametrize("scale", [1, 1e-7, 1e-30])
def test_equality_and_hash_use_twelve_digits(scale):
    def aces(weight):
        return range_of({(50, 51): weight * scale, (0, 1): 1})

    assert aces(0.3) == aces(0.1 + 0.2) == aces(0.3000000000001)
    assert len({aces(0.3), aces(0.1 + 0.2), aces(0.3000000000001)}) == 1
    assert aces(0.3) != aces(0.300000000001)


def test_a_shared_weight_equals_nearly_equal_weights():
    uneven = range_of({(50, 51): 0.3, (0, 1): 0.1 + 0.2})
    assert {uneven} == {Range("AsAh:0.3, 2d2c:0.3")}
    assert uneven != "AsAh:0.3, 2d2c:0.3"


def test_a_range_cannot_be_changed():
    r = Range("AA")
    for name in ("game", "_weights", "other"):
        with pytest.raises(AttributeError):
            setattr(r, name, None)
    with pytest.raises(AttributeError):
        del r._weights


def test_pickles_and_copies_keep_weights_and_notes():
    r = Range("76s+, AA:0.5")
    for twin in (pickle.loads(pickle.dumps(r)), copy.deepcopy(r)):
        assert (twin, twin.notes) == (r, r.notes)
    assert r.notes


def test_samples_follow_the_weights_and_repeat_with_a_seed():
    r = Range("AsAh, KsKh:0.5, 2d2c:0.1")
    drawn = r.sample(32_000, seed=1)
    assert drawn == r.sample(32_000, seed=1) != r.sample(32_000, seed=2)
    assert Counter(drawn) == pytest.approx({"AsAh": 20_000, "KsKh": 10_000, "2d2c": 2_000}, abs=350)
    assert set(Range("AKs").sample(200, seed=1)) == set(Range("AKs"))
    assert r.sample(0) == []


@pytest.mark.parametrize(("count", "seed"), [(-1, 1), (1.5, 1), ("3", 1), (True, 1), (10**12, 1), (1, -1), (1, "x")])
def test_bad_sample_arguments_are_refused(count, seed):
    with pytest.raises(RangewiseError):
        Range("AA").sample(count, seed=seed)


def test_an_empty_range_cannot_be_sampled():
    with pytest.raises(RangewiseError, match="empty"):
        Range("*!*").sample(1)


@pytest.mark.parametrize("source", [None, 5, b"AA", ["AA"]])
def test_only_text_makes_a_range(source):
    with pytest.raises(RangewiseError, match="a range is text"):
        Range(source)


@pytest.mark.parametrize("game", GAMES)
def test_a_short_repr_pastes_back(game):
    for r in (scattered_range(1, game, hands=3), Range("*", game=game) * 0.5, Range("*!*", game=game)):
        assert eval(repr(r)) == r


def test_a_long_repr_is_a_summary():
    assert repr(scattered_range(1, "omaha", weights=[0.5])) == "<Range of 40 omaha hands, 20 combos>"


def test_known_hands_and_everything_cost_no_memory_in_six_card_omaha():
    def work():
        hand, everything = Range("AsKsQhJh2d2c", game="omaha6"), Range("*", game="omaha6")
        for r in (hand | everything, hand & everything, everything * 0.5, hand | "AhKhQsJs3d3c"):
            assert pickle.loads(pickle.dumps(r)) == r
            assert hash(r) == hash(eval(repr(r)))
        assert not hand - everything
        assert len(everything.sample(5, seed=1)) == 5
        assert everything.weight("AsKsQhJh2d2c") == 1

    assert peak_bytes(work) < 2**21


def test_ordinary_text_loads_no_format():
    script = (
        "import sys, rangewise as rw\n"
        "for text in ('22+, AKs:0.5', '75:0.5', '15%', '(AA, KK)!As', 'AhKh: 0.095', 'AA@2, 22@1'): rw.Range(text)\n"
        "print([name for name in sys.modules if name.startswith('rangewise.formats')])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("text", "game"), [("QQ+, AKs:0.3, 2d2c:1e-30", "holdem"), ("AAKK:0.5", "omaha"), ("*!*", "6+")]
)
def test_a_range_is_rebuilt_from_its_own_data(text, game):
    r = Range(text, game=game)
    for data in (r.items(), list(r.items()), dict(r.items()), r.to_frame().set_index("hand")["weight"]):
        assert Range(data, game=game) == r


def test_weights_by_hand_take_any_term_and_any_number():
    data = {"QQ+": 1, "AKs": Fraction(1, 2), ("2d", "2c"): np.float32(0.25), "set": True, "72o": 0}
    assert Range(data, board="Js 7d 3c") == Range("QQ+, AKs:0.5, 2d2c:0.25, JJ, 77, 33", board="Js 7d 3c")
    assert Range("KK+") * {"AA": 0.5} == Range("AA:0.5")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ({"AA": 75}, "'AA' must be from 0 to 1"),
        ({"AA": math.nan}, "'AA' must be from 0 to 1"),
        ({"AA": "1"}, "must be a number"),
        ({"AA": 1, "AsAs": 1}, "twice"),
        ({0: 1}, "keys such as"),
        (["AA", "KK"], "not list of str"),
    ],
)
def test_bad_weights_by_hand_are_refused(data, problem):
    with pytest.raises(RangewiseError, match=problem):
        Range(data)


def test_a_class_has_the_mean_weight_of_its_live_hands():
    r = Range("AsKs, AhKh:0.5, QQ:0.1")
    assert (r.weight("AKs"), r.weight("ka"), r.weight("QQ"), r.weight("AKo")) == (1.5 / 4, 1.5 / 16, 0.1, 0)
    assert r.probability("AKs") == pytest.approx(1.5 / 2.1)
    assert ("AK" in r, "AKo" in r) == (True, False)
    assert Range("AKs", board="As 7d 2c").weight("AKs") == 1
    assert Range("AA", board="As Ad Ac").weight("AA") == 0
    assert Range("AA:0.5", game="omaha").weight("AAKK") == 0.5


def test_every_operator_reads_text_on_the_board():
    def on(text, board="Qc Tc 4s"):
        return Range(text, board=board)

    r = on("JJ+")
    assert r * "set" == "set" * r == r & "set" == on("QQ")
    assert (r - "set", "set" - r, r | "set") == (on("JJ, KK+"), on("TT, 44"), on("TT+, 44"))
    for same in (Range(r), pickle.loads(pickle.dumps(r)), r * 1, r.without("As"), Range("*") & r):
        assert same & "set" == on("QQ")
    assert r | Range("TT") == r | "TT" == on("TT+")
    assert r & on("*", "Qc Tc 4s Jd") & "set" == on("QQ, JJ", "Qc Tc 4s Jd")
    with pytest.raises(RangewiseError, match="board"):
        (r | on("*", "2c 3c 5d")) & "set"
