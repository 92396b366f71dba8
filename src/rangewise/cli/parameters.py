"""Decorators that declare a command's arguments and options to Click.

Values stay as they were typed, for `cli.numbers` or the library to read, so that their errors are the library's own.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

Callback = Callable[..., None]
Decorator = Callable[[Callback], Callback]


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
