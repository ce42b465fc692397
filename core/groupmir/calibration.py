"""Fixing the default model's noise, and how far chance can go, before the chains start.

These are estimated from what short pilot runs leave unexplained, and then held fixed (empirical
Bayes), so that all chains sample one posterior and need only cross-products.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from motifmir.cohort.records import Cohort
from motifmir.groupmir.candidates import (
    default_weights,
    make_proposals,
    seed_families,
    target_correlation,
)
from motifmir.groupmir.default_model import NO_SITE, buffet_size
from motifmir.groupmir.faint import faint_probability, relative_abundance
from motifmir.groupmir.noise import (
    MAX_NOISE_DOF,
    Noise,
    estimate_noise,
    gene_classes,
    gene_spread,
    plain_noise,
    variance_prior,
)
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.settings import GroupMirSettings
from motifmir.groupmir.starts import STRONG_SHIFT
from motifmir.groupmir.state import Model, State

PLAIN_PILOTS, FACTOR_PILOTS = 4, 2
#: Plain pilots go on if the first fits best, or leaves at most this share of the structure.
MOST_LEFT = 0.9
MIN_GENES = 3
#: A profile with less than this share of its length left is only rounding error.
FLAT = 1e-8
#: The error in a miRNA's profile, as a measure of its activity, relative to an average direction.
PROFILE_ERROR = 3.0
#: Extra log evidence asked of a miRNA for each unit by which chance inflates its targets' mean.
DOUBT_PER_INFLATION = 2.0

#: Runs a short pilot chain of a model, on from a state or afresh, for its last state and draws.
Pilot = Callable[[Model, State | None], tuple[State, Posterior]]


class _Fit(NamedTuple):
    """What a pilot leaves of the expression, and how well its groups and that noise explain it."""

    residuals: Floats
    noise: Noise
    merit: float = -np.inf


def _alpha_unit(families: int) -> float:
    """The α at which this buffet expects as many groups as the ordinary one does at α = 1."""
    return float(np.sum(1 / np.arange(1, families + 1)) / buffet_size(families))


class Calibration:
    """Builds the default model for expression whose columns are independent contrasts."""

    def __init__(
        self, cohort: Cohort, mrna: Floats, mirna: Floats, settings: GroupMirSettings
    ) -> None:
        self.cohort, self.mrna, self.settings = cohort, mrna, settings
        self.classes = gene_classes(cohort)
        self.weights = default_weights(cohort)
        # A miRNA that covariates explain entirely would join its relatives' groups for nothing.
        least = FLAT * np.linalg.norm(cohort.mirna, axis=1, keepdims=True)
        self.flat = np.linalg.norm(mirna, axis=1, keepdims=True) < least
        self.mirna = np.where(self.flat, least, mirna)
        self.weights[self.flat[:, 0]] = NO_SITE
        self.correlation = target_correlation(cohort)
        self.family = seed_families(self.correlation)

    def fit(self, pilot: Pilot) -> tuple[Model, int]:
        """The model, and its number of hidden factors."""
        # Strong groups look like factors until they are fitted, and factors make false groups until
        # they are allowed for. So there are pilots with factors and without, and the better wins.
        merit, start = attrgetter("merit"), _Fit(self.mrna, estimate_noise(self.mrna, self.classes))
        best = max(islice(self._pilots(pilot, start, plain=False), FACTOR_PILOTS), key=merit)
        first = next(plain := self._pilots(pilot, start, plain=True))
        if first.noise.structure <= MOST_LEFT * start.noise.structure or first.merit > best.merit:
            best = max(best, first, *islice(plain, PLAIN_PILOTS - 1), key=merit)
        return self._final_model(best.residuals, best.noise), best.noise.factors

    def _pilots(self, pilot: Pilot, fit: _Fit, plain: bool) -> Iterator[_Fit]:
        """Pilot runs, each going on from the last. Plain noise has one variance for all genes."""
        state = None
        while True:
            noise = plain_noise(self.mrna) if plain else fit.noise
            model, unit = self._model(fit.residuals, noise)
            state, draws = pilot(model._replace(noise_dof=MAX_NOISE_DOF) if plain else model, state)
            profiles = model.mirna * (unit * np.sqrt(noise.variances)) @ noise.axes.T
            residuals = self.mrna + _mean_repression(state, draws, profiles)
            noise = estimate_noise(residuals, self.classes)
            fit = _Fit(residuals, noise, _noise_merit(residuals, noise) + self._group_merit(state))
            yield fit

    def _group_merit(self, state: State) -> float:
        """Roughly the log prior probability of a state's groups."""
        total = 0.0
        for slot in np.flatnonzero(state.active):
            members = state.genes[slot, : state.gene_count[slot]]
            weights = self.weights[state.mirnas[slot, : state.mirna_count[slot]]]
            log_odds = state.openness[slot] + NO_SITE * (weights <= NO_SITE).sum(axis=0)
            total += log_odds[members].sum() - np.logaddexp(0, log_odds).sum()
            total -= (len(weights) + 1) * np.log(len(self.weights))
        return float(total)

    def _model(self, residuals: Floats, noise: Noise) -> tuple[Model, float]:
        """The model in whitened coordinates, and the typical σ that was divided out."""
        dof, variance = variance_prior(noise.rescale(residuals))
        mrna = noise.whiten(self.mrna) / np.sqrt(variance)
        mirna = self.mirna @ noise.axes * _activity_gain(noise)
        pooled = self._pool_targets(_standard(mrna))
        evidence = np.clip(-np.sum(pooled * _directions(mirna), axis=1), 0, 3.5)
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
            doubt=np.zeros(len(mirna)),
            min_genes=MIN_GENES,
            fixed_alpha=(self.settings.alpha or 0) * _alpha_unit(len(family_size)),
        )
        return model, float(np.sqrt(variance))

    def _final_model(self, residuals: Floats, noise: Noise) -> Model:
        """With what pilots do without: the doubt of each miRNA, and faint repression."""
        model, _ = self._model(residuals, noise)
        directions, gain = _directions(model.mirna), _activity_gain(noise)
        chance = self._pool_targets(_standard(noise.whiten(residuals)))
        chance -= directions * np.sum(chance * directions, axis=1, keepdims=True)
        inflation = chance**2 @ gain**2 / ((1 - directions**2) @ gain**2)
        # Rows that are not to be centred are ratios, whose means are no levels.
        abundance = (
            relative_abundance(self.cohort) * self.settings.centre * (not self.cohort.ratios)
        )
        genes = _standard(noise.whiten(self.mrna))
        faint = faint_probability(self.cohort, genes, directions * ~self.flat, abundance)
        return model._replace(
            doubt=DOUBT_PER_INFLATION * np.maximum(inflation - 1, 0), faint=faint.astype(np.float32)
        )

    def _pool_targets(self, standard: Floats) -> Floats:
        """miRNAs × samples: a weighted sum over each one's targets, with variance 1 by chance."""
        pooled = np.zeros_like(self.mirna)
        for mirna, weights in enumerate(self.weights):
            if len(targets := np.flatnonzero(weights > NO_SITE)):
                share = 1 / (1 + np.exp(-weights[targets]))
                pooled[mirna] = share @ standard[targets] / np.linalg.norm(share)
        return pooled


