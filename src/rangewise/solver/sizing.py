"""`TreeSizes`: the bets and raises that each player may make on each street."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from math import isclose
from typing import Any, TypeAlias

from rangewise.betting.amounts import AmountReader, checked_fraction
from rangewise.betting.sizes import Size, SizeKind, parse_sizes
from rangewise.betting.state import BettingState
from rangewise.errors import Message, Option, RangewiseError, did_you_mean
from rangewise.limits import NOISE
from rangewise.solver.tree import Situation, amount_digits

STREETS = ("flop", "turn", "river")
PLAYERS = ("first", "second")

SizesGiven: TypeAlias = "str | float | Iterable[str | float] | Mapping[Any, SizesGiven] | None"
SizeTable: TypeAlias = Mapping[tuple[str, int], tuple[Size, ...]]  # by street and player

_PLAYER_NAMES: dict[object, int] = {0: 0, 1: 1, "0": 0, "1": 1, "first": 0, "second": 1, "oop": 0, "ip": 1}
# By the street that the tree starts on. The earlier that is, the more each size costs.
_DEFAULT_BETS = {
    "flop": {"flop": "50%", "turn": "66%", "river": "75%"},
    "turn": {"turn": "66%", "river": "50%, 100%"},
    "river": {"river": "33%, 75%, 150%"},
}
_DEFAULT_RAISES = {"flop": "100%", "turn": "75%", "river": "75%"}
_COULD_BE_SEVERAL = re.compile(r"\D?[1-9][0-9]{2}(,[1-9][0-9]{2})+")  # 300,600, but not 1,500 or 300,000


@dataclass(frozen=True)
class TreeSizes:
    """A tree's `Sizing`."""

    streets: tuple[str, ...]
    bets: SizeTable
    raises: SizeTable
    all_in_above: float | None = None  # a share of the stack at the start of the tree
    played: tuple[tuple[BettingState[float], float], ...] = ()  # further totals, each for one state of the betting

    def __call__(self, situation: Situation) -> Iterator[float]:
        state = situation.state
        for size in (self.raises if state.price else self.bets)[self.streets[situation.street], situation.player]:
            yield self.total(size, state, situation.player, situation.street)
        for moment, total in self.played:
            if moment.actor == situation.player and all(
                map(isclose, (moment.pot, *moment.bets), (state.pot, *state.bets))
            ):
                yield total

    def total(self, size: Size, state: BettingState[float], player: int, street: int) -> float:
        """What a size brings the player's bet to, before the rules have their say."""
        total, behind = self.wanted(size, state, player, street), min(state.street_stacks)
        if self.all_in_above is not None:
            _, least, largest = state.legal_moves(player)
            put_in = state.collected[player] + min(max(total, least or 0), largest or 0)
            if put_in > self.all_in_above * (state.collected[player] + behind) * (1 + NOISE):
                return behind
        return total

    def wanted(self, size: Size, state: BettingState[float], player: int, street: int) -> float:
        """The same, before `all_in_above` too."""
        return size.total(state, player, len(self.streets) - street)

    def text_of(self, size: Size) -> str:
        return amount_digits(size.number, 17) if size.kind is SizeKind.AMOUNT else size.text

    def rules(self) -> tuple[str, ...]:
        """Whatever else shapes the tree, in sentences."""
        return ()

    def described(self, kind: str) -> dict[str, dict[str, str]]:
        """The "bets" or the "raises" by street and player, as `read_sizes` takes them."""
        table = self.bets if kind == "bets" else self.raises
        return {
            street: {name: ", ".join(map(self.text_of, table[street, player])) for player, name in enumerate(PLAYERS)}
            for street in self.streets
        }

    def with_one_fewer(self) -> Iterator[tuple[str, "TreeSizes"]]:
        """Each way to drop one size from one street, with its name."""
        for kind, table in (("bets", self.bets), ("raises", self.raises)):
            for street in self.streets:
                for dropped in dict.fromkeys(table[street, 0] + table[street, 1]):
                    fewer = {
                        key: tuple(size for size in sizes if (key[0], size) != (street, dropped))
                        for key, sizes in table.items()
                    }
                    yield (
                        f"the {street} {kind[:-1]} of {dropped.text}",
                        replace(self, bets=fewer) if kind == "bets" else replace(self, raises=fewer),
                    )


