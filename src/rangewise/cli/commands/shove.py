"""`rangewise shove`"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from rangewise.betting.amounts import AmountReader, checked_fraction
from rangewise.cli import options, output
from rangewise.cli.options import Language
from rangewise.cli.parameters import flag, option_group, parse_count, text_argument, text_option
from rangewise.cli.plots import check_page_path, check_writable, write_page
from rangewise.cli.progress import progress_bar
from rangewise.cli.tournament_options import PrizeFlags, prize_options, typed_stacks
from rangewise.engine.options import Options
from rangewise.errors import RangewiseError
from rangewise.formats import WRITABLE
from rangewise.formats.registry import write_range
from rangewise.limits import MAX_PLAYERS
from rangewise.ranges.range import Range
from rangewise.textfiles import as_path, reporting_failure, write_text
from rangewise.tournament.shove.push_fold import DEFAULT_ACCURACY, checked_game
from rangewise.tournament.shove.reading import read_blinds, read_seating
from rangewise.tournament.shove.results import ShoveDecision, solved, solved_by_depth
from rangewise.tournament.shove.tree import SeatChoice, Seating, ShoveTree
from rangewise.views import shove as views

_STACKS_HELP = "Each seat's chips before posting, in order of action, the blinds last: 10 12 8, or 15bb, or @FILE."


@dataclass(frozen=True)
class TableFlags:
    seats: str | None
    blinds: str
    ante: str
    big_blind_ante: str
    max_all_in: str

    def seating(self, stacks: Sequence[str]) -> tuple[Seating, AmountReader]:
        blinds = read_blinds(self.blinds)
        reader = AmountReader(big_blind=blinds[1])
        chips = typed_stacks(stacks, reader)
        if self.seats is not None:
            seats = parse_count(self.seats, "--seats")
            if not 2 <= seats <= MAX_PLAYERS:
                raise RangewiseError(f"--seats must be from 2 to {MAX_PLAYERS}, not {seats}")
            if len(chips) not in (1, seats):
                raise RangewiseError(f"--seats is {seats}, but there are {len(chips)} stacks. Give one, or one each.")
            chips *= seats // len(chips)
        elif len(chips) == 1:
            raise RangewiseError("one stack makes no table: give one for each seat, or their number with --seats")
        antes = reader.read(self.ante, "--ante"), reader.read(self.big_blind_ante, "--big-blind-ante")
        return read_seating(chips, blinds, *antes, parse_count(self.max_all_in, "--max-all-in")), reader


@dataclass(frozen=True)
class ShoveOutput:
    """What is to be shown and written."""

    show: tuple[str, ...]
    gains: bool
    depths: str | None
    to: str | None
    out: str | None
    plot: str | None

    def check(self) -> None:
        """Refuse now, and not after the work."""
        check_page_path(self.plot)
        if self.depths is not None and (self.gains or self.to is not None or self.out is not None):
            raise RangewiseError("--gains, --to and --out are for one depth, so they cannot go with --depths")
        if self.to is not None:
            write_range(Range("AA").hand_weights, self.to)
            if self.out is None and len(self.show) != 1:
                raise RangewiseError("--to prints one range: name it with --show, or write them all with --out FOLDER")
        if self.out is not None:
            folder = as_path(self.out, "folder")
            if folder.is_file():
                raise RangewiseError(f"--out takes a folder, but {self.out} is a file")
            check_writable(str(folder / "range.txt" if folder.is_dir() else folder))


@click.command()
@text_argument("stacks", "STACKS...", _STACKS_HELP)
@option_group(
    "table",
    TableFlags,
    text_option("--seats", "N", "Give this many seats the one stack."),
    text_option("--blinds", "SMALL/BIG", "0.5/1 unless given, so that stacks are in big blinds.", default="0.5/1"),
    text_option("--ante", "AMOUNT", "What every seat antes.", default="0"),
    text_option("--big-blind-ante", "AMOUNT", "What the big blind antes for the table.", default="0"),
    text_option("--max-all-in", "N", "The rest fold once this many are all in: 3 unless given, up to 5.", default="3"),
)
@prize_options
@text_option("--lock", "DECISION=RANGE", "Fix what a seat does: 'BB vs SB=22+,A2+'. May be repeated.", multiple=True)
@option_group(
    "wanted",
    ShoveOutput,
    text_option(
        "--show", "DECISION", "Show this one: BTN, 'BB vs BTN' or 'BB vs CO,BTN'. May be repeated.", multiple=True
    ),
    flag("--gains", "Show what each hand gains by going all in."),
    text_option("--depths", "BIG_BLINDS", "Chart the shortest stack over these depths: 3-20, or 5,10,15."),
    text_option("--to", "FORMAT", f"Export ranges for another tool: {', '.join(WRITABLE)}."),
    text_option("--out", "FOLDER", "Write each decision's range to a file there."),
    options.plot_option,
)
@text_option("--accuracy", "BIG_BLINDS", f"The exploitability to reach: {DEFAULT_ACCURACY} unless given.")
@text_option("--seed", "N", "Repeat a sampled answer.")
@text_option("--threads", "N", "Use this many threads, not every core.")
@options.json_flag
def command(
    stacks: tuple[str, ...],
    table: TableFlags,
    prizes: PrizeFlags,
    lock: tuple[str, ...],
    wanted: ShoveOutput,
    accuracy: str | None,
    seed: str | None,
    threads: str | None,
    as_json: bool,
) -> None:
    """What each seat shoves and calls with, when all of them go all in or fold.

    \b
    rangewise shove 10 10
    rangewise shove 12 --seats 6 --big-blind-ante 1 --show 'BB vs BTN' --gains
    rangewise shove 2800 900 1500 5500 --blinds 100/200 --payouts 50,30,20
    rangewise shove 10 10 --depths 2-20 --plot chart.html
    """
    wanted.check()
    seating, reader = table.seating(stacks)
    tree = ShoveTree(seating)
    named = [_named(tree, text, "--show") for text in wanted.show]
    locks = _locks(tree, lock)
    closeness = DEFAULT_ACCURACY if accuracy is None else checked_fraction(accuracy, "--accuracy")
    with progress_bar("Solving") as progress:
        running = Options(
            seed=None if seed is None else parse_count(seed, "--seed"),
            threads=None if threads is None else parse_count(threads, "--threads"),
            progress=progress,
        )
        game = checked_game(seating, prizes.keywords(reader), locks, closeness, running)
        chart = None if wanted.depths is None else solved_by_depth(game, wanted.depths)
        result = chart.results[-1] if chart else solved(game)

    output.print_notes((chart or result).notes)
    chosen = [result.decision(*choice) for choice in named]
    shown = chosen or views.first_decisions(result)
    if wanted.plot is not None:
        write_page(wanted.plot, views.depths_page(chart, shown) if chart else views.push_fold_page(result))
    if wanted.out is not None:
        _write_ranges(chosen or result.decisions, wanted.to or "rangewise", as_path(wanted.out, "folder"))
    if wanted.to is not None and wanted.out is None:
        written = write_range(chosen[0].range.hand_weights, wanted.to)
        output.print_notes(written.losses)
        if as_json:
            output.print_json({"text": written.text, "losses": written.losses, "notes": result.notes})
        else:
            output.print_file(written.text)
    elif as_json:
        output.print_json((chart or result).to_dict())
    else:
        output.print_view(
            views.depths_view(chart, shown) if chart else views.push_fold_view(result, shown, gains=wanted.gains)
        )


def _named(tree: ShoveTree, text: str, option: str) -> SeatChoice:
    """The decision that is written as "BB vs CO, BTN"."""
    seat, *after = re.split(r"\s+vs\.?\s+|\s*,\s*", text.strip(), flags=re.IGNORECASE)
    try:
        seats = [int(name) if re.fullmatch("[0-9]{1,2}", name) else name for name in (seat, *after)]
        return tree.choices[tree.place_of(tree.turn(seats[0], seats[1:]))]
    except RangewiseError as error:
        raise error.within(f"{option} {text!r}") from None


def _locks(tree: ShoveTree, texts: Sequence[str]) -> dict[SeatChoice, Range | str]:
    locks = {}
    for text in texts:
        decision, equals, hands = text.partition("=")
        if not equals:
            raise RangewiseError(f"--lock takes a decision, = and a range, as in 'BB vs SB=22+,A2+', not {text!r}")
        if (choice := _named(tree, decision, "--lock")) in locks:
            raise RangewiseError(f"{tree.title(choice)} is locked twice")
        locks[choice] = hands.strip()
    return dict(zip(locks, Language().ranges(list(locks.values())), strict=True))


def _write_ranges(decisions: Sequence[ShoveDecision], format: str, folder: Path) -> None:
    with reporting_failure(folder, "write"):
        folder.mkdir(exist_ok=True)
    losses: list[str] = []
    for decision in decisions:
        written = write_range(decision.range.hand_weights, format)
        name = re.sub(",? ", "_", decision.title) + (".csv" if format.strip().lower() == "csv" else ".txt")
        write_text(folder / name, written.text.removesuffix("\n") + "\n")
        losses += [f"{name}: {loss}" for loss in written.losses]
    output.print_notes(losses)
    output.print_status(f"Wrote {len(decisions)} {'range' if len(decisions) == 1 else 'ranges'} to {folder}")
