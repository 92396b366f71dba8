import json
import pickle
from pathlib import Path

import pytest

import brute_force
import rangewise as rw
from decisions_by_brute_force import GAMES, call_ev, random_table, spare_cards, text_of
from rangewise.spots.examples import example_texts

RIVER = "Qc Tc 4s 5d 4h"
PROSE = """A-A (25%), K-K (25%), A-Q, K-Q, {[9♣8♣, 8♣7♣, 7♣6♣, K-J suited (K♣J♣ 20%),
J-9 suited (J♣9♣ 50%), A-J (A♣J♣ 20%)] - 75%}-25%"""


@pytest.fixture(scope="module")
def galfond():
    return rw.Spot.from_toml(example_texts()["galfond"]).analyze()


def test_galfonds_river_has_its_known_ledger(galfond):
    assert [step.combos for step in galfond.steps] == [62, 47.9, 33.175, 22.54375]
    equities = [step.players["hero"].equity for step in galfond.steps[1:]]
    assert equities == pytest.approx([0.504338795, 0.384582448, 0.157194344], abs=1e-9)
    assert (galfond.decision.action, galfond.decision.ev) == ("fold", pytest.approx(-3857.44, abs=0.005))
    assert (galfond.exact, galfond.notes) == (True, ())


def test_a_step_accounts_for_every_combo(galfond):
    turn = galfond.steps[2]
    rows = [(read.combos_before, read.removed, read.combos) for read in (*turn.reads, turn.otherwise)]
    assert rows == [(10, 10, 0), (18.9, 4.725, 14.175), (19, 0, 19)]
    assert (turn.combos_before, turn.likelihood) == (47.9, pytest.approx(33.175 / 47.9))
    assert sum(turn.holdings["made"].values()) == pytest.approx(33.175)
    assert (turn.taken(0).combos, turn.taken(None).combos) == (10, 19)


def test_nineteen_combos_beat_the_hero(galfond):
    totals = {side: sum(row.combos for row in galfond.matchups if row.outcome == side) for side in ("ahead", "behind")}
    assert totals == pytest.approx({"ahead": 19, "behind": 3.54375})
    assert [row.hands for row in galfond.matchups[:2]] == [("AA", "KK"), ("AQ", "KQ")]


def test_at_full_weight_the_fold_looks_like_a_call(galfond):
    assert (galfond.unweighted.action, galfond.unweighted.equity) == ("call", pytest.approx(21 / 49))


def test_the_prose_range_is_the_spots_river_range(galfond):
    assert rw.Range(PROSE).without(f"Qs Js {RIVER}") == galfond.steps[-1].range()


def test_an_analysis_is_plain_data(galfond):
    data = json.loads(json.dumps(galfond.to_dict(), allow_nan=False))
    assert data["steps"][-1]["combos"] == galfond.steps[-1].combos
    assert pickle.loads(pickle.dumps(galfond)).to_dict() == data


def last_range(spot):
    return spot.analyze().steps[-1].range()


def test_the_first_read_that_matches_gives_the_frequency():
    spot = rw.Spot({"a": "72o", "b": "QQ+"}).step("b", reads={"AA": 0.5, "KK+": "10%"}, otherwise=0.2)
    assert last_range(spot) == rw.Range("AA:0.5, KK:0.1, QQ:0.2")


def test_holdings_are_judged_on_the_board_of_their_step():
    spot = rw.Spot({"a": "3s3h", "b": "KhQh, AhJh"}).step("b", deal="Qc Tc 4s", reads={"top_pair": 0.5})
    assert last_range(spot.step("b", deal="Ad", reads={"top_pair": 0.2})) == rw.Range("KhQh:0.5, AhJh:0.2")


def test_weights_in_a_reads_hands_multiply_its_frequency():
    analysis = rw.Spot({"a": "72o", "b": "QQ+"}).step("b", reads={"AA:0.5, KK": 0.5}).analyze()
    assert analysis.steps[0].range() == rw.Range("AA:0.25, KK:0.5, QQ")
    assert "multiply" in analysis.notes[0]


def test_a_read_that_matches_nothing_gets_a_note():
    [note] = rw.Spot({"a": "AsAh", "b": "KK, AsKs"}).step("b", reads={"KK": 0.5, "AK": 0}).analyze().notes
    assert note.startswith("Step 1, read 2: it matches no hand")


@pytest.mark.parametrize("game", GAMES)
def test_equity_reads_agree_with_brute_force(game):
    _, board, ranges = random_table(game, game, 3)
    dead = spare_cards(game, board, ranges)
    equities = brute_force.equity(ranges, board, dead, game)[1]["by_hand"]
    reads = [{"equity_above": 0.5, "frequency": 0.7}, {"equity_below": 0.25, "frequency": 0.1}]
    spot = rw.Spot(dict(zip("abc", map(text_of, ranges), strict=True)), game=game, dead=dead)
    found = last_range(spot.step("b", deal=board, reads=reads))
    for hand, equity in equities.items():
        frequency = 0.7 if equity > 0.5 + 1e-12 else 0.1 if equity < 0.25 - 1e-12 else 1
        assert found.weight(hand) == pytest.approx(ranges[1][hand] * frequency)


