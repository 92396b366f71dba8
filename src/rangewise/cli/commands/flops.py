"""`rangewise flops`"""

from typing import Any

import click

from rangewise.cli import options, output
from rangewise.cli.options import Effort, Language
from rangewise.cli.parameters import text_option
from rangewise.cli.plots import check_page_path, check_writable, write_page
from rangewise.cli.progress import progress_bar
from rangewise.errors import RangewiseError
from rangewise.parallel.cluster import dask_executor
from rangewise.reports.flops import flops
from rangewise.textfiles import write_text
from rangewise.views.flops import flops_page, flops_view

_MATCHING_HELP = 'Only flops that match a pattern: "xxx" is monotone, "A**" has an ace, "RRO" is paired.'
_HOLDINGS_HELP = 'The holdings to give shares of: "two_pair+, top_pair+, draw" unless given.'


@click.command()
@options.ranges_argument
@text_option("--matching", "PATTERN", _MATCHING_HELP)
@text_option("--holdings", "WORDS", _HOLDINGS_HELP)
@text_option("--out", "FILE", "Write a row for each flop to this CSV file.")
@options.plot_option
@options.scheduler_option
@options.dead_option
@options.language_options
@options.effort_options
@options.json_flag
def command(
    ranges: tuple[str, ...],
    matching: str | None,
    holdings: str | None,
    out: str | None,
    plot: str | None,
    scheduler: str | None,
    dead: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Play ranges against each other on every distinct flop, and sum up by texture.

    --error (here 0.2% unless given) and --trials are for each flop.

    \b
    rangewise flops "15%" "40%!5%" --out flops.csv --plot flops.html
    rangewise flops AA 76s --matching xxx --holdings "flush+, flush_draw"
    """
    check_page_path(plot)
    if out is not None:
        if not out.lower().endswith(".csv"):
            raise RangewiseError(f"--out writes CSV, so give a name such as 'flops.csv', not {out!r}")
        check_writable(out)
    players = language.ranges(ranges)
    chosen: dict[str, Any] = {} if holdings is None else {"holdings": holdings.replace(",", " ").split()}
    with progress_bar("Playing flops") as progress:
        keywords = language.keywords() | effort.keywords(progress) | chosen
        with dask_executor(scheduler) as executor:
            report = flops(*players, matching=matching, dead=dead, executor=executor, **keywords)

    output.print_notes(report.notes)
    if out is not None:
        write_text(out, report.to_csv())
        output.print_status(f"Wrote {out}")
    if plot is not None:
        write_page(plot, flops_page(report, ranges))
    if as_json:
        output.print_json(report.to_dict())
    else:
        output.print_view(flops_view(report, ranges))
