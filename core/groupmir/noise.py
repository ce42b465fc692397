"""Describing residuals as noise: mean profiles, each gene's variance, and hidden factors."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma, polygamma

from motifmir.cohort.records import Cohort
from motifmir.groupmir.numerics import Floats

REFINEMENTS = 3
MAX_NOISE_DOF = 200.0
#: How far above the largest eigenvalue of pure noise a hidden factor stands.
FACTOR_MARGIN = 1.15


class Noise(NamedTuple):
    """Gene i's noise is σ_i (its mean profile + a normal vector with this eigensystem)."""

    offsets: Floats  # genes × samples: σ_i times the mean profile
    axes: Floats
    variances: Floats
    factors: int

    @property
    def structure(self) -> float:
        """The share of the variance that the hidden factors take."""
        return 1 - self.variances[-1] if self.factors else 0.0

    def whiten(self, rows: Floats) -> Floats:
        return (rows - self.offsets) @ (self.axes / np.sqrt(self.variances))

    def rescale(self, rows: Floats) -> Floats:
        """`whiten` but for a rotation: far cheaper, and enough where only lengths matter."""
        axes, scales = self.axes[:, : self.factors], 1 / np.sqrt(self.variances)
        rows = (rows - self.offsets) * scales[-1]
        return rows + (rows @ axes) * (scales[: self.factors] / scales[-1] - 1) @ axes.T


def variance_prior(residuals: Floats) -> tuple[float, float]:
    """(ν, s²) of the genes' variances, scaled inverse χ², by the moments of their logarithms."""
    half = residuals.shape[1] / 2
    variances = np.mean(residuals**2, axis=1)
    logs = np.log(np.maximum(variances, 1e-6 * variances.mean()))
    excess = logs.var() - polygamma(1, half)
    dof = 2 / max(excess, 2 / MAX_NOISE_DOF) + 1  # trigamma(ν/2) is close to 2/(ν − 1)
    bias = digamma(half) - np.log(half) - digamma(dof / 2) + np.log(dof / 2)
    return float(dof), float(np.exp(logs.mean() - bias))


def gene_spread(residuals: Floats) -> Floats:
    """Each gene's standard deviation, shrunk towards the others', as a column."""
    dof, typical = variance_prior(residuals)
    squares = np.sum(residuals**2, axis=1, keepdims=True)
    return np.sqrt((squares + dof * typical) / (residuals.shape[1] + dof))


def count_factors(eigenvalues: Floats, genes: int) -> int:
    """How many of the falling eigenvalues pass the Marchenko-Pastur edge of those after them."""
    left = np.arange(len(eigenvalues), 0, -1)
    rest = np.cumsum(eigenvalues[::-1])[::-1] / left
    edge = FACTOR_MARGIN * rest * (1 + np.sqrt(left / genes)) ** 2
    # With no more genes than samples, the last directions are empty and everything would pass.
    return min(int(np.argmin(eigenvalues > edge)), genes // 4)


def estimate_noise(residuals: Floats, classes: list[NDArray[np.bool_]]) -> Noise:
    """A gene's σ is its spread with the factors whitened away, so the two are refined in turn."""
    noise = _noise_given(gene_spread(residuals), residuals, classes)
    for _ in range(REFINEMENTS if noise.factors else 0):
        spread = gene_spread(noise.rescale(residuals))
        noise = _noise_given(spread, residuals, classes)
    return noise


def _noise_given(spread: Floats, residuals: Floats, classes: list[NDArray[np.bool_]]) -> Noise:
    standard, offsets = residuals / spread, np.zeros_like(residuals)
    for members in classes:
        offsets[members] = standard[members].mean(axis=0)
    standard -= offsets
    eigenvalues, axes = np.linalg.eigh(standard.T @ standard)
    variances = eigenvalues[::-1] / eigenvalues.mean()
    count = count_factors(variances, len(residuals))
    variances[count:] = max(variances[count:].mean(), 1e-3)
    offsets *= spread
    return Noise(offsets, axes[:, ::-1], variances, count)


def plain_noise(like: Floats) -> Noise:
    """No factors and no mean profile: nothing that can hide a group."""
    samples = like.shape[1]
    return Noise(np.zeros_like(like), np.eye(samples), np.ones(samples), 0)


def gene_classes(cohort: Cohort) -> list[NDArray[np.bool_]]:
    """Sets of genes that each get a mean profile, against which targets are judged.

    Genes with no site at all differ from the rest in more than that, so they are set apart, unless
    the rest are largely one miRNA's targets. A few genes have no mean but their own signal.
    """
    targetable = np.bincount(cohort.pair_gene, minlength=len(cohort.genes)) > 0
    classes = [np.ones_like(targetable)]
    if 2 * np.bincount(cohort.pair_mirna).max(initial=0) < targetable.sum():
        classes += [targetable, ~targetable]
    return [members for members in classes if members.sum() >= 30]
