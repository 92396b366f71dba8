"""Spreadsheets: a column of hands and a column of weights, with or without a header, or the grid of classes.

MonkerSolver's export is one of these: `hand,weight,EV` with no header.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_indices, hand_names
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError
from rangewise.formats.csv_grid import grid_cells, has_rank_labels, read_grid
from rangewise.formats.lines import SAMPLED_CHARACTERS, CsvRow, line_fault, line_start, rows_of, separator_of
from rangewise.formats.losses import ExportedText
from rangewise.formats.monker import weights_of_classes
from rangewise.formats.numbers import NUMBER, ROUNDED_ONE, decimal_text, number_of, read_weights
from rangewise.formats.translation import Parse, WeightedTerms, read_terms
from rangewise.notation.known_hands import scan_known_hands, sorted_cards
from rangewise.notation.reader import Parsed, parse_range
from rangewise.notation.source import SourceError

_SAMPLED_ROWS = 200
_HAND_HEADING = re.compile(r"(?:starting |hole )?(?:hands?|combos?|cards|holding|class|range)", re.IGNORECASE)
_WEIGHT_HEADING = re.compile(r"(?:weight(?:s|ing)?|freq\w*|prob\w*|percent\w*|pct|%)\W*(?:%|pct|percent)?\W*", re.I)
_OTHER_HEADING = re.compile(
    r"|#|id|index|n|rank|count|combos?|notes?|comments?|unnamed.*|.*\b(?:ev|eq|eqr|equity)\b.*", re.I
)
_PERCENT_HEADING = re.compile(r"%|percent|pct", re.IGNORECASE)
_SINGLE_HAND = re.compile(r"(?:[2-9TJQKA][cdhs])+", re.IGNORECASE)
_ALSO_RANKS = re.compile(r"(?:10|[2-9])+|[0-9.]+%")  # a number that our notation reads as hands
_SUIT_GROUPS = re.compile(r"[2-9TJQKA]*\([2-9TJQKA()]+", re.IGNORECASE)
_BLOCK_CHARACTERS = 1 << 20


@dataclass(frozen=True)
class _Columns:
    hands: int
    weights: dict[str, int]  # the columns that can be weights, by heading
    header: list[str] | None = None


def recognises(text: str, game: Game, *, named_csv: bool = False) -> bool:
    """Whether the text is a table. `named_csv` settles it where the numbers could as well be hands."""
    rows = _sample(text)
    if grid_cells(rows, game) is not None or has_rank_labels(rows, game):
        return True
    layout = _layout(rows)
    return layout is not None and (named_csv or not _could_be_a_list(rows, layout))


def ambiguity_notes(text: str) -> tuple[str, ...]:
    """A note for text such as "AA,75" on each line, which is read as a list of hands but may be a table."""
    if len(rows := _sample(text)) < 2 or _layout(rows) is None or _has_frequencies(rows):
        return ()
    return ("The numbers were read as hands. If they are weights, put the line hand,weight above them.",)


def starts_table(text: str) -> bool:
    """Whether the first line is a table's header or its first row, and so no title."""
    rows = _sample(text)
    layout = _layout(rows)
    return layout is not None and (layout.header is not None or _is_numeric(rows[:1], layout.weights[""]))


def column_names(text: str) -> list[str]:
    """The headings of the columns that can be weights, where there is more than one to choose from."""
    layout = _layout(_sample(text))
    return list(layout.weights) if layout and len(layout.weights) > 1 else []


