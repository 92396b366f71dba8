"""Holdings that are ranges, equity buckets and turns, against dealing every hand and card."""

import csv
import io
import json
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations
from multiprocessing import get_context

import pytest

import brute_force
import rangewise as rw
from brute_force import split
from command_line import run
from plain_holdings import holdings

# Each holding's weight for a hand, from the words that the hand has.
PLAIN = {
    "pair:flush_draw": lambda hand, has: "pair" in has and "flush_draw" in has,
    "top_pair, draw": lambda hand, has: "top_pair" in has or "draw" in has,
    "*!no_pair!A": lambda hand, has: "no_pair" not in has and not any(card[0] == "A" for card in hand),
    "(draw:*h*h):0.5, top_pair:0.25": lambda hand, has: max(
        0.5 * ("draw" in has and {card[1] for card in hand} == {"h"}), 0.25 * ("top_pair" in has)
    ),
    "missed_draw:K": lambda hand, has: "missed_draw" in has and any(card[0] == "K" for card in hand),
    "AA:0.5": lambda hand, has: 0.5 * ({card[0] for card in hand} == {"A"}),
}
TEXTS = ["AKs, KQs:0.5, AA:0.25", "QQ:0.5, JTs"]
FEW_CARDS = {"game": "shortdeck", "dead": "6c6d6h6s 7c7d7h7s 8c8d8h8s"}


def weighted(text, game="shortdeck"):
    return {split(hand): weight for hand, weight in rw.Range(text, game=game).items()}


RANGES, DEAD = [weighted(text) for text in TEXTS], split(FEW_CARDS["dead"])
MORE_DEAD = split("9d9h9s Tc Jc Ac Kc")


def plain_shares(hands_and_boards):
    sums, total = Counter(), sum(hands_and_boards.values())
    for (hand, board), weight in hands_and_boards.items():
        has = holdings(hand, board, "shortdeck")
        sums.update({name: weight * plain(hand, has) / total for name, plain in PLAIN.items()})
    return dict(sums)


def check_row(row, board):
    truth = brute_force.equity(RANGES, board, DEAD, "shortdeck")
    deals = [(hands, weight) for hands, _, weight in brute_force.deals(RANGES, [board], DEAD, "shortdeck")]
    total = sum(weight for _, weight in deals)
    for seat, own in enumerate(RANGES):
        live = {(hand, board): weight for hand, weight in own.items() if not set(hand) & set(board)}
        assert {name: shares[seat] for name, shares in row.holdings.items()} == pytest.approx(plain_shares(live))
        equities = [(truth[seat]["by_hand"][hands[seat]] + 1e-12, weight / total) for hands, weight in deals]
        edges = [(0, 0.25), (0.25, 0.5), (0.5, 2)]
        buckets = [sum(chance for equity, chance in equities if low <= equity < high) for low, high in edges]
        assert [shares[seat] for shares in row.buckets.values()] == pytest.approx(buckets)
        assert row.equity[seat] == pytest.approx(truth[seat]["equity"])


def test_every_turn():
    flop = split("Kh Th 9c")
    report = rw.turns(*TEXTS, board=flop, holdings=PLAIN, buckets=[0.5, "25%"], **FEW_CARDS)
    assert (report.turns, list(report.buckets), report.exact) == (21, ["0-25%", "25-50%", "50-100%"], True)
    for row in report.rows[::3]:
        check_row(row, (*flop, row.turn))
    boards = [(*flop, row.turn) for row in report.rows]
    weights = [sum(deal[2] for deal in brute_force.deals(RANGES, [board], DEAD, "shortdeck")) for board in boards]
    assert [row.weight for row in report.rows] == pytest.approx([weight / sum(weights) for weight in weights])
    assert report.equity[0] == pytest.approx(rw.equity(*TEXTS, board=flop, **FEW_CARDS)[0].equity)
    spread = rw.hits(*TEXTS, board=flop, buckets="25%, 50%", **FEW_CARDS).distribution
    assert spread.buckets == pytest.approx({name: shares[0] for name, shares in report.buckets.items()})


