"""One hand in the Poker Hand History format, whose actions pokerkit plays out."""

import datetime
import re
import warnings
from decimal import ROUND_DOWN, Decimal
from typing import Any

import pokerkit

from rangewise.betting.amounts import SYMBOLS, ZERO, amount_text, exact_amount, read_exact_amount
from rangewise.cards.boards import STREETS
from rangewise.errors import RangewiseError
from rangewise.histories.builder import HandBuilder, PlayerAccount
from rangewise.histories.cards_seen import read_cards
from rangewise.histories.hand import PlayedHand
from rangewise.histories.record import ActionKind, HandHeader
from rangewise.histories.replay import UNKNOWN_STACK
from rangewise.limits import MAX_PLAYERS

_GAMES = {"FT": "holdem", "NT": "holdem", "NS": "shortdeck", "PO": "omaha", "FO/8": "omaha-hilo"}
_UNKNOWN_BOARD = re.compile(r"\s*d\s+db\s+\w*\?")
_CENT = Decimal("0.01")


def hand_of(fields: dict[str, Any], hand_id: str, file: str, line: int) -> PlayedHand:
    variant = str(fields.get("variant", "")).strip().upper()
    if not variant:
        raise RangewiseError("it has no variant")
    if variant not in _GAMES:
        raise RangewiseError(f"its variant, {variant!r}, is not one that can be read: {', '.join(_GAMES)}")
    stacks = fields.get("starting_stacks")
    if not isinstance(stacks, list) or not 2 <= len(stacks) <= MAX_PLAYERS:
        raise RangewiseError(f"starting_stacks must list the stacks of 2 to {MAX_PLAYERS} players")
    history = _history_of(fields, variant, len(stacks))
    builder = HandBuilder(_header_of(fields, variant, hand_id))
    names = _list_of(fields, "players", len(stacks)) or [""] * len(stacks)
    numbers = _list_of(fields, "seats", len(stacks)) or range(1, len(stacks) + 1)
    for place, (name, number, stack) in enumerate(zip(names, numbers, stacks, strict=True), 1):
        if not isinstance(number, int):
            raise RangewiseError(f"seats must be whole numbers, not {number!r}")
        builder.sit(str(name) or f"p{place}", number, None if stack == UNKNOWN_STACK else Decimal(stack))
    state = _play_out(history)
    _follow(state, builder)
    builder.end_betting()
    _award(fields, state, builder)
    return builder.settle(builder.state.pot, max(builder.state.pot - builder.awarded, ZERO), file, line)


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
    if value == UNKNOWN_STACK and key.endswith("_stacks"):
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


def _header_of(fields: dict[str, Any], variant: str, hand_id: str) -> HandHeader:
    symbol = str(fields.get("currency_symbol", ""))
    currency = str(fields.get("currency") or next((code for code in SYMBOLS if SYMBOLS[code] == symbol), symbol))
    tournament = "level" in fields
    currency = "chips" if tournament or not currency else currency.upper()
    blinds = [size for size in fields["blinds_or_straddles"] if size > 0]
    stakes = "/".join(amount_text(Decimal(size), currency) for size in blinds)
    site = str(fields.get("venue", ""))
    big_blind = Decimal(max(blinds[:2], default=0))  # any later ones are straddles
    return HandHeader(hand_id, site, _time_of(fields), _GAMES[variant], stakes, big_blind, currency, tournament)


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
        with warnings.catch_warnings(action="ignore"):  # the builder makes the same checks, and reports them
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


