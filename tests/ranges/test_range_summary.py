import json
from collections import Counter

import numpy as np
import pytest

from rangewise import Range
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import GAMES, HOLDEM
from rangewise.cards.grid import cell_means, grid_layout
from rangewise.cards.hands import hand_index, hand_names
from rangewise.cards.weights import HandWeights
from rangewise.ranges.range import range_from
from rangewise.ranges.summary import summarize


def summary_of(text, board="", dead="", game="holdem"):
    return summarize(Range(text, game=game).hand_weights, parse_cards(board), parse_cards(dead))


def cells_of(summary):
    return {cell.name: cell for row in summary.grid for cell in row}


def random_weights(game, count):
    random = np.random.default_rng(7)
    hands = {hand_index(random.choice(game.deck, game.hole_cards, replace=False).tolist()) for _ in range(count)}
    return HandWeights.from_hands(game, np.array(sorted(hands)), random.uniform(0.01, 1, len(hands)))


@pytest.mark.parametrize(("game", "side"), [("holdem", 13), ("shortdeck", 9)])
def test_every_hand_is_in_the_one_cell_that_names_it(game, side):
    layout = grid_layout(GAMES[game])
    assert [len(row) for row in layout] == [side] * side
    seen = []
    for down, row in enumerate(layout):
        for across, (name, hands) in enumerate(row.items()):
            assert name[2:] == ("s" if across > down else "o" if across < down else "")
            for hand in hand_names(hands, 2):
                assert name == hand[0] + hand[2] + ("" if hand[0] == hand[2] else "s" if hand[1] == hand[3] else "o")
                seen.append(hand)
    assert len(seen) == len(set(seen)) == GAMES[game].hand_count


def test_counts_leave_out_board_and_dead_cards():
    summary = summary_of("QQ, AKs:0.5", board="Qc Tc 4s", dead="As")
    assert (summary.hands, summary.combos, summary.blocked) == (6, 4.5, 3.5)
    assert summary.share == pytest.approx(4.5 / (48 * 47 / 2))


def test_a_cell_is_as_full_as_its_hands_that_can_still_be_dealt():
    cells = cells_of(summary_of("QQ, AKs:0.5, JhTh", board="Qc Tc 4s"))
    assert (cells["QQ"].weight, cells["QQ"].possible, cells["QQ"].blocked) == (1, 3, ("QsQc", "QhQc", "QdQc"))
    assert (cells["AKs"].weight, cells["AKs"].combos, cells["AKs"].is_mixed) == (0.5, 2, False)
    assert (cells["JTs"].weight, cells["JTs"].is_mixed) == (pytest.approx(1 / 3), True)
    assert (cells["72o"].weight, cells["72o"].possible, cells["72o"].is_mixed) == (0, 12, False)


def test_a_cell_with_no_hand_left_is_blocked():
    queens = cells_of(summary_of("QQ", board="Qc Qd Qs"))["QQ"]
    assert (queens.weight, queens.possible, len(queens.blocked)) == (0, 0, 6)


def test_the_cells_add_up_to_the_range():
    summary = summarize(random_weights(HOLDEM, 600), parse_cards("Qc Tc 4s"), parse_cards("2d"))
    assert sum(cell.combos for cell in cells_of(summary).values()) == pytest.approx(summary.combos)
    assert sum(summary.holdings["made"].values()) == pytest.approx(summary.combos)


def test_holdings_list_only_what_is_held():
    holdings = summary_of("QQ, AcKc, AQo:0.5", board="Qc Tc 4s").holdings
    assert holdings["made"] == {"set": 3, "top_pair": 4.5, "ace_high": 1}
    assert holdings["draws"]["nut_flush_draw"] == 1


@pytest.mark.parametrize("game", ["omaha", "omaha5", "omaha6-hilo"])
def test_shapes_agree_with_counting_each_hand(game):
    weights = random_weights(GAMES[game], 1500)
    suits, pairs = Counter(), Counter()
    for hand, weight in range_from(weights).items():
        lengths = sorted((count for count in Counter(hand[1::2]).values() if count > 1), reverse=True)
        one_suit = {(): "rainbow", (2,): "single_suited", (3,): "three_of_a_suit"}.get(tuple(lengths), "four_of_a_suit")
        suits[{2: "double_suited", 3: "triple_suited"}.get(len(lengths), one_suit)] += weight
        copies = list(Counter(hand[::2]).values())
        paired = ["unpaired", "one_pair", "two_pairs", "three_pairs"][copies.count(2)]
        pairs["three_of_a_rank" if max(copies) > 2 else paired] += weight
    shapes = summarize(weights).shapes
    assert shapes["suits"] == pytest.approx(suits)
    assert shapes["pairs"] == pytest.approx(pairs)


def test_sample_hands_are_live_and_the_same_every_time():
    weights = random_weights(GAMES["omaha"], 300)
    sample = summarize(weights, dead=parse_cards("As Ah Ks")).sample
    assert len(sample) == 12
    assert sample.items() <= dict(range_from(weights).without("As Ah Ks").items()).items()
    assert list(sample) == list(summarize(weights, dead=parse_cards("As Ah Ks")).sample)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_an_empty_range_has_a_summary(game):
    nothing = HandWeights.from_hands(GAMES[game], np.array([], dtype=np.int32))
    data = json.loads(json.dumps(summarize(nothing, parse_cards("Qc Tc 4s")).to_dict(), allow_nan=False))
    assert (data["hands"], data["combos"], data["share"], data["holdings"]["made"]) == (0, 0, 0, {})


def test_a_cells_mean_counts_each_hand_by_its_chance():
    hands = np.array([hand_index(parse_cards(hand)) for hand in ("AcKc", "AsKs", "2c2d")])
    means = cell_means(HOLDEM, hands, np.array([0.8, 0.4, 0.1]), np.array([1.0, 3.0, 0.0]))
    assert means == {"AKs": pytest.approx(0.5)}
