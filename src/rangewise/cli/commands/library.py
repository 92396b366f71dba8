"""`rangewise library`"""

import click

from rangewise.cli import options, output
from rangewise.cli.options import RANGE_HELP, Language
from rangewise.cli.parameters import flag, text_argument
from rangewise.errors import RangewiseError
from rangewise.ranges.library import RangeLibrary
from rangewise.ranges.range import Range
from rangewise.views.terminal import PlainTable

_name_argument = text_argument("name", "NAME", "Any name. Letter case is ignored.")


@click.group(invoke_without_command=True, subcommand_metavar="COMMAND [ARGS]...")
@options.json_flag
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Keep ranges by name. Wherever a range is wanted, saved:NAME is the one with that name.

    \b
    rangewise library save "BTN open" "22+, A2s+, K9s+, ATo+, KJo+"
    rangewise library save "BB call" @solver.txt
    rangewise equity "saved:BTN open" "saved:BB call"
    """
    if context.invoked_subcommand is None:
        context.invoke(list_ranges, as_json=as_json)
    elif as_json:
        raise RangewiseError(f"put --json after {context.invoked_subcommand}")


@command.command("list")
@options.json_flag
def list_ranges(as_json: bool) -> None:
    """List the saved ranges."""
    library = RangeLibrary()
    entries = library.entries()
    output.print_notes(entry.problem for entry in entries if entry.problem)
    if as_json:
        output.print_json({"folder": str(library.folder), "ranges": [entry.to_dict() for entry in entries]})
    elif not entries:
        output.print_status('Nothing is saved yet. Try: rangewise library save "BTN open" "22+, A2s+, KTs+, AJo+"')
    else:
        rows = [
            [entry.name, entry.game, f"{entry.hands:,}", f"{entry.combos:,.10g}"]
            if entry.game
            else [entry.name, "unreadable", "", ""]
            for entry in entries
        ]
        output.print_view(PlainTable(["Name", "Game", "Hands", "Combos"], rows, labels=2))
        output.print_status(f"Kept in {library.folder}")


@command.command()
@_name_argument
@options.json_flag
def show(name: str, as_json: bool) -> None:
    """Print a saved range's text. For its grid, use: rangewise range saved:NAME"""
    saved = RangeLibrary().get(name)
    output.print_notes(saved.notes)
    if as_json:
        output.print_json({**_described(name, saved), "text": str(saved)})
    else:
        output.print_text(str(saved))


@command.command()
@_name_argument
@text_argument("argument", "RANGE", RANGE_HELP)
@flag("--replace", "Overwrite the range that has this name.")
@options.board_option
@options.language_options
@options.json_flag
def save(name: str, argument: str, replace: bool, board: str | None, language: Language, as_json: bool) -> None:
    """Save a range under a name."""
    library = RangeLibrary()
    if name in library and not replace:
        raise RangewiseError(f"a range called {name!r} is already saved. Choose another name, or add --replace.")
    source = language.range(argument, board)
    if board is not None or language != Language(game=language.game):
        source = Range(source, board=board, **language.keywords())
    saved = library.save(name, source, game=language.game, replace=replace)
    output.print_notes(saved.notes)
    if as_json:
        output.print_json(_described(name, saved))
    else:
        output.print_status(f'Saved {len(saved):,} hands ({saved.combos:,.10g} combos). Use them as "saved:{name}".')


@command.command()
@_name_argument
@options.json_flag
def delete(name: str, as_json: bool) -> None:
    """Delete a saved range."""
    RangeLibrary().delete(name)
    if as_json:
        output.print_json({"name": name})
    else:
        output.print_status(f"Deleted {name!r}.")


def _described(name: str, saved: Range) -> dict[str, object]:
    return {"name": name, "game": saved.game, "hands": len(saved), "combos": saved.combos}
