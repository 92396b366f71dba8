"""`rangewise spot`"""

import sys

import click

from rangewise.cli import options
from rangewise.cli.options import Effort
from rangewise.cli.output import print_json, print_notes, print_view
from rangewise.cli.parameters import text_argument, text_option
from rangewise.cli.plots import check_page_path, write_page
from rangewise.cli.progress import progress_bar
from rangewise.cli.stakes import by_option, is_by_hand
from rangewise.errors import RangewiseError
from rangewise.textfiles import read_stream


@click.command()
@text_argument("file", "FILE", "A spot file, or - for standard input.")
@text_option("--report", "FILE", "Also write one HTML page to send or print.")
@by_option
@options.effort_options
@options.json_flag
def command(file: str, report: str | None, by: str | None, effort: Effort, as_json: bool) -> None:
    """Read a hand street by street: the combos that are left, the decision, and how wrong the reads may be.

    \b
    rangewise spot examples/galfond.toml
    rangewise spot examples/galfond.toml --report galfond.html
    """
    from rangewise.spots.spot import Spot

    by_hand = is_by_hand(by)
    check_page_path(report, "--report")
    if file != "-":
        spot = Spot.read(file)
    elif sys.stdin is None:
        raise RangewiseError("there is no standard input to read a spot from")
    else:
        spot = Spot.from_toml(read_stream(sys.stdin.buffer, "standard input"), name="standard input")
    with progress_bar() as progress:
        analysis = spot.analyze(**effort.keywords(progress))
    print_notes(analysis.notes)
    if as_json:
        print_json(analysis.to_dict(by_hand=by_hand or None))
    else:
        from rangewise.views.spots import analysis_view

        print_view(analysis_view(analysis, by_hand=by_hand))
    if report is not None:
        from rangewise.views.report import report_html

        write_page(report, report_html(analysis, by_hand=by_hand))
