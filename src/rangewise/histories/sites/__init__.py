"""One module for each site's format. To read another, write its module and add it to `SITES`."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import BadHand
from rangewise.histories.sites import ohh, phh, stars


class Site(Protocol):
    def recognizes(self, line: str) -> bool:
        """Whether this line shows that its file is in the site's format."""

    def read(self, lines: Iterable[str], file: str) -> Iterator[PlayedHand | BadHand]:
        """Each hand in a file's lines, or why it cannot be read. One bad hand must spoil no other."""


SITES: tuple[Site, ...] = (stars, ohh, phh)
