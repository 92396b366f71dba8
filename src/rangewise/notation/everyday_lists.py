"""The fast path for two-card games: a plain comma list of everyday terms and holdings, read without the grammar."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from rangewise.arrays import Bools
from rangewise.cards.deck import RANKS
from rangewise.cards.games import HOLDEM, Game
from rangewise.cards.weights import HandWeights, deck_hands
from rangewise.limits import MAX_TERMS
from rangewise.notation.advice.notes import Note, two_frequencies_note
from rangewise.notation.everyday import everyday_term, plain_names
from rangewise.notation.plain_weights import AT_WEIGHT, FREQUENCY
from rangewise.notation.source import SourceError

_BYTES = -(-HOLDEM.index_count // 8)
_LONGEST_TEXT = 50_000  # holds every hand with a long frequency
_IS_AT_WEIGHT = re.compile(AT_WEIGHT).fullmatch
_IS_FREQUENCY = re.compile(FREQUENCY).fullmatch
_MAY_BE_DECIMAL_COMMA = re.compile(r": *[01],[0-9]+ *(?:,|$)").search


def read_everyday_list(
    text: str, game: Game, holding: Callable[[str], Bools | None] | None = None
) -> tuple[HandWeights, list[Note]] | None:
    """The weights and notes that the grammar would give, or None for any text that needs the grammar.

    `holding` gives the hands that have a holding, or None for any other term.
    """
    if len(text) > _LONGEST_TEXT or len(terms := text.split(",")) > MAX_TERMS:
        return None
    mark = "@" if "@" in text else ":" if ":" in text else ""
    if mark == ":" and _MAY_BE_DECIMAL_COMMA(text):
        return None
    vocabulary, deck = _vocabulary(), _deck(game) if game.lowest_rank else 0
    by_weight: dict[str, int] = {}
    notes: list[Note] = []
    weight = ""
    for term in terms:
        if mark:
            term, found, weight = term.partition(mark)
            weight = found + weight
        hands = vocabulary.get(term := term.strip(" ")) or _rarer_term(term, notes)
        if not hands and holding and (mask := holding(term)) is not None:
            hands = _hand_bits(mask)
        if deck:
            hands &= deck
        if not hands:
            return None
        by_weight[weight] = by_weight.get(weight, 0) | hands
    if not mark:
        return HandWeights.from_hands(game, hand_mask(by_weight[""]).nonzero()[0]), notes
    return _weighted(by_weight, mark, game, notes)


def hand_mask(hands: int) -> Bools:
    """One truth value for each bit of a set of two-card hands."""
    return _bits(hands.to_bytes(_BYTES, "little"))[: HOLDEM.index_count]


def _bits(packed: bytes) -> Bools:
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(np.bool_)


@cache
def _vocabulary() -> dict[str, int]:
    """The usual spelling of every hand, class and class with a plus that needs no note."""
    vocabulary = {"*": (1 << HOLDEM.index_count) - 1, **plain_names()}
    for name in plain_names():
        if name[1] in RANKS and (term := everyday_term(name + "+")) and not term.note:
            vocabulary[name + "+"] = term.hands
    return vocabulary


@cache
def _deck(game: Game) -> int:
    return _hand_bits(deck_hands(game))


def _hand_bits(mask: Bools) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _rarer_term(text: str, notes: list[Note]) -> int:
    try:
        term = everyday_term(text) if text.isascii() and text.isprintable() else None
    except SourceError:
        return 0
    if term and term.note:
        notes.append(term.note)
    return term.hands if term else 0


def _weighted(
    by_spelling: dict[str, int], mark: str, game: Game, notes: list[Note]
) -> tuple[HandWeights, list[Note]] | None:
    by_weight: dict[float, int] = {}
    for spelling, hands in by_spelling.items():
        number = spelling[1:].strip(" ")
        if mark == "@" and _IS_AT_WEIGHT(number):
            weight = int(number) / 100
        elif mark == ":" and (not spelling or _IS_FREQUENCY(number)):
            weight = float(number or 1)
        else:
            return None
        by_weight[weight] = by_weight.get(weight, 0) | hands
    weights = sorted(by_weight, reverse=True)
    seen = repeated = 0
    layers = []
    for weight in weights:
        hands = by_weight[weight]
        layers.append((hands & ~seen).to_bytes(_BYTES, "little"))
        repeated |= hands & seen
        seen |= hands
    if repeated and mark == ":":
        notes.append(two_frequencies_note(repeated.bit_length() - 1, game))
    layer, hand = np.divmod(_bits(b"".join(layers)).nonzero()[0], 8 * _BYTES)
    dense = np.zeros(game.index_count)
    dense[hand] = np.array(weights)[layer]
    (listed,) = (dense > 0).nonzero()
    return HandWeights.from_hands(game, listed, dense[listed]), notes
