"""Independent random streams from one seed."""

import numpy as np

from motifmir.errors import require


def stream(seed: int, *key: int) -> np.random.Generator:
    """The generator named by `key`, such as a chain's index.

    It depends on nothing else, so results do not change with the threads or jobs that run it.
    """
    require(seed >= 0, "--seed must not be negative.")
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
