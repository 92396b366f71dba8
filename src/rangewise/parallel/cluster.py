"""A Dask cluster as a plain `Executor`."""

import logging
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from socket import gethostname
from typing import Any
from uuid import uuid4

from rangewise.errors import RangewiseError
from rangewise.version import __version__

_CONNECT_SECONDS, _WATCH_SECONDS = 10, 1.0
_INSTALL = "install rangewise with its dask extra: pip install 'rangewise[dask]'"


class _Cluster(Executor):
    """Hands out Dask's own futures. Those of `Client.get_executor` can wait for ever when the scheduler is lost."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        # Wrapped and named, so that Dask neither searches nor hashes the arguments.
        task = pickle.dumps(partial(fn, *args, **kwargs))
        return self._client.submit(partial(_checking_version(), task), key=f"rangewise-{uuid4().hex}")


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    """The cluster whose scheduler is at `address`, or None without one. Dask reruns the tasks of a worker that dies."""
    if address is None:
        yield None
        return
    try:
        from distributed import KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        raise RangewiseError(f"a scheduler needs Dask, so {_INSTALL}") from None

    client = _connect(address)
    # Dask would log tracebacks for what is reported below.
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    finished = threading.Event()
    try:
        threading.Thread(target=_watch_workers, args=(client, address, finished), daemon=True).start()
        _check_workers(client)
        yield _Cluster(client)
    except KilledWorker:
        raise RangewiseError(f"one task killed several workers at {address}; they may be short of memory") from None
    except Exception as error:
        if isinstance(error, ImportError) and error.name == "rangewise":
            raise RangewiseError(f"at {address}, {error}") from None
        if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
            raise RangewiseError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
        finished.set()
        client.close()
        for logger, level in levels.items():
            logger.setLevel(level)


def _connect(address: str) -> Any:
    from distributed import Client

    advice = "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
    if not address.strip():  # Dask would start a cluster of its own
        raise RangewiseError(f"the scheduler's address is empty. {advice}")
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise RangewiseError(f"no Dask scheduler answers at {address}. {advice}") from None
    except (ValueError, OverflowError):
        raise RangewiseError(f"{address!r} is not a scheduler's address. {advice}") from None


def _check_workers(client: Any) -> None:
    """Refuse at once the workers that are there already. One that joins later is refused by its first task."""
    for outcome in client.run(_checking_version(), on_error="return").values():
        if isinstance(outcome, ImportError):
            raise outcome


def _checking_version() -> Callable[..., object]:
    """A function that runs a pickled task, on a worker that has this version of rangewise.

    It is nested, so that it is sent whole, and its task is only bytes. So a scheduler needs no rangewise to pass it on,
    and a worker of another version is refused before it loads anything.
    """
    wanted = __version__

    def run(task: bytes | None = None) -> object:
        try:
            version = import_module("rangewise").__version__
        except (ImportError, AttributeError):
            version = None
        if version != wanted:
            found = f"rangewise {version}" if version else "no rangewise"
            raise ImportError(
                f"a worker on {gethostname()} has {found}, and needs {wanted} to give the same answers",
                name="rangewise",
            )
        return task and pickle.loads(task)()

    return run


def _watch_workers(client: Any, address: str, finished: threading.Event) -> None:
    """Say so whenever the scheduler has no workers, because Dask then waits in silence."""
    had_workers = True
    with suppress(Exception):  # a lost scheduler is reported by the tasks
        while not finished.is_set():
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                logging.getLogger("rangewise").warning(f"The scheduler at {address} has no workers. Waiting for one.")
            had_workers = has_workers
            finished.wait(_WATCH_SECONDS)
