import csv

import pytest

from rangewise import Range, RangewiseError
from rangewise.cards.games import HOLDEM
from rangewise.errors import LimitError
from rangewise.ranges.reading import text_for_pasting


@pytest.mark.parametrize(
    "text",
    [
        "(20.4%) 22+,A2+",
        "(20.4%)22+, A2+",
        "(20.4%), 22+ A2+",
        "( 20,4 % )\n22+,A2+",
        "[20.4%] 22+ Ax+",
        "(20.4%) { 22+, A2+ }",
        "20.4% 22+,A2+",
        "20.4%: 22+,A2+",
        "20.4%:22+,A2+",
        "20.4 % - 22+, A2+",
        "22+,A2+ (20.4%)",
        "22+,A2+[20.36%]",
    ],
)
def test_a_label_adds_no_hands(text):
    r = Range(text)
    assert r == Range("22+,A2+")
    assert "label and adds no hands; those listed are 20.4% of all" in r.notes[0]


@pytest.mark.parametrize("text", ["25.4%: 22+,A2+", "20%: 22+,A2+"])
def test_a_filter_that_looks_like_a_label_gets_a_note(text):
    assert "If it is a chart's label, leave it out" in Range(text).notes[0]
    assert not Range("20%:22+, A2+").notes


def test_a_percent_that_is_a_term_or_a_frequency_stays_one():
    assert Range("(5%), 22+") == Range("5%\n22+") == Range("(5%)\n22+") == Range("5%") | "22+"
    assert Range("(20%) : 22+") == Range("20%") & "22+"
    assert Range("12.5%: 22+, A2+") == Range("12.5%") & "22+" | "A2+"
    assert Range("22+, A2+ (20%)").weight("AKo") == 0.2
    assert Range("22+, A2+ (12.5%)").weight("AKo") == 0.125
    with pytest.raises(RangewiseError, match="could be a label"):
        Range("(50%) AA, (25%) KK")


@pytest.mark.parametrize(
    ("text", "combos"), [("{ QQ }", 6), ("{ AKs }", 4), ("{AKo}", 12), ("{ AhKh }", 1), ("{ random }", 1326)]
)
def test_pokerstove_braces_round_one_term(text, combos):
    assert Range(text).combos == combos


@pytest.mark.parametrize(
    "text",
    [
        "AA,75\nKK,50\n",
        "AA,75",
        "AA;0,5",
        "BTN open\n\nAA;75\nKK;50\n",
        "sep=;\nAA;75\nKK;50\n",
        " ,AA,75\n ,KK,50\n",
        "AA,75,33\nKK,50,22\n",
        "75,AA\n50,KK\n",
        "AA 75\nKK 50\n",
        '"AA",,"KK"\n"QQ, JJ"\n',
        "hand,weight\nAA,75\n",
        "AA,KK\n",
    ],
)
def test_an_uploaded_table_reads_as_the_file_does(tmp_path, text):
    (path := tmp_path / "range.CSV").write_text(text)
    assert Range(text_for_pasting(text, path.name, HOLDEM)) == Range.read(path)


def test_an_uploaded_list_is_unchanged():
    assert text_for_pasting("AA,75\nKK,50\n", "range.txt", HOLDEM) == "AA,75\nKK,50\n"


@pytest.mark.parametrize(("head", "line"), [("", 1), ("hand,weight\nAA,1\n", 3)])
def test_a_cell_past_the_limit_names_it(tmp_path, head, line):
    csv.field_size_limit(max(csv.field_size_limit(), 2**20))  # as reading a batch does
    (path := tmp_path / "long.csv").write_text(f'{head}"{"AsKs," * 30_000}",1\n')
    with pytest.raises(LimitError, match=f"line {line}: a cell is longer than the limit of 131,072 characters$"):
        Range.read(path)
