"""A flop report, for a terminal, a notebook or a page."""

from collections.abc import Sequence
from itertools import accumulate

from rich.console import Group, RenderableType
from rich.text import Text

from rangewise.cards.games import GAMES
from rangewise.reports.flops import FlopFigures, FlopReport
from rangewise.views import charts, formatting, html
from rangewise.views.html import chart_html, page_html, section_html
from rangewise.views.terminal import PlainTable, cards_view, paragraphs, setting

_EXTREME_FLOPS = 4
_MARKERS = {"rainbow": "circle", "two-tone": "diamond", "monotone": "square"}


def flops_view(report: FlopReport, names: Sequence[str] = ()) -> RenderableType:
    head = Group(setting(GAMES[report.game].title, "", report.dead), Text(_scope(report)))
    return paragraphs(head, *_tables(report, names), Text(_accuracy(report), "dim"))


def flops_html(report: FlopReport, names: Sequence[str] = ()) -> str:
    head = html.setting_html(GAMES[report.game].title, "", report.dead) + html.paragraph(_scope(report))
    foot = html.paragraph(_accuracy(report), quiet=True) + html.notes_html(report.notes)
    return head + "".join(map(html.table_html, _tables(report, names))) + foot


def flops_charts(report: FlopReport) -> dict[str, charts.Figure]:
    return {"Player 1's equity on each flop": _flops_chart(report)}


def flops_page(report: FlopReport, names: Sequence[str]) -> str:
    return page_html(
        f"{' v '.join(f'{name:.60}' for name in names)}, flop by flop",
        *(section_html(title, chart_html(chart)) for title, chart in flops_charts(report).items()),
        section_html("By texture", chart_html(_textures_chart(report, names))),
        section_html("Figures", flops_html(report, names)),
    )


def _scope(report: FlopReport) -> str:
    matching = f" matching {report.matching}" if report.matching else ""
    return f"{formatting.counted(report.flops, 'flop')}{matching}, {len(report.rows):,} of them distinct"


def _accuracy(report: FlopReport) -> str:
    worst = max(max(row.stderr) for row in report.rows)
    if report.exact or not worst:
        return "Exact." if report.exact else f"Equities are exact. Seed {report.seed}."
    mean, each = formatting.margin(max(report.stderr)), formatting.margin(worst)
    return f"Sampled, to {each} points on each flop and {mean} over all. Seed {report.seed}."


def _tables(report: FlopReport, names: Sequence[str]) -> list[PlainTable]:
    players: list[list[str | Text]] = [
        [
            f"{seat + 1}: {' '.join(names[seat].split())}" if names else str(seat + 1),
            formatting.percent(equity),
            *(formatting.percent(shares[seat], 1) for shares in report.holdings.values()),
        ]
        for seat, equity in enumerate(report.equity)
    ]
    words = list(report.holdings)
    tables = [PlainTable(["Player", "Equity", *words], players, optional=words[::-1])]
    textures = [(name, mean) for kinds in report.textures.values() if len(kinds) > 1 for name, mean in kinds.items()]
    if textures:
        tables.append(_figures_table("Texture", textures, report))
    ranked = sorted(report.rows, key=lambda row: row.equity[0], reverse=True)
    if len(ranked) > 2 * _EXTREME_FLOPS:
        lists = {"Best for 1": ranked[:_EXTREME_FLOPS], "Worst for 1": ranked[: -_EXTREME_FLOPS - 1 : -1]}
    else:
        lists = {"Flop": ranked}
    return tables + [
        _figures_table(title, [(cards_view(row.flop), row) for row in rows], report) for title, rows in lists.items()
    ]


def _figures_table(title: str, named: Sequence[tuple[str | Text, FlopFigures]], report: FlopReport) -> PlainTable:
    """Every player's equity, and their shares of the first holding where there is room."""
    seats, words = range(len(report.equity)), list(report.holdings)[:1]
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
    titles = [title.ljust(len("straight possible")), "Chance", *(f"Equity {seat + 1}" for seat in seats), *share_titles]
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


def _textures_chart(report: FlopReport, names: Sequence[str]) -> charts.Figure:
    means = {name: mean for kinds in report.textures.values() for name, mean in kinds.items()}
    bars = [
        {"type": "bar", "name": charts.label(f"{seat + 1}: {name:.40}"), "x": list(means)}
        | {"y": [mean.equity[seat] for mean in means.values()]}
        for seat, name in enumerate(names)
    ]
    return charts.figure(bars, charts.axis("", type="category"), charts.percent_axis("Equity"), showlegend=True)
