import os
from pathlib import Path

import pytest

from range_texts import count, hands, marked, read, refusal, strictly
from rangewise.errors import LimitError, RangewiseError


def write_config(data):
    folder = Path(os.environ["RANGEWISE_CONFIG_DIR"])
    folder.mkdir()
    (folder / "config.toml").write_bytes(data)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("AK$s", "AK:xx"), ("AK$o", "AK:xy"), ("AK$ds", "AK:xxyy"), ("AK$ss", "AK:xxyz"),
        ("AK$np", "AK!RR"), ("AK$op", "AK:RRON"), ("AK$tp", "AK:RROO"), ("AK$nt", "AK!RRR"),
        ("AK$B", "AK[A-J]"), ("AK$M", "AK[T-7]"), ("AK$Z", "AK[6-2]"), ("AK$L", "AK[A,2,3,4,5,6,7,8]"),
        ("AK$N", "AK[K-9]"), ("AK$F", "AK[K-J]"), ("AK$R", "AK[A-T]"), ("AK$W", "AK[A,2,3,4,5]"),
        ("$0g", "AKQJ-"), ("$1g", "AKQT-,AKJT-,AQJT-"), ("$2g", "AKQ9-,AKT9-,AJT9-"),
        ("AK$DS", "AK:xxyy"), ("$b$bs2", "[A-J][A-J]s2"),
    ],
)  # fmt: skip
def test_built_in_macros(text, same):
    assert strictly(text, "omaha") == strictly(same, "omaha")


def test_own_macros_are_text_and_may_use_others():
    macros = {"big": "KK,AK", "$bigger": "($big,QQ)", "B": "2"}
    assert hands("$big:xx", macros=macros) == hands("KK,AKs")
    assert hands("$BIGGER!AKo", macros=macros) == hands("KK,QQ,AKs")
    assert hands("A$B", macros=macros) == hands("A2")


@pytest.mark.parametrize(
    ("text", "macros", "place", "words"),
    [
        ("AA,$a", {"a": "KK,$b", "b": "$a"}, "$a", "$a -> $b -> $a"),
        ("$open", {"opens": "AA"}, "$open", "'$opens'"),
        ("$a", {"a": "$missing"}, "$a", "no macro called $missing"),
        ("AA$", {}, "$", "must follow"),
        ("$a,$bad,KK", {"a": "AA,QQ,JJ", "bad": "AKQ"}, "$bad", "stands for AKQ"),
        ("$a,AKQ", {"a": "AA,QQ,JJ"}, "AKQ", "3 cards"),
    ],
)
def test_faults_are_shown_in_the_text_that_was_typed(text, macros, place, words):
    error = refusal(text, macros=macros)
    assert marked(error) == place
    assert words in str(error)


@pytest.mark.parametrize(("text", "words"), [("AA$NT", "$nt"), ("$BTN", "the cards TN")])
def test_a_name_that_could_end_elsewhere_gets_a_note(text, words):
    (note,) = read(text, "omaha").notes
    assert words in note


@pytest.mark.parametrize("macros", [["a"], {"a b": "AA"}, {1: "AA"}, {"a": 5}, {"a": " "}, {"a": "AA", "A": "KK"}])
def test_malformed_macros_are_refused(macros):
    with pytest.raises(RangewiseError, match="macros"):
        read("AA", macros=macros)


def test_macros_may_nest_to_the_limit_and_no_deeper():
    macros = {f"m{depth}": f"$m{depth - 1}" for depth in range(2, 2000)} | {"m1": "AA"}
    assert count("$m64", macros=macros) == 6
    for text in ("$m65", "$m40,$m65", "$m1999"):
        with pytest.raises(LimitError, match="64"):
            read(text, macros=macros)


@pytest.mark.parametrize("depth", [15, 60])
def test_macros_that_multiply_are_refused(depth):
    macros = {f"m{level}": f"$m{level - 1},$m{level - 1}" for level in range(1, 61)} | {"m0": "AA"}
    with pytest.raises(LimitError):
        read(f"$m{depth}", macros=macros)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_macros_come_from_the_config_file_unless_given(encoding):
    write_config('# José\r\n[macros]\r\nstrong = "QQ+"\r\n'.encode(encoding))
    assert count("$strong") == 18
    assert count("$strong", macros={"strong": "AA"}) == 6


@pytest.mark.parametrize("data", [b"[macros", b"[macros]\na = 5", b'strong = "AA"', b"macros = 5"])
def test_a_broken_config_file_matters_only_to_text_with_macros(data):
    write_config(data)
    assert count("(AA)") == 6
    with pytest.raises(RangewiseError, match=r"config\.toml"):
        read("AK$s")


@pytest.mark.parametrize("notation", ["auto", "generic"])
@pytest.mark.parametrize("name", ["$FI25", "$open", "$Loose", "$MP2i", "$steal"])
def test_an_unknown_name_is_not_a_shorter_macro_and_cards(name, notation):
    assert refusal(name, "omaha", notation=notation).problem == f"there is no macro called {name}"


@pytest.mark.parametrize("cards", ["E", "e", "EG", "sEs", "AE", "E2", "EEG", "ro"])
def test_a_lone_variable_after_a_macro_is_a_card_in_generic_notation(cards):
    assert count(f"$B{cards}", "omaha", notation="generic") == count(f"[A-J]{cards}", "omaha", notation="generic")


def test_generic_notation_keeps_its_variables_after_a_macro():
    for text in ("$BEE", "$Brr", "$B EE"):
        assert count(text, "omaha", notation="generic") == count("[A-J]RR", "omaha")
