"""What two hole cards make of a board, and a hand's codes from those of its pairs.

Tables by [board's rank set, pair's rank set] hold all that ranks decide, and `BoardJudge` adds the suits.
Every function broadcasts, so it serves one board with all 1,326 pairs as well as many boards with a hand each.
"""

from functools import cache, cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Bools, Ints
from rangewise.cards.boards import FLOP_CARDS
from rangewise.cards.deck import mask_of
from rangewise.cards.games import Category, Game
from rangewise.cards.hands import CARD_BITS
from rangewise.strength import holding_codes as code
from rangewise.strength.outs import ALL_RANKS, CLUBS, BoardSuits, cards_of_ranks
from rangewise.strength.values import (
    ACE,
    HIGHEST_LOW_RANK,
    HandValues,
    hand_values,
    low_values,
    rank_set_index,
    rank_sets,
    with_rank,
)

LOWER_RANK, HIGHER_RANK = rank_sets(2).T.astype(np.intp)
PAIR_RANK_BITS = (1 << LOWER_RANK | 1 << HIGHER_RANK).astype(np.uint16)

# From its low bits up, `flags` holds a DRAWS byte, a REST byte, a flag for a pocket pair, the ranks that complete a
# straight; and with details, a GRADES byte and the ranks that complete the highest straight that the board then allows.
REST_SHIFT, IS_POCKET_PAIR, OUTS_SHIFT, GRADES_SHIFT, NUT_OUTS_SHIFT = 8, 1 << 16, 17, 32, 40

_RANKS = np.arange(13, dtype=np.uint8)
_NO_RANK = 13
_LOW_RANKS = (ACE, *range(HIGHEST_LOW_RANK + 1))  # best first
_WRAP_OUTS = 9
_SUIT_MASKS = np.tile(CLUBS << np.arange(4), 13)  # by card
_HIGHER_IN_SUIT = _SUIT_MASKS & -2 * CARD_BITS
_GRADES_OF_CLASS = np.zeros(code.CLASS_BITS + 1, dtype=np.uint8)
_GRADES_OF_CLASS[[code.SET, code.TWO_PAIR]] = code.TOP_SET | code.MIDDLE_SET | code.BOTTOM_SET, code.TOP_TWO


class RankPairs(NamedTuple):
    made: Ints  # uint32: the value, shifted left by 8, and the MADE byte. So the best of several is their maximum
    flags: Ints  # bits, each true of a hand if it is of any of its pairs, unless the hand is already made
    low: Ints  # uint8 low values; all zero in a game without lows


@cache
def rank_pairs(game: Game, board_size: int, details: bool) -> RankPairs:
    boards = rank_sets(board_size)
    copies = (boards[:, :, None] == _RANKS).sum(axis=1, dtype=np.uint8)
    board_bits = np.bitwise_or.reduce(np.uint16(1) << boards, axis=1)[:, None]
    tables = hand_values(game)

    values = _best_of(tables.plain(5 if game.must_play else board_size + 2), game, boards)
    made = values.astype(np.uint32) << 8 | _made_bytes(game, values, copies)
    low = _best_of(low_values(), game, boards) if game.high_low else np.zeros_like(values)

    flags = _grades(copies) << GRADES_SHIFT if details else np.zeros(values.shape, dtype=np.uint32)
    flags[:, LOWER_RANK == HIGHER_RANK] |= IS_POCKET_PAIR
    if board_size < game.board_cards:
        draws, nut_outs = _straight_draws(game, board_bits, backdoor=board_size == FLOP_CARDS)
        flags |= draws
        if details:
            flags |= nut_outs.astype(np.int64) << NUT_OUTS_SHIFT
        flags[boards[:, -1:] < LOWER_RANK] |= code.OVERCARDS
        if game.high_low:
            flags |= _low_draws(board_bits) << REST_SHIFT
    return RankPairs(made, flags, low.astype(np.uint8))


@cache
def second_lows(game: Game, board_size: int, details: bool) -> Ints:
    """By the board's rank set: the value of the second best low that it allows, or 0."""
    lows = rank_pairs(game, board_size, details).low
    second: Ints = (lows * (lows < lows.max(axis=1, keepdims=True))).max(axis=1)
    return second


def playing_places(game: Game, board_size: int) -> list[tuple[int, ...]]:
    """Each choice of board cards that two hole cards may be combined with."""
    return list(combinations(range(board_size), 5 - game.must_play if game.must_play else board_size))


