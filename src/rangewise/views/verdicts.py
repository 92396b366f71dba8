"""Decisions in plain sentences, for the terminal, the report and the workbench."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from rangewise.decisions.bets import BetResult, BetSizes
from rangewise.decisions.calls import CallResult
from rangewise.decisions.choices import CLOSE
from rangewise.decisions.range_texts import LONGEST_TEXT
from rangewise.errors import Message, Option
from rangewise.strength.holding_words import display_name
from rangewise.views import formatting

if TYPE_CHECKING:  # spots load pydantic, which a call or a bet has no use for
    from rangewise.spots.break_evens import ReadEffect

Decision: TypeAlias = CallResult | BetResult

_DOING = {"call": "Calling", "bet": "Betting", "raise": "Raising"}
_MOST_FLIPS = 3


def headline(decision: Decision) -> str:
    action = "too close to call" if decision.action == CLOSE else decision.action
    if decision.kind == "call":
        equity, needed = formatting.percent(decision.equity), formatting.percent(decision.required_equity)
        if not decision.to_call:
            return f"{equity} equity, and nothing to call: worth {money(decision.ev, decision.stderr)} if checked down"
        return f"{equity} equity, {needed} needed: {action}, {money(decision.ev, decision.stderr)}"
    if decision.action == "bet":
        action = decision.move
    folds, needed = formatting.percent(decision.fold_rate), formatting.percent(decision.required_fold_rate)
    if decision.action in ("bet", CLOSE):
        outcome = f"{money(decision.gain, decision.stderr)} over {_best_alternative(decision)}"
    else:
        outcome = f"as {_aggression(decision)} is {formatting.amount(-decision.gain)} worse"
    return f"{folds} folds, {needed} needed: {action}, {outcome}"


def reasons(decision: Decision) -> list[str]:
    lines = []
    if decision.kind == "call":
        after_rake = f", after a rake of {formatting.amount(decision.rake)}" if decision.rake else ""
        share = "a share of pots worth" if len(decision.pots) > 1 else "a share of a final pot of"
        cost, final_pot = formatting.amount(decision.to_call), formatting.amount(decision.final_pot)
        lines.append(f"It costs {cost} for {share} {final_pot}{after_rake}.")
        if short := [name for name in decision.players if name not in decision.pots[-1].players]:
            lines.append(
                f"With less in than the call, {' and '.join(short)} {'are' if short[1:] else 'is'} taken to be all in."
            )
        if decision.returned:
            lines.append(
                f"Another {formatting.amount(decision.returned)} is more than {decision.players[0]} can match."
            )
    else:
        if decision.required_fold_rate == 0:
            lines.append(
                f"{_aggression(decision).capitalize()} needs no folds to be as good as {_best_alternative(decision)}."
            )
        if decision.zero_ev_fold_rate not in (0, decision.required_fold_rate):
            would = "could" if decision.equity_when_called is None else "would"  # with no callers, it is the worst case
            lines.append(
                f"With fewer than {formatting.percent(decision.zero_ev_fold_rate)} folds it {would} lose money."
            )
        if decision.rake:
            lines.append(f"The rake is {formatting.amount(decision.rake)} when it is called.")
        lines += [calling_sentence(decision), _defence_sentence(decision), *_balance_lines(decision)]
    return lines + caveats(decision)


def caveats(decision: Decision) -> list[str]:
    lines = ["This assumes no more betting."] if decision.assumes_no_more_betting else []
    if not decision.exact:
        advice = [Option("error", sentence=" Ask for a smaller {} to settle it.")] * (decision.action == CLOSE)
        lines.append(Message(f"Sampled, with seed {decision.seed}; ± is one standard error.", *advice))
    return lines


def input_lines(decision: Decision) -> list[str]:
    """The question, as far as the verdict does not repeat it."""
    lines = [f"{name}: {text}" for name, text in zip(decision.players, decision.ranges, strict=False)]
    money = f"The pot is {formatting.amount(decision.pot)}."
    if decision.put_in:
        amounts = zip(decision.players, map(formatting.amount, decision.put_in), strict=True)
        money += f" Put in so far: {', '.join(' '.join(each) for each in amounts)}."
    if decision.rake_fraction:
        cap = "" if decision.rake_cap is None else f", up to {formatting.amount(decision.rake_cap)}"
        money += f" The rake is {formatting.frequency(decision.rake_fraction)}{cap}."
    return [*lines, money]


def sizes_headline(sizes: BetSizes) -> str:
    best = sizes.sizes[sizes.best]
    size = f"{formatting.amount(best.bet)} ({formatting.percent(best.pot_share, 0)} of the pot)"
    if best.action not in ("bet", CLOSE):
        worse = formatting.amount(-best.gain)
        return f"No size beats {_best_alternative(best)}: {best.action}, as {_aggression(best)} {size} is {worse} worse"
    close = ", which is too close to call" if best.action == CLOSE else ""
    gain = f"{money(best.gain, best.stderr)} over {_best_alternative(best)}{close}"
    return f"The best size is {size}: {gain}"


def calling_sentence(decision: BetResult) -> str:
    """Which hands call, in the words given and then as hands."""
    total = formatting.counted(decision.calling_combos + decision.folding_combos, "combo")
    words = re.sub(r"(?<![^ ,(:!])[a-z_]+\+?(?![^ ,):!])", lambda word: display_name(word[0]), decision.calls)
    share = f"{formatting.combos(decision.calling_combos)} of {total}"
    hands = decision.calling_hands
    listed = f": {hands}" if hands and len(hands) <= LONGEST_TEXT and hands != decision.calls else "."
    return f"The calling range is {words}. Of {decision.players[1]}'s hands, that is {share}{listed}"


def _defence_sentence(decision: BetResult) -> str:
    calls, least = formatting.percent(1 - decision.fold_rate, 1), formatting.percent(decision.minimum_defence, 1)
    return f"The minimum defence is {least}, and {decision.players[1]} calls {calls}."


def _balance_lines(decision: BetResult) -> list[str]:
    if decision.value_combos is None or decision.bluff_combos is None or decision.balanced_bluff_combos is None:
        return []
    value, bluffs, balanced = (text if decision.exact else f"about {text}" for text in balance_texts(decision))
    where = " on the river" if decision.assumes_no_more_betting else ""
    return [f"Value combos: {value}. Bluff combos: {bluffs}, where a balanced range{where} has {balanced}."]


def balance_texts(decision: BetResult) -> list[str]:
    """The value combos, the bluff combos, and the balanced number of bluffs; to two digits when sampled."""
    counts = decision.value_combos, decision.bluff_combos, decision.balanced_bluff_combos
    if decision.exact:
        return ["" if count is None else formatting.combos(count) for count in counts]
    return ["" if count is None else formatting.combos(float(f"{count:.2g}")) for count in counts]


def unweighted_lines(decision: Decision, unweighted: Decision) -> list[str]:
    if headline(unweighted) == headline(decision):
        return ["Giving every possible hand full weight would change nothing."]
    outcome = "the same answer" if unweighted.action == decision.action else "a different answer"
    return [f"With every possible hand at full weight, you would get {outcome}:", headline(unweighted)]


def read_sentence(read: "ReadEffect") -> str:
    """Such as "Calling needs river bluffs of 67% or more; you said 25%."."""
    said, named = (
        f"you said {formatting.frequency(read.frequency)}",
        read.read is not None and read.name != read.matches,
    )
    subject = read.name if read.read is not None else f"{read.player}'s other hands"
    subject += "" if named else f" in step {read.step + 1}"
    if read.break_even is None:
        no, tried = "No" if read.exact else "As sampled, no", "" if read.complete else " that was tried"
        return f"{no} frequency{tried} for {subject} {_changes(read.action_below)}; {said}."
    if len(read.flips) > 1 or not read.complete:  # "or more" would claim too much
        return f"As the frequency for {subject} rises, {_flips_text(read)}; {said}."
    below, above = (_word(read, action) for action in (read.action_below, read.action_above))
    move = "call" if {below, above} == {"call", "fold"} else read._move
    more = above == move or (above == CLOSE and below != move)
    link = "of" if named else "at"
    if read.break_even in (0, 1):
        link = link if more == (read.break_even == 1) else "above" if more else "below"
        return f"{_DOING[move]} needs {subject} {link} {read.break_even:.0%}; {said}."
    return f"{_DOING[move]} needs {subject} {link} {break_even_text(read)} or {'more' if more else 'less'}; {said}."


def no_flip_sentence(reads: "Sequence[ReadEffect]", action: str, *, others: bool) -> str:
    """About `reads` that have no break-even, when `others` have one or not."""
    if not all(read.complete and read.exact for read in reads):
        limit = "As sampled" if all(read.complete for read in reads) else "At the frequencies tried"
        return f"{limit}, no {'other' if others else 'one'} read {_changes(action)} by itself."
    if others:
        return f"No other read {_changes(action)} by itself."
    return f"No one read {_changes(action)}, whatever its frequency."


def break_even_text(read: "ReadEffect", frequency: float | None = None) -> str:
    """To a tenth of a percent, or a whole one when sampled, unless the read or another flip is too near for that."""
    at = read.break_even if frequency is None else frequency
    assert at is not None
    others = [read.frequency, *(flip.frequency for flip in read.flips if flip.frequency != at)]
    rough = all(abs(at - other) > 0.01 for other in others) and 0.02 < at < 0.99
    text = formatting.percent(at, 1 if read.exact else 0).replace(".0%", "%") if rough else formatting.frequency(at)
    return text if read.exact else f"about {text}"


def _changes(action: str) -> str:
    """A read can take a sampled decision out of its margin of error without flipping it."""
    return "flips the decision" if action == CLOSE else "changes the answer"


def _flips_text(read: "ReadEffect") -> str:
    nearest = sorted(read.flips, key=lambda flip: abs(flip.frequency - read.frequency))[:_MOST_FLIPS]
    shown = [flip for flip in read.flips if flip in nearest]

    def word(action: str) -> str:
        return "a tie" if action == CLOSE else _word(read, action)

    turns = ", then ".join(f"to {word(flip.action_above)} at {break_even_text(read, flip.frequency)}" for flip in shown)
    more = f" (the nearest {len(shown)} of {len(read.flips)} flips)" if len(shown) < len(read.flips) else ""
    return f"the answer turns from {word(shown[0].action_below)} {turns}{more}"


def _word(read: "ReadEffect", action: str) -> str:
    return read._move if action == "bet" else action


def money(value: float, stderr: float = 0.0) -> str:
    """A gain or a loss, with any standard error."""
    return formatting.amount(value, signed=True) + (
        f" ±{formatting.amount(float(f'{stderr:.2g}'))}" if stderr > 1e-9 else ""
    )


def _aggression(decision: BetResult) -> str:
    return _DOING[decision.move].lower()


def _best_alternative(decision: BetResult) -> str:
    if decision.compare_with == "fold" or (
        decision.compare_with == "best" and decision.to_call and decision.check_ev <= 1e-9
    ):
        return "folding"
    return "calling" if decision.to_call else "checking"
