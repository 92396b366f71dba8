import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from peak_memory import peak_bytes
from range_texts import by_name, count, hands, marked, read, refusal
from rangewise.cards.deck import CARD_NAMES, RANKS
from rangewise.cards.games import GAMES
from rangewise.cards.hands import hand_names
from rangewise.notation.cancelling import cancellable
from rangewise.notation.everyday import read_everyday_list
from rangewise.notation.full_reader import read_by_grammar
from rangewise.notation.orderings import percent_mask
from rangewise.notation.source import ReadContext
from rangewise.notation.syntax import DEFAULT_SYNTAX
from rangewise.strength.holdings import holding_mask


def random_term(chance):
    first, second, third = chance.sample(RANKS, 3)
    shape, sign = chance.choice(["", "s", "o"]), chance.choice(["", "+", "+", "-"])
    return chance.choice(
        [
            f"{first}{second}{shape}{sign}",
            f"{first}{second}{shape}{sign}".lower(),
            f"{first}{first}{sign}",
            f"{first}{first}-{second}{second}",
            f"{first}{second}{shape}-{first}{third}{shape}",
            f"{first}x{shape or 's'}",
            f"{first}-{second}",
            "".join(chance.sample(CARD_NAMES, 2)) + sign,
            "*",
        ]
    )


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize("weights", [[""], ["@1", "@50", " @ 100"], ["", ":0.5", ": .25", ":0.0", ":1", ":1e-05"]])
def test_everyday_lists_read_as_the_grammar_reads_them(game, weights):
    chance, taken = random.Random(1), 0
    for _ in range(120):
        terms = [random_term(chance) + chance.choice(weights) for _ in range(chance.randint(1, 5))]
        text = chance.choice([",", ", "]).join(terms)
        taken += read_everyday_list(text, GAMES[game]) is not None
        quick, full = read(text, game), read_by_grammar(ReadContext(text, GAMES[game], strict=False), DEFAULT_SYNTAX)
        assert by_name(quick.weights) == by_name(full.weights), text
        assert sorted(quick.notes) == sorted(full.notes), text
    assert taken > 30


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize("text", ["no_pair", "second_pair, QJs", "top_pair+:0.5, flush_draw:0.25", "weak_pair-@5"])
def test_lists_with_holdings_read_as_the_grammar_reads_them(game, text):
    board = tuple(map(CARD_NAMES.index, ("Qc", "Tc", "7s")))
    quick = read_everyday_list(text, GAMES[game], lambda word: holding_mask(word, GAMES[game], board))
    full = read_by_grammar(ReadContext(text, GAMES[game], strict=False, board=board), DEFAULT_SYNTAX)
    assert by_name(quick.weights) == by_name(full.weights)
    assert quick.notes == full.notes


@pytest.mark.parametrize("game", ["holdem", "omaha", "omaha5"])
@pytest.mark.parametrize("weights", [[""], ["@1", " @ 50"], ["", ":0.5", ": 0.0", ":1e-05", ":1.00e+00"]])
def test_lists_of_hands_read_as_their_patterns_do(game, weights):
    chance = random.Random(2)
    deck = CARD_NAMES[-GAMES[game].hole_cards - 2 :]
    terms = [(chance.sample(deck, GAMES[game].hole_cards), chance.choice(weights)) for _ in range(30)]
    as_patterns = hands(",".join(f"{''.join(cards)}:*{weight}" for cards, weight in terms), game)
    for between_cards, separator in [("", ","), (" ", ", "), ("", " "), (" ", "\r\n"), ("", ";")]:
        text = separator.join(between_cards.join(cards).lower() + weight for cards, weight in terms)
        assert hands(text, game) == as_patterns
    assert hands("".join(terms[0][0]), game) == hands("".join(terms[0][0]) + ":*", game)


def test_every_omaha_hand_in_one_list():
    numbers = np.random.default_rng(3)
    order, weights = numbers.permutation(270_725), numbers.integers(1, 1000, 270_725) / 1000
    terms = zip(hand_names(order, 4), weights[order].tolist(), strict=True)
    assert np.array_equal(
        read(",".join(f"{name}:{weight}" for name, weight in terms), "omaha").weights.dense(), weights
    )


def test_a_long_list_mixes_with_other_terms_and_keeps_its_places():
    names = ",".join(hand_names(np.arange(20_000), 4))
    assert count(f"AAKK,{names},AAAA", "omaha") == 20_037
    assert hands(f"({names}):2222,({names}):AA", "omaha") == {"2s2h2d2c": 1}
    assert marked(refusal(f"{names},AsKsAs2d,{names}", "omaha")) == "AsKsAs2d"


@pytest.mark.parametrize(
    "text", ["*", "*!*", "*@50", "(any):0.5", "AsKsQsJs9h8h", "AsKsQsJs9h8h:0.5, 2c 3c 4c 5c 6c 10d"]
)
def test_known_hands_and_every_hand_take_no_memory(text):
    assert count(text, "omaha6") in (0, 1, 2, 20_358_520)
    assert peak_bytes(lambda: read(text, "omaha6")) < 200_000


def test_plain_lists_and_known_boards_load_no_grammar_and_no_config():
    program = """
import sys
from rangewise.cards.games import GAMES
from rangewise.notation.board_patterns import parse_board_or_pattern
from rangewise.notation.reader import parse_range
for text in ("22+,A2s+,76s+,ATo+,77-JJ,AK,AsAh,*", "AA:0.5,QQ+", "AA@2, 22@1"):
    parse_range(text, GAMES["holdem"])
parse_range("AsKsQhJh:0.5, 2c2d2h2s", GAMES["omaha"])
parse_board_or_pattern("Qc Tc 4s", GAMES["holdem"])
print(sorted({"lark", "numba", "platformdirs", "tomllib"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "omaha", "omaha5"])
def test_percent_terms_built_from_one_another_are_their_classes(game):
    def band(above, up_to):
        return percent_mask(GAMES[game], Fraction(above), Fraction(up_to))

    text = "11%-40%:0.9, 13%-42%:0.8, 2%:0.7, 3%-93%:0.6, 95%:0.5, 96.5%:0.4"
    bands = [(10, 40), (12, 42), (0, 2), (2, 93), (0, 95), (0, "96.5")]
    expected = np.max([band(*ends) * (9 - place) / 10 for place, ends in enumerate(bands)], axis=0)
    assert np.array_equal(read(text, game).weights.dense(), expected)


def test_reading_stops_between_terms_when_it_is_cancelled():
    checks = []

    def check():
        checks.append(None)
        if len(checks) > allowed:
            raise KeyboardInterrupt

    text, allowed = ",".join(f"{percent}%!As" for percent in range(1, 21)), 10**6
    with cancellable(check):
        whole = count(text, "omaha")
    allowed = 2 * len(checks) - 20  # with some terms still to go
    with pytest.raises(KeyboardInterrupt), cancellable(check):
        read(text, "omaha")
    assert count(text, "omaha") == whole
