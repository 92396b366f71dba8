"""Exact work cut into chunks. A job can be pickled, and its chunks run anywhere and in any order."""

from math import ceil

from rangewise.engine import costs
from rangewise.engine.boards import BoardList, board_classes, describe, list_boards
from rangewise.engine.dealing import DealList
from rangewise.engine.kernels.boards_kernel import BoardRows
from rangewise.engine.showdowns import ShowdownCounter
from rangewise.engine.sweeps import make_sweep
from rangewise.engine.symmetry import Symmetry
from rangewise.engine.table import Table
from rangewise.engine.tally import Tally, merged

_LONGEST_CHUNK, _SHORTEST_CHUNK = 0.03, 0.0006  # seconds
_CHUNKS_TO_SHARE = 16
_FEWEST_DEALS_IN_A_CHUNK = 2048  # with fewer, ranking the boards again for each chunk would show


class SweepEveryBoard:
    def __init__(self, table: Table, symmetry: Symmetry, tracked: int | None, seconds: float) -> None:
        self._game, self._sweep, self._boards = table.game, make_sweep(table, tracked), list_boards(table, symmetry)
        self.chunks = min(_chunk_count(seconds), len(self._boards.cards))
        self.chunk_bytes = costs.sweep_bytes(table, tracked)
        self.swept_weight: float | None = float(self._boards.weights.sum())

    def __call__(self, chunk: int) -> Tally:
        part = slice(*_span(len(self._boards.cards), chunk, self.chunks))
        return self._sweep.play(describe(self._boards.cards[part], self._boards.weights[part], self._game))


class PlayEveryDeal:
    chunk_bytes = 2**22
    swept_weight: float | None = None

    def __init__(self, table: Table, symmetry: Symmetry, tracked: int | None, seconds: float, deals: float) -> None:
        self._table = table
        order = sorted(range(len(table.seats)), key=lambda seat: table.seats[seat].count)  # clashes prune soonest
        self._deals = DealList([table.seats[seat] for seat in order])
        self._showdowns = ShowdownCounter(table, order, tracked)
        self._boards: BoardRows | BoardList
        self._boards = board_classes(table) if table.is_known_hands_preflop else list_boards(table, symmetry)

        wanted, tiles = _chunk_count(seconds), ceil(len(self._boards.cards) / costs.TILE_BOARDS)
        self._board_parts = min(tiles, ceil(wanted / max(1, deals // _FEWEST_DEALS_IN_A_CHUNK)))
        self._deal_parts = min(ceil(wanted / self._board_parts), self._deals.combinations)
        self.chunks = self._board_parts * self._deal_parts

    def __call__(self, chunk: int) -> Tally:
        deal_part, board_part = divmod(chunk, self._board_parts)
        part = slice(*_span(len(self._boards.cards), board_part, self._board_parts))
        if isinstance(self._boards, BoardRows):
            boards = self._boards.part(part)
        else:
            boards = describe(self._boards.cards[part], self._boards.weights[part], self._table.game)
        batches = self._deals.batches(
            *_span(self._deals.combinations, deal_part, self._deal_parts), costs.DEALS_PER_BATCH
        )
        tallies = [self._showdowns.play(deals, weights, boards, len(deals)) for deals, weights in batches]
        return merged(tallies, len(self._table.pots), len(self._table.seats))


def _chunk_count(seconds: float) -> int:
    return max(ceil(seconds / _LONGEST_CHUNK), min(_CHUNKS_TO_SHARE, 2 * int(seconds / _SHORTEST_CHUNK / 2)), 1)


def _span(length: int, part: int, parts: int) -> tuple[int, int]:
    return length * part // parts, length * (part + 1) // parts
