import io
import sys

import pytest

from rangewise import Range, RangewiseError
from rangewise.cards.games import HOLDEM
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.range import range_from
from rangewise.ranges.reading import read_argument


def read(argument, board=(), **options):
    return range_from(read_argument(argument, HOLDEM, board=board, syntax=RangeSyntax(**options)).weights)


def test_a_path_may_be_followed_by_a_name_and_both_may_hold_the_mark(tmp_path):
    (tmp_path / "set#2.ini").write_text(".open #1 {AA}\n.open #2 {KK}\n")
    (tmp_path / "plain#1").write_text("QQ")
    assert read(f"@{tmp_path}/set#2.ini#open #2") == Range("KK")
    assert read(f"@{tmp_path}/plain#1") == Range("QQ")


def test_standard_input_is_decoded_like_a_file(monkeypatch):
    data = "#Range0#AA\r\n#Range1#KK\r\n".encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read("-#IP") == Range("KK")


def test_the_notation_applies_to_a_file(tmp_path):
    (tmp_path / "old.txt").write_text("AKs\n")
    assert read(f"@{tmp_path}/old.txt", notation="generic") == Range("A:Ks")


@pytest.mark.parametrize(("argument", "message"), [("@", "needs a file"), ("@absent.ini#x", "cannot read absent.ini")])
def test_a_missing_file_is_named(argument, message):
    with pytest.raises(RangewiseError, match=message):
        read(argument)


def test_a_fault_names_its_file(tmp_path):
    (tmp_path / "bad.txt").write_text("AA,\nKsKs\n")
    with pytest.raises(RangewiseError, match=r"bad\.txt: .*line 2"):
        read(f"@{tmp_path}/bad.txt")
