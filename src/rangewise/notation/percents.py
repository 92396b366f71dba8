"""Percent terms: `15%`, `16%-50%`, `20%6h`, `12.5%`."""

import re
from fractions import Fraction

from rangewise.notation.source import SourceError
from rangewise.notation.syntax import notation_advice
from rangewise.notation.tree import Percent

_END = r"([0-9]{1,20}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}) *% *(6[hH])?"
_PERCENT = re.compile(rf"{_END}(?: *- *{_END})?")
_HAND_AND_PERCENT = re.compile(r"([2-9TJQKA][\w+-]{1,20}) +(100|[0-9]{1,2}(?:\.[0-9]{1,9})?) *%")


def read_percent(text: str, start: int, end: int, *, strict: bool) -> Percent:
    match = _PERCENT.fullmatch(text, start, end)
    if match is None:
        advice = "Percents look like 15%, 16%-50% or 20%6h, and join other terms with a comma, a colon or a '!'."
        if not strict and (weighted := _HAND_AND_PERCENT.fullmatch(text, start, end)):
            advice = f"For a frequency, write {weighted[1]}:{float(weighted[2]) / 100:g}. {advice}"
        raise SourceError("this is not a percent range", start, end, advice)
    numbers = [number for number in (match[1], match[3]) if number]
    has_decimals = "." in "".join(numbers)
    if has_decimals and strict:
        raise SourceError(
            "generic notation takes whole percents", start, end, notation_advice("auto", "{} takes decimals too.")
        )
    ends = sorted(map(Fraction, numbers))
    if ends[-1] > 100:
        raise SourceError("a percent is at most 100", start, end)
    # Whole ends name percentiles, both included; percentile 16 begins just past 15%.
    above = Fraction(0) if len(ends) == 1 else ends[0] if has_decimals else max(ends[0] - 1, Fraction(0))
    return Percent(start, end, above, ends[-1], bool(match[2] or match[4]))