@pytest.mark.parametrize("game", GAMES)
def test_a_folded_players_cards_block_and_their_chips_stay_in_the_right_pot(game):
    _, board, ranges = random_table(game, game, 4, hands=2)
    hero, short, deep, folder = map(text_of, ranges)
    dead = spare_cards(game, board, ranges)
    spot = rw.Spot({"short": short, "folder": folder, "hero": hero, "deep": deep}, game=game, dead=dead)
    spot = spot.deal(board).fold("folder")
    analysis = spot.decide("hero", pot=20, to_call=7, put_in={"hero": 1, "short": 2, "deep": 9, "folder": 5}).analyze()
    assert analysis.decision.ev == pytest.approx(
        call_ev(ranges, board, game, 20, 7, [1, 2, 9, 5], still_in=3, dead=dead)
    )
    wanted = [player["equity"] for player in brute_force.equity(ranges, board, dead, game, seats=[0, 1, 2])[:3]]
    players = analysis.steps[-1].players
    assert [players[name].equity for name in ("hero", "short", "deep")] == pytest.approx(wanted)
    assert (players["folder"].folded, players["folder"].equity) == (True, None)
    as_a_list = spot.decide("hero", pot=20, to_call=7, put_in=[1, 2, 5, 9])
    assert as_a_list.analyze().decision.ev == analysis.decision.ev


def test_folded_random_hands_change_nothing():
    spot = rw.Spot({"a": "QsJs", "b": "AQ, KJs", "c": "*", "d": "*"}).deal("Qc Tc 4s 5d").fold("c").fold("d")
    last = spot.analyze(error=0.05).steps[-1]
    assert last.exact
    assert last.players["a"].equity == pytest.approx(rw.equity("QsJs", "AQ, KJs", board="Qc Tc 4s 5d")[0].equity)
    assert last.players["c"].combos == 46 * 45 / 2


def test_players_still_to_act_are_not_taken_as_all_in():
    spot = rw.Spot({"a": "AsAh", "b": "KsKh", "c": "JsJh"}).deal(RIVER)
    decision = spot.decide("a", pot=70, to_call=50, put_in=[0, 50, 10], to_follow={"c": 40}).analyze().decision
    assert (decision.pot, len(decision.pots), decision.ev) == (70, 1, pytest.approx(110))


def test_the_last_player_in_has_all_the_equity():
    analysis = rw.Spot({"a": "72o", "b": "AA"}).fold("b").analyze()
    assert (analysis.steps[0].players["a"].equity, analysis.decision) == (1, None)


def test_one_seed_repeats_a_sampled_analysis_and_progress_only_rises():
    spot = rw.Spot.from_toml(example_texts()["galfond"])
    seen = []
    first = spot.analyze(method="sample", error=0.01, progress=seen.append)
    assert not first.exact
    assert first.to_dict() == spot.analyze(method="sample", error=0.01, seed=first.seed).to_dict()
    assert seen == sorted(seen)
    assert seen[-1] == 1
    assert not any(row.exact for row in first.matchups)
    assert sum(row.combos for row in first.matchups) == pytest.approx(22.54375)


def test_the_pinned_file_keeps_its_meaning():
    analysis = rw.Spot.read(Path(__file__).with_name("every_key.toml")).analyze(error=0.01, seed=1)
    assert analysis.start.range("short") == rw.Range("22-QQ").without("2c Qs Qh")
    assert (analysis.steps[-1].combos, analysis.decision.final_pot) == (16.6, 277)
    assert analysis.decision.ev == pytest.approx(-48.361728106, abs=1e-8)
    assert analysis.showdown.sklansky_dollars == pytest.approx(102.781011781, abs=1e-8)
    assert (analysis.showdown.real_result, analysis.showdown.put_in, analysis.showdown.final_pot) == (166, 101, 267)


@pytest.mark.parametrize(
    ("action", "folds", "noted"),
    [
        ("folds", False, True),
        ("Check-folds", False, True),
        ("folds", True, False),
        ("calls, never folds", False, False),
    ],
)
def test_an_action_that_only_says_fold_gets_a_note(action, folds, noted):
    notes = rw.Spot({"a": "AA", "b": "KK"}).step("b", action, folds=folds).analyze().notes
    assert any("b is still in the pot" in note for note in notes) == noted


def test_players_narrowing_in_turn_on_one_board_each_get_their_own_equity():
    spot = rw.Spot({"a": "QQ+, AK, JTs", "b": "99-JJ, AQ, KQs"}).deal("Qc Tc 4s 5d")
    spot = spot.step("a", reads={"no_pair": 0.3}).step("b", reads={"pair": 0.6}).step("a", reads={"set": 0})
    for row in spot.analyze().steps:
        alone = rw.equity(row.range("a"), row.range("b"), board=row.board)
        assert row.players["a"].equity == pytest.approx(alone[0].equity, abs=1e-12)


def test_the_ledger_and_the_reads_as_pandas_tables():
    analysis = rw.Spot.from_toml(example_texts()["galfond"]).analyze()
    steps, reads = analysis.to_frame(), analysis.to_frame("reads")
    assert steps["combos"].tolist() == [62, 47.9, 33.175, 22.54375]
    assert steps["players_hero_equity"].iloc[-1] == pytest.approx(0.157194344)
    assert (reads["name"][0], reads["break_even"][0]) == ("river bluffs", pytest.approx(0.670194, abs=1e-6))
    assert analysis.to_frame("matchups")["combos"].sum() == pytest.approx(22.54375)
    assert analysis.steps[2].to_frame()["name"].tolist() == ["thin value bets", "turn bluffs", "otherwise"]
    with pytest.raises(rw.RangewiseError, match="matchups"):
        analysis.to_frame("read")
