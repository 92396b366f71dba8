"""`rangewise hands` on one hand: finding it, showing it, and writing it as a spot."""

import os
from collections.abc import Iterable
from dataclasses import replace

from rangewise.betting.amounts import amount_text
from rangewise.cli.hand_listing import no_hand_error
from rangewise.cli.output import print_json, print_notes, print_status, print_text, print_view
from rangewise.errors import RangewiseError
from rangewise.histories.all_in import adjusted_results, pot_equities
from rangewise.histories.decision_point import DecisionPoint, decisions_of
from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import BadHand
from rangewise.textfiles import write_text
from rangewise.views.formatting import counted
from rangewise.views.hands import hand_view


def find_hand(hands: Iterable[PlayedHand | BadHand], hand_id: str | None, hero: str | None) -> PlayedHand:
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
                raise _several_hands(found, hand, wanted)
            found = found or hand
    matching = [bad for bad in errors if wanted in (None, (bad.id or "").lower())]
    if found is None:
        if matching or len(errors) == count:
            raise no_hand_error(matching or errors)
        unread = f" ({len(errors):,} could not be read)" if errors else ""
        raise RangewiseError(f"no hand has the id {hand_id!r}, of {counted(count, 'hand')}{unread}")
    for bad in matching:
        print_status(f"Left out: {bad}")
    if hero is not None:
        found.player(hero)
    return found


def _several_hands(first: PlayedHand, second: PlayedHand, wanted: str | None) -> RangewiseError:
    if wanted is None:
        return RangewiseError(f"there are several hands, so choose one with --id, such as --id {first.id}")
    places = " and ".join(f"{hand.file}, line {hand.line}" for hand in (first, second))
    return RangewiseError(f"two different hands have the id {first.id}: {places}")


def show_hand(hand: PlayedHand, hero: str | None, as_json: bool) -> None:
    equities = pot_equities(hand)
    if as_json:
        data = hand.to_dict()
        adjusted = adjusted_results(hand, equities)
        for player in data["players"]:
            player["all_in_adjusted"] = adjusted.get(player["name"], float(player["result"]))
        print_json(data)
    else:
        print_view(hand_view(hand, equities, hand.hero if hero is None else hero))
    print_notes(hand.notes)


def check_spot_path(path: str, force: bool, sources: list[str]) -> None:
    target = os.path.expanduser(path)  # noqa: PTH111 - Path.expanduser raises on an unknown user
    if path == "-" or not os.path.isfile(target):  # noqa: PTH113 - Path.is_file raises on a name that is too long
        return
    if os.path.realpath(target) in {os.path.realpath(os.path.expanduser(source)) for source in sources}:  # noqa: PTH111
        raise RangewiseError(f"--to-spot: {path} is the hand history itself")
    if not force:
        raise RangewiseError(f"--to-spot: {path} exists, and may hold your reads. Choose another name, or add --force.")


def write_spot(hand: PlayedHand, decision: int | None, hero: str | None, path: str, as_json: bool) -> None:
    from rangewise.histories.spot_text import spot_of, stand_in_text

    spot = spot_of(hand, decision, hero)
    point = DecisionPoint.at(hand, hero, decision)
    if path != "-":
        write_text(path, spot.to_toml())
        places = decisions_of(hand, point.hero.name)
        pot, price = (amount_text(amount, hand.currency) for amount in (point.pot, point.to_call))
        print_status(
            f"Wrote {path}: {point.hero.name}'s decision {places.index(point.place) + 1} of {len(places)}, "
            f"with {pot} in the pot and {price if point.to_call else 'nothing'} to call.\n"
            "Fill in its ranges and reads, then give it to `rangewise spot`."
        )
    if as_json:
        print_json(spot.to_dict())
    elif path == "-":
        print_text(spot.to_toml())
    print_notes([*hand.notes, stand_in_text(point)] if point.stand_in else hand.notes)
