"""`rangewise hands`. Rows are printed as they come, so a list of any length fits in memory."""

import json
import os
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import click

from rangewise.betting.amounts import AmountReader, amount_text
from rangewise.cli import options
from rangewise.cli.output import print_file, print_json, print_notes, print_status, print_text, print_view
from rangewise.cli.parameters import flag, parse_count, text_argument, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.tournament_options import PrizeFlags, prize_options
from rangewise.errors import RangewiseError
from rangewise.histories.all_in import adjusted_results
from rangewise.histories.hand import PlayedHand
from rangewise.histories.reader import hands_in_files, hands_in_text
from rangewise.histories.record import BadHand
from rangewise.histories.replay import DecisionPoint, decisions_of
from rangewise.histories.review import HandRow, Review
from rangewise.records import as_data
from rangewise.textfiles import as_path, read_stream, write_text
from rangewise.views.formatting import counted
from rangewise.views.hands import HandList, hand_view, list_text, totals_table

_FILES_HELP = "PokerStars, GGPoker, PHH or OHH files, folders of them, or - for standard input."
_DECISION_HELP = "With --to-spot: which of the hero's decisions, as --id numbers them. The last unless given."
_GAME_HELP = "The game, where a history cannot name it: shortdeck-trips."
_PAGE_ROWS = 500


