"""`rangewise call`"""

from typing import Annotated, Any

import typer

from rangewise.betting.amounts import parse_amount
from rangewise.cli.options import RANGE_HELP, Board, Dead, Effort, Json, Language, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.stakes import By, Pot, Stakes, is_by_hand, print_decision


def command(
    hero: Annotated[str, typer.Argument(metavar="HERO", help=f"Your hand or range. {RANGE_HELP}")],
    villains: Annotated[list[str], typer.Argument(metavar="VILLAIN...", help="The range of each opponent still in.")],
    *,
    pot: Pot,
    to_call: Annotated[str, text_option("--to-call", "AMOUNT", "What the call costs you.")],
    stakes: Stakes,
    board: Board = None,
    dead: Dead = None,
    by: By = None,
    language: Language,
    effort: Effort,
    as_json: Json = False,
) -> None:
    """Whether to call: your equity, the equity that the price needs, and what the call is worth.

    \b
    rangewise call 22 'AA,KK,AK' --pot 133 --to-call 70
    rangewise call QsQh 'AKs,99' 'JJ,AcAd' --board 9c7c2d3h --pot 170 --to-call 100 --put-in 0,40,100
    """
    from rangewise.decisions.calls import call

    by_hand = is_by_hand(by)
    money: dict[str, Any] = {"pot": parse_amount(pot, "--pot"), "to_call": parse_amount(to_call, "--to-call")}
    keywords = {**money, **stakes.keywords(1 + len(villains)), **language.keywords()}
    own, *opposing = language.ranges([hero, *villains], board)
    with progress_bar() as progress:
        decision = call(own, *opposing, board=board, dead=dead, **keywords, **effort.keywords(progress))
    print_decision(decision, by_hand=by_hand, as_json=as_json)
