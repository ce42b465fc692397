"""What the sequence scores say: potentials, seed families, and where to look for groups."""

import numpy as np
from numpy.typing import NDArray

from motifmir.cohort.records import Cohort
from motifmir.groupmir.default_model import NO_SITE
from motifmir.groupmir.numerics import Floats, Indices
from motifmir.groupmir.state import Proposals

Weights = NDArray[np.float32]

#: miRNAs whose candidate lists correlate this well are taken for one seed family.
FAMILY_CORRELATION = 0.7
MAX_EXPECTED_PARTNERS = 8
LEAST_STRENGTH = 0.5


def site_strengths(scores: Floats) -> Floats:
    """Each candidate's strength: one half, plus half the exponential quantile of its score's rank.

    The mean is 1. Any scale of scores will do, and a few extreme ones cannot take over.
    """
    _, which, ties = np.unique(scores, return_inverse=True, return_counts=True)
    stronger = (len(scores) - np.cumsum(ties) + ties / 2) / len(scores)
    return LEAST_STRENGTH - np.log(stronger)[which] / 2


def _dense(cohort: Cohort, values: Floats | float, elsewhere: float) -> Weights:
    weights = np.full((len(cohort.mirnas), len(cohort.genes)), elsewhere, dtype=np.float32)
    weights[cohort.pair_mirna, cohort.pair_gene] = values
    return weights


def default_weights(cohort: Cohort) -> Weights:
    """A gene's prior odds of joining grow as the square of its site's strength."""
    return _dense(cohort, 2 * np.log(site_strengths(cohort.pair_score)), NO_SITE)


def paper_weights(cohort: Cohort) -> Weights:
    """The matrix C if one was given, and otherwise 2C′ − 1.8 for the candidate list C′."""
    if cohort.weights is not None:
        return np.ascontiguousarray(cohort.weights.T, dtype=np.float32)
    return _dense(cohort, 2 - 1.8, -1.8)


def target_correlation(cohort: Cohort) -> Floats:
    """How alike two miRNAs' candidate lists are; 0 for a list that is empty or holds every gene."""
    listed = _dense(cohort, 1.0, 0.0)
    both = (listed @ listed.T).astype(np.float64) / len(cohort.genes)
    share = both.diagonal()
    spread = np.sqrt(share * (1 - share))
    spread[spread == 0] = np.inf
    return (both - np.outer(share, share)) / np.outer(spread, spread)


def seed_families(correlation: Floats) -> Indices:
    """Number each miRNA's family. The miRNA with most relatives founds one, and so on."""
    related = correlation >= FAMILY_CORRELATION
    np.fill_diagonal(related, True)
    family = np.full(len(related), -1, dtype=np.int32)
    for founder in np.argsort(-related.sum(axis=1), kind="stable"):
        if family[founder] < 0:
            family[related[founder] & (family < 0)] = family.max() + 1
    return family


def make_proposals(correlation: Floats, promise: Floats) -> Proposals:
    """Anchors in proportion to `promise`, which is positive; partners by their common targets."""
    mirnas = len(promise)
    similar = np.clip(5 * (correlation - 0.15), 0.1 / mirnas, 0.85)
    partner = np.stack([0 * similar, 0.9 * (correlation >= FAMILY_CORRELATION), similar])
    partner *= 1 - np.eye(mirnas)
    expected = partner.sum(axis=2, keepdims=True)
    partner *= MAX_EXPECTED_PARTNERS / np.maximum(expected, MAX_EXPECTED_PARTNERS)
    neighbour = partner[1] + partner[2] / 2 + 1 / mirnas
    return Proposals(
        anchor=promise / promise.sum(),
        partner=partner,
        log_alone=np.log1p(-partner).sum(axis=2),
        neighbour=neighbour / neighbour.sum(axis=1, keepdims=True),
    )
