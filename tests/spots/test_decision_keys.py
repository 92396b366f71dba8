import pytest

import rangewise as rw
from command_line import run

RIVER = "Qc Tc 4s 5d 4h"
SPOT = rw.Spot({"hero": "Jc9c", "villain": "AA, KQ, AJ"}).deal(RIVER)


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ({"pot": "14,600", "to_call": "7.3k"}, {"pot": 14600, "to_call": 7300}),
        ({"pot": "12.5bb", "to_call": "5bb", "put_in": [0, "5bb"]}, {"pot": 12.5, "to_call": 5, "put_in": [0, 5]}),
        (
            {"pot": "10bb", "to_call": 800, "rake": "5%", "rake_cap": "0.5bb", "big_blind": 200},
            {"pot": 2000, "to_call": 800, "rake": 0.05, "rake_cap": 100},
        ),
        ({"pot": "12k", "bet": "75%", "calls": "AA"}, {"pot": 12000, "bet": 9000, "calls": "AA"}),
    ],
)
def test_amounts_may_be_written_as_players_do_and_stay_so(written, plain):
    spot = rw.Spot.from_toml(SPOT.decide("hero", **written).to_toml())
    assert spot.to_dict()["decision"]["pot"] == written["pot"]
    found, expected = (each.analyze().decision for each in (spot, SPOT.decide("hero", **plain)))
    assert (found.ev, found.final_pot) == (expected.ev, expected.final_pot)


def test_a_showdown_reads_its_amounts_in_the_same_unit():
    spot = SPOT.decide("hero", pot="10bb", to_call="5bb", big_blind=200).showdown(result="-5bb")
    assert (spot.analyze().showdown.put_in, spot.analyze().showdown.real_result) == (1000, -1000)


@pytest.mark.parametrize(
    ("keys", "line", "words"),
    [
        ('pot = "10bb"\nto_call = 800', 7, "big_blind"),
        ('pot = 10\nto_call = "lots"', 7, "to_call"),
        ('pot = 10\nto_call = 5\ncompare_with = "fold"', 8, "goes with a bet"),
        ('pot = 10\nbet = "33%,75%"\ncalls = "AA"', 7, "one size"),
        ('pot = 10\nbet = 5\ncalls = "AA"\ncompare_with = "limp"', 9, "best, check, call or fold"),
    ],
)
def test_a_mistake_in_the_money_has_its_line(keys, line, words):
    with pytest.raises(rw.RangewiseError, match=f"line {line}: .*{words}"):
        rw.Spot.from_toml(f'[players]\na = "AA"\nb = "KK"\n[decision]\nplayer = "a"\n{keys}')


def test_a_bet_can_be_compared_with_folding():
    money = {"pot": 1.5, "put_in": [0.5, 1], "bet": 9.5, "calls": "22+, A2+", "compare_with": "fold"}
    spot = rw.Spot({"a": "72o", "b": "60%"}).step("b", reads={"22+, A2+": 0.5}).decide("a", **money)
    analysis = spot.analyze()
    assert analysis.decision.gain == pytest.approx(analysis.decision.ev)
    assert analysis.decision.ev == pytest.approx(rw.bet("72o", analysis.steps[0].range(), **money).ev)
    assert dict(analysis.reads[0].curve)[0.5] == pytest.approx(analysis.decision.ev)


def test_the_terminal_and_the_report_give_every_input(tmp_path):
    spot = rw.Spot({"hero": "Jc9c", "villain": "$big, AJ"}, macros={"big": "(AA, KQ)"}).deal(RIVER)
    spot = spot.decide("hero", pot=100, bet=60, calls="top_pair+", rake="4%", rake_cap=7)
    shown = run("spot", "-", "--report", tmp_path / "hand.html", stdin=spot.to_toml()).stdout
    for text in (" ".join(shown.split()), (tmp_path / "hand.html").read_text("utf-8")):
        for words in ("$big is (AA, KQ)", "top pair or better", "4%, up to 7"):
            assert words in text


def test_a_bet_over_the_pot_limit_is_noted():
    spot = rw.Spot({"a": "AsKsQdJd", "b": "JJ98"}, game="omaha").deal(RIVER)
    for bet, noted in ((100, False), (101, True)):
        notes = spot.decide("a", pot=100, bet=bet, calls="*").analyze().notes
        assert any("pot limit" in note for note in notes) == noted
