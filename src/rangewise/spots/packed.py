"""Arrays that a spot keeps one of for every read, compressed so that 200 steps of six-card Omaha fit in memory."""

import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SMALL_BYTES = 1 << 14  # a weight for every hold'em hand is within this


class PackedArray:
    """A flat array that is stored compressed when it is large. Hands in index order have long runs of like values.

    >>> PackedArray(np.arange(100_000) % 3 == 0).values[:4].tolist()
    [True, False, False, True]
    """

    def __init__(self, values: NDArray[Any]) -> None:
        self._dtype, self._length = values.dtype, len(values)
        self._stored: NDArray[Any] | bytes = values
        if values.nbytes > _SMALL_BYTES:
            self._stored = zlib.compress((np.packbits(values) if values.dtype == np.bool_ else values).data, level=1)

    @property
    def values(self) -> NDArray[Any]:
        """The array, which must not be changed."""
        if not isinstance(self._stored, bytes):
            return self._stored
        raw = zlib.decompress(self._stored)
        if self._dtype == np.bool_:
            return np.unpackbits(np.frombuffer(raw, np.uint8), count=self._length).view(np.bool_)
        return np.frombuffer(raw, self._dtype)
