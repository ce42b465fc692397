"""Repression too faint to make a group: the probability that each candidate site works.

Each miRNA has a share of working sites, likely to be larger if it is abundant. A working site moves
its gene by δ times its strength, in standard errors, with one δ for the cohort. That is small
beside a group's shift, so the chains leave it out, and the shares and δ are summed over on a grid.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import log_softmax, logsumexp, softmax

from motifmir.cohort.records import Cohort
from motifmir.groupmir.candidates import site_strengths
from motifmir.groupmir.numerics import Floats

#: δ is 0 with probability one half, and otherwise any of these, up to a fifth of the least shift.
FAINT_SHIFTS = np.linspace(0.02, 0.12, 6)
WORKING_SHARES = (np.arange(8) + 0.5) / 8
#: When δ is not 0, the log prior of a share is this, times the share, times the abundance.
ABUNDANCE_SLOPE = 3.0


def relative_abundance(cohort: Cohort) -> Floats:
    """From −1 to 1: each miRNA's mean level against the typical one; near 0 for centred rows."""
    levels = cohort.mirna.mean(axis=1)
    typical = levels[cohort.pair_mirna].sum() / max(len(cohort.pair_mirna), 1)
    return np.tanh((levels - typical) / (4 * np.median(cohort.mirna.std(axis=1))))


def faint_probability(
    cohort: Cohort, genes: Floats, directions: Floats, abundance: Floats
) -> Floats:
    """Of each candidate, from whitened `genes` of variance 1 and miRNA `directions` of length 1."""
    pairs, strength = (cohort.pair_mirna, cohort.pair_gene), site_strengths(cohort.pair_score)
    evidence = -(directions.astype(np.float32) @ genes.astype(np.float32).T)[pairs]
    # Relatives share targets and profiles. Rotating the miRNAs' samples at random would give the
    # pairs' summed evidence this variance, where independent pairs would give Σ strength².
    pooled = csr_array((strength, pairs), (len(directions), len(genes))) @ genes
    variance = np.sum((directions.T @ pooled) ** 2) / genes.shape[1]
    redundancy = max(float(variance / max(strength @ strength, 1.0)), 1.0)
    return working_probability(
        cohort.pair_mirna, strength, evidence.astype(float), abundance, redundancy
    )


def working_probability(
    mirna: NDArray[np.int64],
    strength: Floats,
    evidence: Floats,
    abundance: Floats,
    redundancy: float,
) -> Floats:
    """`evidence` is each pair's anti-correlation in standard errors.

    As witnesses to δ, `redundancy` pairs count as one.
    """

    def likelihood_ratio(shift: float) -> Floats:
        return np.exp(shift * strength * (evidence - shift * strength / 2))

    log_prior = log_softmax(ABUNDANCE_SLOPE * np.outer(WORKING_SHARES, abundance), axis=0)
    log_weights, share_posteriors = [np.log(len(FAINT_SHIFTS))], []
    for ratio in map(likelihood_ratio, FAINT_SHIFTS):
        gains = (np.log1p(share * (ratio - 1)) for share in WORKING_SHARES)
        by_share = log_prior + [np.bincount(mirna, gain, len(abundance)) for gain in gains]
        log_weights.append(logsumexp(by_share, axis=0).sum() / redundancy)
        share_posteriors.append(softmax(by_share, axis=0))
    none, *weights = softmax(log_weights)
    working = np.full(len(mirna), none * WORKING_SHARES.mean())
    for shift, weight, posterior in zip(FAINT_SHIFTS, weights, share_posteriors, strict=True):
        ratio = likelihood_ratio(shift)
        for share, chance in zip(WORKING_SHARES, weight * posterior, strict=True):
            working += chance[mirna] * share * ratio / (1 + share * (ratio - 1))
    return working
