import random
from math import comb

import numpy as np
import pytest

import brute_force
from plain_holdings import outs, true_words
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import GAMES
from rangewise.cards.hands import hand_index
from rangewise.strength.holding_words import HOLDING_WORDS, MADE_CLASSES
from rangewise.strength.holdings import holding_mask

# Each is also read as its flop and its turn.
AWKWARD = [
    "KsKh7d7cQs",
    "9s9h9dKcKs",
    "8s8h8d8cAs",
    "AhJh9h7h6h",
    "9h8h7h6hTh",
    "QsJdTc9h8s",
    "As6d7c8h9s",
    "AsKsQdJcTs",
    "KsKhKdQcTs",
]
AWKWARD_WITH_SMALL_CARDS = ["As2d3c4h5s", "2h3h4hAh9c", "7s2d2cAh8d", "Ks4s3d5d3s"]


def boards_for(name, count):
    rng = random.Random(name)
    texts = AWKWARD + ([] if name.startswith("short") else AWKWARD_WITH_SMALL_CARDS)
    rivers = [*map(brute_force.split, texts), *(tuple(rng.sample(brute_force.deck(name), 5)) for _ in range(count))]
    return [river[:size] for river in rivers for size in (3, 4, 5)]


def telling_hands(name, board, count, rng):
    """Half are drawn from the cards that touch the board, so that rare holdings turn up."""
    live = [card for card in brute_force.deck(name) if card not in board]
    ranks = {card[0] for card in board} | {"A"}
    touching = [card for card in live if card[0] in ranks or card[1] == board[0][1]]
    return [tuple(rng.sample(touching if number % 2 else live, GAMES[name].hole_cards)) for number in range(count)]


def words_of(hands, board, name):
    game, cards = GAMES[name], parse_cards(board)
    indices = np.array([hand_index(parse_cards(hand)) for hand in hands])
    unplayed = {word for word in HOLDING_WORDS if ("low" in word and not game.high_low)}
    words = set(HOLDING_WORDS) - unplayed - (set() if game.must_play else {"wrap"})
    masks = {word: holding_mask(word, game, cards, indices) for word in words}
    return [{word for word in words if masks[word][place]} for place in range(len(hands))], words


@pytest.mark.parametrize(
    ("name", "hands_a_board"),
    [
        ("holdem", 24),
        ("shortdeck", 10),
        ("shortdeck-trips", 10),
        ("omaha", 8),
        ("omaha-hilo", 5),
        ("omaha5", 3),
        ("omaha6-hilo", 2),
    ],
)
def test_every_word_agrees_with_the_plain_reference(name, hands_a_board):
    rng, seen = random.Random(1), set()
    for board in boards_for(name, 3):
        hands = telling_hands(name, board, hands_a_board, rng)
        found, words = words_of(hands, board, name)
        for hand, ours in zip(hands, found, strict=True):
            assert ours == true_words(hand, board, name), (hand, board)
            seen |= ours
    assert len(words - seen) <= (2 if name == "holdem" else 9), "too few words were put to the test"


@pytest.mark.parametrize(("name", "boards"), [("holdem", 200), ("shortdeck", 200), ("omaha", 6), ("omaha5-hilo", 1)])
def test_made_classes_partition_the_live_hands(name, boards):
    game = GAMES[name]
    for board in random.Random(2).sample(boards_for(name, boards), boards):
        classes = sum(holding_mask(word, game, parse_cards(board)).view(np.uint8) for word in MADE_CLASSES)
        assert classes.max() == 1
        assert classes.sum() == comb(len(game.deck) - len(board), game.hole_cards)


@pytest.mark.parametrize("name", ["holdem", "shortdeck", "shortdeck-trips", "omaha", "omaha6"])
def test_counts_of_outs_agree_with_the_plain_reference(name):
    rng, game, seen = random.Random(3), GAMES[name], set()
    draw_heavy = [brute_force.split(text) for text in ("9c8d6s", "Tc9cKd", "Qh8h7sJs", "Th7dKsAc", "As7d8d")]
    for board in draw_heavy + [board for board in boards_for(name, 2) if len(board) < 5][::3]:
        near = [card for card in brute_force.deck(name)[-36:] if card not in board]
        for hand in (tuple(rng.sample(near, game.hole_cards)) for _ in range(12 // game.hole_cards)):
            index = np.array([hand_index(parse_cards(hand))])
            for kind, count in outs(hand, board, name).items():
                assert holding_mask(f"{kind}_{count}", game, parse_cards(board), index)[0], (hand, board, kind, count)
                assert not holding_mask(f"{kind}_{count + 1}+", game, parse_cards(board), index)[0]
                seen.add((kind, count))
    assert len(seen) > 8
