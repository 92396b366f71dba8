"""Omaha ranges as text: the widest patterns that fit, then whole suit classes, then single hands.

Cards that no hand holds (a board) or that every hand holds are set aside first and written once, as in `(...)![As,Kd]`,
because they break the symmetry of suits that the patterns rely on. Patterns stop short of the parser's limit on terms;
single hands do not count against it.

The range is summarised by cell: the hands that share their ranks and their number of cards in each suit.
Patterns such as `AAK` and `xxyy` each take whole cells, so a cell's lightest and heaviest weights say whether a pattern
can be written for it. A hand that the text will rule out by other means has the weight NaN, and counts neither way.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations_with_replacement, product
from operator import and_, or_

import numpy as np

from rangewise.arrays import Array, Bools, Floats, Ints
from rangewise.cards.classes import HandClasses, hand_classes
from rangewise.cards.deck import CARD_NAMES, RANKS, cards_in, mask_of
from rangewise.cards.hands import CARD_BITS, combine_cards, hand_cards, hand_masks, slices
from rangewise.cards.weights import HandWeights
from rangewise.limits import MAX_TERMS
from rangewise.notation.writing.two_cards import Term, single_hands
from rangewise.strength.values import rank_set_index, rank_sets, with_rank

_SUIT_KEYS = 8 ** np.arange(4, dtype=np.int16)
CARD_SUIT_KEYS = np.tile(_SUIT_KEYS, len(RANKS))
_BRACKETED_RUN = 3
_FEWEST_FOR_PATTERNS = 4
_MOST_FOR_PARTIAL_PROFILE = 2000  # a few five- or six-card hands must not pay for a look at every class
_SHORT_ENOUGH = 60  # characters; past it, a wide range is also tried as what it leaves out
_MOST_SET_ASIDE = 16
_MOST_MISSING_RANKS = 3
_FEWEST_TO_SET_RANKS_ASIDE = 1000
_TERM_BUDGET = MAX_TERMS * 9 // 10
_QUICK_LIST_HANDS = 500_000
_MOST_WEIGHTS = 3000
_CLASS_BATCH = 1 << 14


@dataclass(frozen=True, eq=False)
class SuitShape:
    """A pattern of suits alone, written after `:` or `!`, and the suit counts that it takes."""

    suffix: str
    columns: Bools


def gathered(by_set: Array, size: int, combine: np.ufunc) -> list[Array]:
    """For each size from 0 to `size`, by rank set: the values of the full-sized sets that hold it, combined."""
    by_size = [by_set]
    for smaller in reversed(range(size)):
        by_size.append(combine.reduce(by_size[-1][with_rank(smaller)], axis=1))
    return by_size[::-1]


def supersets(chosen: Ints, size: int, full_size: int) -> Bools:
    """For each rank set of `full_size`, whether it holds one of the chosen sets of `size`."""
    for smaller in range(size, full_size):
        chosen = np.unique(with_rank(smaller)[chosen])
    held = np.zeros(len(rank_sets(full_size)), dtype=np.bool_)
    held[chosen] = True
    return held


@cache
def suit_counts(size: int) -> Ints:
    """[column, suit]: each way to share `size` cards among the suits."""
    return np.array([counts for counts in product(range(size + 1), repeat=4) if sum(counts) == size])


@cache
def column_by_key(size: int) -> Ints:
    """The column of a hand, by the sum of its cards' `CARD_SUIT_KEYS`."""
    columns = np.zeros(8**4, dtype=np.uint8)
    columns[suit_counts(size) @ _SUIT_KEYS] = np.arange(len(suit_counts(size)))
    return columns


@cache
def suit_shapes(size: int) -> tuple[SuitShape, ...]:
    """Any suits; then shapes such as `xxyy`, widest first; then those that name a suit, as a flush draw does."""
    counts = suit_counts(size)
    longest_first = -np.sort(-counts, axis=1)
    groups = [group for group in combinations_with_replacement(range(size, -1, -1), 4) if 1 < sum(group) <= size]
    unnamed = [
        SuitShape(
            ":" + "".join(suit * count for suit, count in zip("xyzw", group, strict=True)),
            np.logical_and.reduce(longest_first >= group, axis=1),
        )
        for group in sorted(groups, key=sum)
    ]
    unnamed.sort(key=lambda shape: -int(shape.columns.sum()))
    named = [
        SuitShape(sign + suit * count, (counts[:, place] >= count) == (sign == ":"))
        for count in (2, 3, 1)
        for place, suit in enumerate("cdhs")
        for sign in ":!"
    ]
    shapes = [SuitShape("", np.ones(len(counts), dtype=np.bool_)), *unnamed, *named]
    first: dict[bytes, SuitShape] = {}
    for shape in shapes:
        first.setdefault(shape.columns.tobytes(), shape)
    return tuple(first.values())


