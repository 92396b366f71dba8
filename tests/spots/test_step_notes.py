import pytest

import rangewise as rw
from command_line import run

FLOP = "Qc Tc 4s"
WIDE = "22+, A2s+, K9s+, QTs+, JTs, 98s, 87s, AT+, KJ+"


def facing(action, reads, otherwise=None, hero="AhQd", game=None, villain=WIDE):
    spot = rw.Spot({"hero": hero, "villain": villain}, game=game)
    spot = spot.step("villain", action, deal=FLOP, reads=reads, otherwise=otherwise)
    return spot.decide("hero", pot=100, to_call=40)


def shown(spot):
    return " ".join(run("spot", "-", stdin=spot.to_toml()).stdout.split())


def test_a_raise_of_mostly_unread_hands_is_noted_and_gets_a_break_even_of_its_own():
    spot = facing("raises", {"set": 0.8})
    analysis = spot.analyze()
    [note], [default] = analysis.notes, analysis.unstated
    assert note.startswith("Step 1: 96.")
    assert "of the hands that raise match no read" in note
    assert [read.name for read in analysis.reads] == ["set"]
    assert (default.step, default.read, default.frequency, default.action_below) == (0, None, 1, "fold")
    assert spot.with_frequency(0, None, default.break_even).analyze().decision.ev == pytest.approx(0, abs=1e-9)
    assert analysis.to_dict()["unstated"][0]["break_even"] == default.break_even
    assert "No one read" not in shown(spot)
    assert "Calling needs villain to take step 1 with the hands that match no read at least" in shown(spot)


def test_no_flip_is_not_called_safe_while_otherwise_is_unstated():
    spot = facing("raises", {"set": 0.8}).decide("hero", pot=1000, to_call=1)
    assert "But no otherwise is given in step 1" in shown(spot)


@pytest.mark.parametrize(
    ("action", "noted"),
    [
        *(
            (words, True)
            for words in ["bets 40", "Check-raises", "3-bets", "c-bets", "jams", "goes all in", "reraises"]
        ),
        *((words, True) for words in [None, "erhöht"]),  # it is the bet that the hero faces
        *((words, False) for words in ["calls the raise", "calls all in", "checks", "check-calls a bet", "open-limps"]),
    ],
)
def test_only_a_bet_or_a_raise_is_noted(action, noted):
    assert bool(facing(action, {"set": 0.8}).analyze().unstated) == noted


@pytest.mark.parametrize(
    ("reads", "otherwise", "villain", "noted"),
    [
        ({"set": 0.8}, 1, WIDE, False),
        ({"top_pair+": 1, "no_pair": 0.9}, None, WIDE, False),  # the reads are most of it
        ({"set": 1, "no_pair": 0.1}, None, WIDE, True),
        ({"no_pair": 0.1}, None, WIDE, True),  # pocket deuces would always raise
        ({"no_pair": 0.1}, None, "QQ+, AQ, KJs", False),  # only value hands are left to the default
        ({"set": 0.5}, None, "QQ+, AQ", True),
    ],
)
def test_when_the_default_is_noted(reads, otherwise, villain, noted):
    analysis = facing("raises", reads, otherwise, villain=villain).analyze()
    assert (bool(analysis.unstated), any("match no read" in note for note in analysis.notes)) == (noted, noted)


def test_the_default_is_noted_before_the_flop_in_omaha_and_with_no_decision():
    [note] = rw.Spot({"a": "AKs", "b": "20%"}).step("b", "4-bets", reads={"QQ+": 1}).analyze().notes
    assert "match no read" in note
    assert facing("bets", {"no_pair": 0.5}, hero="AhAdKhKd", game="omaha", villain="JJ98").analyze().unstated


def test_a_read_that_lost_hands_names_the_read_that_took_them():
    analysis = facing("calls", {"no_pair": 0, "flush_draw": 1}).analyze()
    draws = rw.Range(f"({WIDE}):flush_draw", board=FLOP).without(f"{FLOP} Ah Qd").combos
    kept = analysis.steps[0].reads[1].combos
    [note] = analysis.notes
    assert note.startswith(f"Step 1, read 2: read 1 (no pair, 0%) took {draws - kept:g} of its {draws:g} combos first.")


@pytest.mark.parametrize(
    ("reads", "words"),
    [
        (
            [{"name": "value", "hands": "top_pair+", "frequency": 1}, {"hands": "set", "frequency": 1}],
            "read 1 (value, 100%) took all",
        ),
        ({"TT": 0.1, "44": 0.2, "QQ": 0.3, "set": 0.5}, "read 1 (TT, 10%) and read 2 (44, 20%) and read 3 (QQ, 30%)"),
        ([{"equity_below": 0.3, "frequency": 0}, {"hands": "draw", "frequency": 1}], "read 1 (equity below 30%, 0%)"),
        ({"72o": 0}, "it matches no hand that villain can hold."),
    ],
)
def test_other_reads_that_get_fewer_hands_than_they_name(reads, words):
    [note] = facing("calls", reads).analyze().notes
    assert words in note


@pytest.mark.parametrize(
    "reads", [{"set": 0.2, "top_pair+": 1, "*": 0.1}, {"no_pair": 0.5, "flush_draw": 0.5}, {"pair": 1, "draw": 0.5}]
)
def test_the_usual_orders_and_an_overlap_that_changes_nothing_need_no_note(reads):
    assert facing("calls", reads).analyze().notes == ()


def test_every_front_warns_of_an_opponent_with_any_hand(tmp_path):
    spot = rw.Spot({"hero": "AhQd", "villain": "*"}).deal(f"{FLOP} 5d 4h").decide("hero", pot=100, to_call=40)
    outcome = run("spot", "-", "--report", tmp_path / "hand.html", stdin=spot.to_toml())
    for text in (outcome.stderr, (tmp_path / "hand.html").read_text("utf-8"), spot.analyze()._repr_html_()):
        assert "against any hand at all for villain" in text
    assert spot.step("villain", reads={"no_pair": 0.5}, otherwise=1).analyze().notes == ()


def test_sentences_name_holdings_in_plain_words():
    text = shown(facing("calls", {"set": 1, "no_pair:flush_draw": 0.1}, otherwise=0.02))
    assert "no pair with flush draw" in text
    assert text.count("_") == 2  # the read itself, as it was written
