"""Ranges that depend on where they stand: shares of the player's range, and files beside the spot."""

import pytest

import rangewise as rw

RIVER = "Qc Tc 4s 5d 2h"
SPOT = rw.Spot({"hero": "9h9d", "villain": "AA, KK, JJ, 88"}).deal(RIVER)  # six combos each, none tied with another


@pytest.mark.parametrize(
    ("reads", "otherwise", "left"),
    [
        ({"strongest 50%": 1}, 0, "AA, KK"),
        ({"strongest 37.5%": 0}, 1, "KK:0.5, JJ, 88"),  # the other half of the kings goes on to `otherwise`
        ({"strongest 37.5%": 1, "KK": 0.5}, 0, "AA, KK:0.75"),
        ({"strongest 6.25%": 0, "strongest 18.75%": 1}, 0, "AA:0.5"),
        ({"strongest 6.25%": 0, "strongest 6.25%-18.75%": 1}, 0, "AA:0.5"),
    ],
)
def test_a_strongest_share_takes_exactly_that_much_of_the_range(reads, otherwise, left):
    analysis = SPOT.step("villain", "calls", reads=reads, otherwise=otherwise).analyze()
    row = analysis.steps[-1]
    assert dict(row.range().items()) == pytest.approx(dict(rw.Range(left).items()))
    assert sum(read.combos_before for read in (*row.reads, row.otherwise)) == pytest.approx(24)
    assert analysis.notes == ()


def test_the_share_is_of_the_range_as_earlier_steps_left_it():
    spot = SPOT.step("villain", reads={"AA, KK": 0})
    assert spot.step("villain", reads={"strongest 50%": 1}, otherwise=0).range("villain") == rw.Range("JJ")
    assert spot.decide("hero", pot=10, bet=5, calls="strongest 50%").analyze().decision.calling_hands == "JJ"


@pytest.mark.parametrize("in_calls", [False, True])
def test_an_earlier_reads_curve_follows_the_share_as_it_moves(in_calls):
    spot = SPOT.step("villain", reads={"AA, KK": 0.5})
    if in_calls:
        spot = spot.decide("hero", pot=10, bet=5, calls="strongest 80%")
    else:
        spot = spot.step("villain", reads={"strongest 80%": 1}, otherwise=0).decide("hero", pot=10, to_call=2)
    [read] = [read for read in spot.analyze().reads if read.step == 1]
    for frequency, gain in read.curve:
        decision = spot.with_frequency(1, 0, frequency).analyze().decision
        assert gain == pytest.approx(decision.gain if in_calls else decision.ev)


def test_a_preflop_percent_after_the_flop_is_noted():
    spot = SPOT.step("villain", "calls", reads={"2%": 0.5}).decide("hero", pot=10, bet=5, calls="2%")
    assert [note.split(":")[0] for note in spot.analyze().notes if "strongest" in note] == [
        "Step 2, read 1",
        "Decision",
    ]


@pytest.fixture
def hand(tmp_path):
    (tmp_path / "first hands").mkdir()
    (tmp_path / "first hands" / "open.txt").write_text("QQ+, AKs")
    (tmp_path / "first hands" / "tree.txt").write_text("#Range0#QQ\n#Range1#KK\n")
    path = tmp_path / "first hands" / "hand.toml"
    reads = 'reads = [{ hands = "AA, @tree.txt#IP", frequency = 0 }]'
    path.write_text(f'[players]\na = "22"\nb = "@open.txt"  # his opens\n[[steps]]\nplayer = "b"\n{reads}\n')
    return path


def test_a_range_file_is_found_from_the_spots_folder_wherever_it_is_saved(hand, tmp_path):
    spot = rw.Spot.read(hand)
    (tmp_path / "open.txt").write_text("72o")
    spot.write(tmp_path / "copy.toml")
    assert spot.range("b") == rw.Spot.read(tmp_path / "copy.toml").range("b") == rw.Range("QQ, AKs")
    assert '"@first hands/open.txt"  # his opens' in (tmp_path / "copy.toml").read_text()


def test_a_missing_range_file_has_its_line(hand):
    hand.with_name("tree.txt").unlink()
    with pytest.raises(rw.RangewiseError, match=r"line 6: step 1, read 1: .*tree\.txt"):
        rw.Spot.read(hand).analyze()


def test_a_strangers_spot_opens_no_file_even_once_edited(hand, monkeypatch):
    monkeypatch.chdir(hand.parent)
    assert rw.Spot.from_toml(hand.read_text()).range("b", 0) == rw.Range("QQ+, AKs")
    with pytest.raises(rw.RangewiseError, match="@FILE names a file only"):
        rw.Spot.from_toml(hand.read_text(), allow_files=False).deal(RIVER).analyze()
