"""Runs of fully known hands, such as `AsKh:0.5,QdQc`, read with array operations at any length."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np

from rangewise.arrays import Ints
from rangewise.cards.deck import CARD_NAMES, RANKS, SUITS
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_indices
from rangewise.notation.cancelling import check_cancelled
from rangewise.notation.source import AT_WEIGHT, FREQUENCY, SourceError
from rangewise.notation.tree import KnownHands, WeightMark

_HANDS_AT_ONCE = 4096
_CARD_PART = bytes.maketrans(
    (RANKS + RANKS.lower() + SUITS + SUITS.upper()).encode(), bytes([*range(0, 52, 4)] * 2 + [*range(4)] * 2)
)


def scan_known_hands(text: str, start: int, game: Game, *, auto: bool) -> KnownHands | None:
    """The longest run of whole terms from `start` that are known hands, and are weighted alike."""
    for with_at in (False, True):
        first, following, one_hand = _expressions(game.hole_cards, auto, with_at)
        if match := first.match(text, start):
            break
    else:
        return None
    hands, weights = [], []
    has_frequency, outside_deck, end = False, "", start
    while match:
        check_cancelled()
        names, numbers = zip(*one_hand.findall(text, *match.span()), strict=True)
        cards = sorted_cards(names, game.hole_cards)
        if (twice := cards[:, 1:] == cards[:, :-1]).any():
            row, place = np.argwhere(twice)[0]
            hand = next(islice(one_hand.finditer(text, match.start()), row, None))
            raise SourceError(f"{CARD_NAMES[cards[row, place]]} appears twice", *hand.span(1))
        dealt = cards[:, 0] >= game.deck.start
        if not outside_deck and not dealt.all():
            outside_deck = names[int(dealt.argmin())]
        has_frequency = has_frequency or any(numbers)
        hands.append(hand_indices(cards)[dealt])
        weights.append(np.array([float(number or 1) for number in numbers])[dealt] / (100 if with_at else 1))
        end = match.end()
        match = following.match(text, end)
    mark: WeightMark = "@" if with_at else ":" if has_frequency else ""
    return KnownHands(start, end, np.concatenate(hands), np.concatenate(weights), mark, outside_deck)


@cache
def _expressions(size: int, auto: bool, with_at: bool) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """What matches the first hands of a run, what matches the next ones, and what picks out each hand and weight."""
    card = f"(?:[2-9TJQKAtjqka]{'|10' if auto else ''})[cdhsCDHS]"
    hand = f"{card}(?: ?{card}){{{size - 1}}}"
    weight = f" *@ *({AT_WEIGHT})" if with_at else f"(?: *: *({FREQUENCY}))?" if auto else "()"
    separator, term_end = r"\s*,\s*", r"\s*(?:[,)]|\Z)"
    if auto:
        before_whole_hand = rf"\s+(?=(?:{card}){{{size}}})"
        separator = rf"(?:\s*[,;]\s*| *\n\s*|{before_whole_hand})"
        term_end = rf"\s*(?:[,;)]|\Z)| *\n\s*[^\s:!@(+-]|{before_whole_hand}"
    term = f"{hand}{weight}(?={term_end})"
    more = f"(?:{separator}{term})"
    return (
        re.compile(f"{term}{more}{{0,{_HANDS_AT_ONCE}}}"),
        re.compile(f"{more}{{1,{_HANDS_AT_ONCE}}}"),
        re.compile(f"({hand}){weight}"),
    )


def sorted_cards(names: Sequence[str], size: int) -> Ints:
    """One row of ascending cards for each name, which must be `size` well-formed cards."""
    letters = "".join(names).replace("10", "T").encode().translate(_CARD_PART, b" ")
    parts = np.frombuffer(letters, np.uint8).reshape(-1, size, 2)
    return np.sort(parts[..., 0] + parts[..., 1], axis=1)
