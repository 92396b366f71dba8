"""`rangewise batch`"""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

import click

from rangewise.cli import options, output
from rangewise.cli.options import Effort, Language
from rangewise.cli.parameters import flag, text_argument, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.tree_options import TreeChoices, tree_options
from rangewise.errors import RangewiseError
from rangewise.parallel.cluster import dask_executor
from rangewise.reports.batch import Batch
from rangewise.views.formatting import counted

_FILE_HELP = "Questions as JSON Lines or CSV, or - for standard input."
_OUT_HELP = "Write the answers to this .csv or .jsonl file. Run the same command again to carry on a stopped run."
_JSON_HELP = "Print answers as JSON Lines even for CSV questions; with --out, print the counts as JSON."


@click.command()
@text_argument("file", "FILE", _FILE_HELP)
@text_option("--out", "FILE", _OUT_HELP)
@options.scheduler_option
@options.board_option
@options.dead_option
@tree_options
@options.language_options
@options.effort_options
@flag("--json", _JSON_HELP, name="as_json")
def command(
    file: str,
    out: str | None,
    scheduler: str | None,
    board: str | None,
    dead: str | None,
    choices_of_tree: TreeChoices,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Answer a file of equity questions, one answer a row, in order. A bad row gets an error, and the rest go on.

    A question has an id, its ranges, and any of equity's options. The options below hold for rows that give none.
    A row with a pot and a stack, or with a PioSolver file as its tree, is solved too, and takes solve's options.

    \b
    {"id": "flip", "ranges": ["22", "AK"], "board": "Qc Tc 4s"}

    \b
    id,ranges,board
    flip,22 | AK,Qc Tc 4s
    """
    with _as_file(file) as path, progress_bar("Answering") as progress:
        defaults = {"board": board, "dead": dead, **language.keywords(), **effort.keywords(progress)}
        defaults |= choices_of_tree.keywords(language)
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


def _print_answers(run: Batch, *, as_csv: bool) -> None:
    answer_format, errors = run.answer_format(as_csv=as_csv), 0
    if answer_format.header:
        output.print_file(answer_format.header)
    with closing(run.answers()) as answers:
        for answer in answers:
            output.print_file(answer_format.line(answer))
            errors += answer.error is not None
    if errors:
        output.print_status(f"{counted(errors, 'row')} with an error.")


@contextmanager
def _as_file(argument: str) -> Iterator[str]:
    """Standard input is saved first, because questions are read twice."""
    if argument != "-":
        yield argument
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "questions")
        with path.open("wb") as file:
            copyfileobj(sys.stdin.buffer, file)
        try:
            yield str(path)
        except RangewiseError as error:
            raise RangewiseError(str(error).replace(str(path), "standard input")) from None
