"""MonkerSolver's `.rng` files: two lines a class, its name and then `weight;EV`.

In an Omaha name, parentheses hold the cards of one suit and every other card is alone in its suit: `7(29T)`.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.classes import NO_CLASS, hand_classes
from rangewise.cards.games import Game
from rangewise.cards.grid import class_hands, class_names
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError
from rangewise.formats.lines import line_fault
from rangewise.formats.losses import ExportedText, LossyExport
from rangewise.formats.numbers import NUMBER, decimal_text, read_weights
from rangewise.notation.reader import Parsed

# A weight with no EV after it must be no hand, or a list of pairs, one a line, would look the same.
_START = re.compile(
    r"\s*+[2-9TJQKAso()]{2,14}[ \t]*+\n\s*+"
    r"(?:[01](?:[.,][0-9]+)?(?:E-[0-9]+)?(?:;.*)?|[0-9][.,][0-9]+E-[0-9]+(?:;.*)?)[ \t]*+(?:\n|\Z)",
    re.IGNORECASE,
)
_EVERYDAY_NAME = re.compile("(..)([so])", re.IGNORECASE)


def recognises(text: str, game: Game) -> bool:
    return bool(_START.match(text))


def read(text: str, game: Game) -> Parsed:
    lines = [line.strip() for line in text.split("\n")]
    numbers = [number for number, line in enumerate(lines) if line]
    if len(numbers) % 2:
        for number in numbers[1::2]:
            if not (";" in (line := lines[number]) or (NUMBER.fullmatch(line) and line[0] in "01")):
                raise line_fault(text, number, "a line such as 0.5;120.0 (weight and EV) should come here")
        raise line_fault(text, numbers[-1], "this class has no weight after it: the file may be cut short")
    cells = [lines[number].partition(";")[0].rstrip() for number in numbers[1::2]]
    weights, notes = read_weights(cells, lambda place, problem: line_fault(text, numbers[2 * place + 1], problem))
    names = [lines[number] for number in numbers[::2]]
    found = weights_of_classes(
        names, weights, game, lambda place, problem: line_fault(text, numbers[2 * place], problem)
    )
    if len(names) < (total := len(hand_classes(game))):  # the solver lists every class, so the file may be cut short
        notes += (f"It lists {len(names):,} of the {total:,} classes; the others have no weight.",)
    return Parsed(found, notes)


def weights_of_classes(
    names: Sequence[str], weights: Floats, game: Game, fault: Callable[[int, str], RangewiseError]
) -> HandWeights:
    """The range with these weights for the classes with these names. `fault(place, problem)` makes an error."""
    classes = hand_classes(game)
    found = classes.find([_grouped(name) for name in names] if game.hole_cards == 2 else names)
    for place in np.flatnonzero(found == NO_CLASS)[:1].tolist():
        cards = sum(char not in "()soSO" for char in names[place])
        hint = f": it has {cards} cards, so choose the game that it is for" if cards != game.hole_cards else ""
        raise fault(place, f"{names[place][:40]!r} is no class of {game.title} hands{hint}")
    by_class = np.zeros(len(classes))
    by_class[found] = weights
    for place in np.flatnonzero(by_class[found] != weights)[:1].tolist():
        raise fault(place, f"{names[place]} is listed again with another weight")
    return HandWeights.from_dense(game, classes.spread(by_class))


def write(weights: HandWeights) -> ExportedText:
    export = LossyExport("monker", weights).by_class()
    if weights.game.hole_cards == 2:
        names = class_names(weights.game)
        hands = np.array([class_hands()[name][0] for name in names])
    else:
        classes = hand_classes(weights.game)
        names, hands = classes.names(ascending=True), classes.hands
    by_class = export.weights.weights_at(hands).tolist()
    # A range has no EV, so each is written as zero.
    lines = {weight: f"{decimal_text(weight)}{'.0' * weight.is_integer()};0.0" for weight in set(by_class)}
    text = "\n".join(f"{name}\n{lines[weight]}" for name, weight in zip(names, by_class, strict=True))
    return ExportedText(text, export.losses)


def _grouped(name: str) -> str:
    everyday = _EVERYDAY_NAME.fullmatch(name)
    return name if not everyday else f"({everyday[1]})" if everyday[2] in "sS" else everyday[1]
