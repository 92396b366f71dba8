"""`rangewise bet`"""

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
from rangewise.decisions.bets import bet

_CALLS_HELP = "The hands that call; the rest fold. A weight is how often: 'top_pair+, flush_draw:0.5'."


@click.command()
@text_argument("hero", "HERO", f"Your hand or range. {RANGE_HELP}")
@text_argument("villain", "VILLAIN", "The opponent's range before you bet.")
@pot_option
@text_option("--bet", "AMOUNT", "The chips that you add now.", name="size", required=True)
@text_option("--calls", "RANGE", _CALLS_HELP, required=True)
@stakes_options
@board_option
@dead_option
@by_option
@language_options
@effort_options
@json_flag
def command(
    hero: str,
    villain: str,
    pot: str,
    size: str,
    calls: str,
    stakes: Stakes,
    board: str | None,
    dead: str | None,
    by: str | None,
    language: Language,
    effort: Effort,
    as_json: bool,
) -> None:
    """Whether to bet or shove, heads-up: how often it gets a fold, and what it gains over checking.

    For a raise, say with --put-in how much more the opponent has in.

    \b
    rangewise bet Jc9c '22+,AT+,KQ' --board 'Qc Tc 4s 2d' --pot 100 --bet 120 --calls 'top_pair+'
    rangewise bet A5s '*' --pot 1.5 --put-in 0.5,1 --bet 9.5 --calls '35%'
    """
    by_hand = is_by_hand(by)
    money = {"pot": parse_amount(pot, "--pot"), "bet": parse_amount(size, "--bet")}
    keywords = {**money, **stakes.keywords(2), **language.keywords()}
    own, opposing, calling = language.ranges([hero, villain, calls], board)
    with progress_bar() as progress:
        decision = bet(own, opposing, calls=calling, board=board, dead=dead, **keywords, **effort.keywords(progress))
    print_decision(decision, by_hand=by_hand, as_json=as_json)
