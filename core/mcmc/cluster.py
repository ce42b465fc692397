"""A Dask cluster as an executor. Dask is optional, and is imported only here."""

import contextlib
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor

from motifmir.errors import MotifmirError, SettingsError
from motifmir.mcmc.packing import program_digest


@contextlib.contextmanager
def dask_executor(address: str, tell: Callable[[str], None]) -> Iterator[Executor]:
    """Connect to the scheduler at `address`, with Dask's own configuration for the rest."""
    try:
        import dask
        import distributed
    except ModuleNotFoundError:
        raise MotifmirError("--dask needs Dask: pip install 'motifmir[dask]'.") from None
    # Failures are told in one sentence below. The data travels in a task, but once to each worker.
    logging.disable(logging.ERROR)
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
    dask.config.update_defaults({"distributed": {"comm": {"timeouts": {"connect": "10s"}}}})
    try:
        client = distributed.Client(address, set_as_default=False)
    except (ValueError, TypeError, RuntimeError) as error:
        raise SettingsError(f"--dask {address} cannot be used: {error}") from None
    except OSError:
        raise MotifmirError(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            client.run_on_scheduler(program_digest)
            if not client.nthreads():
                tell("The cluster has no workers yet; the chains will wait for one.")
            yield client.get_executor(pure=False)
        except ModuleNotFoundError as error:
            raise MotifmirError(
                f"Install motifmir for the cluster's scheduler and workers ({error})."
            ) from None
        except distributed.KilledWorker:
            raise MotifmirError(
                "Every worker that took up a chain died; they may need more memory."
            ) from None
        except (distributed.comm.core.CommClosedError, distributed.client.ClosedClientError):
            raise MotifmirError(f"The Dask scheduler at {address} was lost.") from None
