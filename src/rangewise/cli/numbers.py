"""Whole numbers as people type them. Each error names its option."""

import re

from rangewise.errors import RangewiseError

_COUNT = re.compile(r"[0-9]{1,40}|[1-9][0-9]{0,2}([,_][0-9]{3}){1,12}")


def parse_count(text: str, option: str) -> int:
    """A whole number from zero up.

    >>> parse_count("1,000,000", "--trials"), parse_count("1e6", "--trials")
    (1000000, 1000000)
    """
    digits = text.strip()
    if _COUNT.fullmatch(digits):
        return int(re.sub("[,_]", "", digits))
    if power := re.fullmatch(r"([0-9]{1,9})[eE]([0-9]{1,2})", digits):
        return int(power[1] + "0" * int(power[2]))
    raise RangewiseError(f"{option}: {text!r} is not a whole number of zero or more")
