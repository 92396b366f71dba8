"""The Open Hand History format: one JSON object for each hand, under the key "ohh"."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from rangewise.betting.amounts import ZERO, amount_text, exact_amount
from rangewise.cards.games import GAMES, find_game
from rangewise.errors import RangewiseError
from rangewise.histories.cards_seen import BOARD_SIZES, read_cards
from rangewise.histories.hand import BadHand, PlayedHand, Post
from rangewise.histories.table import Heading, Seat, Table

MAX_HAND_CHARACTERS = 2**20

_HAND_START = re.compile(r'"ohh"\s*:\s*', re.IGNORECASE)  # inside a JSON string its quotes would be escaped
# Writers put keys of their own beside "ohh", so only the format's keys show a hand.
_LIKE_A_HAND = re.compile(
    r'"(?:game_number|players|rounds|actions?|pots|player_wins|win_amount)"\s*:|\*\*\* [A-Z ]+ \*\*\*|variant *='
)
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=Decimal)
_PLAY_MONEY = {"", "CHIPS", "XPM", "PPC", "T$"}
_POSTS: dict[str, Post] = {
    "post ante": "ante",
    "post sb": "small blind",
    "post bb": "big blind",
    "post dead": "dead blind",
    "post extra blind": "blind",
    "straddle": "straddle",
}
# A bet is given as the chips that it adds. But some writers give the player's total on the street for these actions.
_TOTALS_TRIED = (("raise",), ("raise", "call"))
_WITHOUT_BETS = {"dealt cards", "dealt card", "shows cards", "mucks cards", "sits down", "stands up", "added chips"}

_Money = Annotated[Decimal, BeforeValidator(lambda value: value or ZERO), AfterValidator(exact_amount)]
_Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else value), AfterValidator(str.strip)]
_CardNames = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or [])]


class _Record(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class _Player(_Record):
    id: int
    seat: int
    name: str
    starting_stack: _Money
    cards: _CardNames = []  # not in the format, but some writers give hole cards nowhere else


class _Action(_Record):
    player_id: int | None = None
    action: _Words
    amount: _Money = ZERO
    is_allin: bool | None = None
    cards: _CardNames = []


class _Round(_Record):
    street: _Words
    cards: _CardNames = []
    actions: list[_Action] | None = None


class _Win(_Record):
    player_id: int
    win_amount: _Money = ZERO
    cashout_amount: _Money = ZERO
    bonus_amount: _Money = ZERO


class _Pot(_Record):
    amount: _Money
    rake: _Money = ZERO
    jackpot: _Money = ZERO
    player_wins: list[_Win]


class _Limit(_Record):
    bet_cap: _Money = ZERO


class _Hand(_Record):
    game_number: _Words
    site_name: _Words = ""
    start_date_utc: _Words = ""
    game_type: _Words
    tournament: bool | None = None
    tournament_info: dict[str, Any] | None = None
    currency: _Words = ""
    small_blind_amount: _Money = ZERO
    big_blind_amount: _Money = ZERO
    bet_limit: _Limit | None = None
    hero_player_id: int | None = None
    players: list[_Player]
    rounds: list[_Round]
    pots: list[_Pot]


def read_ohh(lines: Iterable[str], file: str) -> Iterator[PlayedHand | BadHand]:
    pieces = _pieces_of(lines)
    yield from _stray_text(*next(pieces), file)
    for count, (line, text) in enumerate(pieces, 1):
        try:
            data, end = _DECODER.raw_decode(text, len(text) - len(text.lstrip()))
        except (ValueError, ArithmeticError, RecursionError) as error:
            yield _broken_json(error, text, file, line)
        else:
            yield _hand_of(data, file, line, count)
            yield from _stray_text(line + text.count("\n", 0, end), text[end:], file)


def _pieces_of(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text before the first hand, then that from each "ohh" key to the next, with the line where it starts.

    Cutting at the key, and not by matching braces, keeps one truncated hand from swallowing the rest.
    """
    start, size = 1, 0
    piece: list[str] = []
    for number, line in enumerate(lines, 1):
        for place, part in enumerate(_HAND_START.split(line + "\n")):
            if place:
                yield start, "".join(piece)
                start, size, piece = number, 0, []
            if size < MAX_HAND_CHARACTERS:
                piece.append(part)
                size += len(part)
    yield start, "".join(piece)


def _stray_text(line: int, text: str, file: str) -> Iterator[BadHand]:
    if stray := _LIKE_A_HAND.search(text):
        reason = 'this is part of a hand whose "ohh" key is missing, or a hand in another format'
        yield BadHand(file, line + text.count("\n", 0, stray.start()), None, reason)


def _broken_json(error: Exception, text: str, file: str, line: int) -> BadHand:
    number = re.search(r'"game_number"\s*:\s*"?([\w-]{1,40})', text)
    reason = "its JSON is nested too deeply or holds too large a number"
    if isinstance(error, json.JSONDecodeError):
        line += text.count("\n", 0, min(error.pos, len(text.rstrip())))
        reason = f"its JSON is broken or cut short ({error.msg[0].lower()}{error.msg[1:].removesuffix(' at')})"
    return BadHand(file, line, number[1] if number else None, reason)


