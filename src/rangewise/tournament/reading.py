"""Stacks, payouts, bounties and the rest of the field, from numbers or from text as lobbies show it."""

import re
from collections.abc import Callable, Iterable, Mapping, Set, Sized
from itertools import islice, pairwise
from numbers import Real
from reprlib import repr as short_repr
from typing import NamedTuple, TypeAlias

from rangewise.betting.amounts import amount_words, checked_amount, parse_amount
from rangewise.errors import LimitError, Message, Option, RangewiseError
from rangewise.limits import MAX_FIELD

Amounts: TypeAlias = str | Iterable[float | str]
ReadAmount: TypeAlias = Callable[[object, str], float]

STACKS, PAYOUTS, BOUNTIES, OTHERS = map(Option, ("stacks", "payouts", "bounties", "others"))
_PLACE = r"([0-9]{1,9})(?:st|nd|rd|th)?"
_PLACES = rf"{_PLACE}(?: ?(?:[-–—]|to) ?{_PLACE})?(?: places?)?"
_LABEL = re.compile(rf"(?i)(?<![0-9.]){_PLACES} ?[:=] ?")
_LOBBY_ROW = re.compile(rf"(?i){_PLACES}[.):]? (\D{{0,2}}[0-9][0-9.,]* ?\D?)")
_CELL_MARKS = re.compile(r'[";]|,(?![0-9])')  # as a spreadsheet saves such rows
_LABELLED = re.compile(r"([0-9]+)-([0-9]+):(.*)")


class Others(NamedTuple):
    """The rest of the field, who share their chips and their bounties equally."""

    players: int
    chips: float
    bounties: float = 0.0


def plain_amount(value: object, name: str) -> float:
    return parse_amount(value, name) if isinstance(value, str) else checked_amount(value, name)


def read_stacks(given: object, read: ReadAmount = plain_amount) -> tuple[float, ...]:
    """
    >>> read_stacks("5,000 3k 0"), read_stacks("500,300")
    ((5000.0, 3000.0, 0.0), (500.0, 300.0))
    """
    return tuple(read(item, _whose(STACKS, seat)) for seat, item in enumerate(listed(given, STACKS)))


def read_payouts(given: object) -> tuple[tuple[float, ...], tuple[str, ...]]:
    """The prize for each place, from first, and notes on them.

    >>> read_payouts("$1,000, $600, 3rd: $400, 4-6: $200")
    ((1000.0, 600.0, 400.0, 200.0, 200.0, 200.0), ())
    """
    items = listed(_with_plain_labels(given) if isinstance(given, str) else given, PAYOUTS)
    prizes: list[float] = []
    percents, notes = set(), []
    for item in items:
        first = last = len(prizes) + 1
        if isinstance(item, str) and (match := _LABELLED.fullmatch(_with_plain_labels(item))):
            first, last, item = int(match[1]), int(match[2]), match[3]
            if prizes and len(prizes) + 2 == first < last:  # it cannot pay less than the places below it
                first -= 1
                notes.append(f"No prize is given for place {first}, so it is paid as {first + 1}-{last} are.")
            _check_places(first, last, len(prizes) + 1)
        is_percent = isinstance(item, str) and item.endswith("%")
        prize = plain_amount(str(item)[:-1] if is_percent else item, Message(PAYOUTS, f" (place {first})"))
        prizes += [prize] * (last - first + 1)
        percents |= {is_percent} if prize else set()
    if len(percents) > 1:
        raise RangewiseError(Message(PAYOUTS, f" mixes percentages with amounts: {short_repr(given)}"))
    if not prizes:
        raise RangewiseError(Message(PAYOUTS, " is empty. Give the prize for each place, such as 50, 30, 20."))
    return tuple(prizes), (*notes, *_rising_notes(prizes))


def read_others(given: object, read: ReadAmount = plain_amount) -> Others | None:
    """
    >>> read_others("40 500k")
    Others(players=40, chips=500000.0, bounties=0.0)
    """
    if given is None:
        return None
    if isinstance(given, str) and (pair := re.fullmatch(r"\s*([0-9]+),([^,\s]+)\s*", given)):
        given = pair.groups()
    items = listed(given, OTHERS)
    if len(items) not in (2, 3):
        wanted = "how many more players there are and the chips that they hold between them, such as 40, 500000"
        raise RangewiseError(Message(OTHERS, f" takes {wanted}, not {short_repr(given)}"))
    count = plain_amount(items[0], Message(OTHERS, " (players)"))
    chips = read(items[1], Message(OTHERS, " (chips)"))
    bounties = plain_amount(items[2], Message(OTHERS, " (bounties)")) if items[2:] else 0.0
    if count % 1:
        raise RangewiseError(Message(OTHERS, f" has {count:g} players, which is not a whole number"))
    if bool(count) != bool(chips) or (bounties and not count):
        raise RangewiseError(Message(OTHERS, f" has {count:,.0f} players with {chips:,.12g} chips between them"))
    return Others(int(count), chips, bounties) if count else None


