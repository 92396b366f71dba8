"""The table, the locks and the depths of a question, made strict."""

import re
from collections.abc import Mapping
from numbers import Integral, Real
from reprlib import repr as short_repr

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.games import HOLDEM
from rangewise.errors import LimitError, Message, Option, RangewiseError
from rangewise.limits import MAX_PLAYERS
from rangewise.ranges.range import Range
from rangewise.tournament.reading import STACKS, listed, plain_amount, read_stacks
from rangewise.tournament.shove.strategy import class_of_hand, class_sizes
from rangewise.tournament.shove.tree import SeatChoice, Seating, ShoveTree

BLINDS, DEPTHS, LOCKS = map(Option, ("blinds", "depths", "locks"))
_MOST_ALL_IN = 5
_MOST_DEPTHS = 100
_FINEST_ACCURACY = 1e-4


def read_blinds(given: object) -> tuple[float, float]:
    """
    >>> read_blinds("500/1,000"), read_blinds((0.5, 1))
    ((500.0, 1000.0), (0.5, 1.0))
    """
    items = listed(given, BLINDS)
    if len(items) != 2:
        raise RangewiseError(Message(BLINDS, f" takes the small blind and the big blind, not {short_repr(given)}"))
    small, big = (plain_amount(item, Message(BLINDS)) for item in items)
    if not big or small > big:
        problem = f" are {small:,.12g} and {big:,.12g}, but the big blind comes second, and is above 0"
        raise RangewiseError(Message(BLINDS, problem))
    return small, big


def read_seating(stacks: object, blinds: object, ante: object, big_blind_ante: object, max_all_in: object) -> Seating:
    chips = read_stacks(stacks)
    if len(chips) > MAX_PLAYERS:
        advice = Option("others", sentence=" Give the rest of the field with {}.")
        raise LimitError(Message(STACKS, f" has {len(chips)} seats, past the limit of {MAX_PLAYERS}.", advice))
    if len(chips) < 2:
        raise RangewiseError(Message(STACKS, f" needs at least 2 seats, but has {len(chips)}"))
    if not isinstance(max_all_in, Integral) or not 2 <= int(max_all_in) <= _MOST_ALL_IN:
        problem = f" must be a whole number from 2 to {_MOST_ALL_IN}, not {max_all_in!r}"
        raise RangewiseError(Message(Option("max_all_in"), problem))
    seating = Seating(
        chips,
        read_blinds(blinds),
        plain_amount(ante, Message(Option("ante"))),
        plain_amount(big_blind_ante, Message(Option("big_blind_ante"))),
        int(max_all_in),
    )
    if 0 in chips:
        position = seating.positions[chips.index(0)]
        raise RangewiseError(Message(STACKS, f" has 0 for {position}, but every seat needs chips before it posts"))
    return seating


def read_accuracy(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or not _FINEST_ACCURACY <= given <= 1:  # type: ignore[operator]
        problem = f" must be a number of big blinds from {_FINEST_ACCURACY:g} to 1, not {given!r}"
        raise RangewiseError(Message(Option("accuracy"), problem))
    return float(given)


def read_locks(given: object, tree: ShoveTree) -> tuple[dict[SeatChoice, Floats], list[str]]:
    """Each locked choice's weights by class, and notes on how they were read."""
    if not isinstance(given, Mapping):
        raise RangewiseError(Message(LOCKS, f" must be a dict from (seat, after) to a range, not {short_repr(given)}"))
    locks: dict[SeatChoice, Floats] = {}
    notes = []
    for key, text in given.items():
        if not isinstance(key, tuple) or len(key) != 2:
            raise RangewiseError(Message(LOCKS, f" has the key {key!r}, but a key is (seat, after), as in (2, (0,))"))
        place = "a lock"
        try:
            choice = tree.choices[tree.place_of(tree.turn(*key))]
            place = f"the lock on {tree.title(choice)}"
            is_never = isinstance(text, str) and not text.strip()
            hands = Range("*:0" if is_never else text, game=HOLDEM.name)
        except RangewiseError as error:
            raise error.within(place) from None
        if choice in locks:
            raise RangewiseError(f"{tree.title(choice)} is locked twice")
        weights = hands.hand_weights.dense()
        locks[choice] = (np.bincount(class_of_hand(), weights) / class_sizes()).round(12)
        notes += [f"In {place}: " + note for note in hands.notes if not is_never]
        if not np.allclose(locks[choice][class_of_hand()], weights):
            notes.append(f"Suits are not told apart, so in {place} each class of hands has its mean weight.")
    return locks, notes


def read_depths(given: object) -> tuple[float, ...]:
    """
    >>> read_depths("8-10, 2.5")
    (2.5, 8.0, 9.0, 10.0)
    """
    depths: set[float] = set()
    for item in listed(given, DEPTHS):
        if isinstance(item, str) and (run := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", item)):
            first, last = sorted(map(int, run.groups()))
            depths.update(map(float, range(first, last + 1)))
        else:
            depths.add(plain_amount(item, Message(DEPTHS)))
    if not depths or 0 in depths:
        raise RangewiseError(Message(DEPTHS, f" takes big blinds above 0, such as 3-20, not {short_repr(given)}"))
    if len(depths) > _MOST_DEPTHS:
        raise LimitError(Message(DEPTHS, f" has {len(depths):,} depths, past the limit of {_MOST_DEPTHS}"))
    return tuple(sorted(depths))
