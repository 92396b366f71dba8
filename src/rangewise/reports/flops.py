"""`flops`: ranges against each other on every distinct flop, and their means by texture."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from math import fsum, hypot

import numpy as np

from rangewise.cards.boards import FLOP_CARDS, BoardPattern
from rangewise.cards.deck import Cards, LooseCards, cards_text
from rangewise.cards.games import Game
from rangewise.cards.hands import CHOOSE, hand_index
from rangewise.cards.weights import HandWeights
from rangewise.csv_lines import csv_line
from rangewise.engine.answers import Answer, answer
from rangewise.engine.options import Options
from rangewise.engine.plan import exact_seconds, refuse_past_limit
from rangewise.engine.question import Question, read_question
from rangewise.engine.rounding import snap_probability
from rangewise.engine.symmetry import distinct_runouts, find_symmetry
from rangewise.engine.table import WIDE_HANDS, Table
from rangewise.errors import DealError, Message, Option, RangewiseError
from rangewise.limits import MAX_EXACT_SECONDS
from rangewise.notation.board_patterns import parse_board_or_pattern
from rangewise.notation.syntax import RangeSyntax
from rangewise.notebook import NotebookView
from rangewise.ranges.algebra import hands_at
from rangewise.ranges.range import Range
from rangewise.records import Record
from rangewise.reports.pieces import map_pieces, seed_for, with_progress
from rangewise.strength.holding_words import meaning
from rangewise.strength.holdings import byte_weights
from rangewise.strength.one_board import codes_on
from rangewise.strength.textures import TEXTURES, texture_of
from rangewise.textfiles import FilePath

_STRONG_HOLDINGS = ("two_pair+", "top_pair+", "draw")
_DEFAULT_ERROR = 0.002  # of one flop; a mean over many is far surer
_AFFORDABLE_SECONDS = 60.0  # on one thread
_AFFORDABLE_FLOP_SECONDS = 0.01  # about what sampling one takes
_HANDS_OF_A_WIDE_RANGE = 100_000


@dataclass(frozen=True, repr=False)
class FlopFigures(Record):
    """The figures of one flop or the means of several. Each tuple has an entry for each player."""

    flops: int  # how many of the 22,100 this stands for
    weight: float  # their chance among all in the report, given the cards that the players hold
    equity: tuple[float, ...]
    stderr: tuple[float, ...]
    holdings: dict[str, tuple[float, ...]]  # by word, the share of the player's live combos that has it

    def __repr__(self) -> str:
        return f"<FlopFigures of {self.flops:,} flops: {_percents(self.equity)}>"


@dataclass(frozen=True, repr=False)
class FlopRow(FlopFigures):
    flop: str
    texture: dict[str, str]

    def __repr__(self) -> str:
        return f"<FlopRow {self.flop}: {_percents(self.equity)}>"


@dataclass(frozen=True, repr=False)
class FlopReport(FlopFigures, NotebookView):
    """The figures of all the flops together. Over every flop, `equity` is the preflop equity."""

    game: str
    matching: str | None
    dead: str
    rows: tuple[FlopRow, ...]  # highest cards first
    textures: dict[str, dict[str, FlopFigures]]  # such as ["suits"]["monotone"]
    exact: bool
    seed: int | None  # None when exact
    notes: tuple[str, ...]

    def to_csv(self) -> str:
        """One line for each flop, under a header."""
        numbers = range(1, len(self.equity) + 1)
        titles = [f"{name}_{number}" for name in ("equity", "stderr", *self.holdings) for number in numbers]
        lines = [csv_line(["flop", "flops", "weight", *TEXTURES, *titles])]
        for row in self.rows:
            figures = [figure for each in (row.equity, row.stderr, *row.holdings.values()) for figure in each]
            lines.append(csv_line([row.flop, row.flops, row.weight, *row.texture.values(), *figures]))
        return "".join(lines)

    def __repr__(self) -> str:
        how = "exact" if self.exact else "sampled"
        return f"<FlopReport of {len(self.rows):,} distinct flops: {_percents(self.equity)}, {how}>"


def mean_of(rows: Sequence[FlopRow]) -> FlopFigures:
    weight = fsum(row.weight for row in rows)

    def terms(by_row: Sequence[tuple[float, ...]]) -> list[list[float]]:
        by_player = zip(*by_row, strict=True)
        return [[row.weight / weight * figure for row, figure in zip(rows, each, strict=True)] for each in by_player]

    def mean(by_row: Sequence[tuple[float, ...]]) -> tuple[float, ...]:
        return tuple(snap_probability(fsum(each)) for each in terms(by_row))

    return FlopFigures(
        sum(row.flops for row in rows),
        snap_probability(weight),
        mean([row.equity for row in rows]),
        tuple(hypot(*each) for each in terms([row.stderr for row in rows])),
        {word: mean([row.holdings[word] for row in rows]) for word in rows[0].holdings},
    )


def means_by_texture(rows: Sequence[FlopRow]) -> dict[str, dict[str, FlopFigures]]:
    return {
        kind: {name: mean_of(some) for name in names if (some := [row for row in rows if row.texture[kind] == name])}
        for kind, names in TEXTURES.items()
    }


def _percents(equities: tuple[float, ...]) -> str:
    return " v ".join(f"{equity:.2%}" for equity in equities)


def flops(
    *ranges: Range | str,
    matching: str | None = None,
    holdings: Iterable[str] = _STRONG_HOLDINGS,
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
) -> FlopReport:
    """Each player's equity and share of `holdings` on every flop, or on those `matching` a board pattern.

    Flops that differ only by suits which the ranges treat alike share a row. The other keywords are those of
    `equity`: `error` (0.002 unless given) and `trials` are for each flop, and `time_limit` is for the whole report.

    >>> report = flops("AA", "76s", matching="xxx")
    >>> len(report.rows), report.flops, report.exact
    (286, 1144, True)
    """
    options = Options(method, error, trials, seed, threads, progress, executor, time_limit)
    seed = options.chosen_seed()
    question = read_question(ranges, dead=dead, game=game, syntax=RangeSyntax(notation, ordering, macros))
    words = _checked_words(holdings, question.game)
    pattern = _flop_pattern(matching, question.game)
    table = Table(question)
    symmetry = find_symmetry(Table(replace(question, pattern=pattern)))
    runouts = distinct_runouts(table, symmetry, FLOP_CARDS, pattern.ways > 0 if pattern else None)
    copies = dict(zip(map(tuple, runouts.cards[:, ::-1].tolist()), runouts.copies.tolist(), strict=True))
    boards = sorted(copies, key=lambda flop: ([card >> 2 for card in flop], flop), reverse=True)

    counted, notes = _ranges_to_count(question, options, seed) if words else ((), ())
    study = partial(_on_flop, question, counted, words, table.gone)
    found = map_pieces(study, boards, replace(_for_each_flop(question, boards, options), seed=seed))
    dealt = [(flop, *on) for flop, on in zip(boards, with_progress(found, len(boards), options), strict=True) if on]
    total = fsum(each.deal_weight * copies[flop] for flop, each, _ in dealt)
    if not total:
        answer(question, Options(method="sample", trials=1))  # it names the players who clash, if that is the cause
        raise DealError(f"no flop matching {matching!r} can come with these ranges and dead cards")

    rows = tuple(
        FlopRow(
            copies[flop],
            each.deal_weight * copies[flop] / total,
            tuple(each.equity.tolist()),
            tuple(each.stderr.tolist()),
            shares,
            cards_text(flop),
            texture_of(flop, question.game),
        )
        for flop, each, shares in dealt
    )
    exact = not notes and all(each.exact for _, each, _ in dealt)
    return FlopReport(
        **vars(replace(mean_of(rows), weight=1.0)),
        game=question.game.name,
        matching=matching,
        dead=cards_text(question.dead),
        rows=rows,
        textures=means_by_texture(rows),
        exact=exact,
        seed=None if exact else seed,
        notes=question.notes + notes,
    )


def _checked_words(holdings: Iterable[str], game: Game) -> tuple[str, ...]:
    words = list(holdings) if isinstance(holdings, Iterable) and not isinstance(holdings, str) else [holdings]
    checked = []
    for word in words:
        if not isinstance(word, str):
            raise RangewiseError(f"holdings are words such as 'top_pair+', not {word!r}")
        meaning(word, game)
        checked.append(word.lower())
    return tuple(dict.fromkeys(checked))


def _flop_pattern(matching: str | None, game: Game) -> BoardPattern | None:
    if matching is not None and not isinstance(matching, str):
        raise RangewiseError(
            Message(Option("matching")) + f" is a flop's pattern such as 'xxx' or 'A**', not {matching!r}"
        )
    found = parse_board_or_pattern(matching, game)
    if not found:
        return None
    size = found.size if isinstance(found, BoardPattern) else len(found)
    if size != FLOP_CARDS:
        raise RangewiseError(
            Message(Option("matching")) + f" takes a pattern of {FLOP_CARDS} cards, but {matching!r} has {size}"
        )
    if isinstance(found, BoardPattern):
        return found
    ways = np.zeros(CHOOSE[FLOP_CARDS, 52], dtype=np.uint8)
    ways[hand_index(found)] = 1
    return BoardPattern(cards_text(found), FLOP_CARDS, ways)


def _for_each_flop(question: Question, boards: list[Cards], options: Options) -> Options:
    """One method for all the flops: left to itself, the engine would spend seconds on each."""
    seconds = _mean_exact_seconds(question, boards) if options.method != "sample" else 0.0
    if options.method == "exact":
        refuse_past_limit(seconds * len(boards), options, f"{len(boards):,} flops")
    is_affordable = seconds <= _AFFORDABLE_FLOP_SECONDS or seconds * len(boards) <= _AFFORDABLE_SECONDS
    if options.method == "exact" or (options.method == "auto" and is_affordable):
        return replace(options, method="exact", error=None, trials=None, time_limit=None)
    return replace(options, method="sample", error=options.error or (None if options.trials else _DEFAULT_ERROR))


def _mean_exact_seconds(question: Question, boards: list[Cards]) -> float:
    estimates = []
    for flop in boards[:: len(boards) // 8 + 1]:
        try:
            estimates.append(exact_seconds(replace(question, board=flop)))
        except DealError:
            continue
    return sum(estimates) / len(estimates) if estimates else 0.0


def _ranges_to_count(
    question: Question, options: Options, seed: int
) -> tuple[tuple[HandWeights, ...], tuple[str, ...]]:
    """Classifying millions of hands on every flop would take an hour, so a sample stands in for so wide a range."""
    ranges, notes = list(question.ranges), []
    for seat, hands in enumerate(ranges):
        if len(hands) > WIDE_HANDS and options.method != "exact":
            rng = np.random.default_rng(seed_for(seed, seat, 0))
            chances = None if hands.is_uniform else hands.weights / hands.total
            places, times = np.unique(rng.choice(len(hands), _HANDS_OF_A_WIDE_RANGE, p=chances), return_counts=True)
            ranges[seat] = HandWeights.from_hands(question.game, hands_at(hands, places), times / times.max())
            notes.append(
                f"The holdings of {question.name(seat)} come from a sample of {_HANDS_OF_A_WIDE_RANGE:,} hands, "
                "and have a standard error of about 0.2 points."
            )
    return tuple(ranges), tuple(notes)


def _on_flop(
    question: Question,
    counted: tuple[HandWeights, ...],
    words: tuple[str, ...],
    gone: int,
    flop: Cards,
    options: Options,
) -> tuple[Answer, dict[str, tuple[float, ...]]] | None:
    """The equities, and the holdings of `counted` without the cards `gone`. None for a flop that cannot come."""
    assert options.seed is not None
    try:
        found = answer(replace(question, board=flop), replace(options, seed=seed_for(options.seed, hand_index(flop))))
    except DealError:
        return None
    by_seat = [_shares(hands if len(hands) == 1 else hands.without(gone), words, flop) for hands in counted]
    return found, dict(zip(words, zip(*by_seat, strict=True), strict=True))


def _shares(live: HandWeights, words: tuple[str, ...], flop: Cards) -> list[float]:
    by_byte = byte_weights(codes_on(live.game, flop, live.listed), live.weights)
    meanings = [meaning(word, live.game) for word in words]
    total = by_byte[0, 1:].sum() or 1.0  # a hand with a board card has the code 0
    return [snap_probability(by_byte[byte] @ matches / total) for byte, matches in meanings]