@click.command()
@text_argument("files", "FILE...", _FILES_HELP)
@text_option("--id", "ID", "Show this one hand.", name="hand_id")
@text_option("--to-spot", "FILE", "Write the hand as a spot file; - prints it.")
@text_option("--decision", "N", _DECISION_HELP)
@text_option("--range", "RANGE", "With --to-spot: your starting range, to play the hand out.", name="own_range")
@text_option("--against", "RANGE", "With --to-spot: the opponent's starting range.")
@text_option("--calls", "RANGE", "With --to-spot: the hands with which each opponent calls your bet or raise.")
@prize_options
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
    own_range: str | None,
    against: str | None,
    calls: str | None,
    prizes: PrizeFlags,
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
    rangewise hands session.txt --id 2501 --to-spot turn.toml --decision 3 --range 15% --against 25%
    rangewise hands bubble.txt --id 7001 --to-spot bubble.toml --against 60% --payouts 45,27,18
    """
    for_spot = {"--force": force or None, "--decision": decision, "--range": own_range, "--against": against}
    for_prizes = prizes.keywords(AmountReader())
    for_spot |= {"--calls": calls, "--payouts": prizes.payouts}
    for name in (name for name, given in for_spot.items() if given is not None and to_spot is None):
        raise RangewiseError(f"{name} applies only with --to-spot")
    if totals and (hand_id is not None or to_spot is not None):
        raise RangewiseError("--totals is for many hands, so it does not go with --id or --to-spot")
    number = None if decision is None else parse_count(decision, "--decision")

    # Rows that scroll past show progress themselves.
    with_bar = totals or hand_id is not None or not sys.stdout.isatty()
    with closing(_hands_of(files, game, with_bar=with_bar)) as hands:
        if to_spot is not None:
            _check_spot_path(to_spot, force, files)
            _write_spot(
                _find_hand(hands, hand_id, hero),
                number,
                hero,
                (own_range, against, calls),
                for_prizes,
                to_spot,
                as_json,
            )
        elif hand_id is not None:
            _show_hand(_find_hand(hands, hand_id, hero), hero, as_json)
        else:
            _list_hands(hands, hero, with_rows=not totals, as_json=as_json)


def _hands_of(
    files: tuple[str, ...], game: str | None, *, with_bar: bool
) -> Generator[PlayedHand | BadHand, None, None]:
    if "-" not in files:
        with progress_bar("Reading") as progress:
            yield from hands_in_files(files, game, progress if with_bar else None)
    elif len(files) > 1:
        raise RangewiseError("hands come from standard input or from files, not both")
    elif sys.stdin is None:
        raise RangewiseError("standard input is closed")
    else:
        text = read_stream(sys.stdin.buffer, "standard input")
        yield from hands_in_text(text, "standard input", game)


def _list_hands(hands: Iterator[PlayedHand | BadHand], hero: str | None, *, with_rows: bool, as_json: bool) -> None:
    review = Review(hero)
    errors: list[BadHand] = []
    rows = review.rows(_good_hands(hands, errors))
    rows = chain([next(rows)], rows)  # so that a refusal comes before any output
    if not with_rows:
        for _ in rows:
            pass
    if as_json:
        _print_json(rows, review, errors)
    else:
        _print_tables(rows, review)
    print_notes(_notes_of(review, errors))


def _good_hands(hands: Iterable[PlayedHand | BadHand], errors: list[BadHand]) -> Iterator[PlayedHand]:
    """Bad hands are reported as they come, once there is a good one. With none, they make up the error."""
    reported = 0
    any_good = False
    for hand in hands:
        if isinstance(hand, BadHand):
            errors.append(hand)
        else:
            any_good = True
        if any_good:
            for bad in errors[reported:]:
                print_status(f"Left out: {bad}")
            reported = len(errors)
        if isinstance(hand, PlayedHand):
            print_notes(f"{hand.file}, hand {hand.id}: {note}" for note in hand.notes)
            yield hand
    if not any_good:
        raise _no_hand_error(errors)


def _no_hand_error(errors: list[BadHand]) -> RangewiseError:
    heading = ["no hand could be read:"] if len(errors) != 1 else []
    return RangewiseError("\n  ".join([*heading, *map(str, errors)]))


def _print_tables(rows: Iterator[HandRow], review: Review) -> None:
    page = list(islice(rows, _PAGE_ROWS))
    listed = bool(page)
    if 0 < len(page) < _PAGE_ROWS:
        print_view(HandList(page))
        page = []
    while page:
        print_text(list_text(page))
        page = list(islice(rows, _PAGE_ROWS))
    if listed:
        print_text("")
    if review.totals:
        print_view(totals_table(review.totals.values()))
    else:
        print_text(counted(review.count, "hand"))


def _print_json(rows: Iterator[HandRow], review: Review, errors: list[BadHand]) -> None:
    sys.stdout.write('{\n  "hands": [')
    for place, row in enumerate(rows):
        sys.stdout.write(f"{',' if place else ''}\n    {json.dumps(as_data(row), allow_nan=False)}")
    rest = {
        "count": review.count,
        "totals": as_data(tuple(review.totals.values())),
        "errors": as_data(tuple(errors)),
        "notes": _notes_of(review, errors),
    }
    print("\n  ],", json.dumps(rest, indent=2, allow_nan=False).removeprefix("{"), sep="")


def _notes_of(review: Review, errors: list[BadHand]) -> list[str]:
    files = sum(bad.line is None for bad in errors)
    if review.hero is None:
        no_hero = "The totals leave out {} with no owner named. --hero NAME follows a player."
    else:
        no_hero = "Left out {} that {hero} did not play."
    notes = (
        (len(errors) - files, "hand", "Left out {} that could not be read."),
        (files, "file", "Left out {}, or the end of one, that could not be read."),
        (review.repeats, "repeat", "Left out {}: each hand counts once."),
        (review.without_hero, "hand", no_hero),
        (review.unshown_all_ins, "all-in", "The real result stands for {} in which a hand was not shown."),
    )
    return [text.format(counted(count, noun), hero=review.hero) for count, noun, text in notes if count]


def _find_hand(hands: Iterable[PlayedHand | BadHand], hand_id: str | None, hero: str | None) -> PlayedHand:
    """The hand with that id or, given none, the only hand."""
    wanted = None if hand_id is None else hand_id.strip().lstrip("#").lower()
    found: PlayedHand | None = None
    errors: list[BadHand] = []
    count = 0
    for hand in hands:
        count += 1
        if isinstance(hand, BadHand):
            errors.append(hand)
        elif wanted in (None, hand.id.lower()):
            if found is not None and replace(hand, file=found.file, line=found.line, notes=found.notes) != found:
                if wanted is None:
                    raise RangewiseError(f"there are several hands, so choose one with --id, such as --id {found.id}")
                places = " and ".join(f"{each.file}, line {each.line}" for each in (found, hand))
                raise RangewiseError(f"two different hands have the id {found.id}: {places}")
            found = found or hand
    matching = [bad for bad in errors if wanted in (None, (bad.id or "").lower())]
    if found is None:
        if matching or len(errors) == count:
            raise _no_hand_error(matching or errors)
        unread = f" ({len(errors):,} could not be read)" if errors else ""
        raise RangewiseError(f"no hand has the id {hand_id!r}, of {counted(count, 'hand')}{unread}")
    for bad in matching:
        print_status(f"Left out: {bad}")
    if hero is not None:
        found.player(hero)
    return found


def _show_hand(hand: PlayedHand, hero: str | None, as_json: bool) -> None:
    if as_json:
        data = hand.to_dict()
        adjusted = adjusted_results(hand)
        for player in data["players"]:
            player["all_in_adjusted"] = adjusted.get(player["name"], float(player["result"]))
        print_json(data)
    else:
        print_view(hand_view(hand, hand.hero if hero is None else hero))
    print_notes(hand.notes)


def _check_spot_path(path: str, force: bool, sources: tuple[str, ...]) -> None:
    if path == "-" or not os.path.isfile(as_path(path)):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        return
    if os.path.realpath(as_path(path)) in {os.path.realpath(as_path(source)) for source in sources}:
        raise RangewiseError(f"--to-spot: {path} is the hand history itself")
    if not force:
        raise RangewiseError(f"--to-spot: {path} exists, and may hold your reads. Choose another name, or add --force.")


def _write_spot(
    hand: PlayedHand,
    decision: int | None,
    hero: str | None,
    ranges: tuple[str | None, ...],
    prizes: dict[str, Any],
    path: str,
    as_json: bool,
) -> None:
    from rangewise.histories.tournament_table import tournament_notes

    own_range, against, calls = (text and options.Language(hand.game).range(text) for text in ranges)
    spot = hand.to_spot(decision, hero=hero, range=own_range, against=against, calls=calls, **prizes)
    point = DecisionPoint.at(hand, hero, decision)
    if path != "-":
        write_text(path, spot.to_toml())
        places = decisions_of(hand, point.hero.name)
        pot, price = (amount_text(amount, hand.currency) for amount in (point.pot, point.to_call))
        print_status(
            f"Wrote {path}: {point.hero.name}'s decision {places.index(point.place) + 1} of {len(places)}, "
            f"with {pot} in the pot and {price if point.to_call else 'nothing'} to call.\n"
            f"Fill in {'any' if against or calls else 'its ranges and'} reads, then give it to `rangewise spot`."
        )
    if as_json:
        print_json(spot.to_dict())
    elif path == "-":
        print_file(spot.to_toml())
    print_notes([*hand.notes, *tournament_notes(hand, prizes)])