def _hand_of(data: object, file: str, line: int, count: int) -> PlayedHand | BadHand:
    try:
        hand = _Hand.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in fault["loc"])
        number = data.get("game_number") if isinstance(data, dict) else None
        problem = (
            "this must be an object" if fault["type"] == "model_type" else fault["msg"].removeprefix("Value error, ")
        )
        return BadHand(
            file, line, str(number)[:40] if number else None, f"ohh{place}: {problem[0].lower()}{problem[1:]}"
        )
    hand.game_number = hand.game_number or str(count)
    try:
        return _replay(hand, file, line, totals=())
    except RangewiseError as error:
        for totals in _TOTALS_TRIED:
            with suppress(RangewiseError):
                return _replay(hand, file, line, totals)
        return BadHand(file, line, hand.game_number, str(error))


def _replay(hand: _Hand, file: str, line: int, totals: tuple[str, ...]) -> PlayedHand:
    table = Table(_heading_of(hand))
    seats: dict[int | None, Seat] = {}
    for player in hand.players:
        if player.id in seats:
            raise RangewiseError(f"two players have the id {player.id}")
        table.sit(player.name, player.seat, player.starting_stack)
        seats[player.id] = table.seats[player.name]
        table.cards.reveal(player.name, read_cards(" ".join(player.cards)))
    if totals:
        actions = " and ".join(f"{name}s" for name in totals)
        table.notes.append(
            f"Its {actions} add up only as each player's total on the street, so they were read that way."
        )
    cap = hand.bet_limit.bet_cap if hand.bet_limit else ZERO
    for betting in hand.rounds:
        street = betting.street.lower()
        if BOARD_SIZES.get(street):
            cards = read_cards(" ".join(betting.cards))
            # Some writers repeat the earlier streets' cards.
            table.deal(street, cards[-1:] if street != "flop" and len(cards) == BOARD_SIZES[street] else cards)
        elif street not in ("preflop", "showdown"):
            raise RangewiseError(f"{betting.street!r} is not a street")
        for action in betting.actions or ():
            if action.action.lower() == "add to pot":
                table.added += action.amount
            else:
                _act(table, _seat_of(seats, action.player_id), action, cap, totals)
    hero = seats.get(hand.hero_player_id)
    if hero is not None and hero.dealt_in:
        table.hero = hero.name
    for pot in hand.pots:
        for win in pot.player_wins:
            _pay_out(table, _seat_of(seats, win.player_id), win)
    total = sum((pot.amount for pot in hand.pots), ZERO)
    return table.settle(total, sum((pot.rake + pot.jackpot for pot in hand.pots), ZERO), file, line)


def _heading_of(hand: _Hand) -> Heading:
    try:
        game = find_game(hand.game_type)
    except RangewiseError:
        raise RangewiseError(
            f"{hand.game_type!r} is not one of the games that can be read: {', '.join(GAMES)}"
        ) from None
    tournament = bool(hand.tournament_info if hand.tournament is None else hand.tournament)
    currency = "chips" if tournament or hand.currency.upper() in _PLAY_MONEY else hand.currency.upper()
    stakes = "/".join(amount_text(size, currency) for size in (hand.small_blind_amount, hand.big_blind_amount) if size)
    time = _utc_time(hand.start_date_utc) if hand.start_date_utc else None
    return Heading(hand.game_number, hand.site_name, time, game, stakes, hand.big_blind_amount, currency, tournament)


def _utc_time(text: str) -> str:
    try:
        time = datetime.fromisoformat(text)
        return (time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)).isoformat()
    except (ValueError, OverflowError):
        raise RangewiseError(f"start_date_utc, {text!r}, is not in ISO 8601 form") from None


def _seat_of(seats: dict[int | None, Seat], player_id: int | None) -> Seat:
    if player_id not in seats:
        raise RangewiseError(f"no player has the id {json.dumps(player_id)}")
    return seats[player_id]


def _act(table: Table, seat: Seat, action: _Action, cap: Decimal, totals: tuple[str, ...]) -> None:
    name, amount = action.action.lower(), action.amount
    if name in totals and amount > seat.bet:
        amount -= seat.bet
    all_in = bool(action.is_allin) or 0 < cap <= seat.put_in + amount
    table.cards.reveal(seat.name, read_cards(" ".join(action.cards)))
    if name in _POSTS:
        table.post(seat, _POSTS[name], amount, all_in)
    elif name == "fold":
        table.fold(seat)
    elif name == "check":
        table.check(seat)
    elif name == "call":
        table.call(seat, amount, all_in)
    elif name in ("bet", "raise"):
        table.bet(seat, amount, all_in)
    elif name not in _WITHOUT_BETS:
        raise RangewiseError(f"{action.action!r} is not an action that is known")


def _pay_out(table: Table, seat: Seat, win: _Win) -> None:
    seat.awarded += win.win_amount
    if win.cashout_amount:
        seat.side_payments += win.cashout_amount
        seat.cashed_out = True
    if win.bonus_amount:
        table.notes.append(f"{seat.name}'s bonus of {amount_text(win.bonus_amount)} is not part of their result.")
