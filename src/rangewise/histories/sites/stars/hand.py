"""One hand in PokerStars' text format, read a line at a time."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from rangewise.betting.amounts import AMOUNT_PATTERN, SYMBOLS, ZERO, amount_text, read_exact_amount
from rangewise.cards.deck import cards_text
from rangewise.errors import RangewiseError
from rangewise.histories.builder import HandBuilder, PlayerAccount
from rangewise.histories.cards_seen import read_cards
from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import ActionKind, BadHand, HandHeader

MAX_HAND_LINES = 2_000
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


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace("{amount}", AMOUNT_PATTERN), re.IGNORECASE)


_ALL_IN = r"( and is all[- ]in| and has reached the .* cap)?$"
_BET = _pattern(r"(calls|bets|raises)(?:(?: {amount})? to)? {amount}" + _ALL_IN)
_POST = _pattern(r"(?:posts|(?=straddle))(?: the| an?\b)? ?([a-z &]*?)(?: of)? ?{amount}" + _ALL_IN)
_SHOW = _pattern(r"(folds|checks|shows|mucks(?: hand)?|doesn['’]t show hand)(?: \[([^\]]*)\].*| +\(.*\))?$")
_COLLECT = _pattern(r"collected {amount} from (?:the )?(?:main |side )?pot(?:[- ]\d+)?$")
_CASH_OUT = _pattern(r"cashed out the hand for {amount}(?: \| Cash Out Fee .*)?$")
_SIDE_PAYMENT = _pattern(r"(pay|receive|get)s? (?:cashout(?: risk)?|[a-z -]*insurance[a-z ]*) \({amount}\)$")
_SEAT = _pattern(
    r"Seat (\d{1,3}): (.+) \({amount}(?: in chips)?(?:, [^()]*bounty)?\)(?: (?:is sitting|out of|\[hero).*)?$"
)
_DEALT = _pattern(r"Dealt to (.+?) \[([^\[\]]+)\]$")
_STREET = _pattern(
    r"\*\*\* (?:\w+ )?(FLOP|TURN|RIVER) \*\*\* +(?:\[([^\[\]]*)\] ?)??(?:\[[^\[\]]*\] )??\[([^\[\]]*)\]$"
)
_MARKER = _pattern(r"\*\*\* (?:HOLE CARDS|(?:\w+ )?SHOW ?DOWN|(SUMMARY)) \*\*\*$")
_UNCALLED = _pattern(r"Uncalled bet \({amount}\) returned to (.+)")
_PROMOTION = _pattern(r"(?:Cash Drop to Pot ?: total|STP added:) {amount}$")
_TOTAL = _pattern(r"Total pot {amount}")
_FEE = _pattern(r"\| (?!Main pot|Side pot|STP)[a-z ]+? {amount}")
_TAX = _pattern(r"\| Tax {amount}")
_BOARD = _pattern(r"(?:\w+ )?Board \[([^\]]*)\]")
_SUMMARY_CARDS = _pattern(r"(?: \([a-z ]+\))* (?:showed|mucked) \[([^\]]*)\]")
_TALK = _pattern(
    r' said, "|^Table |^Betting is capped|^No low hand|(?:joins|leaves) the table|sits out|is sitting out'
    r"|has timed out|is (?:dis)?connected|has returned|will be allowed to play|was removed from the table"
    r"|finished the tournament|wins the tournament|for (?:eliminating|splitting the elim)|re-buys and|takes the add-on"
    r"|wins (?:a|an|the) .*(?:ticket|entry|seat)|Chooses to EV Cashout|get an all-in insurance|Table deposit"
)
_NAME_END = re.compile(":? ")
_DECIMAL_COMMA = re.compile(r"\d\.\d{3}(?!\d)|\d,\d\d?(?![\d,])")
_DECIMAL_POINT = re.compile(r"\d\.\d\d?(?!\d)|\b0\.\d|\d,\d{3}")
_VERBS: dict[str, ActionKind] = {"folds": "fold", "checks": "check", "calls": "call", "bets": "bet", "raises": "raise"}
_POSTS: dict[str, ActionKind] = {
    "ante": "ante",
    "small blind": "small blind",
    "big blind": "big blind",
    "button blind": "blind",
    "": "blind",
    "small & big blinds": "blind",
    "missed blind": "dead blind",
    "dead blind": "dead blind",
    "straddle": "straddle",
    "second straddle": "straddle",
}


@dataclass
class HandLines:
    """The lines of one hand with their numbers in the file, without blank ones."""

    lines: list[tuple[int, str]] = field(default_factory=list)
    in_summary: bool = False


def hand_of(block: HandLines, file: str) -> PlayedHand | BadHand:
    first_number, first_line = block.lines[0]
    number = first_number
    try:
        hand = _StarsHand(first_line, _has_decimal_commas(block))
        if len(block.lines) > MAX_HAND_LINES:
            raise RangewiseError(f"it is longer than the limit of {MAX_HAND_LINES:,} lines")
        for number, line in block.lines[1:]:
            hand.read(line, number)
        if hand.total is None:
            raise RangewiseError("it stops before its 'Total pot' line")
        number = hand.total_line
        return hand.builder.settle(*hand.pot_and_rake(hand.total), file, first_number)
    except RangewiseError as error:
        found = HAND_NUMBER.search(first_line)
        is_cut_short = found and not block.in_summary and number == block.lines[-1][0]
        reason = "it is cut short here, before its summary" if is_cut_short else str(error)
        return BadHand(file, number, found[1] if found else None, reason)


def _has_decimal_commas(block: HandLines) -> bool:
    """Whether the hand's amounts are written as in much of Europe, where 1.500 is fifteen hundred."""
    has_commas = False
    for _, line in block.lines[:24]:
        _, found, amount = line.rpartition(" (" if "in chips" in line else " blind ")
        if found and _DECIMAL_POINT.search(amount):
            return False
        has_commas |= bool(found and _DECIMAL_COMMA.search(amount))
    return has_commas


