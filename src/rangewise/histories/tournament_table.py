"""The [tournament] table of a spot that is made from a played hand."""

from collections.abc import Mapping
from typing import Any

from rangewise.betting.amounts import ZERO
from rangewise.errors import Message, Option, RangewiseError
from rangewise.histories.record import HandRecord
from rangewise.histories.replay import DecisionPoint
from rangewise.spots.toml_index import KeyPath
from rangewise.tournament.state import Tournament

_STACKS = "What each has behind at the decision."
_PAYOUTS = """FILL IN the prizes still to be won, and take away the #, for the verdict in prize money.
payouts = "1000, 600, 3-6: 200\""""
_OTHERS = """If more players are left at other tables, give how many and the chips that they hold between them.
others = [40, 500000]"""
_BOUNTY_PAID = """In a progressive event, where a knockout pays half of a bounty, take away the #.
bounty_paid = 0.5"""


def has_tournament_table(hand: HandRecord) -> bool:
    return hand.tournament and all(player.stack is not None for player in hand.players)


def tournament_table(
    point: DecisionPoint, given: Mapping[str, Any], comments: dict[KeyPath, str], plays_out: bool
) -> dict[str, Any] | None:
    """`given` has the keys that a history cannot tell. `comments` gains those of the table."""
    hand = point.hand
    if not has_tournament_table(hand):
        if given:
            problem = "does not give every stack" if hand.tournament else "is not from a tournament"
            raise RangewiseError(Message(Option(next(iter(given))), f" cannot be used, as hand {hand.id} {problem}"))
        return None
    stacks = {player.name: point.behind(player.name) for player in hand.players}
    if plays_out:  # the moves stop at the effective stack, so the rest of a larger bet is still behind
        [opponent], hero = point.opponents, point.hero.name
        stacks[opponent] += max(point.claims[opponent] - point.claims[hero] - point.to_call, ZERO)
    bounties: Any = {player.name: player.bounty for player in hand.players if player.bounty} or None
    payouts = others = paid = None
    if "payouts" in given:  # checked here, so that an error names the option and not a line of the spot
        checked = Tournament(stacks.values(), **given)  # type: ignore[arg-type]
        payouts = given["payouts"] if isinstance(given["payouts"], str) else list(checked.payouts)
        if "bounties" in given:
            bounties = dict(zip(stacks, checked.bounties, strict=True))
        others = checked.others and [*checked.others][: 3 if checked.others.bounties else 2]
        paid = checked.bounty_paid if "bounty_paid" in given else None
    elif given:
        raise RangewiseError(Message(Option(next(iter(given))), " needs ", Option("payouts")))
    hints = (
        [_PAYOUTS] * (payouts is None)
        + [_OTHERS] * (others is None)
        + [_BOUNTY_PAID] * (bool(bounties) and paid is None)
    )
    comments["tournament", "stacks"] = "\n".join([*hints, _STACKS])
    return {"payouts": payouts, "others": others, "bounty_paid": paid, "stacks": stacks, "bounties": bounties}


def tournament_notes(hand: HandRecord, given: Mapping[str, Any]) -> list[str]:
    """What had to be taken for granted."""
    if not has_tournament_table(hand):
        return []
    if "payouts" not in given:
        return [Message("This is a tournament hand. For its verdict in prize money, give ", Option("payouts"), ".")]
    notes: list[str] = []
    if given.get("others") is None:
        alone = f"The {len(hand.players)} players at this table are taken to be all who are left."
        notes.append(Message(alone, " If there are more, give ", Option("others"), "."))
    if "bounty_paid" not in given and ("bounties" in given or any(player.bounty for player in hand.players)):
        whole = "A knockout is taken to pay the whole bounty. In a progressive event, give "
        notes.append(Message(whole, Option("bounty_paid", "0.5"), "."))
    return notes
