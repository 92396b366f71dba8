"""How a hand ends, and what that is worth to each player."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from rangewise.betting.pots import Pot


class Outcome(NamedTuple):
    """The end of a hand, by seat."""

    stacks: tuple[float, ...]
    started: tuple[float, ...]  # the stacks before the hand, which rank players who are knocked out together
    eliminators: tuple[tuple[int, ...], ...]  # for a seat left with no chips, who won the last pot that it was in


class Payoff(Protocol):
    def __call__(self, outcome: Outcome, /) -> Sequence[float]:
        """What the outcome is worth to each of its seats."""


def chips(outcome: Outcome, /) -> Sequence[float]:
    """The payoff of a cash game: a chip is worth a chip."""
    return outcome.stacks


def award(
    pots: Sequence[Pot[float]],
    behind: Sequence[float],
    started: Sequence[float],
    places: Sequence[int],
    lows: Sequence[int | None] = (),
) -> Outcome:
    """Give each pot to those of its seats that have the lowest place. Equal places tie, and no chip is odd.

    In high/low, `lows` has the places for low, with None for no low. A knockout then belongs to the best high hand.

    >>> award([Pot(120.0, (0, 1, 2)), Pot(60.0, (0, 2))], [10, 0, 0], [80, 40, 70], places=[1, 0, 2])
    Outcome(stacks=(70.0, 120.0, 0), started=(80, 40, 70), eliminators=((), (), (0,)))
    """
    stacks = list(behind)
    last_winners: dict[int, tuple[int, ...]] = {}
    for amount, seats in pots:
        best = min(places[seat] for seat in seats)
        winners = tuple(seat for seat in seats if places[seat] == best)
        low = min((place for seat in seats if lows and (place := lows[seat]) is not None), default=None)
        halves = [winners] if low is None else [winners, tuple(seat for seat in seats if lows[seat] == low)]
        for half in halves:
            for seat in half:
                stacks[seat] += amount / len(halves) / len(half)
        last_winners |= dict.fromkeys(seats, winners)
    eliminators = tuple(() if stack else last_winners.get(seat, ()) for seat, stack in enumerate(stacks))
    return Outcome(tuple(stacks), tuple(started), eliminators)
