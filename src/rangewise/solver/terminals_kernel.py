"""The values of folds and showdowns, for eight terminals at once, in time linear in the ranges.

The terminals' rows are transposed, so that a hand's eight reaches are one vector. A showdown is then one sweep over the
hands in order of strength (Johanson, Waugh, Bowling and Zinkevich, "Accelerating Best Response Calculation in Large
Extensive Games", 2011). Card removal is inclusion and exclusion: a running sum is kept for each set of cards that two
hands can share.
"""

from typing import NamedTuple

from rangewise.arrays import Array, Ints
from rangewise.engine.kernels.llvm_kernel import on_stack
from rangewise.jit import step
from rangewise.solver.lanes_kernel import Lanes, filled, in_registers, load, prefetch, span, store, transpose
from rangewise.solver.layout import IS_SHOWDOWN, LANES, REACH, ROW, Program

LEVEL_SHIFT, HAND_MASK, BLOCKED = 24, 2**24 - 1, 255
CARDS = 52
_RUN = 256  # adding more floats than this one by one would lose digits


class Side(NamedTuple):
    """One player's hands."""

    hands: int  # `subsets` and `twins` go on to a whole number of vectors
    width: int  # in vectors
    subsets: Ints  # uint32 [hand, subset]: rows of `sums`. Single cards come first, then other odd sizes
    twins: Ints  # uint32: the opponent's hand of the same cards, or the last row of `theirs`, which is zero
    orders: Ints  # uint32 [order, place]: level << LEVEL_SHIFT | hand, ascending, with a BLOCKED level at the end
    without: Array  # a row for each card, and last for none: 1 for the hands that do not hold it
    orbits: Ints  # uint32 [symmetry, hand]: the lowest hand that is like it
    orbit_shares: Array  # float32 [symmetry, hand]: one over the number of such hands


class HandShape(NamedTuple):
    hole_cards: int
    subsets: int  # of a hand's cards, but for none and all
    odd_subsets: int
    shares: int  # of the pot, each with an order of its own


class Scratch(NamedTuple):
    """One thread's working memory. All but `flat_values` are tables of vectors."""

    width: int  # of a row of `reach`, `values` and `live`
    reach: Array
    values: Array
    flat_values: Array
    live: Array  # for each street: 1 for the player's hands that hold no card of the runout
    theirs: Array  # by hand, the opponent's reach at eight terminals
    ours: Array  # by hand, the player's value at them from the hands that are no stronger
    sums: Array  # by subset. A card has two rows: CARDS + card for what `_add_hands` has finished with


class Upcoming(NamedTuple):
    """Vectors of a table that will be wanted soon. Fetching them while terminals are valued hides the wait."""

    table: Array
    first: int
    each_block: int


@step
def value_terminals(
    program: Program,
    first: int,
    player: int,
    own: Side,
    other: Side,
    rules: HandShape,
    order: int,
    live: int,
    upcoming: tuple[Upcoming, Upcoming],
    scratch: Scratch,
) -> None:
    """For the terminals from `first`. `order` is the board's first order of hands, and `live` its row of that table."""
    tile, starts = in_registers(LANES), on_stack(LANES)
    for lane in range(LANES):
        starts[lane] = program.terminals[first + lane, REACH + player] * scratch.width
    theirs = span(scratch.theirs, 0, other.width * LANES)
    for block in range(other.width):
        for lane in range(LANES):
            store(tile, lane, load(scratch.reach, starts[lane] + block))
        transpose(tile)
        for lane in range(LANES):
            store(theirs, block * LANES + lane, load(tile, lane))
    if rules.hole_cards == 2 and rules.shares == 1:  # the same code, which the compiler unrolls for the commonest game
        _value_hands(program, first, player, own, other, HandShape(2, 2, 2, 1), order, live, upcoming, scratch)
    else:
        _value_hands(program, first, player, own, other, rules, order, live, upcoming, scratch)


