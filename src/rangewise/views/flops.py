"""A report on flops or turns, for a terminal, a notebook or a page."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

from rich.console import Group, RenderableType
from rich.text import Text

from rangewise.cards.games import GAMES
from rangewise.reports.board_figures import BoardFigures
from rangewise.reports.flops import FlopReport
from rangewise.reports.turns import TurnReport
from rangewise.views import charts, formatting, html
from rangewise.views.html import chart_html, page_html, section_html
from rangewise.views.terminal import PlainTable, cards_view, paragraphs, setting

_Report: TypeAlias = FlopReport | TurnReport

_EXTREME_BOARDS = 4
_LONGEST_TITLES = 40  # of all the holdings, when they are columns beside the equity
_MARKERS = {"rainbow": "circle", "two-tone": "diamond", "monotone": "square"}


def flops_view(report: _Report, names: Sequence[str] = ()) -> RenderableType:
    head = Group(setting(GAMES[report.game].title, _board(report), report.dead), Text(_scope(report)))
    return paragraphs(head, *_tables(report, names), Text(_accuracy(report), "dim"))


def flops_html(report: _Report, names: Sequence[str] = ()) -> str:
    head = html.setting_html(GAMES[report.game].title, _board(report), report.dead) + html.paragraph(_scope(report))
    foot = html.paragraph(_accuracy(report), quiet=True) + html.notes_html(report.notes)
    return head + "".join(map(html.table_html, _tables(report, names))) + foot


def flops_charts(report: _Report) -> dict[str, charts.Figure]:
    if isinstance(report, TurnReport):
        by_card = {row.turn: row.equity[0] for row in report.rows}
        return {"Player 1's equity on each turn": charts.cards_chart(by_card, report.equity[0])}
    return {"Player 1's equity on each flop": _flops_chart(report)}


def flops_page(report: _Report, names: Sequence[str]) -> str:
    return page_html(
        f"{' v '.join(f'{name:.60}' for name in names)}, {_street(report)} by {_street(report)}",
        *(section_html(title, chart_html(chart)) for title, chart in flops_charts(report).items()),
        section_html("By texture", chart_html(_textures_chart(report, names))),
        section_html("Figures", flops_html(report, names)),
    )


def _street(report: _Report) -> str:
    return "turn" if isinstance(report, TurnReport) else "flop"


def _board(report: _Report) -> str:
    return report.board if isinstance(report, TurnReport) else ""


def _scope(report: _Report) -> str:
    if isinstance(report, TurnReport):
        return formatting.counted(report.turns, "turn")
    matching = f" matching {report.matching}" if report.matching else ""
    return f"{formatting.counted(report.flops, 'flop')}{matching}, {len(report.rows):,} of them distinct"


def _accuracy(report: _Report) -> str:
    worst = max(max(row.stderr) for row in report.rows)
    if report.exact or not worst:
        return "Exact." if report.exact else f"Equities are exact. Seed {report.seed}."
    mean, each = formatting.margin(max(report.stderr)), formatting.margin(worst)
    return f"Sampled, to {each} points on each {_street(report)} and {mean} over all. Seed {report.seed}."


def _tables(report: _Report, names: Sequence[str]) -> list[PlainTable]:
    in_columns = report.holdings if sum(map(len, report.holdings)) <= _LONGEST_TITLES else {}
    players: list[list[str | Text]] = [
        [
            f"{seat + 1}: {' '.join(names[seat].split())}" if names else str(seat + 1),
            formatting.percent(equity),
            *(formatting.percent(shares[seat], 1) for shares in in_columns.values()),
        ]
        for seat, equity in enumerate(report.equity)
    ]
    words = list(in_columns)
    tables = [PlainTable(["Player", "Equity", *words], players, optional=words[::-1])]
    by_title = {"Holding": {} if in_columns else report.holdings, "Equity": dict(reversed(report.buckets.items()))}
    tables += [_shares_table(title, shares) for title, shares in by_title.items() if shares]
    textures = [(name, mean) for kinds in report.textures.values() if len(kinds) > 1 for name, mean in kinds.items()]
    if textures:
        tables.append(_figures_table("Texture", textures, report))
    rows: list[tuple[str | Text, BoardFigures]]
    if isinstance(report, TurnReport):
        rows = [(cards_view(row.turn), row) for row in report.rows]
    else:
        rows = [(cards_view(row.flop), row) for row in report.rows]
    rows.sort(key=lambda named: named[1].equity[0], reverse=True)
    if len(rows) > 2 * _EXTREME_BOARDS:
        lists = {"Best for 1": rows[:_EXTREME_BOARDS], "Worst for 1": rows[: -_EXTREME_BOARDS - 1 : -1]}
    else:
        lists = {_street(report).title(): rows}
    return tables + [_figures_table(title, some, report) for title, some in lists.items()]


def _shares_table(title: str, shares: dict[str, tuple[float, ...]]) -> PlainTable:
    rows = [[name, *(formatting.percent(share, 1) for share in by_seat)] for name, by_seat in shares.items()]
    return PlainTable([title, *(f"Player {number}" for number in range(1, len(rows[0])))], rows)


def _figures_table(title: str, named: Sequence[tuple[str | Text, BoardFigures]], report: _Report) -> PlainTable:
    """Every player's equity, and their shares of the first holding where there is room."""
    seats, words = (
        range(len(report.equity)),
        [name for name in list(report.holdings)[:1] if len(name) <= _LONGEST_TITLES // 3],
    )
    share_titles = [f"{word} {seat + 1}" for word in words for seat in seats]
    rows: list[list[str | Text]] = [
        [
            name,
            formatting.percent(each.weight, 2 if each.weight < 0.01 else 1),
            *(formatting.percent(equity) for equity in each.equity),
            *(formatting.percent(share, 1) for word in words for share in each.holdings[word]),
        ]
        for name, each in named
    ]
    titles = [
        title.ljust(max(len(name) for kinds in report.textures.values() for name in ("straight possible", *kinds))),
        "Chance",
        *(f"Equity {seat + 1}" for seat in seats),
        *share_titles,
    ]
    return PlainTable(titles, rows, optional=[*share_titles[::-1], "Chance"])


def _flops_chart(report: FlopReport) -> charts.Figure:
    """A curve for each kind of suits, with its flops best first, so that width is probability."""
    ranked = sorted(report.rows, key=lambda row: row.equity[0], reverse=True)
    traces = []
    for suits, mean in report.textures["suits"].items():
        rows = [row for row in ranked if row.texture["suits"] == suits]
        ends = accumulate(row.weight for row in rows)
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": suits,
                "x": [round((end - row.weight / 2) / mean.weight, 6) for row, end in zip(rows, ends, strict=True)],
                "y": [round(row.equity[0], 6) for row in rows],
                "text": [row.flop for row in rows],
                "marker": {"symbol": _MARKERS[suits], "size": 5},
                "hovertemplate": "%{text}: %{y:.2%}<extra></extra>",
            }
        )
    x = charts.percent_axis("Share of the flops of that kind, best first", range=[-0.01, 1.01])
    return charts.figure(traces, x, charts.percent_axis("Equity"), showlegend=True)


def _textures_chart(report: _Report, names: Sequence[str]) -> charts.Figure:
    means = {name: mean for kinds in report.textures.values() for name, mean in kinds.items()}
    bars = [
        {"type": "bar", "name": charts.label(f"{seat + 1}: {name:.40}"), "x": list(means)}
        | {"y": [mean.equity[seat] for mean in means.values()]}
        for seat, name in enumerate(names)
    ]
    return charts.figure(bars, charts.axis("", type="category"), charts.percent_axis("Equity"), showlegend=True)
