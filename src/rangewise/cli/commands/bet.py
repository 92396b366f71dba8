"""`rangewise bet`"""

from typing import Any

import click

from rangewise.cli.options import RANGE_HELP
from rangewise.cli.parameters import text_argument, text_option
from rangewise.cli.stakes import deciding_options, print_decision
from rangewise.decisions.bets import bet

_CALLS_HELP = "The hands that call; the rest fold. A weight is how often: 'top_pair+, flush_draw:0.5'."


@click.command()
@text_argument("hero", "HERO", f"Your hand or range. {RANGE_HELP}")
@text_argument("villain", "VILLAIN", "The opponent's range before you bet.")
@text_option("--bet", "AMOUNT", "The chips that you add now.", required=True)
@text_option("--calls", "RANGE", _CALLS_HELP, required=True)
@deciding_options
def command(hero: str, villain: str, calls: str, **given: Any) -> None:
    """Whether to bet or shove, heads-up: how often it gets a fold, and what it gains over checking.

    For a raise, say with --put-in how much more the opponent has in.

    \b
    rangewise bet Jc9c '22+,AT+,KQ' --board 'Qc Tc 4s 2d' --pot 100 --bet 120 --calls 'top_pair+'
    rangewise bet A5s '*' --pot 1.5 --put-in 0.5,1 --bet 9.5 --calls '35%'
    """
    print_decision(bet, [hero, villain], [calls], **given)
