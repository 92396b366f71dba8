"""The user's saved ranges. A name is only ever a name: the library chooses the files."""

from fastapi import APIRouter
from starlette.responses import Response

from rangewise.ranges.library import RangeLibrary, SavedRange
from rangewise.ranges.range import range_from
from rangewise.ranges.reading import SAVED_PREFIX
from rangewise.web.messages import RangeKeys, Reply, json_response
from rangewise.web.problems import PlacedError, Problem, at
from rangewise.web.range_setting import RangeSetting

router = APIRouter()

_LONGEST_TEXT = 100_000


class Library(Reply):
    ranges: list[SavedRange]
    text: str | None = None
    """The range that was asked for by name: its hands, or "saved:NAME" when they are too many to edit."""


class RangeToSave(RangeKeys):
    name: str
    range: str
    entry: str | None = None
    """The name of the range wanted, when the text holds several."""
    replace: bool = False


@router.get("/library", response_model=Library)
def list_ranges(name: str | None = None) -> Response:
    """The saved ranges, and the text of the one called `name`."""
    with at("name"):
        text = None if name is None else str(RangeLibrary().get(name))
    return _listing(f"{SAVED_PREFIX}{name}" if text and len(text) > _LONGEST_TEXT else text)


@router.put("/library", response_model=Library)
def save_range(body: RangeToSave) -> Response:
    """Save a range under a name."""
    library = RangeLibrary()
    with at("range", text=body.range):
        weights = RangeSetting(body).read(body.range, body.entry).weights
    with at("name"):
        if not body.replace and body.name in library:
            raise PlacedError(Problem(message=f"a range called {body.name!r} is saved already", place=["replace"]))
        library.save(body.name, range_from(weights), replace=body.replace)
    return _listing()


@router.delete("/library", response_model=Library)
def delete_range(name: str) -> Response:
    """Delete a saved range."""
    with at("name"):
        RangeLibrary().delete(name)
    return _listing()


def _listing(text: str | None = None) -> Response:
    return json_response(Library(ranges=RangeLibrary().entries(), text=text))
