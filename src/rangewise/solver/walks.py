"""The order in which a pass goes over the boards of a subtree, cut into stages that threads can share."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rangewise.solver.crew_kernel import Stages
from rangewise.solver.deals import Deals
from rangewise.solver.layout import CHANCES, Compiled, Storage
from rangewise.solver.terminals_kernel import CARDS
from rangewise.solver.tree import TreeNode

_TASK_BYTES = 2**20  # of regrets and averages: long beside the copying that begins and ends a task
_FEWEST_TASKS = 8


class Walk(NamedTuple):
    """The passes over one subtree on one runout."""

    compiled: Compiled
    stages: Stages
    street: int
    runout: int
    rows: int  # the root and its children
    work: int  # bytes of regrets and averages that a pass goes over, at most


def plan_walk(
    root: TreeNode, runout: int, compiled: Compiled, deals: Deals, storage: Storage, first_orders: Sequence[int]
) -> Walk:
    """The next street's cards are shared out as tasks, whose number does not depend on the threads."""
    runouts, last_street = deals.runouts, len(deals.runouts) - 1
    starts, strides = storage.starts.tolist(), storage.strides.tolist()

    def following(street: int, parent: int) -> range:
        if street == last_street:
            return range(0)
        bounds = (bisect_left(runouts[street + 1], each, key=lambda one: one.parent) for each in (parent, parent + 1))
        return range(*bounds)

    def visits(street: int, number: int, *, goes_on: bool = True) -> list[tuple[int, ...]]:
        """The kernel's rows for a runout: down, those of the runouts after it, and up."""
        dealt = runouts[street][number]
        columns = (
            street,
            number,
            *((dealt.cards[-1], dealt.copies, deals.unseen - street + 1) if street > root.street else (CARDS, 1, 1)),
            dealt.orbits,
            first_orders[number] if street == last_street else 0,
            *compiled.first_batches[street - root.street :][:2],
            *(start + number * stride for start, stride in zip(starts[street], strides[street], strict=True)),
        )
        if not (later := following(street, number)):
            return [(True, True, *columns)]
        within = [visit for each in later if goes_on for visit in visits(street + 1, each)]
        return [(True, False, *columns), *within, (False, True, *columns)]

    cards = following(root.street, runout)
    work = sum(storage.street_bytes[root.street :]) // len(runouts[root.street])
    count = min(len(cards), _FEWEST_TASKS * (1 + work // _TASK_BYTES // _FEWEST_TASKS))
    parts = (cards[len(cards) * part // count : len(cards) * (part + 1) // count] for part in range(count))
    tasks = [[visit for each in part for visit in visits(root.street + 1, each)] for part in parts]
    down, *up = visits(root.street, runout, goes_on=False)
    by_stage = [[down], *tasks, up] if up else [[down]]
    stages = Stages(
        np.array([visit for stage in by_stage for visit in stage], dtype=np.int64),
        np.cumsum([0, *map(len, by_stage)], dtype=np.int64),
        compiled.program.chances[: compiled.program.batches[compiled.first_batches[1], CHANCES]],
    )
    return Walk(compiled, stages, root.street, runout, 1 + len(root.moves), work)
