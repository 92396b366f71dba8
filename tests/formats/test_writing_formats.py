import pytest

from random_ranges import WEIGHTS, scattered_range, two_card_range
from rangewise import Range, RangewiseError
from rangewise.formats.registry import FORMATS, WRITABLE

pytestmark = pytest.mark.filterwarnings("error")

# What each format can hold: its weights, and whether it needs whole classes.
HOLDS = {
    "stove": ((1,), False),
    "texassolver": ((1, 0.5, 1 / 3, 0.0051), True),
    "monker": (WEIGHTS, True),
    "generic": ((1, 0.5, 0.07, 0.29, 0.01), False),
}


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("pio", "AA,KK,QQ,AKs:0.5,AQs:0.5,7h2d:0.00001"),
        ("gtoplus", "AA-QQ,[50.0]AKs-AQs[/50.0],[0.001]7h2d[/0.001]"),
    ],
)
def test_class_texts(format, text):
    assert Range("QQ+, AQs+:0.5, 7h2d:1e-5").to_text(format) == text


def test_other_texts():
    assert Range("77+, ATs+, KQo, A5s-A4s").to_text("stove") == "77+,ATs+,A5s-A4s,KQo"
    assert Range("5c3c:0.095, 2d2c").to_text("wizard") == "2d2c: 1,5c3c: 0.095"
    assert Range("5c3c:0.095, 2d2c").to_text("CSV") == "hand,weight\n5c3c,0.095\n2d2c,1"
    assert Range("2h2c:0.5").to_text("pio-numbers").startswith("0 0.5 0 0 ")
    assert Range("KK+, AQs+:0.5, AKo:0.07").to_text("generic") == "AA-KK@100,AxKx-AxQx@50,AxKy@7"
    assert Range("KK:0.5").to_text("monker").startswith("AA\n0.0;0.0\nKK\n0.5;0.0\n")


@pytest.mark.parametrize("format", WRITABLE)
@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
def test_a_range_that_a_format_can_hold_comes_back(format, game, tmp_path):
    weights, whole_classes = HOLDS.get(format, (WEIGHTS, False))
    ranges = [two_card_range(seed, game, weights, whole_classes) for seed in range(4)]
    ranges += [Range(text, game=game) for text in ("*", "AA", "76s")] + [Range("*!*", game=game)] * (format != "stove")
    for r in ranges:
        (tmp_path / "range").write_text(r.to_text(format))
        assert Range(r.to_text(format), game=game) == Range.read(tmp_path / "range", game=game) == r
        if format == "generic":
            assert Range(r.to_text(format), game=game, notation="generic") == r


@pytest.mark.parametrize("format", ["csv", "monker", "generic"])
def test_omaha_comes_back(format):
    r = Range("AAK$ds, KQJT:0.5, AxKxQy2z:0.07", game="omaha")
    if format != "monker":
        r = r.without("Ks") | scattered_range(1, "omaha", weights=[0.25])
    assert Range(r.to_text(format), game="omaha", notation="generic" if format == "generic" else "auto") == r


@pytest.mark.parametrize(
    ("format", "text", "written", "loss"),
    [
        ("stove", "AA, KK:0.5", "KK+", r"6 hands were written at full weight \(KK:0.5\). 9 combos .* became 12"),
        ("texassolver", "AsKs, QQ", "AKs:0.25, QQ", r"suits apart: 1 hand was merged .*\(AsKs\).* 10 hands"),
        ("texassolver", "AA, KK:0.005", "AA", r"0.005 and less: 6 hands were left out \(KK:0.005\)"),
        ("generic", "AA:0.125, KK", "AA:0.13, KK", r"whole percents: 6 hands were rounded \(AA:0.125\)"),
        ("generic", "AA:0.004, KK", "KK", r"6 hands were under 0.5% and left out"),
        ("monker", "AKs!As", "AKs:0.75", "3 hands were merged"),
    ],
)
def test_a_loss_is_named_in_a_warning(format, text, written, loss):
    with pytest.warns(UserWarning, match=loss) as warned:
        assert Range(Range(text).to_text(format)) == Range(written)
    assert warned[0].filename == __file__


def test_monker_shares_an_omaha_hand_out_over_its_class():
    with pytest.warns(UserWarning, match="1 combo in 1 hand became 1 combo in 12 hands"):
        text = Range("AsKsQhJh", game="omaha").to_text("monker")
    assert Range(text, game="omaha") == Range("AxKxQyJy", game="omaha") * (1 / 12)


def test_stove_cannot_hold_nothing():
    with pytest.warns(UserWarning, match="empty"):
        assert Range("*!*").to_text("stove") == ""


@pytest.mark.parametrize(
    ("format", "game", "message"),
    [
        ("poi", "holdem", "Did you mean 'pio'"),
        (None, "holdem", "unknown format"),
        ("hrc", "holdem", "read but not written"),
        ("pio", "omaha", "can be written as csv, generic, monker"),
    ],
)
def test_a_format_that_does_not_fit_is_refused(format, game, message):
    with pytest.raises(RangewiseError, match=message):
        Range("AA", game=game).to_text(format)


def test_help_lists_just_the_formats_that_have_a_writer():
    assert list(WRITABLE) == sorted(name for name, format in FORMATS.items() if format.write)
