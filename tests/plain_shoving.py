"""Plays hands of shove or fold from shuffled decks. It imports nothing from the project."""

from functools import cache

import numpy as np

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]


def strengths(cards):
    """A number for each row of seven cards; larger is better."""
    held = np.zeros((len(cards), 52), dtype=np.int8)
    held[np.arange(len(cards))[:, None], cards] = 1
    held = held.reshape(-1, 13, 4)
    copies = held[:, :, 0] + held[:, :, 1] + held[:, :, 2] + held[:, :, 3]
    powers = 2 ** np.arange(13)
    one, two, three, four = ((copies >= count) @ powers for count in (1, 2, 3, 4))
    suits = held.transpose(0, 2, 1) @ powers
    flush = np.where(np.bitwise_count(suits) >= 5, suits, 0).sum(axis=1)

    def top(ranks, count):
        for _ in range(7 - count):
            ranks = np.where(np.bitwise_count(ranks) > count, ranks & (ranks - 1), ranks)
        return ranks

    def straight(ranks):
        ranks = ranks << 1 | ranks >> 12
        return top(ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4, 1)

    trips, pairs = top(three, 1), top(two, 2)
    kinds = [  # from the worst up: whether it is held, what makes it, and its kickers
        (one > 0, 0, top(one, 5)),
        (two > 0, two, top(one & ~two, 3)),
        (np.bitwise_count(two) > 1, pairs, top(one & ~pairs, 1)),
        (three > 0, trips, top(one & ~trips, 2)),
        (straight(one) > 0, straight(one), 0),
        (flush > 0, top(flush, 5), 0),
        ((three > 0) & (two != trips), trips, top(two & ~trips, 1)),
        (four > 0, four, top(one & ~four, 1)),
        (straight(flush) > 0, straight(flush), 0),
    ]
    return np.max(
        [has * (kind << 26 | made << 13 | kickers) for kind, (has, made, kickers) in enumerate(kinds)], axis=0
    )


def prizes_by_recursion(stacks, payouts):
    values = np.zeros(len(stacks))
    for winner in np.flatnonzero(stacks) if len(payouts) else ():
        chance, rest = stacks[winner] / sum(stacks), [0 if at == winner else each for at, each in enumerate(stacks)]
        values += chance * prizes_by_recursion(rest, payouts[1:])
        values[winner] += chance * payouts[0]
    return values


class PlainTable:
    """`ranges(seat, after)` gives pairs of a hand such as "AsKh" and how often it goes all in."""

    def __init__(self, ranges, stacks, ante=0, big_blind_ante=0, payouts=None, bounties=None, bounty_paid=1, others=()):
        self.ranges, self.stacks, self.seats = ranges, np.array(stacks, float), len(stacks)
        self.payouts, self.bounty_paid, self.others = payouts, bounty_paid, list(others)
        self.bounties = np.array(bounties or [0] * self.seats, float)
        self.posted = np.minimum(self.stacks, ante + np.array([0] * (self.seats - 2) + [0.5, 1]))
        self.dead = np.zeros(self.seats)
        self.dead[-1] = min(big_blind_ante, self.stacks[-1] - self.posted[-1])
        self.worth = cache(self._worth)

    def ev(self, deals):
        """Each seat's mean change in value, and its standard error."""
        decks, luck = self._shuffled(deals, [])
        changes = self._values(decks, self._play(decks, luck, {})) - self._value_of(self.stacks, 0 * self.stacks)
        return changes.mean(axis=0), changes.std(axis=0) / deals**0.5

    def gain(self, seat, after, hand, deals):
        """What one hand gains by going all in, and the standard error."""
        decks, luck = self._shuffled(deals, [CARDS.index(hand[:2]), CARDS.index(hand[2:])])
        decks = np.roll(decks[:, : 2 * self.seats + 5], 2 * seat, axis=1)
        before = self._play(decks, luck, {})[:, :seat]
        kept = (before == [other in after for other in range(seat)]).all(axis=1)
        decks, luck = decks[kept], luck[kept]
        went, folded = (self._values(decks, self._play(decks, luck, {seat: goes}))[:, seat] for goes in (True, False))
        return (went - folded).mean(), (went - folded).std() / len(decks) ** 0.5

    def _shuffled(self, deals, on_top):
        random = np.random.default_rng(7)
        keys = random.random((deals, 52))
        keys[:, on_top] = -1
        return keys.argsort(axis=1), random.random((deals, self.seats))

    def _play(self, decks, luck, forced):
        """Who stays in. Three may choose to, and one who has posted as much as any rival has stays for nothing."""
        chose, stays = np.zeros(len(decks), int), np.ones((len(decks), self.seats), bool)
        live = self.stacks - self.dead
        for seat in range(self.seats):
            rivals = np.delete(stays * live, seat, axis=1).max(axis=1)
            must_pay = (rivals > self.posted[seat]) & (live[seat] > self.posted[seat])
            stays[must_pay, seat] = False
            for history in np.unique(chose[must_pay]):
                after = [other for other in range(seat) if history >> other & 1]
                if len(after) < 3:
                    here, weights = must_pay & (chose == history), np.zeros((52, 52))
                    for hand, weight in self.ranges(seat, after):
                        weights[CARDS.index(hand[:2]), CARDS.index(hand[2:])] = weight
                    weight = (weights + weights.T)[decks[here, 2 * seat], decks[here, 2 * seat + 1]]
                    stays[here, seat] = forced.get(seat, luck[here, seat] < weight)
            chose += (stays[:, seat] & must_pay) << seat
        return stays

    def _values(self, decks, stays):
        board, shown = decks[:, 2 * self.seats : 2 * self.seats + 5], np.full(stays.shape, -1)
        for seat in range(self.seats):
            shown[stays[:, seat], seat] = strengths(
                np.hstack([decks[:, 2 * seat : 2 * seat + 2], board])[stays[:, seat]]
            )
        levels = (shown[:, :, None] > shown[:, None, :]).sum(axis=2) * stays + stays
        codes = levels @ (self.seats + 1) ** np.arange(self.seats)
        _, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
        return np.array([self.worth(tuple(levels[first])) for first in firsts])[which]

    def _worth(self, levels):
        """`levels` is 0 for a fold, and larger for a better hand. The pot is paid out layer by layer."""
        levels = np.array(levels)
        put_in = np.where(levels > 0, self.stacks - self.dead, self.posted)
        final, dead, bottom, last_winners = self.stacks - self.dead - put_in, self.dead.sum(), 0, {}
        for height in sorted(set(put_in)):
            paying = put_in >= height
            winners = paying & (levels == levels[paying].max())
            final += winners * ((height - bottom) * paying.sum() + dead) / winners.sum()
            last_winners |= dict.fromkeys(np.flatnonzero(paying), winners / winners.sum())
            dead, bottom = 0, height
        paid = sum((self.bounties[out] * last_winners[out] for out in np.flatnonzero(final == 0)), 0 * final)
        return self._value_of(final, paid * self.bounty_paid)

    def _value_of(self, final, paid):
        if self.payouts is None:
            return final
        values = prizes_by_recursion([*final, *self.others], self.payouts)[: self.seats]
        by_place, out = [*self.payouts, *[0] * 20], np.flatnonzero(final == 0)
        for seat in out:
            above = self.seats + len(self.others) - len(out) + (self.stacks[out] > self.stacks[seat]).sum()
            values[seat] = np.mean(by_place[above : above + (self.stacks[out] == self.stacks[seat]).sum()])
        return values + paid + (self.bounties.sum() - paid.sum()) * final / (final.sum() + sum(self.others))