def no_pair_class(higher_rank: Ints) -> Ints:
    return np.where(higher_rank == ACE, np.uint8(code.ACE_HIGH), np.uint8(code.NOTHING))


@cache
def strong_classes(game: Game) -> Ints:
    """By value: the class of a straight or better, and 0 for the rest."""
    by_category = np.zeros(len(Category), dtype=np.uint8)
    by_category[Category.STRAIGHT :] = code.STRAIGHT, code.FLUSH, code.FULL_HOUSE, code.QUADS, code.STRAIGHT_FLUSH
    return by_category[hand_values(game).categories]


def _best_of(by_rank_set: Ints, game: Game, boards: Ints) -> Ints:
    choices = playing_places(game, boards.shape[1])
    size = len(choices[0])
    with_pair = by_rank_set[with_rank(size + 1)[with_rank(size)[:, LOWER_RANK], HIGHER_RANK]]
    best: Ints = np.max([with_pair[rank_set_index(boards[:, places])] for places in choices], axis=0)
    return best


def _made_bytes(game: Game, values: Ints, copies: Ints) -> Ints:
    """A pair or three of a kind in the best five is the player's own unless the board holds all of it."""
    boards = np.arange(len(values))[:, None]
    values = values.astype(np.intp)
    upper, lower, tripled = (ranks.take(values) for ranks in _repeated_ranks(hand_values(game)))
    pair_classes, trips_classes = _classes_by_rank(copies)
    upper_class, lower_class = pair_classes[boards, upper], pair_classes[boards, lower]
    trips_class = trips_classes[boards, tripled]

    classes = upper_class | lower_class | trips_class | _strong_own_classes(game, values, copies)
    classes[(upper_class > 0) & (lower_class > 0)] = code.TWO_PAIR
    classes = np.where(classes > 0, classes, no_pair_class(HIGHER_RANK))

    is_pair = (classes >= code.WEAK_PAIR) & (classes <= code.OVERPAIR)
    paired = np.where(is_pair & (LOWER_RANK != HIGHER_RANK), np.where(upper_class > 0, upper, lower), _NO_RANK)
    classes_and_flags: Ints = classes.copy()
    classes_and_flags[paired == (copies > 0).argmax(axis=1)[:, None]] |= code.BOTTOM_PAIR
    classes_and_flags[_has_top_kicker(np.where(classes == code.TRIPS, tripled, paired), copies)] |= code.TOP_KICKER
    return classes_and_flags


@cache
def _repeated_ranks(tables: HandValues) -> Ints:
    """By value: the rank of the upper pair, of the lower of two pairs, and of three of a kind; or `_NO_RANK`."""
    ranks, values = rank_sets(5), tables.plain(5)
    categories = tables.categories[values]
    # In five ascending ranks, the second and fourth belong to two pairs, and the third to three of a kind.
    only_pair = ranks[np.arange(len(ranks)), (ranks[:, 1:] == ranks[:, :-1]).argmax(axis=1)]
    repeated = np.full((3, len(tables.categories)), _NO_RANK, dtype=np.uint8)
    for row, category, rank in (
        (0, Category.PAIR, only_pair),
        (0, Category.TWO_PAIR, ranks[:, 3]),
        (1, Category.TWO_PAIR, ranks[:, 1]),
        (2, Category.TRIPS, ranks[:, 2]),
    ):
        repeated[row, values[categories == category]] = rank[categories == category]
    return repeated


def _classes_by_rank(copies: Ints) -> tuple[Ints, Ints]:
    """[board, rank]: the class of a pair, and of three of a kind, of that rank; 0 where it is the board's."""
    on_board = copies > 0
    above = on_board[:, ::-1].cumsum(axis=1)[:, ::-1] - on_board
    below = on_board.cumsum(axis=1) - on_board
    pairs = np.select(
        [copies > 1, on_board & (above == 0), on_board & (above == 1), above == 0, (above == 1) & (below > 0)],
        [0, code.TOP_PAIR, code.SECOND_PAIR, code.OVERPAIR, code.MIDDLE_POCKET_PAIR],
        code.WEAK_PAIR,
    )
    trips = np.select([copies == 1, copies == 2], [code.SET, code.TRIPS], 0)
    with_no_rank = ((0, 0), (0, 1))
    return np.pad(pairs.astype(np.uint8), with_no_rank), np.pad(trips.astype(np.uint8), with_no_rank)


