"""`Node`: one decision of a solution, with the strategy and the EVs there."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.cards.deck import Cards, LooseCards, cards_text
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_index, hand_names, parse_hand
from rangewise.cards.weights import HandWeights
from rangewise.engine.rounding import snap_probability
from rangewise.errors import DealError, RangewiseError
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range, range_from
from rangewise.records import DataFrame, FrozenMap, Record, as_data, frame_of, tidy
from rangewise.solver.dealing import Dealing
from rangewise.solver.lines import Line
from rangewise.solver.sizing import PLAYERS
from rangewise.solver.solved import TREMBLE, SolvedTree
from rangewise.solver.tree import TreeNode, action_names
from rangewise.strength.holdings import breakdown


@dataclass(frozen=True)
class HoldingPlay(Record):
    """How the hands of one holding play. Each counts as often as it is held, the opponent's range considered."""

    group: str  # "made" or "draws". The made hands are the whole range, each hand once
    combos: float
    frequencies: dict[str, float]
    ev: dict[str, float]  # by action


@dataclass(frozen=True)
class HandPlays:
    """The live hands of the player to act, by ascending index, as arrays. Not public."""

    hands: Ints
    reach: Floats  # the weight with which each is here
    chances: Floats  # of holding each here; where the player never is here, if they came by mistake
    strategy: Floats  # [action, hand]
    game: Game
    in_prizes: bool  # whether EVs are prize money
    pot_worth: float  # at the root, in the unit of the EVs


