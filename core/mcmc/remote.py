"""Running chains on any `concurrent.futures.Executor`: other processes, or other machines.

A chain makes trips of a few seconds and comes home after each, so a lost worker costs one trip, and
there is always a whole chain here to save. The data goes only to a worker that says it lacks it.
"""

import contextlib
import hashlib
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent import futures

from threadpoolctl import threadpool_limits

from motifmir.errors import MotifmirError
from motifmir.mcmc.chains import Chain, Saver, advance_until
from motifmir.mcmc.packing import Arrays, arrays_in, pack, program_digest, unpack
from motifmir.mcmc.progress import Advance

SECONDS_PER_TRIP = 3.0
#: A worker keeps the data of this many runs.
_RUNS_KEPT = 2

#: The chain as it now stands and the sweeps that it ran, or None from a worker without the data.
Homecoming = tuple[bytes, int] | None


class _Worker:
    """What the threads of a worker's process share."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._data: dict[str, Arrays] = {}
        self._running = 0
        self._limit = contextlib.ExitStack()

    def data(self, key: str, packed: bytes | None) -> Arrays | None:
        with self._lock:
            if packed is not None and key not in self._data:
                self._data = dict([*self._data.items(), (key, unpack(packed))][-_RUNS_KEPT:])
            return self._data.get(key)

    @contextlib.contextmanager
    def one_blas_thread(self) -> Iterator[None]:
        """More would round differently. The limit is the process's, so the last out lifts it."""
        with self._lock:
            self._running += 1
            if self._running == 1:
                self._limit.enter_context(threadpool_limits(1))
        try:
            yield
        finally:
            with self._lock:
                self._running -= 1
                if self._running == 0:
                    self._limit.close()


_this_worker = _Worker()


def _trip(
    program: str, key: str, data: bytes | None, packed: bytes, sweeps: int, seconds: float
) -> Homecoming:
    if program != program_digest():
        raise MotifmirError("A worker has another version of motifmir; install this one on all.")
    if (shared := _this_worker.data(key, data)) is None:
        return None
    chain = unpack(packed, shared)
    with _this_worker.one_blas_thread():
        done = advance_until(chain, sweeps, time.monotonic() + seconds)
    return pack(chain, shared), done


def advance_remotely(
    executor: futures.Executor,
    chains: Sequence[Chain],
    left: list[int],
    data: object,
    progress: Advance,
    saver: Saver | None,
) -> None:
    """Run each chain for its `left` sweeps. `data` holds the arrays that chains only read."""
    shared = arrays_in(data)
    packed_data = pack(shared)
    key = hashlib.sha256(packed_data).hexdigest()
    away: dict[futures.Future[Homecoming], int] = {}

    def send(number: int, luggage: bytes | None = None) -> None:
        if left[number]:
            task = pack(chains[number], shared), left[number], SECONDS_PER_TRIP
            away[executor.submit(_trip, program_digest(), key, luggage, *task)] = number

    def receive(number: int, outcome: Homecoming) -> None:
        if outcome is None:
            send(number, packed_data)
            return
        packed, done = outcome
        chains[number].__dict__ = vars(unpack(packed, shared))
        left[number] -= done
        send(number)
        progress(done)

    try:
        for number in range(len(chains)):
            send(number)
        while away:
            for future in futures.wait(away, return_when=futures.FIRST_COMPLETED).done:
                receive(away.pop(future), future.result())
            if saver and away and time.monotonic() >= saver.due:
                saver.save()
    except (futures.BrokenExecutor, futures.CancelledError) as error:
        raise MotifmirError("The workers were lost before the chains had finished.") from error
    finally:
        for future in away:
            future.cancel()