def runs_of(
    stems: list[str], last_ranks: list[int], last_suits: list[str], weights: list[float]
) -> list[tuple[str, float, list[int]]]:
    """Patterns, each a stem and a last card, with those whose last ranks run together merged as `AKQ[J-7]`.

    Each result is the text, its weight and the places of the patterns in it.
    """
    order = sorted(range(len(stems)), key=lambda at: (stems[at], last_suits[at], -last_ranks[at]))
    runs: list[list[int]] = []
    previous = None
    for at in order:
        if previous != (stems[at], last_suits[at], weights[at], last_ranks[at] + 1):
            runs.append([])
        runs[-1].append(at)
        previous = (stems[at], last_suits[at], weights[at], last_ranks[at])
    merged = []
    for run in sorted(runs, key=max, reverse=True):
        cards = [RANKS[last_ranks[at]] + last_suits[at] for at in run]
        stem, weight = stems[run[0]], weights[run[0]]
        if len(stem) < 2 and len(run) < _BRACKETED_RUN:
            merged += [(stem + card, weight, [at]) for card, at in zip(cards, run, strict=True)]
        else:
            # To a player, [A-5] may well mean the wheel.
            span = f"{cards[-1]}+" if cards[0] == "A" and cards[-1] in "2345678" else f"{cards[0]}-{cards[-1]}"
            merged.append((stem + (cards[0] if len(cards) == 1 else f"[{span}]"), weight, run))
    return merged


@dataclass(frozen=True, eq=False)
class _RangeProfile:
    """The classes whose ranks the range touches, and the weights in each class and cell."""

    size: int
    dense: Floats  # by hand index; NaN for a hand that is set aside
    columns: Ints  # by hand index
    all_classes: HandClasses
    classes: Ints
    class_sets: Ints  # each class's rank set
    class_weights: Floats  # the weight that all of the class's hands share, or 0
    class_held: Bools  # whether any of them is in the range
    lightest: Floats  # [rank set, column]
    heaviest: Floats


@dataclass(frozen=True, eq=False)
class _PatternGroup:
    """Rank sets of one size that, with one shape of suits, each take hands of one weight."""

    shape: SuitShape
    size: int
    sets: Ints
    weights: Floats
    breadth: float  # about how many cells each takes


def omaha_terms(weights: HandWeights) -> list[Term]:
    terms = _listed_terms(weights)
    game = weights.game
    if weights.is_uniform and 2 * len(weights) > game.hand_count and _length(terms) > _SHORT_ENOUGH:
        absent = np.ones(game.index_count, dtype=np.bool_)
        absent[weights.hands] = False
        others = _listed_terms(HandWeights.from_mask(game, absent))
        if 2 * _length(others) < _length(terms):
            excluded = ", ".join(text for text, _ in others)
            return [(f"*!{excluded}" if excluded.isalnum() else f"*!({excluded})", float(weights.weights[0]))]
    return terms


def _length(terms: list[Term]) -> int:
    return sum(len(text) for text, _ in terms)


def _listed_terms(weights: HandWeights) -> list[Term]:
    if len(weights) < _FEWEST_FOR_PATTERNS or _is_quicker_as_a_list(weights):
        return single_hands(weights.hands, weights.weights, weights.game.hole_cards)[::-1]
    dead, required = _set_aside(weights)
    scope = "".join(f":{CARD_NAMES[card]}" for card in cards_in(required)[::-1]) + _none_of(dead)
    cost_of_scope = 1 + required.bit_count() + bool(dead)
    profile = _profile(weights, dead, required)

    by_weight: defaultdict[float, list[str]] = defaultdict(list)
    covered = np.zeros(profile.lightest.shape, dtype=np.bool_)
    budget = _TERM_BUDGET
    # Chosen one shape at a time, some patterns end up inside wider ones; a second pass, widest first, drops those.
    for group in sorted(_pattern_groups(profile), key=lambda group: -group.breadth):
        wanted = _covers_more(profile, covered, group.shape)[group.size][group.sets]
        sets, own = group.sets[wanted], group.weights[wanted]
        patterns = _rank_patterns(group.size, sets, own)
        cost = sum(map(len, patterns.values())) + len(patterns) * (1 + cost_of_scope)
        if cost <= budget:
            budget -= cost
            covered |= np.outer(supersets(sets, group.size, profile.size), group.shape.columns)
            for weight, texts in patterns.items():
                by_weight[weight] += _narrowed(texts, group.shape.suffix) if group.shape.suffix else texts

    left = _uncovered_counts(profile, covered)
    for text, weight, places in _class_runs(profile, left):
        budget -= 1 if weight in by_weight or not scope else 1 + cost_of_scope
        if budget < 0:
            break
        by_weight[weight].append(text)
        left[places] = 0

    terms = [
        (text, weight)
        for weight, texts in sorted(by_weight.items(), reverse=True)
        for text in (_narrowed(texts, scope) if scope or weight != 1 else texts)
    ]
    singles = [hands[uncovered] for _, hands, uncovered in _members(profile, covered, np.flatnonzero(left))]
    hands = np.unique(np.concatenate([np.empty(0, np.int32), *singles]))
    return terms + single_hands(hands, profile.dense[hands], profile.size)[::-1]


