"""The signs of formats that are not read, so that a refusal can name them."""

import re
from collections.abc import Iterable

_SIGNS = {
    "888poker": r"\*+ (?:888|Cassava|Pacific).* Hand History",
    "Absolute Poker": r"Stage #\w+:",
    "BetOnline": r"Seat \d+: .* in chips\) - (?:The button|(?:Small|Big) blind)",
    "Betfair": r"\*+ Betfair",
    "Bovada and Ignition": r"(?:Bovada|Ignition|Bodog\S*) Hand #.*(?:TBL#|Zone Poker)|.*: Set dealer",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "iPoker": r"(?:<\?xml.*>)?<session sessioncode|GAME #\d+(?: Version:.*)?:? (?:Texas|Omaha)",
    "partypoker": r"\*+ Hand History [Ff]or Game",
    "PokerNow": r"entry,at,order",
    "Unibet": r"\*\*\* Seated players",
    "Winamax": r"Winamax Poker - ",
    "Winning Poker Network": r"Game started at: \d",
}


def unread_format(lines: Iterable[str]) -> str | None:
    """The site whose own format these lines are in, if it is one that is known and not read."""
    return next((site for line in lines for site, sign in _SIGNS.items() if re.match(sign, line.strip()[:200])), None)


def not_read(site: str | None) -> str:
    """The end of a refusal that starts with a file's name or with "it"."""
    named = f" ({site})" if site else ""
    return f"is in a format that we do not read{named}. Convert it to PokerStars' format, OHH or PHH"
