"""`rangewise batch`"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from rangewise.cli import output
from rangewise.cli.options import Board, Dead, Effort, Language, Scheduler, text_option
from rangewise.cli.progress import progress_bar
from rangewise.views.formatting import counted

if TYPE_CHECKING:
    from rangewise.reports.batch import Batch

_FILE_HELP = "Questions as JSON Lines or CSV, or - for standard input."
_OUT_HELP = "Write the answers to this .csv or .jsonl file. Run the same command again to carry on a stopped run."
_JSON_HELP = "Print answers as JSON Lines even for CSV questions; with --out, print the counts as JSON."


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_FILE_HELP)],
    *,
    out: Annotated[str | None, text_option("--out", "FILE", _OUT_HELP)] = None,
    scheduler: Scheduler = None,
    board: Board = None,
    dead: Dead = None,
    language: Language,
    effort: Effort,
    as_json: Annotated[bool, typer.Option("--json", help=_JSON_HELP)] = False,
) -> None:
    """Answer a file of equity questions, one answer a row, in order. A bad row gets an error, and the rest go on.

    A question has an id, its ranges, and any of equity's options. The options below hold for rows that give none.

    \b
    {"id": "flip", "ranges": ["22", "AK"], "board": "Qc Tc 4s"}

    \b
    id,ranges,board
    flip,22 | AK,Qc Tc 4s
    """
    from rangewise.parallel.cluster import dask_executor
    from rangewise.reports.batch import Batch

    with _as_file(file) as path, progress_bar("Answering") as progress:
        defaults = {"board": board, "dead": dead, **language.keywords(), **effort.keywords(progress)}
        with dask_executor(scheduler) as executor:
            run = Batch(path, defaults | {"executor": executor})
            if out is None:
                _print_answers(run, as_csv=run.reads_csv and not as_json)
                return
            try:
                summary = run.write(out)
            except KeyboardInterrupt:
                output.print_status(f"Stopped. The answers so far are in {out}; run the same command to carry on.")
                raise
    if as_json:
        output.print_json(summary.to_dict())
    else:
        earlier = f", {summary.resumed:,} from an earlier run" if summary.resumed else ""
        errors = f", {summary.errors:,} with an error" if summary.errors else ""
        output.print_status(f"{out} has {counted(summary.rows, 'row')}{earlier}{errors}.")


def _print_answers(run: "Batch", *, as_csv: bool) -> None:
    layout, errors = run.layout(as_csv=as_csv), 0
    if layout.header:
        output.print_text(layout.header)
    with closing(run.answers()) as answers:
        for answer in answers:
            output.print_text(layout.line(answer))
            errors += answer.error is not None
    if errors:
        output.print_status(f"{counted(errors, 'row')} with an error.")


@contextmanager
def _as_file(argument: str) -> Iterator[str]:
    """Standard input is saved first, because questions are read twice."""
    if argument != "-":
        yield argument
        return
    from pathlib import Path
    from shutil import copyfileobj
    from tempfile import TemporaryDirectory

    from rangewise.errors import RangewiseError

    with TemporaryDirectory() as folder:
        path = Path(folder, "questions")
        with path.open("wb") as file:
            copyfileobj(sys.stdin.buffer, file)
        try:
            yield str(path)
        except RangewiseError as error:
            raise RangewiseError(str(error).replace(str(path), "standard input")) from None
