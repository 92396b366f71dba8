"""`rangewise call`"""

from typing import Any

import click

from rangewise.betting.amounts import parse_amount
from rangewise.cli.options import (
    RANGE_HELP,
    Effort,
    Language,
    board_option,
    dead_option,
    effort_options,
    json_flag,
    language_options,
)
from rangewise.cli.parameters import text_argument, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.stakes import Stakes, by_option, is_by_hand, pot_option, print_decision, stakes_options
from rangewise.decisions.calls import call


@click.command()
@text_argument("hero", "HERO", f"Your hand or range. {RANGE_HELP}")
@text_argument("villains", "VILLAIN...", "The range of each opponent still in.")
@pot_option
@text_option("--to-call", "AMOUNT", "What the call costs you.", required=True)
@stakes_options
@board_option
@dead_option
@by_option
@language_options
@effort_options
@json_flag
def command(
    hero: str,
    villains: tuple[str, ...],
    pot: str,
    to_call: str,
    stakes: Stakes,
    board: str | None,
    dead: str | None,
    by: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Whether to call: your equity, the equity that the price needs, and what the call is worth.

    \b
    rangewise call 22 'AA,KK,AK' --pot 133 --to-call 70
    rangewise call QsQh 'AKs,99' 'JJ,AcAd' --board 9c7c2d3h --pot 170 --to-call 100 --put-in 0,40,100
    """
    by_hand = is_by_hand(by)
    money: dict[str, Any] = {"pot": parse_amount(pot, "--pot"), "to_call": parse_amount(to_call, "--to-call")}
    keywords = {**money, **stakes.keywords(1 + len(villains)), **language.keywords()}
    own, *opposing = language.ranges([hero, *villains], board)
    with progress_bar() as progress:
        decision = call(own, *opposing, board=board, dead=dead, **keywords, **effort.keywords(progress))
    print_decision(decision, by_hand=by_hand, as_json=as_json)
