"""Plotly figures as plain dicts, which serve a page, a notebook and the workbench, and are made without Plotly.

Backgrounds are transparent and text is a middle grey, so that a page may be light or dark.
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, TypeAlias

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.deck import RANKS
from rangewise.views import formatting
from rangewise.views.palette import PLAYER_COLOURS, SUIT_COLOURS, SUIT_SYMBOLS

Figure: TypeAlias = dict[str, Any]

_INK, _RULE = "#7d8590", "rgba(128,128,128,0.2)"
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_SUIT_MARKERS = {"s": "triangle-up", "h": "circle", "d": "diamond", "c": "square"}
_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_CURVE_STEPS = 1400  # more than the hands of a two-card game, whose curves are therefore exact


def figure(traces: Sequence[Mapping[str, Any]], x: Mapping[str, Any], y: Mapping[str, Any], **layout: Any) -> Figure:
    """A figure in the shared look, given its traces and its two axes."""
    shared_axis = {"gridcolor": _RULE, "zerolinecolor": _INK, "automargin": True}
    shared = {
        "xaxis": {**shared_axis, **x},
        "yaxis": {**shared_axis, **y},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"family": "system-ui, sans-serif", "color": _INK},
        "colorway": list(PLAYER_COLOURS),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "margin": {"l": 50, "r": 16, "t": 30, "b": 45},
        "height": 360,
    }
    return {"data": list(traces), "layout": shared | layout}


def titled(chart: Figure, title: str) -> Figure:
    """The chart with a title drawn inside it, for a notebook, where no heading stands above it."""
    heading = {"text": label(title), "font": {"size": 15}, "xref": "paper", "x": 0, "y": 1, "pad": {"t": 12}}
    layout = chart["layout"]
    room = {"margin": layout["margin"] | {"t": layout["margin"]["t"] + 35}, "height": layout["height"] + 35}
    return chart | {"layout": layout | room | {"title": heading | {"yanchor": "top"}}}


def axis(title: str, **settings: Any) -> dict[str, Any]:
    return {"title": {"text": label(title), "standoff": 8}, **settings}


def percent_axis(title: str, **settings: Any) -> dict[str, Any]:
    """An axis that shows fractions as percents."""
    return axis(title, tickformat=".2~%", hoverformat=".2%", **settings)


def label(text: str) -> str:
    """Escape text for Plotly, which would otherwise draw its tags and follow its links."""
    return escape(text, quote=False)


def distribution_chart(players: Sequence[tuple[str, Floats, Floats]]) -> Figure:
    """Each player's hands from best to worst, given their name, their hands' equities and those hands' chances."""
    traces = []
    for seat, (name, equities, chances) in enumerate(players):
        shares, levels = _falling_steps(equities, chances)
        line = {"shape": "hv", "dash": _DASHES[seat % len(_DASHES)], "width": 2.5}
        hover = "The best %{x:.0%} have %{y:.1%} or more"
        traces.append(
            {"type": "scatter", "mode": "lines", "name": label(name), "x": shares, "y": levels}
            | {"line": line, "hovertemplate": hover}
        )
    x = percent_axis("Share of the range, best hands first", range=[0, 1])
    return figure(traces, x, percent_axis("Equity", range=[-0.02, 1.02]), showlegend=True)


def hands_chart(equities: Mapping[str, float], overall: float) -> Figure:
    """A bar for each hand or class of hands, best first."""
    names = sorted(equities, key=lambda name: -round(equities[name], 9))
    bars = {"type": "bar", "x": [label(name) for name in names], "y": [equities[name] for name in names]}
    style = {"hovertemplate": "%{x}: %{y:.2%}<extra></extra>", "showlegend": False}
    x = axis("Hand", type="category", showgrid=False)
    return figure(
        [{**bars, **style}], x, percent_axis("Equity", range=[0, 1]), **_reference_line(overall, "whole range")
    )


def cards_chart(equities: Mapping[str, float], overall: float | None = None) -> Figure:
    """Equity after each next card, by rank and suit, against the equity now if that is given."""
    traces = []
    for offset, (suit, symbol) in enumerate(SUIT_SYMBOLS.items()):
        cards = [rank + suit for rank in RANKS if rank + suit in equities]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": _SUIT_NAMES[suit],
                "x": [RANKS.index(card[0]) + 0.24 - 0.16 * offset for card in cards],
                "y": [equities[card] for card in cards],
                "text": [card[0] + symbol for card in cards],
                "marker": {"color": SUIT_COLOURS[suit], "symbol": _SUIT_MARKERS[suit], "size": 9},
                "hovertemplate": "%{text}: %{y:.2%}<extra></extra>",
            }
        )
    x = axis("Next card", tickvals=list(range(13)), ticktext=list(RANKS), autorange="reversed")
    x |= {"showgrid": False, "zeroline": False}
    return figure(traces, x, percent_axis("Equity"), **({} if overall is None else _reference_line(overall, "now")))


def _reference_line(equity: float, name: str) -> dict[str, Any]:
    """A dotted line across the chart, named in the legend so that its label covers no data."""
    line = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": equity, "y1": equity}
    line |= {"line": {"color": _INK, "dash": "dot", "width": 1.5}}
    return {
        "shapes": [line | {"showlegend": True, "name": label(f"{name}: {formatting.percent(equity)}")}],
        "showlegend": True,
    }


def _falling_steps(equities: Floats, chances: Floats) -> tuple[list[float], list[float]]:
    """The x and y of a step curve of equity against share of the range, from the best hand to the worst."""
    if not len(equities):
        return [], []
    order = np.argsort(-equities, kind="stable")
    levels, ends = equities[order], np.cumsum(chances[order]) / chances.sum()
    starts = np.concatenate([[0], ends[:-1]])
    if len(levels) > _CURVE_STEPS:
        starts = np.arange(_CURVE_STEPS) / _CURVE_STEPS
        levels = levels[np.searchsorted(ends[:-1], starts + 0.5 / _CURVE_STEPS)]
    return [*starts.round(6).tolist(), 1.0], np.append(levels, levels[-1]).round(6).tolist()
