"""The grid in a terminal: a range's weights, or equities. Colour only repeats what the characters say."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from rangewise.cards.grid import Cell
from rangewise.views import formatting

_FILLS = "▁▂▃▄▅▆▇"  # in eighths
_FULL_STYLE = "color(16) on color(41)"
_PART_STYLES = ("color(16) on color(194)", "color(16) on color(157)", "color(16) on color(114)")
# Orange to blue, picked from the 256 colours that terminals share. A blend rounded to those strays into pink.
_HEAT_COLOURS = (208, 215, 216, 223, 254, 153, 117, 111, 75)


@dataclass(frozen=True)
class WeightGrid:
    """A range's grid. Each cell shows its name and, at part weight, a mark whose height is the weight."""

    rows: Sequence[Sequence[Cell]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = _cell_width(options.max_width, len(self.rows))
        coloured = console.color_system is not None
        blocks = _can_write(_FILLS, options.encoding)
        for row in self.rows:
            cells = (_weight_cell(cell, width, coloured=coloured, blocks=blocks) for cell in row)
            yield Text(" " if width > 4 else "", no_wrap=True, overflow="ellipsis").join(cells)
        cells_shown = [cell for row in self.rows for cell in row]
        keys = []
        if any(0 < cell.weight < 1 for cell in cells_shown):
            keys.append(f"{_FILLS[::2]} part weight" if blocks else "/ part weight")
        if any(cell.blocked and not cell.weights for cell in cells_shown):
            keys.append("× blocked")
        if width < 4:
            keys.append("suited is above the pairs")
        if keys:
            yield Text("   ".join(keys), "dim")


@dataclass(frozen=True)
class EquityGrid:
    """A grid of equities in whole percents, given a one-letter label for each column and row."""

    columns: Sequence[str]
    rows: Sequence[tuple[Text, Sequence[float | None]]]
    caption: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = _cell_width(options.max_width - 2, len(self.columns))
        pad = " " * (width > 3)
        head = "  " + "".join(f"{label}{pad}".rjust(width) for label in self.columns)
        yield Text(head, "dim", no_wrap=True, overflow="ellipsis")
        for label, equities in self.rows:
            line = Text.assemble(label, " ", no_wrap=True, overflow="ellipsis")
            for equity in equities:
                if equity is None:
                    line.append(f"·{pad}".rjust(width), "dim")
                else:
                    line.append(f"{_whole_percent(equity)}{pad}".rjust(width), _heat_style(equity))
            yield line
        yield Text(self.caption, "dim")


def _heat_style(equity: float) -> str:
    return f"color(16) on color({_HEAT_COLOURS[round(equity * (len(_HEAT_COLOURS) - 1))]})"


def _whole_percent(equity: float) -> str:
    return formatting.percent(equity, 0).removesuffix("%")


def _cell_width(available: int, side: int) -> int:
    return max(3, min(5, available // side))


def _weight_cell(cell: Cell, width: int, *, coloured: bool, blocks: bool) -> Text:
    width = min(width, 4)
    name = cell.name[: width - 1].ljust(width - 1)
    if cell.blocked and not cell.weights:
        return Text(f"{name}×" if coloured else " ×".ljust(width), "red")
    if not cell.weights:
        return Text(f"{name} " if coloured else " ·".ljust(width), "dim")
    if cell.weight == 1:
        return Text(f"{name} ", _FULL_STYLE)
    mark = _FILLS[min(max(round(8 * cell.weight), 1), 7) - 1] if blocks else "/"
    shade = _PART_STYLES[int(cell.weight * len(_PART_STYLES))]
    return Text().append(name, shade).append(mark, f"{shade} color(28)")


def _can_write(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeEncodeError, LookupError):
        return False
    return True
