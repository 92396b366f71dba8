"""Telling which format a text is in, and reading it. A note names the format."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.errors import LimitError, RangewiseError, TextError, did_you_mean
from rangewise.formats import csv
from rangewise.formats.lines import is_declaration, title_lines
from rangewise.formats.registry import FORMATS, Format
from rangewise.formats.translation import NamedRange, Parse
from rangewise.limits import MAX_LIST_BYTES, MAX_TERMS
from rangewise.notation.reader import Parsed, parse_range
from rangewise.notation.syntax import RangeSyntax

_NAMES_LISTED = 200
_CODE_FENCE = re.compile(r"^```[a-z]*+(?= *$)", re.MULTILINE)  # round text from a chat or a forum
_EQUILAB_ROOT = "user-defined ranges/"  # shown by the tool above every path


class SeveralRangesError(RangewiseError):
    """The text holds the ranges called `names`, and none was chosen."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.names = list(names)


def read_any(
    text: str, game: Game, board: Cards, syntax: RangeSyntax, *, name: str | None = None, file_name: str | None = None
) -> Parsed:
    """The range in `text`, or the one called `name` if it holds several.

    Text from a file has a `file_name`. Its format is named even when our notation reads it as it stands.
    """
    if len(text) > MAX_LIST_BYTES:
        raise LimitError(f"the text is larger than the limit of {MAX_LIST_BYTES // 2**20} MB")
    # Every change keeps the text's length, so that a fault's position holds in the text that was given.
    plain = text.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ")
    if "```" in plain:
        plain = _CODE_FENCE.sub(lambda fence: " " * len(fence[0]), plain)
    with _pointing_into(text):
        for format in FORMATS.values():
            if format.entries and (entries := format.entries(plain)):
                return _read_entry(plain, format, entries, name, game, partial(parse_range, board=board, syntax=syntax))
        body, notes = _without_titles(plain)
        parsed = _read_single(body, game, board, syntax, name, file_name)
    return Parsed(parsed.weights, parsed.notes + notes)


def _read_single(
    text: str, game: Game, board: Cards, syntax: RangeSyntax, name: str | None, file_name: str | None
) -> Parsed:
    table = FORMATS["csv"]
    format = _recognised(text, game)
    named_csv = (file_name or "").lower().endswith((".csv", ".tsv"))
    if format is None and named_csv and csv.recognises(text, game, named_csv=True):
        format = table
    # A cell may hold any term, such as 15%.
    read_cells = partial(parse_range, board=board, syntax=replace(syntax, notation="auto"))
    columns = csv.column_names(text) if format is table else []
    if name is not None and not columns:
        raise RangewiseError(f"there is one range here, with no name, so {name!r} cannot be chosen")
    if format is table:
        return _noted(table, csv.read(text, game, _chosen(columns, name) if columns else None, read_cells))
    if format and format.reader:
        return _noted(format, format.reader.read(text, game))
    if named_csv and csv.is_padded_list(text):
        return _noted(table, csv.read_list(text, game, read_cells))
    parsed = parse_range(text, game, board=board, syntax=syntax)
    parsed = Parsed(parsed.weights, parsed.notes + csv.ambiguity_notes(text))
    described = (each for each in _formats_for(game) if each.describes and each.describes(text))
    return _noted(format, parsed) if file_name is not None and (format := next(described, None)) else parsed


def _read_entry(
    text: str, format: Format, entries: list[NamedRange], name: str | None, game: Game, parse: Parse
) -> Parsed:
    if len(entries) > MAX_TERMS:
        raise LimitError(f"there are more ranges in this file than the limit of {MAX_TERMS:,}")
    if game.hole_cards != 2:
        raise RangewiseError(f"this is {format.title}, which holds two-card hands, but the game is {game.title}")
    by_name = dict(zip(_numbered(entry.name for entry in entries), entries, strict=True))
    name = _chosen(list(by_name), name)
    entry = by_name[name]
    body = text[entry.start : entry.end]
    with _pointing_into(text, entry.start):
        reader = format.reader or (_recognised(body, game) or format).reader
        parsed = reader.read(body, game) if reader else parse(body, game)
    return Parsed(parsed.weights, (f"Read the range {name!r} as {format.title}.", *parsed.notes))


def _recognised(text: str, game: Game) -> Format | None:
    return next((each for each in _formats_for(game) if each.reader and each.reader.recognises(text, game)), None)


def _formats_for(game: Game) -> list[Format]:
    return [format for format in FORMATS.values() if game.hole_cards == 2 or not format.two_cards_only]


def _noted(format: Format, parsed: Parsed) -> Parsed:
    return Parsed(parsed.weights, (f"Read as {format.title}.", *parsed.notes))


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


def _numbered(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number after any that is repeated, so that each can be chosen."""
    seen: set[str] = set()
    uses: Counter[str] = Counter()
    for name in names:
        unique = name
        while unique in seen:
            uses[name] += 1
            unique = f"{name} ({uses[name] + 1})"
        seen.add(unique)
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
    raise RangewiseError(f"no range is called {wanted!r}.{did_you_mean(wanted, names)} {_choices(names)}")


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
