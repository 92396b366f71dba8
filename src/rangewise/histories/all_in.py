"""All-in adjusted results, or Sklansky dollars: each pot shared out by equity when its money went in."""

from collections import defaultdict
from dataclasses import dataclass

from rangewise.cards.games import find_game
from rangewise.histories.cards_seen import BOARD_SIZES, read_cards
from rangewise.histories.record import HandRecord
from rangewise.histories.replay import claims_of, states_of


@dataclass(frozen=True)
class PotEquity:
    """A pot after its part of the rake, the street on which it was valued, and its players' equities there."""

    amount: float
    street: str
    equities: dict[str, float]


def adjusted_results(hand: HandRecord, pots: tuple[PotEquity, ...] | None = None) -> dict[str, float]:
    """The adjusted result of each player at an all-in showdown. It is empty for a hand with nothing to adjust."""
    winnings: dict[str, float] = defaultdict(float)
    for pot in pot_equities(hand) if pots is None else pots:
        for name, equity in pot.equities.items():
            winnings[name] += equity * pot.amount
    return {name: amount - float(hand.player(name).put_in) for name, amount in winnings.items()}


def lacks_cards(hand: HandRecord) -> bool:
    """Whether the hand has an all-in to adjust, but someone in it did not show."""
    return _is_all_in_early(hand) and not all(player.cards for player in hand.players if not player.folded)


def pot_equities(hand: HandRecord) -> tuple[PotEquity, ...]:
    """Every pot's exact equities, if money was all in before the river and every hand still in is known."""
    if not _is_all_in_early(hand) or lacks_cards(hand):
        return ()
    from rangewise.histories.exact_shares import exact_shares  # loads the engine and Lark

    streets = streets_valued(hand)
    game, board = find_game(hand.game), read_cards(hand.board)
    holes = {name: read_cards(hand.player(name).cards or "") for name in hand.pots[0].players}
    equities = {street: exact_shares(game, holes, board[: BOARD_SIZES[street]], hand.pots) for street in set(streets)}
    after_rake = (hand.pot - hand.rake) / hand.pot
    return tuple(
        PotEquity(float(pot.amount * after_rake), street, equities[street][place])
        for place, (pot, street) in enumerate(zip(hand.pots, streets, strict=True))
    )


def _is_all_in_early(hand: HandRecord) -> bool:
    return len(hand.pots[0].players) > 1 and hand.pot > 0 and streets_valued(hand)[0] != "river"


def streets_valued(hand: HandRecord) -> list[str]:
    """For each pot, the street on which it was settled who would contest it and for how much.

    That is when its last chip went in, or its last player folded: a later fold says something about the cards, so
    equity from before it would favour those who stayed. A pot with nobody all in is played out to the river.
    """
    all_in = {player.name for player in hand.players if player.all_in}
    if not all_in:
        return ["river"] * len(hand.pots)
    *before, final = (claims_of(hand, state) for state in states_of(hand))

    def settled_on(players: tuple[str, ...]) -> str:
        level, street = min(final[name] for name in players), "preflop"
        for action, claims in zip(hand.actions, before, strict=True):
            if action.kind == "fold" or (action.kind not in ("check", "return") and claims[action.player] < level):
                street = action.street
        return street

    return [settled_on(pot.players) if all_in.intersection(pot.players) else "river" for pot in hand.pots]
