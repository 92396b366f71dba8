"""Whether a spot's parts agree with one another: its players, its cards and its money."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import isclose

from rangewise.betting.pots import Rake, checked_rake
from rangewise.cards.boards import FLOP_CARDS, parse_dead
from rangewise.cards.deck import CARD_NAMES, Cards, parse_cards
from rangewise.cards.games import Game, find_game
from rangewise.cards.hands import parse_hand
from rangewise.decisions.bets import BetTerms, bet_terms
from rangewise.decisions.price import Price, checked_pot, price_of, settled_price
from rangewise.errors import LimitError, RangewiseError, did_you_mean
from rangewise.notation.syntax import NOTATIONS
from rangewise.spots.places import SpotSource
from rangewise.spots.schema import DecisionKeys, ShowdownKeys, SpotFile, Step, validated


@dataclass(frozen=True)
class CheckedShowdown:
    """The [showdown] table, checked."""

    player: str
    hands: Mapping[str, Cards]
    board: Cards  # with the cards that came after the last step
    price: Price
    folded: frozenset[str]  # after the last step
    caller: str | None  # when the pot is that of the decision's bet, once called


@dataclass(frozen=True)
class CheckedSpot:
    """A spot's keys, and all that follows from them without reading any range."""

    file: SpotFile
    source: SpotSource
    game: Game
    dead: Cards
    boards: tuple[Cards, ...]  # after each step
    terms: Price | BetTerms | None  # of the decision
    shown: CheckedShowdown | None


def check_spot(data: object, source: SpotSource) -> CheckedSpot:
    """The spot that a file's keys and values describe, or the first mistake in them."""
    file = validated(data, source)
    if file.ordering is not None and not source.allow_files:
        raise source.error(("ordering",), "ordering names a file, and files cannot be opened from here")
    with source.at("game"):
        game = find_game(file.game)
    with source.at("dead"):
        dead = parse_dead(file.dead, game)
    if file.notation not in NOTATIONS:
        hint = did_you_mean(file.notation, NOTATIONS) or f" The notations are {', '.join(NOTATIONS)}."
        raise source.error(("notation",), f"unknown notation {file.notation!r}.{hint}")
    _check_players(list(file.players), game, source)

    still_in = list(file.players)
    board: Cards = ()
    boards = []
    for number, step in enumerate(file.steps):
        with source.at("steps", number, "deal"):
            board = _dealt(step.deal, board, dead, game)
        boards.append(board)
        _check_step(step, number, file.players, still_in, source)
        if step.folds and step.player is not None:
            still_in.remove(step.player)

    terms = _decision_terms(file.decision, file.players, still_in, source) if file.decision else None
    shown = None
    if showdown := file.showdown:
        with source.at("showdown", "folded"):
            for name in showdown.folded:
                _check_still_in(name, file.players, still_in)
                still_in.remove(name)
        player, price = _showdown_price(showdown, file, terms, still_in, source)
        with source.at("showdown", "deal"):
            board = _dealt(showdown.deal, board, dead, game)
        hands = _shown_hands(showdown, file.players, board + dead, game, source)
        caller = None
        if file.decision and isinstance(terms, BetTerms) and isclose(price.state.pot, terms.called.state.pot):
            caller = next((name for name in still_in if name != file.decision.player), None)
        shown = CheckedShowdown(player, hands, board, price, frozenset(showdown.folded), caller)
    return CheckedSpot(file, source, game, dead, tuple(boards), terms, shown)


def _check_players(names: list[str], game: Game, source: SpotSource) -> None:
    if len(names) < 2:
        raise source.error(("players",), f"a spot needs at least two players, but [players] has {len(names)}")
    if len(names) > game.max_players:
        problem = LimitError(f"{game.title} is limited to {game.max_players} players")
        raise source.error(("players", names[game.max_players]), problem)
    for name in names:
        if not name.strip():
            raise source.error(("players", name), "a player's name cannot be blank")


def _dealt(text: str, board: Cards, dead: Cards, game: Game) -> Cards:
    cards = parse_cards(text, game)
    for card in cards:
        if card in board:
            raise RangewiseError(f"{CARD_NAMES[card]} is dealt twice: it is on the board already. List only new cards.")
        if card in dead:
            raise RangewiseError(f"{CARD_NAMES[card]} is dealt twice: it is one of the dead cards")
    if cards and not FLOP_CARDS <= len(board + cards) <= game.board_cards:
        raise RangewiseError(f"a board has 3, 4 or 5 cards, but this makes it {len(board + cards)}")
    return board + cards


def check_known(name: str, players: Collection[str]) -> None:
    if name not in players:
        hint = did_you_mean(str(name), players) or f" The players are {', '.join(map(repr, players))}."
        raise RangewiseError(f"unknown player {name!r}.{hint}")


def _check_still_in(name: str, players: Collection[str], still_in: list[str]) -> None:
    check_known(name, players)
    if name not in still_in:
        raise RangewiseError(f"{name} has already folded")


def _check_step(step: Step, number: int, players: Collection[str], still_in: list[str], source: SpotSource) -> None:
    if step.player is None:
        for key, given in (("reads", step.reads), ("otherwise", step.otherwise is not None), ("folds", step.folds)):
            if given:
                raise source.error(("steps", number, key), f"a step with {key} needs a player")
        return
    with source.at("steps", number, "player"):
        _check_still_in(step.player, players, still_in)
    if len(still_in) == 1 and (step.folds or step.uses_equity):
        key = "folds" if step.folds else "reads"
        raise source.error(("steps", number, key), f"everyone else has folded, so {step.player} has won the pot")
    for place, read in enumerate(step.reads):
        with source.at("steps", number, "reads", place):
            if read.hands is None and not read.uses_equity:
                raise RangewiseError('hands is missing. For every hand, write hands = "*".')
            low, high = read.equity_above, read.equity_below
            if low is not None and high is not None and low >= high:
                raise RangewiseError(f"no equity is both above {low:g} and below {high:g}")


