"""The formats. Each has one module, imported when it is first needed.

A module holds `recognises(text, game)` and `read(text, game)` if its text is not simply our own notation,
`describes(text)` if it is, `entries(text)` if its files hold named ranges, and `write(weights)` if it can be written.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from rangewise.errors import RangewiseError, did_you_mean
from rangewise.limits import MAX_LIST_BYTES

if TYPE_CHECKING:
    from rangewise.cards.weights import HandWeights
    from rangewise.formats.losses import Written


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    writable: bool = True
    two_cards_only: bool = True

    @property
    def module(self) -> ModuleType:
        return import_module(f"rangewise.formats.{self.name.replace('-', '_')}")


# In the order in which they are offered a text: those with the plainest marks come first.
FORMATS = {
    format.name: format
    for format in (
        Format("gtoplus", "GTO+ or Flopzilla text"),
        Format("monker", "MonkerSolver text", two_cards_only=False),
        Format("csv", "a CSV table", two_cards_only=False),
        Format("pio-numbers", "PioSolver numbers"),
        Format("wizard", "GTO Wizard text"),
        Format("hrc", "an HRC push/fold chart", writable=False),
        Format("equilab", "Equilab text", writable=False),
        Format("eval7", "eval7 text", writable=False),
        Format("stove", "PokerStove text"),
        Format("pio", "PioSolver text"),
        Format("texassolver", "TexasSolver text"),
        Format("generic", "ProPokerTools generic text", two_cards_only=False),
        Format("rangewise", "rangewise text", two_cards_only=False),
    )
}
WRITABLE = tuple(sorted(name for name, format in FORMATS.items() if format.writable))


def write_range(weights: "HandWeights", format: str) -> "Written":
    """The range in another tool's format, with a sentence for each thing that the format could not hold."""
    name = format.strip().lower() if isinstance(format, str) else ""
    if name not in WRITABLE:
        problem = f"{name} can be read but not written." if name in FORMATS else f"unknown format {format!r}."
        hint = "" if name in FORMATS else did_you_mean(name, WRITABLE)
        raise RangewiseError(f"{problem}{hint} The formats that can be written are {', '.join(WRITABLE)}.")
    if FORMATS[name].two_cards_only and weights.game.hole_cards != 2:
        fitting = ", ".join(other for other in WRITABLE if not FORMATS[other].two_cards_only)
        raise RangewiseError(f"{name} holds only two-card hands. {weights.game.title} can be written as {fitting}.")
    from rangewise.notation.writing.weights import as_printed

    written: Written = FORMATS[name].module.write(as_printed(weights))
    if len(written.text) > MAX_LIST_BYTES:
        loss = f"The text is past the limit of {MAX_LIST_BYTES // 2**20} MB, so rangewise cannot read it back."
        return replace(written, losses=(*written.losses, loss))
    return written
