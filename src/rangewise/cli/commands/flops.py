"""`rangewise flops`"""

from typing import Any

import click

from rangewise.cli import options, output
from rangewise.cli.options import Effort, Language
from rangewise.cli.parameters import parse_count, text_option
from rangewise.cli.plots import write_page
from rangewise.cli.progress import progress_bar
from rangewise.cli.report_options import ReportChoices, report_options
from rangewise.cli.tree_options import TreeChoices, is_tree_file, ranges_or_tree, tree_options
from rangewise.errors import RangewiseError
from rangewise.parallel.cluster import dask_executor
from rangewise.reports.flops import flops
from rangewise.views.flops import flops_page, flops_view
from rangewise.views.formatting import counted

_MATCHING_HELP = 'Only flops that match a pattern: "xxx" is monotone, "A**" has an ace, "RRO" is paired.'


@click.command()
@options.ranges_argument
@text_option("--matching", "PATTERN", _MATCHING_HELP)
@report_options
@tree_options
@options.scheduler_option
@options.dead_option
@options.language_options
@options.effort_options
@options.json_flag
def command(
    ranges: tuple[str, ...],
    matching: str | None,
    choices: ReportChoices,
    choices_of_tree: TreeChoices,
    scheduler: str | None,
    dead: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Play ranges against each other on every distinct flop, and sum up by texture.

    --error (here 0.2% unless given) and --trials are for each flop. The holdings are
    "two_pair+, top_pair+, draw" unless given.

    With --pot and --stack, or a PioSolver tree file in place of the ranges, each flop is solved. --out then gets each
    one as it is done, and the same command carries on a stopped run.

    \b
    rangewise flops "15%" "40%!5%" --out flops.csv --plot flops.html
    rangewise flops AA 76s --matching xxx --holdings "flush+, pair:flush_draw" --buckets 25%,50%,75%
    rangewise flops 10% 15% --matching "AKQ" --pot 60 --stack 200 --line check --out solved.csv
    """
    if choices_of_tree.given_flags() or (len(ranges) == 1 and is_tree_file(ranges[0])):
        _refuse_idle(choices, effort)
        given = ranges_or_tree(ranges, language, None) | choices_of_tree.keywords(language) | language.keywords()
        threads = None if effort.threads is None else parse_count(effort.threads, "--threads")
        _solve(given | {"matching": matching, "dead": dead, "threads": threads}, choices, scheduler, as_json=as_json)
        return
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


def _refuse_idle(choices: ReportChoices, effort: Effort) -> None:
    for_equity = vars(effort) | {"threads": None, "holdings": choices.holdings, "buckets": choices.buckets}
    if idle := [f"--{name.replace('_', '-')}" for name, value in for_equity.items() if value]:
        raise RangewiseError(f"solving each flop has no use for {', '.join(idle)}. Ask for those in another run.")


def _solve(given: dict[str, Any], choices: ReportChoices, scheduler: str | None, *, as_json: bool) -> None:
    from rangewise.reports.solved_flops import solve_flops  # the solver and its views, which equity does without
    from rangewise.views.solved_flops import solved_flops_page, solved_flops_view

    with progress_bar("Solving flops") as progress, dask_executor(scheduler) as executor:
        try:
            report = solve_flops(**given, out=choices.out, progress=progress, executor=executor)
        except KeyboardInterrupt:
            if choices.out is not None:
                output.print_status(
                    f"Stopped. The flops so far are in {choices.out}; run the same command to carry on."
                )
            raise
    output.print_notes(report.notes)
    if choices.out is not None:
        earlier = f", {report.resumed:,} from an earlier run" if report.resumed else ""
        output.print_status(f"{choices.out} has {counted(len(report.rows), 'row')}{earlier}.")
    if choices.plot is not None:
        write_page(choices.plot, solved_flops_page(report))
    if as_json:
        output.print_json(report.to_dict())
    else:
        output.print_view(solved_flops_view(report))
