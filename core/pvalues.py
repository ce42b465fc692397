"""Exact tests and corrections, written out because scipy.stats takes a second to import."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SMALLEST = 1e-300


def hypergeometric_tail(overlaps: Integers, sizes: Integers, drawn: int, universe: int) -> Floats:
    """For each set, the chance that `drawn` items of the universe overlap it as much or more."""
    log_factorial = np.array([math.lgamma(n + 1) for n in range(universe + 1)])

    def log_choose(n: Integers | int, k: Integers | int) -> Floats:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    tails = np.ones(len(sizes))
    for size in np.unique(sizes[overlaps > 0]).tolist():
        least = max(0, size + drawn - universe)
        counts = np.arange(least, min(size, drawn) + 1)
        log_ways = log_choose(size, counts) + log_choose(universe - size, drawn - counts)
        chances = np.exp(log_ways - log_choose(universe, drawn))
        chosen = (sizes == size) & (overlaps > least)
        tails[chosen] = np.cumsum(chances[::-1])[::-1][overlaps[chosen] - least]
    return np.clip(tails, SMALLEST, 1.0)


def false_discovery_rates(pvalues: Floats, ranks: Integers, tests: int) -> Floats:
    """Benjamini and Hochberg's q-values for ascending `pvalues`, of `ranks` among `tests`."""
    return np.minimum(np.minimum.accumulate((pvalues * tests / ranks)[::-1])[::-1], 1.0)