def read_sizes(
    first_street: str, bets: SizesGiven, raises: SizesGiven, all_in_above: object, reader: AmountReader
) -> TreeSizes:
    """Notes go to `reader`."""
    streets = STREETS[STREETS.index(first_street) :]
    bet_table = _table("bets", _DEFAULT_BETS[first_street] if bets is None else bets, streets, reader)
    for size in (size for sizes in bet_table.values() for size in sizes if size.kind is SizeKind.MULTIPLE):
        raise RangewiseError(
            Message(
                Option("bets"),
                f": {size.text} is a multiple of the bet faced, so it is for raises."
                f" For a share of the pot, write {100 * size.number:g}%.",
            )
        )
    raise_table = _table("raises", _DEFAULT_RAISES[first_street] if raises is None else raises, streets, reader)
    share = None if all_in_above is None else checked_fraction(all_in_above, Option("all_in_above"))
    return TreeSizes(streets, bet_table, raise_table, share)


def _table(kind: str, given: SizesGiven, streets: tuple[str, ...], reader: AmountReader) -> SizeTable:
    table: dict[tuple[str, int], tuple[Size, ...]] = {}
    # What names both a street and a player overrides what names only one.
    for keys, value in sorted(_entries(kind, given, ()), key=lambda entry: len(entry[0])):
        sizes = parse_sizes(() if value is None else value, Option(kind), reader)
        for size in (size for size in sizes if size.kind in (SizeKind.AMOUNT, SizeKind.POT_SHARE) and not size.number):
            raise RangewiseError(Message(Option(kind), f': {size.text} is no size. For none, give "".'))
        for size in (size for size in sizes if _COULD_BE_SEVERAL.fullmatch(size.text)):
            advice = f"Write '{size.text.replace(',', ', ')}' for several, or {size.text.replace(',', '')} for one."
            raise RangewiseError(Message(Option(kind), f": {size.text} could be one size or several. {advice}"))
        named_streets, players = ([key for key in keys if isinstance(key, each)] for each in (str, int))
        if len(named_streets) > 1 or len(players) > 1:
            raise RangewiseError(Message(Option(kind), " may go by street and by player, but by each only once"))
        table |= dict.fromkeys(product(map(str, named_streets or streets), map(int, players or (0, 1))), sizes)
    missing = [key for key in product(streets, (0, 1)) if key not in table]
    if missing:
        places = [
            street if (street, 1 - player) in missing else f"{street} for the {PLAYERS[player]} player"
            for street, player in missing
        ]
        reader.notes.append(
            f"No {kind} were given for the {', the '.join(dict.fromkeys(places))}, so there are none there."
        )
    return {key: table.get(key, ()) for key in product(streets, (0, 1))}


def _entries(kind: str, given: object, keys: tuple[str | int, ...]) -> Iterator[tuple[tuple[str | int, ...], object]]:
    if isinstance(given, str) and ":" in given:
        given = _by_label(given)
    if not isinstance(given, Mapping) or len(keys) > 2:
        yield keys, None if isinstance(given, str) and given.strip().lower() == "none" else given
        return
    for key, value in given.items():
        yield from _entries(
            kind, value, (*keys, *(_key(kind, part) for part in (key if isinstance(key, tuple) else [key])))
        )


def _by_label(text: str) -> dict[tuple[str, ...], str]:
    """Text that stands for a mapping, as a command line or a table's cell gives it.

    >>> _by_label("50%; river second: 75%, allin; 100%")
    {(): '50% 100%', ('river', 'second'): '75%, allin'}
    """
    found: dict[tuple[str, ...], str] = {}
    for piece in filter(str.strip, text.split(";")):
        label, _, sizes = piece.rpartition(":")
        key = tuple(label.lower().replace(",", " ").split())
        found[key] = f"{found.get(key, '')} {sizes.strip()}".strip()
    return found


def _key(kind: str, key: object) -> str | int:
    name = key.strip().lower() if isinstance(key, str) else key
    if name in STREETS:
        return str(name)
    if name in _PLAYER_NAMES:
        return _PLAYER_NAMES[name]
    hint = did_you_mean(str(key), STREETS + PLAYERS)
    raise RangewiseError(
        Message(
            Option(kind), f": {key!r} is neither a street ({', '.join(STREETS)}) nor a player (first, second).{hint}"
        )
    )
