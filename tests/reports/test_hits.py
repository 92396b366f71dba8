import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest

import brute_force
import rangewise as rw
from plain_holdings import holdings

# With these out of a short deck, few enough cards are left to deal every board by hand.
MANY_DEAD = "6c6d6h6s 7c7d7h7s 8c8d8h8s 9c9d9h9s TcTdThTs"


def weighted(text, game):
    return {brute_force.split(hand): weight for hand, weight in rw.Range(text, game=game).items()}


def deals(texts, board, dead, game, size):
    """Every (hands, board of `size` cards, weight); the turn and the river are dealt in turn."""
    ranges, board = [weighted(text, game) for text in texts], brute_force.split(board)
    for hands in product(*ranges):
        used = [*board, *brute_force.split(dead), *(card for hand in hands for card in hand)]
        if len(set(used)) == len(used):
            weight = prod(weights[hand] for weights, hand in zip(ranges, hands, strict=True))
            for new in combinations([card for card in brute_force.deck(game) if card not in used], size - len(board)):
                for last in range(len(new)) if size == 5 and new else [0]:
                    yield hands, board + new[:last] + new[last + 1 :] + new[last : last + 1], weight


def chances_of(street):
    return street.made | street.draws | street.other


@pytest.mark.parametrize(
    ("game", "texts", "board", "dead", "street"),
    [
        ("holdem", ["AcJc, 9h8h:0.3", "AA:0.5, KcQc"], "Qh Tc 4c", "2d", "turn"),
        ("shortdeck", ["AKs:0.5, QQ", "KQs:0.2, AA"], "", MANY_DEAD + " JcJdJhJs", "flop"),
        (
            "shortdeck",
            ["AhKh, QsTs:0.5", "AA", "KK"],
            "Jh 9h 9c",
            "6c6d6h6s 7c7d7h7s 8c8d8s 9d9s JcJdJs TcTd Qc",
            "river",
        ),
        ("omaha-hilo", ["As2s5hKd"], "3s 8s Kc", "", "turn"),
    ],
)
def test_exact_chances_agree_with_dealing_every_board(game, texts, board, dead, street):
    dealt = Counter()
    for hands, cards, weight in deals(texts, board, dead, game, {"flop": 3, "turn": 4, "river": 5}[street]):
        dealt[hands[0], cards] += weight
    expected = Counter()
    for (hand, cards), weight in dealt.items():
        expected.update(dict.fromkeys(holdings(hand, cards, game), weight / dealt.total()))
    found = getattr(rw.hits(*texts, board=board, dead=dead, game=game, method="exact"), street)
    assert {word: chance for word, chance in chances_of(found).items() if chance} == pytest.approx(expected)


def test_the_chances_that_players_know_by_heart():
    suited, pair = rw.hits("AKs", threads=1), rw.hits("5c5d", dead="2c", method="sample", trials=10)
    assert suited.exact
    assert suited.flop["flush+"] - suited.flop["full_house"] - suited.flop["quads"] == pytest.approx(165 / 19600)
    assert suited.flop["flush_draw"] == pytest.approx(comb(11, 2) * 39 / 19600)
    assert suited.river["quads"] == pytest.approx(2 * comb(47, 2) / comb(50, 5))
    assert (pair.exact, pair.flop.trials, pair.flop["pocket_pair"]) == (False, 10, 1)


@pytest.mark.parametrize(
    ("game", "texts", "board"),
    [("holdem", ["AK, 98s:0.4", "AA, KK:0.1", "AK"], "Qc Tc 4s"), ("omaha", ["AAKK$ds", "AJT9$ds"], "Qc Tc 4s")],
)
def test_sampled_chances_lie_within_their_error_of_exact_ones(game, texts, board):
    exact = rw.hits(*texts, board=board, game=game, method="exact")
    sampled = rw.hits(*texts, board=board, game=game, method="sample", trials=3000, seed=1)
    for street in ("flop", "turn", "river"):
        ours, theirs = getattr(sampled, street), getattr(exact, street)
        assert chances_of(ours) == pytest.approx(chances_of(theirs), abs=4 * ours.stderr)
    assert sampled.distribution.curve == pytest.approx(exact.distribution.curve, abs=4 * sampled.distribution.stderr)


def test_a_range_too_wide_to_list_is_sampled():
    found = rw.hits("*", game="omaha5", trials=20_000, seed=1)
    unpaired = comb(13, 5) * 4**5 / comb(52, 5)
    assert found.flop["pocket_pair"] == pytest.approx(1 - unpaired, abs=4 * found.flop.stderr)


@pytest.mark.parametrize(
    ("game", "texts", "board", "dead"),
    [
        ("holdem", ["AcJc, 9h8h:0.3", "AA:0.5, KcQc"], "Qh Tc 4c 2d", ""),
        ("shortdeck", ["AhKh, AsKs", "QQ:0.5, AQs"], "", MANY_DEAD + " JcJdJhJs"),
    ],
)
def test_the_distribution_agrees_with_playing_out_every_board(game, texts, board, dead):
    size = max(3, len(brute_force.split(board)) + 1)
    weights = Counter()
    for hands, cards, weight in deals(texts, board, dead, game, size):
        weights[hands[0], frozenset(cards)] += weight
    opponent, gone = weighted(texts[1], game), brute_force.split(dead)
    equities = np.array(
        [brute_force.equity([{hand: 1}, opponent], tuple(cards), gone, game)[0]["equity"] for hand, cards in weights]
    )
    chances = np.array(list(weights.values())) / weights.total()
    found = rw.hits(*texts, board=board, dead=dead, game=game).distribution
    assert found.exact
    assert found.curve == pytest.approx([chances[equities >= level / 100 - 1e-12].sum() for level in range(101)])
    assert found.at_least(0.315) == pytest.approx(chances[equities >= 0.315].sum())
    assert found.equity == pytest.approx(rw.equity(*texts, board=board, dead=dead, game=game)[0].equity)


def test_a_seed_gives_one_answer_on_any_threads_or_executor():
    def sampled(**how):
        return rw.hits("AK, 22+", "*", board="Qc Tc 4s 2d", method="sample", trials=300, seed=5, **how)

    with ThreadPoolExecutor(2) as executor:
        assert sampled(threads=1) == sampled(threads=3) == sampled(executor=executor)


def test_a_result_is_plain_data_and_reports_progress():
    seen = []
    found = rw.hits("AhKh", "QQ", board="Qh 7h 2c 3d", progress=seen.append)
    data = json.loads(json.dumps(found.to_dict(), allow_nan=False))
    assert (data["flop"], data["river"]["street"], len(data["distribution"]["curve"])) == (None, "river", 101)
    assert seen == sorted(seen)
    assert seen[-1] == 1
    assert pickle.loads(pickle.dumps(found)).river["flush+"] == found.river["flush+"]


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["*!*"], {}, "player 1 has no hands"),
        (["AA", "AA", "AA"], {}, "need the same cards"),
        (["AK"], {"board": "xxx"}, "pattern"),
        (["AK", "QQ"], {"board": "2c 3c 4c 5c 9d"}, "no street follows the river"),
        (["*"], {"game": "omaha", "method": "exact"}, "past the limit"),
        (["AK"], {"error": 5}, "error must be"),
    ],
)
def test_bad_questions_are_refused(texts, options, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.hits(*texts, **options)


@pytest.mark.parametrize("level", [31, -0.1, float("nan"), "most", True])
def test_an_equity_must_be_a_fraction(level):
    with pytest.raises(rw.RangewiseError, match="an equity must be"):
        rw.hits("AhKh", "QQ", board="Qh 7h 2c 3d").distribution.at_least(level)
