"""A spreadsheet laid out as the 13 by 13 grid of classes (9 by 9 in short deck), with or without rank labels."""

from rangewise.cards.deck import RANKS
from rangewise.cards.games import Game
from rangewise.formats.lines import CsvRow, line_fault, line_start
from rangewise.formats.numbers import NUMBER, number_of, read_weights
from rangewise.formats.translation import WeightedTerms, read_terms
from rangewise.notation.reader import Parsed

_Cell = tuple[int, str, str]  # its line, its class, and what it holds


def grid_cells(rows: list[CsvRow], game: Game) -> list[_Cell] | None:
    """The cells that are not empty, or None if the rows are no grid."""
    filled = [row for row in rows if any(row.cells)]
    if game.hole_cards != 2 or not filled:
        return None
    for ranks in dict.fromkeys((RANKS[::-1], RANKS[game.lowest_rank :][::-1])):
        # A row with no label and no weights is all separators, and counts only if the grid needs it.
        cells = _labelled(rows if len(rows) == len(ranks) + 1 else filled, ranks)
        if cells is None:
            cells = _unlabelled(rows if len(rows) == len(ranks) else filled, ranks)
        if cells is not None:
            return cells
    return None


def has_rank_labels(rows: list[CsvRow], game: Game) -> bool:
    """Whether several rows start with the header of a grid."""
    return (
        game.hole_cards == 2
        and len(rows) > 2
        and RANKS[4:][::-1] in "".join(map(_rank, rows[0].cells))
        and len(rows[0].cells) > 8
    )


def read_grid(text: str, cells: list[_Cell], game: Game) -> Parsed:
    # A cell that holds its own class's name marks that class as played.
    numbers = ["100%" if cell.lower() in (name.lower(), "x") else cell for _, name, cell in cells]
    weights, notes = read_weights(
        numbers, lambda place, problem: line_fault(text, cells[place][0], f"{cells[place][1]}: {problem}"), percent=None
    )
    starts = {line: line_start(text, line) for line in {line for line, _, _ in cells}}
    parts = [
        WeightedTerms(name, starts[line], weight)
        for (line, name, _), weight in zip(cells, weights.tolist(), strict=True)
        if weight
    ]
    layout = "In the grid, a hand is suited where its row's rank is above its column's, as AKs is in the top row."
    return read_terms(text, parts, game, (layout, *notes))


def _labelled(rows: list[CsvRow], ranks: str) -> list[_Cell] | None:
    if len(rows) != len(ranks) + 1:
        return None
    header = [_rank(cell) for cell in rows[0].cells]
    columns = [rank for rank in header if rank in set(ranks)]
    if sorted(columns) != sorted(ranks):
        return None
    labels = min(_first_filled(row) for row in rows[1:])
    row_ranks = [_rank(row.cell(labels)) for row in rows[1:]]
    if sorted(row_ranks) == sorted(ranks):
        return _cells(rows[1:], row_ranks, columns, labels + 1)
    return _cells(rows[1:], list(ranks), columns, header.index(columns[0])) if columns == list(ranks) else None


def _unlabelled(rows: list[CsvRow], ranks: str) -> list[_Cell] | None:
    if len(rows) != len(ranks) or len({len(row.cells) for row in rows}) > 1 or len(rows[0].cells) < len(ranks):
        return None
    margin = min(len(rows[0].cells) - len(ranks), *map(_first_filled, rows))
    has_labels = len(rows[0].cells) > len(ranks) and "".join(_rank(row.cells[margin]) for row in rows) == ranks
    cells = _cells(rows, list(ranks), list(ranks), margin + has_labels)
    if cells and all(NUMBER.fullmatch(cell) or cell.lower() in (name.lower(), "x") for _, name, cell in cells):
        return cells
    return None


def _cells(rows: list[CsvRow], row_ranks: list[str], columns: list[str], margin: int) -> list[_Cell] | None:
    if any(any(row.cells[margin + len(columns) :]) for row in rows):
        return None
    return [
        (row.line, _class_at(row_rank, column), cell)
        for row, row_rank in zip(rows, row_ranks, strict=True)
        for column, cell in zip(columns, row.cells[margin:], strict=False)
        if cell
    ]


def _class_at(row: str, column: str) -> str:
    if row == column:
        return row + column
    return f"{row}{column}s" if RANKS.index(row) > RANKS.index(column) else f"{column}{row}o"


def _rank(label: str) -> str:
    if NUMBER.fullmatch(label):  # a spreadsheet may save the label 9 as 9.0
        label = f"{number_of(label):g}"
    return "T" if label == "10" else label.upper()


def _first_filled(row: CsvRow) -> int:
    return next((place for place, cell in enumerate(row.cells) if cell), len(row.cells))
