"""What `flops` finds: a row for each flop, and their means by texture."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, hypot

from rangewise.csv_lines import csv_line
from rangewise.engine.rounding import snap_probability
from rangewise.notebook import NotebookView
from rangewise.records import Record
from rangewise.strength.textures import TEXTURES


@dataclass(frozen=True, repr=False)
class FlopFigures(Record):
    """The figures of one flop or the means of several. Each tuple has an entry for each player."""

    flops: int  # how many of the 22,100 this stands for
    weight: float  # their chance among all in the report, given the cards that the players hold
    equity: tuple[float, ...]
    stderr: tuple[float, ...]
    holdings: dict[str, tuple[float, ...]]  # by word, the share of the player's live combos that has it

    def __repr__(self) -> str:
        return f"<FlopFigures of {self.flops:,} flops: {_percents(self.equity)}>"


@dataclass(frozen=True, repr=False)
class FlopRow(FlopFigures):
    flop: str
    texture: dict[str, str]

    def __repr__(self) -> str:
        return f"<FlopRow {self.flop}: {_percents(self.equity)}>"


@dataclass(frozen=True, repr=False)
class FlopReport(FlopFigures, NotebookView):
    """The figures of all the flops together. Over every flop, `equity` is the preflop equity."""

    game: str
    matching: str | None
    dead: str
    rows: tuple[FlopRow, ...]  # highest cards first
    textures: dict[str, dict[str, FlopFigures]]  # such as ["suits"]["monotone"]
    exact: bool
    seed: int | None  # None when exact
    notes: tuple[str, ...]

    def to_csv(self) -> str:
        """One line for each flop, under a header."""
        numbers = range(1, len(self.equity) + 1)
        titles = [f"{name}_{number}" for name in ("equity", "stderr", *self.holdings) for number in numbers]
        lines = [csv_line(["flop", "flops", "weight", *TEXTURES, *titles])]
        for row in self.rows:
            figures = [figure for each in (row.equity, row.stderr, *row.holdings.values()) for figure in each]
            lines.append(csv_line([row.flop, row.flops, row.weight, *row.texture.values(), *figures]))
        return "".join(lines)

    def __repr__(self) -> str:
        how = "exact" if self.exact else "sampled"
        return f"<FlopReport of {len(self.rows):,} distinct flops: {_percents(self.equity)}, {how}>"


def mean_of(rows: Sequence[FlopRow]) -> FlopFigures:
    weight = fsum(row.weight for row in rows)

    def terms(by_row: Sequence[tuple[float, ...]]) -> list[list[float]]:
        by_player = zip(*by_row, strict=True)
        return [[row.weight / weight * figure for row, figure in zip(rows, each, strict=True)] for each in by_player]

    def mean(by_row: Sequence[tuple[float, ...]]) -> tuple[float, ...]:
        return tuple(snap_probability(fsum(each)) for each in terms(by_row))

    return FlopFigures(
        sum(row.flops for row in rows),
        snap_probability(weight),
        mean([row.equity for row in rows]),
        tuple(hypot(*each) for each in terms([row.stderr for row in rows])),
        {word: mean([row.holdings[word] for row in rows]) for word in rows[0].holdings},
    )


def means_by_texture(rows: Sequence[FlopRow]) -> dict[str, dict[str, FlopFigures]]:
    return {
        kind: {name: mean_of(some) for name in names if (some := [row for row in rows if row.texture[kind] == name])}
        for kind, names in TEXTURES.items()
    }


def _percents(equities: tuple[float, ...]) -> str:
    return " v ".join(f"{equity:.2%}" for equity in equities)