def _stakes(
    table: str,
    keys: DecisionKeys | ShowdownKeys,
    player: str,
    players: Collection[str],
    still_in: list[str],
    source: SpotSource,
) -> tuple[list[str], float, Rake]:
    """What a decision and a showdown both give: those still in with `player` first, the pot, and the rake."""
    with source.at(table, "player"):
        _check_still_in(player, players, still_in)
        if len(still_in) < 2:
            raise RangewiseError(f"everyone else has folded, so {player} has won the pot")
    with source.at(table, "pot"):
        pot = checked_pot(keys.pot)
    with source.at(table, "rake"):
        return sorted(still_in, key=lambda name: name != player), pot, checked_rake(keys.rake, keys.rake_cap)


def _put_in_by_seat(put_in: list[float] | dict[str, float], players: Collection[str], seats: list[str]) -> list[float]:
    """The amounts of `seats`, and then those of folded players."""
    if isinstance(put_in, list):
        if len(put_in) not in (len(seats), len(players)):
            wanted = f"{len(seats)} amounts (for {', '.join(seats)}, in that order)"
            raise RangewiseError(f"put_in needs {wanted}, but has {len(put_in)}")
        names = seats if len(put_in) == len(seats) else sorted(players, key=lambda name: name != seats[0])
        put_in = dict(zip(names, put_in, strict=True))
    for name in put_in:
        check_known(name, players)
    if missing := [name for name in seats if name not in put_in]:
        raise RangewiseError(f"put_in has no amount for {missing[0]}, who is still in")
    return [put_in[name] for name in seats] + [amount for name, amount in put_in.items() if name not in seats]


def _decision_terms(
    decision: DecisionKeys, players: Collection[str], still_in: list[str], source: SpotSource
) -> Price | BetTerms:
    seats, pot, rake = _stakes("decision", decision, decision.player, players, still_in, source)
    with source.at("decision", "put_in"):
        put_in = None if decision.put_in is None else _put_in_by_seat(decision.put_in, players, seats)
        if decision.to_call is not None and decision.bet is None and decision.calls is None:
            with source.at("decision", "to_follow"):
                for name in decision.to_follow:
                    _check_still_in(name, players, seats)
                if seats[0] in decision.to_follow:
                    raise RangewiseError(f"to_follow is for the other players; what {seats[0]} adds is to_call")
            following = [decision.to_follow.get(name, 0.0) for name in seats]
            if put_in is not None:
                put_in = [amount + more for amount, more in zip_longest(put_in, following, fillvalue=0.0)]
            return replace(price_of(pot + sum(following), decision.to_call, put_in, len(seats), rake), pot=pot)
    if decision.to_follow and decision.to_call is None:
        raise source.error(("decision", "to_follow"), "to_follow goes with to_call, not with a bet")
    if decision.to_call is not None:
        problem = "give to_call for a call, or bet and calls for a bet, not both. For a raise, give bet and put_in."
        raise source.error(("decision", "to_call"), problem)
    if decision.bet is None:
        raise source.error(("decision",), "give to_call for a call, or bet and calls for a bet")
    with source.at("decision", "bet"):
        if decision.calls is None:
            raise RangewiseError('a bet needs the hands that call it, as in calls = "top_pair+, flush_draw:0.5"')
        if len(seats) > 2:
            raise RangewiseError(f"a bet is worked out against one opponent, but {', '.join(seats[1:])} are still in")
        return bet_terms(pot, decision.bet, put_in, rake)


def _showdown_price(
    showdown: ShowdownKeys, file: SpotFile, terms: Price | BetTerms | None, still_in: list[str], source: SpotSource
) -> tuple[str, Price]:
    """The player whose money is valued, and that money priced as if it were one call."""
    own_money = showdown.model_fields_set & {"player", "folded", "pot", "put_in", "ante", "rake", "rake_cap"}
    if file.decision and terms and not own_money:
        return file.decision.player, terms.called if isinstance(terms, BetTerms) else terms
    player = showdown.player or (file.decision.player if file.decision else None)
    if player is None or showdown.pot is None or showdown.put_in is None:
        problem = "give player, pot and put_in; or give only hands, range, deal and result, to value a [decision]"
        raise source.error(("showdown",), problem)
    seats, pot, rake = _stakes("showdown", showdown, player, file.players, still_in, source)
    with source.at("showdown", "put_in"):
        price = settled_price(pot, _put_in_by_seat(showdown.put_in, file.players, seats), len(seats), rake)
    return player, replace(price, cost=price.cost + showdown.ante)


def _shown_hands(
    showdown: ShowdownKeys, players: Collection[str], seen: Cards, game: Game, source: SpotSource
) -> dict[str, Cards]:
    hands = {}
    for name, text in showdown.hands.items():
        with source.at("showdown", "hands", name):
            check_known(name, players)
            hands[name] = parse_hand(text, game)
            if twice := [card for card in hands[name] if card in seen]:
                raise RangewiseError(f"{CARD_NAMES[twice[0]]} is dealt twice: {name} cannot also hold it")
            seen += hands[name]
    return hands