def _strong_own_classes(game: Game, values: Ints, copies: Ints) -> Ints:
    classes: Ints = strong_classes(game).take(values)
    if game.must_play is None:
        classes[copies.max(axis=1) == 4] = 0  # a kicker does not make the board's quads the player's
        if copies[0].sum() == 5:
            classes[values == hand_values(game).plain(5)[:, None]] = 0
    return classes


def _has_top_kicker(matched: Ints, copies: Ints) -> Bools:
    """`matched` is the rank that one hole card pairs or trips. No higher kicker off the board may leave that so."""
    top = np.zeros(matched.shape, dtype=np.bool_)
    for rank, by_kicker in enumerate(with_rank(1)):
        keeps = matched[:, by_kicker] == rank
        best = ((keeps & (copies == 0)) * _RANKS).max(axis=1, keepdims=True)
        top[:, by_kicker] |= keeps & (best <= _RANKS)
    return top


def _grades(copies: Ints) -> Ints:
    """[board, pair]: which set or two pair the pair would be, if that is what the hand comes to."""
    on_board = copies > 0
    from_top = on_board[:, ::-1].cumsum(axis=1)[:, ::-1] * on_board  # 1 for the top rank, 0 off the board
    is_bottom = on_board & (on_board.cumsum(axis=1) == 1)
    sets = np.select([from_top == 1, is_bottom, on_board], [code.TOP_SET, code.BOTTOM_SET, code.MIDDLE_SET], 0)
    top_two = (from_top[:, HIGHER_RANK] == 1) & (from_top[:, LOWER_RANK] == 2)
    return np.where(LOWER_RANK == HIGHER_RANK, sets[:, LOWER_RANK], top_two * code.TOP_TWO).astype(np.int64)


def _straight_draws(game: Game, board_bits: Ints, *, backdoor: bool) -> tuple[Ints, Ints]:
    """The flags of straight draws, and the ranks that complete the highest straight."""
    wheel = 0b1111 << game.lowest_rank | 1 << ACE
    straights = [wheel, *(0b11111 << lowest for lowest in range(game.lowest_rank, ACE - 3))]
    outs, nut_outs = np.zeros((2, len(board_bits), len(PAIR_RANK_BITS)), dtype=np.uint16)
    runs = np.zeros(outs.shape, dtype=np.bool_)
    allow_higher = np.zeros_like(board_bits)  # the ranks after which the board allows a higher straight
    for height, straight in reversed(list(enumerate(straights))):
        missing = straight & ~(board_bits | PAIR_RANK_BITS)
        if game.must_play:
            is_own = np.bitwise_count(straight & PAIR_RANK_BITS) == game.must_play
        else:  # the missing cards must not put as good a straight on the board
            absent = ~(board_bits | missing)
            is_own = np.all([absent & rival != 0 for rival in straights[height:]], axis=0)
        needed = np.bitwise_count(missing) * is_own
        outs |= (completing := missing * (needed == 1))
        nut_outs |= completing & ~allow_higher
        runs |= needed == 2
        shared = np.bitwise_count(straight & board_bits)
        allow_higher |= np.where(shared > 2, ALL_RANKS, (straight & ~board_bits) * (shared == 2))
    return outs.astype(np.uint32) << OUTS_SHIFT | _flag(runs & backdoor, code.BACKDOOR_STRAIGHT_DRAW), nut_outs


def _low_draws(board_bits: Ints) -> Ints:
    low_bits = np.left_shift(1, _LOW_RANKS).astype(np.uint16)
    any_low = np.bitwise_or.reduce(low_bits)
    draws = (np.bitwise_count(PAIR_RANK_BITS & any_low) == 2) & (
        np.bitwise_count(board_bits & any_low & ~PAIR_RANK_BITS) >= 2
    )
    is_free = board_bits & low_bits == 0
    best_two = (low_bits * (is_free & (is_free.cumsum(axis=1) <= 2))).sum(axis=1, keepdims=True)
    flags = np.where(best_two == PAIR_RANK_BITS, code.LOW_DRAW | code.NUT_LOW_DRAW, code.LOW_DRAW)
    return np.asarray(flags * draws, dtype=np.uint32)


class PairStrength(NamedTuple):
    """The columns of `RankPairs` with suits counted, for pairs of hole cards or for the best of a hand's pairs."""

    made: Ints
    flags: Ints
    low: Ints

    def keep_best(self, other: "PairStrength") -> None:
        np.maximum(self.made, other.made, out=self.made)
        np.bitwise_or(self.flags, other.flags, out=self.flags)
        np.maximum(self.low, other.low, out=self.low)