@lru_cache(maxsize=4096)  # the same words come hand after hand
def _move_of(words: str, decimal_comma: bool) -> tuple[str, Decimal, bool, str] | None:
    """The verb or the name of the post, the amount, whether it is all in, and any cards shown."""
    if bet := _BET.match(words):
        return bet[1].lower(), read_exact_amount(bet[3], decimal_comma), bool(bet[4]), ""
    if show := _SHOW.match(words):
        return show[1].lower(), ZERO, False, show[2]
    if (post := _POST.match(words)) and post[1].lower() in _POSTS:
        return post[1].lower(), read_exact_amount(post[2], decimal_comma), bool(post[3]), ""
    return None


@lru_cache(maxsize=4096)
def _fees_of(text: str, decimal_comma: bool) -> list[Decimal]:
    """All the fees that follow a total pot, and the tax among them."""
    return [sum((read_exact_amount(fee, decimal_comma) for fee in form.findall(text)), ZERO) for form in (_FEE, _TAX)]


class _StarsHand:
    """One hand, read a line at a time into its `HandBuilder`."""

    def __init__(self, first_line: str, decimal_comma: bool) -> None:
        self.builder = HandBuilder(read_header(first_line, decimal_comma))
        self.total: Decimal | None = None
        self.total_line = 0
        self._rake = self._tax = ZERO
        self._decimal_comma = decimal_comma
        self._small_blind_posted = False
        self._dealt_face_up: list[str] = []
        self._part: Literal["seating", "play", "summary"] = "seating"

    def read(self, line: str, number: int) -> None:
        name, _, words = line.rpartition(": ")
        if self._part == "summary":
            self._read_summary(line, number)
        elif not (
            (self._part == "seating" and self._read_seat(line))
            or ((player := self.builder.players.get(name)) and self._read_action(player, words))
            or self._read_dealer(line)
        ):
            self._read_other(line, number)

    def pot_and_rake(self, total: Decimal) -> tuple[Decimal, Decimal]:
        """The summary's figures, allowing for the two ways in which real files miss the sum of the payouts and fees."""
        self.builder.end_betting()
        pot, paid = self.builder.state.pot, self.builder.awarded
        if total == paid == pot - self._rake:  # Hold'em Manager exports the pot after its rake
            return pot, self._rake
        if paid + self._rake - self._tax == total:  # GGPoker sometimes lists a tax that did not come out of the pot
            return total, self._rake - self._tax
        return total, self._rake

    def _read_other(self, line: str, number: int) -> None:
        player, words = self._speaker(line)
        if (player and (self._read_payment(player, words) or self._read_action(player, words))) or _TALK.search(line):
            return
        # The pot's check would miss money that moved outside the pot, so a player's line with a number cannot pass.
        if line.startswith("***") or (player and any(map(str.isdigit, words))):
            raise self._unreadable(line)
        name, _, words = line.rpartition(": ")
        if _BET.match(words) or _POST.match(words) or _SHOW.match(words):
            self.builder.player(name)
        self.builder.notes.append(f"Line {number} was not understood, and changes no bet: {line[:80]!r}")

    def _unreadable(self, line: str) -> RangewiseError:
        is_known = self.builder.header.site in ("PokerStars", "GGPoker")
        hint = "" if is_known else ". Other sites' own formats are not read: convert it to PokerStars' format or OHH"
        return RangewiseError(f"cannot read {line[:80]!r}{hint}")

    def _read_seat(self, line: str) -> bool:
        if seat := _SEAT.match(line):
            self.builder.sit(seat[2], int(seat[1]), self._amount(seat[3]))
            return True
        if line[:5].lower() == "seat " and "in chips" in line:
            raise self._unreadable(line)
        return line.startswith("Table '")  # its name and the button, which change no money

    def _speaker(self, line: str) -> tuple[PlayerAccount | None, str]:
        """The player that a line starts with, and the rest of it. One name may be the start of another."""
        names = [name for name in self.builder.players if line.startswith(name) and _NAME_END.match(line, len(name))]
        name = max(names, key=len, default="")
        return self.builder.players.get(name), line[len(name) :].lstrip(": ")

    def _read_action(self, player: PlayerAccount, words: str) -> bool:
        move = _move_of(words, self._decimal_comma)
        if move is None:
            return False
        verb, amount, all_in, shown = move
        if verb == "raises" and (amount := amount - self.builder.bet_of(player)) <= 0:
            raise RangewiseError(f"{player.name} raises to no more than they have already bet")
        if verb in _VERBS:
            self.builder.act(player, _VERBS[verb], amount, all_in)
        elif verb in _POSTS:
            self._post(player, verb, amount, all_in)
        if shown:
            self.builder.cards.reveal(player.name, read_cards(shown))
        return True

    def _post(self, player: PlayerAccount, what: str, amount: Decimal, all_in: bool) -> None:
        kind = _POSTS[what]
        if what == "small & big blinds":
            live = min(amount, self.builder.header.big_blind)
            self.builder.act(player, "dead blind", amount - live)
            amount = live
        elif kind == "small blind":
            # A second small blind is one that a returning player missed.
            kind = "dead blind" if self._small_blind_posted else kind
            self._small_blind_posted = True
        elif kind == "straddle" and amount > self.builder.bet_of(player):
            amount -= self.builder.bet_of(player)  # it is given as the player's whole bet
        self.builder.act(player, kind, amount, all_in)

    def _read_payment(self, player: PlayerAccount, words: str) -> bool:
        if collect := _COLLECT.match(words):
            player.awarded += self._amount(collect[1])
        elif cash_out := _CASH_OUT.match(words):
            player.side_payments += self._amount(cash_out[1])  # the fee is already taken off
            player.cashed_out = True
        elif payment := _SIDE_PAYMENT.match(words):
            amount = self._amount(payment[2])
            player.side_payments += -amount if payment[1].lower() == "pay" else amount
        else:
            return False
        return True

    def _read_dealer(self, line: str) -> bool:
        builder = self.builder
        if line[0] == "*" and (marker := _MARKER.match(line)):
            self._part = "summary" if marker[1] else "play"
        elif line[0] == "*" and (street := _STREET.match(line)):
            builder.deal(street[1].lower(), read_cards(street[3]))
            self._check_board(f"{street[2] or ''} {street[3]}")
        elif line[:9].lower() == "dealt to ":
            if line[9:] not in builder.players and (dealt := _DEALT.match(line)):
                self._deal_to(builder.player(dealt[1]), dealt[2])
        elif uncalled := _UNCALLED.match(line):
            builder.return_bet(builder.player(uncalled[2]), self._amount(uncalled[1]))
        elif promotion := _PROMOTION.match(line):
            builder.add_to_pot(self._amount(promotion[1]))
        elif line.lower() == "hand cancelled":
            raise RangewiseError("the site cancelled it")
        else:
            return False
        return True

    def _deal_to(self, player: PlayerAccount, text: str) -> None:
        if cards := read_cards(text):
            self.builder.cards.reveal(player.name, cards)
            self._dealt_face_up.append(player.name)
            # Converters that know everyone's cards call the history's owner Hero.
            is_alone = len(self._dealt_face_up) == 1
            self.builder.hero = player.name if is_alone else "Hero" if "Hero" in self._dealt_face_up else None

    def _read_summary(self, line: str, number: int) -> None:
        if line[:5].lower() == "seat ":
            if "[" in line:
                self._read_summary_cards(line.partition(": ")[2])
        elif total := _TOTAL.match(line):
            if self.total is not None:
                raise RangewiseError("it has a second 'Total pot' line")
            self.total, self.total_line = self._amount(total[1]), number
            self._rake, self._tax = _fees_of(line[total.end() :], self._decimal_comma)
        elif board := _BOARD.match(line):
            self._check_board(board[1])

    def _read_summary_cards(self, text: str) -> None:
        for name in self.builder.players:
            if text.startswith(name) and (shown := _SUMMARY_CARDS.match(text, len(name))):
                self.builder.cards.reveal(name, read_cards(shown[1]))

    def _check_board(self, text: str) -> None:
        """Check cards that a line repeats: all of a run of the board, or some of it."""
        cards, boards = read_cards(text), self.builder.cards.boards
        if cards and cards not in boards and not any(set(cards) <= set(board) for board in boards):
            raise RangewiseError(f"the board is given as {cards_text(cards)}, which is not what was dealt")

    def _amount(self, digits: str) -> Decimal:
        return read_exact_amount(digits, self._decimal_comma)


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
