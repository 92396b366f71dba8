"""The library's files: one TOML file a range, whose file name is safe whatever the range is called."""

import hashlib
import json
import re
import tomllib
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rangewise.cards.games import Game, find_game
from rangewise.errors import LimitError, RangewiseError, did_you_mean
from rangewise.folders import user_folder
from rangewise.limits import MAX_LIST_BYTES
from rangewise.notation.reader import Parsed, parse_range
from rangewise.textfiles import FilePath, as_path, read_text, reporting_failure, write_text

FORMAT = 1
SUFFIX = ".toml"

_LONGEST_NAME = 100
_HEADER_BYTES = 4096


@dataclass(frozen=True)
class RangeFile:
    path: Path
    name: str
    game: Game
    text: str
    counts: tuple[int, float] | None  # hands and combos; None when the text has been edited since they were counted

    def parse(self) -> Parsed:
        try:
            return parse_range(self.text, self.game)
        except RangewiseError as error:
            raise error.within(str(self.path)) from None


class LibraryFolder:
    """Finds the file that holds a name, in `path` or else in the user's own library."""

    def __init__(self, path: FilePath | None = None) -> None:
        if path is None:
            if (data := user_folder("data")) is None:
                raise RangewiseError("there is no home folder to keep saved ranges in, so set RANGEWISE_DATA_DIR")
            path = data / "ranges"
        self.path = as_path(path, "folder")

    def names(self) -> list[str]:
        return sorted((name for name, _ in self._named_files()), key=name_key)

    def existing(self, name: str) -> Path:
        name = clean_name(name)
        if path := self.find(name):
            return path
        names = self.names()
        hint = did_you_mean(name, names) if names else " Nothing has been saved yet."
        if any(name_key(name).startswith(name_key(other + mark)) for other in names for mark in ",:!"):
            hint += " A saved range stands alone: everything after saved: is its name."
        raise RangewiseError(f"no saved range is called {name!r}.{hint}")

    def find(self, name: str) -> Path | None:
        """The file that holds this name. One that was copied in or renamed by hand may be called anything."""
        key, usual = name_key(name), self.path / file_name(name)
        if usual in self.paths() and name_key(_name_in(usual)) in (key, usual.stem):
            return usual
        return next((path for other, path in self._named_files() if name_key(other) == key), None)

    def new_path(self, name: str) -> Path:
        path, taken = self.path / file_name(name), self.paths()
        while path in taken:  # by a range that was renamed inside its file
            path = path.with_stem(f"{path.stem}-2")
        return path

    def _named_files(self) -> Iterator[tuple[str, Path]]:
        return ((_name_in(path), path) for path in self.paths())

    def paths(self) -> list[Path]:
        with reporting_failure(self.path, "read the folder"), suppress(FileNotFoundError):
            paths = sorted(self.path.iterdir())
            return [path for path in paths if path.suffix.lower() == SUFFIX and path.name[0] != "." and path.is_file()]
        return []


def _name_in(path: Path) -> str:
    """A damaged file goes by its file name, so that it can still be listed and deleted."""
    try:
        return read_stored(path).name
    except RangewiseError:
        return path.stem


def clean_name(name: object) -> str:
    """The name with single spaces between its words."""
    if not isinstance(name, str):
        raise RangewiseError(f"a saved range's name is text, not {name!r}")
    clean = " ".join(name.split())
    if not 0 < len(clean) <= _LONGEST_NAME:
        raise RangewiseError(f"a saved range's name has 1 to {_LONGEST_NAME} characters, not {len(clean):,}")
    if not clean.isprintable():
        raise RangewiseError(f"a saved range's name holds only printable characters, but this is {clean!r}")
    return clean


def name_key(name: str) -> str:
    """What two spellings of one name share: letter case and the encoding of accents do not count."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def file_name(name: str) -> str:
    """Lower-case ASCII words to know it by, and a hash. The hash keeps names apart, and none is reserved on Windows.

    >>> file_name("../BTN open") == file_name("../btn OPEN"), file_name("../BTN open")[:9]
    (True, 'btn-open-')
    """
    key = name_key(name)
    words = re.findall("[a-z0-9]+", key.encode("ascii", "ignore").decode())
    digest = hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:16]
    return f"{'-'.join(words)[:40] or 'range'}-{digest}{SUFFIX}"


def write_stored(path: Path, name: str, game: Game, text: str, hands: int, combos: float) -> None:
    if len(text) > MAX_LIST_BYTES:
        raise LimitError(f"this range's text is past the limit of {MAX_LIST_BYTES // 2**20} MB, so it cannot be saved")
    lines = (
        f"format = {FORMAT}",
        f"name = {json.dumps(name, ensure_ascii=False)}",  # for printable text, JSON's quoting is TOML's
        f'game = "{game.name}"',
        f"range = '{text}'",
        "",
        "# For listing only. If the range is edited, it is counted again.",
        f'counted = {{ hands = {hands}, combos = {combos!r}, checksum = "{_checksum(game, text)}" }}',
    )
    write_text(path, "\n".join(lines) + "\n")


def read_stored(path: Path) -> RangeFile:
    text = read_text(path, MAX_LIST_BYTES + _HEADER_BYTES)
    try:
        return _stored(path, tomllib.loads(text))
    except RangewiseError as error:
        raise error.within(str(path)) from None
    except (ValueError, RecursionError) as error:
        raise RangewiseError(f"{path} is damaged: {error}") from None


def _stored(path: Path, data: dict[str, object]) -> RangeFile:
    version = data.get("format")
    if type(version) is int and version > FORMAT:
        raise RangewiseError(f"it has format {version}, and this rangewise reads format {FORMAT}: upgrade rangewise")
    if type(version) is not int or version != FORMAT:
        raise RangewiseError(f"a saved range needs the line format = {FORMAT}")
    for key in data.keys() - {"format", "name", "game", "range", "counted"}:
        raise RangewiseError(f"unknown key {key!r}")
    for key in ("name", "game", "range"):
        if not isinstance(data.get(key), str):
            raise RangewiseError(f'a saved range needs the line {key} = "..."')
    game, text = find_game(str(data["game"])), str(data["range"])
    counts = None
    match data.get("counted"):
        case {"hands": int(hands), "combos": float(combos), "checksum": checksum}:
            if checksum == _checksum(game, text) and 0 <= combos <= hands:
                counts = hands, combos
    return RangeFile(path, clean_name(data["name"]), game, text, counts)


def _checksum(game: Game, text: str) -> str:
    return f"{zlib.crc32(f'{game.name} {text}'.encode()):08x}"
