"""`TreeSummary`: a tree as its results state it."""

from dataclasses import dataclass
from math import inf

from rangewise.cards.deck import cards_text
from rangewise.records import Record
from rangewise.solver.question import TreeQuestion


@dataclass(frozen=True, eq=False, repr=False)
class TreeSummary(Record):
    game: str
    dead: str
    pot: float
    stack: float
    bets: dict[str, dict[str, str]]  # by street, and then "first" or "second"
    raises: dict[str, dict[str, str]]
    all_in_above: float | None
    rules: tuple[str, ...]  # whatever else shapes a tree that came from a file, in sentences
    rake: float  # a fraction of the matched pot
    rake_cap: float | None
    locks: dict[str, dict[str, str]]


def tree_summary(question: TreeQuestion) -> TreeSummary:
    rake = question.stakes.rake
    return TreeSummary(
        question.cards.game.name,
        cards_text(question.cards.dead),
        question.start.pot,
        min(question.start.street_stacks),
        question.sizes.described("bets"),
        question.sizes.described("raises"),
        question.sizes.all_in_above,
        question.sizes.rules(),
        rake.fraction,
        None if rake.cap == inf else rake.cap,
        {line: {action: str(hands) for action, hands in each.items()} for line, each in question.locks.items()},
    )
