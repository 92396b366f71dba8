from pathlib import Path

import pytest

import rangewise as rw
from command_line import run

GALFOND = Path(__file__).parents[2] / "examples" / "galfond.toml"


@pytest.mark.parametrize(
    ("step", "combos"), [(0, 71), (1, 62), (2, 47.9), (3, 33.175), (4, 22.54375), (None, 22.54375)]
)
def test_a_narrowed_range_leaves_the_spot(step, combos):
    hands = rw.Spot.read(GALFOND).range("villain", step)
    assert hands.combos == pytest.approx(combos)
    outcome = run("spot", GALFOND, "--range", "villain", "--to", "pio", *([] if step is None else ["--step", step]))
    assert outcome.stdout.strip() == hands.to_text("pio")
    assert rw.Range(outcome.stdout).combos == pytest.approx(combos)
    assert "share a card with that of hero" in outcome.stderr


def test_a_range_is_printed_in_our_own_notation_unless_another_is_named():
    data = run("spot", GALFOND, "--range", "villain", "--json").json
    assert rw.Range(data["text"]) == rw.Spot.read(GALFOND).analyze().steps[-1].range()


def test_a_mistake_in_a_later_step_does_not_hold_an_earlier_range_back():
    spot = rw.Spot({"a": "AA", "b": "KK, QQ"}).step("b", reads={"QQ": 0}).step("b", reads={"@lost.txt": 0}, otherwise=0)
    assert (spot.range("b", 1), spot.range("b", 1).notes) == (rw.Range("KK"), ())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--range", "vilain"], "Did you mean 'villain'?"),
        (["--range", "villain", "--step", "5"], "no step 5: they run from 0, for the start, to 4"),
        (["--range", "villain", "--step", "turn"], "--step"),
        (["--range", "villain", "--to", "poi"], "pio"),
        (["--to", "pio"], "--to needs --range"),
        (["--step", "1"], "--step needs --range"),
        (["--range", "villain", "--by", "hand"], "does not go with --by"),
    ],
)
def test_refusals(arguments, words):
    assert words in run("spot", GALFOND, *arguments).refusal
