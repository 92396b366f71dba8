import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangewise as rw
from rangewise.errors import TextError

SPOT = """\
format = 1
title = '''Two lines,
[decision] and frequency = 25 among them'''

[players]  # in seat order
hero = "QsJs"
villain = "AA, AQ, KJs"

[[steps]]
deal = "Qc Tc 4s"
player = "villain"
reads = [
  { hands = "AA", frequency = 0.5 },
  { hands = "no_pair", frequency = 0.25 },
]

[decision]
player = "hero"
pot = 200
to_call = 100

[[steps]]
deal = "5d"
player = 'villain'

[[steps.reads]]
hands = "pair"
frequency = 1
"""


def mistake(text):
    with pytest.raises(rw.RangewiseError) as caught:
        rw.Spot.from_toml(text, name="hand.toml").analyze()
    return caught.value


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("format = 1", "format = 2\nnew_key = 1", 1, "later format"),
        ("format = 1", 'format = "1"', 1, "format must be the number 1"),
        ("format = 1", 'game = "omha"', 1, "Did you mean 'omaha'"),
        ("format = 1", 'notation = "porse"', 1, "Did you mean 'prose'"),
        ("format = 1", 'dead = "Qs Qs"', 1, "Qs appears twice"),
        ("format = 1", 'ordering = "nowhere.txt"', 1, "cannot read"),
        ("format = 1", 'dead = "Qc"', 10, "Qc is dealt twice"),
        ("format = 1", 'dead = "Js"', 6, "holds a dead card"),
        ("[players]", "[player]", 5, "Did you mean 'players'"),
        ('hero = "QsJs"', "hero = 22", 6, "a range is text in quotes"),
        ('hero = "QsJs"\n', "", 5, "at least two players"),
        ('hero = "QsJs"', 'José = "QsJs"', 6, "accents in quotes"),
        ('hero = "QsJs"', 'hero\xa0= "QsJs"', 6, "no-break space"),
        ('hero = "QsJs"', "hero = QsJs", 6, "Put text in quotes"),
        ('hero = "QsJs"', "hero = “QsJs”", 6, "plain quotes"),
        ('"AA, AQ, KJs"', '"AA, AQQ"', 7, "player 'villain'"),
        ('"AA, AQ, KJs"', '"QsQh"', 7, "Qs is dealt twice: hero holds it too"),
        ('"AA, AQ, KJs"', '"*!*"', 7, "the range is empty"),
        ('"AA, AQ, KJs"', '"QcQh, QcQd"', 10, "leave villain with no possible hand"),
        ("Qc Tc 4s", "Qs Tc 4s", 10, "Qs is dealt twice: hero holds it"),
        ("Qc Tc 4s", "Qc Tc", 10, "a board has 3, 4 or 5 cards"),
        ("Qc Tc 4s", "Qc Tc 4x", 10, "'4x' is not a card"),
        ('player = "villain"', 'player = "vilain"', 11, "unknown player 'vilain'. Did you mean 'villain'"),
        ('player = "villain"\n', "", 11, "a step with reads needs a player"),
        ('player = "villain"', 'player = "villain"\nfolds = true', 25, "villain has already folded"),
        ('player = "villain"', 'player = "villain"\nfolds = "yes"', 12, "true or false"),
        ('player = "villain"', 'player = "villain"\npot = 5', 12, r"pot belongs under \[decision\]"),
        ("frequency = 0.5", "frequncy = 0.5", 13, "unknown key 'frequncy'. Did you mean 'frequency'"),
        ('hands = "AA", ', "", 13, "hands is missing"),
        (", frequency = 0.5", "", 13, "frequency is missing"),
        ('hands = "AA"', "equity_above = 0.6, equity_below = 0.4", 13, "no equity is both"),
        ("frequency = 0.25", "frequency = 25", 14, 'For 25 percent, write 0.25 or "25%"'),
        ("frequency = 0.25", 'frequency = "125%"', 14, "it is 125%"),
        ("frequency = 0.25", "frequency = nan", 14, "from 0 to 1"),
        ("frequency = 0.25", "frequency = true", 14, "from 0 to 1"),
        ("frequency = 0.25", "frequency = 25%", 14, "percentage in quotes"),
        ("frequency = 0.25", "frequency = 0,25", 14, "no currency sign or comma"),
        ('"no_pair"', '"no_pare"', 14, "step 1, read 2"),
        ('player = "hero"', 'player = "Hero"', 18, "Did you mean 'hero'"),
        ("pot = 200", "pot = -200", 19, "cannot be negative"),
        ("pot = 200", "pot = 14,600", 19, "no currency sign or comma"),
        ("pot = 200", "pot = 200\npot = 300", 20, "given twice"),
        ("pot = 200\n", "", 17, "pot is missing"),
        ("to_call = 100\n", "", 17, "give to_call for a call"),
        ("to_call = 100", "to_call = 100\nbet = 5", 20, "not both"),
        ("to_call = 100", "bet = 100", 20, "needs the hands that call it"),
        ("to_call = 100", 'bet = 100\ncalls = "AAA"', 21, "decision"),
        ("to_call = 100", "to_call = 100\nput_in = [0]", 21, "needs 2 amounts"),
        ("to_call = 100", "to_call = 100\nput_in = { hero = 0 }", 21, "no amount for villain"),
        ("to_call = 100", "to_call = 100\nto_follow = { hero = 5 }", 21, "for the other players"),
        ("to_call = 100", 'to_call = 100\n[showdown]\nhands.villain = "AsQc"', 22, "Qc is dealt twice"),
        ("to_call = 100", 'to_call = 100\n[showdown]\nhands.villain = "AsQs"', 22, "Qs is dealt twice: hero"),
        ("to_call = 100", 'to_call = 100\n[showdown]\ndeal = "Js"', 22, "Js is dealt twice: hero"),
        ("to_call = 100", "to_call = 100\n[showdown]\npot = 5", 21, "give player, pot and put_in"),
        ('deal = "5d"', 'deal = "Tc"', 23, "Tc is dealt twice"),
        ('deal = "5d"', 'deal = "5d 6d 7d"', 23, "makes it 6"),
        ('"pair"\nfrequency = 1', '"*"\nfrequency = 0', 26, "this read leaves villain with no hands"),
        (
            "'villain'\n\n[[steps.reads]]\nhands = \"pair",
            "'villain'\notherwise = 0\n[[steps.reads]]\nhands = \"set",
            25,
            "otherwise = 0",
        ),
        ("frequency = 1\n", 'frequency = "1\n', 28, "not valid TOML"),
    ],
)
def test_a_mistake_is_reported_with_its_line(old, new, line, message):
    assert SPOT.count(old) == 1
    text = str(mistake(SPOT.replace(old, new)))
    assert text.startswith(f"hand.toml, line {line}: ")
    assert re.search(message, text)


