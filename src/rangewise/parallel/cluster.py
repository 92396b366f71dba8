"""A Dask cluster as a plain `Executor`."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any
from uuid import uuid4

from rangewise.errors import RangewiseError
from rangewise.version import __version__

_CONNECT_SECONDS = 10
_INSTALL = "install rangewise with its dask extra: pip install 'rangewise[dask]'"


class _Cluster(Executor):
    """Hands out Dask's own futures. Those of `Client.get_executor` can wait for ever when the scheduler is lost."""

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        # Wrapped and named, so that Dask neither searches nor hashes the arguments.
        return self._client.submit(partial(fn, *args, **kwargs), key=f"rangewise-{uuid4().hex}")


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
    try:
        _check_workers(client, address)
        yield _Cluster(client)
    except KilledWorker:
        raise RangewiseError(f"one task killed several workers at {address}; they may be short of memory") from None
    except Exception as error:
        if isinstance(error, CancelledError | CommClosedError) or client.status != "running":
            raise RangewiseError(f"lost the Dask scheduler at {address}") from None
        raise
    finally:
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


def _check_workers(client: Any, address: str) -> None:
    if not client.nthreads():
        logging.getLogger("rangewise").info(f"The scheduler at {address} has no workers yet. Waiting for one.")
        client.wait_for_workers(1)

    def installed_version() -> str | None:  # nested, so that it is sent whole and runs where rangewise is missing
        try:
            return str(import_module("rangewise").__version__)
        except ImportError:
            return None

    for worker, version in client.run(installed_version, on_error="ignore").items():
        if version != __version__:
            found = f"rangewise {version}" if version else "no rangewise"
            raise RangewiseError(
                f"the worker at {worker} has {found}, and needs {__version__} to give the same answers"
            )
