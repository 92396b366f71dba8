"""Equity, with one player's detail by hand or by card, or everyone's distribution."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from rangewise.cards.games import GAMES
from rangewise.cards.grid import has_grid
from rangewise.engine.answers import answer
from rangewise.engine.breakdowns import best_and_worst, cell_equities, equities_and_chances, largest_stderr
from rangewise.engine.plan import AUTO_EXACT_SECONDS
from rangewise.engine.question import Question, check_player_count
from rangewise.engine.results import EquityResult, PlayerEquity, result_from
from rangewise.errors import RangewiseError
from rangewise.notation.reader import Parsed
from rangewise.views.charts import Figure, distribution_chart
from rangewise.web.jobs import Job, JobResponse
from rangewise.web.messages import PrecisionKeys, RangeKeys, Reply
from rangewise.web.problems import PlacedError, at
from rangewise.web.range_setting import RangeSetting
from rangewise.web.wording import all_worded

router = APIRouter()

_LISTED_HANDS = 24
_ROUGH_SECONDS = 0.2  # exact work that would take longer has a sampled answer sent ahead of it


class EquityQuestion(RangeKeys, PrecisionKeys):
    ranges: list[str]
    by: Literal["hand", "card", "distribution"] | None = None
    player: int = Field(default=0, ge=0)
    """Whose hands or cards, counting from 0."""


class Detail(Reply):
    exact: bool
    stderr: float
    """The largest among the figures given."""
    hands: dict[str, float] | None = None
    """Every hand in two-card games, and the best and worst in the others."""
    cells: dict[str, float] | None = None
    """By cell of the grid."""
    cards: dict[str, float] | None = None
    reads_board: bool = False
    """With `cards`: a range names a holding, so the same figures need `read_on` once a card is dealt."""
    chart: Figure | None = None


@dataclass(frozen=True)
class EquityReply(EquityResult):
    """The same data as `rangewise equity --json` prints, and the detail that `by` asked for."""

    detail: Detail | None = None


@router.post("/equity", response_model=EquityReply)
async def find_equity(body: EquityQuestion) -> JobResponse:
    """Each player's share of the pot."""
    return JobResponse(lambda job: _answers(body, job))


def _answers(body: EquityQuestion, job: Job) -> Iterator[dict[str, Any]]:
    wanted = body.options()
    setting = RangeSetting(body)
    question = _question(body, setting, job)
    reads_board = body.by == "card" and setting.needs_board(body.ranges)
    detail: Detail | None = None  # once it is exact, and so need not be found again
    for options in job.refinements(wanted):
        budget = AUTO_EXACT_SECONDS if options.error == wanted.error else _ROUGH_SECONDS
        result = result_from(question, options, answer(question, options, budget=budget))
        yield result.to_dict() | {"detail": detail}
        if body.by and detail is None:
            try:
                with at("by"):
                    found = _detail(result, body.by, result[body.player])
            except PlacedError:
                if options.error == wanted.error or result.exact:
                    raise
                continue  # the equities are still worth refining
            found.reads_board = reads_board
            yield result.to_dict() | {"detail": found}
            detail = found if found.exact else None
        if result.exact:
            return


def _question(body: EquityQuestion, setting: RangeSetting, job: Job) -> Question:
    with at("ranges"):
        check_player_count(len(body.ranges), setting.game)
    with at("player"):
        if body.player >= len(body.ranges):
            raise RangewiseError(f"there is no player {body.player} among {len(body.ranges)}, counting from 0")
    read: dict[str, Parsed] = {}
    for seat, text in enumerate(body.ranges):
        job.check()
        with setting.noting_fault("ranges", seat, text=text):
            try:
                read[text] = read.get(text) or setting.read(text)
            except RangewiseError as error:
                raise error.within(f"player {seat + 1}") from None
    setting.check()
    notes = tuple(dict.fromkeys(all_worded(note for parsed in read.values() for note in parsed.notes)))
    ranges = tuple(read[text].weights for text in body.ranges)
    return Question(setting.game, ranges, setting.board, setting.dead, setting.pattern, notes=notes)


def _detail(result: EquityResult, by: str, player: PlayerEquity) -> Detail:
    if by == "card":
        cards = player.by_card()
        return Detail(exact=cards.exact, stderr=max(map(cards.stderr, cards), default=0.0), cards=dict(cards))
    seats = [each.by_hand() for each in (result.players if by == "distribution" else [player])]
    exact = all(hands.exact for hands in seats)
    stderr = max(largest_stderr(hands) for hands in seats)
    if by == "distribution":
        curves = [(f"Player {seat + 1}", *equities_and_chances(hands)) for seat, hands in enumerate(seats)]
        return Detail(exact=exact, stderr=stderr, chart=distribution_chart(curves))
    [hands] = seats
    if has_grid(GAMES[hands.game]):
        return Detail(exact=exact, stderr=stderr, hands=dict(hands), cells=cell_equities(hands))
    listed = [hand for part in best_and_worst(hands, _LISTED_HANDS) for hand in part]
    stderr = max(hand.stderr for hand in listed)
    return Detail(exact=exact, stderr=stderr, hands={hand.name: hand.equity for hand in listed})
