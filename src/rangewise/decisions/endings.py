"""What each way of ending a hand is worth to seat 0, for every order of the hands: in prize money, and in chips."""

from collections.abc import Sequence

import numpy as np

from rangewise.arrays import Floats, Ints
from rangewise.betting.payoff import Outcome, award
from rangewise.betting.pots import NO_RAKE, Pot, Rake, rounding_slack
from rangewise.betting.state import BettingState
from rangewise.engine.orders import NO_LOW, Orders, distinct_rows
from rangewise.tournament.payoff import PrizePayoff
from rangewise.tournament.state import Tournament, check_no_rake

VALUE, CHIPS = range(2)  # without a tournament, the two are the same


class Endings:
    """`started` is what each player who is still in began the hand with. Later seats of a state have folded."""

    def __init__(self, started: Sequence[float], tournament: Tournament | None, rake: Rake = NO_RAKE) -> None:
        if tournament:
            check_no_rake(rake)
        self._started, self._rake = started, rake
        self._payoff = PrizePayoff(tournament, len(started)) if tournament else None

    def worths(self, cases: Sequence[tuple[BettingState[float], Orders]]) -> list[Floats]:
        """For each state in which the betting ends, and its orders: [VALUE or CHIPS, row]."""
        outcomes: list[Outcome] = []
        rows = []
        for state, orders in cases:
            distinct, kinds = self._outcomes(state, orders)
            rows.append(len(outcomes) + kinds)
            outcomes += distinct
        chips = np.array([outcome.stacks[0] for outcome in outcomes])
        both = np.array([self._payoff.of_outcomes(outcomes)[:, 0] if self._payoff else chips, chips])
        return [both[:, own] for own in rows]

    def _outcomes(self, state: BettingState[float], orders: Orders) -> tuple[list[Outcome], Ints]:
        ended, players = state.next_street(), len(self._started)
        pots, slack = self._rake.taken_from(ended.pots()), rounding_slack(ended.pot)
        # A crumb of float rounding must not keep a player in the tournament.
        behind = [stack if stack > slack else 0.0 for stack in ended.street_stacks[:players]]
        halves = [orders.high, orders.low] if len(orders.low) else [orders.high]
        examples, kinds = distinct_rows((_winners(half, pot) for pot in pots for half in halves), orders.high.shape[1])
        highs, lows = orders.high[:, examples].T.tolist(), orders.low[:, examples].T.tolist()
        return [
            award(pots, behind, self._started, high, [None if place == NO_LOW else place for place in low])
            for high, low in zip(highs, lows, strict=True)
        ], kinds


def _winners(places: Ints, pot: Pot[float]) -> Ints:
    """For each row, a bit for each winner of the pot, and then one for there being no low to win with."""
    contesting = places[list(pot.seats)]
    best = contesting.min(axis=0)
    winners: Ints = (best == NO_LOW).astype(np.int16)
    for own in contesting:
        winners = 2 * winners + (own == best)
    return winners


def breaking_even(lost: float, won: float, target: float = 0.0) -> float:
    """The least chance of `won`, as against `lost`, that is worth `target`; 1 if none is."""
    return 0.0 if lost >= target else 1.0 if won <= target else (target - lost) / (won - lost)
