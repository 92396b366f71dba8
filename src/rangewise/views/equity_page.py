"""An equity result as HTML: its table for a notebook, and the page that `--plot` writes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rangewise.cards.games import GAMES
from rangewise.cards.grid import has_grid
from rangewise.engine.breakdowns import CardEquities, HandEquities, cell_equities, equities_and_chances
from rangewise.engine.results import EquityResult, PlayerEquity
from rangewise.views import html
from rangewise.views.charts import cards_chart, distribution_chart, hands_chart
from rangewise.views.equity import equity_table, footnotes, seat_title
from rangewise.views.equity_detail import by_card_html, by_hand_html
from rangewise.views.page import chart_html, page_html, section_html


def equity_html(result: EquityResult, ranges: Sequence[str] = ()) -> str:
    return (
        html.setting_html(GAMES[result.game].title, result.board, result.dead)
        + html.table_html(equity_table(result.players, ranges))
        + html.paragraph(" ".join(footnotes(result)), quiet=True)
        + html.notes_html(result.notes)
    )


def player_html(player: PlayerEquity) -> str:
    table = equity_table([player])
    return html.table_html(replace(table, titles=table.titles[1:], rows=[table.rows[0][1:]]))


def equity_page(
    result: EquityResult, ranges: Sequence[str], hands: Mapping[int, HandEquities], cards: Mapping[int, CardEquities]
) -> str:
    """`hands` and `cards` hold, by seat, the details to draw."""
    names = [seat_title(seat, ranges) for seat in range(len(result))]
    parts = [equity_html(result, ranges)]
    if hands:
        curves = [(names[seat], *equities_and_chances(each)) for seat, each in hands.items()]
        exact = all(each.exact for each in hands.values())
        caveat = "" if exact else html.paragraph("Each hand is sampled, which spreads a curve a little.", quiet=True)
        parts.append(section_html("Equity across each range", chart_html(distribution_chart(curves)), caveat))
    for seat, by_hand in hands.items():
        if len(by_hand) > 1:
            has_cells = has_grid(GAMES[result.game])
            bars = chart_html(hands_chart(cell_equities(by_hand), result[seat].equity)) if has_cells else ""
            parts.append(section_html(f"{names[seat]}: equity by hand", by_hand_html(by_hand), bars))
    for seat, by_card in cards.items():
        pictures = chart_html(cards_chart(by_card, result[seat].equity)), by_card_html(by_card)
        parts.append(section_html(f"{names[seat]}: equity after the next card", *pictures))
    return page_html("Equity", *parts)
