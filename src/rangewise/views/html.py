"""Cards, tables, grids and whole pages as HTML. All text is escaped, and only a page with a chart has a script.

Parts take their text colour from the page, so that they suit light and dark notebooks alike. A page is one file, which
needs no network, follows the reader's light or dark setting, and prints.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from rangewise.cards.games import Game
from rangewise.cards.grid import Cell, grid_layout
from rangewise.views import formatting
from rangewise.views.charts import Figure
from rangewise.views.palette import SUIT_COLOURS, SUIT_SYMBOLS, equity_colour
from rangewise.views.terminal import Bar, CardText, PlainTable

STYLE = """
.rw { font: 14px/1.45 system-ui, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.rw p { margin: 0 0 .6em; overflow-wrap: anywhere; }
.rw-quiet { opacity: .7; }
.rw-row { display: flex; flex-wrap: wrap; gap: 1em 2.5em; align-items: flex-start; margin: .6em 0; }
.rw-row > * { max-width: 100%; }
.rw-card { font-weight: 600; white-space: nowrap; }
.rw-scroll { overflow-x: auto; }
table.rw-table { border-collapse: collapse; font: inherit; font-variant-numeric: tabular-nums; margin: 0 0 .8em; }
table.rw-table tr { background: none; }
table.rw-table th, table.rw-table td { padding: .2em 1.1em .2em 0; text-align: right; white-space: nowrap; }
table.rw-table th { font-weight: 500; opacity: .7; border-bottom: 1px solid #8886; }
table.rw-table .rw-label { text-align: left; white-space: pre; max-width: min(28em, 42vw);
  overflow: hidden; text-overflow: ellipsis; }
.rw-bar { display: block; width: 7em; height: .7em; background: linear-gradient(90deg, #3b8ad9 var(--fill), #8882 0); }
.rw-figure { width: 440px; max-width: 100%; break-inside: avoid; }
.rw-grid { display: grid; grid-template-columns: repeat(var(--side), minmax(0, 1fr)); gap: 1px; margin-bottom: .4em;
  font: 11px/1.15 system-ui, sans-serif; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.rw .rw-grid :is(table, tbody, tr, td) { display: contents; font: inherit; color: inherit; }
.rw-grid div { aspect-ratio: 1; display: flex; flex-direction: column; align-items: center; justify-content: center;
  border-radius: 2px; overflow: hidden; background: #8882; }
.rw-grid small { font-size: 9px; font-weight: 400; }
.rw-grid .rw-in { font-weight: 600; color: #10241a;
  background: linear-gradient(0deg, #5cc48c var(--fill), #dff2e7 0); }
.rw-grid .rw-heat { font-weight: 600; color: #15181d; background: var(--heat); }
.rw-grid .rw-play { font-weight: 600; color: #15181d;
  background: var(--bands) bottom / 100% var(--fill) no-repeat, #e4e7eb; }
.rw-key { padding: 0 .4em; margin-left: .4em; border-radius: 3px; color: #15181d; background: var(--heat); }
.rw-heat .rw-card { filter: brightness(.6); }
.rw-grid .rw-out { opacity: .5; }
.rw-grid .rw-blocked { opacity: .6; text-decoration: line-through;
  background: repeating-linear-gradient(135deg, #8885 0 2px, #8881 2px 6px); }
@media (max-width: 440px) { .rw-grid { font-size: 9px; } .rw-grid small { font-size: 7.5px; } }
"""

_PAGE_STYLE = """
:root { color-scheme: light dark; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 62rem; color: #1f2328; background: #fff; }
h1 { font-size: 1.5rem; margin: 0 0 .6rem; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 1.8rem 0 .4rem; break-after: avoid; overflow-wrap: anywhere; }
h3 { font-size: 1rem; margin: .8rem 0 .4rem; break-after: avoid; overflow-wrap: anywhere; }
.rw-chart { break-inside: avoid; }
@media screen and (prefers-color-scheme: dark) { body { color: #e3e6ea; background: #14171c; } }
"""
_CHART_START = '<div class="rw-chart" data-figure="'
_DRAW_CHARTS = """
for (const place of document.querySelectorAll(".rw-chart")) {
  const { data, layout } = JSON.parse(place.dataset.figure);
  Plotly.newPlot(place, data, layout, { responsive: true, displayModeBar: false });
}
"""
_CARD = re.compile("([2-9TJQKA])([cdhs])")


def fragment(*parts: str) -> str:
    """Wrap HTML parts with their style sheet, so that they can stand in any page or notebook."""
    return f'<style>{STYLE}</style><div class="rw">{"".join(parts)}</div>'


def paragraph(text: str, *, quiet: bool = False) -> str:
    return f'<p class="rw-quiet">{escape(text)}</p>' if quiet else f"<p>{escape(text)}</p>"


def notes_html(notes: Iterable[str]) -> str:
    return "".join(paragraph(f"Note: {note}", quiet=True) for note in notes)


def side_by_side(parts: Iterable[str]) -> str:
    return f'<div class="rw-row">{"".join(f"<div>{part}</div>" for part in parts)}</div>'


def cards_html(cards: str | Sequence[str]) -> str:
    """Cards such as "Qc Tc 4s", with suit symbols in four colours."""

    def card(match: re.Match[str]) -> str:
        rank, suit = match.groups()
        colour = "inherit" if suit == "s" else SUIT_COLOURS[suit]
        return f'<span class="rw-card" style="color:{colour}">{rank}{SUIT_SYMBOLS[suit]}</span>'

    return _CARD.sub(card, escape(cards if isinstance(cards, str) else " ".join(cards), quote=False))


def setting_html(title: str, board: str | Sequence[str] = "", dead: str | Sequence[str] = "") -> str:
    cards = "".join(f", {label} {cards_html(each)}" for label, each in (("board", board), ("dead", dead)) if each)
    return f"<p><b>{escape(title)}</b>{cards}</p>"


def table_html(table: PlainTable) -> str:
    """A terminal table as HTML, with its cards and bars drawn."""

    def row_html(cells: Sequence[object], tag: str) -> str:
        pieces = []
        for place, cell in enumerate(cells):
            if isinstance(cell, Bar):
                content = f'<span class="rw-bar" style="--fill:{100 * cell.fraction:.1f}%"></span>'
            else:
                content = cards_html(cell.plain) if isinstance(cell, CardText) else escape(str(cell).strip())
            kind = ' class="rw-label"' if place < table.labels else ""
            pieces.append(f"<{tag}{kind}>{content}</{tag}>")
        return f"<tr>{''.join(pieces)}</tr>"

    rows = row_html(table.titles, "th") + "".join(row_html(row, "td") for row in table.rows)
    return f'<div class="rw-scroll"><table class="rw-table">{rows}</table></div>'


def grid_html(rows: Sequence[Sequence[Cell]]) -> str:
    """A range's grid, from `cards.grid.grid_cells`. Fill height shows weight, and a part weight is written too."""
    return square_grid(len(rows), (_weight_cell(cell) for row in rows for cell in row))


def heat_map_html(game: Game, equities: Mapping[str, float]) -> str:
    """Equity by cell, from `cards.grid.cell_means`: a figure in each, on orange for low and blue for high."""
    layout = grid_layout(game)
    return square_grid(len(layout), (_heat_cell(name, name, equities.get(name)) for row in layout for name in row))


def card_map_html(ranks: Sequence[str], equities: Mapping[str, float]) -> str:
    """Equity by next card, a row for each suit, coloured as in `heat_map_html`."""
    cards = [rank + suit for suit in SUIT_SYMBOLS for rank in ranks]
    return square_grid(len(ranks), (_heat_cell(card, cards_html(card), equities.get(card)) for card in cards))


def square_grid(side: int, cells: Iterable[str]) -> str:
    """Cells in rows of `side`. A table keeps that shape where Jupyter strips the style from an untrusted notebook."""
    boxes = [f"<td>{cell}</td>" for cell in cells]
    rows = "".join(f"<tr>{''.join(boxes[start : start + side])}</tr>" for start in range(0, len(boxes), side))
    return f'<div class="rw-figure"><div class="rw-grid" style="--side:{side}"><table>{rows}</table></div></div>'


def _weight_cell(cell: Cell) -> str:
    if not cell.weights:
        blocked = f'<div class="rw-blocked" title="{cell.name}: blocked">{cell.name}</div>'
        return blocked if cell.blocked or not cell.possible else f'<div class="rw-out">{cell.name}</div>'
    tip = f"{cell.name}: {formatting.combos(cell.combos)} of {formatting.counted(cell.possible, 'combo')}"
    if cell.is_mixed:
        tip += "\n" + ", ".join(f"{hand} {formatting.frequency(weight)}" for hand, weight in cell.weights.items())
    figure = f" <small>{escape(formatting.percent(cell.weight, 0))}</small>" if cell.weight < 1 else ""
    fill = f"--fill:{max(100 * cell.weight, 4):.1f}%"
    return f'<div class="rw-in" style="{fill}" title="{escape(tip)}">{cell.name}{figure}</div>'


def _heat_cell(name: str, label: str, equity: float | None) -> str:
    if equity is None:
        return f'<div class="rw-out">{label}</div>'
    tip, figure = escape(formatting.percent(equity)), escape(formatting.percent(equity, 0))
    style = f"--heat:{equity_colour(equity)}"
    return f'<div class="rw-heat" style="{style}" title="{name}: {tip}">{label} <small>{figure}</small></div>'


def page_html(title: str, *parts: str, style: str = "") -> str:
    """A page of HTML parts under the heading `title`. Plotly's script, some megabytes, goes in only for a chart."""
    body, scripts = "\n".join(parts), ""
    if _CHART_START in body:
        from plotly.offline import get_plotlyjs

        scripts = f"<script>{get_plotlyjs()}</script>\n<script>{_DRAW_CHARTS}</script>"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}{_PAGE_STYLE}{style}</style>
</head>
<body class="rw">
<h1>{escape(title)}</h1>
{body}
{scripts}
</body>
</html>
"""


def chart_html(figure: Figure) -> str:
    """A part of a page that `page_html` turns into the chart."""
    return f'{_CHART_START}{escape(json.dumps(figure, allow_nan=False, separators=(",", ":")))}"></div>'


def section_html(title: str, *parts: str) -> str:
    return f"<section><h2>{escape(title)}</h2>{''.join(parts)}</section>"