def test_a_mistake_in_a_range_keeps_its_keys_and_its_place_in_the_text():
    error = mistake(SPOT.replace('"no_pair"', '"AA, no_pare"'))
    assert error.path == ("steps", 0, "reads", 1, "hands")
    assert isinstance(error.cause, TextError)
    assert error.cause.start == 4


def test_a_spot_made_in_python_names_the_step():
    with pytest.raises(rw.RangewiseError, match=r"^step 2, read 1: frequency must be from 0 to 1"):
        rw.Spot({"a": "AA", "b": "KK"}).deal("2c3c4c").step("b", reads={"KK": 25})


def test_a_read_that_leaves_another_player_no_hand_is_the_mistake():
    spot = rw.Spot({"a": "AsKs, QQ", "b": "AsAh, AsAd"}).step("a", reads={"QQ": 0}).step("b", reads={"AsAh": 0.5})
    with pytest.raises(rw.RangewiseError, match=r"^step 1: this step leaves a one hand, whose cards leave b with none"):
        spot.analyze()


def test_steps_are_limited():
    head = '[players]\na = "AA"\nb = "KK"\n'
    assert len(rw.Spot.from_toml(head + "[[steps]]\n" * 200).to_dict()["steps"]) == 200
    assert "line 204: step 201: a spot is limited to 200 steps" in str(mistake(head + "[[steps]]\n" * 201))


def test_a_stranger_cannot_name_a_file():
    with pytest.raises(rw.RangewiseError, match="line 1: ordering names a file"):
        rw.Spot.from_toml(SPOT.replace("format = 1", 'ordering = "order.txt"'), allow_files=False)
    with pytest.raises(rw.RangewiseError, match="ordering names a file"):
        rw.Spot.from_dict({"ordering": "order.txt", "players": {"a": "5%", "b": "*"}}, allow_files=False)


@pytest.mark.parametrize("text", ["", "a = " + "[" * 5000, "a." * 100_000 + "a = 1", "format = " + "9" * 5000], ids=len)
def test_text_that_is_no_spot_is_refused(text):
    assert str(mistake(text)).startswith("hand.toml")


@given(st.integers(0, len(SPOT)), st.integers(0, 12), st.text("[]{}=,.\"'#\n\\ a1", max_size=3))
def test_a_damaged_spot_is_refused_or_survives_writing(start, length, filling):
    spot = None
    with contextlib.suppress(rw.RangewiseError):
        spot = rw.Spot.from_toml(SPOT[:start] + filling + SPOT[start + length :]).step("villain", "checks")
    assert spot is None or rw.Spot.from_toml(spot.to_toml()) == spot


def test_a_hand_history_is_sent_to_the_command_that_reads_it():
    with pytest.raises(rw.RangewiseError, match="--to-spot"):
        rw.Spot.from_toml("PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2025/03/02 20:15:07 ET")
