"""TexasSolver: PioSolver's text with whole classes only, alone or in the `set_range_ip` lines of a command file."""

import re

from rangewise.cards.weights import HandWeights
from rangewise.formats import pio
from rangewise.formats.losses import ExportedText, LossyExport
from rangewise.formats.translation import NamedRange

_HEAVIEST_DROPPED = 0.005
_COMMAND = re.compile(r"^[ \t]*+set_range_(ip|oop)\b[ \t]*(.*)", re.IGNORECASE | re.MULTILINE)


def entries(text: str) -> list[NamedRange]:
    return [NamedRange(line[1].upper(), *line.span(2)) for line in _COMMAND.finditer(text)] if "_" in text else []


def write(weights: HandWeights) -> ExportedText:
    export = LossyExport("texassolver", weights).by_class().above(_HEAVIEST_DROPPED)
    return ExportedText(pio.write(export.weights).text, export.losses)
