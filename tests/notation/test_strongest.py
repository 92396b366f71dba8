from collections import defaultdict
from itertools import combinations

import pytest

import brute_force
from range_texts import by_name, hands, read, refusal
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import GAMES
from rangewise.notation.reader import parse_range

RIVER = "QcTc4s5d4h"


def plain_share(weights, board, game, above, up_to):
    """Walks down the hands from the strongest, a tie at a time."""
    board, ties = brute_force.split(board), defaultdict(dict)
    for name, weight in weights.items():
        if not set(cards := brute_force.split(name)) & set(board):
            ties[brute_force.high(cards, board, game)][name] = weight
    total, passed, found = sum(sum(tie.values()) for tie in ties.values()), 0, {}
    for _, tie in sorted(ties.items(), reverse=True):
        size = sum(tie.values())
        taken = min(passed + size, up_to * total) - max(passed, above * total)
        found |= {name: weight * taken / size for name, weight in tie.items() if taken > 1e-9}
        passed += size
    return found


def within(text, player, board=RIVER):
    return parse_range(text, GAMES["holdem"], board=parse_cards(board), within=read(player).weights)


@pytest.mark.parametrize(
    ("game", "base", "board"),
    [
        ("holdem", "*", RIVER),
        ("holdem", "22+:0.5, AK, T9s:0.1", "QcTc4s"),
        ("shortdeck", "*", "AcTc7c7d"),
        ("omaha", "AAK[Q-9]:0.3, JT98", "QcTc4c5d"),
    ],
)
@pytest.mark.parametrize(("term", "above", "up_to"), [("37.5%", 0, 0.375), ("20%-70%", 0.2, 0.7), ("100%", 0, 1)])
def test_a_share_of_a_range_agrees_with_sorting_its_hands(game, base, board, term, above, up_to):
    expected = plain_share(hands(base, game), board, game, above, up_to)
    assert hands(f"({base}):strongest {term}", game, board=board) == pytest.approx(expected)


def test_alone_it_is_a_share_of_all_live_hands():
    parsed = read("Strongest 50%", board=RIVER)
    assert parsed.weights.total == pytest.approx(len(list(combinations(range(47), 2))) / 2)
    assert (by_name(parsed.weights)["5s4c"], parsed.notes, parsed.strongest_from) == (1, (), 0)


def test_it_takes_its_share_of_what_stands_to_its_left():
    assert hands("(QQ,AA,KK):strongest 20%", board=RIVER) == dict.fromkeys(["QsQh", "QsQd", "QhQd"], 1)
    assert hands("(QQ!Qc,AA,KK)!strongest 60%", board=RIVER) == hands("KK")
    assert hands("(QQ,AA,KK):(strongest 20%:0.5, KK)", board=RIVER) == hands("KK, QsQh:0.5, QsQd:0.5, QhQd:0.5")
    assert hands("strongest 0.5%:(AA,KK)", board=RIVER) == {}


def test_within_a_players_range_it_gives_frequencies():
    assert by_name(within("strongest 50%", "AA:0.2, KK:0.6").weights) == pytest.approx(hands("AA, KK:0.333333333"))
    assert by_name(within("pair:strongest 50%", "QQ, AA, KK").weights) == hands("AA")
    assert within("strongest 20%-50%", "QQ+").strongest_from == 0.2
    assert len(within("strongest 50%", "*!*").weights) == 0


def test_a_preflop_percent_gets_a_note_only_where_it_picks_from_a_range_on_a_board():
    assert "write strongest 50%" in within("50%", "*").notes[0]
    assert by_name(within("50%", "*").weights) == hands("50%")
    assert within("50%", "*", board="").notes == within("100%", "*").notes == read("50%", board=RIVER).notes == ()


def test_what_the_ranking_leaves_out_is_noted():
    assert "draws do not count" in read("strongest 10%", board="QcTc4s").notes[0]
    assert read("strongest 10%, draw", board="QcTc4s").notes == ()
    assert "lows do not count" in read("AA23:strongest 10%", "omaha-hilo", board=RIVER).notes[0]


@pytest.mark.parametrize(
    ("text", "board", "words"),
    [
        ("strongest 50%", "", "no board"),
        ("strongest 101%", RIVER, "at most 100"),
        ("strongest 0.5", RIVER, "Write strongest 50%"),
        ("strongest 20%6h", RIVER, "Write strongest 50%"),
        ("strongest", RIVER, "Write strongest 50%"),
        ("top 30%", RIVER, "or strongest 30% on the board"),
        ("13+ outs", RIVER, "Write outs_13+"),
        ("nut outs", RIVER, "Write nut_outs_9+"),
    ],
)
def test_slips_are_refused_with_advice(text, board, words):
    assert words in str(refusal(text, board=board))
