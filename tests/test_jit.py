"""The cache of compiled kernels, which leans on Numba's private classes."""

import os
import subprocess
import sys

import pytest

SOURCES = {
    "constants.py": "SCALE = 2\n",
    "shared_kernel.py": "from rangewise.jit import step\n@step\ndef bumped(x): return x + 1\n",
    "scaling_kernel.py": """from constants import SCALE
from shared_kernel import bumped
from rangewise.jit import kernel
@kernel
def scaled(x): return SCALE * bumped(x)
""",
    "lone_kernel.py": "from rangewise.jit import kernel\n@kernel\ndef negated(x): return -x\n",
    "main.py": """import logging
logging.basicConfig(level=logging.INFO)
import lone_kernel, scaling_kernel
print(scaling_kernel.scaled(10), lone_kernel.negated(1), lone_kernel.negated(0.5))
""",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def start(folder, cache="cache"):
    environment = os.environ | {"RANGEWISE_CACHE_DIR": str(folder / cache)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-B", folder / "main.py"], env=environment, text=True, **pipes)


def run(folder):
    """What the kernels give, and how many of them were compiled."""
    out, err = start(folder).communicate()
    return out.strip(), err.count("Compiling")


def test_two_first_runs_at_once_fill_a_cache_that_later_runs_use_or_mend(folder):
    assert [first.communicate()[0] for first in [start(folder), start(folder)]] == ["22 -1 -0.5\n"] * 2
    assert run(folder) == ("22 -1 -0.5", 0)
    zeroed, cut_short, _ = (folder / "cache").rglob("*.bin")
    code = zeroed.read_bytes()
    zeroed.write_bytes(code[:200] + bytes(1024) + code[1224:])
    cut_short.write_bytes(cut_short.read_bytes()[:40])
    assert run(folder) == ("22 -1 -0.5", 2)
    assert run(folder) == ("22 -1 -0.5", 0)


def test_an_edit_recompiles_only_the_kernels_that_it_reaches(folder):
    assert run(folder) == ("22 -1 -0.5", 3)
    (folder / "constants.py").write_text("SCALE = 3\n")
    assert run(folder) == ("33 -1 -0.5", 1)
    (folder / "shared_kernel.py").write_text(SOURCES["shared_kernel.py"].replace("+ 1", "+ 2"))
    assert run(folder) == ("36 -1 -0.5", 1)


def test_without_a_writable_cache(folder):
    out, err = start(folder, cache="main.py/cache").communicate()
    assert out == "22 -1 -0.5\n"
    assert "RANGEWISE_CACHE_DIR" in err
