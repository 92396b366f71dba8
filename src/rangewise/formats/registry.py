"""The formats, what each one's module can do, and writing a range in any of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from rangewise.cards.games import Game
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.formats import WRITABLE as WRITABLE
from rangewise.formats import csv, equilab, eval7, generic, gtoplus, hrc, monker, pio, stove, wizard
from rangewise.formats.losses import ExportedText
from rangewise.formats.translation import NamedRange
from rangewise.limits import MAX_LIST_BYTES
from rangewise.notation.reader import Parsed
from rangewise.notation.writing.text import range_text
from rangewise.notation.writing.weights import as_printed


class FormatReader(Protocol):
    """The module of a format whose text our own notation would refuse or misread."""

    def recognises(self, text: str, game: Game) -> bool: ...

    def read(self, text: str, game: Game) -> Parsed: ...


@dataclass(frozen=True)
class Format:
    title: str
    reader: FormatReader | None = None
    write: Callable[[HandWeights], ExportedText] | None = None
    describes: Callable[[str], bool] | None = None  # whether text that our notation reads is in this format
    entries: Callable[[str], list[NamedRange]] | None = None  # the named ranges in a file that can hold several
    two_cards_only: bool = True


# In the order in which they are offered a text: those with the plainest marks come first.
FORMATS = {
    "gtoplus": Format("GTO+ or Flopzilla text", gtoplus, gtoplus.write),
    "monker": Format("MonkerSolver text", monker, monker.write, two_cards_only=False),
    "csv": Format("a CSV table", csv, csv.write, two_cards_only=False),
    "pio-numbers": Format("PioSolver numbers", pio, pio.write_numbers),
    "wizard": Format("GTO Wizard text", wizard, wizard.write),
    "hrc": Format("an HRC push/fold chart", hrc),
    "equilab": Format("Equilab text", equilab, entries=equilab.entries),
    "eval7": Format("eval7 text", eval7),
    "stove": Format("PokerStove text", stove, stove.write, stove.describes),
    "pio": Format("PioSolver text", None, pio.write, pio.describes, pio.entries),
    "texassolver": Format("TexasSolver text", None, pio.write_texas, entries=pio.texas_entries),
    "generic": Format("ProPokerTools generic text", None, generic.write, generic.describes, two_cards_only=False),
    "rangewise": Format(
        "rangewise text", None, lambda weights: ExportedText(range_text(weights)), two_cards_only=False
    ),
}


def write_range(weights: HandWeights, format: str) -> ExportedText:
    """The range in another tool's format, with a sentence for each thing that the format could not hold."""
    name = format.strip().lower() if isinstance(format, str) else ""
    if name not in FORMATS or (write := FORMATS[name].write) is None:
        problem = f"{name} can be read but not written." if name in FORMATS else f"unknown format {format!r}."
        hint = "" if name in FORMATS else did_you_mean(name, WRITABLE)
        raise RangewiseError(f"{problem}{hint} The formats that can be written are {', '.join(WRITABLE)}.")
    if FORMATS[name].two_cards_only and weights.game.hole_cards != 2:
        fitting = ", ".join(other for other in WRITABLE if not FORMATS[other].two_cards_only)
        raise RangewiseError(f"{name} holds only two-card hands. {weights.game.title} can be written as {fitting}.")
    written = write(as_printed(weights))
    if len(written.text) > MAX_LIST_BYTES:
        loss = f"The text is past the limit of {MAX_LIST_BYTES // 2**20} MB, so rangewise cannot read it back."
        return replace(written, losses=(*written.losses, loss))
    return written
