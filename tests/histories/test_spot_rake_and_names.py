"""What a spot takes from outside its hand's own actions: the table's rake, and positions in place of hashes."""

import os
import pickle
import subprocess
import sys
import tomllib
from decimal import ROUND_DOWN, Decimal

import pytest

import rangewise as rw
from command_line import run
from outside_data import outside_file
from rangewise.histories.positions import positions_of
from rangewise.histories.reader import hands_in_text
from sample_hands import RIVER_CALL, changed, good, stars


def folded_to_a_bet(number, pot, bet, *, rate="0.05", cap=3, stakes="$1/$2"):
    """The hero folds on the flop to `bet`, and the site rakes `pot`."""
    rake = min((Decimal(rate) * pot).quantize(Decimal("0.01"), ROUND_DOWN), cap)
    body = f"""Ann: posts small blind $1; Hero: posts big blind $2; *** HOLE CARDS ***; Dealt to Hero [Ah Kh]
        Ann: raises to ${pot // 2}; Hero: calls ${pot // 2 - 2}; *** FLOP *** [2c 7d 9s]; Ann: bets ${bet}; Hero: folds
        Ann collected ${pot - rake} from pot; *** SUMMARY ***; Total pot ${pot} | Rake ${rake}"""
    return stars(body, {"Ann": "$500", "Hero": "$500"}, f"Hold'em No Limit ({stakes})").replace("#77", f"#{number}")


def rake_of(spot):
    decision = spot.to_dict()["decision"]
    return decision.get("rake"), decision.get("rake_cap")


@pytest.mark.parametrize(
    ("own_pot", "other_pots", "expected"),
    [
        (10, [20, 40, 100, 200], (0.05, 3)),
        (10, [200], (0.05, 3)),
        (10, [20, 40], (0.05, None)),  # no pot was large enough to show the cap
        (10, [], (0.05, None)),
        (200, [20, 40], (0.05, 3)),  # its own 1.5% is no rate
    ],
)
def test_the_rate_and_cap_are_those_that_the_file_shows(tmp_path, own_pot, other_pots, expected):
    others = [folded_to_a_bet(number, pot, 5) for number, pot in enumerate(other_pots, 2)]
    other_stakes = folded_to_a_bet(9, 90, 5, rate="0.1", cap=8, stakes="$2/$4")
    text = "".join([folded_to_a_bet(1, own_pot, 20), *others, other_stakes])
    path = tmp_path / "hands.txt"
    path.write_text(text)
    assert rake_of(next(rw.read_hands(path)).to_spot()) == expected
    assert rake_of(pickle.loads(pickle.dumps(next(hands_in_text(text)))).to_spot()) == expected
    assert rake_of(rw.Spot.from_toml(run("hands", "-", "--id", 1, "--to-spot", "-", stdin=text).stdout)) == expected


def test_a_hand_that_paid_no_rake_would_have_paid_it_on_a_call():
    unraked = folded_to_a_bet(1, 10, 20, rate="0")
    assert rake_of(good(unraked).to_spot()) == (None, None)
    assert rake_of(next(hands_in_text(unraked + folded_to_a_bet(2, 40, 5))).to_spot()) == (0.05, None)


def test_a_spot_says_when_its_file_has_gone(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(folded_to_a_bet(1, 10, 20) + folded_to_a_bet(2, 200, 5))
    hand, _ = rw.read_hands(path)
    path.unlink()
    assert "No other hand shows the rate" in hand.to_spot().to_toml()


def test_a_fee_on_larger_pots_is_in_the_rate():
    hand = next(hand for hand in rw.read_hands(outside_file("hands/ggpoker.txt")) if hand.id == "RC3792505040")
    rate, cap = rake_of(hand.to_spot())
    assert (rate * 1.99, cap) == (pytest.approx(0.18, abs=0.01), 0.22)


HASHED = RIVER_CALL.replace("Small", "a1b2c3d4").replace("Big", "9787942d").replace("Early", "f0ef336")


def test_positions_stand_in_for_hashes_in_spots_and_words_but_not_in_data():
    hand = good(HASHED)
    spot = hand.to_spot()
    assert spot.players == ("Hero", "BB")
    assert "BB is 9787942d. Left out, as they only folded: SB, CO." in spot.to_toml()
    assert hand.to_spot(hero="9787942d").players == ("Hero", "9787942d")
    shown = run("hands", "-", "--id", 1001, stdin=HASHED, columns=120).stdout
    assert ("BB bets $12" in shown, "BB (9787942d)" in shown) == (True, True)
    assert hand.to_dict()["players"][2]["name"] == "9787942d"


def test_a_name_that_only_looks_like_a_hash_is_kept():
    assert good(RIVER_CALL.replace("Big", "abc123")).to_spot().players == ("Hero", "abc123")


@pytest.mark.parametrize(
    "expected",
    ["SB BB", "SB BB BTN", "SB BB HJ CO BTN", "SB BB UTG HJ CO BTN", "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"],
)
def test_positions(expected):
    names = expected.split()
    folds = "".join(f"{name}: folds;" for name in [*names[2:], "SB"])
    body = f"SB: posts small blind 1; BB: posts big blind 2; {folds} BB collected 2; *** SUMMARY ***; Total pot 2"
    hand = good(stars(body, dict.fromkeys(names[1:] + names[:1], 100)))
    assert positions_of(hand) == {name: name for name in names}


def test_a_printed_spot_keeps_its_names_under_a_windows_code_page():
    text = changed(RIVER_CALL, ("Big", "Олег")).encode()
    command = [sys.executable, "-m", "rangewise", "hands", "-", "--to-spot", "-"]
    printed = subprocess.run(command, input=text, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert list(tomllib.loads(printed.stdout.decode())["players"]) == ["Hero", "Олег"]
