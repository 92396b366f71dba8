"""What the commands that decide share: their options, and how a decision is asked for and printed."""

from collections.abc import Callable, Sequence
from typing import Any

from rangewise.betting.amounts import AmountReader, split_amounts
from rangewise.cli import options
from rangewise.cli.output import print_json, print_notes, print_view
from rangewise.cli.parameters import Callback, text_option
from rangewise.cli.progress import progress_bar
from rangewise.cli.tournament_options import TournamentFlags, tournament_options, typed_or_read
from rangewise.decisions.bets import BetResult, BetSizes
from rangewise.decisions.calls import CallResult
from rangewise.decisions.played_out import PlayedOut
from rangewise.decisions.weigh_bet import TextNamingFiles
from rangewise.errors import Option, RangewiseError
from rangewise.ranges.reading import PipedText

_POT_HELP = "Everything in the middle now, any bet being faced included: 7300, 12k or 12.5bb."
_PUT_IN_HELP = "What each player has put in so far, you first: 0,40,100. The rest of the pot is dead money."
_STACK_HELP = "The most that you can still put in, any call included. The rest of the hand is then solved."

by_option = text_option("--by", "hand", "List each of your hands, those that should act, and blockers.")


def is_by_hand(by: str | None) -> bool:
    if by is not None and by.lower() not in ("hand", "hands"):
        raise RangewiseError(f"--by takes the word hand, not {by!r}")
    return by is not None


def deciding_options(command: Callback) -> Callback:
    """The options that `print_decision` takes."""
    for option in reversed(
        [
            text_option("--pot", "AMOUNT", _POT_HELP, required=True),
            text_option("--put-in", "AMOUNTS", _PUT_IN_HELP),
            text_option("--rake", "FRACTION", "The rake on the final pot: 0.05 or 5%.", default="0"),
            text_option("--rake-cap", "AMOUNT", "The most that the rake can be."),
            text_option("--big-blind", "AMOUNT", "Its size in chips, to mix amounts such as 12.5bb with chips."),
            text_option("--stack", "AMOUNT", _STACK_HELP),
            text_option("--position", "ORDER", "With --stack: whether you act first or second on each street."),
            text_option("--hand", "CARDS", "With --stack: the hand that you hold, HERO being your range."),
            text_option("--bets", "SIZES", "With --stack: the bets that either player may make: '50%, allin'."),
            text_option("--raises", "SIZES", "With --stack: the raises, likewise: '2.5x'."),
            text_option("--all-in-above", "SHARE", "With --stack: go all in rather than put in more of it than this."),
            text_option("--accuracy", "SHARE", "With --stack: the exploitability to stop at: 0.3% of the pot."),
            tournament_options,
            options.board_option,
            options.dead_option,
            by_option,
            options.language_options,
            options.effort_options,
            options.json_flag,
        ]
    ):
        command = option(command)
    return command


def print_decision(
    decide: Callable[..., CallResult | BetResult | BetSizes | PlayedOut],
    players: Sequence[str],
    calls: Sequence[str] = (),
    /,
    **given: Any,
) -> None:
    """Run `decide` on the ranges of the `players`, any that `calls`, and the options `given`."""
    by_hand = is_by_hand(given.pop("by"))
    as_json, language, effort = map(given.pop, ("as_json", "language", "effort"))
    if given["put_in"] is not None:
        given["put_in"] = split_amounts(given["put_in"], Option("put_in"), len(players))
    given |= _stakes_of(given.pop("tournament"), given, is_bet="bet" in given)
    ranges = language.ranges(players, given["board"], beside=[text for text in calls if "@" not in text])
    if calls:
        given["calls"] = list(map(_calling_range, calls))
    with progress_bar() as progress:
        decision = decide(*ranges, **given, **language.keywords(), **effort.keywords(progress))
    print_notes(decision.notes)
    if as_json:
        print_json(decision.to_dict(by_hand=by_hand))
        return
    from rangewise.views.decisions import decision_view  # Rich, which JSON does without
    from rangewise.views.played_out import played_out_view

    print_view(
        played_out_view(decision, by_hand) if decision.kind == "played_out" else decision_view(decision, by_hand)
    )


def _calling_range(text: str) -> PipedText | str:
    """It is read by the decision, because `strongest N%` in it is a share of the opponent's range."""
    if options.is_standard_input(text):
        return PipedText(text)
    return TextNamingFiles(text) if "@" in text else text


def _stakes_of(flags: TournamentFlags, given: dict[str, Any], *, is_bet: bool) -> dict[str, Any]:
    """The tournament or, for a bet in a cash game, the stacks alone."""
    reader = AmountReader(given["big_blind"])
    reader.read(given["pot"], Option("pot"))  # so that the stacks are in the pot's unit
    if tournament := flags.tournament(reader):
        return {"tournament": tournament}
    if flags.stacks is not None and not is_bet:
        raise RangewiseError("--stacks needs --payouts, such as 50,30,20. For a cash game, --stack plays the hand out.")
    return {} if flags.stacks is None else {"stacks": typed_or_read(flags.stacks)}