def test_flops_share_a_row_only_where_the_holdings_treat_their_suits_alike():
    report = rw.flops(*TEXTS, matching="KxTx9y", holdings=PLAIN, buckets=(0.25, 0.5), **FEW_CARDS)
    assert sorted(row.flops for row in report.rows) == [3, 3, 6]  # hearts are one suit, the other, or neither
    for row in report.rows:
        check_row(row, split(row.flop))
    assert len(rw.flops(*TEXTS, matching="KxTx9y", holdings="pair:flush_draw", **FEW_CARDS).rows) == 1


def dealt_to_the_player(board, size):
    dealt = Counter()
    for hands, full, weight in brute_force.deals(RANGES, [board], DEAD + MORE_DEAD, "shortdeck"):
        for order in permutations(full[len(board) :]):
            dealt[hands[0], (*board, *order)[:size]] += weight
    return dealt


def test_hits_on_each_street():
    """Hearts and spades are alike to the players, but not to every holding."""
    question = {"board": "Qd Td 9c", "game": "shortdeck", "dead": DEAD + MORE_DEAD}
    found, later = rw.hits(*TEXTS, holdings=PLAIN, **question), pickle.loads(pickle.dumps(rw.hits(*TEXTS, **question)))
    sampled = rw.hits(*TEXTS, holdings=PLAIN, method="sample", trials=3000, seed=1, **question)
    for size, street in enumerate(["flop", "turn", "river"], 3):
        truth, rough = plain_shares(dealt_to_the_player(split("Qd Td 9c"), size)), getattr(sampled, street)
        assert getattr(found, street).holdings == pytest.approx(truth)
        assert {name: getattr(later, street)[name] for name in PLAIN} == pytest.approx(truth)
        assert rough.holdings == pytest.approx(truth, abs=4 * rough.stderr)
    assert found.river["missed_draw:K"] > 0


def test_a_suited_holding_is_not_spread_over_the_suits():
    assert rw.hits("AKs", board="2h 2d 7s", dead="7c 7h 7d 2c 2s").turn["flush_draw:*h*h"] == pytest.approx(9 / 42 / 4)


def plain_strongest(hand, board, share):
    """The part of a hand that is within the strongest share of all the hands that the board leaves."""
    deck = [card for card in brute_force.deck("shortdeck") if card not in board]
    scores = [brute_force.high((a, b), board, "shortdeck") for at, a in enumerate(deck) for b in deck[:at]]
    own = brute_force.high(hand, board, "shortdeck")
    return min(1, max(0, (share * len(scores) - sum(score > own for score in scores)) / scores.count(own)))


def test_the_strongest_hands_are_found_again_on_each_board():
    flop, hand, question = split("Kh Th 9c"), split("AhKd"), {"holdings": "strongest 30%", **FEW_CARDS}
    report = rw.turns("AhKd", "*", board=flop, **question)
    truth = [plain_strongest(hand, (*flop, row.turn), 0.3) for row in report.rows]
    assert [row.holdings["strongest 30%"][0] for row in report.rows] == pytest.approx(truth)
    mean = sum(truth) / len(truth)
    assert 0 < mean < 1
    assert rw.hits("AhKd", board=flop, **question).turn["strongest 30%"] == pytest.approx(mean)
    sampled = rw.hits("AhKd", board=flop, method="sample", trials=200, seed=1, **question).turn
    assert sampled["strongest 30%"] == pytest.approx(mean, abs=4 * sampled.stderr)


