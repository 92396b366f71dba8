"""`rangewise hands`"""

import sys
from contextlib import closing

import click

from rangewise.cli import hand_listing, one_hand, options
from rangewise.cli.parameters import flag, parse_count, text_argument, text_option
from rangewise.errors import RangewiseError

_FILES_HELP = "PokerStars, GGPoker, PHH or OHH files, folders of them, or - for standard input."
_DECISION_HELP = "With --to-spot: which of the hero's decisions, as --id numbers them. The last unless given."
_GAME_HELP = "The game, where a history cannot name it: shortdeck-trips."


@click.command()
@text_argument("files", "FILE...", _FILES_HELP)
@text_option("--id", "ID", "Show this one hand.", name="hand_id")
@text_option("--to-spot", "FILE", "Write the hand as a spot file; - prints it.")
@text_option("--decision", "N", _DECISION_HELP)
@flag("--force", "Let --to-spot replace a file.")
@text_option("--hero", "NAME", "Follow this player, not the history's owner.")
@flag("--totals", "Print only the totals, not every hand.")
@text_option("--game", "GAME", _GAME_HELP)
@options.json_flag
def command(
    files: tuple[str, ...],
    hand_id: str | None,
    to_spot: str | None,
    decision: str | None,
    force: bool,
    hero: str | None,
    totals: bool,
    game: str | None,
    as_json: bool,
) -> None:
    """List played hands, with the real result beside the all-in adjusted one, or turn a hand into a spot.

    \b
    rangewise hands session.txt
    rangewise hands histories/ --totals
    rangewise hands session.txt --id 2501 --to-spot river.toml
    """
    if to_spot is None and (decision is not None or force):
        raise RangewiseError(f"{'--force' if force else '--decision'} applies only with --to-spot")
    if totals and (hand_id is not None or to_spot is not None):
        raise RangewiseError("--totals is for many hands, so it does not go with --id or --to-spot")
    number = None if decision is None else parse_count(decision, "--decision")

    # Rows that scroll past show progress themselves.
    with_bar = totals or hand_id is not None or not sys.stdout.isatty()
    with closing(hand_listing.hands_of(list(files), game, with_bar=with_bar)) as hands:
        if to_spot is not None:
            one_hand.check_spot_path(to_spot, force, list(files))
            one_hand.write_spot(one_hand.find_hand(hands, hand_id, hero), number, hero, to_spot, as_json)
        elif hand_id is not None:
            one_hand.show_hand(one_hand.find_hand(hands, hand_id, hero), hero, as_json)
        else:
            hand_listing.list_hands(hands, hero, with_rows=not totals, as_json=as_json)
