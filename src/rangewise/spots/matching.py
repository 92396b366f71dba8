"""Which read of a step takes each hand, and so how often the hand takes the step's action."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rangewise.arrays import Floats, Ints
from rangewise.cards.weights import HandWeights
from rangewise.limits import NOISE
from rangewise.spots.packed import PackedArray
from rangewise.spots.parsed import ReadHands
from rangewise.spots.schema import Read

_EQUITY_DIGITS = 12  # an equity that equals a bound but for float noise is neither above nor below it


class ReadMatch(NamedTuple):
    """One read, with a value for each of the player's starting hands."""

    named: PackedArray  # the hand's weight in the read, as if there were no earlier one
    taken: PackedArray  # the part of the hand that the read takes: all or none, but where `strongest` cuts a tie
    is_weighted: bool = False  # the weights in `named` multiply the frequency

    def acting(self) -> NDArray[Any]:
        """How often each hand acts through this read, at a frequency of 1."""
        return self.taken.values * self.named.values if self.is_weighted else self.taken.values


@dataclass(frozen=True, eq=False)
class ReadMatches:
    """The reads of one step, with `otherwise` as the last."""

    starting: HandWeights
    reads: tuple[ReadMatch, ...]
    frequencies: Sequence[float]
    equities_exact: bool = True

    def factors(self) -> Floats:
        """The likelihood of the action for each starting hand."""
        factors = np.zeros(len(self.starting))
        for read, frequency in zip(self.reads, self.frequencies, strict=True):
            factors += frequency * read.acting()
        return factors

    def places_of(self, hands: Ints) -> Ints:
        """Where each of these hands is among the starting hands."""
        return hands if self.starting.listed is None else self.starting.listed.searchsorted(hands)

    def read_of(self, hands: Ints) -> Ints:
        """The first read that takes any of each of these starting hands."""
        places, owners = self.places_of(hands), np.zeros(len(hands), dtype=np.min_scalar_type(len(self.reads)))
        for number, read in reversed(list(enumerate(self.reads))):
            owners[read.taken.values.take(places) > 0] = number
        return owners


def match_reads(
    reads: Sequence[Read], hands: Sequence[ReadHands | None], count: int, equities: Floats | None
) -> tuple[ReadMatch, ...]:
    """Give each of `count` starting hands to the first read that matches it, and the rest to `otherwise`.

    A `strongest` share takes only part of the hands that tie at its edge, and their other part goes on to later reads.
    """
    left: NDArray[Any] = np.ones(count, dtype=np.bool_)
    from_top: NDArray[Any] | float = 0.0  # the part of each hand in earlier shares that start at the strongest hand
    matches = []
    for read, given in zip(reads, hands, strict=True):
        named = np.ones(count, dtype=np.bool_) if given is None else given.weights.values
        if equities is not None and read.equity_above is not None:
            named = named * (equities.round(_EQUITY_DIGITS) > read.equity_above)
        if equities is not None and read.equity_below is not None:
            named = named * (equities.round(_EQUITY_DIGITS) < read.equity_below)
        is_share = given is not None and given.strongest_from is not None
        if given is not None and given.strongest_from == 0:
            taken, from_top = np.clip(named - from_top, 0, left), np.maximum(named, from_top)
        else:
            taken = np.minimum(named, left) if is_share else left * (named > 0)
        left = left ^ taken if taken.dtype == np.bool_ else np.where(left - taken > NOISE, left - taken, 0.0)
        packed = PackedArray(named) if given is None or read.uses_equity else given.weights
        matches.append(ReadMatch(packed, PackedArray(taken), not is_share and named.dtype != np.bool_))
    rest = PackedArray(left)
    return (*matches, ReadMatch(rest, rest))
