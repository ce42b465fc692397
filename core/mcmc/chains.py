"""Running chains, or any independent tasks, on threads. Kernels release the GIL."""

import contextlib
import math
import queue
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Protocol, Self

from motifmir.mcmc.progress import Advance, ignore_progress
lazy from motifmir.mcmc.remote import advance_remotely

# A running kernel cannot be interrupted, so chains come up for air this often.
SECONDS_PER_BATCH = 0.1
# Chains differ in speed. Taking turns, they end together, and no thread idles while one catches up.
SECONDS_PER_TURN = 0.25


class Chain(Protocol):
    """To be saved or sent away, a chain must hold only what `packing` can pack."""

    def advance(self, sweeps: int) -> None:
        """Run more sweeps. The outcome must not depend on how they are split between calls."""


class Saver(Protocol):
    due: float  # on the clock of `time.monotonic`

    def save(self) -> None:
        """Called when it is due, at a moment when no chain is changing."""


def advance_until(
    chain: Chain,
    sweeps: int,
    deadline: float,
    progress: Advance = ignore_progress,
    stopped: Callable[[], bool] = lambda: False,
) -> int:
    """Run short batches until the sweeps are done or one ends past the deadline; count them."""
    done, batch = 0, 1
    while done < sweeps and not stopped():
        batch = min(batch, sweeps - done)
        began = time.monotonic()
        chain.advance(batch)
        ended = time.monotonic()
        progress(batch)
        done += batch
        if ended >= deadline:
            break
        batch = max(1, min(16 * batch, int(batch * SECONDS_PER_BATCH / max(ended - began, 1e-6))))
    return done


class Workers:
    """A pool of threads that drops its unfinished work on an error or Ctrl-C."""

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._pool.shutdown(cancel_futures=True)

    def map[Item, Result](
        self, task: Callable[[Item], Result], items: Iterable[Item]
    ) -> list[Result]:
        """The results of `task`, in the order of `items`. Tasks must not use the pool."""
        return list(self._pool.map(task, items))

    def advance(
        self,
        chains: Sequence[Chain],
        sweeps: Sequence[int],
        progress: Advance = ignore_progress,
        executor: Executor | None = None,
        data: object = None,
        saver: Saver | None = None,
    ) -> None:
        """Run each chain for its number of sweeps, on these threads or else on `executor`.

        `data` holds the arrays that the chains only read, which need not travel with them.
        """
        left = list(sweeps)
        if executor is not None:
            advance_remotely(executor, chains, left, data, progress, saver)
            return

        waiting: queue.PriorityQueue[tuple[int, int]] = queue.PriorityQueue()
        for number, count in enumerate(left):
            if count:
                waiting.put((-count, number))

        def take_turns(due: float) -> None:
            with contextlib.suppress(queue.Empty):
                while not self._stopping.is_set():
                    _, number = waiting.get_nowait()
                    deadline = min(due, time.monotonic() + SECONDS_PER_TURN)
                    left[number] -= advance_until(
                        chains[number], left[number], deadline, progress, self._stopping.is_set
                    )
                    if left[number]:
                        waiting.put((-left[number], number))
                    if time.monotonic() >= due:
                        return

        while any(left):
            self.map(take_turns, [saver.due if saver else math.inf] * len(chains))
            if saver and time.monotonic() >= saver.due:
                saver.save()
