"""Reads as locks: how often each hand takes one action at the nodes of a line, whatever the solver would choose."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.deck import Cards, cards_text
from rangewise.cards.hands import hand_names
from rangewise.cards.weights import HandWeights
from rangewise.engine.symmetry import Symmetry, swap_suits, symmetry_of
from rangewise.errors import Message, Option, RangewiseError
from rangewise.notation.syntax import RangeSyntax
from rangewise.ranges.range import Range
from rangewise.ranges.reading import read_range
from rangewise.solver.dealing import Dealing
from rangewise.solver.layout import SNAP, Forced, ForcedPlay
from rangewise.solver.lines import ANY, Line, LineReader
from rangewise.solver.tree import ActionTree, action_names


@runtime_checkable
class BoardRule(Protocol):
    """Stands in for a lock's range where text cannot say it, as with a spot's list of reads."""

    def frequencies(self, board: Cards, own: HandWeights) -> tuple[Floats, list[str]]:
        """How often each hand of `own` takes the action on a board, and any notes."""


LockedHands: TypeAlias = Range | str | BoardRule
LocksGiven: TypeAlias = Mapping[str, Mapping[str, LockedHands]]  # line -> action -> the hands that take it

_MOST_NOTES = 5


def checked_locks(given: LocksGiven) -> LocksGiven:
    if not isinstance(given, Mapping) or not all(isinstance(each, Mapping) for each in given.values()):
        raise RangewiseError(
            Message(Option("locks"), ' go from a line to an action to a range, as in {"bet 50%": {"fold": "no_pair"}}')
        )
    return given


class _Read(NamedTuple):
    frequencies: Floats
    wildcards: int  # of two reads on one action, the one with fewer applies
    line: str


class Locks:
    """The locks on every board, before any suit is taken as another."""

    def __init__(
        self,
        given: LocksGiven,
        tree: ActionTree,
        lines: LineReader,
        dealing: Dealing,
        syntax: RangeSyntax,
        between: Callable[[], object],
    ) -> None:
        self._tree, self._dealing, self._syntax = tree, dealing, syntax
        self._reads: dict[tuple[int, Cards], dict[int, _Read]] = {}  # by position and runout, and then by action
        self._parsed: dict[tuple[int, int, Cards], Floats] = {}
        self._notes: dict[str, None] = {}
        self.examples: list[Line] = []  # one node of each line
        for line, by_action in checked_locks(given).items():
            try:
                paths = lines.paths(line, wildcards=True)
                self.examples.append(paths[0])
                for action, hands in by_action.items():
                    self._add(line, paths, self._places(lines, line, paths, action), hands, between)
            except RangewiseError as error:
                raise error.within(f"the lock on {line!r}") from None
        for (position, cards), reads in self._reads.items():
            self._check_sum(position, cards, reads)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(self._notes)[:_MOST_NOTES]

    def symmetry(self) -> Symmetry:
        """What is left of the dealing's symmetry."""
        alike = self._dealing.symmetry.lowest_alike
        return symmetry_of(lambda lower, higher: alike[lower] == alike[higher] and self._survive(lower, higher))

    def forced(self, dealing: Dealing) -> ForcedPlay:
        """For the runouts that `dealing` solves."""
        forced: dict[int, dict[int, Forced]] = {}
        for (position, cards), reads in self._reads.items():
            runout, swaps = dealing.stand_in(cards)
            if not swaps:
                frequencies = np.array([read.frequencies for read in reads.values()])
                forced.setdefault(position, {})[runout] = Forced(
                    tuple(reads), frequencies / np.maximum(frequencies.sum(axis=0), 1)
                )
        return forced

    def _places(self, lines: LineReader, line: str, paths: list[Line], action: str) -> dict[int, int]:
        """By position, the action's place. It must be at one of the line's nodes at least."""
        if ANY in str(action):
            raise RangewiseError(
                f"{action!r} does not say which size those hands choose. Lock each size, or the check or call."
            )
        places, faults = {}, []
        for position in dict.fromkeys(path.positions[-1] for path in paths):
            try:
                places[position] = lines.actions(position, action)[0]
            except RangewiseError as error:
                faults.append(error)
        if not places:
            raise faults[0]
        if faults:
            self._notes[f"The lock on {line!r} does not apply at every node of that line: {faults[0]}"] = None
        return places

    def _add(
        self, line: str, paths: list[Line], places: dict[int, int], hands: LockedHands, between: Callable[[], object]
    ) -> None:
        for path in (path for path in paths if path.positions[-1] in places):
            between()
            position = path.positions[-1]
            read = _Read(self._frequencies(hands, self._tree.nodes[position].player, path.cards), line.count(ANY), line)
            reads = self._reads.setdefault((position, path.cards), {})
            earlier = reads.setdefault(places[position], read)
            if earlier is not read and earlier.wildcards == read.wildcards:
                name = action_names(self._tree.nodes[position].moves)[places[position]]
                raise RangewiseError(f"{name} after {path.text!r} is locked twice, also by {earlier.line!r}")
            if read.wildcards < earlier.wildcards:
                reads[places[position]] = read

    def _frequencies(self, hands: LockedHands, player: int, cards: Cards) -> Floats:
        key, own = (id(hands), player, cards), self._dealing.ranges[player]
        if key not in self._parsed:
            frequencies = np.zeros(len(own))
            if isinstance(hands, BoardRule):
                frequencies, notes = hands.frequencies(self._dealing.board + cards, own)
                frequencies *= self._dealing.live(player, cards)
                self._notes |= dict.fromkeys(notes)
            elif not isinstance(hands, str) or hands.strip():
                parsed = read_range(hands, own.game, board=self._dealing.board + cards, syntax=self._syntax, within=own)
                self._notes |= dict.fromkeys(parsed.notes)
                frequencies = parsed.weights.weights_at(own.hands) * self._dealing.live(player, cards)
            self._parsed[key] = frequencies
        return self._parsed[key]

    def _check_sum(self, position: int, cards: Cards, reads: dict[int, _Read]) -> None:
        node = self._tree.nodes[position]
        total = np.sum([read.frequencies for read in reads.values()], axis=0)
        is_wrong = total > 1 + SNAP
        if len(reads) == len(node.moves):
            is_wrong |= (total < 1 - SNAP) & (self._dealing.live(node.player, cards) > 0)
        if is_wrong.any():
            place = int(np.flatnonzero(is_wrong)[-1])
            hand = hand_names(self._dealing.ranges[node.player].hands[[place]], self._dealing.game.hole_cards)[0]
            names = action_names(node.moves)
            parts = ", ".join(f"{names[action]} {read.frequencies[place]:.6g}" for action, read in reads.items())
            why = (
                "more than 1"
                if total[place] > 1
                else "less than 1, and every action is locked. Leave one free to take the rest"
            )
            where = f" on {cards_text(self._dealing.board + cards)}" if cards else ""
            line = next(iter(reads.values())).line
            raise RangewiseError(f"the lock on {line!r}: the frequencies of {hand}{where} ({parts}) add up to {why}")

    def _survive(self, lower: int, higher: int) -> bool:
        """Whether swapping two suits leaves every lock as it is."""
        partners = [self._dealing.swapped_hands(player, [(lower, higher)]) for player in range(2)]
        for (position, cards), reads in self._reads.items():
            swapped = tuple(swap_suits(1 << card, lower, higher).bit_length() - 1 for card in cards)
            others, hands = self._reads.get((position, swapped), {}), partners[self._tree.nodes[position].player]
            if reads.keys() != others.keys() or any(
                (read.frequencies != others[action].frequencies[hands]).any() for action, read in reads.items()
            ):
                return False
        return True
