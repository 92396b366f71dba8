"""`ReadContext`: what the lexer and the evaluation of one range both need to know."""

from dataclasses import dataclass, field

from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.notation.advice.notes import Note
from rangewise.textfiles import FilePath


@dataclass(frozen=True)
class ReadContext:
    text: str  # plain, and with its macros replaced
    game: Game
    strict: bool
    notes: list[Note] = field(default_factory=list)  # those gathered so far
    board: Cards = ()
    ordering: FilePath | None = None
    for_board: bool = False  # a board's pattern keeps the spellings and word guards of `auto`, but not its terms

    @property
    def auto(self) -> bool:
        return not self.strict and not self.for_board
