"""`hits`: how a hand or range connects with the cards to come."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache

from rangewise.cards.boards import FLOP_CARDS
from rangewise.cards.deck import LooseCards, cards_text
from rangewise.engine.options import Options
from rangewise.engine.question import read_question
from rangewise.engine.symmetry import find_symmetry
from rangewise.engine.table import Table
from rangewise.errors import Message, Option, RangewiseError
from rangewise.limits import MAX_EXACT_SECONDS
from rangewise.notation.syntax import RangeSyntax
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range
from rangewise.records import Record
from rangewise.reports.hitting.dealer import RejectionSampler
from rangewise.reports.hitting.equities import EquityDistribution, equity_distribution
from rangewise.reports.hitting.holdings import StreetHits, counts_exactly, street_hits
from rangewise.textfiles import FilePath


@dataclass(frozen=True, repr=False)
class Hits(Record, NotebookView):
    """What `hits` finds. A street is None once it has passed. `seed` is None when everything is exact."""

    game: str
    board: str
    dead: str
    flop: StreetHits | None
    turn: StreetHits | None
    river: StreetHits
    distribution: EquityDistribution | None  # None without opponents
    exact: bool
    seed: int | None
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        streets = (street for street in (self.flop, self.turn, self.river) if street)
        chances = ", ".join(f"{each['pair+']:.2%} on the {each.street}" for each in streets)
        return f"<Hits: pair+ {chances}>"


def hits(
    player: Range | str,
    *opponents: Range | str,
    board: LooseCards = None,
    dead: LooseCards = None,
    game: str | None = None,
    notation: str = "auto",
    ordering: FilePath | None = None,
    macros: Mapping[str, str] | None = None,
    method: str = "auto",
    error: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
    executor: Executor | None = None,
    time_limit: float | None = MAX_EXACT_SECONDS,
) -> Hits:
    """How often `player` has each holding on each street, and with `opponents`, how much equity on the next one.

    The opponents' cards cannot come, and that is counted throughout. Each part is exact where that is affordable.
    Otherwise it is sampled to the standard `error`: 0.001 for holdings and 0.01 for the distribution unless given.
    The keywords are those of `equity`, but `board` must be known cards.

    >>> found = hits("AhKh", board="Qh 7h 2c")
    >>> round(found.turn["flush"], 4), round(found.river["flush+"], 4), found.exact
    (0.1915, 0.3497, True)
    """
    options = Options(method, error, trials, seed, threads, progress, executor, time_limit)
    options = replace(options, seed=options.chosen_seed())
    # A random hand changes no chances, so it stands in where there is no opponent.
    question = read_question(
        [player, *(opponents or ["*"])],
        board=board,
        dead=dead,
        game=game,
        syntax=RangeSyntax(notation, ordering, macros),
    )
    if question.pattern:
        raise RangewiseError(
            Message(Option("board")) + f": hits needs known cards, such as Qc Tc 4s, and {board!r} is a pattern"
        )
    if opponents and len(question.board) == question.game.board_cards:
        raise RangewiseError("no street follows the river, so there is no distribution of equity to give opponents for")

    table = Table(question)
    dealer, symmetry = RejectionSampler(table), cache(lambda: find_symmetry(table))
    sizes = range(max(FLOP_CARDS, len(question.board)), question.game.board_cards + 1)
    # Every refusal comes before any work.
    counted = [counts_exactly(table, symmetry, size, options) for size in sizes]
    # The later streets take longer, and equities longer still.
    lengths = [3**6 * bool(opponents), *(3**size for size in sizes)]
    first, *stages = (options.stage(sum(lengths[:at]), length, sum(lengths)) for at, length in enumerate(lengths))
    distribution = equity_distribution(dealer, symmetry, first) if opponents else None
    streets = {
        size: street_hits(dealer, symmetry() if is_counted else None, size, stage)
        for size, is_counted, stage in zip(sizes, counted, stages, strict=True)
    }

    exact = all(part.exact for part in (*streets.values(), distribution) if part)
    return Hits(
        question.game.name,
        cards_text(question.board),
        cards_text(question.dead),
        streets.get(3),
        streets.get(4),
        streets[5],
        distribution,
        exact,
        None if exact else options.seed,
        question.notes,
    )
