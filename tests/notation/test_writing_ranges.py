import random
import re

import numpy as np
import pytest

from random_ranges import scattered_range, two_card_range
from rangewise import Range
from rangewise.cards.classes import hand_classes
from rangewise.cards.games import GAMES
from rangewise.cards.weights import HandWeights
from rangewise.notation.writing import omaha
from rangewise.notation.writing.weights import rounded, weight_text
from rangewise.ranges.range import range_from


def assert_reads_back(r):
    again = Range(str(r), game=r.game)
    assert again == r
    assert again.notes == ()


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("AA,KK,QQ", "QQ+"),
        ("99,88,77,22", "99-77, 22"),
        ("AJ+", "AJs+, AJo+"),
        ("A2s,A3s,A4s,A5s", "A5s-A2s"),
        ("87s,76s,65s", "87s, 76s, 65s"),
        ("AA,KK:0.5,QQ:0.5", "AA, KK-QQ:0.5"),
        ("AA@2, 22@1", "AA:0.02, 22:0.01"),
        ("AKs!As, KK", "KK, AhKh, AdKd, AcKc"),
        ("QQ:1e-05", "QQ:1e-05"),
        ("22+, 32+, A, *", "*"),
        ("*:0.5", "*:0.5"),
        ("AA:KK", "*!*"),
    ],
)
def test_holdem_text(text, printed):
    assert str(Range(text)) == printed


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("AA", "AA"),
        ("AA, KK:0.5", "AA, KK[K-2]:0.5"),
        ("*!AA:0.5", "*!AA:0.5"),
        ("*!(AA, KK$ds)", "*!(AA, KK:xxyy)"),
        ("AA$ds", "AA:xxyy"),
        ("$ds", "*:xxyy"),
        ("*!A", "*!A"),
        ("AKQJ, AKQT, AKQ9", "AKQ[J-9]"),
        ("AxKxQy2z", "AxKxQy2z"),
        ("AsKsQh2d", "AsKsQh2d"),
        ("(AA, KK)!Qs!2d", "(AA, KK)![Qs,2d]"),
        ("Ahh", "*:hh:Ah"),
    ],
)
def test_omaha_text(text, printed):
    r = Range(text, game="omaha")
    assert str(r) == printed
    assert_reads_back(r)


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize("seed", range(20))
def test_two_card_text_reads_back(game, seed):
    assert_reads_back(two_card_range(seed, game))


@pytest.mark.parametrize("game", GAMES)
def test_scattered_hands_read_back(game):
    assert_reads_back(scattered_range(3, game))


@pytest.mark.parametrize("seed", range(16))
def test_mixed_omaha_patterns_read_back(seed):
    rng = random.Random(seed)
    pieces = ["AA", "RROO", "KQJT-", "Axx*", "hh", "Kss*", "$ds", "T98", "A2", "AsKh", "JJ$ss", "xyzw", "2s", "QQQ"]
    r = Range(rng.choice(pieces), game="omaha")
    for _ in range(3):
        other = Range(rng.choice(pieces), game="omaha") * rng.choice([1, 1, 0.5, 1 / 3])
        r = rng.choice([r | other, r | other, r - other])
    assert_reads_back(r.without(rng.sample(range(52), rng.choice([0, 3, 5]))))


def test_a_percent_range_on_a_board_is_written_in_classes():
    r = Range("15%", game="omaha", board="Qc Tc 4s")
    assert len(str(r)) < len(r) / 2
    assert_reads_back(r)


@pytest.mark.parametrize(("game", "text"), [("omaha5", "AA$ds, KQJT9:0.5"), ("omaha6", "AAKKQQ, AxKxQyJy2z3z:0.5")])
def test_larger_hands_are_written_in_patterns(game, text):
    r = Range(text, game=game).without("Js")
    assert len(str(r)) < 80
    assert_reads_back(r)


def test_classes_past_the_limit_on_terms_are_written_hand_by_hand(monkeypatch):
    monkeypatch.setattr(omaha, "_TERM_BUDGET", 40)
    monkeypatch.setattr(omaha, "_QUICK_LIST_HANDS", 0)
    game = GAMES["omaha"]
    classes = hand_classes(game)
    by_class = np.zeros(len(classes))
    by_class[::100] = np.linspace(0.1, 1, len(by_class[::100]))
    r = range_from(HandWeights.from_dense(game, classes.spread(by_class)))
    single_hands = [term for term in str(r).split(", ") if re.match("([2-9TJQKA][cdhs]){4}", term)]
    assert 0 < len(str(r).split(", ")) - len(single_hands) <= 40 < len(single_hands)
    assert_reads_back(r)


@pytest.mark.parametrize("weight", [1e-300, 1e-323, 5e-324])
def test_single_hands_of_the_tiniest_weights_do_not_count_as_terms(weight):
    r = Range(f"AsAhKd2c:{weight_text(weight)}," * 10_001, game="omaha")
    assert list(r.items()) == [("AsAhKd2c", weight)]


def test_a_rounded_weight_is_the_float_that_its_text_reads_as():
    rng = np.random.default_rng(1)
    weights = np.concatenate([10 ** rng.uniform(-30, 0, 5000), [1, 0.1, 0.09999999999999999, 5e-324, 1e-11]])
    tidy = rounded(weights)
    assert [float(weight_text(weight)) for weight in tidy] == tidy.tolist() == rounded(tidy).tolist()
    assert np.allclose(tidy, weights, rtol=5.1e-12, atol=0)
