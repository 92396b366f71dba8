"""Amounts of money and fractions: checked as numbers, read as people type them, and exact as sites write them."""

import re
from decimal import Decimal, DecimalException
from functools import lru_cache
from math import isfinite, nan
from numbers import Real
from reprlib import repr as short_repr

from rangewise.errors import RangewiseError

LARGEST_AMOUNT = 10**15  # past this, a float no longer counts single chips
SMALLEST_AMOUNT = 1e-9  # but for zero; it keeps the ratio of any two amounts finite

_FRACTION_TEXT = re.compile(r"\s*(\d{1,20}\.?\d{0,20}|\.\d{1,20})\s*(%?)\s*", re.ASCII)
_CURRENCIES = "$€£¥₹"
_AMOUNT = re.compile(r"([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]*)?|\.[0-9]+")
_DOT_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"[0-9][0-9.]*,[0-9]+")
ZERO = Decimal(0)
MAX_DECIMALS = 8  # so that sums of exact amounts stay inside Decimal's 28 digits
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}

# An amount with whatever currency mark goes before or after it, for use inside a larger pattern.
AMOUNT_PATTERN = r"(?:[A-Z]{0,2}[^\w\s()|+,./-] ?)?(\d+(?:[.,'’]\d+| \d{3}\b)*)(?: ?[$€£₹¥₮₽]| [A-Z]{3}\b)?"

_FORMS = [
    re.compile(rf"(?P<whole>\d+|[1-9]\d{{0,2}}(?:[{marks}]\d{{2,3}})*[{marks}]\d{{3}})(?:{point}(?P<part>\d+))?")
    for marks, point in ((",'’ ", r"\."), (".'’ ", ","))
]


def checked_amount(value: object, name: str, *, signed: bool = False) -> float:
    """`value` as an amount of money, which is zero or more unless `signed`."""
    amount = _finite(value, name, "a plain number, such as 7300 or 12.5")
    if amount < 0 and not signed:
        raise RangewiseError(f"{name} cannot be negative, but it is {amount:g}")
    if abs(amount) > LARGEST_AMOUNT:
        raise RangewiseError(f"{name} is {amount:g}, past the limit of {LARGEST_AMOUNT:g} on an amount")
    if 0 < abs(amount) < SMALLEST_AMOUNT:
        raise RangewiseError(f"{name} is {amount:g}, but the smallest amount above 0 is {SMALLEST_AMOUNT:g}")
    return amount


def checked_fraction(value: object, name: str) -> float:
    """`value` as a number from 0 to 1.

    >>> checked_fraction("7%", "frequency")
    0.07
    """
    percent = False
    if isinstance(value, str) and (match := _FRACTION_TEXT.fullmatch(value)):
        percent = bool(match[2])
        value = Decimal(match[1]) / (100 if percent else 1)
    fraction = _finite(value, name, 'a number from 0 to 1, or a percentage such as "25%"')
    if 0 <= fraction <= 1:
        return fraction
    given = f"{100 * fraction:g}%" if percent else f"{fraction:g}"
    hint = (
        f' For {given} percent, write {fraction / 100:g} or "{given}%".' if 1 < fraction <= 100 and not percent else ""
    )
    raise RangewiseError(f"{name} must be from 0 to 1 (0% to 100%), but it is {given}.{hint}")


