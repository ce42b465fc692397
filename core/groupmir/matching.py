"""Consensus groups: columns that are the same group in different draws and chains.

Groups have no labels, and sorting columns does not give them any. Instead a group is grown from
the miRNA that most draws use: take from each draw the column most like the mean of those taken,
and repeat. Its columns are then set aside, so no column counts twice.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.posterior import Posterior

#: A column matches when the cosines of its genes and of its miRNAs multiply to at least this.
MIN_SIMILARITY = 0.2
#: Groups in fewer of the draws are not reported.
MIN_GROUP_PROBABILITY = 0.5
#: A group may be spread over a family, so each of its miRNAs can be rarer than it is.
MIN_SEED_PROBABILITY = 0.2
REFINEMENTS = 4


class ConsensusGroup(NamedTuple):
    """Member probabilities are shares of all draws, so none exceeds the group's own."""

    probability: float
    mirnas: Floats
    genes: Floats
    effect: float


def _cosines(columns: csr_array, centre: Floats) -> Floats:
    return columns @ centre / np.sqrt(np.diff(columns.indptr) * (centre @ centre))


def _totals(matrix: csr_array, rows: NDArray[np.int64]) -> Floats:
    return np.bincount(matrix[rows].indices, minlength=matrix.shape[1]).astype(np.float64)


def consensus_groups(posterior: Posterior, mirnas: int, genes: int) -> list[ConsensusGroup]:
    """The groups, most probable first, and among equals the largest."""
    mirna_matrix, gene_matrix = posterior.mirna_matrix(mirnas), posterior.gene_matrix(genes)
    draws, draw_of = posterior.draw_count, posterior.draw_of_group
    free = np.ones(len(draw_of), dtype=bool)
    use = _totals(mirna_matrix, np.flatnonzero(free))
    groups = []
    while use.max() >= MIN_SEED_PROBABILITY * draws:
        seed = use.argmax()
        taken = np.flatnonzero(free & (mirna_matrix @ (np.arange(mirnas) == seed) > 0))
        for _ in range(REFINEMENTS):
            similarity = free * _cosines(mirna_matrix, _totals(mirna_matrix, taken))
            near = np.flatnonzero(similarity)
            similarity = similarity[near] * _cosines(gene_matrix[near], _totals(gene_matrix, taken))
            ranked = np.argsort(-similarity, kind="stable")
            ranked = ranked[similarity[ranked] >= min(MIN_SIMILARITY, similarity.max())]
            taken = near[ranked[np.unique(draw_of[near[ranked]], return_index=True)[1]]]
        free[taken] = False
        mirna_totals = _totals(mirna_matrix, taken)
        use -= mirna_totals
        if mirna_totals[seed] < MIN_SEED_PROBABILITY * draws / 2:  # its columns have no pattern
            use[seed] = 0
        if len(taken) >= MIN_GROUP_PROBABILITY * draws:
            effect = float(posterior.effects[taken].mean(dtype=np.float64))
            gene_shares = _totals(gene_matrix, taken) / draws
            groups.append(
                ConsensusGroup(len(taken) / draws, mirna_totals / draws, gene_shares, effect)
            )
    return sorted(groups, key=lambda group: (-group.probability, -group.genes.sum()))
