"""The Poker Hand History format: TOML, whose actions pokerkit plays out. A .phhs file has a table for each hand."""

import datetime
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal
from typing import Any

import pokerkit

from rangewise.betting.amounts import SYMBOLS, ZERO, amount_text, exact_amount, read_exact_amount
from rangewise.cards.boards import STREETS
from rangewise.cards.games import find_game
from rangewise.errors import RangewiseError
from rangewise.histories.cards_seen import read_cards
from rangewise.histories.hand import BadHand, PlayedHand, Post
from rangewise.histories.table import Heading, Seat, Table
from rangewise.limits import MAX_PLAYERS

MAX_HAND_LINES = 2_000

_GAMES = {"FT": "holdem", "NT": "holdem", "NS": "shortdeck", "PO": "omaha", "FO/8": "omaha-hilo"}
_HAND_START = re.compile(r"""\s*\[\s*["']?([^\W_][\w -]*?)["']?\s*\]\s*(?:#.*)?$""")
_KEY = re.compile(r"""\s*["']?\w+["']?\s*=""")
_UNKNOWN_BOARD = re.compile(r"\s*d\s+db\s+\w*\?")
_CENT = Decimal("0.01")
_UNKNOWN_STACK = Decimal("Infinity")


@dataclass
class _Piece:
    label: str | None
    start: int  # the line of its table's header, or of its first key
    lines: list[str]


def read_phh(lines: Iterable[str], file: str) -> Iterator[PlayedHand | BadHand]:
    for piece in _pieces_of(lines):
        fields: dict[str, Any] = {}
        try:
            if len(piece.lines) > MAX_HAND_LINES:
                raise RangewiseError(f"it is longer than the limit of {MAX_HAND_LINES:,} lines")
            fields = tomllib.loads("\n".join(piece.lines), parse_float=Decimal)
            hand: PlayedHand | BadHand = _hand_of(fields, piece, file)
        except tomllib.TOMLDecodeError as error:
            problem, _, place = str(error).partition(" (at ")
            offset = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(piece.lines)
            reason = f"its TOML is broken or cut short ({problem[0].lower()}{problem[1:]})"
            hand = BadHand(file, piece.start + offset - 1, piece.label, reason)
        except RangewiseError as error:
            hand = BadHand(file, piece.start, _id_of(fields, piece), str(error))
        except (ValueError, ArithmeticError, RecursionError):
            hand = BadHand(file, piece.start, piece.label, "it is nested too deeply or holds too large a number")
        yield hand


def _pieces_of(lines: Iterable[str]) -> Iterator[_Piece]:
    """Each hand's own TOML, so that a broken one spoils no other. A title above the first is passed over."""
    piece: _Piece | None = None
    for number, line in enumerate(lines, 1):
        if header := _HAND_START.match(line[:200]):
            if piece:
                yield piece
            piece = _Piece(header[1], number, [""])
        elif piece is None:
            piece = _Piece(None, number, [line]) if _KEY.match(line) else None
        elif len(piece.lines) <= MAX_HAND_LINES:
            piece.lines.append("" if line.startswith("```") else line)  # a code fence, from a forum or chat
    if piece:
        yield piece


def _id_of(fields: dict[str, Any], piece: _Piece) -> str:
    return str(fields.get("hand", piece.label or 1))[:40]


