"""The engine's exact equities for hands that are all known."""

from collections.abc import Sequence

import numpy as np

from rangewise.betting.pots import Pot
from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_index
from rangewise.cards.weights import HandWeights
from rangewise.engine.answers import answer
from rangewise.engine.options import Options
from rangewise.engine.question import Question
from rangewise.histories.record import HandPot


def exact_shares(game: Game, holes: dict[str, Cards], board: Cards, pots: Sequence[HandPot]) -> list[dict[str, float]]:
    """Each pot's equities by name. Every hand blocks cards, whether or not it can win the pot."""
    names = list(holes)
    ranges = tuple(HandWeights.from_hands(game, np.array([hand_index(hole)])) for hole in holes.values())
    seated = tuple(Pot(1.0, tuple(map(names.index, pot.players))) for pot in pots)
    question = Question(game, ranges, board, pots=seated if len(pots) > 1 else ())
    shares = answer(question, Options(method="exact")).pot_shares
    return [{names[seat]: float(shares[place, seat]) for seat in pot.seats} for place, pot in enumerate(seated)]
