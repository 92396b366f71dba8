"""Short ways for the language's tests to read a text and look at the result."""

import pytest

from rangewise.cards.deck import parse_cards
from rangewise.cards.games import GAMES
from rangewise.cards.hands import hand_index, hand_names
from rangewise.errors import TextError
from rangewise.notation.reader import parse_range
from rangewise.notation.syntax import RangeSyntax


def read(text, game="holdem", board="", **options):
    return parse_range(text, GAMES[game], board=parse_cards(board), syntax=RangeSyntax(**options))


def count(text, game="holdem", **options):
    return len(read(text, game, **options).weights)


def by_name(weights):
    return dict(zip(hand_names(weights.hands, weights.game.hole_cards), weights.weights.tolist(), strict=True))


def hands(text, game="holdem", **options):
    return by_name(read(text, game, **options).weights)


def strictly(text, game="holdem", **options):
    return hands(text, game, notation="generic", **options)


def weight(text, hand, game="holdem", **options):
    return read(text, game, **options).weights.weights_at([hand_index(parse_cards(hand))])[0]


def refusal(text, game="holdem", **options):
    with pytest.raises(TextError) as caught:
        read(text, game, **options)
    assert caught.value.text == text
    return caught.value


def marked(error):
    return error.text[error.start : error.end]