@step
def _value_hands(
    program: Program,
    first: int,
    player: int,
    own: Side,
    other: Side,
    rules: HandShape,
    order: int,
    live: int,
    upcoming: tuple[Upcoming, Upcoming],
    scratch: Scratch,
) -> None:
    """A hand is worth loss * all + (tie - loss) * no stronger + (win - tie) * weaker, of the reach that fits it."""
    payoffs, is_showdown = (
        span(program.payoffs, (first // LANES * 2 + player) * 3, 3),
        program.terminals[first, IS_SHOWDOWN],
    )
    win, tie, loss, share = load(payoffs, 0), load(payoffs, 1), load(payoffs, 2), filled(1 / rules.shares)
    total = filled(0)
    for part in range(rules.shares if is_showdown else 1):
        gains = ((win - tie) * share, (tie - loss) * share)
        total = _sweep(own, other, rules, order + part, is_showdown, part > 0, gains, scratch)
    # The hand of the very same cards is the last term of the inclusion and exclusion, and is always a tie.
    twin_worth = tie * filled(1 - 2 * (rules.hole_cards & 1))
    hands, tile, starts = own.width * LANES, in_registers(LANES), on_stack(LANES)
    twins, subsets = span(own.twins, 0, hands), span(own.subsets, 0, hands * rules.subsets)
    sums, theirs, ours = _whole(scratch.sums), _whole(scratch.theirs), span(scratch.ours, 0, hands)
    for lane in range(LANES):
        starts[lane] = program.terminals[first + lane, ROW] * scratch.width
    for block in range(own.width):
        _fetch(upcoming[0], block)
        _fetch(upcoming[1], block)
        for lane in range(LANES):
            hand = block * LANES + lane
            value = loss * _fitting(subsets, hand, total, rules, sums) + twin_worth * load(theirs, twins[hand])
            store(tile, lane, value + load(ours, hand) if is_showdown else value)
        transpose(tile)
        is_live = load(scratch.live, live * scratch.width + block)
        for lane in range(LANES):
            store(scratch.values, starts[lane] + block, load(tile, lane) * is_live)


@step
def _sweep(
    own: Side,
    other: Side,
    rules: HandShape,
    order: int,
    is_showdown: bool,
    adds: bool,
    gains: tuple[Lanes, Lanes],
    scratch: Scratch,
) -> Lanes:
    """Fill `ours`, or add to it, and leave the sums of all the opponent's hands. Gives their total."""
    ranked = span(own.orders, order * (own.hands + 1), own.hands + 1)
    rivals = span(other.orders, order * (other.hands + 1), other.hands + 1)
    subsets, their_subsets = (
        span(own.subsets, 0, own.hands * rules.subsets),
        span(other.subsets, 0, other.hands * rules.subsets),
    )
    sums, theirs, ours = _whole(scratch.sums), _whole(scratch.theirs), _whole(scratch.ours)
    for row in range(len(scratch.sums)):
        store(sums, row, filled(0))
    total, place, rival = filled(0), 0, 0
    while is_showdown and ranked[place] < BLOCKED << LEVEL_SHIFT:
        weaker, start = ranked[place] & ~HAND_MASK, place
        no_stronger = weaker + (1 << LEVEL_SHIFT)
        total, rival = _add_hands(their_subsets, rivals, rival, weaker, total, rules, theirs, sums)
        while ranked[place] < no_stronger:
            hand = ranked[place] & HAND_MASK
            value = gains[0] * _fitting(subsets, hand, total, rules, sums)
            store(ours, hand, value + load(ours, hand) if adds else value)
            place += 1
        total, rival = _add_hands(their_subsets, rivals, rival, no_stronger, total, rules, theirs, sums)
        for tied in range(start, place):
            hand = ranked[tied] & HAND_MASK
            store(ours, hand, load(ours, hand) + gains[1] * _fitting(subsets, hand, total, rules, sums))
    return _add_hands(their_subsets, rivals, rival, BLOCKED << LEVEL_SHIFT, total, rules, theirs, sums)[0]


@step
def _add_hands(
    subsets: Ints, ranked: Ints, place: int, bound: int, total: Lanes, rules: HandShape, theirs: Array, sums: Array
) -> tuple[Lanes, int]:
    """Add the hands from `place` that are below `bound` to the sums. Gives the new total and place."""
    is_wide = rules.hole_cards > 2
    while ranked[place] < bound:
        run, end = filled(0), place + _RUN
        while ranked[place] < bound and (not is_wide or place < end):
            hand = ranked[place] & HAND_MASK
            reach = load(theirs, hand)
            run += reach
            for subset in range(rules.subsets):
                row = subsets[hand * rules.subsets + subset]
                store(sums, row, load(sums, row) + reach)
            place += 1
        total += run
        for card in range(CARDS if is_wide else 0):
            store(sums, CARDS + card, load(sums, CARDS + card) + load(sums, card))
            store(sums, card, filled(0))
    return total, place


@step
def _fitting(subsets: Ints, hand: int, total: Lanes, rules: HandShape, sums: Array) -> Lanes:
    """Of the reach added so far, what shares no card with the hand, its twin aside."""
    singles, first = rules.hole_cards if rules.hole_cards > 2 else 0, hand * rules.subsets
    for subset in range(singles):
        total -= load(sums, CARDS + subsets[first + subset])
    for subset in range(singles, rules.odd_subsets):
        total -= load(sums, subsets[first + subset])
    for subset in range(rules.odd_subsets, rules.subsets):
        total += load(sums, subsets[first + subset])
    return total


@step
def _fetch(upcoming: Upcoming, block: int) -> None:
    for line in range(upcoming.each_block // 2):
        prefetch(upcoming.table, upcoming.first + block * upcoming.each_block + 2 * line)


@step
def _whole(table: Array) -> Array:
    whole: Array = span(table, 0, len(table))
    return whole
