"""How answers are written: as JSON Lines or CSV, one line each, and always starting with the id and the digest."""

import json
from dataclasses import dataclass
from typing import TypeAlias

from rangewise.csv_lines import csv_line
from rangewise.limits import MAX_PLAYERS
from rangewise.reports.batching.answering import BatchAnswer

_FIGURES = ("equity", "win", "tie", "stderr")
_HIGH_LOW_FIGURES = ("high", "low", "scoop")
_SETTINGS = ("exact", "seed", "trials", "game", "board", "dead")


class JsonAnswers:
    header = ""

    def line(self, answer: BatchAnswer) -> str:
        return json.dumps(answer.to_dict(), allow_nan=False) + "\n"

    def opening(self, row_id: object, digest: str) -> str:
        return json.dumps({"id": row_id, "digest": digest})[:-1] + ", "

    def is_error(self, after_opening: str) -> bool:
        return after_opening.startswith('"error"')


@dataclass(frozen=True)
class CsvAnswers:
    """Where the questions cannot be looked over first, there are columns for anything that might come."""

    players: int = MAX_PLAYERS
    high_low: bool = True

    @property
    def header(self) -> str:
        by_player = [f"{figure}_{seat + 1}" for figure in self._figures for seat in range(self.players)]
        return csv_line(["id", "digest", "error", *by_player, *_SETTINGS, "notes"])

    def line(self, answer: BatchAnswer) -> str:
        result = answer.result or {}
        players: list[dict[str, float]] = [*result.get("players", ()), *[{}] * self.players][: self.players]
        by_player = [player.get(figure) for figure in self._figures for player in players]
        error = answer.error and " ".join(line.strip() for line in answer.error.split("\n") if line.strip(" ^"))
        settings, notes = map(result.get, _SETTINGS), " ".join(result.get("notes", ()))
        return _writable(csv_line([answer.id, answer.digest, error, *by_player, *settings, notes]))

    def opening(self, row_id: object, digest: str) -> str:
        return _writable(csv_line([row_id, digest]))[:-1] + ","

    def is_error(self, after_opening: str) -> bool:
        return not after_opening.startswith(",")

    @property
    def _figures(self) -> tuple[str, ...]:
        return _FIGURES + _HIGH_LOW_FIGURES * self.high_low


AnswerFormat: TypeAlias = JsonAnswers | CsvAnswers


def _writable(line: str) -> str:
    return line.encode(errors="replace").decode()  # JSON can spell half a character, which UTF-8 cannot
