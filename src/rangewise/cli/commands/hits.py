"""`rangewise hits`"""

from typing import Annotated

import typer

from rangewise.betting.amounts import parse_fraction
from rangewise.cli import output
from rangewise.cli.options import RANGE_HELP, Board, Dead, Effort, Json, Language, Plot, text_option
from rangewise.cli.plots import check_page_path, write_page
from rangewise.cli.progress import progress_bar
from rangewise.errors import RangewiseError

_RANGES_HELP = f"The player's, then any opponents'. {RANGE_HELP}"
_AT_LEAST_HELP = "Say how often the player has this much equity or more on the next street: 31% or 0.31."


def command(
    ranges: Annotated[list[str], typer.Argument(metavar="RANGE...", help=_RANGES_HELP)],
    *,
    at_least: Annotated[str | None, text_option("--at-least", "EQUITY", _AT_LEAST_HELP)] = None,
    board: Board = None,
    dead: Dead = None,
    plot: Plot = None,
    language: Language,
    effort: Effort,
    as_json: Json = False,
) -> None:
    """Show how often a hand or range has each holding on the flop, turn and river.

    With opponents, also show how its equity is spread once the next street is dealt. What cannot be counted quickly is
    sampled: unless --error is given, to 0.1% for holdings and 1% for equity.

    \b
    rangewise hits AKs
    rangewise hits "15%" --board "Qc Tc 4s"
    rangewise hits 76s AA --at-least 31%
    """
    from rangewise.reports.hits import hits

    check_page_path(plot)
    level = None if at_least is None else parse_fraction(at_least, "--at-least")
    if level is not None and len(ranges) < 2:
        raise RangewiseError('--at-least needs an opponent, so give a second range; "*" is a random hand')
    player, *opponents = language.ranges(ranges, board)
    with progress_bar("Dealing") as progress:
        found = hits(player, *opponents, board=board, dead=dead, **language.keywords(), **effort.keywords(progress))

    output.print_notes(found.notes)
    if plot is not None:
        from rangewise.views.hits import hits_page

        write_page(plot, hits_page(found, ranges, level))
    if as_json:
        data = found.to_dict()
        if level is not None and found.distribution:
            data["at_least"] = {"equity": level, "chance": found.distribution.at_least(level)}
        output.print_json(data)
    else:
        from rangewise.views.hits import hits_view

        output.print_view(hits_view(found, level))
