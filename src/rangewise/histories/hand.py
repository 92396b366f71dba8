"""A played hand, the same whichever format it was read from, and the report of one that could not be read."""

from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from rangewise.errors import RangewiseError, did_you_mean
from rangewise.notebook import NotebookView
from rangewise.records import as_data

if TYPE_CHECKING:
    from rangewise.spots.spot import Spot

Post: TypeAlias = Literal["ante", "dead blind", "small blind", "big blind", "blind", "straddle"]
Kind: TypeAlias = Post | Literal["fold", "check", "call", "bet", "raise", "return"]

DECISIONS = frozenset({"fold", "check", "call", "bet", "raise"})
DEAD_POSTS = frozenset({"ante", "dead blind"})  # they do not count towards a call


@dataclass(frozen=True, slots=True)
class Action:
    """`amount` is what the action moved, and `to` is the player's whole bet on the street after it."""

    street: str
    player: str
    kind: Kind
    amount: Decimal
    to: Decimal
    all_in: bool


@dataclass(frozen=True, slots=True)
class HandPlayer:
    """Someone who was dealt in. `put_in` leaves out a bet that came back, and `won` includes any cash-out."""

    name: str
    seat: int
    stack: Decimal | None
    cards: str | None
    put_in: Decimal
    won: Decimal
    result: Decimal
    folded: bool
    all_in: bool


@dataclass(frozen=True, slots=True)
class HandPot:
    """The main pot or a side pot, before rake, and the players who could still win it at the end."""

    amount: Decimal
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True, repr=False)
class PlayedHand(NotebookView):
    """One hand whose money adds up: `pot` is what went in, and what was paid out plus `rake`, which has every fee."""

    id: str
    site: str
    time: str | None
    game: str
    stakes: str
    big_blind: Decimal  # as the stakes give it, whatever was posted; 0 when they give none
    currency: str  # a code such as "USD", or "chips"
    tournament: bool
    hero: str | None
    players: tuple[HandPlayer, ...]
    actions: tuple[Action, ...]
    boards: tuple[str, ...]  # one for each time the board was run
    pot: Decimal
    pots: tuple[HandPot, ...]
    rake: Decimal
    notes: tuple[str, ...]
    file: str
    line: int

    @property
    def board(self) -> str:
        """Such as "Qc Tc 4s": the first run's cards, and "" when there was no flop."""
        return self.boards[0] if self.boards else ""

    def player(self, name: str | None = None) -> HandPlayer:
        """The player of that name, or the hero."""
        wanted = self.hero if name is None else name
        for player in self.players:
            if player.name == wanted:
                return player
        names = [player.name for player in self.players]
        choices = f"The players are {', '.join(map(repr, names))}."
        if wanted is None:
            raise RangewiseError(f"hand {self.id} does not say whose history it is, so name a hero. {choices}")
        raise RangewiseError(f"hand {self.id} has no player {wanted!r}.{did_you_mean(str(wanted), names)} {choices}")

    def all_in_adjusted(self, name: str | None = None) -> float:
        """The result of that player, or the hero, with each all-in pot shared by equity: their Sklansky dollars."""
        from rangewise.histories.all_in import adjusted_results

        player = self.player(name)
        return adjusted_results(self).get(player.name, float(player.result))

    def to_spot(self, decision: int | None = None, *, hero: str | None = None) -> "Spot":
        """The hand up to one of the hero's decisions, counted from 1 and by default the last, as a `Spot`."""
        from rangewise.histories.spot_text import spot_of

        return spot_of(self, decision, hero)

    def to_dict(self) -> dict[str, Any]:
        return {**as_data(self), "board": self.board}

    def __repr__(self) -> str:
        return f"<PlayedHand {self.id}: {self.game} {self.stakes}, {len(self.players)} players, pot {self.pot}>"


@dataclass(frozen=True, slots=True)
class BadHand:
    """A hand, or a whole file (then `line` is None), that could not be read."""

    file: str
    line: int | None
    id: str | None
    reason: str

    def to_dict(self) -> dict[str, Any]:
        return dict(as_data(self))

    def __str__(self) -> str:
        if self.line is None:
            return self.reason
        return f"{self.file}, line {self.line}: {f'hand {self.id}: ' if self.id else ''}{self.reason}"
