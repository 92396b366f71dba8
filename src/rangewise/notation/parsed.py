"""`Parsed`: what reading a range's text gives."""

from dataclasses import dataclass, field

from rangewise.cards.weights import HandWeights


@dataclass(frozen=True, eq=False)
class Expression:
    """The meaning of `text[start:end]`. Its kinds are in `tree`."""

    start: int
    end: int


@dataclass(frozen=True)
class Parsed:
    weights: HandWeights
    notes: tuple[str, ...] = ()  # on how the text was read
    strongest_from: float | None = None  # the lowest start of any `strongest` term, as a fraction; None without one
    tree: Expression | None = field(default=None, compare=False, repr=False)  # to weigh again on other boards
