"""Range text to weights: the door to the three notations."""

from dataclasses import dataclass, replace

import numpy as np

from rangewise.cards.deck import CARD_NAMES, Cards
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_index
from rangewise.cards.weights import HandWeights
from rangewise.errors import LimitError, RangewiseError, did_you_mean
from rangewise.limits import MAX_LIST_BYTES
from rangewise.notation.advice.notes import EMPTY_RANGE, Note, sentences
from rangewise.notation.everyday_lists import read_everyday_list
from rangewise.notation.source import located, refuse_strange_characters
from rangewise.notation.syntax import DEFAULT_SYNTAX, NOTATIONS, RangeSyntax

_CARD_BY_NAME = {name: card for card, name in enumerate(CARD_NAMES)}


@dataclass(frozen=True)
class Parsed:
    weights: HandWeights
    notes: tuple[str, ...] = ()


def parse_range(
    text: str,
    game: Game,
    *,
    board: Cards = (),
    syntax: RangeSyntax = DEFAULT_SYNTAX,
) -> Parsed:
    """The weights that `text` gives. `board` gives holdings their meaning; its cards are not removed.

    >>> from rangewise.cards.games import HOLDEM
    >>> parse_range("QQ+, AKs:0.5", HOLDEM).weights.total
    20.0
    """
    if not isinstance(text, str):
        raise RangewiseError(f"a range is text such as 'QQ+,AKs', not {type(text).__name__}")
    notation = syntax.notation
    if not isinstance(notation, str) or notation not in NOTATIONS:
        hint = did_you_mean(str(notation), NOTATIONS)
        raise RangewiseError(f"unknown notation {notation!r}.{hint} The notations are {', '.join(NOTATIONS)}.")
    if syntax.macros is not None:
        from rangewise.notation.macros import checked_macros

        syntax = replace(syntax, macros=checked_macros(syntax.macros))
    if text.strip(" \n") == "*":
        return Parsed(HandWeights.everything(game))
    if text.strip(" \n") == EMPTY_RANGE and notation != "prose":
        return Parsed(HandWeights.from_hands(game, np.empty(0, np.int32)))
    if (hand := _one_known_hand(text, game)) is not None:
        return Parsed(HandWeights.from_hands(game, np.array([hand], np.int32)))
    if game.hole_cards == 2 and notation == "auto" and (read := read_everyday_list(text, game, board)):
        weights, notes = read
        return Parsed(weights, sentences(notes) if notes else ())
    return parse_in_full(text, game, board, syntax)


def parse_in_full(text: str, game: Game, board: Cards, syntax: RangeSyntax) -> Parsed:
    """`parse_range` without its shortcuts, which need none of these modules."""
    from rangewise.notation.advice.guards import refuse_spade_as_suited
    from rangewise.notation.macros import expanded
    from rangewise.notation.parsing import is_plainly_prose, range_tree
    from rangewise.notation.selecting import Setting
    from rangewise.notation.weighing import weigh

    if len(text) > MAX_LIST_BYTES:
        raise LimitError(f"the range's text is larger than the limit of {MAX_LIST_BYTES // 2**20} MB")
    notation, macros = syntax.notation, syntax.macros or {}
    strict = notation == "generic"
    if not strict and game.hole_cards == 2:
        refuse_spade_as_suited(text)
    notes: list[Note] = []
    with located(text, strict=strict) as plain, expanded(plain, macros, notes, strict=strict) as full:
        refuse_strange_characters(full)
        if notation == "prose" or (notation == "auto" and is_plainly_prose(full)):
            from rangewise.notation.prose import prose_tree

            if notation == "auto" and "%" in full:
                notes.append(Note("prose", "Read as prose, where a percent is a frequency and not the top hands."))
            tree = prose_tree(full, game, notes)
        else:
            tree = range_tree(full, game, notes, strict=strict)
        weights = weigh(tree, Setting(full, game, strict, board, syntax.ordering, notes))
    return Parsed(weights, sentences(notes))


def _one_known_hand(text: str, game: Game) -> int | None:
    """The index of a hand written just as we would write it, in any order of cards."""
    if len(text) != 2 * game.hole_cards:
        return None
    cards = {_CARD_BY_NAME.get(text[place : place + 2], -1) for place in range(0, len(text), 2)}
    return hand_index(cards) if len(cards) == game.hole_cards and min(cards) >= game.deck.start else None
