"""Our own compact text, as `str` of a range gives it. It loses nothing."""

from rangewise.cards.weights import HandWeights
from rangewise.formats.losses import Written
from rangewise.notation.writing.text import range_text


def write(weights: HandWeights) -> Written:
    return Written(range_text(weights))
