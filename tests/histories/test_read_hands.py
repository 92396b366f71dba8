import json
from dataclasses import FrozenInstanceError

import pytest

import rangewise as rw
from peak_memory import peak_bytes
from sample_hands import RIVER_CALL, RIVER_CALL_PHH, SIDE_POT, TURN_SHOVE, changed, ohh_text, river_call_ohh, stars

BROKEN = changed(SIDE_POT, ("pot $254", "pot $255"))


def saved(folder, name, text, encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_a_bad_hand_gets_a_warning_every_time_and_the_rest_are_read(tmp_path):
    path = saved(tmp_path, "session.txt", RIVER_CALL + BROKEN + TURN_SHOVE)
    for _ in range(2):
        with pytest.warns(UserWarning, match=r"session.txt, line 66: hand 1002: the bets come to \$254"):
            assert [hand.id for hand in rw.read_hands(path)] == ["1001", "RC1003"]


def test_folders_are_read_in_order_with_each_file_once(tmp_path):
    saved(tmp_path, "b/c.ohh", ohh_text(river_call_ohh(game_number="3")))
    saved(tmp_path, "d.phh", RIVER_CALL_PHH)
    saved(tmp_path, ".hidden", RIVER_CALL)
    saved(tmp_path, "notes.txt", "tilted today")
    saved(tmp_path, "photo.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR and so on")
    first = saved(tmp_path, "a.txt", SIDE_POT)
    errors = []
    assert [hand.id for hand in rw.read_hands(tmp_path, first, on_error=errors.append)] == ["1002", "3", "1001"]
    assert [(error.file.rpartition(".")[2], error.line) for error in errors] == [("txt", None), ("png", None)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [RIVER_CALL, RIVER_CALL_PHH, ohh_text(river_call_ohh())], ids=["stars", "phh", "ohh"])
def test_files_however_saved(tmp_path, text, encoding):
    text = "My hands\n\n" + text.replace("$", "€").replace("USD", "EUR").replace('"Big"', '"René"')
    text = text.replace("Big", "René").replace("\n", " \r\n\r\n")
    (hand,) = rw.read_hands(saved(tmp_path, "hands", text, encoding))
    assert (hand.currency, float(hand.player("René").result)) == ("EUR", 17.58)


def test_hands_before_the_zeros_that_a_crash_leaves_are_kept(tmp_path):
    errors = []
    path = saved(tmp_path, "crash.txt", (RIVER_CALL + SIDE_POT) * 3 + "\0" * 50)
    assert len(list(rw.read_hands(path, on_error=errors.append))) == 6
    assert "the rest of it was not read" in errors[0].reason


@pytest.mark.parametrize(
    ("paths", "message"),
    [
        (["missing.txt"], "cannot read missing.txt: no such file"),
        ([], "name a file or folder"),
        ([7], "7 is not the path"),
        ([""], "'' is not the path"),
        ([RIVER_CALL], "not their text"),
    ],
)
def test_a_wrong_path_is_refused_at_once(paths, message):
    with pytest.raises(rw.RangewiseError, match=message):
        rw.read_hands(*paths)


def test_game_overrules_the_history_where_the_cards_allow(tmp_path):
    body = """Ann: posts button blind $2; *** HOLE CARDS ***; Dealt to Ann [As 6s]; Bob: folds
        Uncalled bet ($2) returned to Ann; *** SUMMARY ***; Total pot $0 | Rake $0"""
    path = saved(tmp_path, "short.txt", stars(body, {"Ann": "$9", "Bob": "$9"}, "6+ Hold'em ($2)") + RIVER_CALL)
    errors = []
    assert [hand.game for hand in rw.read_hands(path, game="shortdeck-trips", on_error=errors.append)] == [
        "shortdeck-trips"
    ]
    assert "not in the deck" in errors[0].reason


def test_a_hand_is_frozen_plain_data(tmp_path):
    (hand,) = rw.read_hands(saved(tmp_path, "one.txt", RIVER_CALL))
    data = json.loads(json.dumps(hand.to_dict(), allow_nan=False))
    assert all(hasattr(hand, key) for key in data)
    assert (data["pot"], data["board"], data["players"][2]["result"]) == (38.5, "Qc Tc 4s 5d 4h", 17.58)
    assert repr(hand) == "<PlayedHand 1001: holdem $0.50/$1, 4 players, pot 38.50>"
    with pytest.raises(FrozenInstanceError):
        hand.pot = 0
    with pytest.raises(rw.RangewiseError, match="Did you mean 'Big'"):
        hand.player("big")


@pytest.mark.parametrize("text", [RIVER_CALL, ohh_text(river_call_ohh())], ids=["stars", "ohh"])
def test_memory_does_not_grow_with_the_file(tmp_path, text):
    def peak(hands):
        path = saved(tmp_path, "long.txt", text * hands)

        def read():
            assert sum(1 for _ in rw.read_hands(path)) == hands

        return peak_bytes(read)

    assert peak(300) < peak(150) + 200_000  # keeping the hands would take three times that


def test_hands_and_their_actions_as_tables(tmp_path):
    path = saved(tmp_path, "hands.txt", RIVER_CALL + SIDE_POT + RIVER_CALL)
    frame = rw.read_hands(path).to_frame()
    assert frame[["id", "result", "adjusted"]].to_numpy().tolist() == [["1001", -19, False], ["1002", 82, True]]
    assert rw.read_hands(path).to_frame("Short")["all_in_adjusted"].round(2).tolist() == [16.43]
    with pytest.raises(rw.RangewiseError, match="Did you mean 'Short'"):
        rw.read_hands(path).to_frame("short")
    actions = next(rw.read_hands(path)).to_frame()
    assert actions.groupby("street", sort=False)["amount"].sum().tolist() == [6.5, 8, 0, 24]


def test_reading_can_be_closed_early(tmp_path):
    hands = rw.read_hands(saved(tmp_path, "hands.txt", RIVER_CALL + SIDE_POT))
    assert next(hands).id == "1001"
    hands.close()
    assert list(hands) == []
