"""Tiny problems, both models' priors restated plainly, and a z-test for Markov chains."""

import itertools
import math

import numpy as np
from scipy import special, stats

from motifmir.groupmir import default_model as default
from motifmir.groupmir.candidates import make_proposals
from motifmir.groupmir.state import Model
from motifmir.groupmir.sweep import TRACE, run_sweeps

#: Of the largest of some twenty z-scores. A correct sampler passes it about once in 5,000 runs.
Z_LIMIT = 4.5


def paper_problem():
    """2 genes, 2 miRNAs, 3 samples."""
    mirna = np.array([[0.9, -0.4, 0.3], [0.5, 0.6, -0.8]])
    return Model(
        published=True,
        mirna=mirna,
        gram=mirna @ mirna.T,
        weights=np.array([[0.5, -0.75], [-0.25, 0.75]], dtype=np.float32),
        proposals=make_proposals(np.array([[1, 0.25], [0.25, 1]]), np.array([1.0, 2.0])),
        mrna=np.array([[-1.6, -0.7], [0.1, -1.1], [0.2, 0.9]]),
        gamma_priors=np.array([[6, 1], [5, 0.5], [8, 0.15], [9, 0.2]]),
        fixed_alpha=1.0,
    )


DEFAULT_MRNA = np.array([[-1.5, 0.1, 0.4], [-0.9, -1.2, 1.1], [0.6, 1.4, -4.2]])


def default_problem():
    """3 genes, 3 samples, and 3 miRNAs of which the first two are a family."""
    mirna = np.array([[0.9, -0.4, 0.3], [0.5, 0.6, -0.8], [-0.2, -0.7, 1.3]])
    correlation = np.array([[1, 0.8, 0.2], [0.8, 1, 0.25], [0.2, 0.25, 1]])
    weights = [[0.5, -0.75, default.NO_SITE], [0.5, -0.5, 1], [1.25, 0.25, default.NO_SITE]]
    return Model(
        published=False,
        mirna=mirna,
        gram=mirna @ mirna.T,
        weights=np.array(weights, dtype=np.float32),
        proposals=make_proposals(correlation, np.array([1.0, 2.0, 3.0])),
        cross=(-mirna @ DEFAULT_MRNA.T).astype(np.float32),
        gene_squares=np.sum(DEFAULT_MRNA**2, axis=1),
        noise_dof=8.0,
        family=np.array([0, 0, 1], dtype=np.int32),
        family_size=np.array([2, 1], dtype=np.int32),
        doubt=np.array([0, 0.5, 0.25]),
        min_genes=1,
    )


def subsets(size):
    return [np.array(bits) for bits in itertools.product([False, True], repeat=size)][1:]


def default_mirna_rate(mirnas):
    """The rate of a set of `default_problem`'s miRNAs at α = 1, before doubt."""
    families = int(mirnas[:2].any()) + int(mirnas[2])
    within_family = [1, 1 / 8, 3 / 4][mirnas[:2].sum()]
    return 2 * special.beta(families, 4 - families) * within_family


def default_potentials(model, mirnas):
    weights = model.weights[mirnas].astype(float)
    return np.where(weights > default.NO_SITE, weights / mirnas.sum(), weights).sum(axis=0)


def default_allows(model, mirnas, genes):
    with_sites = (model.weights[np.ix_(mirnas, genes)] > default.NO_SITE).all(axis=0).sum()
    return with_sites >= model.min_genes and with_sites > genes.sum() / 2


def default_gene_probability(model, mirnas, genes):
    """P(U | V), with θ integrated out."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(30)
    openness = default.OPENNESS_MEAN + default.OPENNESS_SD * nodes
    joins = special.expit(openness[:, None] + default_potentials(model, mirnas))
    return stats.bernoulli.pmf(genes, joins).prod(axis=1) @ weights / math.sqrt(2 * math.pi)


def columns_of(state):
    """(V, U, s) of the active columns: columns × miRNAs, columns × genes, and effects."""
    slots = np.flatnonzero(state.active)
    mirnas = np.zeros((len(slots), state.mirnas.shape[1]), dtype=bool)
    genes = np.zeros((len(slots), state.genes.shape[1]), dtype=bool)
    for row, slot in enumerate(slots):
        mirnas[row, state.mirnas[slot, : state.mirna_count[slot]]] = True
        genes[row, state.genes[slot, : state.gene_count[slot]]] = True
    return mirnas, genes, state.effect[slots]


def sweep(model, state, schedule, rng, times=1):
    trace = np.zeros((times, len(TRACE)))
    run_sweeps(model, state, schedule, False, trace, rng)
    return trace


def worst_z(chain, expected, expected_variance=0.0):
    """The largest distance of a chain's means from `expected`, in batch-means standard errors."""
    batches = np.array([batch.mean(axis=0) for batch in np.array_split(np.asarray(chain), 40)])
    # The floor is for events so rare that their error cannot be estimated.
    variance = batches.var(axis=0, ddof=1) / len(batches) + expected_variance
    return np.max(np.abs(batches.mean(axis=0) - expected) / np.sqrt(variance + 1e-6))
