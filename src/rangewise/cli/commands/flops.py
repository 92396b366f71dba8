"""`rangewise flops`"""

import click

from rangewise.cli import options, output
from rangewise.cli.options import Effort, Language
from rangewise.cli.parameters import text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.report_options import ReportChoices, report_options
from rangewise.parallel.cluster import dask_executor
from rangewise.reports.flops import flops
from rangewise.views.flops import flops_page, flops_view

_MATCHING_HELP = 'Only flops that match a pattern: "xxx" is monotone, "A**" has an ace, "RRO" is paired.'


@click.command()
@options.ranges_argument
@text_option("--matching", "PATTERN", _MATCHING_HELP)
@report_options
@options.scheduler_option
@options.dead_option
@options.language_options
@options.effort_options
@options.json_flag
def command(
    ranges: tuple[str, ...],
    matching: str | None,
    choices: ReportChoices,
    scheduler: str | None,
    dead: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Play ranges against each other on every distinct flop, and sum up by texture.

    --error (here 0.2% unless given) and --trials are for each flop. The holdings are
    "two_pair+, top_pair+, draw" unless given.

    \b
    rangewise flops "15%" "40%!5%" --out flops.csv --plot flops.html
    rangewise flops AA 76s --matching xxx --holdings "flush+, pair:flush_draw" --buckets 25%,50%,75%
    """
    players = language.ranges(ranges)
    with progress_bar("Playing flops") as progress:
        keywords = language.keywords() | effort.keywords(progress) | choices.keywords(language)
        with dask_executor(scheduler) as executor:
            report = flops(*players, matching=matching, dead=dead, executor=executor, **keywords)

    output.print_notes(report.notes)
    choices.write(report.to_csv, lambda: flops_page(report, ranges))
    if as_json:
        output.print_json(report.to_dict())
    else:
        output.print_view(flops_view(report, ranges))
