"""A player's results over many hands, real and all-in adjusted, added up as the hands stream past."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from rangewise.betting.amounts import ZERO
from rangewise.errors import RangewiseError, did_you_mean
from rangewise.histories.all_in import adjusted_results, lacks_cards
from rangewise.histories.hand import PlayedHand

_NAMES_KEPT = 1_000  # to suggest from when no hand has the hero


@dataclass(frozen=True, slots=True)
class HandRow:
    """One hand in a list. The hero's own fields are None when it has no hero."""

    id: str
    time: str | None
    game: str
    stakes: str
    currency: str
    board: str
    pot: Decimal
    hero: str | None
    cards: str | None
    result: Decimal | None
    all_in_adjusted: float | None
    adjusted: bool  # whether `all_in_adjusted` comes from equity, rather than being the real result
    file: str
    line: int


@dataclass(frozen=True, slots=True)
class PlayerTotal:
    """One hero's hands in one currency. Tournament chips are kept apart from play money."""

    hero: str
    currency: str
    tournament: bool
    hands: int = 0
    all_ins: int = 0
    result: Decimal = ZERO
    all_in_adjusted: float = 0.0
    luck: float = 0.0  # the real result less the adjusted one


class Review:
    def __init__(self, hero: str | None = None) -> None:
        self.hero = hero
        self.count = 0
        self.repeats = 0
        self.without_hero = 0
        self.unshown_all_ins = 0
        self.totals: dict[tuple[str, str, bool], PlayerTotal] = {}
        self._seen: set[int] = set()

    def rows(self, hands: Iterable[PlayedHand]) -> Iterator[HandRow]:
        """A row for each hand or, when a hero is named, for each that they played."""
        names: set[str] = set()
        for hand in hands:
            row = self._add(hand)
            if row and (row.hero is not None or self.hero is None):
                yield row
            elif len(names) < _NAMES_KEPT:
                names.update(player.name for player in hand.players)
        if self.hero is not None and not self.totals:
            raise RangewiseError(f"no hand has a player {self.hero!r}.{did_you_mean(self.hero, names)}")

    def _add(self, hand: PlayedHand) -> HandRow | None:
        """Count a hand, unless it repeats an earlier one, as overlapping exports make it do."""
        name = hand.hero if self.hero is None else self.hero
        # The id is not enough, as some formats count from 1 in each file.
        seats = tuple((player.stack, player.cards, player.put_in) for player in hand.players)
        fingerprint = hash((hand.site, hand.id, hand.time, hand.boards, name, seats))
        if fingerprint in self._seen:
            self.repeats += 1
            return None
        self._seen.add(fingerprint)
        self.count += 1
        basics = (hand.id, hand.time, hand.game, hand.stakes, hand.currency, hand.board, hand.pot)
        hero = next((player for player in hand.players if player.name == name), None)
        if hero is None:
            self.without_hero += 1
            return HandRow(*basics, None, None, None, None, False, hand.file, hand.line)

        by_equity = None if hero.folded else adjusted_results(hand).get(hero.name)
        self.unshown_all_ins += not hero.folded and lacks_cards(hand)
        adjusted = float(hero.result) if by_equity is None else by_equity
        key = (hero.name, hand.currency, hand.tournament)
        total = self.totals.get(key) or PlayerTotal(*key)
        result, luck = total.result + hero.result, total.luck + (float(hero.result) - adjusted)
        all_ins = total.all_ins + (by_equity is not None)
        self.totals[key] = PlayerTotal(*key, total.hands + 1, all_ins, result, float(result) - luck, luck)
        return HandRow(
            *basics, hero.name, hero.cards, hero.result, adjusted, by_equity is not None, hand.file, hand.line
        )
