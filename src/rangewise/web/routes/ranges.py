"""One range: reading its text, painting over it, and writing it for another tool."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from rangewise.cards.deck import mask_of, parse_cards
from rangewise.cards.grid import has_grid
from rangewise.cards.hands import hand_index, parse_hand
from rangewise.cards.weights import HandWeights
from rangewise.errors import LimitError, RangewiseError
from rangewise.formats.registry import write_range
from rangewise.limits import MAX_PLAYERS
from rangewise.notation.writing.text import range_text
from rangewise.ranges.summary import summarize
from rangewise.web.jobs import Job, JobResponse
from rangewise.web.messages import RangeKeys, Reply
from rangewise.web.pictures import HoldingRow, blocked_hands, holdings_of, weights_by_name
from rangewise.web.problems import at
from rangewise.web.range_setting import RangeSetting
from rangewise.web.wording import all_worded

router = APIRouter()

_MOST_HANDS_WRITTEN = 300_000  # all of four-card Omaha; all of six-card is more text than a page can hold


class RangeQuestion(RangeKeys):
    range: str = ""
    """In any notation or format. Blank is the empty range."""
    entry: str | None = None
    """The name of the range wanted, when the text holds several."""
    blockers: list[str] = Field(default=[], max_length=60)
    """Other players' known cards, which are removed like dead cards."""
    others: list[str] = Field(default=[], max_length=MAX_PLAYERS)
    """Other players' ranges. The cards of any that is a single hand are removed too."""
    paint: dict[str, Annotated[float, Field(ge=0, le=1)]] | None = None
    """New weights for some hands, in two-card games."""
    to: str | None = None
    """A format to write the range in."""


class RangeReply(Reply):
    text: str | None
    """The range in the format `to`, or in our own notation after `paint`. No cards are removed from it."""
    losses: list[str]
    """What that format could not hold."""
    notes: list[str]
    hands: int
    combos: float
    share: float
    """Of all live hands at full weight."""
    deck_share: float
    """The same before cards are removed."""
    weights: dict[str, float]
    """In two-card games, by hand, before cards are removed."""
    blocked: list[str]
    """In two-card games, every hand that holds a removed card."""
    holdings: list[HoldingRow]
    samples: list[str]
    """In the other games, a few typical hands."""


@router.post("/range", response_model=RangeReply)
async def describe_range(body: RangeQuestion) -> JobResponse:
    """A range's counts, weights and holdings, after any painting."""
    return JobResponse(lambda job: _described(body, job))


def _described(body: RangeQuestion, job: Job) -> Iterator[RangeReply]:
    setting = RangeSetting(body)
    game, board = setting.game, setting.board
    parsed = setting.only_range(body.range, body.entry, may_be_blank=True)
    with at("blockers"):
        known = {*parse_cards(set(body.blockers), game), *setting.known_cards(body.others)}
    dead = tuple({*setting.dead, *known} - {*board})
    job.check()

    weights, text, losses = parsed.weights, None, list[str]()
    if body.paint is not None:
        with at("paint"):
            if body.notation != "auto":  # the same text could mean other hands there
                raise RangewiseError(f'painting writes the notation "auto", but this range is in "{body.notation}"')
            weights = _painted(weights, body.paint)
        text = range_text(weights) if len(weights) else ""
    if body.to is not None:
        with at("to"):
            if len(weights) > _MOST_HANDS_WRITTEN:
                problem = (
                    f"the workbench writes ranges of up to {_MOST_HANDS_WRITTEN:,} hands, and this has {len(weights):,}"
                )
                raise LimitError(f"{problem}. Use: rangewise range RANGE --to FORMAT")
            written = write_range(weights, body.to)
        text, losses = written.text, list(written.losses)
    summary = summarize(weights, board, dead)
    yield RangeReply(
        text=text,
        losses=losses,
        notes=all_worded(parsed.notes),
        hands=summary.hands,
        combos=summary.combos,
        share=summary.share,
        deck_share=weights.total / game.hand_count,
        weights=weights_by_name(weights),
        blocked=blocked_hands(game, board + dead),
        holdings=holdings_of(weights.without(mask_of(board + dead)), board, summary),
        samples=list(summary.sample or ()),
    )


def _painted(weights: HandWeights, paint: dict[str, float]) -> HandWeights:
    if not has_grid(weights.game):
        raise RangewiseError(f"only two-card hands can be painted, and {weights.game.title} has more")
    dense = weights.dense()
    for hand, weight in paint.items():
        dense[hand_index(parse_hand(hand, weights.game))] = weight
    return HandWeights.from_dense(weights.game, dense)
