"""Tables made from draws whose answer is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.groupmir.convergence import is_hopeless, judge_convergence
from motifmir.groupmir.edges import estimate_edges
from motifmir.groupmir.matching import consensus_groups
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.sweep import TRACE

MIRNAS, GENES = 4, 8
groups = st.tuples(
    st.sets(st.integers(0, MIRNAS - 1), min_size=1), st.sets(st.integers(0, GENES - 1), min_size=1)
)
draw_lists = st.lists(st.lists(groups, max_size=4), min_size=1, max_size=8)


def posterior_of(draws, chain=0):
    """One chain whose draws are lists of (miRNAs, genes); s is 1, r 0.25, ρ 1.5 and shifts 0.75."""
    columns = [column for draw in draws for column in draw]
    mirnas, genes = ([sorted(column[side]) for column in columns] for side in (0, 1))
    trace = np.zeros((1, len(draws), len(TRACE)))
    trace[0, :, TRACE.index("groups")] = [len(draw) for draw in draws]
    return Posterior(
        chains=np.array([chain]),
        trace=trace,
        group_counts=np.array([[len(draw) for draw in draws]]),
        effects=np.ones(len(columns), dtype=np.float32),
        shifts=np.full(len(columns), 0.75, dtype=np.float32),
        gene_counts=np.array([len(members) for members in genes], dtype=np.int32),
        mirna_counts=np.array([len(members) for members in mirnas], dtype=np.int32),
        genes=np.array([gene for members in genes for gene in members], dtype=np.int32),
        mirnas=np.array([mirna for members in mirnas for mirna in members], dtype=np.int32),
        mirna_effects=np.full(sum(map(len, mirnas)), 0.25, dtype=np.float32),
        potencies=np.full(sum(map(len, mirnas)), 1.5, dtype=np.float32),
        faint=np.zeros(0, dtype=np.float32),
    )


@given(draw_lists)
def test_edges_equal_a_plain_count(draws):
    shared = np.zeros((len(draws), MIRNAS, GENES))
    for counts, draw in zip(shared, draws, strict=True):
        for mirnas, genes in draw:
            counts[np.ix_(list(mirnas), list(genes))] += 1
    edges = estimate_edges(posterior_of(draws), MIRNAS, GENES)
    assert np.array_equal((edges.mirna, edges.gene), np.nonzero(shared.any(axis=0)))
    shared = shared[:, edges.mirna, edges.gene]
    assert edges.probability == pytest.approx((shared > 0).mean(axis=0))
    assert edges.effect == pytest.approx(0.25 + 1.5 * shared.sum(axis=0) / (shared > 0).sum(axis=0))
    assert edges.weight == pytest.approx(np.maximum(0.75 * shared, shared > 0).mean(axis=0))


@given(draw_lists)
def test_no_column_counts_for_two_groups(draws):
    found = consensus_groups(posterior_of(draws), MIRNAS, GENES)
    assert sum(group.probability for group in found) <= np.mean([len(d) for d in draws]) + 1e-9
    for group in found:
        assert max(group.genes.max(), group.mirnas.max()) <= group.probability <= 1


def test_groups_are_matched_whatever_their_order_and_though_they_share_a_mirna():
    steady, wavering = ({0, 1}, {0, 1, 2, 3}), ({0}, {0, 1, 2})
    second, rare = ({0, 2}, {4, 5, 6}), ({3}, {7})
    draws = [[steady, second], [second, wavering], [rare, steady], [second, steady]] * 5
    first, other = consensus_groups(posterior_of(draws), MIRNAS, GENES)
    assert (first.probability, other.probability) == (1, 0.75)
    assert first.mirnas.tolist() == [1, 0.75, 0, 0]
    assert first.genes.tolist() == [1, 1, 1, 0.75, 0, 0, 0, 0]
    assert other.genes.tolist() == [0, 0, 0, 0, 0.75, 0.75, 0.75, 0]


@pytest.mark.parametrize(("mirna", "agree"), [(0, True), (1, False)])
def test_chains_with_equal_traces_must_also_agree_on_edges(mirna, agree):
    chains = [posterior_of([[({own}, {0, 1})]] * 20, chain) for chain, own in enumerate((0, mirna))]
    posterior = Posterior.join(chains)
    verdict = judge_convergence(posterior, estimate_edges(posterior, MIRNAS, GENES))
    assert max(verdict["rhat"].values()) == 1
    assert verdict["converged"] == agree
    assert is_hopeless(estimate_edges(posterior, MIRNAS, GENES)) != agree


@pytest.mark.parametrize(("sweeps", "agree"), [(40, True), (400, False)])
def test_one_chain_may_hold_another_group_briefly_but_not_for_long(sweeps, agree):
    whole, halves = [({0}, {0, 1})], [({0}, {0}), ({0}, {1})]
    stray = posterior_of([halves] * sweeps + [whole] * (400 - sweeps))
    posterior = Posterior.join([stray, *(posterior_of([whole] * 400, i) for i in (1, 2, 3))])
    verdict = judge_convergence(posterior, estimate_edges(posterior, MIRNAS, GENES))
    assert verdict["rhat"]["groups"] > 1.05
    assert verdict["converged"] == agree
