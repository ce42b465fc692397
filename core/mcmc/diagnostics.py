"""Rank-normalised split R-hat and bulk effective sample size (Vehtari et al. 2021).

Written out because arviz-stats, which the tests compare with, takes longer to import than a small
run takes. Both functions take one row of draws for each chain.
"""

import math
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

MIN_DRAWS = 4


def _halves(draws: ArrayLike) -> NDArray[np.float64]:
    chains = np.atleast_2d(np.asarray(draws, dtype=np.float64))
    half = chains.shape[1] // 2
    return np.vstack([chains[:, :half], chains[:, chains.shape[1] - half :]])


def _normal_scores(chains: NDArray[np.float64]) -> NDArray[np.float64]:
    _, which, ties = np.unique(chains, return_inverse=True, return_counts=True)
    ranks = np.cumsum(ties) - (ties - 1) / 2
    quantiles = ((ranks - 3 / 8) / (chains.size + 1 / 4)).tolist()
    return np.array(list(map(NormalDist().inv_cdf, quantiles)))[which].reshape(chains.shape)


def _plain_rhat(chains: NDArray[np.float64]) -> float:
    if np.ptp(chains, axis=1).max() == 0:
        return 1.0 if np.ptp(chains) == 0 else math.inf
    length = chains.shape[1]
    within = chains.var(axis=1, ddof=1).mean()
    return math.sqrt((length - 1) / length + chains.mean(axis=1).var(ddof=1) / within)


def rhat(draws: ArrayLike) -> float:
    """Near 1 when chains agree; 1 for a constant trace, and infinite for too few draws."""
    chains = _halves(draws)
    if chains.shape[1] < MIN_DRAWS // 2:
        return math.inf
    folded = np.abs(chains - np.median(chains))
    return max(_plain_rhat(_normal_scores(chains)), _plain_rhat(_normal_scores(folded)))


def effective_size(draws: ArrayLike) -> float:
    """How many independent draws the chains are worth; all of them for a constant trace."""
    chains = _halves(draws)
    length = chains.shape[1]
    if length < MIN_DRAWS // 2 or np.ptp(chains) == 0:
        return float(chains.size)
    chains = _normal_scores(chains)
    means = chains.mean(axis=1, keepdims=True)
    power = np.abs(np.fft.rfft(chains - means, 2 * length)) ** 2
    covariance = np.fft.irfft(power)[:, :length].mean(axis=0) / length
    within = covariance[0] * length / (length - 1)
    correlation = 1 - (within - covariance) / (covariance[0] + means.var(ddof=1))
    correlation[0] = 1
    # Geyer's rule: sums of neighbouring lags are positive and fall; the rest is noise.
    pairs = correlation[: length // 2 * 2].reshape(-1, 2).sum(axis=1)
    autocorrelation_time = 2 * np.minimum.accumulate(pairs).clip(min=0).sum() - 1
    return float(chains.size / max(autocorrelation_time, 1 / math.log10(chains.size)))
