"""Bad input as a reply that says what is wrong and where in the request."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from operator import getitem
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import Response

from rangewise.errors import RangewiseError, TextError, message_of
from rangewise.formats.detection import SeveralRangesError
from rangewise.spots.places import SpotError, describe
from rangewise.web.messages import Reply, json_response
from rangewise.web.wording import worded

BAD_INPUT = 422


class Problem(Reply):
    message: str
    place: list[str | int] = []  # noqa: RUF012 - pydantic copies defaults
    """The keys that lead to the faulty value in the request, where they are known."""
    start: int | None = None
    """With `end`, the faulty characters of that value."""
    end: int | None = None
    names: list[str] | None = None
    """Of the ranges in a text that holds several."""
    others: list["Problem"] = []  # noqa: RUF012
    """Further faults among the request's cards and ranges."""


class Refusal(Reply):
    error: Problem


class PlacedError(RangewiseError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


@contextmanager
def at(*place: str | int, text: str | None = None) -> Iterator[None]:
    """Give `place` to any error raised within. `text` is the value there, in which a fault can be marked."""
    try:
        yield
    except PlacedError:
        raise
    except RangewiseError as error:
        raise PlacedError(_placed(error, list(place), text)) from None


@contextmanager
def in_spot(spot: Any) -> Iterator[None]:
    """Like `at`, for the request's `spot`, whose errors know their own keys."""
    try:
        yield
    except SpotError as error:
        value = None
        with suppress(LookupError, TypeError):  # the fault may be that the key is missing
            value = reduce(getitem, error.path, spot)
        problem = _placed(error.cause, ["spot", *error.path], value)
        if part := describe(error.path):
            problem.message = f"{part}: {problem.message}"
        raise PlacedError(problem) from None


def refusal(error: RangewiseError) -> Refusal:
    return Refusal(error=error.problem if isinstance(error, PlacedError) else _placed(error, [], None))


def refuse(message: str, status: int) -> Response:
    return json_response(Refusal(error=Problem(message=message)), status)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(RangewiseError)
    async def bad_input(_: Request, error: RangewiseError) -> Response:
        return json_response(refusal(error), BAD_INPUT)

    @app.exception_handler(HTTPException)
    async def bad_address(_: Request, error: HTTPException) -> Response:
        return refuse(error.detail.lower(), error.status_code)

    @app.exception_handler(RequestValidationError)
    async def bad_shape(_: Request, error: RequestValidationError) -> Response:
        # A misspelt key is also a missing one, and the spelling is the cause.
        fault = min(error.errors(), key=lambda fault: fault["type"] == "missing")
        place = [] if fault["type"] == "json_invalid" else list(fault["loc"][1:])
        reason = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"][0].lower() + fault["msg"][1:]
        message = f"{'.'.join(map(str, place))}: {reason}"
        if not place:
            message = "the body must be a JSON object, sent with Content-Type: application/json"
        return json_response(Refusal(error=Problem(message=message, place=place)), BAD_INPUT)


def _placed(error: RangewiseError, place: list[str | int], text: object) -> Problem:
    if isinstance(error, SeveralRangesError):
        return Problem(message=f"this text holds {len(error.names):,} ranges", place=place, names=error.names)
    # A fault inside a macro or a saved range has its position in that other text, so its excerpt is kept.
    if isinstance(error, TextError) and error.text == text:
        message = worded(error.problem + "\n" + error.suggestion).strip()
        return Problem(message=message, place=place, start=error.start, end=error.end)
    return Problem(message=worded(message_of(error)), place=place)
