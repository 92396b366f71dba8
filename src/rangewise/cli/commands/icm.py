"""`rangewise icm`"""

import click

from rangewise.betting.amounts import AmountReader
from rangewise.cli.options import json_flag
from rangewise.cli.output import print_json, print_notes, print_view
from rangewise.cli.parameters import flag, text_argument
from rangewise.cli.tournament_options import others_option, payouts_option, typed_or_read, typed_stacks
from rangewise.errors import RangewiseError
from rangewise.tournament.chip_model import icm
from rangewise.tournament.reading import read_others


@click.command()
@text_argument("stacks", "STACKS...", "The chips of each player: 5000 3000 2000, or 5000,3000,2000, or @FILE.")
@payouts_option
@others_option
@flag("--places", "Give the chance of each place, however large the field.")
@json_flag
def command(stacks: tuple[str, ...], payouts: str | None, others: str | None, places: bool, as_json: bool) -> None:
    """What each stack is worth in prize money, under the independent chip model. --payouts is required.

    \b
    rangewise icm 5000 3000 2000 --payouts 50,30,20
    rangewise icm 42k 18k --others 40,900k --payouts '1000, 600, 400, 4-6: 200'
    """
    if payouts is None:
        raise RangewiseError("give the prizes with --payouts, such as 50,30,20")
    reader = AmountReader()
    result = icm(typed_stacks(stacks, reader), typed_or_read(payouts), others=read_others(others, reader.read))
    print_notes(result.notes)
    if as_json:
        print_json(result.to_dict(places=places or None))
        return
    from rangewise.views.icm import icm_view  # Rich, which JSON does without

    print_view(icm_view(result, places=places))
