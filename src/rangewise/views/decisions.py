"""A call or a bet, laid out as lines and tables that a terminal and a page can both draw."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from rich.console import Group, RenderableType
from rich.text import Text

from rangewise.cards.games import GAMES
from rangewise.decisions.bets import BetResult
from rangewise.decisions.calls import CallResult
from rangewise.decisions.results import (
    HandGains,
    has_choice,
    has_hands_to_compare,
    holds_range,
    live_range_text,
    ranked_groups,
    seen_cards,
)
from rangewise.ranges.range import Range
from rangewise.views import formatting, verdicts
from rangewise.views.terminal import PlainTable, cards_view, paragraphs, setting
from rangewise.views.verdicts import Decision

Block: TypeAlias = PlainTable | list[Text]  # a table, or the lines of a paragraph

_FEW_HANDS, _MANY_HANDS = 15, 200  # rows of a table by hand, unasked and asked for
BY_HAND_HINT = "Add --by hand to see which hands should."
_MOST_BLOCKERS = 4
_VERDICT_STYLES = {"call": "bold green", "bet": "bold green", "close": "bold yellow"}


def decision_view(decision: Decision, by_hand: bool = False) -> RenderableType:
    blocks = decision_blocks(decision, by_hand, BY_HAND_HINT)
    return paragraphs(setting(GAMES[decision.game].title, decision.board, decision.dead), *map(block_view, blocks))


def block_view(block: Block) -> RenderableType:
    return Group(*block) if isinstance(block, list) else block


def decision_blocks(
    decision: Decision, by_hand: bool = False, hint: str = "", more: Sequence[Block] = ()
) -> list[Block]:
    """The verdict, `more` about it, and single hands if they are asked for or quick, or else the `hint` on them."""
    hand_rows = _MANY_HANDS if by_hand else _FEW_HANDS if has_hands_to_compare(decision) else 0
    verdict = [Text(verdicts.headline(decision), _VERDICT_STYLES.get(decision.action, "bold red"))]
    verdict += map(Text, verdicts.reasons(decision))
    if holds_range(decision) and (hand_rows or not decision.exact or GAMES[decision.game].hole_cards > 2):
        whole = f"These figures are for a {decision.move} with {decision.players[0]}'s whole range."
        verdict.append(Text(whole if hand_rows or not hint else f"{whole} {hint}"))
    blocks: list[Block] = [verdict]
    if decision.kind == "bet":
        blocks.append(_outcomes_table(decision))
    elif len(decision.pots) > 1:
        blocks.append(_pots_table(decision))
    blocks += more
    if hand_rows:
        blocks += _hand_blocks(decision, decision.by_hand(), hand_rows)
    return blocks


def _pots_table(decision: CallResult) -> PlainTable:
    rows = [
        [
            f"side pot {place}" if place else "main pot",
            ", ".join(pot.players),
            formatting.amount(pot.amount),
            formatting.percent(pot.equity),
            formatting.amount(pot.amount * pot.equity),
        ]
        for place, pot in enumerate(decision.pots)
    ]
    return PlainTable(["Pot", "Who can win it", "Amount", "Equity", "Worth"], rows, 2, ("Worth",))


def _outcomes_table(decision: BetResult) -> PlainTable:
    action = decision.move
    rows = [[f"{action} {formatting.amount(decision.bet)}", "", "", verdicts.money(decision.ev)]]
    rows.append(["  gets a fold", formatting.percent(decision.fold_rate), "", verdicts.money(decision.ev_when_folded)])
    if decision.equity_when_called is not None and decision.ev_when_called is not None:
        often, equity = formatting.percent(1 - decision.fold_rate), formatting.percent(decision.equity_when_called)
        rows.append(["  is called", often, equity, verdicts.money(decision.ev_when_called)])
    label = f"call {formatting.amount(decision.to_call)}" if decision.to_call else "check it down"
    rows.append([label, "", formatting.percent(decision.equity), verdicts.money(decision.check_ev)])
    if decision.to_call:
        rows.append(["fold", "", "", "0"])
    return PlainTable(
        [f"Into a pot of {formatting.amount(decision.pot)}", "How often", "Equity", "EV"], rows, optional=("Equity",)
    )


def _advice(decision: Decision, gains: HandGains) -> list[Text]:
    action = decision.move
    if len(gains.range) == len(gains):
        lines = [Text(f"Every hand should {action}.")]
    elif not len(gains.range):
        lines = [Text(f"No hand {'is sure to gain by a' if len(gains.close) else 'should'} {action}.")]
    else:
        worth = (
            ""
            if gains.gain is None
            else f", which {'is worth' if action == 'call' else 'gains'} {verdicts.money(gains.gain)}"
        )
        lines = [Text(f"Best is to {action} {formatting.percent(gains.share, 1)} of the time{worth}, with:")]
        lines.append(Text(_range_text(gains.range, decision), "bold"))
    if len(gains.close):
        lines.append(Text(f"Too close to call: {_range_text(gains.close, decision)}"))
    return lines


def _hand_blocks(decision: Decision, gains: HandGains, most_rows: int) -> Iterator[Block]:
    title = "EV" if decision.kind == "call" else "Gain"
    if has_choice(decision):
        yield _advice(decision, gains)
    yield PlainTable(["Hand", title], _hand_rows(gains, most_rows))
    if gains.blockers:
        yield [Text("Blockers. Each row is a set of equally strong hands, which differ in the cards that they block.")]
        rows: list[list[str | Text]] = [
            [
                cards_view(each.best),
                verdicts.money(each.best_gain),
                cards_view(each.worst),
                verdicts.money(each.worst_gain),
                f"{each.hands:,}",
            ]
            for each in gains.blockers[:_MOST_BLOCKERS]
        ]
        yield PlainTable(["Best", title, "Worst", f"{title} ", "Hands"], rows, optional=("Hands",))


def _hand_rows(gains: HandGains, most: int) -> list[list[str | Text]]:
    """All of them when they fit; else the best, those on each side of the line, and the worst."""
    names, values, stderrs = ranked_groups(gains)
    line = int((values > 0).sum())
    places: Sequence[int] = range(len(names))
    if len(names) > most:
        ends, middle = most // 5, most // 4 + 1
        places = sorted({*places[:ends], *places[max(line - middle, 0) : line + middle], *places[-ends:]})
    rows: list[list[str | Text]] = []
    for before, place in zip([-1, *places], places, strict=False):
        if place > before + 1:
            rows.append([Text(f"({place - before - 1:,} more)", "dim"), ""])
        name = names[place]
        rows.append([cards_view(name) if name[1].islower() else name, verdicts.money(values[place], stderrs[place])])
    return rows


def _range_text(hands: Range, decision: Decision) -> str:
    text = live_range_text(hands.hand_weights, seen_cards(decision))
    return text or f"{len(hands):,} hands, which --json --by hand lists"
