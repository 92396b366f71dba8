import pytest

from rangewise import Range, RangeLibrary, RangewiseError
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import HOLDEM
from rangewise.ranges.range import range_from
from rangewise.ranges.reading import read_range

BOARD = "Qc Tc 4s"


@pytest.fixture
def read(tmp_path):
    (tmp_path / "a, b#1.ini").write_text(".Opens\n..BU {50:AQ,100:JJ+}\n..vs UTG, @100bb: call {TT}\n")
    (tmp_path / "one.txt").write_text("AQ:0.5,JJ+\n")
    RangeLibrary().save("BU", "AQ:0.5, JJ+")
    RangeLibrary().save("BU:set", "72o")

    def read(text):
        weights = read_range(text, HOLDEM, board=parse_cards(BOARD), folder=tmp_path).weights
        return range_from(weights).without(BOARD)

    return read


@pytest.mark.parametrize("name", ["saved:BU", "@one.txt", "@a, b#1.ini#Opens/BU"])
@pytest.mark.parametrize(
    ("form", "expected"),
    [("{}", "AQ:0.5, JJ+"), ("{}:top_pair+", "AQ:0.5, QQ+"), ("22,\n{}!JJ", "22, AQ:0.5, QQ+"), ("({}):KK", "KK")],
)
def test_a_named_range_is_filtered_and_combined(read, name, form, expected):
    assert read(form.format(name)) == Range(expected, board=BOARD)


def test_a_name_that_holds_operators_is_still_that_name(read):
    assert read("saved:BU:set") == Range("72o")
    assert read("@a, b#1.ini#vs UTG, @100bb: call") == Range("TT", board=BOARD)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("@absent.txt:set", "cannot read .*absent.txt: no such"),
        ("@one.txt#BU", "no name"),
        ("@", "needs a file's path"),
    ],
)
def test_what_is_missing_is_named(read, text, problem):
    with pytest.raises(RangewiseError, match=problem):
        read(text)


@pytest.mark.parametrize("form", ["@{}", "AA, @{}", "AA,\n@{}:set"])
def test_text_with_no_folder_opens_no_file(read, tmp_path, form):
    with pytest.raises(RangewiseError, match="only on the command line"):
        Range(form.format(tmp_path / "one.txt"))


@pytest.mark.parametrize("text", ["Button open, @100bb deep\nAA,KK", ".Opens, @100bb {KK+}\n\n.Empty folder"])
def test_an_at_sign_in_a_title_names_no_file(text):
    assert Range(text) == Range("KK+")
