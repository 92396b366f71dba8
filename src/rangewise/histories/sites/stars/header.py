"""The first line of a hand in PokerStars' text format: its number, game, stakes and time."""

import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache

from rangewise.betting.amounts import AMOUNT_PATTERN, SYMBOLS, amount_text, read_exact_amount
from rangewise.errors import RangewiseError
from rangewise.histories.record import HandHeader

HAND_NUMBER = re.compile(r"\b(?:Hand|Game) ?#([\w-]{1,40}):", re.IGNORECASE)

_TIME = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ T-]+(\d\d?):(\d\d)(?::(\d\d))?")
_CLUB = re.compile(r"\{[^{}]*\}")
_GAME = re.compile(
    r"""\b(?:
        (?P<other>(?:Split|Swap|Showtime|Unfold|Deep\ Water|Tempest)\ (?:Hold['’]?em|Omaha)
            |Courchevel|Fusion|Stud|Razz|Badugi|Draw)
      | (?P<short>(?:6\+|Six\ Plus)\ Hold['’]?em|Short\ ?Deck(?:\ Hold['’]?em)?)
      | Hold['’]?em | NLHE?
      | (?:(?P<before>[456])[ -]Card\ )?(?P<omaha>Omaha|PLO)(?:-?(?P<after>[456]))?
        (?P<low>\ H(?:i|igh)?[/-]?L(?:ow?)?|8)?
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_BLINDS = re.compile(rf"[(,] ?{AMOUNT_PATTERN} ?/ ?{AMOUNT_PATTERN}")
_ONE_BLIND = re.compile(rf"\((?:Button Blind )?{AMOUNT_PATTERN}", re.IGNORECASE)
_FIXED_LIMIT = re.compile(r"(?<!No )(?<!Pot )(?<!-)Limit", re.IGNORECASE)
_CURRENCY_CODE = re.compile(r"\b(?!CAP)([A-Z]{3})\)")
_CURRENCY_MARK = re.compile(r"([^\s\d(),./-]{1,3})\d|\d ?([$€£₹¥₮₽])")
_CODES = {symbol: code for code, symbol in SYMBOLS.items()} | {"₮": "USDT", "₽": "RUB", "US$": "USD"}


def read_header(line: str, decimal_comma: bool) -> HandHeader:
    number = HAND_NUMBER.search(line)
    if number is None:
        raise RangewiseError(
            "this is part of a hand whose first line is missing, or a hand in a format that is not read"
        )
    time = _TIME.search(line, number.end())
    terms = _terms_of(line[number.end() : time.start() if time else None], decimal_comma)
    return HandHeader(number[1], _site_of(line[: number.start()]), _time_of(time), *terms)


@lru_cache(maxsize=256)  # they are the same for hand after hand
def _terms_of(text: str, decimal_comma: bool) -> tuple[str, str, Decimal, str, bool]:
    """The game, stakes, big blind and currency, and whether it is a tournament."""
    about = _CLUB.sub("", text)
    # A tournament's name comes first and may mention any game.
    games = list(_GAME.finditer(about))
    if not games:
        raise RangewiseError("its first line names no game that is known")
    game, terms = _game_of(games[-1]), about[games[-1].end() :]
    blinds = _BLINDS.search(terms) or _ONE_BLIND.search(terms)
    if blinds is None:
        raise RangewiseError("its first line gives no stakes")
    sizes = [read_exact_amount(digits, decimal_comma) for digits in blinds.groups()]
    tournament = "tournament" in about.lower()
    currency = "chips" if tournament else _currency_of(terms[blinds.start() :])
    stakes = "/".join(amount_text(size, currency) for size in sizes)
    # Fixed-limit stakes are the small and big bet, and the big blind is the small bet.
    big_blind = sizes[0] if _FIXED_LIMIT.search(terms) else max(sizes)
    return game, stakes, big_blind, currency, tournament


def _game_of(named: re.Match[str]) -> str:
    if named["other"]:
        raise RangewiseError(f"{named['other']} is not one of the games that can be read")
    if named["omaha"]:
        size = (named["before"] or named["after"] or "4").replace("4", "")
        return f"omaha{size}{'-hilo' if named['low'] else ''}"
    return "shortdeck" if named["short"] else "holdem"


def _currency_of(stakes: str) -> str:
    if code := _CURRENCY_CODE.search(stakes):
        return code[1]
    mark = _CURRENCY_MARK.search(stakes)
    return _CODES.get(mark[1] or mark[2], mark[1] or mark[2]) if mark else "chips"


def _site_of(brand: str) -> str:
    brand = brand.strip()
    if brand.lower().startswith("pokerstars"):
        return "PokerStars"
    return "GGPoker" if brand.lower() == "poker" else brand


def _time_of(time: re.Match[str] | None) -> str | None:
    if time is None:
        return None
    year, month, day, hour, minute, second = map(int, time.groups("0"))
    try:
        return datetime(year, month, day, hour, minute, second).isoformat()
    except ValueError:
        raise RangewiseError(f"{time[0]} is not a date and time") from None
