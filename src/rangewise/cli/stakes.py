"""What the commands that decide share: the options for money, and how a decision is printed."""

from dataclasses import dataclass
from typing import Any

from rangewise.betting.amounts import checked_fraction, parse_amount, parse_amounts
from rangewise.cli.output import print_json, print_notes, print_view
from rangewise.cli.parameters import option_group, text_option
from rangewise.decisions.bets import BetResult
from rangewise.decisions.calls import CallResult
from rangewise.errors import RangewiseError

_PUT_IN_HELP = "What each player has put in so far, you first: 0,40,100. The rest of the pot is dead money."

pot_option = text_option(
    "--pot", "AMOUNT", "Everything in the middle now, any bet being faced included.", required=True
)
by_option = text_option("--by", "hand", "List each of your hands, those that should act, and blockers.")


@dataclass(frozen=True)
class Stakes:
    """The money besides the pot and the price."""

    put_in: str | None
    rake: str
    rake_cap: str | None

    def keywords(self, players: int) -> dict[str, Any]:
        return {
            "put_in": None if self.put_in is None else parse_amounts(self.put_in, "--put-in", players),
            "rake": checked_fraction(self.rake, "--rake"),
            "rake_cap": None if self.rake_cap is None else parse_amount(self.rake_cap, "--rake-cap"),
        }


stakes_options = option_group(
    "stakes",
    Stakes,
    text_option("--put-in", "AMOUNTS", _PUT_IN_HELP),
    text_option("--rake", "FRACTION", "The rake on the final pot: 0.05 or 5%.", default="0"),
    text_option("--rake-cap", "AMOUNT", "The most that the rake can be."),
)


def is_by_hand(by: str | None) -> bool:
    if by is not None and by.lower() not in ("hand", "hands"):
        raise RangewiseError(f"--by takes the word hand, not {by!r}")
    return by is not None


def print_decision(decision: CallResult | BetResult, *, by_hand: bool, as_json: bool) -> None:
    print_notes(decision.notes)
    if as_json:
        print_json(decision.to_dict(by_hand=by_hand))
        return
    from rangewise.views.decisions import decision_view  # Rich, which JSON does without

    print_view(decision_view(decision, by_hand))
