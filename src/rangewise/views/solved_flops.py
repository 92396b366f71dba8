"""A tree solved on many flops, for a terminal, a notebook or a page."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from rangewise.cards.games import GAMES
from rangewise.reports.solved_flops import SolvedFigures, SolvedFlops
from rangewise.solver.sizing import PLAYERS
from rangewise.views import charts, formatting, html
from rangewise.views.decisions import Block, block_view
from rangewise.views.nodes import ev_text
from rangewise.views.report import block_html
from rangewise.views.solutions import share_text, tree_blocks
from rangewise.views.strategy_grid import action_keys
from rangewise.views.terminal import PlainTable, cards_view, paragraphs, setting

_EXTREME_FLOPS = 4


def solved_flops_view(report: SolvedFlops) -> RenderableType:
    return paragraphs(setting(GAMES[report.tree.game].title, dead=report.tree.dead), *map(block_view, _blocks(report)))


def solved_flops_html(report: SolvedFlops) -> str:
    head = html.setting_html(GAMES[report.tree.game].title, dead=report.tree.dead)
    return head + "".join(map(block_html, _blocks(report))) + html.notes_html(report.notes)


def solved_flops_charts(report: SolvedFlops) -> dict[str, charts.Figure]:
    rows = sorted(report.rows, key=lambda row: row.ev[report.player], reverse=True)
    bars = [
        {"type": "bar", "name": key.action, "marker": {"color": key.colour}, "x": [row.flop for row in rows]}
        | {"y": [round(row.frequencies[key.action], 4) for row in rows]}
        for key in action_keys(list(report.frequencies))
    ]
    axes = charts.axis("Best flop for this player first", type="category"), charts.percent_axis("How often")
    return {_decision(report): charts.figure(bars, *axes, barmode="stack", showlegend=True)}


def solved_flops_page(report: SolvedFlops) -> str:
    drawn = [html.section_html(title, html.chart_html(chart)) for title, chart in solved_flops_charts(report).items()]
    return html.page_html("Solved flop by flop", *drawn, html.section_html("Figures", solved_flops_html(report)))


def _decision(report: SolvedFlops) -> str:
    return f"The {PLAYERS[report.player]} player, {f'after {report.line}' if report.line else 'at the start'}"


def _blocks(report: SolvedFlops) -> Iterator[Block]:
    yield from tree_blocks(report.tree)
    matching = f" matching {report.matching}" if report.matching else ""
    yield [
        Text(f"{formatting.counted(report.flops, 'flop')}{matching}, {len(report.rows):,} of them distinct"),
        Text(f"Exploitability: {share_text(report.exploitability)} of the pot at worst"),
        *([] if report.converged else [Text("Not converged on every flop.", "bold yellow")]),
        Text(f"Frequencies: {_decision(report).lower()}"),
    ]
    textures = [(name, mean) for kinds in report.textures.values() if len(kinds) > 1 for name, mean in kinds.items()]
    ranked = sorted(report.rows, key=lambda row: row.ev[0], reverse=True)
    rows = [(cards_view(row.flop), row) for row in ranked]
    lists: dict[str, Sequence[tuple[str | Text, SolvedFigures]]] = {"Flops": [("all", report), *textures]}
    if len(rows) > 2 * _EXTREME_FLOPS:
        lists |= {"Best for 1": rows[:_EXTREME_FLOPS], "Worst for 1": rows[: -_EXTREME_FLOPS - 1 : -1]}
    else:
        lists["Flop"] = rows
    width = max(map(len, [*lists, *(name for name, _ in textures)]))
    for title, named in lists.items():
        titles = [title.ljust(width), "Chance", "Equity 1", "EV 1", "EV 2", *report.frequencies]
        yield PlainTable(titles, [[name, *_cells(each, sum(report.ev))] for name, each in named], optional=("Chance",))


def _cells(figures: SolvedFigures, scale: float) -> list[str]:
    shares = (f"{share:.1%}" for share in figures.frequencies.values())
    evs = (ev_text(ev, scale) for ev in figures.ev)
    return [formatting.percent(figures.weight, 1), formatting.percent(figures.equity[0], 1), *evs, *shares]
