"""Telling which format a text is in, and reading it. A note names the format."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rangewise.cards.games import Game
from rangewise.errors import LimitError, RangewiseError, TextError, did_you_mean
from rangewise.formats import csv
from rangewise.formats.labels import read_labelled
from rangewise.formats.lines import is_declaration, rows_of, title_lines
from rangewise.formats.registry import FORMATS, Format
from rangewise.formats.translation import NamedRange, Parse
from rangewise.limits import MAX_LIST_BYTES, MAX_TERMS
from rangewise.notation.reader import Parsed
from rangewise.notation.references import UnknownRangeError

_TABLE = FORMATS["csv"]
_NAMES_LISTED = 200
_CODE_FENCE = re.compile(r"^```[a-z]*+(?= *$)", re.MULTILINE)  # round text from a chat or a forum
_EQUILAB_ROOT = "user-defined ranges/"  # shown by the tool above every path


class SeveralRangesError(RangewiseError):
    """The text holds the ranges called `names`, and none was chosen."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


class RangeDocument:
    """Pasted text or a file's text, which holds one range or several with names.

    Text from a file has a `file_name`. Its format is named even when our notation reads it as it stands.
    """

    def __init__(self, text: str, game: Game, file_name: str | None = None) -> None:
        if len(text) > MAX_LIST_BYTES:
            raise LimitError(f"the text is larger than the limit of {MAX_LIST_BYTES // 2**20} MB")
        self._given, self._game, self._is_file = text, game, file_name is not None
        # Every change keeps the text's length, so that a fault's position holds in the text that was given.
        self._plain = text.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ")
        if "```" in self._plain:
            self._plain = _CODE_FENCE.sub(lambda fence: " " * len(fence[0]), self._plain)
        self._is_named_csv = (file_name or "").lower().endswith((".csv", ".tsv"))
        with _pointing_into(text):
            self._format, self._entries = _named_ranges(self._plain, game)
        self.names = list(self._entries)
        self.without_titles = self._plain
        if not self._entries:
            self.without_titles, self._title_notes = _without_titles(self._plain)
            self._format = _recognised(self.without_titles, game)
            if not self._format and self._is_named_csv and csv.recognises(self.without_titles, game, named_csv=True):
                self._format = _TABLE
            if self._format is _TABLE:
                self.names = csv.column_names(self.without_titles)

    def read(self, name: str | None, parse: Parse, parse_cells: Parse) -> Parsed:
        """The only range, or the one called `name`. `parse` reads our own notation, and `parse_cells` a table's."""
        if name is not None and not self.names:
            raise UnknownRangeError(f"there is one range here, with no name, so {name!r} cannot be chosen")
        if name not in self._entries and self.names:
            name = _chosen(self.names, name)
        with _pointing_into(self._given):
            if name in self._entries:
                return self._read_entry(name, parse)
            parsed = self._read_body(name, parse, parse_cells)
        return replace(parsed, notes=parsed.notes + self._title_notes)

    def for_pasting(self) -> str:
        """Text that is read as this file is, where there is no file's name to go by."""
        if self._entries:
            return self._given
        if self._format is _TABLE and not _recognised(self.without_titles, self._game):
            data = self.without_titles.lstrip(" \n")
            return self._plain[: len(self._plain) - len(data)] + csv.with_header(data)
        if self._is_padded_list():
            return ", ".join(cell for row in rows_of(self.without_titles) for cell in row.cells if cell)
        # A single line is tried as a table only if it has an end.
        return f"{self._given}\n" if self._format is _TABLE and "\n" not in self._given else self._given

    def _read_entry(self, name: str, parse: Parse) -> Parsed:
        format, entry, game = self._format, self._entries[name], self._game
        assert format
        body = self._plain[entry.start : entry.end]
        with _pointing_into(self._plain, entry.start):
            reader = format.reader or (_recognised(body, game) or format).reader
            parsed = reader.read(body, game) if reader else parse(body, game)
        return replace(parsed, notes=(f"Read the range {name!r} as {format.title}.", *parsed.notes))

    def _read_body(self, column: str | None, parse: Parse, parse_cells: Parse) -> Parsed:
        text, game = self.without_titles, self._game
        if self._format is _TABLE:
            return _noted(_TABLE, csv.read(text, game, column, parse_cells))
        if self._is_padded_list():
            return _noted(_TABLE, csv.read_list(text, game, parse_cells))

        def read_line(line: str) -> Parsed:
            format = self._format if line is text else _recognised(line, game)
            if format and format.reader:
                return _noted(format, format.reader.read(line, game))
            parsed = parse(line, game)
            parsed = replace(parsed, notes=parsed.notes + csv.ambiguity_notes(line))
            described = (each for each in _formats_for(game) if each.describes and each.describes(line))
            return _noted(format, parsed) if self._is_file and (format := next(described, None)) else parsed

        # A chart reads its own label.
        return read_line(text) if self._format is FORMATS["hrc"] else read_labelled(text, read_line)

    def _is_padded_list(self) -> bool:
        return not self._format and self._is_named_csv and csv.is_padded_list(self.without_titles)


