"""A call in a tournament, valued in prize money."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.pots import rounding_slack
from rangewise.decisions.endings import VALUE, Endings
from rangewise.decisions.price import Price, state_of
from rangewise.engine.orders import Orders
from rangewise.errors import Message, Option, RangewiseError
from rangewise.tournament.reading import check_seats
from rangewise.tournament.state import Tournament

_STACKS, _PUT_IN = Option("stacks"), Option("put_in")


class PrizeOdds:
    """`following` is what each player is still taken to add, whether seat 0 calls or folds."""

    def __init__(self, price: Price, players: int, tournament: Tournament, following: Sequence[float] = ()) -> None:
        check_seats(tournament.stacks, players)
        more = [*following, *[0.0] * (players - len(following))]
        behind = [stack - added for stack, added in zip(tournament.stacks, more, strict=False)]
        pot, slack = price.pot + sum(more), rounding_slack(price.pot)
        if price.cost > behind[0] + slack:
            problem = f" is {price.cost:,.12g}, but the caller, who is first in "
            advice = f", has only {behind[0]:,.12g} behind. Give that as the call, and what each has in as "
            raise RangewiseError(Message(Option("to_call"), problem, _STACKS, advice, _PUT_IN, "."))
        for stack, added in zip(tournament.stacks, more, strict=False):
            if added > stack + slack:
                problem = f" has {added:,.12g} for a player with only {stack:,.12g} behind"
                raise RangewiseError(Message(Option("to_follow"), problem))
        if price.put_in is None:  # all have the same in once the call is made
            state = state_of(pot, [0.0] * players, players, behind)
            called = state.add_dead(price.cost, 0)
            started = [stack + price.cost * (seat > 0) for seat, stack in enumerate(state.street_stacks)]
        else:
            put_in = [own + added for own, added in zip_longest(price.put_in, more, fillvalue=0.0)]
            state = state_of(pot, put_in, players, behind[:players])
            called, started = state.put(0, put_in[0] + price.cost), list(state.street_stacks[:players])
        self.price, self.players, self.tournament = price, players, tournament
        self._endings, self._called, self._folded = Endings(started, tournament, price.rake_rule), called, state.fold(0)
        top = max(called.bets)
        self._short = [seat for seat in range(players) if min(top - called.bets[seat], called.stack(seat)) > slack]

    def __call__(self, orders: Orders) -> Floats:
        """What the call gains over a fold: as the hands fall, were seat 0's the worst, and were it the best."""
        ways = orders, orders.with_first_seat(winning=False), orders.with_first_seat(winning=True)
        folded, *called = self._endings.worths([(self._folded, orders), *((self._called, way) for way in ways)])
        return np.array([worth[VALUE] - folded[VALUE] for worth in called])

    def notes(self, names: Sequence[str]) -> tuple[str, ...]:
        short = "has less in than the largest bet and chips behind, and is taken to stay in without adding any more."
        return (*self.tournament.notes, *(f"{names[seat]} {short}" for seat in self._short))
