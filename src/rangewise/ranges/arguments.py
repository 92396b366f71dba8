"""A range as a command line gives it: text, or `@path` or `-` (standard input) with an optional `#name`."""

import os
import sys

from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.errors import RangewiseError
from rangewise.notation.reader import Parsed
from rangewise.notation.syntax import DEFAULT_SYNTAX, RangeSyntax
from rangewise.ranges.reading import read_document, read_range
from rangewise.textfiles import read_stream, read_text

_STANDARD_INPUT = "standard input"


def read_argument(
    argument: str,
    game: Game,
    *,
    board: Cards = (),
    syntax: RangeSyntax = DEFAULT_SYNTAX,
) -> Parsed:
    """Like `read_range`, but the argument may name a file. Never pass it text from a request or from another file."""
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