def _standard(genes: Floats) -> Floats:
    return genes / gene_spread(genes)


def _directions(mirna: Floats) -> Floats:
    return mirna / np.linalg.norm(mirna, axis=1, keepdims=True)


def _activity_gain(noise: Noise) -> Floats:
    """From a profile to the whitened activity expected of it, if activities vary as genes do.

    Whitening alone would trust a profile most where it is mostly error of measurement.
    """
    return np.sqrt(noise.variances) * (1 + PROFILE_ERROR) / (noise.variances + PROFILE_ERROR)


def _mean_repression(state: State, draws: Posterior, profiles: Floats) -> Floats:
    """Genes × samples: what a pilot's groups take from the expression, over its draws."""
    genes = len(state.sensitivity)
    # A weak group of very many genes cannot be told from the mean profile, and stays in it.
    vague = (draws.gene_counts > genes / 5) & (draws.shifts < STRONG_SHIFT)
    of_groups = draws.mirna_matrix(len(profiles), draws.potencies) @ profiles
    of_groups *= (~vague * draws.effects / draws.draw_count)[:, None]
    scale = state.sensitivity / state.gene_scale
    return draws.gene_matrix(genes).T @ of_groups * scale[:, None]


def _noise_merit(residuals: Floats, noise: Noise) -> float:
    """The log likelihood. A factor pays for its direction as in BIC, but no more than it gains."""
    genes, samples = residuals.shape
    spread = gene_spread(noise.rescale(residuals))
    total = -samples * np.log(spread).sum() - genes * np.log(noise.variances).sum() / 2
    excess = noise.variances[: noise.factors] / noise.variances[-1]
    gains = genes * (excess - 1 - np.log(excess)) / 2
    return float(total - np.minimum(gains, samples * np.log(genes) / 2).sum())
