"""Tournament values by trying every finishing order and every deal. It imports nothing from the project.

Chips are whole numbers, and pots are shared a layer at a time in exact fractions.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import brute_force


def finishing_chances(stacks, places):
    """[player][place], for stacks above 0."""
    chances = [[0.0] * places for _ in stacks]

    def hand_out(left, place, chance):
        for player in left if place < places else ():
            reached = chance * float(stacks[player] / sum(stacks[other] for other in left))
            chances[player][place] += reached
            hand_out([other for other in left if other != player], place + 1, reached)

    hand_out(range(len(stacks)), 0, 1.0)
    return chances


@cache
def prize_values(stacks, payouts, started=None):
    started = started or [0] * len(stacks)
    prizes = [*payouts, *[0] * len(stacks)]
    alive = [player for player, stack in enumerate(stacks) if stack]
    values = [0.0] * len(stacks)
    for player, chances in zip(alive, finishing_chances([stacks[each] for each in alive], len(payouts)), strict=True):
        values[player] = sum(chance * prize for chance, prize in zip(chances, payouts, strict=True))
    out = sorted(set(range(len(stacks))) - set(alive), key=lambda player: -started[player])
    for player in out:
        shared = [prizes[len(alive) + place] for place, other in enumerate(out) if started[other] == started[player]]
        values[player] = sum(shared) / len(shared)
    return values


def play_out(behind, put_in, dead, still_in, highs, lows):
    """The final stacks, and who won the last chips that each player could have won."""
    stacks, last_winners, below = [Fraction(stack) for stack in behind], {}, 0
    for level in sorted({*put_in}):
        able = [player for player in still_in if put_in[player] >= level]
        layer = Fraction(dead + (level - below) * sum(own >= level for own in put_in))
        dead, below = 0, level
        if not able:  # only players who folded put in this much
            reached = [player for player, own in enumerate(put_in) if own >= level]
            able = (
                reached
                if len(reached) == 1
                else [each for each in still_in if put_in[each] == max(put_in[other] for other in still_in)]
            )
        winners = [player for player in able if highs[player] == max(highs[other] for other in able)]
        low = max((lows[player] for player in able if lows[player]), default=None)
        for half in (winners, [player for player in able if lows[player] == low] if low else winners):
            for player in half:
                stacks[player] += layer / 2 / len(half)
        last_winners |= dict.fromkeys(able, winners)
    return stacks, last_winners


class Table:
    """`behind` is of everyone, and `put_in` of those in the hand. Without `payouts`, a chip is worth a chip."""

    def __init__(self, behind, pot, put_in, payouts=None, bounties=None, bounty_paid=1):
        self.behind, self.put_in, self.dead = behind, [*put_in, *[0] * (len(behind) - len(put_in))], pot - sum(put_in)
        self.payouts, self.bounties, self.bounty_paid = payouts, bounties or [0] * len(behind), bounty_paid
        self.seats = range(len(put_in))

    def values(self, level, adding, still_in, highs, lows):
        """Everyone's, once the players `adding` have brought their bets to `level`, as far as they can."""
        added = [min(own, max(level - self.put_in[seat], 0)) * (seat in adding) for seat, own in enumerate(self.behind)]
        behind = [own - more for own, more in zip(self.behind, added, strict=True)]
        put_in = [own + more for own, more in zip(self.put_in, added, strict=True)]
        stacks, last_winners = play_out(behind, put_in, self.dead, still_in, highs, lows)
        if self.payouts is None:
            return [float(stack) for stack in stacks]
        started = tuple(own + more for own, more in zip(self.behind, self.put_in, strict=True))
        paid = Counter()
        for player, winners in last_winners.items():
            for winner in winners if not stacks[player] else ():
                paid[winner] += self.bounties[player] * self.bounty_paid / len(winners)
        unpaid = sum(self.bounties) - paid.total()
        prizes = prize_values(tuple(stacks), tuple(self.payouts), started)
        return [prizes[seat] + paid[seat] + unpaid * stack / sum(stacks) for seat, stack in enumerate(stacks)]

    def evs(self, ranges, board, game="holdem", dead=(), bet=None, calls=None):
        """Seat 0's EV of a call, and of any bet, beyond a fold: overall, and by hand. Later ranges only block."""
        seats, top = list(self.seats), max(self.put_in)
        own = cache(lambda *ending: self.values(*ending)[0])
        totals = {}
        for hands, full, weight in brute_force.deals(ranges, [board], dead, game):
            highs = _ranks([_high(hand, full, game) for hand in hands])
            lows = _ranks([brute_force.low(hand, full, game) if "hilo" in game else None for hand in hands])
            folding = own(0, (), tuple(seats[1:]), highs, lows)
            calling = own(top, tuple(seats) if bet else (0,), tuple(seats), highs, lows)
            betting = all_fold = 0
            for choices in product((True, False), repeat=len(seats) - 1) if bet else ():
                often = [calls[seat - 1].get(hands[seat], 0) if self.behind[seat] else 1 for seat in seats[1:]]
                chance = prod(each if does else 1 - each for each, does in zip(often, choices, strict=True))
                staying = (0, *(seat for seat in seats[1:] if choices[seat - 1]))
                betting += chance and chance * own(self.put_in[0] + bet, staying, staying, highs, lows)
                all_fold += chance * (not any(self.behind[seat] for seat in staying[1:]))
            for key in (None, hands[0]):
                sums = totals.setdefault(key, Counter())
                sums.update(weight=weight, call=weight * (calling - folding), bet=weight * (betting - folding))
                sums.update(folds=weight * all_fold)
        return {key: {name: each / sums["weight"] for name, each in sums.items()} for key, sums in totals.items()}


_high = cache(brute_force.high)


def _ranks(scores):
    return tuple(
        0 if score is None else 1 + sum(other is not None and other < score for other in scores) for score in scores
    )
