"""Running chains, or any independent tasks, on threads. Kernels release the GIL."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, Self, TypeVar

from motifmir.mcmc.progress import Advance, ignore_progress

Item = TypeVar("Item")
Result = TypeVar("Result")

# A running kernel cannot be interrupted, so chains come up for air this often.
SECONDS_PER_BATCH = 0.1


class Chain(Protocol):
    def advance(self, sweeps: int) -> None:
        """Run more sweeps. The outcome must not depend on how they are split between calls."""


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

    def map(self, task: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """The results of `task`, in the order of `items`. Tasks must not use the pool."""
        return list(self._pool.map(task, items))

    def advance(
        self, chains: Sequence[Chain], sweeps: int, progress: Advance = ignore_progress
    ) -> None:
        """Run every chain for `sweeps` more sweeps."""
        self.map(lambda chain: self.advance_here(chain, sweeps, progress), chains)

    def advance_here(self, chain: Chain, sweeps: int, progress: Advance = ignore_progress) -> None:
        """Run one chain on the calling thread, in batches short enough to interrupt."""
        batch = 1
        while sweeps > 0 and not self._stopping.is_set():
            batch = min(batch, sweeps)
            began = time.perf_counter()
            chain.advance(batch)
            elapsed = max(time.perf_counter() - began, 1e-6)
            progress(batch)
            sweeps -= batch
            batch = max(1, min(16 * batch, int(batch * SECONDS_PER_BATCH / elapsed)))