def read_bounties(given: object, players: int, others: Others | None) -> tuple[tuple[float, ...], Others | None]:
    """The amount on each head, and the `others` with theirs. A lone amount is on every head in the field."""
    if given is None:
        return (0.0,) * players, others
    items = [given] if isinstance(given, Real) else listed(given, BOUNTIES)
    if len(items) == 1 and isinstance(given, Real | str):
        each = plain_amount(items[0], Message(BOUNTIES))
        return (each,) * players, others and others._replace(bounties=others.bounties or each * others.players)
    if len(items) != players:
        raise RangewiseError(
            Message(BOUNTIES, f" needs an amount for each of the {players} stacks, not {short_repr(given)}")
        )
    return tuple(plain_amount(item, _whose(BOUNTIES, seat)) for seat, item in enumerate(items)), others


def check_field(players: int, payouts: tuple[float, ...]) -> None:
    if players > MAX_FIELD:
        raise LimitError(f"there are {players:,} players, past the limit of {MAX_FIELD:,} in a tournament")
    if players < 2:
        raise RangewiseError(Message(STACKS, f" needs at least 2 players, but has {players}"))
    paid = max((place for place, prize in enumerate(payouts, 1) if prize), default=0)
    if paid > players:
        problem = f" has {payouts[paid - 1]:,.12g} for place {paid:,}, but only {players:,} players are left"
        advice = Option("others", sentence=", or give the rest of the field with {}")
        raise RangewiseError(Message(PAYOUTS, problem, ". Leave out the prizes already paid", advice, "."))


def check_seats(stacks: Sized, seats: int, *, may_have_more: bool = True) -> None:
    if len(stacks) < seats or (len(stacks) > seats and not may_have_more):
        problem = f" needs a stack for each of the {seats} players in the hand, but has {len(stacks)}"
        raise RangewiseError(Message(STACKS, problem))


def _rising_notes(payouts: list[float]) -> tuple[str, ...]:
    for place, (higher, lower) in enumerate(pairwise(payouts), 1):
        if lower > higher:
            rise = f"Place {place + 1} pays {lower:,.12g}, which is more than the {higher:,.12g} for place {place}."
            return (f"{rise} Payouts are read from first place down.",)
    return ()


def listed(given: object, name: Option) -> list[object]:
    """The items of a list, or of text that has them between commas or spaces."""
    if isinstance(given, str):
        given = _words(given, name)
    if not isinstance(given, Iterable) or isinstance(given, Mapping | Set | bytes):
        raise RangewiseError(Message(name, f" must be a list of amounts in order, not {short_repr(given)}"))
    items = list(islice(given, MAX_FIELD + 1))
    if len(items) > MAX_FIELD:
        raise LimitError(Message(name, f" is past the limit of {MAX_FIELD:,} players in a tournament"))
    return items


def _words(text: str, name: Option) -> list[str]:
    words = amount_words(re.sub(r",(?=[^\w\s.-])", ", ", text.strip().removesuffix(",")))
    for word in (word for word in words if re.match("0[0-9]", word)):
        advice = "If a space marks thousands, leave it out."
        raise RangewiseError(Message(name, f": {word[:40]!r} in {short_repr(text)} is not an amount. {advice}"))
    if len(words) != 1 or re.fullmatch(r"\D?[1-9][0-9]{0,2},0[0-9]{2}(\.[0-9]+)?", words[0]):
        return words
    could_be_thousands = re.search(r"(?<![0-9.])[1-9][0-9]?,[0-9]{3}(?![0-9])", words[0])
    if re.search(",0[0-9]", words[0]) or (could_be_thousands and not re.search("[0-9]{4}", words[0])):
        advice = "Put spaces between the amounts, as in '1,500 900', or write a lone one with no comma."
        raise RangewiseError(Message(name, f": the commas in {short_repr(text)} could mark thousands. {advice}"))
    return words[0].split(",")


def _with_plain_labels(text: str) -> str:
    """`text` with each label of places written as in 4-6:200. Rows copied from a lobby need no colon."""
    lines = (_CELL_MARKS.sub(" ", line).split() for line in text.splitlines())
    rows = [_LOBBY_ROW.fullmatch(" ".join(cells)) for cells in lines if cells]
    if len(rows) > 1 and all(rows) and rows[0] and rows[0][1] == "1":
        return " ".join(f"{row[1]}-{row[2] or row[1]}:{row[3].replace(' ', '')}" for row in rows if row)
    return _LABEL.sub(lambda label: f"{label[1]}-{label[2] or label[1]}:", " ".join(text.split()))


def _check_places(first: int, last: int, expected: int) -> None:
    if last > MAX_FIELD:
        raise LimitError(Message(PAYOUTS, f" names place {last:,}, past the limit of {MAX_FIELD:,} players"))
    if last < first or not first:
        raise RangewiseError(Message(PAYOUTS, f" names places {first}-{last}, but places count up from 1"))
    if first > expected:
        raise RangewiseError(Message(PAYOUTS, f" goes on to place {first} with no prize for place {expected}"))
    if first < expected:
        raise RangewiseError(Message(PAYOUTS, f" has two prizes for place {first}"))


def _whose(name: Option, seat: int) -> str:
    return Message(name, f" (player {seat + 1})")
