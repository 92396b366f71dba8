import random

import numpy as np
import pytest

from rangewise.cards.deck import mask_of, parse_cards
from rangewise.cards.games import GAMES, HOLDEM
from rangewise.cards.hands import hand_index, hand_masks
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError
from rangewise.strength.holding_words import HOLDING_WORDS, MADE_CLASSES, display_name, vocabulary
from rangewise.strength.holdings import breakdown, holding_mask
from rangewise.strength.many_boards import codes_of_deals
from rangewise.strength.one_board import codes_on

FLOP = parse_cards("Qc Tc 4s")


def has(word, hand, board, game="holdem"):
    return holding_mask(word, GAMES[game], parse_cards(board), np.array([hand_index(parse_cards(hand))]))[0]


@pytest.mark.parametrize(
    ("game", "hand", "board", "true", "false"),
    [
        ("holdem", "9c9d", "5c6d7h8s9h", "nothing pocket_pair", "set straight"),
        ("holdem", "AcAd", "KsKhKdKc2s", "ace_high nuts", "quads overpair"),
        ("holdem", "3h2c", "AhJh9h7h2h", "flush", "nothing"),
        ("holdem", "2h2c", "AhJh9h7h3h", "nothing", "flush weak_pair"),
        ("holdem", "3c3d", "KsKh7d7cQs", "nothing", "weak_pair"),
        ("holdem", "Qd5d", "KsKhQc5s2h", "second_pair", "two_pair"),
        ("holdem", "9c9d", "KsKh5d", "middle_pocket_pair", "two_pair"),
        ("holdem", "Ac5c", "KsKh5d", "second_pair bottom_pair top_kicker", "weak_pair"),
        ("holdem", "Kc5c", "KsKh5d", "full_house nuts", "bottom_pair"),
        ("holdem", "AcQd", "AsKh2d", "top_pair top_kicker", "nuts"),
        ("holdem", "Ac9d", "AsKhQdJc", "top_pair top_kicker", "straight_draw"),
        ("holdem", "7c2d", "QsJhTd9c", "nothing", "straight_draw"),
        ("holdem", "Jc9d", "Ks7hTd", "open_ended", "gutshot backdoor_straight_draw"),
        ("holdem", "Kh3h", "Ah7h2c", "nut_flush_draw", "backdoor_flush_draw"),
        ("holdem", "9h8h", "7h6h5c", "straight flush_draw draw", "straight_draw combo_draw"),
        ("holdem", "AcJc", "QcTc4s5d4h", "ace_high missed_draw", "draw overcards"),
        ("shortdeck", "As6d", "7c8h9s", "straight", "flush+"),
        ("omaha", "AhKsQd2c", "Jh9h7h3h2s", "weak_pair", "flush"),
        ("omaha", "5s2d8c9h", "KsKhKd5c2h", "nothing", "full_house pair"),
        ("omaha", "QsJhTd2c", "9c8d3s", "wrap open_ended overcards", "gutshot"),
        ("omaha", "AsAhKdKc", "Ac7d2s", "set nuts pocket_pair", "overpair"),
        ("omaha6", "TsThTdTcQsJh", "AcKd2s", "open_ended", "wrap"),
        ("omaha", "KsKh7c7h", "Kd7d2s", "top_set", "middle_set bottom_set"),
        ("omaha", "7c7h2c2h", "Kd7d2s", "middle_set", "top_set bottom_set"),
        ("omaha", "Ks7c2c2h", "Kd7d2s", "bottom_set", "top_two"),
        ("omaha", "Ks7c2c3h", "Kd7d2s", "top_two", "top_set"),
        ("omaha", "AsAhQsJh", "QdJc5s5h", "overpair", "top_two"),
        ("omaha", "Qh3h2c2d", "Ah9h7h", "second_nut_flush", "nut_flush"),
        ("omaha", "KhQh2c2d", "Ah9h7h", "nut_flush", "second_nut_flush"),
        ("omaha", "QsJhTd2c", "9c8d3s", "straight_outs_13 nut_outs_13 outs_13+ nut_straight_draw", "outs_14+"),
        ("omaha", "JsTh7d6c", "9c8d2s", "outs_20 nut_outs_14 outs_17-20", "outs_19-"),
        ("omaha", "6s5h2d2c", "9c8dKs", "outs_4 nut_outs_0", "nut_straight_draw"),
        ("holdem", "AcJc", "QcTc4s", "outs_12 straight_outs_4 nut_outs_11", "second_nut_flush_draw"),
        ("holdem", "Kc2c", "QcTc4s", "second_nut_flush_draw outs_9 nut_outs_1", "nut_flush_draw"),
        ("holdem", "AcJc", "QcTc4s5d4h", "missed_draw", "outs_0 outs_0+"),
        ("omaha-hilo", "As3hKdKc", "5c7d8s", "second_nut_low", "nut_low"),
        ("omaha-hilo", "As2h3dKc", "5c7d8s", "nut_low", "second_nut_low"),
        ("omaha-hilo", "As3hKdKc", "7c8dQs", "low_draw", "nut_low_draw low"),
        ("omaha-hilo", "4s3hKdKc", "Ac2dQs", "nut_low_draw", "low"),
        ("omaha-hilo", "As2hKdKc", "Ac7d8s", "low_draw", "low nut_low_draw"),
    ],
)
def test_corner_cases(game, hand, board, true, false):
    assert [word for word in [*true.split(), *false.split()] if has(word, hand, board, game)] == true.split()