def _is_quicker_as_a_list(weights: HandWeights) -> bool:
    """Thousands of different weights would need a pattern each, and those are slow to parse."""
    if weights.is_uniform or len(weights) > _QUICK_LIST_HANDS:
        return False
    return len(np.unique(weights.weights)) > _MOST_WEIGHTS


def _set_aside(weights: HandWeights) -> tuple[int, int]:
    """Masks of the cards that no hand holds, if they are few, and of those that every hand holds."""
    hands, size = weights.hands, weights.game.hole_cards
    in_any, in_all = [], []
    for part in slices(len(hands)):
        masks = hand_masks(hands[part], size)
        in_any.append(int(np.bitwise_or.reduce(masks)))
        in_all.append(int(np.bitwise_and.reduce(masks)))
    dead = mask_of(weights.game.deck) & ~reduce(or_, in_any)
    missing_ranks = [rank for rank in range(len(RANKS)) if dead >> 4 * rank & 15 == 15]
    if len(missing_ranks) > _MOST_MISSING_RANKS or len(hands) < _FEWEST_TO_SET_RANKS_ASIDE:
        # A narrow range's patterns name their ranks anyway.
        dead &= ~sum(15 << 4 * rank for rank in missing_ranks)
    return dead if dead.bit_count() <= _MOST_SET_ASIDE else 0, reduce(and_, in_all)


def _none_of(dead: int) -> str:
    names = []
    for rank in reversed(range(len(RANKS))):
        suits = cards_in(dead & 15 << 4 * rank)
        names += [RANKS[rank]] if len(suits) == 4 else [CARD_NAMES[card] for card in suits[::-1]]
    return "" if not names else f"!{names[0]}" if len(names) == 1 else f"![{','.join(names)}]"


def _profile(weights: HandWeights, dead: int, required: int) -> _RangeProfile:
    size = weights.game.hole_cards
    dense = weights.dense()
    if dead or required:
        # A dead card counts for more than all the required cards that a hand could hold.
        marks = ((CARD_BITS & required != 0) + 8 * (CARD_BITS & dead != 0)).astype(np.uint8)
        dense[combine_cards(marks, size, np.add) != required.bit_count()] = np.nan
    columns = column_by_key(size)[combine_cards(CARD_SUIT_KEYS, size, np.add)]

    sets, all_classes = rank_sets(size), hand_classes(weights.game)
    class_sets = rank_set_index(all_classes.cards >> 2)
    touched = np.full(len(sets), size <= 4 or len(weights) > _MOST_FOR_PARTIAL_PROFILE)
    if not touched[0]:
        touched[rank_set_index(hand_cards(weights.hands, size) >> 2)] = True
    classes = np.flatnonzero(touched[class_sets])
    class_sets = class_sets[classes]

    # Every hand of an untouched set has the weight zero, unless all of them are set aside.
    width = len(suit_counts(size))
    lightest = np.repeat(np.where(_can_be_dealt(sets, dead, required) & ~touched, 0.0, np.nan), width)
    heaviest = lightest.copy()
    least, most = np.empty(len(classes)), np.empty(len(classes))
    for part in slices(len(classes), _CLASS_BATCH):
        hands = all_classes.members(classes[part])
        own = dense[hands]
        places = (width * class_sets[part, None] + columns[hands]).ravel()
        np.fmin.at(lightest, places, own.ravel())
        np.fmax.at(heaviest, places, own.ravel())
        least[part], most[part] = np.fmin.reduce(own, axis=1), np.fmax.reduce(own, axis=1)
    shared = np.where(least == most, most, 0.0)
    by_cell = lightest.reshape(-1, width), heaviest.reshape(-1, width)
    return _RangeProfile(size, dense, columns, all_classes, classes, class_sets, shared, most > 0, *by_cell)


def _can_be_dealt(ranks: Ints, dead: int, required: int) -> Bools:
    possible = np.ones(len(ranks), dtype=np.bool_)
    for rank in range(len(RANKS)):
        count = (ranks == rank).sum(axis=1)
        possible &= count >= (required >> 4 * rank & 15).bit_count()
        possible &= count <= 4 - (dead >> 4 * rank & 15).bit_count()
    return possible


