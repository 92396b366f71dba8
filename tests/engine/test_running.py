"""Progress, cancelling, threads, processes and the cache of compiled kernels."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import rangewise as rw

LONG = ["22+,A2s+", "55+,AT+", "*"]
EVALUATE = """
import logging, rangewise
logging.basicConfig(level=logging.INFO)
print(rangewise.evaluate([[51, 47, 43, 39, 35]])[0])
"""


@pytest.mark.parametrize("options", [{"board": "Qc Tc 4s"}, {"method": "sample"}])
def test_progress_rises_to_one_on_the_calling_thread(options):
    calls = []
    rw.equity(*LONG, progress=lambda fraction: calls.append((fraction, threading.get_ident())), **options)
    fractions, threads = zip(*calls, strict=True)
    assert len(fractions) > 3
    assert list(fractions) == sorted(fractions)
    assert (fractions[-1], set(threads)) == (1, {threading.get_ident()})


def test_an_interrupt_between_chunks_stops_the_work():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rw.equity(*LONG, method="sample", error=1e-6, progress=interrupt)  # left alone, this would take hours


def flop_equity(hand):
    return rw.equity(hand, "*", board="Qc Tc 4s", threads=2)[0].equity


def test_many_threads_at_once():
    hands = ["22+", "AK", "*", "55-99,A2s+"] * 5
    with ThreadPoolExecutor(10) as callers:
        assert list(callers.map(flop_equity, hands)) == [flop_equity(hand) for hand in hands]


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_in_a_process_forked_after_threads_have_run():
    expected, results = flop_equity("*!AA"), multiprocessing.SimpleQueue()
    child = multiprocessing.get_context("fork").Process(target=lambda: results.put(flop_equity("*!AA")), daemon=True)
    child.start()
    child.join(60)
    assert (child.exitcode, results.empty()) == (0, False)
    assert results.get() == expected


def start(code, cache):
    environment = os.environ | {"RANGEWISE_CACHE_DIR": str(cache)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, text=True, **pipes)


def test_two_first_runs_at_once_fill_a_cache_that_later_runs_use_or_mend(tmp_path):
    first_runs = [run.communicate() for run in [start(EVALUATE, tmp_path), start(EVALUATE, tmp_path)]]
    assert [out for out, _ in first_runs] == ["7462\n"] * 2
    assert any("Compiling" in err for _, err in first_runs)
    assert start(EVALUATE, tmp_path).communicate() == ("7462\n", "")
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert start(EVALUATE, tmp_path).communicate()[0] == "7462\n"


def test_without_a_writable_cache(tmp_path):
    (tmp_path / "file").touch()
    out, err = start(EVALUATE, tmp_path / "file" / "cache").communicate()
    assert out == "7462\n"
    assert "RANGEWISE_CACHE_DIR" in err


def test_heads_up_preflop_loads_no_numba(tmp_path):
    code = "import sys, rangewise as rw; rw.equity('15%', 'AK:0.5')[0].by_hand(); print('numba' in sys.modules)"
    assert start(code, tmp_path).communicate() == ("False\n", "")
