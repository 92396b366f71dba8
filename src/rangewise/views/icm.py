"""What stacks are worth, for a terminal and a notebook."""

from rich.console import RenderableType
from rich.text import Text

from rangewise.tournament.chip_model import IcmResult
from rangewise.views.formatting import amount, counted, percent
from rangewise.views.html import notes_html, paragraph, setting_html, table_html
from rangewise.views.terminal import PlainTable, heading, paragraphs

_PLACES_A_TABLE = 9
_ROWS_IN_A_NOTEBOOK = 50
_DEAL_KEY = "A chip deal pays each the least prize left, and shares the rest by chips."


def icm_view(result: IcmResult, *, places: bool = False) -> RenderableType:
    """The chance of each place is shown for one table's worth of players, or if `places` asks for it."""
    tables = _place_tables(result) if places or _is_small(result) else []
    return paragraphs(heading(_title(result)), _value_table(result), Text(_DEAL_KEY, "dim"), *tables)


def icm_html(result: IcmResult) -> str:
    hidden = len(result.stacks) - _ROWS_IN_A_NOTEBOOK
    parts = [setting_html(_title(result)), table_html(_value_table(result, _ROWS_IN_A_NOTEBOOK))]
    if hidden > 0:
        parts.append(paragraph(f"to_frame() has the other {counted(hidden, 'row')}.", quiet=True))
    parts.append(paragraph(_DEAL_KEY, quiet=True))
    parts += map(table_html, _place_tables(result) if _is_small(result) else [])
    return "".join(parts) + notes_html(result.notes)


def _is_small(result: IcmResult) -> bool:
    return max(len(result.stacks), len(result.payouts)) <= _PLACES_A_TABLE + 1


def _title(result: IcmResult) -> str:
    players = len(result.stacks) + (result.others.players if result.others else 0)
    paid = sum(map(bool, result.payouts))
    return f"ICM: {counted(players, 'player')}, {paid:,} paid, {amount(result.pool)} in prizes"


def _value_table(result: IcmResult, most: int | None = None) -> PlainTable:
    figures = zip(result.stacks, result.values, result.chip_deal, result.in_the_money, strict=True)
    players = [(str(seat), *row) for seat, row in enumerate(figures, 1)][:most]
    chips = sum(result.stacks)
    if rest := result.others:
        players.append((f"Each of {rest.players:,} more", rest.stack, rest.value, rest.chip_deal, rest.in_the_money))
        chips += rest.players * rest.stack
    rows = [
        [
            name,
            amount(stack),
            percent(stack / chips),
            f"{value:,.2f}",
            percent(value / result.pool),
            f"{deal:,.2f}",
            percent(cashes),
        ]
        for name, stack, value, deal, cashes in players
    ]
    titles = ["Player", "Stack", "Of chips", "Value", "Of prizes", "Chip deal", "In the money"]
    return PlainTable(titles, rows, optional=["Of prizes", "Of chips", "In the money", "Chip deal"])


def _place_tables(result: IcmResult) -> list[PlainTable]:
    tables = []
    for first in range(0, len(result.payouts), _PLACES_A_TABLE):
        places = range(first, min(first + _PLACES_A_TABLE, len(result.payouts)))
        rows = [
            [str(seat), *(percent(chances[place], 1) for place in places)]
            for seat, chances in enumerate(result.places, 1)
        ]
        tables.append(PlainTable(["Player", *(_ordinal(place + 1) for place in places)], rows))
    return tables


def _ordinal(place: int) -> str:
    """
    >>> [_ordinal(place) for place in (1, 2, 3, 4, 11, 22, 113)]
    ['1st', '2nd', '3rd', '4th', '11th', '22nd', '113th']
    """
    return f"{place}{'th' if place % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"
