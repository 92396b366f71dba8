import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from random_ranges import two_card_range
from rangewise import Range, RangeLibrary, RangewiseError
from rangewise.errors import StorageError
from rangewise.ranges import library_files
from rangewise.ranges.library import NameTakenError, RangeChangedError

AWKWARD_NAMES = [
    "../../out",
    "/etc/x",
    "C:\\x",
    "CON",
    "nul.txt",
    "..",
    "a.",
    'it\'s "[b]"',
    "按钮 🂡",
    "x" * 100,
    "a#b,c",
]


@pytest.fixture
def library():
    return RangeLibrary()


def only_file(library):
    (path,) = (path for path in library.folder.iterdir() if path.name != ".lock")
    return path


def test_save_list_get_and_delete(library):
    assert library.names() == []
    assert not library.folder.exists()
    r = two_card_range(1)
    assert library.save("open", r) == r
    library.save("Aces", "AA", game="plo")
    assert library.names() == list(library) == ["Aces", "open"]
    assert library.entries()[0].to_dict() == {
        "name": "Aces",
        "game": "omaha",
        "hands": 6961,
        "combos": 6961,
        "problem": None,
    }
    assert RangeLibrary().get("open") == r
    library.delete("open")
    assert "open" not in library
    assert "aces" in library


def test_saved_names_work_wherever_a_range_does(library):
    library.save("BTN open", "QQ+, AK:0.5")
    assert Range("saved:BTN open") == Range(" Saved: btn  OPEN\n", notation="generic") == Range("QQ+, AK:0.5")
    assert Range("QQ") & "saved:BTN open" == Range("QQ")
    with pytest.raises(RangewiseError, match="saved:BTN open: this range is for holdem"):
        Range("saved:BTN open", game="omaha")


@pytest.mark.parametrize(
    ("name", "hint"), [("BTN opne", "Did you mean 'BTN open'"), ("BTN opne, 22", "Did you mean 'BTN open'")]
)
def test_an_unknown_name_gets_a_hint(library, name, hint):
    library.save("BTN open", "AA")
    with pytest.raises(RangewiseError, match=hint):
        Range(f"saved:{name}")


def test_a_name_in_use_is_replaced_only_on_request(library):
    library.save("Défense", "AA")
    with pytest.raises(RangewiseError, match="already saved"):
        library.save("DE\u0301FENSE", "KK")
    with pytest.raises(RangewiseError):
        library.save("Défense", "no range", replace=True)
    assert library.get("défense") == Range("AA")
    library.save("DÉFENSE", "KK", replace=True)
    assert (library.names(), library.get("Défense")) == (["DÉFENSE"], Range("KK"))


def test_any_name_stays_inside_the_folder(tmp_path):
    library = RangeLibrary(tmp_path / "a" / "b")
    for number, name in enumerate(AWKWARD_NAMES, 1):
        library.save(name, Range("AA") * (number / 100))
    files = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != ".lock"]
    assert {path.parent for path in files} == {library.folder}
    assert all(re.fullmatch(r"[a-z0-9-]{1,41}-[0-9a-f]{16}\.toml", path.name) for path in files)
    assert sorted(library.names()) == sorted(AWKWARD_NAMES)
    for number, name in enumerate(AWKWARD_NAMES, 1):
        assert library.get(name).weight("AsAh") == number / 100


def test_a_name_is_never_a_path(library):
    library.save("inside", "AA")
    outside = only_file(library).rename(library.folder.parent / "outside.toml")
    for name in ("../outside", "../outside.toml", str(outside)[-100:]):
        with pytest.raises(RangewiseError, match="no saved range"):
            Range(f"saved:{name}")


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "a\0b", "\x1b[31m", "\ud800", None, 7])
def test_bad_names_are_refused(library, name):
    with pytest.raises(RangewiseError, match="name"):
        library.save(name, "AA")
    assert name not in library


