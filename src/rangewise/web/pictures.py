"""A range in the terms that the page draws: hands by name, and holdings with their hands."""

from typing import Literal

import numpy as np

from rangewise.cards.deck import Cards, mask_of
from rangewise.cards.games import Game
from rangewise.cards.grid import has_grid
from rangewise.cards.hands import hand_masks, hand_names
from rangewise.cards.weights import HandWeights
from rangewise.ranges.summary import RangeSummary
from rangewise.strength.holding_words import OMAHA_WORDS
from rangewise.strength.holdings import holding_mask
from rangewise.web.messages import Reply


class HoldingRow(Reply):
    name: str
    """Under made, draws and other, a word of the range language."""
    group: Literal["made", "draws", "other", "suits", "pairs"]
    combos: float
    share: float
    """Of the range's live combos."""
    before: float | None
    """For a step of a spot, the combos before it."""
    hands: list[str] | None
    """In two-card games."""


def weights_by_name(weights: HandWeights) -> dict[str, float]:
    """Empty in games that have no grid, whose hands are too many to send."""
    if not has_grid(weights.game):
        return {}
    return dict(zip(hand_names(weights.hands, weights.game.hole_cards), weights.weights.tolist(), strict=True))


def blocked_hands(game: Game, cards: Cards) -> list[str]:
    if not has_grid(game):
        return []
    hands = HandWeights.everything(game).hands
    return hand_names(hands[hand_masks(hands, game.hole_cards) & mask_of(cards) != 0], game.hole_cards)


def holdings_of(
    live: HandWeights, board: Cards, now: RangeSummary, before: RangeSummary | None = None
) -> list[HoldingRow]:
    """The rows of `now`, or of `before` if it is given, each with the hands of `live` that have it."""
    game, listed = live.game, before or now
    names = np.array(hand_names(live.hands, game.hole_cards)) if has_grid(game) else None
    remaining = (now.holdings or {}) | (now.shapes or {})
    rows = [
        HoldingRow.model_construct(
            name=word,
            group=group,
            combos=(left := remaining.get(group, {}).get(word, 0.0)),
            share=left / now.combos if now.combos else 0.0,
            before=combos if before else None,
            hands=None if names is None else names[holding_mask(word, game, board, live.hands)].tolist(),
        )
        for group, words in ((listed.holdings or {}) | (listed.shapes or {})).items()
        for word, combos in words.items()
    ]
    return sorted(rows, key=lambda row: row.name in OMAHA_WORDS)  # after the shapes, so that no other row moves
