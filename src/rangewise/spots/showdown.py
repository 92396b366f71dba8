"""Four values for the money that went in: the real result, Sklansky dollars, and G-bucks in both forms."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from rangewise.cards.deck import Cards, cards_in, cards_text, mask_of
from rangewise.cards.hands import hand_index
from rangewise.cards.weights import HandWeights
from rangewise.decisions.calls import Call
from rangewise.engine.cache import EquityCache
from rangewise.errors import RangewiseError
from rangewise.ranges import algebra
from rangewise.records import FrozenMap, Record
from rangewise.spots.checks import CheckedShowdown
from rangewise.spots.parsed import ParsedSpot, placed_note
from rangewise.spots.state import SpotState


@dataclass(frozen=True)
class ShowdownValues(Record):
    """Each value is `equity * final_pot - put_in`, or None when the spot does not give the hands that it needs."""

    player: str
    put_in: float
    final_pot: float
    hands: Mapping[str, str]  # those known, of the players still in
    board: str
    real_result: float | None  # hand against hand, on the board that came
    sklansky_dollars: float | None  # hand against hand, when the money went in
    g_bucks_range_vs_hand: float | None  # Galfond's own form
    g_bucks_hand_vs_range: float | None  # the popular form
    stderr: float  # the largest of the four
    exact: bool


def showdown_values(
    spot: ParsedSpot, shown: CheckedShowdown, state: SpotState, cache: EquityCache
) -> tuple[ShowdownValues, list[str]]:
    """The four values, on the board and ranges of `state`, and any notes."""
    player, source = shown.player, spot.source
    calls = {name: spot.calling_hands(state, name) for name in shown.callers}
    state = replace(state, folded=state.folded | shown.folded)
    opponents = [name for name in state.still_in if name != player]
    for key, cards in [(("deal",), shown.board), *((("hands", name), hand) for name, hand in shown.hands.items())]:
        with source.at("showdown", *key):
            state.check_unheld(mask_of(cards), [name for name in state.ranges if name not in shown.hands])
    hands = {name: cards_in(cards) for name, cards in state.known_hands.items()} | dict(shown.hands)
    single = {name: HandWeights.from_hands(state.game, np.array([hand_index(cards)])) for name, cards in hands.items()}

    held = {**state.ranges, **{name: algebra.product(state.ranges[name], hands) for name, hands in calls.items()}}
    own_range = spot.own_range
    if own_range is None and player not in state.known_hands and len(held[player]):
        own_range = held[player]
    ranges = {name: held[name] for name in opponents}
    notes = [
        placed_note(("showdown",), f"{name} showed {cards_text(hands[name], '')}, which the range rules out.")
        for name, weights in {player: own_range, **ranges}.items()
        if name in hands and weights is not None and not weights.weights_at(single[name].hands)[0]
    ]

    call, results = Call(shown.price, len(state.still_in)), []

    def value(changed: Mapping[str, HandWeights], board: Cards = state.board) -> float:
        results.append(call.decide(state.with_ranges(single | dict(changed)).on_board(board).question(player), cache))
        return results[-1].ev

    real, sklansky, range_vs_hand, hand_vs_range = shown.result, None, None, None
    all_shown = all(name in hands for name in opponents)
    with source.at("showdown"):
        if all_shown and player in hands:
            sklansky = value({})
            if real is None and len(shown.board) == state.game.board_cards:
                real = value({}, shown.board)
        if all_shown and own_range is not None:
            with source.at("showdown", "range"):
                range_vs_hand = value({player: own_range})
        if player in hands and all(len(weights) for weights in ranges.values()):
            hand_vs_range = value(ranges)
        if not results:
            raise RangewiseError(f"nothing can be valued until hands has {player}'s cards, or every opponent's")
    return ShowdownValues(
        player,
        shown.price.cost,
        shown.price.final_pot,
        FrozenMap({name: cards_text(sorted(hands[name])[::-1], "") for name in (player, *opponents) if name in hands}),
        cards_text(shown.board),
        real,
        sklansky,
        range_vs_hand,
        hand_vs_range,
        max(result.stderr for result in results),
        all(result.exact for result in results),
    ), notes
