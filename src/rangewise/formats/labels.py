"""The size that tools print beside a range, as in `(20.4%) 22+,A2+`. Our notation would read it as hands."""

import re
from collections.abc import Callable
from dataclasses import replace

from rangewise.errors import RangewiseError
from rangewise.formats.numbers import number_of
from rangewise.formats.stove import TERM
from rangewise.notation.reader import Parsed

_PERCENT = r"[0-9]{1,3}(?:[.,][0-9]+)? ?%"
_IN_BRACKETS = rf"[(\[] *+(?P<label>{_PERCENT}) *+[)\]]"
_LIST = rf"{TERM}(?::[0-9.]++)?(?:[,\s]++{TERM}(?::[0-9.]++)?)++[,\s]*+\Z"
# An operator or a comma after a percent makes it a term, unless no other comma follows, as in a push/fold chart.
_LEADING = (
    re.compile(rf"\s*+{_IN_BRACKETS}(?:\s*+(?=[\w{{\[$*])|\s*+,(?=\s*+(?:{TERM}(?:\s++|\Z)){{2,}}+\Z))", re.I),
    re.compile(rf"\s*+(?P<label>{_PERCENT}) ++(?:[-–=] ++)?(?={_LIST})", re.IGNORECASE),
)
_WHOLE_PERCENT_LINE = re.compile(r"\s*+\( *+[0-9]++% *+\)[ \t]*+\n")
_BEFORE_COLON = re.compile(rf"\s*+(?P<label>{_PERCENT}) *+:")
_TRAILING = re.compile(rf"{_IN_BRACKETS}\s*+\Z")
_LONGEST_LABEL = 40


def read_labelled(text: str, read: Callable[[str], Parsed]) -> Parsed:
    """What `read` makes of the text once any label is blanked out, with a note on the label."""
    if "%" not in text:
        return read(text)
    for pattern in _LEADING:
        # A whole percent on a line of its own is one term of a list.
        if (found := pattern.match(text)) and not _WHOLE_PERCENT_LINE.match(text):
            rest = " " * found.end() + text[found.end() :]
            if re.search(_IN_BRACKETS, rest):
                raise RangewiseError(
                    f"{found[0].strip()} could be a label, the top hands or a frequency. Put a comma after a share of"
                    " the top hands, and write a frequency after its hands, as in AA:0.5"
                )
            return with_label_note(read(rest), f"leading {found['label']}")
    # Before a colon a percent is a filter, and after the hands a frequency. Only a whole list's exact size is a label.
    if found := _BEFORE_COLON.match(text) or _TRAILING.search(text, max(0, len(text.rstrip()) - _LONGEST_LABEL)):
        rest = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
        decimals = len(re.sub(r"^[0-9]+|\D", "", found["label"]))
        if re.match(rf"\s*+{_LIST}", rest, re.IGNORECASE):
            if decimals and abs(_share(parsed := read(rest)) - number_of(found["label"])) <= 0.5 / 10 ** (2 + decimals):
                return with_label_note(parsed, f"{'closing' if found.start() else 'leading'} {found['label']}")
            if found.re is _BEFORE_COLON and (decimals or text[found.end()].isspace()):
                parsed = read(text)
                note = f"{found['label']}: keeps only the part of the next term that is in the best {found['label']}."
                return replace(parsed, notes=(f"{note} If it is a chart's label, leave it out.", *parsed.notes))
    return read(text)


def with_label_note(parsed: Parsed, label: str) -> Parsed:
    note = f"The {label} is the chart's label and adds no hands; those listed are {_share(parsed):.1%} of all."
    return replace(parsed, notes=(note, *parsed.notes))


def _share(parsed: Parsed) -> float:
    return parsed.weights.total / parsed.weights.game.hand_count
