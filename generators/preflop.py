"""Makes the heads-up hold'em preflop table: `python -m generators.preflop`. It takes a minute or two.

Each distinct match-up is enumerated once; the rest are the same with suits renamed or seats swapped.
"""

import numpy as np

from rangewise.cards.games import HOLDEM
from rangewise.cards.hands import hand_masks
from rangewise.cards.weights import HandWeights
from rangewise.engine.execution import PlayEveryDeal
from rangewise.engine.heads_up import TABLE_FILE, suit_renamings
from rangewise.engine.question import Question
from rangewise.engine.symmetry import Symmetry
from rangewise.engine.table import Table
from rangewise.engine.tally import TIE, WIN


def play(first: int, second: int) -> tuple[int, int, int]:
    """On how many boards the first hand wins, the second wins, and they tie."""
    ranges = tuple(HandWeights.from_hands(HOLDEM, np.array([hand])) for hand in (first, second))
    figures = PlayEveryDeal(Table(Question(HOLDEM, ranges)), Symmetry(), None, seconds=0, deals=1)(0).figures[0]
    return round(figures[0, WIN]), round(figures[1, WIN]), round(figures[0, TIE])


def main() -> None:
    renamings = suit_renamings()
    masks = hand_masks(np.arange(HOLDEM.index_count), 2)
    counts = np.zeros((len(masks), 2, len(masks)), dtype=np.int32)
    known = masks[:, None] & masks != 0
    played = 0
    for first in renamings.leaders.tolist():
        for second in range(len(masks)):
            if not known[first, second]:
                wins, losses, ties = play(first, second)
                firsts, seconds = renamings.renamed[:, first], renamings.renamed[:, second]
                counts[firsts, :, seconds], counts[seconds, :, firsts] = (wins, ties), (losses, ties)
                known[firsts, seconds] = known[seconds, firsts] = True
                played += 1
    np.save(TABLE_FILE, counts[renamings.leaders].astype("<i4"))
    print(f"{played:,} match-ups")


if __name__ == "__main__":
    main()
