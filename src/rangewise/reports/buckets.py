"""Equity buckets: how much of a range has its equity between each pair of edges."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.amounts import checked_fraction
from rangewise.engine.rounding import snap_probabilities
from rangewise.errors import Message, Option, RangewiseError

LooseEdges: TypeAlias = Iterable[float | str] | float | str

EQUITY_DECIMALS = 10  # an equity of exactly a half must not fall below it by rounding


def read_edges(buckets: LooseEdges) -> tuple[float, ...]:
    """The edges between buckets, ascending. The ends, 0 and 1, go without saying.

    >>> read_edges("75%, 25%, 100%"), read_edges(0.5)
    ((0.25, 0.75), (0.5,))
    """
    if isinstance(buckets, str):
        buckets = buckets.split(",")
    given = list(buckets) if isinstance(buckets, Iterable) else [buckets]
    edges = {round(checked_fraction(edge, Option("buckets")), EQUITY_DECIMALS) for edge in given} - {0, 1}
    if given and not edges:
        raise RangewiseError(Message(Option("buckets"), " needs an edge between 0 and 1, such as 50%"))
    return tuple(sorted(edges))


def bucket_shares(edges: tuple[float, ...], equities: Floats, weights: Floats) -> dict[str, float]:
    """By name, weakest first, each bucket's share of the weight. An equity at an edge is in the bucket above it.

    >>> bucket_shares((0.5,), np.array([0.2, 0.5]), np.array([1.0, 3.0]))
    {'0-50%': 0.25, '50-100%': 0.75}
    """
    if not edges:
        return {}
    sums = np.bincount(np.searchsorted(edges, equities.round(EQUITY_DECIMALS), "right"), weights, len(edges) + 1)
    names = (f"{100 * low:.10g}-{100 * high:.10g}%" for low, high in pairwise((0, *edges, 1)))
    return dict(zip(names, snap_probabilities(sums / sums.sum()).tolist(), strict=True))
