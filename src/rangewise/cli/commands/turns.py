"""`rangewise turns`"""

import click

from rangewise.cli import options, output
from rangewise.cli.options import Effort, Language
from rangewise.cli.parameters import text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.report_options import ReportChoices, report_options
from rangewise.parallel.cluster import dask_executor
from rangewise.reports.turns import turns
from rangewise.views.flops import flops_page, flops_view


@click.command()
@options.ranges_argument
@text_option("--board", "CARDS", 'The flop: "Qc Tc 4s".', required=True)
@report_options
@options.scheduler_option
@options.dead_option
@options.language_options
@options.effort_options
@options.json_flag
def command(
    ranges: tuple[str, ...],
    board: str,
    choices: ReportChoices,
    scheduler: str | None,
    dead: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Play ranges against each other on every turn after a flop, and sum up by the kind of card.

    --error (here 0.2% unless given) and --trials are for each turn. The holdings are
    "two_pair+, top_pair+, draw" unless given.

    \b
    rangewise turns "15%" "40%!5%" --board "Qc Tc 4s" --out turns.csv
    rangewise turns AhKh "top_pair+" --board "Qh 7h 2c" --holdings nuts --buckets 50%
    """
    players = language.ranges(ranges, board)
    with progress_bar("Playing turns") as progress:
        keywords = language.keywords() | effort.keywords(progress) | choices.keywords(language)
        with dask_executor(scheduler) as executor:
            report = turns(*players, board=board, dead=dead, executor=executor, **keywords)

    output.print_notes(report.notes)
    choices.write(report.to_csv, lambda: flops_page(report, ranges))
    if as_json:
        output.print_json(report.to_dict())
    else:
        output.print_view(flops_view(report, ranges))
