"""The default model's noise: hidden factors, gene variances, and how far chance can go.

These are estimated from what short pilot runs leave unexplained, and then held fixed (empirical
Bayes), so that all chains sample one posterior and need only cross-products.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma, polygamma

from motifmir.cohort.records import Cohort
from motifmir.groupmir.candidates import (
    default_weights,
    make_proposals,
    seed_families,
    target_correlation,
)
from motifmir.groupmir.default_model import NO_SITE
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.starts import STRONG_SHIFT
from motifmir.groupmir.state import Model, State

PLAIN_PILOTS, FACTOR_PILOTS = 4, 2
#: Plain pilots go on if the first fits best, or leaves at most this share of the structure.
MOST_LEFT = 0.9
REFINEMENTS = 3
MIN_GENES = 3
MAX_NOISE_DOF = 200.0
#: How far above the largest eigenvalue of pure noise a hidden factor stands.
FACTOR_MARGIN = 1.15
#: The error in a miRNA's profile, as a measure of its activity, relative to an average direction.
PROFILE_ERROR = 1.5
#: Extra log evidence asked of a miRNA for each unit by which chance inflates its targets' mean.
DOUBT_PER_INFLATION = 2.0

#: Runs a short pilot chain of a model, on from a state or afresh, and returns its last state.
Pilot = Callable[[Model, State | None], State]


class Noise(NamedTuple):
    """Gene i's noise is σ_i (its mean profile + a normal vector with this eigensystem)."""

    offsets: Floats  # genes × samples: σ_i times the mean profile
    axes: Floats
    variances: Floats
    factors: int

    @property
    def whitening(self) -> Floats:
        return self.axes / np.sqrt(self.variances)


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
        spread = gene_spread((residuals - noise.offsets) @ noise.whitening)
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


def _alpha_unit(families: int) -> float:
    """The α at which this buffet expects as many groups as the ordinary one does at α = 1."""
    earlier = np.arange(families)
    return float(np.sum(1 / (1 + earlier)) / np.sum(families / (families + earlier)))