def _follow(state: pokerkit.State, builder: HandBuilder) -> None:
    players = list(builder.players.values())
    board: tuple[int, ...] = ()
    dealt_face_up = set()
    for step in state.operations:
        if isinstance(step, pokerkit.BoardDealing):
            board += read_cards("".join(map(repr, step.cards)))
            size = len(builder.cards.boards[0]) if builder.cards.boards else 0
            if len(board) in STREETS and len(board) > size:
                builder.deal(STREETS[len(board)], board[size:])
        elif isinstance(step, pokerkit.HoleDealing | pokerkit.HoleCardsShowingOrMucking):
            player = players[step.player_index]
            hole = step.cards if isinstance(step, pokerkit.HoleDealing) else step.hole_cards
            builder.cards.reveal(player.name, read_cards("".join(repr(card) for card in hole if card)))
            player.dealt_in = True
            if isinstance(step, pokerkit.HoleDealing) and any(hole):
                dealt_face_up.add(player.name)
        elif hasattr(step, "player_index"):
            _act(step, players[step.player_index], state, builder)
    if len(dealt_face_up) == 1:
        builder.hero = dealt_face_up.pop()


def _act(step: pokerkit.Operation, player: PlayerAccount, state: pokerkit.State, builder: HandBuilder) -> None:
    if isinstance(step, pokerkit.AntePosting):
        # Untrimmed, a short ante wins all of the others, as it does dead blinds.
        is_short = step.amount == player.stack and step.amount < max(state.antes)
        builder.act(
            player, "dead blind" if is_short and not state.ante_trimming_status else "ante", Decimal(step.amount)
        )
    elif isinstance(step, pokerkit.BlindOrStraddlePosting):
        builder.act(player, _blind_of(step.player_index, state), Decimal(step.amount))
    elif isinstance(step, pokerkit.Folding):
        builder.act(player, "fold")
    elif isinstance(step, pokerkit.CheckingOrCalling):
        builder.act(player, "call" if step.amount else "check", Decimal(step.amount))
    elif isinstance(step, pokerkit.CompletionBettingOrRaisingTo):
        builder.act(player, "raise", step.amount - builder.bet_of(player))


def _blind_of(place: int, state: pokerkit.State) -> ActionKind:
    place = 1 - place if state.player_count == 2 else place
    if state.blinds_or_straddles[place] < 0 or not state.blinds_or_straddles[1]:
        return "blind"
    return "small blind" if place == 0 else "big blind" if place == 1 else "straddle"


def _award(fields: dict[str, Any], state: pokerkit.State, builder: HandBuilder) -> None:
    """Take the payouts from the history where it gives them, as only it knows the rake; else from the cards."""
    players = list(builder.players.values())
    finishing, winnings = (
        [Decimal(_number(value, key)) for value in _list_of(fields, key, len(players))]
        for key in ("finishing_stacks", "winnings")
    )
    if finishing and UNKNOWN_STACK not in finishing and all(player.stack for player in players):
        for player, stack in zip(players, finishing, strict=True):
            player.awarded = stack - (player.stack or ZERO) + player.put_in
            if player.awarded < 0:
                raise RangewiseError(f"by finishing_stacks, {player.name} loses more than they put in")
    elif any(winnings):
        for player, amount in zip(players, winnings, strict=True):
            player.awarded = amount
        if sum(winnings) > builder.state.pot and all(player.awarded >= player.unstated_return for player in players):
            builder.take_back_returns()
    else:
        for player, payoff in zip(players, state.payoffs, strict=True):
            player.awarded = payoff + player.put_in
        _check_showdown(fields["actions"], players, builder)


def _check_showdown(actions: list[str], players: list[PlayerAccount], builder: HandBuilder) -> None:
    """Without stated payouts, the winners of a showdown must be known hands, and the losers known or kept face down."""
    contenders = {f"p{place}": player for place, player in enumerate(players, 1) if player.name in builder.contenders}
    spoke = {words[0] for words in map(str.split, actions) if words[1:2] == ["sm"]}
    unknown = {label: player for label, player in contenders.items() if not builder.cards.holes.get(player.name)}
    if len(contenders) > 1 and any(player.awarded or label not in spoke for label, player in unknown.items()):
        raise RangewiseError("it gives neither the cards at the showdown nor the winnings, so the result is unknown")
