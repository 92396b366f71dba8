"""A spot with every range read, ready to be played through."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rangewise.cards.deck import Cards
from rangewise.cards.weights import HandWeights
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range
from rangewise.spots.checks import Facts
from rangewise.spots.places import Source, describe
from rangewise.spots.schema import SpotFile
from rangewise.spots.spot import Spot, ordering_path, parts_of


class ReadPlace(NamedTuple):
    """A step's index, and a read's index in it. One past the last read is `otherwise`."""

    step: int
    read: int


@dataclass(frozen=True)
class Script:
    file: SpotFile
    facts: Facts
    source: Source
    starting: Mapping[str, HandWeights]
    read_hands: Mapping[ReadPlace, HandWeights]  # of the reads that name hands
    calls: HandWeights | None
    own_range: HandWeights | None  # from [showdown]
    notes: tuple[str, ...]

    def frequencies(self, step: int) -> list[float]:
        """Of each read, and last of `otherwise`."""
        found = self.file.steps[step]
        return [*(read.frequency for read in found.reads), 1.0 if found.otherwise is None else found.otherwise]


def script_of(spot: Spot) -> Script:
    file, facts, source = parts_of(spot)
    ordering = ordering_path(spot)
    syntax = RangeSyntax(file.notation, ordering, file.macros or None)
    notes: list[str] = []

    def parsed(text: Range | str, board: Cards, *path: str | int) -> HandWeights:
        with source.at(*path):
            found = read_range(text, facts.game, board=board, syntax=syntax)
        notes.extend(placed_note(path, note) for note in found.notes)
        return found.weights

    # A fault in the ordering or the macros is theirs, and not that of the first range to use them.
    if ordering is not None:
        with source.at("ordering"):
            read_range("50%", facts.game, syntax=RangeSyntax(ordering=ordering))
    for name, text in file.macros.items():
        with source.at("macros", name):
            read_range("*", facts.game, syntax=RangeSyntax(macros={name: text}))
    starting = {name: parsed(text, (), "players", name) for name, text in file.players.items()}
    read_hands = {
        ReadPlace(number, place): parsed(read.hands, facts.boards[number], "steps", number, "reads", place, "hands")
        for number, step in enumerate(file.steps)
        for place, read in enumerate(step.reads)
        if read.hands is not None
    }
    board = facts.boards[-1] if facts.boards else ()
    calls = own_range = None
    if file.decision and file.decision.calls is not None:
        calls = parsed(file.decision.calls, board, "decision", "calls")
    if file.showdown and file.showdown.range is not None:
        own_range = parsed(file.showdown.range, board, "showdown", "range")
    return Script(file, facts, source, starting, read_hands, calls, own_range, tuple(notes))


def placed_note(path: tuple[str | int, ...], note: str) -> str:
    place = describe(path)
    return f"{place[0].upper()}{place[1:]}: {note}" if place else note
