"""A range's tree to its weights.

A weighted part is never an operand, so any range flattens to a list of sets with one weight each. The sets stay bits
until the end, when each hand takes the largest weight it was given.
"""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.hands import slices
from rangewise.cards.weights import HandWeights
from rangewise.notation.advice.notes import two_frequencies_note
from rangewise.notation.context import ReadContext
from rangewise.notation.hand_sets import HandSet, layout_for
from rangewise.notation.patterns import FREE
from rangewise.notation.selecting import Selector
from rangewise.notation.source import SourceError
from rangewise.notation.tree import Expression, KnownHands, Pattern, Union, Weighted, mark_of


def weigh(tree: Expression, context: ReadContext) -> HandWeights:
    terms: dict[float, list[Expression]] = defaultdict(list)
    runs: list[KnownHands] = []
    _flatten(tree, None, terms, runs)
    repeated: list[int] = []  # hands that were given two different weights
    hands, weights = _known_weights(runs, repeated)
    if not terms:
        result = HandWeights.from_hands(context.game, hands, weights)
    elif not runs and all(_is_everything(term) for alike in terms.values() for term in alike):
        repeated += [context.game.index_count - 1] * (len(terms) > 1)
        nothing = HandWeights.from_hands(context.game, hands)
        result = HandWeights.everything(context.game, max(terms)) if max(terms) else nothing
    else:
        result = _filled(terms, hands, weights, context, repeated)
    if repeated and mark_of(tree) == ":":
        context.notes.append(two_frequencies_note(max(repeated), context.game))
    return result


def _flatten(
    node: Expression, weight: float | None, terms: dict[float, list[Expression]], runs: list[KnownHands]
) -> None:
    """`weight` is what the enclosing groups give: `@` weights take the largest, and frequencies multiply."""
    if isinstance(node, Union):
        for term in node.terms:
            _flatten(term, weight, terms, runs)
    elif isinstance(node, Weighted):
        _flatten(node.inner, float(_within(node, np.array(node.weight), weight)), terms, runs)
    elif isinstance(node, KnownHands):
        runs.append(replace(node, weights=_within(node, node.weights, weight)))
    else:
        terms[1.0 if weight is None else weight].append(node)


def _within(node: Expression, inner: Floats, outer: float | None) -> Floats:
    if outer is None:
        return inner
    if mark_of(node) == "@":
        return np.maximum(inner, outer)
    product = inner * outer
    if outer and np.count_nonzero(product) < np.count_nonzero(inner):
        raise SourceError("these frequencies multiply to a weight too small to store", node.start, node.end)
    return product


def _is_everything(node: Expression) -> bool:
    return isinstance(node, Pattern) and all(slot == FREE for slot in node.shapes[0].slots)


def _known_weights(runs: list[KnownHands], repeated: list[int]) -> tuple[Ints, Floats]:
    """The distinct known hands in ascending order, and the largest weight of each."""
    hands = np.concatenate([np.empty(0, np.int32), *(run.hands for run in runs)])
    order = np.argsort(hands, kind="stable")
    hands, weights = hands[order], np.concatenate([np.empty(0), *(run.weights for run in runs)])[order]
    again = hands[1:] == hands[:-1]
    if not again.any():
        return hands, weights
    repeated += hands[1:][again & (weights[1:] != weights[:-1])][-1:].tolist()
    (firsts,) = np.concatenate([[True], ~again]).nonzero()
    return hands[firsts], np.maximum.reduceat(weights, firsts)


def _filled(
    terms: dict[float, list[Expression]], known: Ints, known_weights: Floats, context: ReadContext, repeated: list[int]
) -> HandWeights:
    game = context.game
    by_level = np.array([0.0, *sorted(terms, reverse=True)])
    levels = _levels([terms[weight] for weight in by_level[1:].tolist()], context, repeated)
    in_sets = by_level[levels[known]]
    repeated += known[(levels[known] > 0) & (in_sets != known_weights)][-1:].tolist()
    heavier = known_weights > in_sets
    known, known_weights = known[heavier], known_weights[heavier]
    present = levels > 0
    if not by_level[-1]:
        present &= levels != len(terms)
    present[known] = True
    listed = HandWeights.from_mask(game, present, by_level[1] or 1.0)
    if len(terms) == 1 and (known_weights == by_level[1]).all():
        return listed
    hands = listed.hands
    del present, listed
    weights = np.empty(len(hands))
    for part in slices(len(hands)):
        by_level.take(levels.take(hands[part]), out=weights[part])
    weights[hands.searchsorted(known)] = known_weights
    return HandWeights.from_hands(game, hands, weights)


def _levels(heaviest_first: list[list[Expression]], context: ReadContext, repeated: list[int]) -> Ints:
    """For each hand index, the number of the first list of terms that has the hand, from 1; 0 if none has."""
    layout = layout_for(context.game.hole_cards, context.game.lowest_rank)
    selector = Selector(context, layout)
    levels = np.zeros(context.game.index_count, np.min_scalar_type(len(heaviest_first)))
    seen = layout.empty_table()
    for level, terms in enumerate(heaviest_first, 1):
        rows, words = selector.any_of(terms)
        again = words & seen[rows]
        if again.any():
            repeated.append(max(int(hands.max()) for hands in layout.hand_indices(layout.hand_set(rows, again))))
        seen[rows] |= words
        for hands in layout.hand_indices(HandSet(rows, words ^ again)):
            levels[hands] = level
    return levels