class Calibration:
    """Builds the default model for expression whose columns are independent contrasts."""

    def __init__(self, cohort: Cohort, mrna: Floats, mirna: Floats, alpha: float | None) -> None:
        self.mrna, self.mirna, self.alpha = mrna, mirna, alpha
        self.classes = gene_classes(cohort)
        self.weights = default_weights(cohort)
        self.correlation = target_correlation(cohort)
        self.family = seed_families(self.correlation)

    def fit(self, pilot: Pilot) -> tuple[Model, int]:
        """The model, and its number of hidden factors."""
        # Strong groups look like factors until they are fitted, and factors make false groups until
        # they are allowed for. So there are pilots with factors and without, and the better wins.
        fit = self._refit(self.mrna, pilot, None, plain=False)
        for _ in range(FACTOR_PILOTS - 1):
            fit = self._refit(fit[0], pilot, fit[1], plain=False)
        plain = self._refit(self.mrna, pilot, None, plain=True)
        explains = self._structure(plain[0]) <= MOST_LEFT * self._structure(self.mrna)
        if explains or self._merit(*plain) > self._merit(*fit):
            for _ in range(PLAIN_PILOTS - 1):
                plain = self._refit(plain[0], pilot, plain[1], plain=True)
            fit = max(fit, plain, key=lambda either: self._merit(*either))
        residuals = fit[0]
        noise = estimate_noise(residuals, self.classes)
        return self._model(residuals, noise, doubting=True)[0], noise.factors

    def _merit(self, residuals: Floats, state: State) -> float:
        """Roughly the log joint probability of a pilot's groups and of what they leave."""
        noise = estimate_noise(residuals, self.classes)
        genes, samples = residuals.shape
        spread = gene_spread((residuals - noise.offsets) @ noise.whitening)
        total = -samples * np.log(spread).sum() - genes * np.log(noise.variances).sum() / 2
        for slot in np.flatnonzero(state.active):
            members = state.genes[slot, : state.gene_count[slot]]
            weights = self.weights[state.mirnas[slot, : state.mirna_count[slot]]]
            log_odds = state.openness[slot] + NO_SITE * (weights <= NO_SITE).sum(axis=0)
            total += log_odds[members].sum() - np.logaddexp(0, log_odds).sum()
            total -= (len(weights) + 1) * np.log(len(self.weights))
        return float(total)

    def _structure(self, residuals: Floats) -> float:
        """The share of the variance that hidden factors would take."""
        noise = _noise_given(gene_spread(residuals), residuals, self.classes)
        return 1 - noise.variances[-1] if noise.factors else 0.0

    def _refit(
        self, residuals: Floats, pilot: Pilot, start: State | None, plain: bool
    ) -> tuple[Floats, State]:
        """What a pilot run leaves of the expression, when `residuals` describe the noise.

        Plain noise has no factors, no mean profile and one variance: nothing that can hide a group.
        """
        samples = residuals.shape[1]
        if plain:
            noise = Noise(np.zeros_like(residuals), np.eye(samples), np.ones(samples), 0)
        else:
            noise = estimate_noise(residuals, self.classes)
        model, unit = self._model(residuals, noise, doubting=False)
        state = pilot(model._replace(noise_dof=MAX_NOISE_DOF) if plain else model, start)
        profiles = model.mirna * (unit * np.sqrt(noise.variances)) @ noise.axes.T
        left = self.mrna.copy()
        # A weak group of very many genes cannot be told from the mean profile, and stays in it.
        vague = (state.gene_count > len(left) / 5) & (state.shift < STRONG_SHIFT)
        for slot in np.flatnonzero(state.active & ~vague):
            genes = state.genes[slot, : state.gene_count[slot]]
            mirnas = state.mirnas[slot, : state.mirna_count[slot]]
            repression = state.effect[slot] * profiles[mirnas].sum(axis=0)
            left[genes] += np.outer(state.sensitivity[genes] / state.gene_scale[genes], repression)
        return left, state

    def _model(self, residuals: Floats, noise: Noise, doubting: bool) -> tuple[Model, float]:
        """The model in whitened coordinates, and the typical σ that was divided out."""
        residuals = (residuals - noise.offsets) @ noise.whitening
        dof, variance = variance_prior(residuals)
        mrna = (self.mrna - noise.offsets) @ (noise.whitening / np.sqrt(variance))
        # Whitening alone would trust a profile most where it is mostly error of measurement. This
        # is the activity expected given the profile, if activities vary as genes do.
        gain = np.sqrt(noise.variances) * (1 + PROFILE_ERROR) / (noise.variances + PROFILE_ERROR)
        mirna = self.mirna @ noise.axes * gain
        directions = mirna / np.linalg.norm(mirna, axis=1, keepdims=True)
        pooled = self._pool_targets(mrna / gene_spread(mrna))
        evidence = np.clip(-np.sum(pooled * directions, axis=1), 0, 3.5)
        doubt = np.zeros(len(mirna))
        if doubting:
            chance = self._pool_targets(residuals / gene_spread(residuals))
            chance -= directions * np.sum(chance * directions, axis=1, keepdims=True)
            inflation = chance**2 @ gain**2 / ((1 - directions**2) @ gain**2)
            doubt = DOUBT_PER_INFLATION * np.maximum(inflation - 1, 0)
        family_size = np.bincount(self.family).astype(np.int32)
        promise = (1 + np.exp(evidence**2 / 2)) / np.sqrt(family_size[self.family])
        promise[~pooled.any(axis=1)] = 1e-3  # no targets
        model = Model(
            published=False,
            mirna=mirna,
            gram=mirna @ mirna.T,
            weights=self.weights,
            proposals=make_proposals(self.correlation, promise),
            cross=(-mirna).astype(np.float32) @ mrna.astype(np.float32).T,
            gene_squares=np.sum(mrna**2, axis=1),
            noise_dof=dof,
            family=self.family,
            family_size=family_size,
            doubt=doubt,
            min_genes=MIN_GENES,
            fixed_alpha=(self.alpha or 0) * _alpha_unit(len(family_size)),
        )
        return model, float(np.sqrt(variance))

    def _pool_targets(self, standard: Floats) -> Floats:
        """miRNAs × samples: a weighted sum over each one's targets, with variance 1 by chance."""
        pooled = np.zeros_like(self.mirna)
        for mirna, weights in enumerate(self.weights):
            if len(targets := np.flatnonzero(weights > NO_SITE)):
                share = 1 / (1 + np.exp(-weights[targets]))
                pooled[mirna] = share @ standard[targets] / np.linalg.norm(share)
        return pooled
