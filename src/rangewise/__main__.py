"""The `rangewise` command and `python -m rangewise`: which commands there are, and where each one lives."""

import sys
from collections.abc import Sequence

from rangewise.cli.app import Listing, run_program

COMMANDS = {
    "equity": Listing("cli.commands.equity", "Each player's share of the pot, for two or more ranges"),
    "call": Listing("cli.commands.call", "Whether a call is worth making, and by how much"),
    "bet": Listing("cli.commands.bet", "The value of a bet or shove, with its fold equity"),
    "range": Listing("cli.commands.range", "A range's combos, grid and holdings, or its text for another tool"),
    "hits": Listing("cli.commands.hits", "How often a range makes each holding by the flop, turn and river"),
    "spot": Listing("cli.commands.spot", "Read a hand street by street from a spot file"),
    "hands": Listing(
        "cli.commands.hands", "List and review hand histories, or turn a hand into a spot", long_running=True
    ),
    "batch": Listing("cli.commands.batch", "Answer a file of equity questions", long_running=True),
    "flops": Listing("cli.commands.flops", "Ranges against each other on every flop", long_running=True),
    "library": Listing("cli.commands.library", "Save ranges by name, and list, show or delete them"),
    "serve": Listing("serve_command", "Open the workbench in a browser", long_running=True),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command line, by default the process's own, and return its exit status."""
    return run_program(COMMANDS, arguments)


if __name__ == "__main__":
    sys.exit(main())
