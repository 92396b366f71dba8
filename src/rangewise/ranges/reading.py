"""The one door for any range argument: a `Range`, our notations, another tool's text, or a saved range's name.

The formats and the library are imported on first use, so that ordinary text does not wait for them.
"""

import os
import re
import sys

from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError
from rangewise.notation.reader import Parsed, parse_range
from rangewise.notation.syntax import DEFAULT_SYNTAX, RangeSyntax
from rangewise.textfiles import read_stream, read_text

SAVED_PREFIX = "saved:"

# Ordinary text must not pay for the formats, so only text that starts like one, or has one's marks, is offered to them.
_FOREIGN_START = re.compile(
    r"\s*+(?:[0-9.]++\s*+:\s*+[2-9TJQKAtjqka]|[0-9.,]++%\s*+,?\s*+[^\s,]++\s++\S|[0-9.,;eE+\-\s]{200}"
    r"|\w{4}: [0-9.e-]++,\w|\.++[^0-9]|(?i:any two|set_range[_ ]|hand,))"
)
# One class of characters first, which is quick to scan for; then what must stand beside `[`, `(` and `x`.
_FOREIGN_MARK = re.compile(r"[\n\r#{\ufeff\[(xX](?:(?<![\[(xX])|(?<=\[)[0-9/]|(?<=[0-9%. ]\()|(?<=[xX])\+)")
_STANDARD_INPUT = "standard input"


class RangeData:
    """The base class of `Range`: what the layers above read from one. `hand_weights` is not in the public API."""

    __slots__ = ("hand_weights", "notes")

    hand_weights: HandWeights
    notes: tuple[str, ...]


def read_range(
    source: RangeData | str, game: Game, *, board: Cards = (), syntax: RangeSyntax = DEFAULT_SYNTAX
) -> Parsed:
    """The weights that `source` stands for. `board` gives holdings their meaning; no cards are removed.

    No text names a file: only `saved:NAME` reads anything, and only from the library's folder.
    """
    if isinstance(source, RangeData):
        return _for_game(Parsed(source.hand_weights, source.notes), game)
    if not isinstance(source, str):
        raise RangewiseError(f"a range is text such as 'QQ+, AKs', or a Range, not {type(source).__name__}")
    if source.lstrip()[: len(SAVED_PREFIX)].lower() == SAVED_PREFIX:
        from rangewise.ranges.library_files import LibraryFolder, read_stored

        path = LibraryFolder().existing(source.lstrip()[len(SAVED_PREFIX) :])
        return _for_game(read_stored(path).parse(), game, f"{source.strip()}: ")
    if syntax.notation == "auto" and (_FOREIGN_START.match(source) or _FOREIGN_MARK.search(source)):
        return read_document(source, game, board=board, syntax=syntax)
    return parse_range(source, game, board=board, syntax=syntax)


def read_document(
    text: str,
    game: Game,
    *,
    name: str | None = None,
    file_name: str | None = None,
    board: Cards = (),
    syntax: RangeSyntax = DEFAULT_SYNTAX,
) -> Parsed:
    """The range in pasted text or in a file's text, in any format. `name` chooses one of several."""
    from rangewise.formats.detection import read_any

    if name is not None and not isinstance(name, str):
        raise RangewiseError(f"a range's name is text, not {name!r}")
    try:
        if file_name is not None and not text.strip():
            raise RangewiseError("there is no text in it")
        if syntax.notation != "auto" and name is None:
            return parse_range(text, game, board=board, syntax=syntax)
        return read_any(text, game, board, syntax, name=name, file_name=file_name)
    except RangewiseError as error:
        raise error if file_name is None else error.within(file_name) from None


def _for_game(parsed: Parsed, game: Game, place: str = "") -> Parsed:
    if parsed.weights.game.name != game.name:
        raise RangewiseError(f"{place}this range is for {parsed.weights.game.name}, but the game is {game.name}")
    return parsed


def read_argument(argument: str, game: Game, *, board: Cards = (), syntax: RangeSyntax = DEFAULT_SYNTAX) -> Parsed:
    """`read_range` for a command line, where `@path` or `-`, with any `#name`, is a file. Not for a request's text."""
    name: str | None
    if argument == "-" or argument.startswith("-#"):
        if sys.stdin is None:
            raise RangewiseError(f"{_STANDARD_INPUT} is closed")
        place, name = _STANDARD_INPUT, argument[2:] or None
        text = read_stream(sys.stdin.buffer, place)
    elif argument.startswith("@"):
        place, name = _path_and_name(argument[1:])
        text = read_text(place)
    else:
        return read_range(argument, game, board=board, syntax=syntax)
    return read_document(text, game, name=name, file_name=place, board=board, syntax=syntax)


def _path_and_name(argument: str) -> tuple[str, str | None]:
    """Paths and names may both hold a `#`, so the path is the longest start that is a file."""
    if not argument:
        raise RangewiseError("@ needs a file's path after it, as in @range.txt")
    path = argument
    while "#" in path and not os.path.exists(os.path.expanduser(path)):  # noqa: PTH110, PTH111 - these never raise
        path = path.rpartition("#")[0]
    return path or argument, argument[len(path) + 1 :] or None
