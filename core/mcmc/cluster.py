"""A Dask cluster as an executor. Dask is optional, and is imported only here."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import Any

from motifmir.errors import MotifmirError, SettingsError, require
from motifmir.mcmc.packing import program_digest

#: In place of Dask's defaults, not of the user's configuration. Our data travels in a task.
_DEFAULTS = {
    "distributed": {
        "comm": {"timeouts": {"connect": "10s"}},
        "admin": {"large-graph-warning-threshold": "1TB"},
    }
}


@contextlib.contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure, which is told here in one sentence."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


def _connect(address: str) -> Any:
    # Given no address, Dask would start a cluster here.
    require(bool(address), "--dask needs the address of a scheduler.")
    try:
        import dask
        from distributed import Client
    except ModuleNotFoundError:
        raise MotifmirError("--dask needs Dask: install motifmir[dask], or distributed.") from None
    dask.config.update_defaults(_DEFAULTS)
    try:
        return Client(address, set_as_default=False)
    except (ValueError, TypeError, RuntimeError) as error:
        raise SettingsError(f"--dask {address} cannot be used: {error}") from None
    except OSError:
        raise MotifmirError(f"No Dask scheduler answers at {address}.") from None


def _count_workers(client: Any) -> int:
    """By trying our code on each: a worker that cannot read a task dies, and the run would wait."""
    try:
        client.run_on_scheduler(program_digest)
        return len(client.run(program_digest))
    except Exception as error:  # Dask passes on a worker's errors without their type
        raise MotifmirError(
            f"The cluster's scheduler and workers must all be able to run motifmir: {error}"
        ) from None


@contextlib.contextmanager
def dask_executor(address: str, tell: Callable[[str], None]) -> Iterator[Executor]:
    """Connect to the scheduler at `address`, and turn the cluster's failures into sentences."""
    with _without_logs(), _connect(address) as client:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        if not _count_workers(client):
            tell("The cluster has no workers yet; the chains will wait for one.")
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise MotifmirError(
                "Every worker that took up a chain died; they may need more memory."
            ) from None
        except Exception as error:
            if isinstance(error, CommClosedError) or client.status != "running":
                raise MotifmirError(f"The Dask scheduler at {address} was lost.") from None
            raise
