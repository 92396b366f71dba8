"""Progress, cancelling, threads and processes."""

import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import rangewise as rw

LONG = ["22+,A2s+", "55+,AT+", "*"]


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


def test_heads_up_preflop_loads_no_numba():
    code = "import sys, rangewise as rw; rw.equity('15%', 'AK:0.5')[0].by_hand(); print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
