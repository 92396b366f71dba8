"""The program: choose a command, run it, and turn whatever stops it into one message and an exit status."""

import gc
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rangewise.cli import output
from rangewise.cli.interrupts import INTERRUPTED, run_interruptibly
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.version import __version__

_FAILED, _BAD_INPUT, _PIPE_CLOSED = 1, 2, 141
_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000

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


class Listing(NamedTuple):
    """A command as `--help` lists it. Its module is imported only when it is run."""

    module: str  # within the package; it holds a Click command called `command`
    summary: str
    long_running: bool = False  # keeps Python's usual garbage collection, to stay in flat memory


def run_program(commands: Mapping[str, Listing], arguments: Sequence[str] | None) -> int:
    """Run one command line, or with None the process's own, and return its exit status."""
    if arguments is None:
        return _run_as_process(commands, sys.argv[1:])
    try:
        return _run_reporting_errors(commands, list(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED


def _run_as_process(commands: Mapping[str, Listing], arguments: list[str]) -> int:
    """Settings that shorten start-up, and that only the owner of the whole process may make."""
    # The engine has threads of its own. Those of NumPy's linear algebra would be started, and then spin, for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and nothing needs to be collected on the way out.
    if not any(commands[name].long_running for name in arguments[:1] if name in commands):
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    status = run_interruptibly(lambda: run_program(commands, arguments))
    gc.freeze()
    return status


def _run_reporting_errors(commands: Mapping[str, Listing], arguments: list[str]) -> int:
    output.prepare_streams()
    try:
        status = _run(commands, arguments)
        sys.stdout.flush()
    except RangewiseError as error:
        output.print_error(str(error))
        return _BAD_INPUT
    except BrokenPipeError:
        raise
    except MemoryError:
        output.print_error("this computer ran out of memory")
        return _FAILED
    except OSError as error:  # such as a full disk under standard output
        output.print_error(str(error))
        _discard_output()
        return _FAILED
    return status


def _run(commands: Mapping[str, Listing], arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        print(_HELP.format(commands="\n".join(f"  {name:9}{each.summary}" for name, each in commands.items())))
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

    return run_command(name, commands[name].module, rest)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
