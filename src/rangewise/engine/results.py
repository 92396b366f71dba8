"""What `equity` returns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, overload

import numpy as np

from rangewise.arrays import Floats
from rangewise.cards.deck import CARD_NAMES, cards_text, parse_cards
from rangewise.cards.games import Game
from rangewise.cards.hands import hand_index, hand_names, parse_hand
from rangewise.engine.answers import Answer, HandAnswer, answer_by_card, answer_by_hand
from rangewise.engine.options import Options
from rangewise.engine.question import Question
from rangewise.errors import RangewiseError
from rangewise.notebook import NotebookView
from rangewise.records import Record


class _Equities(Mapping[str, float], NotebookView):
    """Equities by name. Only the part of a key that picks the cards matters: "KhAs" finds "AsKh"."""

    def __init__(self, exact: bool) -> None:
        self._exact = exact

    @property
    def exact(self) -> bool:
        return self._exact

    def stderr(self, key: str) -> float:
        """The standard error of that equity: 0.0 when it is exact."""
        return self._figures(key)[1]

    def to_dict(self) -> dict[str, float]:
        return dict(self)

    def __getitem__(self, key: str) -> float:
        return self._figures(key)[0]

    def __repr__(self) -> str:
        shown = ", ".join(f"{key}: {self[key]:.2%}" for key, _ in zip(self, range(3), strict=False))
        more = f", and {len(self) - 3:,} more" if len(self) > 3 else ""
        return f"<{type(self).__name__} {shown or 'none'}{more}; {'exact' if self.exact else 'sampled'}>"

    def _figures(self, key: str) -> tuple[float, float]:
        try:
            return self._find(key)
        except (RangewiseError, LookupError):
            raise KeyError(key) from None

    def _find(self, key: str) -> tuple[float, float]:
        raise NotImplementedError


class HandFigures(NamedTuple):
    game: Game
    answer: HandAnswer
    weights: Floats  # the seat's own, for each of `answer.hands`


class HandEquities(_Equities):
    """Each hand's equity, highest cards first. Hands that cannot be dealt, or were never sampled, are absent."""

    def __init__(self, figures: HandFigures) -> None:
        super().__init__(figures.answer.exact)
        self._hand_figures = figures

    def __len__(self) -> int:
        return len(self._hand_figures.answer.hands)

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __getitem__(self, key: str) -> float:
        listed = vars(self).get("_by_name", {})  # going through all the hands must not parse each name again
        return listed[key] if isinstance(key, str) and key in listed else super().__getitem__(key)

    @cached_property
    def _by_name(self) -> dict[str, float]:
        game, found, _ = self._hand_figures
        return dict(zip(hand_names(found.hands[::-1], game.hole_cards), found.equity[::-1].tolist(), strict=True))

    def _find(self, key: str) -> tuple[float, float]:
        game, found, _ = self._hand_figures
        index = hand_index(parse_hand(key, game))
        place = np.searchsorted(found.hands, np.int32(index))
        if found.hands[place] != index:
            raise KeyError(key)
        return float(found.equity[place]), float(found.stderr[place])