@dataclass(frozen=True, eq=False, repr=False)
class Node(Record, NotebookView):
    """A player's turn. `Solution.at` gives one."""

    line: str
    board: str
    player: int  # 0 is the first
    actions: tuple[str, ...]
    pot: float  # this street's bets included
    to_call: float
    stack: float  # behind the player to act
    _solved: SolvedTree
    _path: Line

    @cached_property
    def reached(self) -> bool:
        """Whether both players ever come here. If not, figures are as if they had come by mistake."""
        first, second = (self._solved.reach(self._path, player) for player in range(2))
        return bool(first @ self._solved.dealing.meets(0, second))

    @cached_property
    def chance(self) -> float:
        """How often the players make the moves of the line, given that its cards come."""
        solved, dealing = self._solved, self._solved.dealing
        first, second = (solved.reach(self._path, player) for player in range(2))
        dealt = [dealing.ranges[player].weights * dealing.live(player, self._path.cards) for player in range(2)]
        return snap_probability(float(first @ dealing.fitting(0, second) / (dealt[0] @ dealing.fitting(0, dealt[1]))))

    def frequency(self, action: str) -> float:
        """How often the whole range takes the action, with card removal.

        Args:
            action: As in a line: "call", "bet 500", "bet 50%".
        """
        return snap_probability(float(self.plays.strategy[self._action(action)] @ self.plays.chances))

    def strategy(self, hand: LooseCards) -> dict[str, float]:
        """How often a hand such as "AhKh" takes each action. Any live hand of the starting range has a strategy."""
        return dict(zip(self.actions, self.plays.strategy[:, self._place(hand)].tolist(), strict=True))

    def ev(self, hand: LooseCards) -> dict[str, float]:
        """What each action is worth to a hand such as "AhKh" from this node on, so that a fold is 0."""
        values = self.values[:, self._place(hand)]
        if np.isnan(values).any():
            raise RangewiseError(f"{hand} has no EV here: it shares a card with every hand that the opponent can hold")
        return dict(zip(self.actions, values.tolist(), strict=True))

    def range(self, player: int) -> Range:
        """What a player, 0 or 1, holds here: each hand's starting weight times how often it plays this way."""
        if player not in (0, 1):
            raise RangewiseError(f"a player is 0 (the first) or 1, not {player!r}")
        return self._range(int(player), self._solved.reach(self._path, int(player)))

    def taken(self, action: str) -> Range:
        """The part of the acting player's range that takes an action, written as in a line."""
        reach = self._solved.reach(self._path, self.player)
        return self._range(
            self.player, reach * self._solved.strategy(self._path.positions[-1], self._path.cards)[self._action(action)]
        )

    def by_holding(self) -> FrozenMap[HoldingPlay]:
        """The strategy in words: for each made hand, best first, and each draw, its combos, frequencies and EVs."""
        plays, game = self.plays, self._solved.dealing.game

        def by_word(weights: Floats) -> dict[str, tuple[str, float]]:
            found = breakdown(HandWeights.from_hands(game, plays.hands, weights.copy()), self.cards)
            return {
                word: (group, total) for group in ("made", "draws") for word, total in getattr(found, group).items()
            }

        lowest = np.nanmin(self.values, initial=0)  # weights cannot be negative
        combos, chances = by_word(plays.reach), by_word(plays.chances)
        taken = [by_word(plays.chances * row) for row in plays.strategy]
        worth = [by_word(plays.chances * np.nan_to_num(row - lowest)) for row in self.values]
        return FrozenMap(
            {
                word: HoldingPlay(
                    group,
                    tidy(combos[word][1]),
                    {
                        action: snap_probability(each[word][1] / chance)
                        for action, each in zip(self.actions, taken, strict=True)
                    },
                    {
                        action: 0.0 if action == "fold" else float(each[word][1] / chance + lowest)
                        for action, each in zip(self.actions, worth, strict=True)
                    },
                )
                for word, (group, chance) in chances.items()
                if chance > 0
            }
        )

    def to_dict(self) -> dict[str, Any]:
        """The same data as `--json` prints for the node."""
        values = np.where(np.isnan(self.values), np.array(None), self.values)
        columns = (self.plays.reach, self.plays.strategy.T, values.T)
        hands = zip(self._names()[::-1], *(column[::-1].tolist() for column in columns), strict=True)
        return super().to_dict() | {
            "reached": self.reached,
            "chance": self.chance,
            "frequencies": {action: self.frequency(action) for action in self.actions},
            "by_holding": as_data(self.by_holding()),
            "hands": {
                name: {
                    "weight": weight,
                    "strategy": dict(zip(self.actions, strategy, strict=True)),
                    "ev": dict(zip(self.actions, ev, strict=True)),
                }
                for name, weight, strategy, ev in hands
            },
        }

    def to_frame(self) -> DataFrame:
        """A pandas table with a row for each live hand: its weight here, and each action's frequency and EV."""
        columns: dict[str, Any] = {"hand": self._names(), "weight": self.plays.reach}
        for prefix, table in (("strategy", self.plays.strategy), ("ev", self.values)):
            columns |= {f"{prefix}_{action}": row for action, row in zip(self.actions, table, strict=True)}
        return frame_of({name: column[::-1] for name, column in columns.items()})

    def __repr__(self) -> str:
        shares = ", ".join(f"{action} {self.frequency(action):.1%}" for action in self.actions)
        return f"<Node {self.line!r}, player {self.player}: {shares}>"

    @property
    def cards(self) -> Cards:
        """The board as numbers. This, `plays` and `values` are for the layers above, and not public."""
        return self._solved.dealing.board + self._path.cards

    @cached_property
    def plays(self) -> HandPlays:
        solved, path, live = self._solved, self._path, self._live
        own, other = (
            solved.reach(path, player, 0 if self.reached else TREMBLE) for player in (self.player, 1 - self.player)
        )
        chances = (own * solved.fitting(self.player, other))[live]
        strategy = solved.strategy(path.positions[-1], path.cards)[:, live]
        return HandPlays(
            solved.dealing.ranges[self.player].hands[live],
            solved.reach(path, self.player)[live],
            chances / chances.sum(),
            strategy,
            solved.dealing.game,
            solved.question.stakes.tournament is not None,
            solved.game.pot_worth,
        )

    @cached_property
    def values(self) -> Floats:
        """[action, hand of `plays`]."""
        return self._solved.action_values(self._path)[:, self._live]

    @cached_property
    def _live(self) -> Ints:
        return np.flatnonzero(self._solved.dealing.live(self.player, self._path.cards))

    def _names(self) -> list[str]:
        return hand_names(self.plays.hands, self._solved.dealing.game.hole_cards)

    def _action(self, action: str) -> int:
        places = self._solved.lines.actions(self._path.positions[-1], action)
        if len(places) > 1:
            raise RangewiseError(f"{action!r} is more than one action. The actions are {', '.join(self.actions)}.")
        return places[0]

    def _place(self, hand: LooseCards) -> int:
        cards, hands = parse_hand(hand, self._solved.dealing.game), self.plays.hands
        place = int(np.searchsorted(hands, index := hand_index(cards)))
        if place == len(hands) or hands[place] != index:
            seen = [card for card in cards if card in self.cards + self._solved.dealing.dead]
            why = f"{cards_text(seen[:1])} is on the board or dead" if seen else "it is not in their range"
            raise RangewiseError(
                f"the {PLAYERS[self.player]} player, who is to act, cannot hold {cards_text(cards, '')}: {why}"
            )
        return place

    def _range(self, player: int, weights: Floats) -> Range:
        return range_from(
            HandWeights.from_hands(self._solved.dealing.game, self._solved.dealing.ranges[player].hands, weights)
        )


def check_can_come(dealing: Dealing, path: Line) -> None:
    if not dealing.live(0, path.cards) @ dealing.meets(0, dealing.live(1, path.cards)):
        raise DealError(f"{cards_text(dealing.board + path.cards)} cannot come with these ranges")


def node_at(solved: SolvedTree, path: Line) -> Node:
    node: TreeNode = solved.game.tree.nodes[path.positions[-1]]
    state, dealing = node.state, solved.dealing
    board = cards_text(dealing.board + path.cards)
    check_can_come(dealing, path)
    behind = min(state.street_stacks) - state.bets[node.player]
    return Node(
        path.text,
        board,
        node.player,
        action_names(node.moves),
        state.pot,
        state.owed(node.player),
        behind,
        solved,
        path,
    )
