"""`rw.Tournament`: the stacks, prizes and bounties at the moment of a decision."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum

from rangewise.betting.amounts import checked_fraction
from rangewise.betting.pots import Rake
from rangewise.errors import Message, Option, RangewiseError
from rangewise.records import Record
from rangewise.tournament.reading import (
    OTHERS,
    PAYOUTS,
    Amounts,
    Others,
    check_field,
    read_bounties,
    read_others,
    read_payouts,
    read_stacks,
)


@dataclass(frozen=True, init=False)
class Tournament(Record):
    """A tournament in the middle of a hand, for `tournament=`.

    `stacks` is what each player has behind now: the decider, the opponents in the order of their ranges, and then
    everyone else. `payouts` has the prizes still to be won, as `icm` takes them.
    `bounties` has the amount on each head, in the order of `stacks`, or one amount for every head in the field.
    `bounty_paid` is the part of a bounty that a knockout pays at once: 0.5 in a progressive event.
    `others` is `(count, chips)`: so many more players, who share that many chips equally. A third item is the sum of
    their bounties.

    >>> Tournament([2800, 0, 1500, 5500], "50, 30, 20", bounties=10).pool
    140.0
    """

    stacks: tuple[float, ...]
    payouts: tuple[float, ...]
    bounties: tuple[float, ...]
    bounty_paid: float
    others: Others | None
    _payout_notes: tuple[str, ...] = field(repr=False, compare=False)

    def __init__(
        self,
        stacks: Amounts,
        payouts: Amounts,
        *,
        bounties: Amounts | float | None = None,
        bounty_paid: float | str = 1.0,
        others: Sequence[float | str] | None = None,
    ) -> None:
        chips, (prizes, notes) = read_stacks(stacks), read_payouts(payouts)
        heads, rest = read_bounties(bounties, len(chips), read_others(others))
        players = len(chips) + (rest.players if rest else 0)
        check_field(players, prizes)
        paid = checked_fraction(bounty_paid, Option("bounty_paid"))
        vars(self).update(stacks=chips, payouts=prizes[:players], bounties=heads, bounty_paid=paid, others=rest)
        vars(self).update(_payout_notes=notes)
        if not self.pool:
            raise RangewiseError(Message(PAYOUTS, " has no prize above 0, and there are no bounties"))

    @property
    def pool(self) -> float:
        """All the prizes and bounties, which is what the players' values add up to."""
        return fsum((*self.payouts, *self.bounties, self.others.bounties if self.others else 0))

    @property
    def notes(self) -> tuple[str, ...]:
        notes = self._payout_notes
        if any(self.bounties) and self.others and not self.others.bounties:
            advice = Message("If they have, add the sum of them to ", OTHERS, " as a third amount.")
            notes += (Message("The rest of the field is taken to have no bounties. ", advice),)
        if self.bounty_paid != 1 and not any(self.bounties):
            notes += (Message(Option("bounty_paid"), " has no effect, as nobody has a bounty."),)
        return notes


def reseated(tournament: Tournament, stacks: Sequence[float], bounties: Sequence[float]) -> Tournament:
    paid, others = tournament.bounty_paid, tournament.others
    seated = Tournament(stacks, tournament.payouts, bounties=bounties, bounty_paid=paid, others=others)
    vars(seated).update(_payout_notes=tournament._payout_notes)
    return seated


def check_no_rake(rake: Rake) -> None:
    if rake.fraction:
        raise RangewiseError(Message("a tournament's pots are not raked, so leave out ", Option("rake")))


def checked_tournament(given: object) -> Tournament | None:
    if given is None or isinstance(given, Tournament):
        return given
    wanted = "rw.Tournament(stacks, payouts)"
    raise RangewiseError(Message(Option("tournament"), f" must be {wanted}, not a {type(given).__name__}"))
