"""What kind of flop it is, in the four ways that players sort them."""

from rangewise.cards.deck import RANKS, Cards
from rangewise.cards.games import Game
from rangewise.strength.values import ACE

_HIGH_CARDS = ("A", "K", "Q", "J", "T")

TEXTURES = {
    "suits": ("rainbow", "two-tone", "monotone"),
    "pairing": ("unpaired", "paired", "trips"),
    "straights": ("no straight", "straight possible"),
    "high_card": (*(f"{rank}-high" for rank in _HIGH_CARDS), "9-high or lower"),
}


def texture_of(flop: Cards, game: Game) -> dict[str, str]:
    """
    >>> from rangewise.cards.games import HOLDEM
    >>> list(texture_of((48, 4, 13), HOLDEM).values())  # Ac 3c 5d
    ['two-tone', 'unpaired', 'straight possible', 'A-high']
    """
    ranks = {card >> 2 for card in flop}
    with_low_ace = {game.lowest_rank - 1 if rank == ACE else rank for rank in ranks}
    is_connected = len(ranks) == 3 and any(max(each) - min(each) <= 4 for each in (ranks, with_low_ace))
    places = (
        3 - len({card & 3 for card in flop}),
        3 - len(ranks),
        int(is_connected),
        min(len(RANKS) - 1 - max(ranks), len(_HIGH_CARDS)),
    )
    return {kind: names[place] for (kind, names), place in zip(TEXTURES.items(), places, strict=True)}
