"""The action tree: every way that two players can bet out the rest of a hand. It knows no cards."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import count
from math import floor, log10
from typing import NamedTuple

import numpy as np

from rangewise.betting.pots import rounding_slack
from rangewise.betting.state import BettingState
from rangewise.errors import LimitError
from rangewise.limits import MAX_ACTIONS, MAX_TREE_NODES

_MOST_RAISES = 50  # on one street


class NodeKind(Enum):
    DECISION = "decision"
    CHANCE = "chance"  # the next card is dealt
    FOLD = "fold"
    SHOWDOWN = "showdown"


class Move(NamedTuple):
    verb: str  # fold, check, call, bet, raise or allin
    total: float  # the player's whole bet on this street after it


class Situation(NamedTuple):
    """What the choice of bet sizes may depend on."""

    state: BettingState[float]
    player: int
    street: int  # from 0, the first of the tree
    aggressor: int | None  # who made the last bet or raise of the street before


Sizing = Callable[[Situation], Iterable[float]]  # the totals for the street to bet or raise to, legal or not


@dataclass(frozen=True, eq=False)
class TreeNode:
    """Lines that reach a street with the same pot share its nodes, so a node does not know its own line."""

    kind: NodeKind
    state: BettingState[float]
    street: int
    player: int = -1
    moves: tuple[Move, ...] = ()
    children: tuple["TreeNode", ...] = ()
    size: int = 1  # of the subtree, in nodes


class ActionTree:
    """Each line has a *position*. The root is 0, and a node's children have consecutive ones, after its own.

    An all-in before the last street leads through chance nodes alone to its showdown.
    """

    def __init__(self, start: BettingState[float], streets: int, sizing: Sizing) -> None:
        self.streets = streets
        self._sizing = sizing
        self._rounds: dict[tuple[BettingState[float], int, int | None], TreeNode] = {}
        self._built = 0
        self.nodes = [self._node(start, 0, None)]  # by position
        self.first_child: list[int] = []
        for node in self.nodes:  # breadth first: the list grows as it is read
            self.first_child.append(len(self.nodes))
            self.nodes += node.children

    def children(self, position: int) -> range:
        first = self.first_child[position]
        return range(first, first + len(self.nodes[position].children))

    def _node(self, state: BettingState[float], street: int, aggressor: int | None) -> TreeNode:
        self._built += 1
        _check_size(self._built)
        if state.folded:
            return TreeNode(NodeKind.FOLD, state, street)
        if (player := state.actor) is None:
            if street == self.streets - 1:
                return TreeNode(NodeKind.SHOWDOWN, state, street)
            key = (state.next_street(), street + 1, 1 - state.last_seat if state.price else None)
            if key not in self._rounds:
                self._rounds[key] = self._node(*key)
            following = self._rounds[key]
            return TreeNode(NodeKind.CHANCE, state, street, children=(following,), size=following.size + 1)
        if state.raises > _MOST_RAISES:
            raise LimitError(f"these sizes allow more than {_MOST_RAISES} raises on a street. Use larger raises.")
        moves = self._moves(Situation(state, player, street, aggressor))
        children = tuple(self._node(after_move(state, player, move), street, aggressor) for move in moves)
        size = 1 + sum(child.size for child in children)
        _check_size(size)
        return TreeNode(NodeKind.DECISION, state, street, player, moves, children, size)

    def _moves(self, situation: Situation) -> tuple[Move, ...]:
        state, player = situation.state, situation.player
        own, to_call = state.bets[player], state.owed(player)
        moves = [Move("fold", own), Move("call", own + to_call)] if to_call else [Move("check", own)]
        for wanted in sorted(self._sizing(situation)):
            total = legal_total(state, player, wanted)
            if total and total > moves[-1].total + rounding_slack(total):
                verb = "allin" if total == min(state.street_stacks) else "raise" if state.price else "bet"
                moves.append(Move(verb, total))
        if len(moves) > MAX_ACTIONS:
            raise LimitError(f"these sizes give a player {len(moves)} actions, past the limit of {MAX_ACTIONS}")
        return tuple(moves)


def after_move(state: BettingState[float], player: int, move: Move) -> BettingState[float]:
    if move.verb == "fold":
        return state.fold(player)
    return state.call(player) if move.verb in ("check", "call") else state.put(player, move.total)


def _check_size(nodes: int) -> None:
    if nodes > MAX_TREE_NODES:
        raise LimitError(
            f"these sizes make a tree of more than {MAX_TREE_NODES:,} nodes, which is the limit."
            " Use fewer sizes or larger raises."
        )


def action_names(moves: Sequence[Move]) -> tuple[str, ...]:
    """Such as ("fold", "call", "raise 1700", "allin"), with as many digits as tell the amounts apart."""
    for digits in count(6):
        names = tuple(
            f"{verb} {amount_digits(total, digits)}" if verb in ("bet", "raise") else verb for verb, total in moves
        )
        if len(set(names)) == len(names):
            break
    return names


def amount_digits(amount: float, digits: int) -> str:
    """Every whole digit, and decimals up to so many digits in all. Never three decimals, which could mark thousands.

    >>> amount_digits(1000 / 3, 6), amount_digits(0.25, 6), amount_digits(12345678.9, 6)
    ('333.33', '0.25', '12345679')
    """
    decimals = max(0, digits - 1 - floor(log10(amount)))
    if digits <= 6 and amount >= 1:
        decimals = min(decimals, 2)
    text = np.format_float_positional(amount, decimals, trim="-")
    return text + "0" * (len(text.partition(".")[2]) == 3 and amount >= 1)


def legal_total(state: BettingState[float], player: int, wanted: float) -> float | None:
    """The total nearest to `wanted` that the player may bet or raise to, or None if they may not."""
    _, least, largest = state.legal_moves(player)
    if least is None or largest is None:
        return None
    largest = min(largest, *state.street_stacks)  # chips that the other cannot match would only come back
    return largest if max(wanted, least) >= largest - rounding_slack(largest) else max(wanted, least)
