"""Notes: short sentences saying how text was read, where other tools read it differently."""

import numpy as np

from rangewise.cards.games import Game
from rangewise.cards.hands import hand_names
from rangewise.notation.source import Note

EMPTY_RANGE = "*!*"  # the one term that is meant to match no hand

_QUOTED_CHARACTERS = 40


def sentences(notes: list[Note]) -> tuple[str, ...]:
    """The first sentence of each kind, so that a long list does not say the same thing a hundred times."""
    by_kind: dict[str, list[str]] = {}
    for kind, sentence in dict.fromkeys(notes):
        by_kind.setdefault(kind, []).append(sentence)
    return tuple(
        f"{first} The same goes for {len(others):,} more." if others else first for first, *others in by_kind.values()
    )


def shortened(text: str) -> str:
    """`text` on one line, and short enough to quote in a message."""
    line = " ".join(text[: 4 * _QUOTED_CHARACTERS].split())
    return line if len(line) <= _QUOTED_CHARACTERS else line[: _QUOTED_CHARACTERS - 3] + "..."


def two_frequencies_note(hand: int, game: Game) -> Note:
    (name,) = hand_names(np.array([hand]), game.hole_cards)
    return Note("two frequencies", f"Where a hand, such as {name}, is given two frequencies, the larger one counts.")


def no_hand_note(term: str) -> Note:
    return Note("no hand", f"{shortened(term)} matches no hand.")
