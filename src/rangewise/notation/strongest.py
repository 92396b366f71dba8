"""`strongest 50%`: a share of a range, by the strength of its made hands on the board."""

import numpy as np

from rangewise.cards.weights import HandWeights
from rangewise.notation import algebra
from rangewise.notation.source import Note, ReadContext, SourceError
from rangewise.notation.tree import Strongest
from rangewise.strength.one_board import high_values

_DECIMALS = 12  # beyond these, the sums' rounding would leave a sliver of the next hands


def strongest_share(term: Strongest, hands: HandWeights, context: ReadContext) -> HandWeights:
    """The part of `hands` that `term` names. Hands that tie at a cut share what is left, so the share is exact."""
    game, board = context.game, context.board
    if not board:
        advice = f"Before the flop, the best hands are written {float(term.up_to):g}%."
        raise SourceError("strongest ranks hands on a board, and there is no board", term.start, term.end, advice)
    if game.high_low:
        context.notes.append(Note("high only", "strongest ranks the high hands; lows do not count."))
    elif len(board) < game.board_cards and "draw" not in context.text and "outs" not in context.text:
        sentence = "strongest ranks made hands, and draws do not count; add them as in strongest 30%, draw."
        context.notes.append(Note("made hands only", sentence))

    counted = hands if context.within is None else algebra.product(hands, context.within)
    listed = counted.hands
    values = high_values(game, tuple(board), listed)
    tied = np.bincount(values, counted.weights, minlength=1)
    tied[0] = 0  # the hands that hold a board card
    up_to_here = np.cumsum(tied[::-1])[::-1]
    start, end = (up_to_here[0] * float(percent / 100) for percent in (term.above, term.up_to))
    inside = (start <= up_to_here - tied) & (up_to_here <= end)
    overlap = np.minimum(up_to_here, end) - np.maximum(up_to_here - tied, start)
    shares = np.where(inside, 1.0, np.divide(overlap, tied, out=np.zeros(len(tied)), where=tied > 0))
    shares = np.round(shares.clip(0, 1), _DECIMALS)
    shares[0] = 0
    weights = counted.weights if context.within is None else hands.weights_at(listed)
    return HandWeights.from_hands(game, listed, weights * shares.take(values))
