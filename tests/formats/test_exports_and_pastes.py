import random
from itertools import combinations

import pytest

import rangewise as rw
from rangewise.formats import csv, registry

CARDS = [rank + suit for rank in "AKQJT9" for suit in "shdc"]


@pytest.fixture
def export(monkeypatch):
    """Omaha hands with weights, which are scanned in many blocks."""
    monkeypatch.setattr(csv, "_BLOCK_CHARACTERS", 100)
    chance = random.Random(1)
    return {"".join(hand): chance.randint(1, 8) / 8 for hand in chance.sample(list(combinations(CARDS, 4)), 300)}


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", lambda hand, weight: f"{hand},{weight},-12.5\n"),
        ("BTN open\n\nhand,weight\n", lambda hand, weight: f"{hand},{weight}\r\n"),
        ("EV;Weight %;Hand\n", lambda hand, weight: f"7;{weight * 100};{hand}\n".replace(".", ",")),
        ("sep=|\n", lambda hand, weight: f"{hand}|{weight:%}\n"),
    ],
)
def test_a_regular_export_is_read_without_the_general_reader(export, monkeypatch, head, row):
    monkeypatch.delattr(csv, "_data_rows")
    text = head + "".join(row(*item) for item in export.items()) + "\n\n"
    assert dict(rw.Range(text, game="omaha").items()) == export


@pytest.mark.parametrize("odd_row", ["", "2s 2h 2d 2c,0", '"2s2h2d2c",0', "hand,weight", "2222,0"])
def test_an_unusual_row_far_down_changes_nothing(export, odd_row):
    rows = ["hand,weight", *(f"{hand},{weight}" for hand, weight in export.items())]
    rows.insert(250, odd_row)
    assert dict(rw.Range("\n".join(rows), game="omaha").items()) == export


@pytest.mark.parametrize("bad_row", ["2s2h2d2c,-1", "2s2h2d2c,1e", "2s2s2d2c,1", "2s2h2d2c,0,5"])
def test_a_bad_row_far_down_is_refused_with_its_line(export, bad_row):
    rows = ["hand,weight", *(f"{hand},{weight}" for hand, weight in export.items())]
    rows.insert(250, bad_row)
    with pytest.raises(rw.RangewiseError, match="line 251"):
        rw.Range("\n".join(rows), game="omaha")


@pytest.mark.parametrize(
    ("pasted", "meant", "note"),
    [
        ("{ 22+, A2s+ }", "22+,A2s+", "PokerStove"),
        ("{AJs+}", "AJs+", "PokerStove"),
        ("6.2% 22+ AKs", "22+,AKs", "label"),
        ("0.5:AA", "AA:0.005", "AA:0.5"),
        ("hand,weight\n", "*!*", "no rows"),
    ],
)
def test_pasted_text_is_read_with_a_note(pasted, meant, note):
    read = rw.Range(pasted)
    assert read == rw.Range(meant)
    assert note in " ".join(read.notes)


@pytest.mark.parametrize("first_line", ["22 to 99", "aces", "55 or 66"])
def test_hands_in_words_are_not_dropped_as_a_title(first_line):
    with pytest.raises(rw.RangewiseError, match="line 1"):
        rw.Range(f"{first_line}\nAK")


def test_a_writer_says_when_its_text_is_too_long_to_read_back(monkeypatch):
    monkeypatch.setattr(registry, "MAX_LIST_BYTES", 20)
    with pytest.warns(UserWarning, match="cannot read it back"):
        rw.Range("AA").to_text("csv")


def test_a_tables_terms_use_the_board_macros_and_ordering_that_were_given(tmp_path):
    ranks = "23456789TJQKA"
    unpaired = [high + low + shape for low, high in combinations(ranks, 2) for shape in "so"]
    (ordering := tmp_path / "deuces_first.txt").write_text(" ".join([rank * 2 for rank in ranks] + unpaired))
    table = "hand,weight\nset,1\n$big,0.5\n1%,0.25"
    read = rw.Range(table, board="Qc Tc 4s", macros={"big": "AK"}, ordering=ordering)
    assert read == rw.Range("QQ, TT, 44, AK:0.5, 22:0.25, 33:0.25", board="Qc Tc 4s")


def test_a_note_names_an_unusual_column_that_was_taken_for_the_weights():
    assert "The weights are the column 'Profit'." in rw.Range("Hand,Profit\nAA,0.9\nKK,0.5").notes


def test_the_ranges_of_a_pio_script(tmp_path):
    deuces, aces = " ".join(["0.5"] * 6 + ["0"] * 1320), " ".join(["0"] * 1325 + ["1"])
    script = f"set_range OOP {deuces}\r\nset_range IP {aces}\r\nset_board Qc7d2h\r\nset_pot 0 0 55\r\nbuild_tree\r\n"
    (path := tmp_path / "script.txt").write_bytes(script.encode())
    assert [str(rw.Range.read(path, name=name)) for name in ("OOP", "IP")] == ["22:0.5", "AsAh"]
    assert str(rw.Range(f"set_range OOP {deuces}")) == "22:0.5"
    path.write_bytes(f"#Range0#22:0.5\n#Range1#AsAh\n\n{script}".encode())
    with pytest.raises(rw.RangewiseError, match="there are 2 ranges here"):
        rw.Range.read(path)
