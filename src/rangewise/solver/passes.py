"""`ExtensiveGame`: an action tree with its cards and payoffs, a strategy for it, and the passes over it."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple

import numpy as np

from rangewise.arrays import Array, Floats, Ints
from rangewise.parallel.ordered import ordered_map
from rangewise.solver.cfr_kernel import EVALUATE, RESPOND, RESPOND_UNLOCKED, TRAIN, Pass, Tables, run_pass
from rangewise.solver.deals import Deals
from rangewise.solver.layout import (
    CHANCES,
    LANES,
    REACH,
    ROW,
    SNAP,
    START_ROW,
    Compiled,
    Forced,
    ForcedPlay,
    Storage,
    compile_tree,
)
from rangewise.solver.sides import Sides, vectors
from rangewise.solver.stakes import Stakes
from rangewise.solver.terminals_kernel import CARDS, Scratch
from rangewise.solver.tree import ActionTree

_TASK_BYTES = 2**21  # of regrets and averages: long beside the cost of handing a task to a thread
_FEWEST_TASKS = 4
_ROUNDING = 1e-8  # of the pot


Between = Callable[[], object]  # called between a pass's tasks; it may raise, to stop the work


def _carry_on() -> None:
    pass


class _Walk(NamedTuple):
    """The passes over one subtree on one runout. The next street's cards are shared out as tasks."""

    compiled: Compiled
    street: int
    runout: int
    down: Ints
    tasks: list[Ints]
    up: Ints
    chances: Ints  # of the first street