class BoardJudge:
    """Judges hole cards on boards of one size, one a row, with the turn and river in their places."""

    def __init__(self, game: Game, cards: Ints, *, details: bool = False) -> None:
        self.game, self.details = game, details
        self.cards = cards.astype(np.intp)
        self.size: int = cards.shape[1]
        self.masks: Ints = CARD_BITS.take(self.cards).sum(axis=1)
        self.tables = rank_pairs(game, self.size, details)
        self.rank_sets = rank_set_index(np.sort(self.cards >> 2, axis=1))
        # Three cards of one suit in at most five always include the middle one.
        self.flush_suits: Ints = np.sort(self.cards & 3, axis=1)[:, self.size // 2]
        self._suited_ranks = self.in_flush_suit(self.cards.T)
        self.allow_flush: Bools = np.count_nonzero(self._suited_ranks, axis=0) >= 3

    def in_flush_suit(self, cards: Ints) -> Ints:
        """Each card's rank as a bit if it has the one suit that could make a flush, else 0."""
        bits: Ints = (cards & 3 == self.flush_suits) << (cards >> 2)
        return bits

    def flush_values(self, suited_ranks: Ints) -> Ints:
        """The value of the best flush with hole cards of these ranks in the flush suit, or 0."""
        flush = hand_values(self.game).flush
        choices = [self._suited_ranks[places,].sum(axis=0) for places in playing_places(self.game, self.size)]
        best: Ints = np.max([flush.take(ranks | suited_ranks) for ranks in choices], axis=0)
        return best

    def strength(self, lower: Ints, higher: Ints) -> PairStrength:
        """The strength of each pair of hole cards, `lower` < `higher`. It is junk for a pair with a board card."""
        places = self.rank_sets * self.tables.made.shape[1] + with_rank(1)[lower >> 2, higher >> 2]
        made, flags, low = (table.take(places) for table in self.tables)
        if self.allow_flush.any():
            np.maximum(made, self._flushes(lower, higher), out=made)
        if self.size < self.game.board_cards:
            flags |= self._flush_draws(lower, higher)
        else:
            # An Omaha hand that ends with no pair had nothing on the turn that would cancel the draw of one pair.
            draws = _draw_bytes(self.game, self._turn.strength(lower, higher), CARD_BITS[lower] | CARD_BITS[higher])
            flags |= (draws & code.DRAW != 0) * np.uint32(code.MISSED_DRAW << REST_SHIFT)
        return PairStrength(made, flags, low)

    def codes(self, strength: PairStrength, hand_masks: Ints) -> code.Codes:
        """The codes of hands, but for NUTS and NUT_LOW. Hands that cannot be dealt are the caller's to clear."""
        codes = np.zeros((code.byte_count(self.details), len(hand_masks)), dtype=np.uint8)
        codes[code.MADE] = strength.made.astype(np.uint8) | _flag(
            strength.flags & IS_POCKET_PAIR != 0, code.POCKET_PAIR
        )
        rest = (strength.flags >> REST_SHIFT).astype(np.uint8)
        if self.size < self.game.board_cards:
            codes[code.DRAWS] = _draw_bytes(self.game, strength, hand_masks)
            rest *= strength.low == 0
        else:
            rest *= _has_no_pair(strength)
        codes[code.REST] = rest | _flag(strength.low > 0, code.LOW)
        if self.game.high_low:
            is_second = strength.low == second_lows(self.game, self.size, self.details).take(self.rank_sets)
            codes[code.REST] |= _flag(is_second & (strength.low > 0), code.SECOND_LOW)
        if not self.details:
            return codes
        self._add_grades(codes, strength.flags, hand_masks)
        if self.size < self.game.board_cards:
            self._add_outs(codes, strength.flags, hand_masks)
        return codes

    def _add_grades(self, codes: code.Codes, flags: Ints, hands: Ints) -> None:
        classes = codes[code.MADE] & code.CLASS_BITS
        grades = (flags >> GRADES_SHIFT).astype(np.uint8) & _GRADES_OF_CLASS.take(classes)
        codes[code.GRADES] = grades & -grades  # of two sets, the higher plays
        if self.allow_flush.any():
            suited = hands & (CLUBS << self.flush_suits) * (classes == code.FLUSH)
            is_nut, is_second = suited & self._suits.highest != 0, suited & self._suits.second_highest != 0
            codes[code.GRADES] |= _flag(is_nut, code.NUT_FLUSH) | _flag(is_second & ~is_nut, code.SECOND_NUT_FLUSH)

    def _add_outs(self, codes: code.Codes, flags: Ints, hands: Ints) -> None:
        unseen = mask_of(self.game.deck) & ~(hands | self.masks)
        flags = flags * (codes[code.DRAWS] & code.STRAIGHT_DRAW != 0)
        straight, top_straight = (cards_of_ranks(flags >> shift) & unseen for shift in (OUTS_SHIFT, NUT_OUTS_SHIFT))
        flush, top_flush, is_second = self._suits.flush_draws(hands * (codes[code.DRAWS] & code.FLUSH_DRAW != 0))
        nuts = top_flush & self._suits.safe_for_flush | top_straight & self._suits.safe_for_straight
        for byte, outs in ((code.OUTS, straight | flush), (code.NUT_OUTS, nuts), (code.STRAIGHT_OUTS, straight)):
            codes[byte] = np.bitwise_count(outs & unseen) + 1
        codes[code.GRADES] |= _flag(top_straight != 0, code.NUT_STRAIGHT_DRAW)
        codes[code.GRADES] |= _flag(is_second, code.SECOND_NUT_FLUSH_DRAW)

    @cached_property
    def _suits(self) -> BoardSuits:
        return BoardSuits(self.game, self.cards)

    @cached_property
    def _turn(self) -> "BoardJudge":
        return BoardJudge(self.game, self.cards[:, :-1], details=self.details)

    def _flushes(self, lower: Ints, higher: Ints) -> Ints:
        values = self.flush_values(self.in_flush_suit(lower) | self.in_flush_suit(higher))
        classes = strong_classes(self.game).take(values)
        if self.game.must_play is None and self.size == 5:
            plays_the_board = values == hand_values(self.game).flush.take(self._suited_ranks.sum(axis=0))
            classes = np.where(plays_the_board, no_pair_class(higher >> 2), classes)
        return values.astype(np.uint32) << 8 | classes

    def _flush_draws(self, lower: Ints, higher: Ints) -> Ints:
        suited = lower & 3 == higher & 3
        flags = np.uint8(0)
        for card in (lower, higher):
            in_suit = np.bitwise_count(self.masks & _SUIT_MASKS.take(card)) + suited + 1
            is_highest = _HIGHER_IN_SUIT.take(card) & ~self.masks == 0
            flags = flags | (in_suit == 4) * (_flag(is_highest, code.NUT_FLUSH_DRAW) | code.FLUSH_DRAW)
            if self.size == FLOP_CARDS:
                flags = flags | _flag(in_suit == 3, code.BACKDOOR_FLUSH_DRAW)
        return np.asarray(flags * suited if self.game.must_play else flags)


def _draw_bytes(game: Game, strength: PairStrength, hand_masks: Ints) -> Ints:
    outs = cards_of_ranks(strength.flags >> OUTS_SHIFT) & ~hand_masks
    out_ranks = outs | outs >> 2
    rank_count = np.bitwise_count((out_ranks | out_ranks >> 1) & CLUBS)
    draws = strength.flags.astype(np.uint8)
    draws |= _flag(rank_count == 1, code.GUTSHOT) | _flag(rank_count > 1, code.OPEN_ENDED)
    if game.must_play:
        draws |= _flag(np.bitwise_count(outs) >= _WRAP_OUTS, code.WRAP)

    flush_draws = code.FLUSH_DRAW | code.NUT_FLUSH_DRAW | code.BACKDOOR_FLUSH_DRAW
    straight_draws = code.STRAIGHT_DRAW | code.WRAP | code.BACKDOOR_STRAIGHT_DRAW
    cancelled = (
        _flag(strength.made >= _lowest_value(game, Category.FLUSH) << 8, flush_draws)
        | _flag(strength.made >= _lowest_value(game, Category.STRAIGHT) << 8, straight_draws)
        | _flag(draws & code.FLUSH_DRAW != 0, code.BACKDOOR_FLUSH_DRAW)
        | _flag(rank_count > 0, code.BACKDOOR_STRAIGHT_DRAW)
        | _flag(~_has_no_pair(strength), code.OVERCARDS)
    )
    return draws & ~cancelled


def _has_no_pair(strength: PairStrength) -> Bools:
    return strength.made & code.CLASS_BITS <= code.ACE_HIGH


def _flag(where: Bools, flag: int) -> Ints:
    return where.view(np.uint8) * np.uint8(flag)


@cache
def _lowest_value(game: Game, category: Category) -> int:
    return int((hand_values(game).categories == category).argmax())
