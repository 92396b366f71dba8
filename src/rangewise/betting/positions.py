"""The names of the positions at a table."""

_LATE = ("LJ", "HJ", "CO", "BTN")


def positions_before_the_blinds(seats: int) -> tuple[str, ...]:
    """The names of that many seats, in order of action.

    >>> positions_before_the_blinds(2), positions_before_the_blinds(6)
    (('CO', 'BTN'), ('UTG', 'UTG+1', 'LJ', 'HJ', 'CO', 'BTN'))
    """
    late = min(len(_LATE), seats if seats < len(_LATE) else seats - 1)
    early = (f"UTG+{place}" if place else "UTG" for place in range(seats - late))
    return (*early, *_LATE[len(_LATE) - late :])
