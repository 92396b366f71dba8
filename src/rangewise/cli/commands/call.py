"""`rangewise call`"""

from typing import Any

import click

from rangewise.cli.options import RANGE_HELP
from rangewise.cli.parameters import text_argument, text_option
from rangewise.cli.stakes import deciding_options, print_decision
from rangewise.decisions.calls import call


@click.command()
@text_argument("hero", "HERO", f"Your hand or range. {RANGE_HELP}")
@text_argument("villains", "VILLAIN...", "The range of each opponent still in.")
@text_option("--to-call", "AMOUNT", "What the call costs you.", required=True)
@deciding_options
def command(hero: str, villains: tuple[str, ...], **given: Any) -> None:
    """Whether to call: your equity, the equity that the price needs, and what the call is worth.

    \b
    rangewise call 22 'AA,KK,AK' --pot 133 --to-call 70
    rangewise call QsQh 'AKs,99' 'JJ,AcAd' --board 9c7c2d3h --pot 170 --to-call 100 --put-in 0,40,100
    rangewise call 15% 10% --hand 9h8h --board KhTh4s2d --pot 42 --to-call 14 --stack 100 --position second
    rangewise call AKo '*' --pot 4200 --to-call 2800 --stacks 2800,0,1500,5500 --payouts 50,30,20
    """
    print_decision(call, [hero, *villains], **given)
