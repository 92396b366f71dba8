"""Small seeded questions, each in the brute force's terms and in the engine's."""

import random
from itertools import permutations
from typing import NamedTuple

import numpy as np

import brute_force
from rangewise.betting.pots import Pot
from rangewise.cards.deck import parse_cards
from rangewise.cards.games import GAMES
from rangewise.cards.hands import hand_index
from rangewise.cards.weights import HandWeights
from rangewise.engine.question import Question


class Case(NamedTuple):
    game: str
    ranges: list
    board: tuple = ()
    dead: tuple = ()

    def question(self, pots=()):
        ranges = tuple(hand_weights(hands, self.game) for hands in self.ranges)
        pots = tuple(Pot(amount, seats) for amount, seats in pots)
        return Question(GAMES[self.game], ranges, parse_cards(self.board), parse_cards(self.dead), pots=pots)

    def truth(self, seats=None):
        return brute_force.equity(self.ranges, self.board, self.dead, self.game, seats)


def index_of(hand):
    return hand_index(parse_cards(hand))


def hand_weights(hands, game):
    by_index = sorted((index_of(hand), weight) for hand, weight in hands.items())
    indices, weights = zip(*by_index, strict=True)
    return HandWeights.from_hands(GAMES[game], np.array(indices), np.array(weights, dtype=float))


def random_case(seed, game, players, board_cards=4, hands=4, alike=""):
    """Hands come from few ranks, so that clashes, ties and lows are common. The suits in `alike` are treated alike."""
    draw = random.Random(f"{seed} {game} {players}")
    size, deck = GAMES[game].hole_cards, brute_force.deck(game)
    while True:
        ranks = draw.sample(sorted({card[0] for card in deck}), min(9, 2 + players * size // 3))
        ranks += list("A23") if "hilo" in game else []
        pool = [card for card in deck if card[0] in ranks]
        shown = [card for card in deck if card[1] not in alike]
        shown = [card for card in shown if card[0] in "A2345678" or "hilo" not in game or draw.random() < 0.4]
        *board, dead = draw.sample(shown, board_cards + 1)
        ranges = [
            _with_images([(draw.sample(pool, size), draw.choice([1, 0.5, draw.random()])) for _ in range(hands)], alike)
            for _ in range(players)
        ]
        if draw.random() < 0.5:
            ranges[0] |= dict(list(ranges[1].items())[: len(ranges[1]) if alike else 2])  # identical hands
        case = Case(game, ranges, tuple(board), (dead,) * (seed % 2))
        if next(brute_force.deals(case.ranges, [case.board], case.dead, game), None):
            return case


def _with_images(weighted_hands, alike):
    renamings = [str.maketrans(alike, "".join(order)) for order in permutations(alike)]
    return {
        tuple(sorted(card.translate(renaming) for card in hand)): weight
        for hand, weight in weighted_hands
        for renaming in renamings
    }
