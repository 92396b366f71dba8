import random
from itertools import combinations, permutations

import numpy as np
import pytest

from plain_patterns import matcher, random_parts, text_of
from rangewise.cards.deck import CARD_NAMES, parse_cards
from rangewise.cards.games import GAMES, HOLDEM
from rangewise.cards.hands import hand_cards, hand_index
from rangewise.errors import RangewiseError
from rangewise.notation.board_patterns import parse_board_or_pattern


def board(text, game="holdem"):
    return parse_board_or_pattern(text, GAMES[game])


@pytest.mark.parametrize(
    ("text", "size", "dealings"),
    [
        ("RON", 3, 18304),
        ("RRO", 3, 3744),
        ("xxx", 3, 1144),
        ("xyz", 3, 8788),
        ("234+", 3, 704),
        ("A**!AA*", 3, 4512),
        ("A**!AA", 3, 4512),
        ("AKQ", 3, 64),
        ("A♠ K♠ *", 3, 50),
        ("(Qc Tc 4)", 3, 4),
        ("[As,Ah]KsQs", 3, 2),
        ("[As-Js]Kd2c", 3, 4),
        ("AsKsQs,AhKhQh", 3, 2),
        ("$B$B$Z", 3, 2400),
        ("Qc Tc 4s *", 4, 49),
        ("xxxy", 4, 1144 * 39),
        ("RROO", 4, 3744 * 3),
        ("QcTc4s*c", 4, 11),
        ("xxxyx", 5, 1144 * 39 * 10),
    ],
)
def test_counts(text, size, dealings):
    pattern = board(text)
    assert (pattern.text, pattern.size, pattern.ways.sum()) == (text, size, dealings)


def test_the_turn_goes_by_position_and_a_short_deck_has_fewer_boards():
    ways = board("A**K!KK**").ways
    assert [ways[hand_index(parse_cards(cards))] for cards in ("AsKs2c3c", "AsKsKh3c", "AsKsKhKd")] == [1, 2, 0]
    assert board("xxx", "shortdeck").ways.sum() == 4 * 84


@pytest.mark.parametrize(("size", "patterns"), [(3, 15), (4, 15), (5, 6)])
def test_random_patterns_agree_with_a_plain_matcher(size, patterns):
    chance, numbers = random.Random(size), np.random.default_rng(size)
    compared = 0
    for _ in range(patterns):
        parts = random_parts(chance, size)
        try:
            ways = board(f"({text_of(parts)})").ways
        except RangewiseError as error:
            assert "twice" in str(error) or "no board" in str(error)  # noqa: PT017
            continue
        fits = matcher(parts)
        tried = np.concatenate([numbers.choice(ways.nonzero()[0], 10), numbers.integers(len(ways), size=10)])
        for index, cards in zip(tried, hand_cards(tried, size), strict=True):
            names = {CARD_NAMES[card] for card in cards}
            expected = sum(
                any(fits(order + later) for order in permutations(flop))
                for flop in combinations(names, 3)
                for later in permutations(names - set(flop))
            )
            assert ways[index] == expected, (text_of(parts), names)
        compared += 1
    assert compared > patterns // 2


@pytest.mark.parametrize(
    "text", ["Qc Tc 4s 5d", "Qc-Tc-4s-5d", "[Qc Tc 4s] [5d]", "[Qc, Tc, 4s] 5d", ["Qc", 32, "4s5d"]]
)
def test_known_cards_stay_known(text):
    assert board(text) == parse_cards("QcTc4s5d")


def test_no_board():
    assert parse_board_or_pattern(None, HOLDEM) == board("") == board("[]") == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Qc Qc 4s", "Qc appears twice"),
        ("Qc Tc Qc *", "Qc appears twice"),
        ("Qc Tc", "3, 4 or 5 cards"),
        ("AA", "3, 4 or 5 cards"),
        ("QcTc4s5d4h2c", "3, 4 or 5 cards"),
        ("******", "3, 4 or 5 cards"),
        ("Qc Tc 4", "'4' is not a card"),
        ("Qc,Tc,4", "'4' is not a card"),
        ("Qc-Tc-4", "'4' is not a card"),
        ("Qc Tc 4*", "'4' is not a card"),
        ("Q Tc 4", "'Q' is not a card"),
        ("QcTc4s,5", "'5' is not a card"),
        ("[Qc Tc 4s] [5]", "'5' is not a card"),
        ("[Qc,Tc,4] 5d 4h", "'4' is not a card"),
        ("[Qc,Tc,4s] 5d 4", "'4' is not a card"),
        ("Qc Tc 4ss", "'s' is not a card"),
        ("Qc Tc 1s", "'1s' is not a card"),
        ("QcTx4s", "'Tx' is not a card"),
        ("K72r", "texture"),
        ("QT4ss", "texture"),
        ("AKQx", "texture"),
        ("AsKsQs-", "known cards or a pattern"),
        ("Qc Tc 4s [5d,4h]", "known cards or a pattern"),
        ("xxx,AA", "same number of cards"),
        ("AAAAA", "no board matches"),
        ("xxx@50", "no weights"),
        ("15%", "no percent"),
        ("flop", "'flop'"),
    ],
)
def test_a_slip_is_never_taken_for_a_pattern(text, words):
    with pytest.raises(RangewiseError, match="board") as caught:
        board(text)
    assert words in str(caught.value)
    assert "notation" not in str(caught.value)


def test_cards_outside_a_short_deck_are_refused_as_cards():
    with pytest.raises(RangewiseError, match="2c is not in this game's deck"):
        board("2c Tc 9s", "shortdeck")
