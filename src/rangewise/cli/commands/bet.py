"""`rangewise bet`"""

from typing import Any

import click

from rangewise.cli.options import RANGE_HELP
from rangewise.cli.parameters import text_argument, text_option
from rangewise.cli.stakes import deciding_options, print_decision
from rangewise.decisions.weigh_bet import bet

_BET_HELP = "The chips that you add now, or a share of the pot. Several give a row each: 33%,75%,150%."
_CALLS_HELP = (
    "The hands that call; the rest fold: 'top_pair+, flush_draw:0.5' or 'strongest 50%'. "
    "Give it once, or once for each size, or once for each opponent. With --stack it may be left to the solver."
)
_COMPARE_HELP = "What the gain is measured against: check, call, fold, or the best of them (the default)."


@click.command()
@text_argument("hero", "HERO", f"Your hand or range. {RANGE_HELP}")
@text_argument("villains", "VILLAIN...", "Each opponent's range before you bet.")
@text_option("--bet", "SIZES", _BET_HELP, required=True, multiple=True)
@text_option("--calls", "RANGE", _CALLS_HELP, multiple=True)
@text_option("--compare-with", "MOVE", _COMPARE_HELP, default="best")
@deciding_options
def command(hero: str, villains: tuple[str, ...], calls: tuple[str, ...], **given: Any) -> None:
    """Whether to bet or shove: how often it gets a fold, and what it gains over checking.

    For a raise, say with --put-in how much more the opponent has in.

    \b
    rangewise bet Jc9c '22+,AT+,KQ' --board 'Qc Tc 4s 2d' --pot 100 --bet 120 --calls 'top_pair+'
    rangewise bet A5s '*' --pot 1.5 --put-in 0.5,1 --bet 9.5 --calls '35%' --compare-with fold
    rangewise bet A5s '*' '*' --pot 300 --put-in 0,100,200 --bet allin --calls 10% --calls 20% \\
        --stacks 2000,3900,1300,6000 --payouts 50,30,20
    """
    print_decision(bet, [hero, *villains], calls, **given)
