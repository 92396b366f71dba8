"""Holdings: the made hands, draws and qualifiers that hole cards have on a board."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rangewise.arrays import Bools, Floats, Ints
from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.cards.hands import slices
from rangewise.cards.weights import HandWeights
from rangewise.errors import RangewiseError
from rangewise.strength.holding_codes import GRADES, Codes
from rangewise.strength.holding_words import HOLDING_WORDS as HOLDING_WORDS
from rangewise.strength.holding_words import lists_details, meaning, vocabulary
from rangewise.strength.one_board import codes_on


@dataclass(frozen=True)
class Breakdown:
    """Weighted combos for each word that applies to the game and street. Only `made` adds up to `total`."""

    made: dict[str, float]  # best first
    draws: dict[str, float]
    other: dict[str, float]
    total: float


def holding_mask(word: str, game: Game, board: Cards, hands: Ints | None = None) -> Bools:
    """Whether each hand has the holding: by hand index, or for each of `hands`. One with a board card has none.

    >>> from rangewise.cards.games import HOLDEM
    >>> from rangewise.cards.deck import parse_cards
    >>> int(holding_mask("set+", HOLDEM, parse_cards("Qc Tc 4s")).sum())
    9
    """
    byte, matches = meaning(word, game)
    if not board:
        raise RangewiseError(f"{word} describes a hand on a board, and there is no board")
    codes = codes_on(game, tuple(board), hands, details=byte >= GRADES)[byte]
    mask = np.empty(len(codes), dtype=np.bool_)
    for part in slices(len(codes)):
        mask[part] = matches.take(codes[part])
    return mask


def breakdown(weights: HandWeights, board: Cards) -> Breakdown:
    """What a range holds on a board. Hands with a board card do not count."""
    if not board:
        raise RangewiseError("holdings describe hands on a board, and there is no board")
    codes = codes_on(weights.game, tuple(board), weights.listed, details=lists_details(weights.game))
    return words_of(byte_weights(codes, weights.weights), weights.game, len(board))


def byte_weights(codes: Codes, weights: Floats) -> Floats:
    """A weighted histogram of each byte of the codes, [byte, value]. A word's weight is a sum within one row."""
    by_byte = np.zeros((len(codes), 256))
    for part in slices(len(weights)):
        for sums, byte in zip(by_byte, codes, strict=True):
            sums += np.bincount(byte[part], weights[part], minlength=256)
    return by_byte


def words_of(by_byte: Floats, game: Game, board_size: int) -> Breakdown:
    """The weight of every word of the street, from `byte_weights`."""
    bytes_read, matches = _meanings(game, board_size)
    combos = iter((by_byte[bytes_read] * matches).sum(axis=1).tolist())
    made, draws, other = ({word: next(combos) for word in words} for words in vocabulary(game, board_size))
    return Breakdown(made, draws, other, sum(made.values()))


@cache
def _meanings(game: Game, board_size: int) -> tuple[Ints, Floats]:
    meanings = [meaning(word, game) for words in vocabulary(game, board_size) for word in words]
    return np.array([each.byte for each in meanings]), np.array([each.matches for each in meanings], dtype=np.float64)
