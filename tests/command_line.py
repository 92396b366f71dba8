"""The one way that tests run the command line."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

from rangewise.__main__ import main


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.status == 0, self.stderr
        return json.loads(self.stdout)

    @property
    def refusal(self):
        """The message of a run that must have refused its input and printed no result."""
        assert (self.status, self.stdout) == (2, ""), self
        assert self.stderr.count("Error: ") == 1, self.stderr
        return self.stderr


def run(*arguments, stdin="", columns=100, encoding="utf-8", env=None):
    """Run `rangewise *arguments` in this process, with output that is no terminal. `stdin` is text or bytes."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, newline="", write_through=True) for _ in range(2))
    source = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin), "utf-8")
    with (
        mock.patch.dict(os.environ, _environment(columns, env), clear=True),
        mock.patch.object(sys, "stdin", source),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = main([str(argument) for argument in arguments])
    return Outcome(status, *(stream.buffer.getvalue().decode(encoding) for stream in (out, err)))


def start(*arguments, env=None, **popen_options):
    """Start a real `python -m rangewise` process, for tests of signals, pipes and imports."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | popen_options
    command = [sys.executable, "-m", "rangewise", *map(str, arguments)]
    return subprocess.Popen(command, env=_environment(100, env), **options)


def _environment(columns, changes):
    styling = ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE", "COLORTERM", "TERM")
    inherited = {name: value for name, value in os.environ.items() if name not in styling}
    return inherited | {"COLUMNS": str(columns), "PYTHONIOENCODING": "utf-8"} | (changes or {})
