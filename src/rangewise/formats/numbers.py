"""Weights as other tools and spreadsheets write them."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np

from rangewise.arrays import Floats
from rangewise.errors import RangewiseError
from rangewise.notation.writing.weights import weight_text

NUMBER = re.compile(r"[-+−]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?\s?%?")

ROUNDED_ONE = 1.01  # solvers that add up rounded frequencies write weights such as 1.005


def decimal_text(weight: float, shift: int = 0) -> str:
    """The weight times 10 ** shift, with no exponent, which not every tool reads.

    >>> decimal_text(0.00001), decimal_text(0.125, 2)
    ('0.00001', '12.5')
    """
    return f"{Decimal(weight_text(weight)).scaleb(shift):f}"


def number_of(text: str) -> float:
    """The value of text that matches `NUMBER`. A percent sign divides it by 100."""
    plain = text.replace(",", ".").replace("−", "-")
    return float(Decimal(plain[:-1].rstrip()).scaleb(-2)) if plain.endswith("%") else float(plain)


def read_weights(
    cells: Sequence[str], fault: Callable[[int, str], RangewiseError], *, percent: bool | None = False
) -> tuple[Floats, tuple[str, ...]]:
    """Weights from 0 to 1, and notes. `fault(place, problem)` makes the error for a bad cell.

    `percent` is whether numbers without a percent sign are percents, or None to tell by their size.
    """
    values = {}
    for cell in dict.fromkeys(cells):
        if not NUMBER.fullmatch(cell):
            raise fault(cells.index(cell), f"{cell[:40]!r} is not a weight" if cell else "the weight is missing")
        values[cell] = number_of(cell)
    notes = []
    bare = [cell for cell in values if not cell.endswith("%")]
    if percent is None and (large := next((cell for cell in bare if values[cell] > ROUNDED_ONE), None)):
        percent = True
        notes.append(f"Weights such as {large} are above 1, so all of them were read as percents.")
    if percent:
        values.update({cell: number_of(f"{cell}%") for cell in bare})
    for cell, value in values.items():
        is_percent = percent or cell.endswith("%")
        if not 0 <= value <= (1 if is_percent else ROUNDED_ONE):
            raise fault(cells.index(cell), f"the weight {cell[:40]} is not from 0 to {'100%' if is_percent else 1}")
    if over := [cell for cell, value in values.items() if value > 1]:
        notes.append(f"Weights just above 1, such as {over[0]}, were taken for rounding and read as 1.")
    weights = np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))
    return np.minimum(np.abs(weights), 1.0), tuple(notes)  # the absolute value turns -0 into 0