def test_what_is_saved_does_not_follow_its_source(library):
    library.save("first", "AA", game="omaha")
    library.save("copy", "saved:first", game="omaha")
    library.delete("first")
    assert library.get("copy") == Range("AA", game="omaha")


def test_omaha_text_is_kept_as_typed(library):
    library.save("top", "10%!AA", game="omaha")
    assert "range = '10%!AA'" in only_file(library).read_text()


def test_a_format_1_file_of_any_name_is_read(library):
    library.folder.mkdir(parents=True)
    text = 'format = 1\r\nname = "From a coach"\r\ngame = "holdem"\r\nrange = """\r\nQQ+,\r\nAKs:0.5"""\r\n'
    (library.folder / "Coach.toml").write_bytes(text.encode("utf-16"))
    assert Range("saved:from a coach") == Range("QQ+, AKs:0.5")
    library.save("From a coach", "22", replace=True)
    assert only_file(library).name == "Coach.toml"


def test_an_edited_file_is_counted_again_and_keeps_its_new_name(library):
    library.save("old", "AA")
    path = only_file(library)
    path.write_text(path.read_text().replace("'AA'", "'KK+'").replace('"old"', '"new"'))
    library.save("old", "22")
    assert [(entry.name, entry.hands) for entry in library.entries()] == [("new", 12), ("old", 6)]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("format = 1", "format = 2", "upgrade"),
        ("format = 1", "", "format = 1"),
        ("game =", "gmae =", "unknown key"),
        ("'AA'", "'AsAs'", "twice"),
        ("'AA'", "'AA", "damaged"),
        ("'AA'", "'saved:broken'", ""),
    ],
)
def test_a_damaged_file_is_reported_and_spoils_nothing_else(library, old, new, problem):
    library.save("broken", "AA")
    path = only_file(library)
    path.write_text(path.read_text().replace(old, new))
    library.save("good", "KK")
    with pytest.raises(RangewiseError, match=f"(?s){path.name}.*{problem}"):
        library.get("broken")
    with pytest.raises(RangewiseError, match="already saved"):
        library.save("broken", "QQ")
    broken, good = library.entries()
    assert (bool(broken.problem), good.hands) == (True, 6)
    library.delete(broken.name)
    assert library.names() == ["good"]


def test_a_failed_write_keeps_the_old_range(library, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    library.save("open", "AA")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StorageError, match="no space"):
        library.save("open", "KK", replace=True)
    assert library.get("open") == Range("AA")
    assert only_file(library).suffix == ".toml"


def test_a_folder_that_is_a_file_is_refused():
    with pytest.raises(RangewiseError, match="cannot read the folder"):
        RangeLibrary(Path(__file__)).save("open", "AA")


def test_a_file_copied_in_may_have_its_suffix_in_capitals(tmp_path):
    (tmp_path / "OPEN.TOML").write_text('format = 1\nname = "open"\ngame = "holdem"\nrange = "QQ+"\n')
    assert len(RangeLibrary(tmp_path).get("open")) == 18


def test_a_user_with_no_home_is_told_which_variable_to_set(monkeypatch):
    monkeypatch.setenv("RANGEWISE_DATA_DIR", "~no-such-user/data")
    with pytest.raises(RangewiseError, match="set RANGEWISE_DATA_DIR"):
        RangeLibrary()


def test_of_two_saves_of_one_new_name_at_once_one_is_refused(library):
    barrier = threading.Barrier(2)

    def save(name, text):
        barrier.wait()
        try:
            return RangeLibrary().save(name, text)
        except NameTakenError:
            return None

    with ThreadPoolExecutor(2) as pool:
        for name in "abcdefgh":
            (saved,) = filter(None, pool.map(save, [name, name.upper()], ["AA", "KK"]))
            assert library.get(name) == saved


