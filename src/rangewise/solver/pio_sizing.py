"""`PioSizes`: the bets and raises that PioSolver's tree builder makes of its settings."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf

from rangewise.betting.sizes import Size, SizeKind
from rangewise.betting.state import BettingState
from rangewise.solver.sizing import PLAYERS, TreeSizes
from rangewise.solver.tree import Situation, legal_total

# Over so many streets, and at most so much of the pot: e, 2e, 2e75.
GEOMETRIC = re.compile(r"([1-9]?)e([0-9]+\.?[0-9]*)?")

Seat = tuple[str, int]  # a street and a player


@dataclass(frozen=True)
class PioSizes(TreeSizes):
    settings: Mapping[str, str] = field(default_factory=dict)  # as the file has them, for a saved solution to keep
    donks: Mapping[str, tuple[Size, ...]] = field(default_factory=dict)  # by street
    adds_all_in: frozenset[Seat] = frozenset()
    add_all_in_below: float = inf  # the stack left after a call, over the pot after it
    never_3_bets: frozenset[Seat] = frozenset()
    caps: Mapping[str, int] = field(default_factory=dict)  # by street, the bet that is all in, counting from 1
    least_bet: float = 0.0
    merge_within: float = 0.0  # a share of the pot

    def __call__(self, situation: Situation) -> Iterator[float]:
        state, player = situation.state, situation.player
        street, stack = self.streets[situation.street], min(state.street_stacks)
        is_donk = not state.price and player == 0 and situation.aggressor == 1
        sizes = self.donks[street] if is_donk else (self.raises if state.price else self.bets)[street, player]
        if (is_donk and not sizes) or (state.raises == 2 and (street, player) in self.never_3_bets):
            return
        if state.raises + 1 >= self.caps.get(street, inf):
            yield stack
            return
        totals = [self.total(size, state, player, situation.street) for size in sizes]
        is_short = stack - state.price < self.add_all_in_below * (state.pot + state.owed(player))
        if totals and is_short and (street, player) in self.adds_all_in:
            totals.append(stack)
        kept = inf
        for total in sorted((legal_total(state, player, each) or 0.0 for each in totals), reverse=True):
            if kept - total >= self.merge_within * (state.pot + total - state.bets[player]):
                yield (kept := total)

    def wanted(self, size: Size, state: BettingState[float], player: int, street: int) -> float:
        own, before = state.bets[player], state.collected[player]
        if size.kind is SizeKind.MULTIPLE:
            total = own + size.number * (state.price - own)
        elif size.text.endswith("c") and size.kind is SizeKind.AMOUNT:
            total = state.price + size.number
        elif geometric := GEOMETRIC.fullmatch(size.text):
            total = size.total(state, player, int(geometric[1] or len(self.streets) - street))
            most = Size("", SizeKind.POT_SHARE, float(geometric[2] or inf) / 100)
            total = min(total, most.total(state, player))
        else:
            total = super().wanted(size, state, player, street)
        total = max(total, self.least_bet)
        if state.dead % 1 or (before + min(state.street_stacks)) % 1:  # not in chips, so nothing says what to round to
            return total
        # Whole chips, with a half going to the even total for the hand. The inner rounding removes float noise.
        return max(round(round(before + total, 6)) - before, 1.0)

    def text_of(self, size: Size) -> str:
        return size.text

    def rules(self) -> tuple[str, ...]:
        rules = [
            f"After calling, the first player leads the {street} with {', '.join(size.text for size in sizes)}."
            if sizes
            else f"After calling, the first player does not lead the {street}."
            for street, sizes in self.donks.items()
        ]
        if self.adds_all_in:
            limit = f", with under {self.add_all_in_below:g} pots behind" * (self.add_all_in_below < inf)
            rules.append(f"All in is added to the sizes on the {self._named(self.adds_all_in)}{limit}.")
        if self.never_3_bets:
            rules.append(f"There is no 3-bet on the {self._named(self.never_3_bets)}.")
        rules += [f"Bet number {cap} on the {street} is all in." for street, cap in self.caps.items()]
        if self.least_bet:
            rules.append(f"No bet is under {self.least_bet:g}.")
        if self.merge_within:
            rules.append(f"A size within {100 * self.merge_within:g}% of the pot of a larger one is dropped.")
        return tuple(rules)

    def _named(self, seats: frozenset[Seat]) -> str:
        by_street = {street: [each for each in (0, 1) if (street, each) in seats] for street in self.streets}
        return " and the ".join(
            street + f" ({PLAYERS[players[0]]} player)" * (len(players) == 1)
            for street, players in by_street.items()
            if players
        )