def _pattern_groups(profile: _RangeProfile) -> list[_PatternGroup]:
    """Shape by shape and from the fewest ranks up, each pattern of one weight that takes a cell not yet taken."""
    groups = []
    covered = np.zeros(profile.lightest.shape, dtype=np.bool_)
    for shape in suit_shapes(profile.size):
        adding = _covers_more(profile, covered, shape)
        if not adding[0][0]:
            continue
        lightest = gathered(np.fmin.reduce(profile.lightest[:, shape.columns], axis=1), profile.size, np.fmin)
        heaviest = gathered(np.fmax.reduce(profile.heaviest[:, shape.columns], axis=1), profile.size, np.fmax)
        for size in range(profile.size + 1):
            sets = np.flatnonzero((lightest[size] == heaviest[size]) & adding[size])
            if len(sets):
                breadth = len(rank_sets(profile.size - size)) * shape.columns.mean()
                groups.append(_PatternGroup(shape, size, sets, heaviest[size][sets], breadth))
                covered |= np.outer(supersets(sets, size, profile.size), shape.columns)
                adding = _covers_more(profile, covered, shape)
    return groups


def _covers_more(profile: _RangeProfile, covered: Bools, shape: SuitShape) -> list[Bools]:
    """By size and rank set, whether the pattern would take hands of the range that nothing has taken yet."""
    return gathered(_has_uncovered(profile, covered | ~shape.columns), profile.size, np.logical_or)


def _has_uncovered(profile: _RangeProfile, covered: Bools) -> Bools:
    """By rank set, whether it has hands of the range in a cell that is not covered."""
    return np.asarray(((profile.heaviest > 0) & ~covered).any(axis=1))


def _rank_patterns(size: int, sets: Ints, weights: Floats) -> dict[float, list[str]]:
    if not size:
        return {weight: ["*"] for weight in weights.tolist()}
    ranks = rank_sets(size)[sets, ::-1].tolist()
    stems = ["".join(RANKS[rank] for rank in own[:-1]) for own in ranks]
    patterns = defaultdict(list)
    for text, weight, _ in runs_of(stems, [own[-1] for own in ranks], [""] * len(ranks), weights.tolist()):
        patterns[weight].append(text)
    return patterns


def _narrowed(texts: list[str], suffix: str) -> list[str]:
    return [f"{texts[0]}{suffix}" if len(texts) == 1 else f"({', '.join(texts)}){suffix}"]


def _uncovered_counts(profile: _RangeProfile, covered: Bools) -> Ints:
    """For each profiled class, how many of its hands are in the range and in no covered cell."""
    counts = np.zeros(len(profile.classes), dtype=np.intp)
    wanted = profile.class_held & _has_uncovered(profile, covered)[profile.class_sets]
    for places, hands, uncovered in _members(profile, covered, np.flatnonzero(wanted)):
        counts[places] = uncovered.sum(axis=1) * profile.all_classes.sizes[profile.classes[places]] // hands.shape[1]
    return counts


def _members(profile: _RangeProfile, covered: Bools, places: Ints) -> Iterator[tuple[Ints, Ints, Bools]]:
    """Batches of these profiled classes, their hands, and which of those are in the range and in no covered cell."""
    for part in slices(len(places), _CLASS_BATCH):
        hands = profile.all_classes.members(profile.classes[places[part]])
        is_covered = covered[profile.class_sets[places[part], None], profile.columns[hands]]
        yield places[part], hands, (profile.dense[hands] > 0) & ~is_covered


def _class_runs(profile: _RangeProfile, left: Ints) -> list[tuple[str, float, Ints]]:
    """Patterns such as `AxKxQy[Jz-9z]` for whole classes, those that spare the most single hands first."""
    places = np.flatnonzero((profile.class_weights > 0) & (left > 1))
    cards = profile.all_classes.cards[profile.classes[places]][:, ::-1]
    # The hand that stands for a class takes its suits in the order spades, hearts, diamonds, clubs.
    letters = np.array([rank + suit for rank in RANKS for suit in "wzyx"], dtype="S2")[cards]
    stems = np.ascontiguousarray(letters[:, :-1]).view(f"S{2 * profile.size - 2}").ravel().astype(str).tolist()
    last = cards[:, -1].tolist()
    own = profile.class_weights[places].tolist()
    runs = runs_of(stems, [card >> 2 for card in last], ["wzyx"[card & 3] for card in last], own)
    if len(runs) > _TERM_BUDGET and left.sum() <= _QUICK_LIST_HANDS:
        return []  # nobody will read text this long, and single hands are several times quicker to parse
    if len(runs) > _TERM_BUDGET // 2:
        spared = left[places].tolist()
        runs.sort(key=lambda run: -sum(spared[at] for at in run[2]))
    return [(text, weight, places[run]) for text, weight, run in runs[:_TERM_BUDGET]]