def _named_ranges(text: str, game: Game) -> tuple[Format | None, dict[str, NamedRange]]:
    for format in FORMATS.values():
        if format.entries and (entries := format.entries(text)):
            if len(entries) > MAX_TERMS:
                raise LimitError(f"there are more ranges in this file than the limit of {MAX_TERMS:,}")
            if game.hole_cards != 2:
                problem = f"this is {format.title}, which holds two-card hands, but the game is {game.title}"
                raise RangewiseError(problem)
            return format, dict(zip(numbered(entry.name for entry in entries), entries, strict=True))
    return None, {}


def _recognised(text: str, game: Game) -> Format | None:
    return next((each for each in _formats_for(game) if each.reader and each.reader.recognises(text, game)), None)


def _formats_for(game: Game) -> list[Format]:
    return [format for format in FORMATS.values() if game.hole_cards == 2 or not format.two_cards_only]


def _noted(format: Format, parsed: Parsed) -> Parsed:
    return replace(parsed, notes=(f"Read as {format.title}.", *parsed.notes))


def _without_titles(text: str) -> tuple[str, tuple[str, ...]]:
    titles = []
    for line in title_lines(text):
        if is_declaration(line[0]) or csv.starts_table(text[text.rfind("\n", 0, line.start()) + 1 :]):
            break
        titles.append(line)
    if not titles:
        return text, ()
    end = titles[-1].end()
    blank = "\n".join(" " * len(line) for line in text[:end].split("\n"))
    quoted = ", ".join(repr(title[0].strip('",; \t')[:60]) for title in titles)
    return blank + text[end:], (f"{quoted} above the range was taken for a title.",)


def numbered(names: Iterable[str], key: Callable[[str], str] = str) -> Iterator[str]:
    """The names, with a number after any whose `key` is repeated, so that each can be chosen."""
    seen: set[str] = set()
    uses: Counter[str] = Counter()
    for name in names:
        unique = name
        while key(unique) in seen:
            uses[key(name)] += 1
            unique = f"{name} ({uses[key(name)] + 1})"
        seen.add(key(unique))
        yield unique


def _chosen(names: list[str], wanted: str | None) -> str:
    """The name that is `wanted`, in any letter case, or the only one whose path ends that way."""
    if wanted is None:
        if len(names) == 1:
            return names[0]
        raise SeveralRangesError(f"there are {len(names)} ranges here. {_choices(names)}", names)
    folded = wanted.strip().casefold().removeprefix(_EQUILAB_ROOT)
    matches = (
        [name for name in names if name == wanted]
        or [name for name in names if name.casefold() == folded]
        or [name for name in names if name.casefold().endswith(f"/{folded}")]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise RangewiseError(f"{wanted!r} fits {len(matches)} ranges. {_choices(matches)}")
    raise UnknownRangeError(f"no range is called {wanted!r}.{did_you_mean(wanted, names)} {_choices(names)}")


def _choices(names: list[str]) -> str:
    shown = ["".join(char if char.isprintable() else " " for char in name) for name in names[:_NAMES_LISTED]]
    more = [f"and {len(names) - len(shown):,} more"] if len(names) > len(shown) else []
    return "\n  ".join(["Choose one with name= in Python, or @FILE#NAME on the command line:", *shown, *more])


@contextmanager
def _pointing_into(text: str, offset: int = 0) -> Iterator[None]:
    """Show a fault in a piece or a tidied copy of `text` at its place in the whole."""
    try:
        yield
    except TextError as error:
        if error.text and len(error.text) + offset <= len(text):
            error.text, error.start, error.end = text, error.start + offset, error.end + offset
        raise
