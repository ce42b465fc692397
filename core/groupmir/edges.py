"""Edge probabilities and effects, which need no labels on the groups."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.posterior import Posterior


class EdgeEstimates(NamedTuple):
    """Every pair that shares a group in any draw, sorted by miRNA and then gene."""

    mirna: NDArray[np.int64]
    gene: NDArray[np.int64]
    probability: Floats
    error: Floats  # the standard error of `probability`, from its spread between half-chains
    effect: Floats  # the mean of r_j + ρ_j Σ s_k over the draws in which the pair shares a group
    weight: Floats  # the mean of max(1, its groups' summed shifts), with 0 for the other draws


def estimate_edges(posterior: Posterior, mirnas: int, genes: int) -> EdgeEstimates:
    members, draws = posterior.gene_matrix(genes), posterior.draw_count
    halves = min(2 * len(posterior.chains), draws)
    half_of_draw = np.arange(draws) * halves // draws
    averaging = csr_array(
        (1 / np.bincount(half_of_draw)[half_of_draw], (half_of_draw, np.arange(draws)))
    )
    group_of_entry = np.repeat(np.arange(len(posterior.effects)), posterior.mirna_counts)
    order = np.argsort(posterior.mirnas, kind="stable")
    starts = np.searchsorted(posterior.mirnas[order], np.arange(mirnas + 1))
    # Sparse products drop zeros, and the published model has no shifts.
    shifts = np.maximum(posterior.shifts, 1e-30, dtype=np.float64)
    nothing = np.zeros(0, dtype=np.int64)
    parts = [EdgeEstimates(nothing, nothing, *np.zeros((4, 0)))]
    for mirna in np.flatnonzero(np.diff(starts)):
        entries = order[starts[mirna] : starts[mirna + 1]]
        groups = group_of_entry[entries]
        in_draw, targets = posterior.draw_of_group[groups], members[groups]
        by_draw = csr_array(
            (shifts[groups], (in_draw, np.arange(len(groups)))), shape=(draws, len(groups))
        )
        held = by_draw @ targets  # draws × genes
        held.data[:] = np.maximum(held.data, 1)
        weight = held.sum(axis=0) / draws
        held.data[:] = 1
        counts = held.sum(axis=0)
        found = np.flatnonzero(counts)
        own_effect = np.zeros(draws)
        own_effect[in_draw] = posterior.mirna_effects[entries]
        potencies = posterior.potencies[entries].astype(np.float64)
        effect = posterior.effects[groups] * potencies @ targets + own_effect @ held
        spread = (averaging @ held).toarray()[:, found].std(axis=0)
        parts.append(
            EdgeEstimates(
                mirna=np.full(len(found), mirna),
                gene=found,
                probability=counts[found] / draws,
                error=spread / np.sqrt(max(halves - 1, 1)),
                effect=effect[found] / counts[found],
                weight=weight[found],
            )
        )
    return EdgeEstimates(*map(np.concatenate, zip(*parts, strict=True)))
