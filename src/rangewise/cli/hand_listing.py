"""`rangewise hands` over many hands. Rows are printed as they come, so a list of any length fits in memory."""

import json
import sys
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice

from rangewise.cli.output import print_notes, print_status, print_text, print_view
from rangewise.cli.progress import progress_bar
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.histories.hand import PlayedHand
from rangewise.histories.reader import as_game, hands_in_files, hands_in_text
from rangewise.histories.record import BadHand
from rangewise.histories.review import HandRow, Review
from rangewise.records import as_data
from rangewise.textfiles import read_stream
from rangewise.views.formatting import counted
from rangewise.views.hands import HandList, list_text, totals_table

_PAGE_ROWS = 500
_NAMES_KEPT = 1_000  # to suggest from when no hand has the hero


def hands_of(files: list[str], game: str | None, *, with_bar: bool) -> Generator[PlayedHand | BadHand, None, None]:
    if "-" in files:
        yield from as_game(_typed_hands(files), game)
        return
    with progress_bar("Reading") as progress:
        yield from hands_in_files(files, game, progress if with_bar else None)


def _typed_hands(files: list[str]) -> Iterator[PlayedHand | BadHand]:
    if len(files) > 1:
        raise RangewiseError("hands come from standard input or from files, not both")
    if sys.stdin is None:
        raise RangewiseError("standard input is closed")
    return hands_in_text(read_stream(sys.stdin.buffer, "standard input"), "standard input")


def list_hands(hands: Iterator[PlayedHand | BadHand], hero: str | None, *, with_rows: bool, as_json: bool) -> None:
    review = Review(hero)
    errors: list[BadHand] = []
    rows = _rows_of(_good_hands(hands, errors), review)
    first = next(rows)  # a refusal comes before any output
    rows = chain([first], rows)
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
        raise no_hand_error(errors)


def no_hand_error(errors: list[BadHand]) -> RangewiseError:
    if len(errors) == 1:
        return RangewiseError(str(errors[0]))
    return RangewiseError("\n  ".join(["no hand could be read:", *map(str, errors)]))


def _rows_of(hands: Iterable[PlayedHand], review: Review) -> Iterator[HandRow]:
    """A row for each hand or, when a hero is named, for each that they played."""
    names: set[str] = set()
    for hand in hands:
        row = review.add(hand)
        if row and (row.hero is not None or review.hero is None):
            yield row
        elif len(names) < _NAMES_KEPT:
            names.update(player.name for player in hand.players)
    if review.hero is not None and not review.totals:
        raise RangewiseError(f"no hand has a player {review.hero!r}.{did_you_mean(review.hero, names)}")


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
        print_view(totals_table(review.totals))
    else:
        print_text(counted(review.count, "hand"))


def _print_json(rows: Iterator[HandRow], review: Review, errors: list[BadHand]) -> None:
    sys.stdout.write('{\n  "hands": [')
    for place, row in enumerate(rows):
        sys.stdout.write(f"{',' if place else ''}\n    {json.dumps(as_data(row), allow_nan=False)}")
    rest = {
        "count": review.count,
        "totals": as_data(review.totals),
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
