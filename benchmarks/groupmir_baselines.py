"""Other ways to rank candidate pairs. Each returns one score a candidate, higher being stronger."""

import warnings

import numpy as np
from scipy.special import expit, logit

from motifmir.cohort.records import Cohort
from motifmir.groupmir.numerics import Floats


def standardised(rows: Floats) -> Floats:
    return (rows - rows.mean(axis=1, keepdims=True)) / rows.std(axis=1, keepdims=True)


def anticorrelation(cohort: Cohort) -> Floats:
    products = standardised(cohort.mrna) @ standardised(cohort.mirna).T
    return -products[cohort.pair_gene, cohort.pair_mirna] / len(cohort.samples)


def pooled(cohort: Cohort) -> Floats:
    """The log sequence score, raised by the anti-correlation of the pair and of its fellows."""
    mirna, scores = cohort.pair_mirna, cohort.pair_score
    own = standardised(-standardised(cohort.mirna) @ standardised(cohort.mrna).T)
    own = own[mirna, cohort.pair_gene]
    sums, squares = (np.bincount(mirna, scores * values)[mirna] for values in (own, scores))
    return np.log(scores) + 0.2 * sums / np.sqrt(squares) + 0.1 * own


def lasso(cohort: Cohort, penalties: int = 100) -> Floats:
    """Minus the coefficients of scikit-learn's LassoCV(cv=5) of each gene on its candidates."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LassoCV

    scores = np.zeros(len(cohort.pair_gene))
    for gene in np.unique(cohort.pair_gene):
        pairs = np.flatnonzero(cohort.pair_gene == gene)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fit = LassoCV(cv=5, alphas=penalties).fit(
                cohort.mirna[cohort.pair_mirna[pairs]].T, cohort.mrna[gene]
            )
        scores[pairs] = -fit.coef_
    return scores


def genmir(cohort: Cohort, standardise: bool = False, iterations: int = 100) -> Floats:
    """GenMiR++ (Huang et al. 2007): the probability of each candidate, by variational EM.

    x_gt ~ N(μ_t − γ_t Σ_k s_gk λ_k z_kt, σ_t²), with s ~ Bernoulli(π), λ exponential with mean α,
    and γ ~ N(1, v). The factors of s, λ and γ are Bernoulli, exponential and normal.
    """
    x, z = cohort.mrna, cohort.mirna
    if standardise:
        x, z = standardised(x), standardised(z)
    targets = [cohort.pair_gene[cohort.pair_mirna == mirna] for mirna in range(len(z))]
    share, mean_strength, scale_variance = 0.5, 5e-4, 0.05
    chance = np.zeros((len(x), len(z)))
    chance[cohort.pair_gene, cohort.pair_mirna] = share
    strength = np.full(len(z), mean_strength)
    scale, scale_spread = np.ones(x.shape[1]), np.full(x.shape[1], scale_variance)
    baseline, variance = x.mean(axis=0), x.var(axis=0)
    for _ in range(iterations):
        repression, centred = chance * strength @ z, x - baseline
        weight = (scale**2 + scale_spread) / variance
        for mirna, genes in enumerate(targets):
            profile = z[mirna]
            others = repression[genes] - np.outer(chance[genes, mirna] * strength[mirna], profile)
            slope = (centred[genes] * scale / variance + others * weight) @ profile
            size = weight @ profile**2
            # An exponential factor with mean ν has the second moment 2ν².
            new = expit(logit(share) - strength[mirna] * (slope + strength[mirna] * size))
            linear, square = new @ slope + 1 / mean_strength, new.sum() * size
            root = np.sqrt(linear**2 + 8 * square)
            strength[mirna] = 2 / (linear + root) if linear > 0 else (root - linear) / (4 * square)
            chance[genes, mirna] = new
            repression[genes] = others + np.outer(new * strength[mirna], profile)
        spread = (2 * chance - chance**2).sum(axis=0) * strength**2 @ z**2
        squares, fit = (repression**2).sum(axis=0) + spread, (centred * repression).sum(axis=0)
        scale_spread = 1 / (1 / scale_variance + squares / variance)
        scale = scale_spread * (1 / scale_variance - fit / variance)
        variance = (centred**2).sum(axis=0) + 2 * scale * fit + (scale**2 + scale_spread) * squares
        variance /= len(x)
        baseline = (x + scale * repression).mean(axis=0)
        share = float(np.clip(chance.sum() / len(cohort.pair_gene), 1e-6, 1 - 1e-6))
        mean_strength = float(strength.mean())
    return chance[cohort.pair_gene, cohort.pair_mirna]
