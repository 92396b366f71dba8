"""The grid of a decision, coloured by action, for a terminal and for a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate

import numpy as np
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from rangewise.cards.games import Game
from rangewise.cards.grid import cell_means, grid_layout
from rangewise.solver.node import Node
from rangewise.views import formatting, html

PURE = 0.95  # a hand that takes one action this often is not said to mix
RARE = 0.0005  # of a hand's starting weight; less is only what the solver has not yet rubbed out

# Of the 256 that terminals share, and as a page writes them. All are light, to go under dark text, and the three
# families differ in lightness or on the blue-yellow axis too.
_FOLD, _PASSIVE, _ALL_IN = (111, "#8db4ee"), (158, "#bfe8cf"), (176, "#c98bdb")
_SIZED = ((222, "#fbd58a"), (215, "#f9b06a"), (209, "#f58d5e"), (203, "#ee6f6a"))
_SIZE_LETTERS = {2: "SL", 3: "SML"}
_MORE_LETTERS = "BDEGHIJKLMNOPQRSTUVWYZ"


@dataclass(frozen=True)
class ActionKey:
    action: str
    letter: str
    terminal_colour: int
    colour: str


@dataclass(frozen=True)
class StrategyCell:
    name: str
    weight: float = 0.0  # the share of its live hands that is here
    frequencies: tuple[float, ...] = ()
    evs: tuple[float, ...] = ()


def action_keys(actions: Sequence[str]) -> list[ActionKey]:
    """
    >>> [key.letter for key in action_keys(["fold", "call", "raise 30", "raise 60", "allin"])]
    ['F', 'C', 'S', 'L', 'A']
    """
    sized = [action for action in actions if " " in action]
    known = {"fold": ("F", *_FOLD), "check": ("X", *_PASSIVE), "call": ("C", *_PASSIVE), "allin": ("A", *_ALL_IN)}
    for place, action in enumerate(sized):
        letters = action[0].upper() if len(sized) == 1 else _SIZE_LETTERS.get(len(sized), _MORE_LETTERS)
        shade = 2 if len(sized) == 1 else round(place * (len(_SIZED) - 1) / (len(sized) - 1))
        known[action] = (letters[place % len(letters)], *_SIZED[shade])
    return [ActionKey(action, *known[action]) for action in actions]


def strategy_cells(node: Node, game: Game) -> list[list[StrategyCell]]:
    plays = node.plays
    frequencies, evs = (
        [cell_means(game, plays.hands, np.nan_to_num(row), plays.chances) for row in table]
        for table in (plays.strategy, node.values)
    )
    reach = plays.reach if node.reached else plays.chances / plays.chances.max()
    weights = cell_means(game, plays.hands, reach, np.ones(len(reach)))

    def cell(name: str) -> StrategyCell:
        if name not in frequencies[0] or weights[name] < RARE * reach.max():
            return StrategyCell(name)
        return StrategyCell(name, weights[name], *(tuple(each[name] for each in table) for table in (frequencies, evs)))

    return [[cell(name) for name in row] for row in grid_layout(game)]


@dataclass(frozen=True)
class StrategyGrid:
    """Each cell has the letter of its commonest action, and its width is shared among the actions' colours."""

    rows: Sequence[Sequence[StrategyCell]]
    keys: Sequence[ActionKey]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        room = (options.max_width + 1) // len(self.rows)
        is_spaced, width = room >= 5, 5 if room >= 6 else 4 if options.max_width >= 4 * len(self.rows) else 3
        for row in self.rows:
            cells = (self._cell(cell, width, coloured=console.color_system is not None) for cell in row)
            yield Text(" " * is_spaced, no_wrap=True, overflow="ellipsis").join(cells)
        legend = [Text.assemble((key.letter, _style(key)), f" {key.action}") for key in self.keys]
        yield Text("   ").join([*legend, Text("lower case: a mix", "dim")])

    def _cell(self, cell: StrategyCell, width: int, *, coloured: bool) -> Text:
        name = cell.name[: width - 1]
        if not cell.frequencies:
            return Text((name if coloured else " ·").ljust(width), "dim")
        main = int(np.argmax(cell.frequencies))
        letter = self.keys[main].letter
        text = Text(name.ljust(width - 1) + (letter if cell.frequencies[main] >= PURE else letter.lower()))
        ends = [round(width * end) for end in accumulate(cell.frequencies)]
        for key, start, end in zip(self.keys, [0, *ends], ends, strict=False):
            text.stylize(_style(key), start, end)
        return text

    def html(self) -> str:
        """Width is frequency and height is weight. A cell's tip has its figures."""
        cells = (self._cell_html(cell) for row in self.rows for cell in row)
        legend = " ".join(
            f'<span class="rw-key" style="--heat:{key.colour}">{key.letter}</span>&nbsp;{escape(key.action)}'
            for key in self.keys
        )
        hint = "Width is how often, and height is how much of the hand is here. Point at a cell for its EVs."
        notes = f'<div class="rw-figure"><p>{legend}</p>{html.paragraph(hint, quiet=True)}</div>'
        return html.square_grid(len(self.rows), cells) + notes

    def _cell_html(self, cell: StrategyCell) -> str:
        if not cell.frequencies:
            return f'<div class="rw-out">{cell.name}</div>'
        ends = [100 * end for end in accumulate(cell.frequencies)]
        bands = ",".join(f"{key.colour} 0 {end:.1f}%" for key, end in zip(self.keys, ends, strict=True))
        tip = f"{cell.name}, {formatting.percent(cell.weight, 0)} of it here" + "".join(
            f"\n{key.action}: {frequency:.0%}, EV {formatting.amount(ev) if abs(ev) >= 10 else f'{ev:z.3f}'}"
            for key, frequency, ev in zip(self.keys, cell.frequencies, cell.evs, strict=True)
        )
        main = int(np.argmax(cell.frequencies))
        style = f"--bands:linear-gradient(90deg,{bands});--fill:{max(100 * cell.weight, 8):.0f}%"
        figure = f"<small>{self.keys[main].letter} {100 * cell.frequencies[main]:.0f}</small>"
        return f'<div class="rw-play" style="{style}" title="{escape(tip)}">{cell.name} {figure}</div>'


def _style(key: ActionKey) -> str:
    return f"color(16) on color({key.terminal_colour})"
