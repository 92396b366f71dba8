from itertools import combinations

import pytest

from range_texts import count, hands, marked, read, refusal, weight

both_notations = pytest.mark.parametrize("notation", ["generic", "auto"])


@both_notations
@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("AK@0", "@0", "1 to 100"),
        ("JT@105", "@105", "1 to 100"),
        ("JT@1.5", "@1.5", "1 to 100"),
        ("JT@", "@", "1 to 100"),
        ("AK@10, JT", "JT", "JT@100"),
        ("AsKs@10,JsTs,9s8s", "JsTs", "JsTs@100"),
        ("(AK@10, JT)@5", "JT", "JT@100"),
        ("AA@10:xx", ":", "ends its term"),
        ("AA@10@5", "@5", "one weight"),
        ("(AK-A2@10) : (xx@5)", "(AK-A2@10)", "weighted part"),
        ("(AK@10)!(JT@2)", "(AK@10)", "weighted part"),
        ("AK!(AsKs@2)", "(AsKs@2)", "weighted part"),
    ],
)
def test_misplaced_at_weights_are_refused(text, place, words, notation):
    error = refusal(text, notation=notation)
    assert marked(error) == place
    assert words in str(error)


@both_notations
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AA:xx@10,KQ !xy@5", {"KsQs": 0.05, "KsQh": 0, "AsAh": 0}),
        ("(AK,JT,23) @10, JT@4", {"JsTh": 0.1, "3s2s": 0.1}),
        ("AK:xx!ss@10, KK@2", {"AhKh": 0.1, "AsKs": 0, "AsKh": 0, "KsKh": 0.02}),
        ("AK-A2:xx@10", {"Ah5h": 0.1, "Ah5d": 0}),
        ("AK!JT@10", {"AhKd": 0.1}),
        ("AA-22@5, AA@10", {"AsAh": 0.1, "KsKh": 0.05}),
        ("(AA-22@2) @4, AA@1", {"AsAh": 0.04, "2s2h": 0.04}),
        ("(AA@10)@4", {"AsAh": 0.1}),
        ("(AsAh@10,AsAd@2)@4", {"AsAh": 0.1, "AsAd": 0.04}),
        ("(AA@10), (KK@5)", {"AsAh": 0.1, "KsKh": 0.05}),
        ("*@3,AsKs@2,AhKh@7", {"AsKs": 0.03, "AhKh": 0.07, "7c2d": 0.03}),
    ],
)
def test_at_weights(text, expected, notation):
    assert {hand: weight(text, hand, notation=notation) for hand in expected} == expected
    assert not [note for note in read(text, notation=notation).notes if "frequenc" in note]


@both_notations
def test_the_largest_weight_wins_in_omaha(notation):
    text = "AA**@10, KK**@5"
    assert [weight(text, hand, "omaha", notation=notation) for hand in ("KsKhAsAh", "KsKh2s3h")] == [0.1, 0.05]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AA:0.5", {"AsAh": 0.5}),
        ("AhKh: 0.095", {"AhKh": 0.095}),
        ("QQ:1e-05", {"QsQh": 1e-5}),
        ("QQ:1e-300", {"QsQh": 1e-300}),
        ("QQ:1,JJ:1.0,TT:0,99:1.000e+00", {"QsQh": 1, "JsJh": 1, "TsTh": 0, "9s9h": 1}),
        ("(AK,AQ:0.5):.5", {"AsKh": 0.5, "AsQh": 0.25}),
        ("(AsKs,AsQs:0.5):.5, 22", {"AsKs": 0.5, "AsQs": 0.25, "2s2h": 1}),
        ("AK:xx!ss:0.5", {"AhKh": 0.5, "AsKs": 0}),
        ("AA:0.5 KK:0.25", {"AsAh": 0.5, "KsKh": 0.25}),
    ],
)
def test_frequencies(text, expected):
    assert {hand: weight(text, hand) for hand in expected} == expected
    assert read(text).notes == ()


@pytest.mark.parametrize(
    "text",
    ["AA:0.2,QQ+:0.5", "(AA:0.5),(QQ+:0.2)", "AsAh:0.5,AhAs:0.1", "AsAh:0,RR:0.5", "AsAh:0.5,RR:0", "(*:0.5),*:0.1"],
)
def test_two_frequencies_for_one_hand_get_a_note(text):
    assert weight(text, "AsAh") == 0.5
    (note,) = read(text).notes
    assert "AsAh" in note
    assert "larger" in note


def test_the_same_frequency_twice_gets_no_note():
    assert read("AA:0.5,(QQ+):0.5,AsAh:0.50").notes == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("AA:0.5,KK@5", "cannot be mixed"),
        ("(AsAh@5):0.5", "cannot be mixed"),
        ("AA:0.5:xx", "ends its term"),
        ("AA:0.5:0.5", "one weight"),
        ("AA:1.5", "from 0 to 1"),
        ("AA:-0.5", "from 0 to 1"),
        ("AA:1e999", "from 0 to 1"),
        ("AA:1e-999", "too small"),
        ("(AA:1e-200):1e-200", "too small"),
        ("AA:nan", "not a hand"),
    ],
)
def test_bad_frequencies_are_refused(text, words):
    assert words in refusal(text).problem


def test_a_frequency_of_zero_leaves_the_hand_out():
    assert count("AA:0") == count("*:0", "omaha") == count("AA:0", "omaha") == 0
    assert hands("AA:0,AsKsQsJs", "omaha") == {"AsKsQsJs": 1}


def test_more_weights_than_a_byte_can_number():
    classes = list(combinations("AKQJT98765432", 4))[:300]
    text = ",".join(f"{''.join(ranks)}:{number / 1000}" for number, ranks in enumerate(classes, 1))
    assert weight(text, "".join(rank + "s" for rank in classes[-1]), "omaha") == 0.3
