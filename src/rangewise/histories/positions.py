"""Positions at the table, which stand in for the hashes that some sites give as opponents' names."""

import re
from dataclasses import replace

from rangewise.betting.positions import positions_before_the_blinds
from rangewise.histories.record import HandRecord

_HASH = re.compile(r"[0-9a-f]{5,8}|[0-9a-f]{16,}|[A-Za-z0-9+/]{22}={0,2}")


def positions_of(hand: HandRecord) -> dict[str, str]:
    """Each player's position by name, such as "CO". With no blind to place the button, it is their seat's number."""
    ring = [player.name for player in sorted(hand.players, key=lambda player: player.seat)]
    posted = {
        kind: [post.player for post in hand.actions if post.kind == kind] for kind in ("small blind", "big blind")
    }
    if small := posted["small blind"][:1]:
        last, names = ring[(ring.index(small[0]) + 1) % len(ring)], ["BB", "SB"]
    elif big := posted["big blind"]:
        last, names = big[0], ["BB"]
    elif button := [post.player for post in hand.actions if post.kind == "blind"]:  # as in short deck
        last, names = button[0], []
    else:
        return {player.name: f"Seat {player.seat}" for player in hand.players}
    names += reversed(positions_before_the_blinds(len(ring) - len(names)))
    return {ring[ring.index(last) - back]: position for back, position in enumerate(names)}


def labels_of(hand: HandRecord, hero: str | None) -> dict[str, str]:
    """What to call each player: their name, or their position where all but one of the names are hashes."""
    names = {player.name: player.name for player in hand.players}
    hashes = [name for name in names if _HASH.fullmatch(name)]
    if len(hashes) < len(names) - 1 or not any(map(str.isdigit, "".join(hashes))):
        return names
    positions = positions_of(hand)
    labels = names | {name: positions[name] for name in hashes if name not in (hero, hand.hero)}
    return labels if len(set(labels.values())) == len(names) else names


def relabelled(hand: HandRecord, labels: dict[str, str]) -> HandRecord:
    """The hand with each player called by their label, for words and spots."""
    return replace(
        hand,
        players=tuple(replace(player, name=labels[player.name]) for player in hand.players),
        actions=tuple(replace(action, player=labels[action.player]) for action in hand.actions),
        pots=tuple(replace(pot, players=tuple(labels[name] for name in pot.players)) for pot in hand.pots),
    )
