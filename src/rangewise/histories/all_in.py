"""All-in adjusted results, or Sklansky dollars: each pot shared out by equity when its money went in."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from rangewise.betting.amounts import ZERO
from rangewise.cards.games import find_game
from rangewise.histories.cards_seen import BOARD_SIZES, read_cards
from rangewise.histories.hand import HandPot, PlayedHand
from rangewise.histories.pots import stakes_after


@dataclass(frozen=True)
class PotEquity:
    """A pot after its part of the rake, the street on which it was valued, and its players' equities there."""

    amount: float
    street: str
    equities: dict[str, float]


def adjusted_results(hand: PlayedHand, pots: tuple[PotEquity, ...] | None = None) -> dict[str, float]:
    """The adjusted result of each player at an all-in showdown. It is empty for a hand with nothing to adjust."""
    winnings: dict[str, float] = defaultdict(float)
    for pot in pot_equities(hand) if pots is None else pots:
        for name, equity in pot.equities.items():
            winnings[name] += equity * pot.amount
    return {name: amount - float(hand.player(name).put_in) for name, amount in winnings.items()}


def lacks_cards(hand: PlayedHand) -> bool:
    """Whether the hand has an all-in to adjust, but someone in it did not show."""
    return _is_all_in_early(hand) and not all(player.cards for player in hand.players if not player.folded)


def pot_equities(hand: PlayedHand) -> tuple[PotEquity, ...]:
    """Every pot's exact equities, if money was all in before the river and every hand still in is known."""
    if not _is_all_in_early(hand) or lacks_cards(hand):
        return ()
    streets = streets_valued(hand)
    equities = {street: _equities(hand, street) for street in set(streets)}
    after_rake = (hand.pot - hand.rake) / hand.pot
    return tuple(
        PotEquity(float(pot.amount * after_rake), street, equities[street][place])
        for place, (pot, street) in enumerate(zip(hand.pots, streets, strict=True))
    )


def _is_all_in_early(hand: PlayedHand) -> bool:
    return len(hand.pots[0].players) > 1 and hand.pot > 0 and streets_valued(hand)[0] != "river"


def streets_valued(hand: PlayedHand) -> list[str]:
    """For each pot, the street on which it was settled who would contest it and for how much.

    That is when its last chip went in, or its last player folded: a later fold says something about the cards, so
    equity from before it would favour those who stayed. A pot with nobody all in is played out to the river.
    """
    all_in = {player.name for player in hand.players if player.all_in}
    final = stakes_after(hand.actions) if all_in else {}
    return [_street_settled(hand, pot, final) if all_in.intersection(pot.players) else "river" for pot in hand.pots]


def _street_settled(hand: PlayedHand, pot: HandPot, final: dict[str, Decimal]) -> str:
    level = min(final.get(name, ZERO) for name in pot.players)
    street = "preflop"
    for place, action in enumerate(hand.actions):
        if action.street == street or action.kind in ("check", "return"):
            continue
        if action.kind == "fold" or stakes_after(hand.actions[:place]).get(action.player, ZERO) < level:
            street = action.street
    return street


def _equities(hand: PlayedHand, street: str) -> list[dict[str, float]]:
    """Each pot's equities on that street. Everyone still in blocks cards, whether or not they can win the pot."""
    import numpy as np

    from rangewise.betting.pots import Pot
    from rangewise.cards.hands import hand_index
    from rangewise.cards.weights import HandWeights
    from rangewise.engine.answers import answer
    from rangewise.engine.options import Options
    from rangewise.engine.question import Question

    game = find_game(hand.game)
    names = hand.pots[0].players
    holes = [read_cards(hand.player(name).cards or "") for name in names]
    ranges = tuple(HandWeights.from_hands(game, np.array([hand_index(hole)])) for hole in holes)
    pots = tuple(Pot(1.0, tuple(map(names.index, pot.players))) for pot in hand.pots)
    board = read_cards(hand.board)[: BOARD_SIZES[street]]
    question = Question(game, ranges, board, pots=pots if len(pots) > 1 else ())
    shares = answer(question, Options(method="exact")).pot_shares
    return [{names[seat]: float(shares[place, seat]) for seat in pot.seats} for place, pot in enumerate(pots)]
