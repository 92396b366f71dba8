"""`rangewise bet`"""

from typing import Annotated

import typer

from rangewise.betting.amounts import parse_amount
from rangewise.cli.options import RANGE_HELP, Board, Dead, Effort, Json, Language, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.stakes import By, Pot, Stakes, is_by_hand, print_decision

_CALLS_HELP = "The hands that call; the rest fold. A weight is how often: 'top_pair+, flush_draw:0.5'."


def command(
    hero: Annotated[str, typer.Argument(metavar="HERO", help=f"Your hand or range. {RANGE_HELP}")],
    villain: Annotated[str, typer.Argument(metavar="VILLAIN", help="The opponent's range before you bet.")],
    *,
    pot: Pot,
    size: Annotated[str, text_option("--bet", "AMOUNT", "The chips that you add now.")],
    calls: Annotated[str, text_option("--calls", "RANGE", _CALLS_HELP)],
    stakes: Stakes,
    board: Board = None,
    dead: Dead = None,
    by: By = None,
    language: Language,
    effort: Effort,
    as_json: Json = False,
) -> None:
    """Whether to bet or shove, heads-up: how often it gets a fold, and what it gains over checking.

    For a raise, say with --put-in how much more the opponent has in.

    \b
    rangewise bet Jc9c '22+,AT+,KQ' --board 'Qc Tc 4s 2d' --pot 100 --bet 120 --calls 'top_pair+'
    rangewise bet A5s '*' --pot 1.5 --put-in 0.5,1 --bet 9.5 --calls '35%'
    """
    from rangewise.decisions.bets import bet

    by_hand = is_by_hand(by)
    money = {"pot": parse_amount(pot, "--pot"), "bet": parse_amount(size, "--bet")}
    keywords = {**money, **stakes.keywords(2), **language.keywords()}
    own, opposing, calling = language.ranges([hero, villain, calls], board)
    with progress_bar() as progress:
        decision = bet(own, opposing, calls=calling, board=board, dead=dead, **keywords, **effort.keywords(progress))
    print_decision(decision, by_hand=by_hand, as_json=as_json)
