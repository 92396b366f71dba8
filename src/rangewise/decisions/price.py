"""The money of a decision: rake, side pots, and what a call costs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rangewise.betting.amounts import checked_amount
from rangewise.betting.pots import Pot, Rake, rake_notes
from rangewise.errors import RangewiseError

_ROUNDING = 1e-12  # of the pot: sums of decimal amounts that differ by less are equal


@dataclass(frozen=True)
class Price:
    """What a call costs and what it can win. The caller is seat 0."""

    pot: float
    cost: float
    pots: tuple[Pot[float], ...]  # after the rake, main pot first
    rake: float
    returned: float
    notes: tuple[str, ...]

    @property
    def final_pot(self) -> float:
        return sum(pot.amount for pot in self.pots)


def checked_pot(pot: object) -> float:
    amount = checked_amount(pot, "pot")
    if amount == 0:
        raise RangewiseError(
            "pot must be more than 0: it is everything in the middle now, any bet being faced included"
        )
    return amount


def checked_put_in(put_in: object, players: int) -> list[float] | None:
    if put_in is None:
        return None
    if not isinstance(put_in, Iterable) or isinstance(put_in, str | bytes | Mapping | set):
        raise RangewiseError("put_in must be a list of amounts, one for each player, your own first")
    amounts = [checked_amount(amount, "each amount in put_in") for amount in put_in]
    if len(amounts) != players:
        raise RangewiseError(f"put_in needs {players} amounts, one for each player, but has {len(amounts)}")
    return amounts


def dead_money(pot: float, put_in: Sequence[float]) -> float:
    rest = pot - sum(put_in)
    if rest < -_ROUNDING * pot:
        raise RangewiseError(f"put_in adds up to {sum(put_in):,.12g}, which is more than the pot of {pot:,.12g}")
    return max(rest, 0.0)


def price_of(pot: float, to_call: float, put_in: Sequence[float] | None, players: int, rake: Rake) -> Price:
    """The price for the first of `players` still in. Any later amounts in `put_in` are of players who folded.

    >>> price_of(170, 100, [0, 40, 100], 3, Rake()).pots
    (Pot(amount=150.0, seats=(0, 1, 2)), Pot(amount=120.0, seats=(0, 2)))
    """
    notes = rake_notes(rake)
    if put_in is None:
        if to_call > pot:
            notes += ("The call is larger than the pot. Check that the pot includes the bet being faced.",)
        layers, cost, returned = [Pot(pot + to_call, tuple(range(players)))], to_call, 0.0
    else:
        dead, owed = dead_money(pot, put_in), max(put_in[1:]) - put_in[0]
        cost = to_call
        if to_call > owed + _ROUNDING * pot:
            if owed <= 0 < to_call:
                raise RangewiseError(
                    "put_in leaves nothing to call, as no one has more in than the caller, who is first"
                )
            cost = max(owed, 0.0)
            if to_call:
                notes += (f"Only {cost:,.12g} is needed to match the largest amount in put_in, so that is the call.",)
        layers, returned = _layers([put_in[0] + cost, *put_in[1:]], players, dead)
    total = sum(layer.amount for layer in layers)
    if total == 0:
        raise RangewiseError("with nothing put in and nothing to call, there is no pot to win")
    taken = rake.of(total)
    pots = tuple(Pot(layer.amount - taken * layer.amount / total, layer.seats) for layer in layers)
    return Price(pot, cost, pots, taken, returned, notes)


def settled_price(pot: float, put_in: Sequence[float], players: int, rake: Rake) -> Price:
    """All that seat 0 has put into a finished `pot`, as if it were one call. A bet that no one matched goes back."""
    dead_money(pot, put_in)
    return price_of(pot - put_in[0], min(put_in[0], max(put_in[1:])), [0.0, *put_in[1:]], players, rake)


def _layers(totals: Sequence[float], players: int, dead: float) -> tuple[list[Pot[float]], float]:
    """The pots that seat 0 can win, and the money beyond its reach."""
    slack = _ROUNDING * (sum(totals) + dead)
    tops: list[float] = []
    for total in sorted(min(total, totals[0]) for total in totals[:players]):
        if not tops or total > tops[-1] + slack:
            tops.append(total)
    layers = []
    for place, (bottom, top) in enumerate(pairwise([0.0, *tops])):
        amount = sum(min(total, top) - min(total, bottom) for total in totals) + (0.0 if place else dead)
        if amount:
            layers.append(Pot(amount, tuple(seat for seat in range(players) if totals[seat] >= top - slack)))
    return layers, sum((total - totals[0] for total in totals if total > totals[0] + slack), 0.0)
