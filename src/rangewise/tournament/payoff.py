"""What the end of a hand is worth in prize money."""

from collections.abc import Sequence

import numpy as np

from rangewise.arrays import Floats
from rangewise.betting.payoff import Outcome
from rangewise.tournament.race import Field, table_values
from rangewise.tournament.reading import check_seats
from rangewise.tournament.state import Tournament


class PrizePayoff:
    """The `Payoff` of a hand among the first `seats` players of a tournament. The other stacks stay as they are.

    A seat's value is its prize under the independent chip model, the bounties that it is paid in this hand, and its
    share, by chips, of all the bounty money not yet paid.

    >>> payoff = PrizePayoff(Tournament([0, 0, 100], [70, 30]), seats=2)
    >>> payoff(Outcome(stacks=(100, 0), started=(50, 50), eliminators=((), (0,))))
    [50.0, 0.0]
    """

    def __init__(self, tournament: Tournament, seats: int) -> None:
        check_seats(tournament.stacks, seats)
        others = tournament.others
        more = [others.chips / others.players] * others.players if others else []
        rest = np.array([*tournament.stacks[seats:], *more])
        self._rest = Field.of(rest)
        self._out_before = int((rest == 0).sum())
        self._prizes = np.array(tournament.payouts)
        by_place = np.pad(self._prizes, (0, seats + len(rest) - len(self._prizes)))
        self._prizes_above = np.concatenate([[0], by_place.cumsum()])
        self._all_bounties = sum(tournament.bounties) + (others.bounties if others else 0)
        self._for_knockout = [bounty * tournament.bounty_paid for bounty in tournament.bounties[:seats]]

    def __call__(self, outcome: Outcome, /) -> Sequence[float]:
        return list(map(float, self.of_outcomes([outcome])[0]))

    def of_outcomes(self, outcomes: Sequence[Outcome]) -> Floats:
        """A row of values for each outcome. This is far quicker than a call for each."""
        paid = np.zeros((len(outcomes), len(self._for_knockout)))
        if any(self._for_knockout):
            for row, outcome in zip(paid, outcomes, strict=True):
                for bounty, winners in zip(self._for_knockout, outcome.eliminators, strict=True):
                    for winner in winners:
                        row[winner] += bounty / len(winners)
        stacks = np.array([outcome.stacks for outcome in outcomes], float)
        return self.of_stacks(stacks, np.array([outcome.started for outcome in outcomes], float), paid)

    def of_stacks(self, stacks: Floats, started: Floats, paid: Floats) -> Floats:
        """The same from arrays with a row for each outcome. `paid` is the bounty money that each seat collects."""
        distinct, rows = np.unique(stacks, axis=0, return_inverse=True)
        prizes = table_values(distinct, self._rest, self._prizes)[rows.ravel()]
        chips = stacks.sum(axis=1, keepdims=True) + self._rest.stacks @ self._rest.counts
        unpaid = self._all_bounties - paid.sum(axis=1, keepdims=True)
        values: Floats = prizes + self._prizes_of_the_out(stacks, started) + paid + unpaid * stacks / chips
        return values

    def _prizes_of_the_out(self, stacks: Floats, started: Floats) -> Floats:
        """Of those with no chips, one who began the hand with more finishes higher, and equal stacks share."""
        out = stacks == 0
        own, other = started[..., :, None], started[..., None, :]
        level = np.isclose(own, other, rtol=1e-12, atol=0)
        left = (~out).sum(axis=1, keepdims=True) + self._rest.counts.sum()
        above = left + (out[:, None, :] & (other > own) & ~level).sum(axis=2)
        sharing = (out[:, None, :] & level).sum(axis=2) + self._out_before * (started == 0)
        return np.where(out, (self._prizes_above[above + sharing] - self._prizes_above[above]) / sharing.clip(1), 0)