def _hand_of(fields: dict[str, Any], piece: _Piece, file: str) -> PlayedHand:
    variant = str(fields.get("variant", "")).strip().upper()
    if not variant:
        raise RangewiseError("it has no variant")
    if variant not in _GAMES:
        raise RangewiseError(f"its variant, {variant!r}, is not one that can be read: {', '.join(_GAMES)}")
    stacks = fields.get("starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_PLAYERS:
        raise RangewiseError(f"starting_stacks must list the stacks of 2 to {MAX_PLAYERS} players")
    history = _history_of(fields, variant, len(stacks))
    table = Table(_heading_of(fields, variant, _id_of(fields, piece)))
    names = _list_of(fields, "players", len(stacks)) or [""] * len(stacks)
    numbers = _list_of(fields, "seats", len(stacks)) or range(1, len(stacks) + 1)
    for place, (name, number, stack) in enumerate(zip(names, numbers, stacks, strict=True), 1):
        if not isinstance(number, int):
            raise RangewiseError(f"seats must be whole numbers, not {number!r}")
        table.sit(str(name) or f"p{place}", number, None if stack == _UNKNOWN_STACK else Decimal(stack))
    state = _play_out(history)
    _follow(state, table)
    table.end_betting()
    _award(fields, state, table)
    paid = sum((seat.awarded for seat in table.seats.values()), ZERO)
    return table.settle(table.pot, max(table.pot - paid, ZERO), file, piece.start)


def _history_of(fields: dict[str, Any], variant: str, players: int) -> pokerkit.HandHistory:
    given: dict[str, Any] = {"variant": variant, "ante_trimming_status": fields.get("ante_trimming_status") is True}
    for key in pokerkit.HandHistory.required_field_names[variant][1:]:
        if key not in fields:
            raise RangewiseError(f"it has no {key}")
        if key == "actions":
            if not isinstance(fields[key], list) or not all(isinstance(action, str) for action in fields[key]):
                raise RangewiseError("actions must be a list of text")
            if any(_UNKNOWN_BOARD.match(action) for action in fields[key]):
                raise RangewiseError("its board has unknown cards")
            given[key] = fields[key]
        elif key.endswith("_bet"):
            given[key] = _number(fields[key], key)
        else:
            given[key] = [_number(value, key) for value in _list_of(fields, key, players)]
    return pokerkit.HandHistory(**given, divmod=_share_out, parse_value=_bet_size)


def _list_of(fields: dict[str, Any], key: str, players: int) -> list[Any]:
    values = fields.get(key, [])
    if key in fields and (not isinstance(values, list) or len(values) != players):
        raise RangewiseError(f"{key} must list one value for each of the {players} players")
    return list(values)


def _number(value: object, key: str) -> Any:
    """Whole numbers stay so, as pokerkit then leaves no fraction of a chip in a split pot."""
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise RangewiseError(f"{key} must hold numbers, not {value!r}")
    if value == _UNKNOWN_STACK and key.endswith("_stacks"):
        return value
    try:
        # pokerkit marks a blind that is posted out of turn with a minus sign.
        size = exact_amount(abs(Decimal(value)) if key == "blinds_or_straddles" else Decimal(value))
    except RangewiseError as error:
        raise error.within(key) from None
    return value if isinstance(value, int) else size.copy_sign(value)


def _bet_size(text: str) -> Any:
    return int(size) if (size := read_exact_amount(text)).as_tuple().exponent == 0 else size


def _share_out(amount: Any, ways: int) -> tuple[Any, Any]:
    if isinstance(amount, int):
        return divmod(amount, ways)
    share = (amount / ways).quantize(_CENT, ROUND_DOWN)
    return share, amount - share * ways


def _heading_of(fields: dict[str, Any], variant: str, hand_id: str) -> Heading:
    symbol = str(fields.get("currency_symbol", ""))
    currency = str(fields.get("currency") or next((code for code in SYMBOLS if SYMBOLS[code] == symbol), symbol))
    tournament = "level" in fields
    currency = "chips" if tournament or not currency else currency.upper()
    blinds = [size for size in fields["blinds_or_straddles"] if size > 0]
    stakes = "/".join(amount_text(Decimal(size), currency) for size in blinds)
    site = str(fields.get("venue", ""))
    big_blind = Decimal(max(blinds[:2], default=0))  # any later ones are straddles
    return Heading(hand_id, site, _time_of(fields), find_game(_GAMES[variant]), stakes, big_blind, currency, tournament)


def _time_of(fields: dict[str, Any]) -> str | None:
    if not {"year", "month", "day"} <= fields.keys():
        return None
    try:
        day = datetime.date(fields["year"], fields["month"], fields["day"])
        return (datetime.datetime.combine(day, fields["time"]) if "time" in fields else day).isoformat()
    except (TypeError, ValueError, OverflowError):
        raise RangewiseError("its year, month, day and time do not make a date and time") from None


def _play_out(history: pokerkit.HandHistory) -> pokerkit.State:
    """The final state. pokerkit would make up checks and folds to get past a wrong action, and that is refused."""
    played = seen = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # the table makes the same checks, and reports them
            for state, action in history.state_actions:
                fresh, seen = state.operations[seen:], len(state.operations)
                if action is None and any(
                    isinstance(step, pokerkit.Folding | pokerkit.CheckingOrCalling) for step in fresh
                ):
                    break
                played += action is not None
    except (ValueError, ArithmeticError, LookupError, TypeError, AssertionError) as error:
        if not seen or played == len(history.actions):
            raise RangewiseError(f"pokerkit cannot play it out: {str(error) or 'its state is inconsistent'}") from None
    if played < len(history.actions):
        raise RangewiseError(f"action {played + 1}, {history.actions[played][:40]!r}, cannot be played at that point")
    if state.status:
        raise RangewiseError("its actions stop before the hand is over")
    return state


def _follow(state: pokerkit.State, table: Table) -> None:
    seats = list(table.seats.values())
    board: tuple[int, ...] = ()
    dealt_face_up = set()
    for step in state.operations:
        if isinstance(step, pokerkit.BoardDealing):
            board += read_cards("".join(map(repr, step.cards)))
            size = len(table.cards.boards[0]) if table.cards.boards else 0
            if len(board) in STREETS and len(board) > size:
                table.deal(STREETS[len(board)], board[size:])
        elif isinstance(step, pokerkit.HoleDealing | pokerkit.HoleCardsShowingOrMucking):
            seat = seats[step.player_index]
            hole = step.cards if isinstance(step, pokerkit.HoleDealing) else step.hole_cards
            table.cards.reveal(seat.name, read_cards("".join(repr(card) for card in hole if card)))
            seat.dealt_in = True
            if isinstance(step, pokerkit.HoleDealing) and any(hole):
                dealt_face_up.add(seat.name)
        elif hasattr(step, "player_index"):
            _act(step, seats[step.player_index], state, table)
    if len(dealt_face_up) == 1:
        table.hero = dealt_face_up.pop()


def _act(step: pokerkit.Operation, seat: Seat, state: pokerkit.State, table: Table) -> None:
    if isinstance(step, pokerkit.AntePosting):
        # Untrimmed, a short ante wins all of the others, as it does dead blinds.
        is_short = step.amount == seat.stack and step.amount < max(state.antes)
        table.post(seat, "dead blind" if is_short and not state.ante_trimming_status else "ante", Decimal(step.amount))
    elif isinstance(step, pokerkit.BlindOrStraddlePosting):
        table.post(seat, _blind_of(step.player_index, state), Decimal(step.amount))
    elif isinstance(step, pokerkit.Folding):
        table.fold(seat)
    elif isinstance(step, pokerkit.CheckingOrCalling):
        if step.amount:
            table.call(seat, Decimal(step.amount))
        else:
            table.check(seat)
    elif isinstance(step, pokerkit.CompletionBettingOrRaisingTo):
        table.bet(seat, step.amount - seat.bet)


def _blind_of(place: int, state: pokerkit.State) -> Post:
    place = 1 - place if state.player_count == 2 else place
    if state.blinds_or_straddles[place] < 0 or not state.blinds_or_straddles[1]:
        return "blind"
    return "small blind" if place == 0 else "big blind" if place == 1 else "straddle"


def _award(fields: dict[str, Any], state: pokerkit.State, table: Table) -> None:
    """Take the payouts from the history where it gives them, as only it knows the rake; else from the cards."""
    seats = list(table.seats.values())
    finishing, winnings = (
        [Decimal(_number(value, key)) for value in _list_of(fields, key, len(seats))]
        for key in ("finishing_stacks", "winnings")
    )
    if finishing and _UNKNOWN_STACK not in finishing and all(seat.stack for seat in seats):
        for seat, stack in zip(seats, finishing, strict=True):
            seat.awarded = stack - (seat.stack or ZERO) + seat.put_in
            if seat.awarded < 0:
                raise RangewiseError(f"by finishing_stacks, {seat.name} loses more than they put in")
    elif any(winnings):
        for seat, amount in zip(seats, winnings, strict=True):
            seat.awarded = amount
        if sum(winnings) > table.pot and all(seat.awarded >= seat.unstated_return for seat in seats):
            table.take_back_returns()
    else:
        for seat, payoff in zip(seats, state.payoffs, strict=True):
            seat.awarded = payoff + seat.put_in
        _check_showdown(fields["actions"], seats, table)


def _check_showdown(actions: list[str], seats: list[Seat], table: Table) -> None:
    """Without stated payouts, the winners of a showdown must be known hands, and the losers known or kept face down."""
    contenders = {f"p{place}": seat for place, seat in enumerate(seats, 1) if not seat.folded}
    spoke = {words[0] for words in map(str.split, actions) if words[1:2] == ["sm"]}
    unknown = {label: seat for label, seat in contenders.items() if not table.cards.holes.get(seat.name)}
    if len(contenders) > 1 and any(seat.awarded or label not in spoke for label, seat in unknown.items()):
        raise RangewiseError("it gives neither the cards at the showdown nor the winnings, so the result is unknown")