@pytest.mark.parametrize(
    ("game", "word", "classes"),
    [
        ("holdem", "flush+", "straight_flush quads full_house flush"),
        ("shortdeck", "flush+", "straight_flush quads flush"),
        ("shortdeck-trips", "trips+", "straight_flush quads flush full_house set trips"),
        ("holdem", "Second_Pair-", "second_pair weak_pair ace_high nothing"),
        ("holdem", "pair+", " ".join(MADE_CLASSES[:-2])),
        ("holdem", "pair-", " ".join(MADE_CLASSES[-7:])),
    ],
)
def test_plus_and_minus_walk_the_ladder(game, word, classes):
    for board in map(parse_cards, ["9h9c8hTh6s", "AhJh9h7c6s"]):
        each = [holding_mask(name, GAMES[game], board) for name in classes.split()]
        assert (holding_mask(word, GAMES[game], board) == np.any(each, axis=0)).all()


@pytest.mark.parametrize(
    ("word", "board", "message"),
    [
        ("set", (), "no board"),
        ("flush_draw+", FLOP, "not on the ladder"),
        ("underpair", FLOP, "middle_pocket_pair"),
        ("low", FLOP, "high/low"),
        ("wrap", FLOP, "Omaha"),
        ("nut_outs", FLOP, "needs a count"),
        ("toppair", FLOP, "Did you mean 'top_pair'"),
        ("", FLOP, "not a holding"),
    ],
)
def test_a_word_that_does_not_apply_is_refused(word, board, message):
    with pytest.raises(RangewiseError, match=message):
        holding_mask(word, HOLDEM, board)


def test_no_word_matches_a_hand_that_holds_a_board_card():
    game = GAMES["omaha-hilo"]
    board = parse_cards("2c 3c 8s")
    blocked = hand_masks(np.arange(game.index_count), 4) & mask_of(board) != 0
    assert not any(holding_mask(word, game, board)[blocked].any() for word in (*HOLDING_WORDS, "outs_0+"))


def test_a_breakdown_sums_the_weights_of_each_word():
    weights = np.random.default_rng(1).random(1326)
    found = breakdown(HandWeights.from_dense(HOLDEM, weights), FLOP)
    assert list(found.made) == list(MADE_CLASSES)
    for word, combos in (found.made | found.draws | found.other).items():
        assert combos == pytest.approx(weights[holding_mask(word, HOLDEM, FLOP)].sum())
    assert found.total == pytest.approx(weights[hand_masks(np.arange(1326), 2) & mask_of(FLOP) == 0].sum())


@pytest.mark.parametrize("name", GAMES)
def test_a_list_of_deals_is_judged_as_each_board_alone_is(name):
    game, rng = GAMES[name], random.Random(name)
    for size in (3, 4, 5):
        boards, hands, expected = [], [], []
        for number in range(24):
            # Drawing from few ranks or suits makes the blockers that decide the nuts common.
            deck = [game.deck, game.deck[-20:], [*game.deck[:12], *game.deck[-4:]], game.deck[::2]][number % 4]
            board = tuple(rng.sample(deck, size))
            some = [
                sorted(rng.sample([card for card in deck if card not in board], game.hole_cards)) for _ in range(30)
            ]
            boards, hands = boards + [board] * len(some), hands + some
            expected.append(codes_on(game, board, np.array([hand_index(hand) for hand in some]), details=True))
        assert (codes_of_deals(game, np.array(boards), np.array(hands), details=True) == np.hstack(expected)).all()
        assert (codes_of_deals(game, np.array(boards), np.array(hands)) == np.hstack(expected)[:3]).all()


def test_omahas_own_words_are_listed_after_the_common_ones():
    common, omaha = vocabulary(HOLDEM, 3), vocabulary(GAMES["omaha"], 3)
    assert common.other == ("nuts", "pair", "top_kicker", "bottom_pair", "pocket_pair", "no_pair")
    assert omaha.other[:7] == (*common.other, "top_set")
    assert set(omaha.draws) - set(common.draws) == {"wrap"}


def test_words_have_plain_names():
    names = {"second_pair-": "second pair or worse", "second_nut_low": "second-nut low", "outs_1": "1 out"}
    names |= {"straight_outs_9-12": "9 to 12 straight outs", "AK:top_pair": "AK:top_pair", "": ""}
    assert {word: display_name(word) for word in names} == names
