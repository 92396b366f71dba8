"""What the commands that decide share: the options for money, and how a decision is printed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from rangewise.betting.amounts import parse_amount, parse_amounts, parse_fraction
from rangewise.cli.options import text_option
from rangewise.cli.output import print_json, print_notes, print_view
from rangewise.errors import RangewiseError

if TYPE_CHECKING:
    from rangewise.views.verdicts import Decision

_PUT_IN_HELP = "What each player has put in so far, you first: 0,40,100. The rest of the pot is dead money."

Pot = Annotated[str, text_option("--pot", "AMOUNT", "Everything in the middle now, any bet being faced included.")]
By = Annotated[str | None, text_option("--by", "hand", "List each of your hands, those that should act, and blockers.")]


@dataclass(frozen=True)
class Stakes:
    """The money besides the pot and the price."""

    put_in: Annotated[str | None, text_option("--put-in", "AMOUNTS", _PUT_IN_HELP)] = None
    rake: Annotated[str, text_option("--rake", "FRACTION", "The rake on the final pot: 0.05 or 5%.")] = "0"
    rake_cap: Annotated[str | None, text_option("--rake-cap", "AMOUNT", "The most that the rake can be.")] = None

    def keywords(self, players: int) -> dict[str, Any]:
        return {
            "put_in": None if self.put_in is None else parse_amounts(self.put_in, "--put-in", players),
            "rake": parse_fraction(self.rake, "--rake"),
            "rake_cap": None if self.rake_cap is None else parse_amount(self.rake_cap, "--rake-cap"),
        }


def is_by_hand(by: str | None) -> bool:
    if by is not None and by.lower() not in ("hand", "hands"):
        raise RangewiseError(f"--by takes the word hand, not {by!r}")
    return by is not None


def print_decision(decision: "Decision", *, by_hand: bool, as_json: bool) -> None:
    print_notes(decision.notes)
    if as_json:
        print_json(decision.to_dict(by_hand=by_hand))
        return
    from rangewise.decisions.results import has_hands_to_compare
    from rangewise.views.decisions import FEW_HANDS, MANY_HANDS, decision_view

    print_view(decision_view(decision, MANY_HANDS if by_hand else FEW_HANDS if has_hands_to_compare(decision) else 0))
