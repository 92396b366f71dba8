import os
import subprocess
import sys
import zipfile

import pytest

import rangewise as rw
from peak_memory import peak_bytes
from rangewise import textfiles
from rangewise.errors import StorageError
from rangewise.textfiles import read_lines, read_text, write_text

TEXT = "José opens\nAA, KK – €5\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_however_it_was_saved(tmp_path, encoding, line_end):
    (path := tmp_path / "saved").write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path) == TEXT
    assert list(read_lines(path)) == TEXT.splitlines()


def test_files_that_cannot_be_read(tmp_path):
    (binary := tmp_path / "binary").write_bytes(b"\x89PNG\x00\x00" + b"x" * 2**20)
    for path, message in [(binary, "not a text file"), (tmp_path / "absent", "cannot read"), (tmp_path, "cannot read")]:
        with pytest.raises(rw.RangewiseError, match=message):
            read_text(path)
    with pytest.raises(rw.RangewiseError, match="limit of 1 MB"):
        read_text(binary, limit=2**20)


def test_a_zip_or_a_workbook_says_what_to_do(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "export.zip", "w") as archive:
        archive.writestr("hands.txt", TEXT)
    with pytest.raises(rw.RangewiseError, match="unzip it or, if it is a spreadsheet, save it as CSV"):
        next(read_lines(path))


def test_a_line_may_be_as_long_as_a_whole_file(tmp_path):
    (path := tmp_path / "long").write_bytes(b"x" * 2**26 + b"\r\n" + b"x" * (2**26 + 1))
    lines = read_lines(path)
    assert len(next(lines)) == 2**26
    with pytest.raises(rw.RangewiseError, match="line 2: longer than the limit of 67,108,864"):
        next(lines)


def test_a_failed_write_leaves_the_old_text(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_text(path := tmp_path / "kept", TEXT)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(StorageError, match="no space left"):
        write_text(path, "new")
    assert (read_text(path), list(tmp_path.iterdir())) == (TEXT, [path])


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["AA", "22+\n", "€\n€\n", "AA–QQ ", "é\nAA\n ", "AA,\u00a0KK\n ", "“BTN”\n22+\n", "£1/£2\nAA\n"]
)
def test_a_few_characters_are_enough(tmp_path, text, encoding):
    (path := tmp_path / "short").write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_late_accent_and_characters_at_the_ends_of_blocks(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(textfiles, "_BLOCK_BYTES", 64)
    name = "Zoë €" if encoding == "cp1252" else "Zoë Жук 范围 🂡"
    lines = ["AA, KK"] * 100 + [f"{'x' * (count % 9)}{name} posts" for count in range(200)]
    (path := tmp_path / "long").write_bytes("\r\n".join(lines).encode(encoding))
    assert list(read_lines(path)) == read_text(path).split("\n") == lines


def test_lines_are_read_in_flat_memory(tmp_path):
    (path := tmp_path / "long").write_bytes(TEXT.encode("utf-16") * 100_000)
    assert set(read_lines(path)) == set(TEXT.splitlines())
    assert peak_bytes(lambda: sum(1 for _ in read_lines(path))) < 2**21


@pytest.mark.parametrize("encoding", [name for name in ENCODINGS if name != "utf-32"])  # that one is refused
def test_a_file_cut_short_at_any_byte_keeps_the_lines_before(tmp_path, encoding):
    data = (TEXT * 3).encode(encoding)
    for size in range(len((TEXT * 2).encode(encoding)), len(data)):
        (path := tmp_path / "cut").write_bytes(data[:size])
        assert read_text(path).startswith(TEXT * 2)


@pytest.mark.skipif(sys.platform == "win32", reason="there, only its age shows that a draft is abandoned")
def test_a_later_write_clears_the_draft_of_a_killed_writer_and_nothing_else(tmp_path):
    script = (
        "import os, sys; from rangewise.textfiles import write_text\n"
        "os.fsync = lambda _: (print(flush=True), input())\n"
        "write_text(sys.argv[1], 'AA')"
    )
    (tmp_path / ".mine.tmp").write_text("the user's own")
    command = [sys.executable, "-c", script, tmp_path / "first"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        write_text(tmp_path / "second", TEXT)
        drafts_while_alive = len(list(tmp_path.glob(".*.tmp")))
        writer.kill()
    write_text(tmp_path / "second", TEXT)
    assert drafts_while_alive == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mine.tmp", "second"]
