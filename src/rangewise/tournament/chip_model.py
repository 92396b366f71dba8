"""`rw.icm`: what each stack is worth in prize money."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import Any

import numpy as np

from rangewise.arrays import Floats
from rangewise.errors import Message, RangewiseError
from rangewise.notebook import NotebookView
from rangewise.records import DataFrame, Record, frame_of
from rangewise.tournament.race import Field, field_values, place_chances, table_values
from rangewise.tournament.reading import (
    OTHERS,
    PAYOUTS,
    STACKS,
    Amounts,
    check_field,
    read_others,
    read_payouts,
    read_stacks,
)

_ONE_TABLE = 10
_MOST_WITH_PLACES = 100


@dataclass(frozen=True)
class RestOfField(Record):
    """The players given as `others`. The figures are those of each one."""

    players: int
    stack: float
    value: float
    chip_deal: float
    in_the_money: float


@dataclass(frozen=True, repr=False)
class IcmResult(Record, NotebookView):
    """`values`, `chip_deal`, `in_the_money` and `places` are in the order of `stacks`."""

    stacks: tuple[float, ...]
    payouts: tuple[float, ...]
    pool: float
    values: tuple[float, ...]
    chip_deal: tuple[float, ...]  # the least prize left for each, and the rest by share of the chips
    in_the_money: tuple[float, ...]
    others: RestOfField | None
    notes: tuple[str, ...]

    @cached_property
    def places(self) -> tuple[tuple[float, ...], ...]:
        """Each player's chance of each place in `payouts`. It is worked out on first use."""
        rest = [self.others.stack] * self.others.players if self.others else []
        stacks = np.array([*self.stacks, *rest])
        field, out = Field.of(stacks), int((stacks == 0).sum())
        rows = [tuple(row.tolist()) for row in place_chances(field, len(self.payouts))]
        by_stack = dict(zip(field.stacks.tolist(), rows, strict=True))
        by_stack[0] = tuple(1 / out if place >= len(stacks) - out else 0.0 for place in range(len(self.payouts)))
        return tuple(by_stack[stack] for stack in self.stacks)

    def to_dict(self, *, places: bool | None = None) -> dict[str, Any]:
        """The same data as `--json` prints. Unless `places` says otherwise, they are there for up to 100 stacks."""
        wanted = len(self.stacks) <= _MOST_WITH_PLACES if places is None else places
        return super().to_dict() | ({"places": [list(row) for row in self.places]} if wanted else {})

    def to_frame(self) -> DataFrame:
        """A pandas table with a row for each stack."""
        figures = {"value": self.values, "chip_deal": self.chip_deal, "in_the_money": self.in_the_money}
        return frame_of({"stack": self.stacks} | figures)

    def __repr__(self) -> str:
        shown = ", ".join(f"{value:,.2f}" for value in self.values[:_ONE_TABLE])
        return f"<IcmResult: {shown}{', ...' * (len(self.values) > _ONE_TABLE)} of {self.pool:,.12g}>"


def icm(stacks: Amounts, payouts: Amounts, *, others: Sequence[float | str] | None = None) -> IcmResult:
    """What each stack is worth under the independent chip model, exact to 1e-9 of the pool for up to 10,000 players.

    `stacks` has the chips of each player. A stack of 0 takes the last place, and several share the last places.
    `payouts` has the prizes still to be won, from first place down: a list, or text such as "1000, 600, 3-6: 200".
    `others` is `(count, chips)`: so many more players, who share that many chips equally.

    >>> [round(value, 2) for value in icm([5000, 3000, 2000], [50, 30, 20]).values]
    [38.39, 32.75, 28.86]
    """
    given, (prizes, notes), rest = read_stacks(stacks), read_payouts(payouts), read_others(others)
    more = rest.players if rest else 0
    check_field(len(given) + more, prizes)
    if rest and rest.bounties:
        raise RangewiseError(Message(OTHERS, f" has bounties of {rest.bounties:,.12g}, but only prizes count here"))
    chips = np.array([*given, *([rest.chips / more] * more if rest else [])])
    if not given or not chips.any():
        raise RangewiseError(Message(STACKS, " has no player with any chips"))
    if not any(prizes):
        raise RangewiseError(Message(PAYOUTS, " has no prize above 0"))
    prizes = prizes[: len(chips)]
    columns = _values_deals_and_cashes(chips, np.array(prizes))
    values, deal, cashes = (tuple(column[: len(given)].tolist()) for column in columns)
    each_other = RestOfField(more, float(chips[-1]), *columns[:, -1].tolist()) if rest else None
    return IcmResult(given, prizes, fsum(prizes), values, deal, cashes, each_other, notes)


def _values_deals_and_cashes(stacks: Floats, prizes: Floats) -> Floats:
    live = stacks > 0
    left = int(live.sum())
    by_place = np.pad(prizes, (0, len(stacks) - len(prizes)))
    expected = np.stack([prizes, prizes > 0], axis=1)[:left]
    figures = np.empty((3, len(stacks)))
    if left <= _ONE_TABLE:
        nobody = Field.of(stacks[:0])
        figures[::2, live] = [table_values(stacks[None, live], nobody, column)[0] for column in expected.T]
    else:
        field = Field.of(stacks)
        figures[::2, live] = field_values(field, expected)[np.searchsorted(field.stacks, stacks[live])].T
    least = by_place[:left].min()
    figures[1] = least + (by_place[:left] - least).sum() * stacks / stacks.sum()
    if left < len(stacks):
        last = by_place[left:]
        figures[:, ~live] = [[last.mean()], [last.mean()], [(last > 0).mean()]]
    figures[2] = figures[2].clip(max=1)
    return figures.clip(0)
