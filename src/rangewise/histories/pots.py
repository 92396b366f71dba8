"""Who has put in what after some of a hand's actions, and the main and side pots that makes."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from rangewise.betting.amounts import ZERO
from rangewise.histories.hand import DEAD_POSTS, Action, HandPot


def stakes_after(actions: Iterable[Action]) -> dict[str, Decimal]:
    """What each player has put in that others must match to win it.

    Antes and dead blinds belong to the main pot, so they are left out: a big blind who antes for the table has no
    larger claim for it. But someone all in for part of an ante wins only that part of each, and then antes count.
    """
    bets: dict[str, Decimal] = defaultdict(Decimal)
    antes: dict[str, Decimal] = defaultdict(Decimal)
    shortest_ante = None
    for action in actions:
        if action.kind == "ante":
            antes[action.player] += action.amount
            if action.all_in and (shortest_ante is None or action.amount < shortest_ante):
                shortest_ante = action.amount
        elif action.kind not in DEAD_POSTS:
            bets[action.player] += -action.amount if action.kind == "return" else action.amount
    if shortest_ante is not None and shortest_ante < max(antes.values()):
        for name, ante in antes.items():
            bets[name] += ante
    return bets


def split_pot(pot: Decimal, stakes: dict[str, Decimal], contenders: list[str]) -> tuple[HandPot, ...]:
    """The main pot and then each side pot. What is in `pot` and not in `stakes` goes to the main pot."""
    levels = sorted({stakes.get(name, ZERO) for name in contenders}, reverse=True)
    pots = []
    shared_out = ZERO
    for level, level_below in zip(levels, [*levels[1:], None], strict=True):
        above = pot if level_below is None else sum((max(stake - level_below, ZERO) for stake in stakes.values()), ZERO)
        pots.append(HandPot(above - shared_out, tuple(name for name in contenders if stakes.get(name, ZERO) >= level)))
        shared_out = above
    return tuple(reversed(pots))
