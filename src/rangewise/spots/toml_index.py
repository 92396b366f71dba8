"""Where each key, value and comment stands in a TOML text, which TOML readers do not report."""

import re
import tomllib
from collections import defaultdict
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

KeyPath: TypeAlias = tuple[str | int, ...]  # such as ("steps", 2, "reads", 0, "hands")

_ONE_LINE_STRING = r""""(?:\\.|[^"\\])*+"|'[^']*+'"""
_KEY = re.compile(rf"(?:{_ONE_LINE_STRING}|[\w\-. \t]++)++")
_SCALAR = re.compile(
    rf"""\"\"\"(?:\\.|[^"\\]|"(?!""))*+"{{3,5}}|'''.*?'{{3,5}}|{_ONE_LINE_STRING}|[^,\]}}#\n]*[^,\]}}#\s]""", re.DOTALL
)
_FILLER = re.compile(r"[\s,]*+(#[^\n]*+)?")


def one_spelling(name: str) -> str:
    """An accented letter can be typed as one character or as two, and it is the same name."""
    return normalize("NFC", name)


class Comment(NamedTuple):
    text: str  # with its "#"
    beside: bool = False  # at the end of its entry's line, and not above it


class TomlIndex:
    """The places in a text that `tomllib` has accepted.

    A comment belongs to the entry on its line, or else to the next one. Those before the first entry belong to the
    path `()`, and those after the last are the `footer`.

    >>> TomlIndex('[[steps]]\\n[[steps]]\\ndeal = "5d"').line_of(("steps", 1, "deal"))
    3
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts: dict[KeyPath, int] = {}
        self.scalars: dict[KeyPath, slice] = {}
        self.comments: defaultdict[KeyPath, list[Comment]] = defaultdict(list)
        self.footer: list[Comment] = []
        self._at = 0
        self._latest: KeyPath | None = None  # the entry that a comment on this line would belong to
        self._last_items: dict[KeyPath, int] = {}  # of each array of tables
        table: KeyPath = ()
        while self._next_character():
            if text[self._at] == "[":
                table = self._header()
            else:
                self._pair(table)

    def line_of(self, path: KeyPath) -> int | None:
        """The line of the entry at `path`, or of the nearest one around it."""
        while path and path not in self.starts:
            path = path[:-1]
        return self.text.count("\n", 0, self.starts[path]) + 1 if path else None

    def _next_character(self) -> str:
        """Pass over spaces, commas and comments."""
        while True:
            filler = self._take(_FILLER)
            if "\n" in filler[0]:
                self._latest = None
            if filler[1] is None:
                return self.text[self._at : self._at + 1]
            if self._latest is None:
                self.footer.append(Comment(filler[1].rstrip()))
            else:
                self.comments[self._latest].append(Comment(filler[1].rstrip(), beside=True))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self.text, self._at)
        assert match is not None  # the text is valid TOML
        self._at = match.end()
        return match

    def _key(self) -> list[str]:
        text = self._take(_KEY)[0].strip()
        if text.isidentifier():
            return [text]
        parts: list[str] = []
        nested = tomllib.loads(f"{text} = 0")
        while nested:
            [(part, nested)] = nested.items()
            parts.append(one_spelling(part))
        return parts

    def _begin(self, path: KeyPath) -> None:
        self.comments[path if self.starts else ()] += self.footer
        self.footer = []
        self._latest = path
        while path and path not in self.starts:
            self.starts[path] = self._at
            path = path[:-1]

    def _header(self) -> KeyPath:
        brackets = 2 if self.text.startswith("[[", self._at) else 1
        self._at += brackets
        path: KeyPath = ()
        for part in self._key():
            path = (*path, self._last_items[path], part) if path in self._last_items else (*path, part)
        if brackets == 2:
            self._last_items[path] = self._last_items.get(path, -1) + 1
            path = (*path, self._last_items[path])
        self._begin(path)
        self._at += brackets
        return path

    def _pair(self, table: KeyPath) -> None:
        path = (*table, *self._key())
        self._begin(path)
        self._at += 1  # the "="
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        opening = self._next_character()
        if opening in "[{":
            self._at += 1
            count = 0
            while self._next_character() not in "]}":
                if opening == "{":
                    self._pair(path)
                else:
                    self._begin((*path, count))
                    self._value((*path, count))
                    count += 1
            self._at += 1
        else:
            self.scalars[path] = slice(*self._take(_SCALAR).span())
        self._latest = path
