"""`RangeLibrary`: named ranges, kept as plain files in the user's data folder."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from rangewise.cards.games import find_game
from rangewise.errors import RangewiseError
from rangewise.ranges.library_files import (
    LibraryFolder,
    clean_name,
    name_key,
    read_stored,
    write_stored,
)
from rangewise.ranges.range import Range, range_from
from rangewise.textfiles import FilePath, reporting_failure

# Text that needs no macro, file or other saved range, and that fits in a TOML literal string.
_SELF_CONTAINED = re.compile(r"(?!\s*saved:)[ !%(-~]{1,1000}", re.IGNORECASE)


@dataclass(frozen=True)
class SavedRange:
    """One line of a library's listing. A file that cannot be read has a `problem`, and no game or counts."""

    name: str
    game: str | None = None
    hands: int | None = None
    combos: float | None = None
    problem: str | None = None

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


class RangeLibrary:
    """The user's named ranges. Wherever a range is wanted, `saved:NAME` is the one saved under that name.

    A name is any 1 to 100 printable characters, and letter case is ignored. `folder` opens another library than the
    user's own, which is the one that `saved:` reads.

    >>> library = RangeLibrary()
    >>> library.save("BTN 3-bet", "QQ+, AK, A5s:0.5")
    Range('QQ+, AKs, A5s:0.5, AKo')
    >>> Range("saved:btn 3-bet").combos
    36.0
    >>> library.delete("BTN 3-bet")
    """

    def __init__(self, folder: FilePath | None = None) -> None:
        self._files = LibraryFolder(folder)

    @property
    def folder(self) -> Path:
        return self._files.path

    def names(self) -> list[str]:
        """The saved names, in alphabetical order."""
        return self._files.names()

    def entries(self) -> list[SavedRange]:
        """Each saved range's name, game and size, in alphabetical order."""
        return sorted(map(_entry, self._files.paths()), key=lambda entry: name_key(entry.name))

    def get(self, name: str) -> Range:
        """The range that is saved under `name`."""
        parsed = read_stored(self._files.existing(name)).parse()
        return range_from(parsed.weights, parsed.notes)

    def save(self, name: str, range: Range | str, *, game: str | None = None, replace: bool = False) -> Range:
        """Keep `range` under `name`, and return it. Text is read for `game`. A name in use needs `replace`."""
        name = clean_name(name)
        saved = Range(range, game=game)
        path = self._files.find(name)
        if path and not replace:
            raise RangewiseError(f"a range called {name!r} is already saved. Choose another name, or replace it.")
        rules = find_game(saved.game)
        # Six-card `15%` would be written out as millions of hands, so such text is kept as it was typed.
        typed = isinstance(range, str) and rules.hole_cards > 2 and not saved.notes and _SELF_CONTAINED.fullmatch(range)
        with reporting_failure(self.folder, "make the folder"):
            self.folder.mkdir(parents=True, exist_ok=True)
        text = str(range if typed else saved)
        write_stored(path or self._files.new_path(name), name, rules, text, len(saved), saved.combos)
        return saved

    def delete(self, name: str) -> None:
        """Remove the range that is saved under `name`."""
        path = self._files.existing(name)
        with reporting_failure(path, "delete"):
            path.unlink()

    def __contains__(self, name: object) -> bool:
        try:
            clean = clean_name(name)
        except RangewiseError:
            return False
        return self._files.find(clean) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.names())

    def __repr__(self) -> str:
        return f"RangeLibrary({str(self.folder)!r})"


def _entry(path: Path) -> SavedRange:
    name = path.stem
    try:
        stored = read_stored(path)
        name = stored.name
        if stored.counts:
            return SavedRange(name, stored.game.name, *stored.counts)
        edited = range_from(stored.parse().weights)
    except RangewiseError as error:
        return SavedRange(name, problem=str(error))
    return SavedRange(name, edited.game, len(edited), edited.combos)
