"""The program: choose a command, run it, and turn whatever stops it into one message and an exit status."""

import errno
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import TextIO

from rangewise.cli import output
from rangewise.cli.interrupts import INTERRUPTED
from rangewise.errors import RangewiseError, StorageError, did_you_mean
from rangewise.version import __version__

Commands = Mapping[str, tuple[str, str]]  # by name: the module, and a summary

_FAILED, _BAD_INPUT, _PIPE_CLOSED = 1, 2, 141

_HELP = """\
Usage: rangewise COMMAND [ARGUMENTS]

  Weighted poker ranges: exact combos, equity and the value of a call.

Commands:
{commands}

Options:
  --version   Show the version
  -h, --help  Show this page; after a command, show that command's options

Try:
  rangewise equity 22 "AA,KK,AK"
  rangewise range "QQ+, AK, AQs:0.5" --board "Qc Tc 4s"
  rangewise call 22 "AA,KK,AK" --pot 133 --to-call 70"""


def run_program(commands: Commands, arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    output.prepare_streams()
    try:
        return _run_reporting_errors(commands, arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:  # such as a full disk under standard output
        _discard(sys.stdout)
        closed = _is_closed_pipe(error)
        try:
            if not closed:
                output.print_error(str(error))
            sys.stderr.flush()
        except OSError:  # errors go to the same pipe or disk
            _discard(sys.stderr)
        return _PIPE_CLOSED if closed else _FAILED


def _run_reporting_errors(commands: Commands, arguments: list[str]) -> int:
    try:
        status = _run(commands, arguments)
    except RangewiseError as error:
        output.print_error(str(error))
        status = _FAILED if isinstance(error, StorageError) else _BAD_INPUT
    except MemoryError:
        output.print_error("this computer ran out of memory")
        status = _FAILED
    sys.stdout.flush()
    return status


def _run(commands: Commands, arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        print(_HELP.format(commands="\n".join(f"  {name:9}{summary}" for name, (_, summary) in commands.items())))
        return 0
    if name == "--version":
        print(f"rangewise {__version__}")
        return 0
    if name not in commands:
        problem = "the command comes first, before" if name.startswith("-") else "there is no command"
        raise RangewiseError(
            f"{problem} {name!r}.{did_you_mean(name, commands)} The commands are {', '.join(commands)}."
        )

    from rangewise.cli.dispatch import run_command  # the pages above need no Click

    module, _ = commands[name]
    return run_command(name, module, rest)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, with no file's name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _discard(stream: TextIO) -> None:
    """Python flushes the standard streams as it exits, and would complain again."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())
