"""Decorators that declare a command's arguments and options to Click.

Values stay as they were typed, for `parse_count` or the library to read, so that their errors are the library's own.
"""

import re
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from rangewise.errors import RangewiseError

Callback = Callable[..., None]
Decorator = Callable[[Callback], Callback]
_COUNT = re.compile(r"[0-9]{1,40}|[1-9][0-9]{0,2}([,_][0-9]{3}){1,12}")


def text_argument(name: str, metavar: str, help_text: str) -> Decorator:
    """A required argument. A `metavar` that ends in "..." takes one value or more, as a tuple."""
    return click.argument(
        name, metavar=metavar, help=help_text, nargs=-1 if metavar.endswith("...") else 1, required=True
    )


def text_option(spelling: str, metavar: str, help_text: str, *, name: str | None = None, **settings: Any) -> Decorator:
    """An option that takes a value. `name` is the command's parameter, if not the flag's; `settings` are Click's."""
    return click.option(*filter(None, (spelling, name)), metavar=metavar, help=help_text, **settings)


def flag(spelling: str, help_text: str, *, name: str | None = None) -> Decorator:
    """An option that is either given or not."""
    return click.option(*filter(None, (spelling, name)), is_flag=True, help=help_text)


def option_group(name: str, group: type[Any], *options: Decorator) -> Decorator:
    """Options that reach a command as its one parameter `name`: the dataclass `group`, with a field for each."""

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def gather(*arguments: Any, **values: Any) -> None:
            gathered = group(**{field.name: values.pop(field.name) for field in fields(group)})
            command(*arguments, **values, **{name: gathered})

        decorated: Callback = gather
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def parse_count(text: str, option: str) -> int:
    """A whole number from zero up, as people type one. An error names `option`.

    >>> parse_count("1,000,000", "--trials"), parse_count("1e6", "--trials")
    (1000000, 1000000)
    """
    digits = text.strip()
    if _COUNT.fullmatch(digits):
        return int(re.sub("[,_]", "", digits))
    if power := re.fullmatch(r"([0-9]{1,9})[eE]([0-9]{1,2})", digits):
        return int(power[1] + "0" * int(power[2]))
    raise RangewiseError(f"{option}: {text!r} is not a whole number of zero or more")
