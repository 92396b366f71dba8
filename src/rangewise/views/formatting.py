"""How numbers are written, everywhere that a person reads them. Rounding never turns something into nothing.

Halves round away from zero, as they do on paper and in the workbench.
"""

import math

from rangewise.limits import NOISE


def percent(fraction: float, decimals: int = 2) -> str:
    """A fraction as a percent. Only the impossible is 0%, and only the certain is 100%.

    >>> percent(0.3743002), percent(0.25, 0), percent(1e-6), percent(0.999999)
    ('37.43%', '25%', '<0.01%', '>99.99%')
    """
    text, step = f"{_past_half(100 * fraction, decimals):z.{decimals}f}", 10.0**-decimals
    if float(text) == 0 and fraction > NOISE:
        return f"<{step:.{decimals}f}%"
    if float(text) == 100 and fraction < 1 - NOISE:
        return f">{100 - step:.{decimals}f}%"
    return f"{text}%"


def frequency(fraction: float) -> str:
    """A weight or frequency as a percent, with only the digits it needs.

    >>> frequency(0.25), frequency(0.670194), frequency(0.00002)
    ('25%', '67.02%', '0.002%')
    """
    return f"{combos(100 * fraction)}%" if not 0.9999 < fraction < 1 - NOISE else ">99.99%"


def margin(stderr: float) -> str:
    """A standard error of an equity, in points.

    >>> margin(0.0005), margin(0.00002)
    ('±0.05', '±0.002')
    """
    points = 100 * stderr
    return f"±{_past_half(points, 2):.2f}" if stderr == 0 or stderr >= 1e-4 else f"±{_past_half(points):.1g}"


def amount(value: float, *, signed: bool = False) -> str:
    """Chips or money: whole when it is whole or in the thousands, else to the cent.

    >>> amount(7300), amount(72.5), amount(5.98293, signed=True), amount(-3857.44), amount(0.004)
    ('7,300', '72.50', '+5.98', '-3,857', '0.004')
    """
    if abs(value) < 1e-9:
        return "0"
    sign = "+" if signed else ""
    if abs(value) < 0.01:
        return f"{_past_half(value):{sign}.1g}"
    decimals = 0 if abs(value) >= 1000 or math.isclose(value, round(value), abs_tol=1e-9) else 2
    return f"{_past_half(value, decimals):{sign},.{decimals}f}"


def cents(value: float, symbol: str = "", *, signed: bool = False) -> str:
    """Money that is always written to the cent.

    >>> cents(1234.5), cents(-0.125, "$"), cents(2.675, signed=True), cents(-0.001, signed=True)
    ('1,234.50', '-$0.13', '+2.68', '0.00')
    """
    rounded = round(_past_half(value, 2), 2)
    return f"{'-' if rounded < 0 else '+' * (signed and rounded > 0)}{symbol}{abs(rounded):,.2f}"


def two_digits(value: float) -> float:
    """A sampled figure without the digits that are noise.

    >>> two_digits(1234), two_digits(0.125)
    (1200.0, 0.13)
    """
    return float(f"{_past_half(value):.2g}")


def combos(count: float) -> str:
    """A weighted number of hands.

    >>> combos(1326), combos(22.54375), combos(47.9), combos(0.0004)
    ('1,326', '22.54', '47.9', '0.0004')
    """
    if 0 < abs(count) < 0.1:
        return f"{_past_half(count):.2g}"
    return f"{_past_half(count, 2):z,.2f}".rstrip("0").removesuffix(".")


def counted(count: float, noun: str) -> str:
    """A count and its noun, in the plural unless the count is 1.

    >>> counted(1, "combo"), counted(22.54375, "combo")
    ('1 combo', '22.54 combos')
    """
    number = combos(count)
    return f"{number} {noun}" if number == "1" else f"{number} {noun}s"


def _past_half(value: float, decimals: int | None = None) -> float:
    """Move `value` slightly away from zero, so that 33.175 rounds up even when its float is just below it."""
    return value + (value * 1e-9 if decimals is None else math.copysign(10.0 ** -(decimals + 7), value))
