"""Summarising chains: lining their draws up with one mode, and asking whether they agree."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel
from motifmir.mcmc.diagnostics import effective_size, rhat
from motifmir.motifs.chain import Draws
from motifmir.motifs.likeness import overlap_sums
from motifmir.motifs.model import Model
from motifmir.motifs.windows import Floats, Integers

#: A draw that correlates less than this with the mode has wandered to something else.
IN_MODE = 0.7
#: End columns with fewer bits than this are trimmed from the motif that is reported.
LEAST_BITS = 0.1
RHAT_LIMIT, SPREAD_LIMIT, FEWEST_DRAWS = 1.1, 0.05, 20


class Agreement(NamedTuple):
    agree: bool
    rhat: float  # the larger of the log posterior's and the number of sites'
    effective_size: float  # the smaller of the two
    spread: float  # the most that any chain's mean matrix entry differs from the pooled one
    presence: float  # the share of draws that hold this motif


@dataclass(frozen=True)
class Pool:
    """The kept draws of all chains. Column c of the motif is column c + offset of a draw."""

    chains: Integers
    counts: Floats
    covered: Floats
    widths: Integers
    sites: Integers
    offsets: Integers
    width: int
    presence: float = 1.0

    def select(self, chosen: Integers) -> Pool:
        arrays = {name: v[chosen] for name, v in vars(self).items() if isinstance(v, np.ndarray)}
        return replace(self, **arrays)  # type: ignore[arg-type]

    def aligned_counts(self) -> Floats:
        """[draw, column, letter] in the motif's frame; NaN where a draw lacks the column."""
        columns = np.arange(self.width) + self.offsets[:, None]
        held = (columns >= 0) & (columns < self.widths[:, None])
        counts = self.counts[np.arange(len(columns))[:, None], np.where(held, columns, 0)]
        return np.where(held[:, :, None], counts, np.nan)


def _shares(counts: Floats, model: Model) -> Floats:
    """Posterior mean columns from aligned counts, or a draw of them from gamma variates."""
    if model.palindrome:
        counts = counts + counts[:, ::-1, ::-1]
    return counts / counts.sum(axis=2, keepdims=True)


def _mean_where_held(values: Floats) -> Floats:
    return np.nansum(values, axis=0) / np.maximum((~np.isnan(values)).sum(axis=0), 1)


def mean_matrix(pool: Pool, model: Model) -> Floats:
    return _mean_where_held(_shares(pool.aligned_counts() + model.prior, model))


def intervals(pool: Pool, model: Model, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The central 95% posterior interval of each matrix entry."""
    counts = pool.aligned_counts()[np.linspace(0, len(pool.chains) - 1, 1000).astype(int)]
    drawn = np.sort(_shares(rng.standard_gamma(counts + model.prior) + 1e-300, model), axis=0)
    last = (~np.isnan(drawn)).sum(axis=0, keepdims=True) - 1
    lower, upper = (
        np.take_along_axis(drawn, (q * last).round().astype(int), 0) for q in (0.025, 0.975)
    )
    return lower[0], upper[0]


@inplace_kernel
def _align(
    mode: Floats, matrices: Floats, widths: Integers, offsets: Integers, fits: Floats
) -> None:
    whole = overlap_sums(mode, mode, int64(0))[0]
    for draw, width in enumerate(widths):
        for offset in range(-(len(mode) // 2), width - len(mode) // 2):
            product, _, theirs = overlap_sums(mode, matrices[draw, :width], offset)
            fit = product / math.sqrt(whole * theirs + 1e-12)
            if fit > fits[draw]:
                fits[draw], offsets[draw] = fit, offset


def _trimmed(pool: Pool, model: Model) -> Pool:
    matrix = mean_matrix(pool, model)
    bits = (matrix * np.log2(matrix * (model.totals + 1).sum() / (model.totals + 1))).sum(axis=1)
    first, stop, step = 0, pool.width, 1 + model.palindrome
    while stop - first - step >= model.min_width and min(bits[first], bits[stop - 1]) < LEAST_BITS:
        left = bits[first] < bits[stop - 1]
        first, stop = (
            first + int(left or model.palindrome),
            stop - int(not left or model.palindrome),
        )
    return _reframed(pool, first, stop - first)


def _reframed(pool: Pool, first: int, width: int) -> Pool:
    return replace(pool, offsets=pool.offsets + first, width=width)


def pool_draws(chains: list[Draws], burn_in: int) -> Pool:
    """Every draw after burn-in, as it stands."""
    late = [draws.kept >= min(burn_in, draws.kept[-1]) for draws in chains]
    pairs = list(zip(chains, late, strict=True))
    trace = np.concatenate([d.trace[d.kept[keep].astype(int)] for d, keep in pairs]).astype(
        np.int64
    )
    return Pool(
        np.repeat(np.arange(len(chains)), [keep.sum() for keep in late]),
        np.concatenate([draws.counts[keep] for draws, keep in pairs]),
        np.concatenate([draws.covered[keep] for draws, keep in pairs]),
        trace[:, 2].copy(),
        trace[:, 1].copy(),
        np.zeros(len(trace), np.int64),
        int(trace[0, 2]),
    )


def stand_in(mode: Floats, sites: float, model: Model) -> Pool:
    """The mode itself as the only draw, with no presence, for when the chains all left it."""
    counts = np.zeros((1, model.max_width, mode.shape[1]))
    counts[0, : len(mode)] = mode * sites
    zero = np.zeros(1, np.int64)
    covered = counts.sum(axis=1)
    return Pool(zero, counts, covered, zero + len(mode), zero + round(sites), zero, len(mode), 0.0)


def in_mode(pool: Pool, mode: Floats, sites: float, model: Model, keep_frame: bool) -> Pool:
    """The draws that hold this motif: in its own frame, or in their commonest, trimmed."""
    offsets, fits = np.zeros(len(pool.chains), np.int64), np.zeros(len(pool.chains))
    matrices = pool.counts + model.prior
    _align(mode, matrices / matrices.sum(axis=2, keepdims=True), pool.widths, offsets, fits)
    held = np.flatnonzero((fits >= IN_MODE) & (pool.sites > 0))
    if not len(held):
        return stand_in(mode, sites, model)
    pool = replace(pool, offsets=offsets, presence=len(held) / len(fits)).select(held)
    if keep_frame:
        return pool
    frames = Counter(zip(pool.offsets.tolist(), pool.widths.tolist(), strict=True))
    offset, width = frames.most_common(1)[0][0]
    return _trimmed(_reframed(pool, -offset, width), model)


def agreement(chains: list[Draws], burn_in: int, pool: Pool, model: Model) -> Agreement:
    """Chains agree when they hold the motif, and R-hat or their matrices cannot tell them apart.

    On a large input the posterior is so narrow that R-hat flags differences of no consequence.
    """
    traces = np.array([draws.trace[burn_in:, :2] for draws in chains]).transpose(2, 0, 1)
    worst, size = max(map(rhat, traces)), min(map(effective_size, traces))
    shares = _shares(pool.aligned_counts() + model.prior, model)
    pooled = _mean_where_held(shares)
    spread = 0.0
    for chain in range(len(chains)):
        own = shares[pool.chains == chain]
        gaps = np.abs(_mean_where_held(own - pooled))
        spread = max(spread, float(gaps.max()) if len(own) else 1.0)
    alike = worst <= RHAT_LIMIT or (spread <= SPREAD_LIMIT and len(chains) > 1)
    enough = traces.shape[2] >= FEWEST_DRAWS
    return Agreement(alike and enough and pool.presence >= 0.5, worst, size, spread, pool.presence)
