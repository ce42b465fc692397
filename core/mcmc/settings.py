"""How long, and on how many chains and threads, a sampler runs. Imports no numpy."""

import os
from dataclasses import dataclass

from motifmir.errors import require

MAX_CHAINS = 256
MAX_ITERATIONS = 10_000_000
CHECKPOINT_SECONDS = 15.0


def available_threads() -> int:
    """The cores this process may use, which on a cluster are fewer than the machine has."""
    return os.process_cpu_count() or 1


@dataclass(frozen=True)
class Sampling:
    """`iterations` counts a chain's sweeps, burn-in included; None runs until chains agree."""

    seed: int = 1
    chains: int = 4
    iterations: int | None = None
    burn_in: int | None = None
    threads: int | None = None
    chain_index: int | None = None

    def __post_init__(self) -> None:
        require(self.seed >= 0, "--seed must not be negative.")
        require(1 <= self.chains <= MAX_CHAINS, f"--chains must be from 1 to {MAX_CHAINS}.")
        require(self.threads is None or self.threads >= 1, "--threads must be at least 1.")
        require(
            self.burn_in is None or 0 <= self.burn_in < MAX_ITERATIONS,
            f"--burn-in must be from 0 to {MAX_ITERATIONS - 1:,}.",
        )
        if self.iterations is not None:
            require(
                1 <= self.iterations <= MAX_ITERATIONS,
                f"--iterations must be from 1 to {MAX_ITERATIONS:,}.",
            )
            require(
                (self.burn_in or 0) < self.iterations,
                "--burn-in must be less than --iterations, which includes it.",
            )
        if self.chain_index is not None:
            require(self.iterations is not None, "--chain-index needs --iterations.")
            require(self.chain_index >= 0, "--chain-index must not be negative.")

    @property
    def chain_indices(self) -> list[int]:
        """The chains of the seed that this run holds, counted from 0."""
        return list(range(self.chains)) if self.chain_index is None else [self.chain_index]

    @property
    def thread_count(self) -> int:
        return self.threads or available_threads()