def _finite(value: object, name: str, wanted: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            number = float(value)
        except (OverflowError, ValueError):
            raise RangewiseError(f"{name} must be {wanted}") from None
        if isfinite(number):
            return number + 0.0  # never -0.0
    raise RangewiseError(f"{name} must be {wanted}, not {short_repr(value)}")


def parse_amount(text: str, option: str) -> float:
    """Chips or money, never negative.

    >>> parse_amount("$7,300.50", "--pot")
    7300.5
    """
    digits = text.strip().strip(_CURRENCIES).strip()
    if _DOT_OR_THOUSANDS.fullmatch(digits):
        decimal = f"{digits}0" if digits[-1] != "0" else f"{float(digits):g}"
        raise RangewiseError(f"{option}: {text!r} is ambiguous. Write {digits.replace('.', '')} or {decimal}.")
    if _AMOUNT.fullmatch(digits) and isfinite(amount := float(digits.replace(",", ""))):
        return amount
    if _DECIMAL_COMMA.fullmatch(digits):
        advice = "A comma marks thousands (7,300) and a point marks decimals (7.5)."
        raise RangewiseError(f"{option}: {text!r} is ambiguous. {advice}")
    if digits.startswith("-"):
        raise RangewiseError(f"{option} cannot be negative, but is {text!r}")
    eaten = not digits or digits.startswith(",") or "sh" in digits  # what a shell leaves of $5, $7,300 and $0.50
    advice = "A shell replaces $ and the digit after it: leave the $ out." if eaten else "Write 7300, 7,300 or 72.50."
    raise RangewiseError(f"{option}: {text!r} is not an amount. {advice}")


def parse_amounts(text: str, option: str, count: int) -> list[float]:
    """One amount for each of `count` players. Commas separate them, unless spaces, slashes or semicolons do.

    >>> parse_amounts("0,40,100", "--put-in", 3), parse_amounts("0 1,500", "--put-in", 2)
    ([0.0, 40.0, 100.0], [0.0, 1500.0])
    """
    pieces = re.split(r",?\s*[\s;/]\s*", text.strip())
    if len(pieces) == 1:
        pieces = text.split(",")
    if len(pieces) != count or any(re.match(r"0[0-9]", piece) for piece in pieces):
        advice = "Where amounts have commas of their own, put spaces between them: '0 1,500'."
        raise RangewiseError(f"{option} needs {count} amounts, one for each player, not {text!r}. {advice}")
    return [parse_amount(piece, option) for piece in pieces]


def parse_fraction(text: str, option: str) -> float:
    """A number from 0 to 1, or a percent.

    >>> parse_fraction("0.05%", "--error"), parse_fraction("5e-4", "--error")
    (0.0005, 0.0005)
    """
    digits = text.strip().removesuffix("%")
    try:
        fraction = float(Decimal(digits) / (100 if "%" in text else 1))
    except (DecimalException, ValueError):
        fraction = nan
    if not 0 <= fraction <= 1:
        hint = f" Did you mean {digits}%?" if 1 < fraction <= 100 and "%" not in text else ""
        raise RangewiseError(f"{option}: {text!r} is neither a fraction from 0 to 1 nor a percent such as 5%.{hint}")
    return fraction


@lru_cache(maxsize=4096)
def read_exact_amount(digits: str, decimal_comma: bool = False) -> Decimal:
    """The value of digits with any usual marks. `decimal_comma` settles only those that could be read both ways.

    >>> [str(read_exact_amount(text)) for text in ("1,250.50", "1.250,50", "0,25", "1,00,000", "1,250")]
    ['1250.50', '1250.50', '0.25', '100000', '1250']
    """
    for form in reversed(_FORMS) if decimal_comma else _FORMS:
        if match := form.fullmatch(digits):
            whole = re.sub(r"\D", "", match["whole"])
            return exact_amount(Decimal(f"{whole}.{match['part']}" if match["part"] else whole))
    raise RangewiseError(f"{digits[:40]!r} is not an amount")


def exact_amount(amount: Decimal) -> Decimal:
    """The amount, less any noise that a writer's binary floats left in it, such as 0.30000000000000004."""
    if not amount.is_finite() or not 0 <= amount < LARGEST_AMOUNT:
        raise RangewiseError(f"an amount must be from 0 to {LARGEST_AMOUNT:,}, not {str(amount)[:40]}")
    rounded = round(amount, MAX_DECIMALS)
    return amount if rounded == amount else Decimal(f"{rounded.normalize():f}")


def amount_text(amount: Decimal, currency: str = "") -> str:
    """An exact amount, with two decimals at least unless it is whole.

    >>> amount_text(Decimal("1250.5"), "USD"), amount_text(Decimal("-300.00"))
    ('$1,250.50', '-300')
    """
    size = abs(amount)
    digits = f"{size:,.0f}" if size % 1 == 0 else f"{size:,.2f}" if size * 100 % 1 == 0 else f"{size.normalize():,f}"
    return ("-" if amount < 0 else "") + SYMBOLS.get(currency, "") + digits
