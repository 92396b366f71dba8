"""A row's question, read here and answered anywhere.

Ranges are read before the work is sent out, so a worker needs none of the user's macros, orderings or saved ranges.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any

from rangewise.engine.equity import equity_of
from rangewise.engine.options import Options
from rangewise.engine.question import Question, read_question
from rangewise.errors import RangewiseError
from rangewise.notation.syntax import DEFAULT_SYNTAX, RangeSyntax
from rangewise.notebook import NotebookView
from rangewise.ranges.range import Range
from rangewise.reports.batching.rows import OPTION_KEYS, QUESTION_KEYS, BatchRow

_BYTES_A_HAND = 12
_USUAL_SETTINGS = {"game": "holdem", "notation": "auto", "method": "auto"}


@dataclass(frozen=True, repr=False)
class BatchAnswer(NotebookView):
    """The answer to one question of a batch. It has either an `error` or a `result`, and the other is None."""

    id: str | int | float
    digest: str  # of the question and its settings, by which a resumed run knows its own answers
    error: str | None
    result: dict[str, Any] | None  # as `equity(...).to_dict()` gives it

    def to_dict(self) -> dict[str, Any]:
        """The row as JSON Lines has it: `id`, `digest`, and then `error` or the keys of `result`."""
        return {"id": self.id, "digest": self.digest} | (self.result or {"error": self.error})

    def __repr__(self) -> str:
        if self.result is None:
            return f"<BatchAnswer {self.id!r}: {self.error!r:.80}>"
        equities = " v ".join(f"{player['equity']:.2%}" for player in self.result["players"])
        return f"<BatchAnswer {self.id!r}: {equities}>"


@dataclass(frozen=True)
class BatchTask:
    blank: BatchAnswer  # it holds the error of a row that cannot be asked
    place: str
    question: Question | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def size(self) -> int:
        ranges = self.question.ranges if self.question else ()
        return _BYTES_A_HAND * sum(len(hands) for hands in ranges if not hands.is_everything)


def with_defaults(row: BatchRow, defaults: Mapping[str, Any], folder: Path | None) -> BatchRow:
    """A row that says how long to sample overrides both ways of saying so. Its ordering's path starts at `folder`."""
    settings = dict(row.settings)
    if folder and isinstance(settings.get("ordering"), str) and not settings["ordering"].startswith("~"):
        settings["ordering"] = str(folder / settings["ordering"])
    overridden = ("error", "trials") if "error" in settings or "trials" in settings else ()
    return replace(row, settings={key: value for key, value in defaults.items() if key not in overridden} | settings)


def digest_of(row: BatchRow) -> str:
    def plain(value: object) -> object:
        if isinstance(value, Range):
            weights = value.hand_weights
            return value.game, blake2b(weights.hands.tobytes() + weights.weights.tobytes()).hexdigest()
        return list(value.items()) if isinstance(value, Mapping) else str(value)

    settings = _USUAL_SETTINGS | dict(row.settings)
    deciding = sorted((key, value) for key, value in settings.items() if key not in ("threads", "time_limit"))
    try:
        text = json.dumps([row.id, row.ranges, deciding, bool(row.problem)], default=plain)
    except (TypeError, ValueError, RecursionError):  # such a row can only get an error
        text = repr(row.id)
    # With a letter first, no spreadsheet takes it for a number.
    return "q" + blake2b(text.encode(), digest_size=6).hexdigest()


def task_of(row: BatchRow) -> BatchTask:
    blank = BatchAnswer(row.id, digest_of(row), None, None)
    try:
        if row.problem:
            raise RangewiseError(row.problem)
        given = {key: row.settings[key] for key in QUESTION_KEYS if key in row.settings}
        syntax = RangeSyntax(**{key: given.pop(key) for key in vars(DEFAULT_SYNTAX) if key in given})
        question = read_question(row.ranges, **given, syntax=syntax)
    except RangewiseError as error:
        return BatchTask(replace(blank, error=f"{row.place}: {error}"), row.place)
    return BatchTask(blank, row.place, question, {key: row.settings[key] for key in OPTION_KEYS if key in row.settings})


def answer_task(task: BatchTask, options: Options) -> BatchAnswer:
    if task.question is None:
        return task.blank
    try:
        # The row's options already hold whichever defaults apply to it.
        own = replace(replace(options, error=None, trials=None), **task.options)
        return replace(task.blank, result=equity_of(task.question, own).to_dict())
    except RangewiseError as error:
        return replace(task.blank, error=f"{task.place}: {error}")
