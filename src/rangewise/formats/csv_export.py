"""The fast path for a solver's export of millions of rows: each row is one known hand, and all have one shape."""

import re
from collections.abc import Iterator

import numpy as np

from rangewise.arrays import Ints
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_indices
from rangewise.formats.lines import line_start
from rangewise.formats.tables import CsvRow, separator_of
from rangewise.notation.known_hands import sorted_cards

_BLOCK_CHARACTERS = 1 << 20


def scan_export(
    text: str, first: CsvRow, game: Game, *, hand_column: int, weight_column: int
) -> tuple[Ints, list[str]] | None:
    """The hand and the weight's cell of each row from `first` on, or None if a line is in any way unusual."""
    separator, width = separator_of(text), len(first.cells)
    if separator not in ",;\t|":
        return None
    number = r"[-+.0-9eE%]++" if separator == "," else r"[-+.,0-9eE%]++"
    shapes = [number] * width
    shapes[hand_column] = f"(?:[2-9TJQKA][cdhs]){{{game.hole_cards}}}"
    rows = re.compile(f"(?:{re.escape(separator).join(shapes)} ?\n)++")
    hands: list[Ints] = []
    numbers: list[str] = []
    spellings: dict[str, str] = {}  # so that equal cells are one object
    for block in _blocks(text, line_start(text, first.line)):
        if not rows.fullmatch(block):
            return None
        cells = block.replace(separator, " ").split()
        cards = sorted_cards(cells[hand_column::width], game.hole_cards)
        if (cards[:, 1:] == cards[:, :-1]).any() or cards.min() < game.deck.start:
            return None
        hands.append(hand_indices(cards))
        own = cells[weight_column::width]
        numbers += map(spellings.setdefault, own, own)
    return (np.concatenate(hands), numbers) if hands else None


def _blocks(text: str, start: int) -> Iterator[str]:
    """Whole lines, each with its end, and without the blank ones that close the text."""
    while (end := text.find("\n", start + _BLOCK_CHARACTERS) + 1) and text[end : end + 100].strip():
        yield text[start:end]
        start = end
    if last := text[start:].rstrip():
        yield f"{last}\n"
