"""The game, cards and ranges of a request, each read so that a fault is placed at its own key."""

from rangewise.cards.boards import BoardPattern, parse_dead
from rangewise.cards.games import find_game
from rangewise.notation.board_patterns import parse_board_or_pattern
from rangewise.notation.reader import Parsed
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.reading import read_document, read_range
from rangewise.web.messages import RangeKeys
from rangewise.web.problems import at


class RangeSetting:
    def __init__(self, keys: RangeKeys) -> None:
        self.keys = keys
        with at("game"):
            self.game = find_game(keys.game)
        with at("board", text=keys.board):
            start = parse_board_or_pattern(keys.board, self.game)
        self.pattern = start if isinstance(start, BoardPattern) else None
        self.board = () if isinstance(start, BoardPattern) else start
        with at("dead", text=keys.dead):
            self.dead = parse_dead(keys.dead, self.game, self.board)

    def read(self, text: str, entry: str | None = None) -> Parsed:
        """`entry` names one of several ranges in the text."""
        syntax = RangeSyntax(self.keys.notation, macros=self.keys.macros)
        if entry is not None:
            return read_document(text, self.game, name=entry, board=self.board, syntax=syntax)
        return read_range(text, self.game, board=self.board, syntax=syntax)
