"""`rangewise equity`"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

from rangewise.cli import output
from rangewise.cli.options import Dead, Effort, Json, Language, Plot, Ranges, Scheduler, text_option
from rangewise.cli.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor

_BY_HELP = "Also give the equity of each hand, or after each next card."


def command(
    ranges: Ranges,
    *,
    board: Annotated[
        str | None, text_option("--board", "CARDS", 'Known cards, "Qc Tc 4s", or a pattern such as xxx (one suit).')
    ] = None,
    dead: Dead = None,
    by: Annotated[str | None, text_option("--by", "hand|card", _BY_HELP)] = None,
    player: Annotated[str | None, text_option("--player", "N", "Limit --by and --plot to one player.")] = None,
    plot: Plot = None,
    language: Language,
    effort: Effort,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Give each player's expected share of the pot at showdown.

    \b
    rangewise equity 22 "AA,KK,AK"
    rangewise equity AhKh "QQ+, AK:0.5" "*" --board "Qh Tc 4h" --by card
    rangewise equity AsAhKsKh "15%" --game omaha
    """
    from rangewise.engine.equity import equity_of
    from rangewise.engine.question import read_question

    question = read_question(
        language.ranges(ranges, board), board=board, dead=dead, game=language.game, syntax=language.syntax
    )
    details = None
    if (by, player, plot) != (None, None, None):
        from rangewise.cli.equity_details import Details

        details = Details(question, by, player, plot)
    output.print_notes(question.notes)

    with progress_bar() as progress, _executor(scheduler) as executor:
        options = effort.options(details.share_out(progress) if details else progress, executor)
        result = equity_of(question, options)
        if details:
            details.work_out(result)

    if as_json:
        output.print_json(details.to_dict(result) if details else result.to_dict())
    else:
        from rangewise.views.equity import equity_view

        output.print_view(details.view(result, ranges) if details else equity_view(result, ranges))
    if details:
        details.write_plot(result, ranges)


@contextmanager
def _executor(scheduler: str | None) -> Iterator["Executor | None"]:
    if scheduler is None:
        yield None
        return
    from rangewise.parallel.cluster import dask_executor

    with dask_executor(scheduler) as executor:
        yield executor