def test_an_omaha_holding_may_use_macros_percents_and_saved_ranges_on_a_worker():
    rw.RangeLibrary().save("kings", "KK", game="omaha")
    text, how = "($made:15%), saved:kings:draw", {"game": "omaha", "macros": {"made": "(two_pair+)"}}
    players, flop = ["AKKQ, AJT9$ds", "8s8h7s7h"], "Qc Tc 4s"
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        report = rw.turns(*players, board=flop, holdings=text, executor=executor, **how)
    for row in report.rows[::9]:
        board = f"{flop} {row.turn}"
        live = rw.Range(players[0], game="omaha").without(f"{board} {players[1]}")
        assert row.holdings[text][0] == pytest.approx((live * rw.Range(text, board=board, **how)).combos / live.combos)
    assert 0 < report.holdings[text][0] < 1


def test_sampled_buckets_say_so():
    report = rw.flops("AA, 76s", "*", matching="Qc Tc 4s", buckets=0.7, method="sample", seed=1)
    assert (report.exact, report.seed) == (False, 1)
    assert "near the edge of a bucket" in report.notes[0]
    exact = rw.flops("AA, 76s", "*", matching="Qc Tc 4s", buckets=0.7)
    assert report.buckets["0-70%"] == pytest.approx(exact.buckets["0-70%"], abs=0.02)


def test_the_kinds_of_turn():
    report = rw.turns("AsAd", "*", board="Qc 8c 2s", holdings=())
    textures = {row.turn: list(row.texture.values()) for row in report.rows}
    assert textures["Kc"] == ["overcard", "third of its suit", "no new straight"]
    assert textures["9s"] == ["middle card", "second of its suit", "new straight possible"]
    assert textures["2h"] == ["pairs the board", "offsuit", "no new straight"]
    assert {name: mean.turns for name, mean in report.textures["rank"].items()} == {
        "overcard": 6,
        "pairs the board": 9,
        "middle card": 32,
    }


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: rw.turns("AA", "KK", board="Qc Tc 4s 2d"), "must be a flop"),
        (lambda: rw.turns("AA", "KK", board="xxx"), "must be a flop"),
        (lambda: rw.turns("AA", "AA", board="Ac Tc 4s"), "need the same cards"),
        (
            lambda: rw.turns("AA", "KK", board="Qc Tc 4s", holdings="pair:flush_drew"),
            "(?s)holdings: .*Did you mean .flush_draw",
        ),
        (lambda: rw.flops("AA", "KK", holdings="pair:low"), "high/low"),
        (lambda: rw.flops("AA", "KK", buckets=[25, 50]), "buckets must be from 0 to 1"),
        (lambda: rw.flops("AA", "KK", buckets=[0, 1]), "an edge between"),
        (lambda: rw.hits("AA", buckets=[0.5]), "needs an opponent"),
    ],
)
def test_bad_questions_are_refused(ask, message):
    with pytest.raises(rw.RangewiseError, match=message):
        ask()


@pytest.mark.parametrize("command", [["flops", "--matching"], ["turns", "--board"], ["hits", "--board"]])
def test_the_commands_give_the_librarys_json_and_csv(command, tmp_path):
    name, option = command
    chosen = {"holdings": ["set+", "draw", "(pair, AK):flush_draw", "nuts"], "buckets": [0.25, 0.5]}
    found = getattr(rw, name)("AK", "QQ, JTs", **{option[2:]: "Qc Tc 4s"}, **chosen)
    typed = [name, "AK", "QQ, JTs", option, "Qc Tc 4s", "--buckets", "25%,50%"]
    typed += ["--holdings", "set+ draw, (pair, AK):flush_draw", "--holdings", "nuts"]
    assert run(*typed, "--json").json == json.loads(json.dumps(found.to_dict()))
    shown = run(*typed, "--out", str(tmp_path / "rows.csv"), "--plot", str(tmp_path / "page.html")).stdout
    for text in (shown, (tmp_path / "page.html").read_text("utf-8"), written := (tmp_path / "rows.csv").read_text()):
        assert "(pair, AK):flush_draw" in text
        assert "25-50%" in text
    header, *rows = csv.reader(io.StringIO(written))
    assert written == found.to_csv()
    assert (list(found.to_frame()), len(found.to_frame())) == (header, len(rows))