class ExtensiveGame:
    """Values are in units of the payoff, less what each player has after folding at the root.

    How the cards are shared out does not depend on the threads, and sums are taken in order, so neither does a result.
    """

    def __init__(self, tree: ActionTree, deals: Deals, stakes: Stakes, forced: ForcedPlay, threads: int | None) -> None:
        self.tree, self.deals, self.stakes, self.forced = tree, deals, stakes, forced
        self.storage = storage = Storage(tree, deals)
        self.threads = threads
        start = tree.nodes[0].state
        self.pot_worth = stakes.pot_worth(start)
        self.baselines = [stakes.after_folding(start, player) for player in range(2)]
        self._payoffs = {
            position: [
                (value - base) / self.pot_worth
                for values, base in zip(stakes.at_end(node), self.baselines, strict=True)
                for value in values
            ]
            for position, node in enumerate(tree.nodes)
            if not node.children
        }
        sums = [
            own + other for each in self._payoffs.values() for own, other in zip(each[:3], each[:2:-1], strict=True)
        ]
        self.constant_sum = sums[0] * self.pot_worth if np.ptp(sums) < _ROUNDING else None
        self._sides = Sides(deals)
        self._lock_places, locked, lock_index = self._lock_tables()
        self.average = vectors(storage.average_vectors)
        self._tables = Tables(vectors(0), self.average, locked, lock_index)
        self._whole = self._walk(0, 0)
        self._idle: list[Scratch] = []
        self._starts = [weights / weights.max() for weights in deals.weights]
        self._deal_weight = float(self._starts[0] @ deals.fitting(0, self._starts[1]))

    def new_regrets(self) -> Array:
        return vectors(self.storage.regret_vectors)

    def train(self, player: int, regrets: Array, discounts: tuple[float, float, float], between: Between) -> None:
        """One player's pass of CFR.

        `discounts` are what is kept of positive and of negative regrets, and this iteration's share of the average.
        """
        tables = self._tables._replace(regrets=regrets)
        self._run(self._whole, Pass(player, TRAIN, *discounts), self._starts[1 - player], tables, between)

    def value(self, player: int, between: Between = _carry_on) -> float:
        """Of the whole game, when both follow the average strategy."""
        return self._value(player, EVALUATE, between)

    def best_response_value(self, player: int, between: Between = _carry_on) -> float:
        """The most that a player can get against the average strategy, within their own locks."""
        return self._value(player, RESPOND, between)

    def countered_value(self, player: int, between: Between = _carry_on) -> float:
        """What a player's strategy gets when the opponent drops their locks and makes a best response."""
        if self.constant_sum is not None:
            return self.constant_sum - self._value(1 - player, RESPOND_UNLOCKED, between)
        # With rake or prize money one's gain is not the other's loss, so the opponent plays to hurt.
        program = self._whole.compiled.program
        own = program.payoffs.reshape(-1, 2, 3, LANES)[:, player]
        opposed = np.stack([-own[:, ::-1]] * 2, axis=1).reshape(-1, LANES)
        walk = self._whole._replace(compiled=self._whole.compiled._replace(program=program._replace(payoffs=opposed)))
        return -self._value(1 - player, RESPOND_UNLOCKED, between, walk)

    def _value(self, player: int, mode: int, between: Between, walk: _Walk | None = None) -> float:
        values = self._run(walk or self._whole, Pass(player, mode), self._starts[1 - player], self._tables, between)
        return float(self._starts[player] @ values[0]) / self._deal_weight

    def counterfactual_values(self, position: int, runout: int, player: int, reach: Floats) -> Floats:
        """[the node and then each of its children, hand], against an opponent who is there with `reach`."""
        walk = self._walk(position, runout) if position else self._whole
        rows = 1 + len(self.tree.nodes[position].moves)
        return self._run(walk, Pass(player, EVALUATE), reach, self._tables, _carry_on, rows)

    def strategy(self, position: int, runout: int) -> Floats:
        """[action, hand]: the average strategy with any lock, as the kernel plays it."""
        stored = self.stored_average(position)[runout].transpose(1, 0, 2)
        count = len(self.deals.hands[self.tree.nodes[position].player])
        stored = stored.reshape(len(stored), stored.shape[1] * LANES)[:, :count].astype(np.float64)
        mix = np.vstack([stored, 1 - stored.sum(axis=0)])
        mix[mix <= SNAP] = 0
        lock = self.forced.get(position, {}).get(runout, Forced((), np.zeros((0, count))))
        mix[lock.actions, :] = 0
        mix *= _left_by(lock) / np.maximum(mix.sum(axis=0), SNAP)
        mix[lock.actions, :] = lock.frequencies
        return mix

    def stored_average(self, position: int) -> Array:
        """A view of a decision's average: [runout, vector of hands, action but the last, lane]."""
        node, storage = self.tree.nodes[position], self.storage
        runouts, width, kept = len(self.deals.runouts[node.street]), storage.widths[node.player], len(node.moves) - 1
        stride = int(storage.strides[node.street, 1])
        street = self.average[storage.starts[node.street, 1] :][: runouts * stride].reshape(runouts, stride, LANES)
        return street[:, storage.offsets[position][1] :][:, : width * kept].reshape(runouts, width, kept, LANES)

    def _run(self, walk: _Walk, task: Pass, reach: Floats, tables: Tables, between: Between, rows: int = 1) -> Floats:
        own, other = self._sides.players[task.player], self._sides.players[1 - task.player]
        fixed = (walk.compiled.program, task, own, other, self._sides.rules, tables)
        top = self._scratch()
        top_reach, top_values, top_live = (_by_row(table, top) for table in (top.reach, top.values, top.live))
        top_reach[START_ROW, : other.hands], top_reach[START_ROW, other.hands :] = reach, 0
        top_live[walk.street, : own.width * LANES] = 1
        for card in self.deals.runouts[walk.street][walk.runout].cards:
            top_live[walk.street, : own.width * LANES] *= own.without.reshape(CARDS + 1, -1)[card]
        top_values[START_ROW] = 0
        run_pass(walk.down, *fixed, top)
        given, wanted = walk.chances[:, REACH + task.player], walk.chances[:, ROW]
        entering = top_reach[given]

        def run_task(visits: Ints) -> Array:
            scratch = self._scratch()
            values = _by_row(scratch.values, scratch)
            _by_row(scratch.reach, scratch)[given], values[wanted], scratch.live[:] = entering, 0, top.live
            run_pass(visits, *fixed, scratch)
            found = values[wanted]
            self._idle.append(scratch)
            return found

        if walk.tasks:
            total = np.zeros_like(entering)
            with closing(ordered_map(run_task, walk.tasks, self.threads)) as results:
                for found in results:
                    total += found
                    between()
            top_values[wanted] = total
            run_pass(walk.up, *fixed, top)
        values: Floats = top_values[walk.compiled.first_row :][:rows, : own.hands].astype(np.float64) * self.pot_worth
        self._idle.append(top)
        return values

    def _scratch(self) -> Scratch:
        with suppress(IndexError):
            return self._idle.pop()
        width, rows = self._sides.width, self._whole.compiled.rows
        values = vectors(rows * width)
        by_hand = (vectors(width * LANES + 1), vectors(width * LANES))
        live = vectors((self.tree.streets + 1) * width)
        return Scratch(
            width, vectors(rows * width), values, values.ravel(), live, *by_hand, vectors(self._sides.sum_rows)
        )

    def _walk(self, position: int, runout: int) -> _Walk:
        compiled = compile_tree(self.tree, position, self.storage, self._payoffs, self._lock_places)
        first_street, runouts, last_street = self.tree.nodes[position].street, self.deals.runouts, self.tree.streets - 1
        starts, strides = self.storage.starts.tolist(), self.storage.strides.tolist()

        def following(street: int, parent: int) -> range:
            if street - first_street + 2 >= len(compiled.first_batches):
                return range(0)
            first, last = (
                bisect_left(runouts[street + 1], each, key=lambda one: one.parent) for each in (parent, parent + 1)
            )
            return range(first, last)

        def visits(street: int, number: int, depth: int) -> list[tuple[int, ...]]:
            """Of a runout and, to the depth given, those after it."""
            dealt = runouts[street][number]
            is_dealt = street > first_street
            columns = (
                street,
                number,
                *((dealt.cards[-1], dealt.copies, self.deals.unseen - street + 1) if is_dealt else (CARDS, 1, 1)),
                dealt.orbits,
                self._sides.first_orders[number] if street == last_street else 0,
                *compiled.first_batches[street - first_street :][:2],
                *(start + number * stride for start, stride in zip(starts[street], strides[street], strict=True)),
            )
            if not (later := following(street, number)):
                return [(True, True, *columns)]
            within = [visit for each in later if depth for visit in visits(street + 1, each, depth - 1)]
            return [(True, False, *columns), *within, (False, True, *columns)]

        cards = following(first_street, runout)
        work = sum(self.storage.street_bytes[first_street + 1 :]) // len(runouts[first_street])
        count = min(len(cards), max(_FEWEST_TASKS, work // _TASK_BYTES // _FEWEST_TASKS * _FEWEST_TASKS))
        parts = (cards[len(cards) * part // count : len(cards) * (part + 1) // count] for part in range(count))
        tasks = [
            np.array([visit for each in part for visit in visits(first_street + 1, each, last_street)])
            for part in parts
        ]
        top = np.array(visits(first_street, runout, 0))
        chances = compiled.program.chances[: compiled.program.batches[compiled.first_batches[1], CHANCES]]
        return _Walk(compiled, first_street, runout, top[:1], tasks, top[1:], chances)

    def _lock_tables(self) -> tuple[dict[int, int], Array, Ints]:
        index: list[tuple[int, int]] = []
        places, size = {}, 0
        for position, by_runout in self.forced.items():
            node = self.tree.nodes[position]
            places[position] = len(index)
            for runout in range(len(self.deals.runouts[node.street])):
                if (lock := by_runout.get(runout)) is None:
                    index.append((-1, -1))
                    continue
                index.append(
                    (size, sum(1 << action for action in range(len(node.moves)) if action not in lock.actions))
                )
                size += (len(node.moves) + 1) * self.storage.widths[node.player]
        locked = vectors(size)
        for position, by_runout in self.forced.items():
            node = self.tree.nodes[position]
            for runout, lock in by_runout.items():
                rows = np.zeros((len(node.moves) + 1, self.storage.widths[node.player] * LANES))
                count = lock.frequencies.shape[1]
                rows[lock.actions, :count], rows[-1, :count] = lock.frequencies, _left_by(lock)
                by_block = rows.reshape(len(rows), -1, LANES).transpose(1, 0, 2).reshape(-1, LANES)
                locked[index[places[position] + runout][0] :][: len(by_block)] = by_block
        return places, locked, np.array(index, dtype=np.int64).reshape(-1, 2)


def _left_by(lock: Forced) -> Floats:
    left: Floats = np.maximum(1 - lock.frequencies.sum(axis=0, dtype=np.float64), 0)
    return np.where(left > SNAP, left, 0)


def _by_row(table: Array, scratch: Scratch) -> Array:
    return table.reshape(-1, scratch.width * LANES)
