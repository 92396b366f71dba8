"""Results as plain data, whose keys are their attributes' names."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass, make_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias, TypeVar

DataFrame: TypeAlias = Any  # of pandas, which may not be installed
_Value = TypeVar("_Value")


class Record:
    """A frozen dataclass whose fields are public unless their names start with an underscore."""

    def to_dict(self) -> dict[str, Any]:
        """The same data as `--json` prints."""
        return _public_fields(self)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """pydantic's hook, which needs no import of it: a route that replies with a record is described by it."""
        return handler.generate_schema(_public_class(source))


@cache
def _public_class(record: Any) -> type:
    public = [field for field in fields(record) if field.name[0] != "_"]
    keys: list[Any] = [(field.name, field.type, *([None] if field.default is None else [])) for field in public]
    return make_dataclass(record.__name__, keys, kw_only=True)


class FrozenMap(Mapping[str, _Value]):
    """A mapping that cannot be changed and, unlike `MappingProxyType`, can be pickled."""

    def __init__(self, items: dict[str, _Value]) -> None:
        self._items = items

    def __getitem__(self, key: str) -> _Value:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)


def tidy(combos: float) -> float:
    """Without the float noise of a sum.

    >>> tidy(0.1 + 0.2)
    0.3
    """
    return float(f"{combos:.12g}") if combos % 1 else float(combos)


def as_data(value: object) -> Any:
    """A result, with all that it holds, as JSON's types."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Decimal):  # JSON prints a float with the digits that it was made from
        return int(value) if value % 1 == 0 else float(value)
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {key: as_data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [as_data(item) for item in value]
    return _public_fields(value) if is_dataclass(value) else value


def _public_fields(record: Any) -> dict[str, Any]:
    return {field.name: as_data(getattr(record, field.name)) for field in fields(record) if field.name[0] != "_"}


def frame_of(rows: Iterable[object] | Mapping[str, Any]) -> DataFrame:
    """A pandas table for a result's `to_frame`, from columns by name or from rows that are records or mappings.

    A row's nested values get columns of their own, named as in CSV: `holdings_draw_2` is `holdings["draw"][1]`.

    >>> list(frame_of([{"flop": "Qc Tc 4s", "equity": (0.4, 0.6), "texture": {"suits": "two-tone"}}]))
    ['flop', 'equity_1', 'equity_2', 'texture_suits']
    """
    try:
        import pandas  # type: ignore[import-untyped]
    except ImportError:
        raise ImportError("to_frame() needs pandas, which is not installed: pip install pandas") from None
    return pandas.DataFrame(rows if isinstance(rows, Mapping) else [dict(_cells("", as_data(row))) for row in rows])


def _cells(column: str, value: object) -> Iterator[tuple[str, object]]:
    """Text in a list, such as notes, stays together in one cell."""
    if isinstance(value, list) and value and not isinstance(value[0], str):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(f"{column}_{key}" if column else key, item)
    else:
        yield column, value
