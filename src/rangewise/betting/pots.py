"""Main and side pots, and the rake that is taken from them."""

from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

Money = TypeVar("Money", float, Decimal)  # decimals for a played hand, whose money must add up exactly


class Pot(NamedTuple, Generic[Money]):
    amount: Money
    seats: tuple[int, ...]  # those who can win it
