"""Any range text to weights: macros, then the grammar of its notation, then the evaluation of its tree."""

from functools import partial

from rangewise.arrays import Bools
from rangewise.cards.deck import Cards
from rangewise.cards.games import Game
from rangewise.cards.weights import HandWeights
from rangewise.errors import LimitError, RangewiseError
from rangewise.limits import MAX_LIST_BYTES
from rangewise.notation.advice.guards import refuse_spade_as_suited
from rangewise.notation.everyday import read_everyday_list
from rangewise.notation.macros import expanded
from rangewise.notation.parsing import is_plainly_prose, range_tree
from rangewise.notation.source import Note, ReadContext, located, refuse_strange_characters
from rangewise.notation.syntax import RangeSyntax
from rangewise.notation.weighing import weigh
from rangewise.strength.holding_words import HOLDING_WORDS
from rangewise.strength.holdings import holding_mask


def read_any_text(text: str, game: Game, board: Cards, syntax: RangeSyntax) -> tuple[HandWeights, list[Note]]:
    may_be_list = board and game.hole_cards == 2 and syntax.notation == "auto"
    as_list = may_be_list and read_everyday_list(text, game, partial(_holding, game, board))
    return as_list or read_by_grammar(text, game, board, syntax)


def read_by_grammar(text: str, game: Game, board: Cards, syntax: RangeSyntax) -> tuple[HandWeights, list[Note]]:
    if len(text) > MAX_LIST_BYTES:
        raise LimitError(f"the range's text is larger than the limit of {MAX_LIST_BYTES // 2**20} MB")
    notation, strict = syntax.notation, syntax.notation == "generic"
    if not strict and game.hole_cards == 2:
        refuse_spade_as_suited(text)
    notes: list[Note] = []
    with located(text, strict=strict) as plain, expanded(plain, syntax.macros or {}, notes, strict=strict) as full:
        refuse_strange_characters(full)
        context = ReadContext(full, game, strict, notes, board, syntax.ordering)
        if notation == "generic" or (notation == "auto" and not is_plainly_prose(full)):
            return weigh(range_tree(context), context), notes
        from rangewise.notation.prose import prose_tree

        if notation == "auto" and "%" in full:
            notes.append(Note("prose", "Read as prose, where a percent is a frequency and not the top hands."))
        return weigh(prose_tree(context), context), notes


def _holding(game: Game, board: Cards, term: str) -> Bools | None:
    try:
        return holding_mask(term, game, board) if term.rstrip("+-") in HOLDING_WORDS else None
    except RangewiseError:
        return None
