"""An equity question, and how the user's text and cards are checked and read into one."""

from collections.abc import Sequence
from dataclasses import dataclass

from rangewise.betting.pots import Pot
from rangewise.cards.boards import BoardPattern, parse_dead
from rangewise.cards.deck import Cards, LooseCards
from rangewise.cards.games import HOLDEM, Game, find_game
from rangewise.cards.weights import HandWeights
from rangewise.errors import LimitError, RangewiseError
from rangewise.notation.board_patterns import parse_board_or_pattern
from rangewise.notation.reader import Parsed
from rangewise.notation.syntax import DEFAULT_SYNTAX, RangeSyntax
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range


@dataclass(frozen=True)
class Question:
    game: Game
    ranges: tuple[HandWeights, ...]
    board: Cards = ()  # beside a pattern, cards that come after the pattern's
    dead: Cards = ()
    pattern: BoardPattern | None = None
    pots: tuple[Pot[float], ...] = ()  # the main pot first; () is one that all can win. Every seat's cards block
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"player {seat + 1}"


def read_question(
    ranges: Sequence[Range | str],
    *,
    board: LooseCards = None,
    dead: LooseCards = None,
    game: str | Game | None = None,
    syntax: RangeSyntax = DEFAULT_SYNTAX,
) -> Question:
    """Read a question. Without `game`, it is that of the first `Range`, or hold'em."""
    if game is None:
        game = next((source.game for source in ranges if isinstance(source, Range)), HOLDEM)
    rules = find_game(game)
    check_player_count(len(ranges), rules)
    start = parse_board_or_pattern(board, rules)
    known, pattern = ((), start) if isinstance(start, BoardPattern) else (start, None)
    dead_cards = parse_dead(dead, rules, known)

    read: list[Parsed] = []
    for seat, source in enumerate(ranges):
        same = [earlier for earlier in range(seat) if isinstance(source, str) and ranges[earlier] == source]
        try:
            read.append(read[same[0]] if same else read_range(source, rules, board=known, syntax=syntax))
        except RangewiseError as error:
            raise error.within(f"player {seat + 1}") from None
    notes = tuple(dict.fromkeys(note for parsed in read for note in parsed.notes))
    return Question(rules, tuple(parsed.weights for parsed in read), known, dead_cards, pattern, notes=notes)


def check_player_count(players: int, game: Game) -> None:
    if players < 2:
        raise RangewiseError(f"equity needs at least two ranges, not {players}; '*' is a random hand")
    if players > game.max_players:
        raise LimitError(f"{players} players is past the limit of {game.max_players} for {game.name}")
