"""`rw.push_fold`: the equilibrium of a hand in which every seat goes all in or folds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rangewise.engine.options import Options
from rangewise.errors import Message, Option, RangewiseError
from rangewise.ranges.range import Range
from rangewise.tournament.reading import PAYOUTS, Amounts
from rangewise.tournament.shove.game import ShoveGame
from rangewise.tournament.shove.reading import read_accuracy, read_locks, read_seating
from rangewise.tournament.shove.results import PushFoldResult, Seat, solved
from rangewise.tournament.shove.tree import Seating, ShoveTree
from rangewise.tournament.state import Tournament

DEFAULT_ACCURACY = 0.01


def push_fold(
    stacks: Amounts,
    *,
    blinds: Amounts = (0.5, 1),
    ante: float | str = 0,
    big_blind_ante: float | str = 0,
    payouts: Amounts | None = None,
    bounties: Amounts | float | None = None,
    bounty_paid: float | str = 1.0,
    others: Sequence[float | str] | None = None,
    locks: Mapping[tuple[Seat, tuple[Seat, ...]], Range | str] | None = None,
    max_all_in: int = 3,
    accuracy: float = DEFAULT_ACCURACY,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> PushFoldResult:
    """What each seat of a hold'em table shoves and calls with, when all of them go all in or fold.

    `stacks` has 2 to 10 stacks before posting, in order of action, so the last two are the `blinds`. Every seat posts
    `ante`, and the big blind posts `big_blind_ante` for the table.
    Values are in chips unless there are `payouts`. Those, `bounties`, `bounty_paid` and `others` are as for
    `Tournament`.
    `locks` fixes what someone really does, as `{(seat, after): range}`, and the rest adapt.
    Once `max_all_in` seats have chosen to go all in, the rest fold.

    Two seats are solved exactly. More are solved on sampled deals, until no seat can gain `accuracy` big blinds, or
    their worth in prize money, by changing alone. A `seed` gives the same answer on any number of `threads`.
    `progress` is called with the fraction done.

    >>> p = push_fold([10, 10])
    >>> p.range(0).weight("K2s"), round(p.gain(1, after=[0])["AA"], 2), round(p.ev[0], 6)
    (1.0, 7.92, -0.045371)
    """
    seating = read_seating(stacks, blinds, ante, big_blind_ante, max_all_in)
    prizes = {"payouts": payouts, "bounties": bounties, "bounty_paid": bounty_paid, "others": others}
    return solved(
        checked_game(seating, prizes, locks, accuracy, Options(seed=seed, threads=threads, progress=progress))
    )


def checked_game(
    seating: Seating, prizes: Mapping[str, Any], locks: object, accuracy: object, options: Options
) -> ShoveGame:
    """`prizes` has the keywords of `Tournament`, but for its stacks."""
    tournament = None
    if prizes.get("payouts") is not None:
        tournament = Tournament(seating.stacks, **prizes)
    else:
        for name, value in prizes.items():
            if value is not None and (name != "bounty_paid" or value != 1):
                raise RangewiseError(Message(Option(name), " needs ", PAYOUTS, ", such as [50, 30, 20]"))
    weights, notes = ({}, []) if locks is None else read_locks(locks, ShoveTree(seating))
    notes += tournament.notes if tournament else ()
    seeded = replace(options, seed=options.chosen_seed())
    return ShoveGame(seating, tournament, weights, read_accuracy(accuracy), seeded, tuple(notes))
