"""A spot with every range in it read into weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rangewise.cards.deck import Cards
from rangewise.cards.weights import HandWeights
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range
from rangewise.spots.checks import CheckedSpot
from rangewise.spots.places import describe


class ReadPlace(NamedTuple):
    """A step's index, and a read's index in it. One past the last read is `otherwise`."""

    step: int
    read: int


@dataclass(frozen=True)
class ParsedSpot(CheckedSpot):
    starting: Mapping[str, HandWeights]
    read_hands: Mapping[ReadPlace, HandWeights]  # of the reads that name hands
    calls: HandWeights | None
    own_range: HandWeights | None  # from [showdown]
    notes: tuple[str, ...]


def parse_spot(spot: CheckedSpot) -> ParsedSpot:
    file, source = spot.file, spot.source
    ordering = None if file.ordering is None else source.path_of(file.ordering)
    syntax = RangeSyntax(file.notation, ordering, file.macros or None)
    notes: list[str] = []

    def parsed(text: Range | str, board: Cards, *path: str | int) -> HandWeights:
        with source.at(*path):
            found = read_range(text, spot.game, board=board, syntax=syntax)
        notes.extend(placed_note(path, note) for note in found.notes)
        return found.weights

    # A fault in the ordering or the macros is theirs, and not that of the first range to use them.
    if ordering is not None:
        with source.at("ordering"):
            read_range("50%", spot.game, syntax=RangeSyntax(ordering=ordering))
    for name, text in file.macros.items():
        with source.at("macros", name):
            read_range("*", spot.game, syntax=RangeSyntax(macros={name: text}))
    starting = {name: parsed(text, (), "players", name) for name, text in file.players.items()}
    read_hands = {
        ReadPlace(number, place): parsed(read.hands, spot.boards[number], "steps", number, "reads", place, "hands")
        for number, step in enumerate(file.steps)
        for place, read in enumerate(step.reads)
        if read.hands is not None
    }
    board = spot.boards[-1] if spot.boards else ()
    calls = own_range = None
    if file.decision and file.decision.calls is not None:
        calls = parsed(file.decision.calls, board, "decision", "calls")
    if file.showdown and file.showdown.range is not None:
        own_range = parsed(file.showdown.range, board, "showdown", "range")
    return ParsedSpot(
        **vars(spot), starting=starting, read_hands=read_hands, calls=calls, own_range=own_range, notes=tuple(notes)
    )


def placed_note(path: tuple[str | int, ...], note: str) -> str:
    place = describe(path)
    return f"{place[0].upper()}{place[1:]}: {note}" if place else note
