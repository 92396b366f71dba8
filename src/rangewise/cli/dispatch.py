"""Load one command, let Click parse its arguments, and put its errors in the words of the command line."""

from functools import partial
from importlib import import_module

import click

from rangewise.cli import output, shell
from rangewise.errors import Option, RangewiseError, StorageError, message_of, spelled


def run_command(name: str, module: str, arguments: list[str]) -> int:
    """Run the Click command called `command` in one of the package's modules, and return its exit status."""
    shell.refuse_split_cards(arguments)
    command: click.Command = import_module(f"rangewise.{module}").command
    try:
        # Not `command.main`, which exits by itself, and on Windows would replace the range `*` with file names.
        context = command.make_context(f"rangewise {name}", list(arguments), help_option_names=["-h", "--help"])
        spelling = partial(_as_flag, context)
        try:
            with context, output.library_messages(spelling):
                command.invoke(context)
        except RangewiseError as error:
            message = spelled(message_of(error), spelling)
            kind = StorageError if isinstance(error, StorageError) else RangewiseError
            raise kind(f"{message}\n{shell.hint(arguments, error)}".rstrip()) from None
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as misuse:
        problem = misuse.format_message()
        message = f"{problem[:1].lower()}{problem[1:]}\nSee 'rangewise {name} --help'."
        raise RangewiseError(f"{message}\n{shell.hint(arguments, RangewiseError(problem))}".rstrip()) from None
    return 0


def _running_command(context: click.Context) -> click.Command:
    if isinstance(context.command, click.Group) and context.invoked_subcommand:
        return context.command.commands[context.invoked_subcommand]
    return context.command


def _as_flag(context: click.Context, option: Option) -> str:
    """How `option` is typed. One that the command has no flag for is a key in a file, and stays as it is."""
    command = _running_command(context)
    is_switch = {flag: each.is_flag for each in command.params if isinstance(each, click.Option) for flag in each.opts}
    name, value = option.name.replace("_", "-"), (option.value or "").strip('"')
    if f"--{name}" in is_switch:
        return f"--{name}" if is_switch[f"--{name}"] else f"--{name} {value}".rstrip()
    switch = f"--no-{name}" if value in ("None", "False") else f"--{value}"
    return switch if is_switch.get(switch) else option.keyword