def test_a_run_of_saves_looks_at_a_steady_number_of_files_for_each(library, monkeypatch):
    looks, stamp = [], library_files._stamp
    monkeypatch.setattr(library_files, "_stamp", lambda path: looks.append(path) or stamp(path))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for number in range(400):
        assert f"range {number}" not in library
        RangeLibrary().save(f"range {number}", "AsAh")
    assert len(looks) < 100 * 400  # a scan for each save would be 400 each
    (library.folder / "copied.toml").write_text('format = 1\nname = "open"\ngame = "holdem"\nrange = "QQ+"\n')
    os.utime(library.folder, (0, 0))  # a clock may not tick between two changes
    with pytest.raises(NameTakenError):
        library.save("open", "AA")


def test_a_save_clears_the_drafts_of_killed_saves(library):
    library.save("open", "AA")
    (library.folder / ".0123456789abcdef.tmp").touch()
    library.save("open", "KK", replace=True)
    assert only_file(library).suffix == ".toml"


def test_a_save_replaces_only_the_version_that_it_names(library):
    library.save("open", "AA")
    opened = library.open("OPEN")
    newer = library.store("open", "KK", version=opened.version)
    assert newer == library.open("open")
    assert newer.version == library.version("open")
    with pytest.raises(RangeChangedError, match="changed since you opened it"):
        library.save("open", "QQ", version=opened.version, replace=True)
    assert library.get("open") == Range("KK")
    library.delete("open")
    with pytest.raises(RangeChangedError, match="deleted since you opened it"):
        library.save("open", "QQ", version=newer.version)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("15%", "omaha"),
        ("AA$ds", "omaha"),
        ("KK+,\n\tA♠K♠", "holdem"),
        ('"Our coach\'s opening range"\nAA,[50]KK[/50]', "holdem"),
    ],
)
def test_a_range_reopens_as_typed(library, text, game):
    library.save("text", text, game=game)
    library.save("parsed", Range(text, game=game), typed=text)
    assert library.open("text").text == library.open("parsed").text == text
    assert library.get("text") == library.get("parsed") == Range(text, game=game)


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_typed_text_that_means_other_hands_is_not_given_back(library, game):
    library.save("source", "AA", game=game)
    library.save("copy", "KK, saved:source", game=game)
    library.save("narrowed", Range("AA, KK", game=game, board="As7d2c"), typed="AA, KK")
    library.save("source", "QQ", game=game, replace=True)
    assert Range(library.open("copy").text, game=game) == library.get("copy") == Range("KK, AA", game=game)
    assert Range(library.open("narrowed").text, game=game) == Range("AA, KK", game=game).without("As7d2c")


def test_a_file_is_imported_whole_or_not_at_all(library, tmp_path):
    (path := tmp_path / "mine.ini").write_text(".Opens\n..BU {22+}\n..bu {50:AA}\n.BB {AKs}\n")
    library.save("Coach/BB", "72o")
    with pytest.raises(NameTakenError, match="Coach/BB"):
        library.import_file(path, prefix="Coach/")
    (bad := tmp_path / "bad.ini").write_text(".BU {22+}\n.BB {AsAs}\n")
    with pytest.raises(RangewiseError, match=r"bad\.ini.*line 2"):
        library.import_file(bad)
    assert library.names() == ["Coach/BB"]
    imported = library.import_file(path, prefix="Coach/", replace=True)
    expected = {"Coach/Opens/BU": Range("22+"), "Coach/Opens/bu (2)": Range("AA:0.5"), "Coach/BB": Range("AKs")}
    assert imported == {name: library.get(name) for name in library} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AA,75\nKK,50\n", {"btn": "AA:0.75, KK:0.5"}),
        ("hand,Raise,Call\nAA,1,0\nKK,0,1", {"Raise": "AA", "Call": "KK"}),
    ],
)
def test_imported_tables_are_named_by_their_columns_or_their_file(library, tmp_path, text, expected):
    (path := tmp_path / "btn.csv").write_text(text)
    assert library.import_file(path) == {name: Range(hands) for name, hands in expected.items()}
