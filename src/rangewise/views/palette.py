"""The colours that pictures share. Each reads on white and on near black, and none carries a meaning alone."""

SUIT_SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
SUIT_COLOURS = {"s": "#6e7681", "h": "#e0414b", "d": "#2f81e0", "c": "#219a52"}
PLAYER_COLOURS = (
    *("#2f81e0", "#e07b1a", "#219a52", "#c457b4", "#8a8f98"),
    *("#19a7b5", "#e0414b", "#9a7be8", "#a8940f", "#a86c4f"),
)

# Orange to blue can be told apart with any common colour blindness. All are light, to go under dark text.
_LOW, _EVEN, _HIGH = (240, 140, 70), (240, 238, 230), (90, 160, 230)


def equity_colour(equity: float) -> str:
    """The heat map's colour for an equity: orange at 0, off-white at a half, and blue at 1.

    >>> equity_colour(0), equity_colour(0.5), equity_colour(1)
    ('#f08c46', '#f0eee6', '#5aa0e6')
    """
    end, distance = _HIGH if equity > 0.5 else _LOW, min(abs(2 * equity - 1), 1)
    return "#" + "".join(f"{round(even + (far - even) * distance):02x}" for even, far in zip(_EVEN, end, strict=True))
