"""The ordered map, on threads and on an executor."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice

import pytest

from rangewise.parallel.ordered import ordered_map


@pytest.fixture(params=["one thread", "threads", "executor", "ramp"])
def where(request):
    with ThreadPoolExecutor(3) as executor:
        yield {
            "one thread": {"threads": 1},
            "threads": {"threads": 4},
            "executor": {"executor": executor},
            "ramp": {"executor": executor, "items_per_task": 16, "ramp_up": True},
        }[request.param]


@pytest.mark.parametrize("length", [0, 1, 2, 1000])
def test_results_keep_the_order_of_the_items(where, length):
    assert list(ordered_map(str, range(length), **where)) == [str(number) for number in range(length)]


def test_a_failure_reaches_the_caller(where):
    with pytest.raises(ZeroDivisionError):
        list(ordered_map(lambda item: 1 / (item - 40), range(100), **where))


def test_endless_items_are_read_only_a_little_ahead(where):
    items = count()
    with closing(ordered_map(abs, items, **where)) as results:
        assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(items) < 1000


def test_large_items_are_not_read_far_ahead(where):
    items = count()
    with closing(ordered_map(abs, items, size_of=lambda item: 10**9, **where)) as results:
        assert list(islice(results, 3)) == [0, 1, 2]
    assert next(items) == 3


def test_the_calling_thread_works_beside_the_others():
    together = threading.Barrier(3, timeout=60)

    def meet(item):
        together.wait()
        return threading.get_ident()

    threads = set(ordered_map(meet, range(3), threads=3))
    assert len(threads) == 3
    assert threading.get_ident() in threads


def test_a_map_left_open_does_not_keep_python_from_exiting():
    code = "from rangewise.parallel.ordered import *; left = ordered_map(abs, range(10**9), 3); print(next(left))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=100).stdout == "0\n"
