"""What a range's text says, as a tree. Every notation builds one, and `weighing` turns it into weights."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from rangewise.arrays import Floats, Ints
from rangewise.notation.patterns import SlotPattern

WeightMark: TypeAlias = Literal["", "@", ":"]  # not weighted, by `@n`, or by frequencies


@dataclass(frozen=True, eq=False)
class Expression:
    """The meaning of `text[start:end]`."""

    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Pattern(Expression):
    """The hands that fit any of `shapes`, which all have the same number of cards."""

    shapes: tuple[SlotPattern, ...]


@dataclass(frozen=True, eq=False)
class TwoCardHands(Expression):
    hands: int  # a bit for each hand index


@dataclass(frozen=True, eq=False)
class KnownHands(Expression):
    """A run of terms that are single hands, in the order written, repeats included."""

    hands: Ints
    weights: Floats
    mark: WeightMark
    outside_deck: str  # the first hand left out because the game's deck cannot deal it


@dataclass(frozen=True, eq=False)
class Percent(Expression):
    above: Fraction
    up_to: Fraction
    six_handed: bool


@dataclass(frozen=True, eq=False)
class HoldingTerm(Expression):
    word: str


@dataclass(frozen=True, eq=False)
class Chain(Expression):
    """The hands in all of `kept` and none of `dropped`: `:` and `!` go left to right, so their order is no matter."""

    kept: tuple[Expression, ...]
    dropped: tuple[Expression, ...]
    height: int


@dataclass(frozen=True, eq=False)
class Union(Expression):
    terms: tuple[Expression, ...]
    mark: WeightMark
    height: int


@dataclass(frozen=True, eq=False)
class Weighted(Expression):
    inner: Expression
    weight: float
    mark: WeightMark


def mark_of(node: Expression) -> WeightMark:
    return node.mark if isinstance(node, KnownHands | Union | Weighted) else ""


def height_of(*nodes: Expression) -> int:
    """How deep the chains and unions in `nodes` go."""
    return max((node.height for node in nodes if isinstance(node, Chain | Union)), default=0)


def chain(kept: list[Expression], dropped: list[Expression]) -> Chain:
    operands = kept + dropped
    end = max(operand.end for operand in operands)
    return Chain(kept[0].start, end, tuple(kept), tuple(dropped), 1 + height_of(*operands))


def union(terms: list[Expression], start: int, end: int) -> Union:
    return Union(start, end, tuple(terms), max(map(mark_of, terms)), 1 + height_of(*terms))
