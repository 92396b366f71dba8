"""The flags that describe a tournament, for every command that can value chips in prize money."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from rangewise.betting.amounts import AmountReader
from rangewise.cli.parameters import option_group, text_option
from rangewise.errors import RangewiseError
from rangewise.textfiles import read_text
from rangewise.tournament.reading import read_others, read_stacks
from rangewise.tournament.state import Tournament

_STACKS_HELP = "The chips that each player has behind: those in the hand in order, then the rest of a tournament."
_PAYOUTS_HELP = "The prizes still to be won, from first down: 50,30,20 or '1000, 600, 3-6: 200' or @FILE."

payouts_option = text_option("--payouts", "PRIZES", _PAYOUTS_HELP)
others_option = text_option("--others", "COUNT,CHIPS", "The rest of the field, and the chips they hold between them.")
bounty_paid_option = text_option(
    "--bounty-paid", "FRACTION", "The part of a bounty that a knockout pays: 1 unless given, 0.5 if progressive."
)
_PRIZE_OPTIONS = (
    payouts_option,
    text_option("--bounties", "AMOUNTS", "The bounty on each head, in the order of the stacks, or one for all."),
    bounty_paid_option,
    others_option,
)


@dataclass(frozen=True)
class PrizeFlags:
    """What is played for, as it was typed."""

    payouts: str | None
    bounties: str | None
    bounty_paid: str | None
    others: str | None

    def keywords(self, reader: AmountReader) -> dict[str, Any]:
        """Those that were given, as `Tournament` takes them. `reader` has read the question's other chips."""
        given = {field.name: text for field in fields(PrizeFlags) if (text := getattr(self, field.name)) is not None}
        if self.payouts is None:
            if given:
                raise RangewiseError(f"--{next(iter(given)).replace('_', '-')} needs --payouts, such as 50,30,20")
            return {}
        return given | {"payouts": typed_or_read(self.payouts), "others": read_others(self.others, reader.read)}


@dataclass(frozen=True)
class TournamentFlags(PrizeFlags):
    stacks: str | None

    def tournament(self, reader: AmountReader) -> Tournament | None:
        """None if no flag was given. `reader` has read the question's other chips, so that all are in one unit."""
        if not (keywords := self.keywords(reader)):
            return None
        if self.stacks is None:
            raise RangewiseError("--payouts needs --stacks: the chips that each player has behind")
        return Tournament(typed_stacks([self.stacks], reader), **keywords)


# A command gets `prizes: PrizeFlags` from the first, and `tournament: TournamentFlags` from the second.
prize_options = option_group("prizes", PrizeFlags, *_PRIZE_OPTIONS)
tournament_options = option_group(
    "tournament", TournamentFlags, text_option("--stacks", "AMOUNTS", _STACKS_HELP), *_PRIZE_OPTIONS
)


def typed_stacks(arguments: Sequence[str], reader: AmountReader) -> tuple[float, ...]:
    """The stacks in one argument or in several."""
    return read_stacks(" ".join(map(typed_or_read, arguments)), reader.read)


def typed_or_read(argument: str) -> str:
    return read_text(argument[1:]) if argument.startswith("@") else argument