def read(text: str, game: Game, column: str | None = None, parse: Parse = parse_range) -> Parsed:
    sample = _sample(text)
    if (cells := grid_cells(sample, game)) is not None:
        return read_grid(text, cells, game)
    layout = _layout(sample)
    if layout is None:
        problem = "these are a grid's rank labels, but under them is not one row for each rank with one cell for each"
        raise line_fault(text, sample[0].line, problem)
    if not layout.weights:
        raise line_fault(text, sample[0].line, "no column here is a weight. If one is, give it the heading weight")
    heading = column or next(iter(layout.weights))
    percent, scale_notes = _scale_of(sample, layout, heading)
    if export := _read_export(text, sample, layout, heading, game, percent):
        return Parsed(export.weights, export.notes + scale_notes)
    lines, hands, numbers = [], [], []
    for row in _data_rows(text, layout):
        lines.append(row.line)
        hands.append(row.cell(layout.hands))
        numbers.append(row.cell(layout.weights[heading]))

    def fault(place: int, problem: str) -> RangewiseError:
        return line_fault(text, lines[place], problem)

    if not hands:
        return read_terms(text, [], game, ("The table has a header and no rows, so the range is empty.",))
    if "" in hands:
        raise fault(hands.index(""), "the hand is missing")
    weights, notes = read_weights(numbers, fault, percent=percent)
    notes = (*_layout_notes(text, sample, layout, heading), *notes, *scale_notes)
    if "(" in text and any(map(_SUIT_GROUPS.fullmatch, hands)):
        return Parsed(weights_of_classes(hands, weights, game, fault), notes)
    for place, hand in enumerate(hands[:_SAMPLED_ROWS]):
        if _SINGLE_HAND.fullmatch(hand) and (cards := len(hand) // 2) != game.hole_cards:
            raise fault(place, f"{game.title} hands have {game.hole_cards} cards, not {cards}: choose the table's game")
    if (listed := read_single_hands(hands, weights, game)) is not None:
        return Parsed(listed, notes)
    return read_terms(
        text, map(WeightedTerms, hands, _positions(text, lines, hands), weights.tolist()), game, notes, parse
    )


def is_padded_list(text: str) -> bool:
    """Whether a spreadsheet has put quotes or empty cells into what is otherwise a list of terms."""
    return '"' in text or "\t" in text or any("" in row.cells[:-1] for row in _sample(text))


def read_list(text: str, game: Game, parse: Parse) -> Parsed:
    cells = [(row.line, cell) for row in rows_of(text) for cell in row.cells if cell]
    lines, terms = [line for line, _ in cells], [cell for _, cell in cells]
    return read_terms(text, map(WeightedTerms, terms, _positions(text, lines, terms)), game, parse=parse)


def with_header(text: str) -> str:
    """A table that has no header, under one that says which columns are its hands and weights."""
    rows = [row for row in _sample(text) if any(row.cells)]
    layout = _layout(rows)
    assert layout
    headings = {layout.hands: "hand", layout.weights[""]: "weight"}
    header = [headings.get(place, "EV" if cell else "") for place, cell in enumerate(rows[0].cells)]
    start = line_start(text, rows[0].line)
    return f"{text[:start]}{separator_of(text).join(header)}\n{text[start:]}"


def write(weights: HandWeights) -> ExportedText:
    own = weights.weights[::-1].tolist()
    numbers = {weight: decimal_text(weight) for weight in set(own)}
    rows = zip(hand_names(weights.hands[::-1], weights.game.hole_cards), own, strict=True)
    return ExportedText("\n".join(["hand,weight", *(f"{hand},{numbers[weight]}" for hand, weight in rows)]))


def _scale_of(sample: list[CsvRow], layout: _Columns, heading: str) -> tuple[bool | None, tuple[str, ...]]:
    """Whether the column holds percents (None leaves that to its own numbers), with notes on how that was told.

    A rare action's percents may all be 1 or less, and then only the other actions' columns show the scale.
    """
    if _PERCENT_HEADING.search(heading):
        return True, ()
    own = layout.weights[heading]
    rows = [
        {
            place: number_of(cell)
            for place, cell in enumerate(row.cells)
            if place in layout.weights.values() and NUMBER.fullmatch(cell) and not cell.endswith("%")
        }
        for row in sample
    ]
    large = {place for row in rows for place, number in row.items() if number > ROUNDED_ONE}
    if not large or own in large or not any(own in row for row in rows):
        return None, ()
    if any(abs(sum(row.values()) - 100) <= 1 for row in rows):
        return True, ("The columns add up to 100, so the weights were read as percents.",)
    return None, (f"Other columns hold numbers above 1. If {heading!r} is in percents, put % in its heading.",)


def _read_export(
    text: str, sample: list[CsvRow], layout: _Columns, heading: str, game: Game, percent: bool | None
) -> Parsed | None:
    rows = [row for row in sample if any(row.cells)]
    first = next((row for row in rows if row.cells != layout.header), None)
    if first is None or len(first.cells) != len(rows[0].cells) or not all(rows[0].cells):
        return None
    if (scanned := _scan_export(text, first, game, layout.hands, layout.weights[heading])) is None:
        return None
    hands, numbers = scanned
    weights, notes = read_weights(
        numbers, lambda place, problem: line_fault(text, first.line + place, problem), percent=percent
    )
    listed = _without_repeats(hands, weights, game)
    return None if listed is None else Parsed(listed, (*_layout_notes(text, sample, layout, heading), *notes))


def read_single_hands(hands: list[str], weights: Floats, game: Game) -> HandWeights | None:
    """A quick way through a long table of known hands. None leaves anything unusual to the parser."""
    joined = ",".join(hands)
    try:
        run = scan_known_hands(joined, 0, game, auto=False)
    except SourceError:
        return None
    if run is None or run.end < len(joined) or run.mark or not joined.count(",") + 1 == len(run.hands) == len(hands):
        return None
    return _without_repeats(run.hands, weights, game)


def _without_repeats(hands: Ints, weights: Floats, game: Game) -> HandWeights | None:
    """The hands with their weights, or None if one is listed twice."""
    order = hands.argsort()
    ascending = hands[order]
    return None if (ascending[1:] == ascending[:-1]).any() else HandWeights.from_hands(game, ascending, weights[order])


def _positions(text: str, lines: list[int], cells: list[str]) -> Iterator[int]:
    """Where each cell starts in the text, given its line."""
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    position = 0
    for line, cell in zip(lines, cells, strict=True):
        position = max(position, starts[line])
        position = max(position, text.find(cell, position, starts[line + 1]))
        yield position


def _sample(text: str) -> list[CsvRow]:
    head = text if len(text) <= SAMPLED_CHARACTERS else text[: text.rfind("\n", 0, SAMPLED_CHARACTERS) + 1]
    try:
        return list(islice(rows_of(head), _SAMPLED_ROWS))
    except RangewiseError:
        return []


def _layout(rows: list[CsvRow]) -> _Columns | None:
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        return None
    first = rows[0].cells
    if hands := [place for place, cell in enumerate(first) if _HAND_HEADING.fullmatch(cell)]:
        others = {cell: place for place, cell in enumerate(first) if not _OTHER_HEADING.fullmatch(cell)}
        others = {cell: place for cell, place in others.items() if place not in hands}
        named = {cell: place for cell, place in others.items() if _WEIGHT_HEADING.fullmatch(cell)}
        # Words after "Range" in a title are not headings, so an unusual heading needs numbers under it.
        numeric = {cell: place for cell, place in others.items() if _is_numeric(rows[1:], place)}
        if weights := named or numeric or (others if len(rows) == 1 and first[hands[0]].lower() != "range" else {}):
            return _Columns(hands[0], weights, first)
        has_numbers = any(
            _is_numeric(rows[1:], place) for place, cell in enumerate(first) if cell and place != hands[0]
        )
        return _Columns(hands[0], {}, first) if has_numbers else None
    used = [place for place, cell in enumerate(first) if cell]
    if len(used) in (2, 3) and all(_is_numeric(rows, place) for place in used[1:]):
        if (
            len(used) == 2
            and _is_numeric(rows, used[0])
            and not all(_ALSO_RANKS.fullmatch(row.cell(used[0])) for row in rows)
        ):
            return None
        return _Columns(used[0], {"": used[1]})
    if len(used) == 2 and _is_numeric(rows, used[0]):
        return _Columns(used[1], {"": used[0]})
    return None


def _is_numeric(rows: list[CsvRow], column: int) -> bool:
    """Whether most of the column is numbers. The few that are not get their own errors."""
    return 2 * sum(bool(NUMBER.fullmatch(row.cell(column))) for row in rows) > len(rows)


def _could_be_a_list(rows: list[CsvRow], layout: _Columns) -> bool:
    if layout.header:
        return False
    column = layout.weights[""]
    numbers = [row.cells[column] for row in rows if NUMBER.fullmatch(row.cell(column))]
    if len(numbers) > 1 and all(number.endswith("%") for number in numbers):
        return False
    return all(map(_ALSO_RANKS.fullmatch, numbers)) or _has_frequencies(rows)


def _has_frequencies(rows: list[CsvRow]) -> bool:
    """Whether this is our notation, where `66:0,5` is a slip and not the hand `66:0` with a weight."""
    return any(":" in cell for row in rows for cell in row.cells)


def _data_rows(text: str, layout: _Columns) -> Iterator[CsvRow]:
    needed = 1 + max(layout.hands, *layout.weights.values())
    width = 0
    for row in rows_of(text):
        cells = row.cells
        if not any(cells):
            continue
        filled = len(cells) if cells[-1] else max(place for place, cell in enumerate(cells) if cell) + 1
        width = width or filled
        if cells == layout.header:  # files joined end to end repeat it
            continue
        if filled > width or (needed <= filled < width and not layout.header):
            problem = f"this row has {filled} cells, but the first has {width}"
            raise line_fault(text, row.line, f"{problem}. A decimal comma needs quotes, or semicolons between cells")
        yield row


def _layout_notes(text: str, sample: list[CsvRow], layout: _Columns, heading: str) -> tuple[str, ...]:
    if layout.header:
        unused = [
            cell for place, cell in enumerate(layout.header) if cell and cell != heading and place != layout.hands
        ]
        if unused:
            return (f"The weights are the column {heading!r}; not used: {', '.join(map(repr, unused))}.",)
        return () if _WEIGHT_HEADING.fullmatch(heading) else (f"The weights are the column {heading!r}.",)
    rows = [row for row in sample if any(row.cells)]
    filled = [[cell for cell in row.cells if cell] for row in rows]
    if len(filled[0]) < 3:
        return ()
    if not _SINGLE_HAND.fullmatch(filled[0][0]) and all(cells[1:2] in (["0"], ["1"]) for cells in filled):
        problem = (
            "this may be a weight with a decimal comma, or a weight and an EV. Add a header such as hand,weight,EV"
        )
        raise line_fault(text, rows[0].line, problem)
    return ("The columns were read as MonkerSolver's: hand, weight and EV. The EV is not used.",)


def _scan_export(
    text: str, first: CsvRow, game: Game, hand_column: int, weight_column: int
) -> tuple[Ints, list[str]] | None:
    """The fast path for millions of known hands: each row's hand and weight cell, or None if any row is unusual."""
    separator, width = separator_of(text), len(first.cells)
    if separator not in ",;\t|":
        return None
    number = r"[-+.0-9eE%]++" if separator == "," else r"[-+.,0-9eE%]++"
    shapes = [number] * width
    shapes[hand_column] = f"(?:[2-9TJQKA][cdhs]){{{game.hole_cards}}}"
    rows = re.compile(f"(?:{re.escape(separator).join(shapes)} ?\n)++")
    hands: list[Ints] = []
    numbers: list[str] = []
    spellings: dict[str, str] = {}  # so that equal cells are one object
    for block in _blocks(text, line_start(text, first.line)):
        if not rows.fullmatch(block):
            return None
        cells = block.replace(separator, " ").split()
        cards = sorted_cards(cells[hand_column::width], game.hole_cards)
        if (cards[:, 1:] == cards[:, :-1]).any() or cards.min() < game.deck.start:
            return None
        hands.append(hand_indices(cards))
        own = cells[weight_column::width]
        numbers += map(spellings.setdefault, own, own)
    return (np.concatenate(hands), numbers) if hands else None


def _blocks(text: str, start: int) -> Iterator[str]:
    """Whole lines, each with its end, and without the blank ones that close the text."""
    while (end := text.find("\n", start + _BLOCK_CHARACTERS) + 1) and text[end : end + 100].strip():
        yield text[start:end]
        start = end
    if last := text[start:].rstrip():
        yield f"{last}\n"
