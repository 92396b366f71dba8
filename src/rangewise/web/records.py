"""Schemas for the library's results, derived from their classes so that the two cannot drift apart."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import create_model

from rangewise.decisions.blockers import Blockers
from rangewise.decisions.results import DecisionResult
from rangewise.web.messages import Reply


@cache
def schema_of(kind: Any) -> Any:
    """The type of what `to_dict` makes of a value of type `kind`: public fields, with lists for tuples."""
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        types: dict[str, Any] = {field.name: field.type for field in fields(kind)}
        public: dict[str, Any] = {name: (schema_of(each), ...) for name, each in types.items() if name[0] != "_"}
        if issubclass(kind, DecisionResult):  # present when the decider holds a range of two-card hands
            public["by_hand"] = (HandGains | None, None)
        return create_model(kind.__name__, **public)
    if origin in (UnionType, Union):
        return reduce(or_, map(schema_of, parts))
    if origin is tuple:
        return list.__class_getitem__(schema_of(parts[0]))
    if origin in (Mapping, dict):
        return dict.__class_getitem__((str, schema_of(parts[1])))
    return kind


class HandGains(Reply):
    """A decision, hand by hand."""

    hands: dict[str, float]
    """The EV of each hand's call, or what its bet gains, best first."""
    stderr: dict[str, float] | None
    range: str
    """The hands that should call, or bet."""
    close: str
    """Those within sampling error of zero."""
    share: float
    """How often the decider holds a hand in `range`."""
    gain: float | None
    """From acting with `range` alone, when that is exact."""
    blockers: list[schema_of(Blockers)]  # type: ignore[valid-type]
    exact: bool
