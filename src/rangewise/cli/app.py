"""The program: choose a command, run it, and turn whatever stops it into one message and an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from rangewise.cli.interrupts import INTERRUPTED, run_interruptibly
from rangewise.errors import Option, RangewiseError, did_you_mean, message_of, spelled
from rangewise.version import __version__

COMMANDS = {
    "equity": "Each player's share of the pot, for two or more ranges",
    "call": "Whether a call is worth making, and by how much",
    "bet": "The value of a bet or shove, with its fold equity",
    "range": "A range's combos, grid and holdings, or its text for another tool",
    "hits": "How often a range makes each holding by the flop, turn and river",
    "spot": "Read a hand street by street from a spot file",
    "hands": "List and review hand histories, or turn a hand into a spot",
    "batch": "Answer a file of equity questions",
    "flops": "Ranges against each other on every flop",
    "library": "Save ranges by name, and list, show or delete them",
    "serve": "Open the workbench in a browser",
}

_FAILED, _BAD_INPUT, _PIPE_CLOSED = 1, 2, 141
_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000
_LONG_RUNNING = {"batch", "flops", "hands", "serve"}  # these keep the usual collections, to stay in flat memory
_TAKING_NOTATION = {"equity", "call", "bet", "range", "hits", "flops", "library"}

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


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit status."""
    if arguments is None:
        return _run_as_process()
    try:
        return _run_reporting_errors(list(arguments))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED


def _run_as_process() -> int:
    """Settings that shorten start-up, and that only the owner of the whole process may make."""
    # The engine has threads of its own. Those of NumPy's linear algebra would be started, and then spin, for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, and nothing needs to be collected on the way out.
    if not _LONG_RUNNING.intersection(sys.argv[1:2]):
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    status = run_interruptibly(lambda: main(sys.argv[1:]))
    gc.freeze()
    return status


def _run_reporting_errors(arguments: list[str]) -> int:
    from rangewise.cli import output, shell

    output.prepare_streams()
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except RangewiseError as error:
        message = spelled(message_of(error), _as_flag) if arguments[0] in _TAKING_NOTATION else str(error)
        output.print_error(f"{message}\n{shell.hint(arguments, error)}".rstrip())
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


def _as_flag(option: Option) -> str:
    return " ".join(["--" + option.name.replace("_", "-"), *([option.value.strip('"')] if option.value else [])])


def _run(arguments: list[str]) -> int:
    name, *rest = arguments or ["--help"]
    if name == "help" and rest:
        name, rest = rest[0], ["--help"]
    if name in ("-h", "--help", "help"):
        print(_HELP.format(commands="\n".join(f"  {name:9}{summary}" for name, summary in COMMANDS.items())))
        return 0
    if name == "--version":
        print(f"rangewise {__version__}")
        return 0
    if name not in COMMANDS:
        problem = "the command comes first, before" if name.startswith("-") else "there is no command"
        raise RangewiseError(
            f"{problem} {name!r}.{did_you_mean(name, COMMANDS)} The commands are {', '.join(COMMANDS)}."
        )

    from rangewise.cli import dispatch, output, shell

    shell.refuse_split_cards(rest)
    with output.library_messages():
        return dispatch.run_command(name, rest)


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