class CardEquities(_Equities):
    """The equity once each card has come next, highest card first. Cards that cannot come are absent."""

    def __init__(self, answers: dict[str, Answer], seat: int) -> None:
        super().__init__(all(found.exact for found in answers.values()))
        self._by_name = {
            card: (float(found.equity[seat]), float(found.stderr[seat])) for card, found in answers.items()
        }

    def __len__(self) -> int:
        return len(self._by_name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def _find(self, key: str) -> tuple[float, float]:
        return self._by_name["".join(CARD_NAMES[card] for card in parse_cards(key))]


class _Breakdowns:
    """The figures that are computed only when asked for, exactly if the equity was, and otherwise from its seed."""

    def __init__(self, question: Question, options: Options, seed: int | None) -> None:
        self._question = question
        self._options, self._seed = options, seed
        self._by_hand: dict[int, HandEquities] = {}

    def by_hand(self, seat: int) -> HandEquities:
        if seat not in self._by_hand:
            found = answer_by_hand(self._question, seat, self._later_options())
            weights = self._question.ranges[seat].weights_at(found.hands)
            self._by_hand[seat] = HandEquities(HandFigures(self._question.game, found, weights))
        return self._by_hand[seat]

    @cached_property
    def by_card(self) -> dict[str, Answer]:
        return answer_by_card(self._question, self._later_options())

    def _later_options(self) -> Options:
        options = replace(self._options, executor=None)  # it may have been shut down by now
        if self._seed is None:
            return replace(options, method="exact", time_limit=None)
        return replace(options, seed=self._seed)


@dataclass(frozen=True, repr=False)
class PlayerEquity(Record, NotebookView):
    """One player's figures, as fractions of 1.

    `win` is the chance of taking the whole pot alone, and `tie` of taking a part. `combos` is the range's weight
    without the board, dead cards and others' known hands. In high/low, `high` and `low` are the expected shares of
    each half, and `scoop` is `win`; in other games the three are None.
    """

    equity: float
    win: float
    tie: float
    stderr: float
    combos: float
    high: float | None
    low: float | None
    scoop: float | None
    _seat: int = field(compare=False)
    _breakdowns: _Breakdowns = field(compare=False)

    def by_hand(self) -> HandEquities:
        """A mapping from each hand of the range, such as "AsKh", to its equity."""
        return self._breakdowns.by_hand(self._seat)

    def by_card(self) -> CardEquities:
        """A mapping from each card that can come next to the equity after it. It is empty on the river."""
        return CardEquities(self._breakdowns.by_card, self._seat)

    def __repr__(self) -> str:
        error = f" ± {self.stderr:.2%}" if self.stderr else ""
        return f"<PlayerEquity {self.equity:.2%}{error}, win {self.win:.2%}, tie {self.tie:.2%}>"


@dataclass(frozen=True, repr=False)
class EquityResult(Sequence[PlayerEquity], Record, NotebookView):
    """The players' figures in seat order, and how they were reached. `seed` and `trials` are None when `exact`."""

    game: str
    board: str
    dead: str
    exact: bool
    seed: int | None
    trials: int | None
    players: tuple[PlayerEquity, ...]
    notes: tuple[str, ...]

    @overload
    def __getitem__(self, seat: int) -> PlayerEquity: ...
    @overload
    def __getitem__(self, seat: slice) -> tuple[PlayerEquity, ...]: ...
    def __getitem__(self, seat: int | slice) -> PlayerEquity | tuple[PlayerEquity, ...]:
        return self.players[seat]

    def __len__(self) -> int:
        return len(self.players)

    def __repr__(self) -> str:
        how = "exact" if self.exact else f"± {max(player.stderr for player in self):.2%}, seed {self.seed}"
        return f"<EquityResult {' v '.join(f'{player.equity:.2%}' for player in self)}, {how}>"


def result_from(question: Question, options: Options, found: Answer) -> EquityResult:
    breakdowns, players = _Breakdowns(question, options, found.seed), []
    columns = (found.equity, found.win, found.tie, found.stderr, found.combos, found.high, found.low)
    for seat, (equity, win, tie, stderr, combos, high, low) in enumerate(np.array(columns).T.tolist()):
        high, low, scoop = (high, low, win) if question.game.high_low else (None, None, None)
        players.append(PlayerEquity(equity, win, tie, stderr, combos, high, low, scoop, seat, breakdowns))
    board = question.pattern.text if question.pattern else cards_text(question.board)
    dead = cards_text(question.dead)
    return EquityResult(
        question.game.name, board, dead, found.exact, found.seed, found.trials, tuple(players), question.notes
    )


def hand_figures(equities: HandEquities) -> HandFigures:
    return equities._hand_figures
