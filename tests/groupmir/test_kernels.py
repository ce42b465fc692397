"""Cached quantities and fast formulas against plain recomputation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import special, stats

from motifmir.groupmir import default_model as default
from motifmir.groupmir import state as places
from motifmir.groupmir.chain import Chain
from motifmir.groupmir.models import build_default_model, build_paper_model, contrasts
from motifmir.groupmir.numerics import sum_softplus
from motifmir.groupmir.potencies import POTENCY_SD
from motifmir.groupmir.settings import Design, GroupMirSettings
from motifmir.groupmir.simulate import simulate_groups
from motifmir.groupmir.state import empty_state
from motifmir.groupmir.sweep import Schedule
from tests.groupmir import tiny


@given(arrays(float, st.sampled_from([1, 7, 2500]), elements=st.floats(-1e3, 1e3)))
def test_sum_softplus_is_accurate(log_odds):
    tail = np.empty_like(log_odds)
    total = sum_softplus(log_odds, tail)
    assert total == pytest.approx(np.logaddexp(0, log_odds).sum(), abs=1e-8)
    assert tail == pytest.approx(np.exp(-np.abs(log_odds).clip(max=40)), rel=2e-12, abs=0)


def simulated_paper_chain(seed):
    cohort = simulate_groups(Design(genes=60, mirnas=8, density=0.3), seed).cohort
    return Chain(build_paper_model(cohort, GroupMirSettings("paper")), np.random.default_rng(seed))


@pytest.mark.parametrize("seed", range(3))
def test_residuals_and_shared_counts_stay_current(seed):
    chain = simulated_paper_chain(seed)
    chain.plan(40, 10)
    chain.advance(50)
    model, state = chain.model, chain.state
    mirnas, genes, effects = tiny.columns_of(state)
    shared = genes.T.astype(int) @ mirnas
    coefficients = genes.T * effects @ mirnas + (shared > 0) * state.mirna_effect
    assert shared.max() > 1
    assert np.array_equal(state.shared.T, shared)
    assert (
        pytest.approx(model.mrna.T - state.baseline + coefficients @ model.mirna)
        == state.residual.T
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_search_leaves_only_groups_that_the_prior_allows(seed):
    cohort = simulate_groups(Design(density=0.2, noise=0.5), seed).cohort
    checked = []

    def pilot(model, start):
        chain = Chain(model, np.random.default_rng(seed), start)
        chain.plan(20, 1)
        chain.advance(10)  # ends with a search
        mirnas, genes, _ = tiny.columns_of(chain.state)
        assert len(np.unique(mirnas, axis=0)) == len(mirnas)
        checked.extend(map(tiny.default_allows, [model] * len(genes), mirnas, genes, strict=True))
        chain.advance(chain.left)
        return chain.state, chain.posterior(0)

    build_default_model(cohort, contrasts(cohort, True), GroupMirSettings(), pilot)
    assert len(checked) > 5 and all(checked)


def test_a_chain_does_not_depend_on_how_its_sweeps_are_split():
    whole, pieces = simulated_paper_chain(1), simulated_paper_chain(1)
    for chain, batches in ((whole, [1130]), (pieces, [1, 12, 7, 14, 1, 1000, 95])):
        chain.plan(30, 1100)
        for batch in batches:
            chain.advance(batch)
    assert np.array_equal(whole.posterior(0).trace, pieces.posterior(0).trace)
    assert np.array_equal(whole.posterior(0).genes, pieces.posterior(0).genes)


def test_the_effect_proposal_is_tuned_in_burn_in_only():
    chain = simulated_paper_chain(2)
    chain.plan(200, 300)
    chain.advance(200)
    tuned = chain.state.scalars[places.PROPOSAL_SHAPE]
    chain.advance(300)
    accepted, proposed = chain.posterior(0).trace[0, :, 3:].sum(axis=0)
    assert chain.state.scalars[places.PROPOSAL_SHAPE] == tuned
    assert 0.15 < accepted / proposed < 0.35


def plain_paper_log_posterior(model, state):
    noise, own, base, *hyper = state.scalars[places.NOISE_PRECISION : places.NOISE_SCALE + 1]
    priors = model.gamma_priors[[0, 1, 2, 2, 3, 3]]
    total = stats.gamma.logpdf([own, base, *hyper], priors[:, 0], scale=priors[:, 1]).sum()
    total += stats.gamma.logpdf(noise, hyper[2], scale=hyper[3])
    for values, precision in (
        (state.residual, noise),
        (state.mirna_effect, own),
        (state.baseline, base),
    ):
        total += stats.norm.logpdf(values, 0, precision**-0.5).sum()
    for mirnas, genes, effect in zip(*tiny.columns_of(state), strict=True):
        if mirnas.any() and genes.any():
            members = mirnas.sum() + genes.sum()
            total += special.betaln(members, 5 - members) + mirnas @ model.weights @ genes
            total += stats.gamma.logpdf(effect, hyper[0], scale=hyper[1])
    return total


def plain_default_log_posterior(model, state):
    alpha, typical, spread = state.scalars[
        [places.ALPHA, places.TYPICAL_SHIFT, places.SENSITIVITY_SD]
    ]
    size = sum(tiny.default_mirna_rate(mirnas) for mirnas in tiny.subsets(3))
    total = stats.norm.logpdf(typical, default.TYPICAL_SHIFT_FLOOR, default.TYPICAL_SHIFT_SD)
    total += stats.expon.logpdf(alpha, scale=default.EXPECTED_GROUPS / size) - alpha * size
    total += stats.chi.logpdf(state.gene_scale, model.noise_dof, scale=model.noise_dof**-0.5).sum()
    columns = mirnas, genes, effects = tiny.columns_of(state)
    for own, members, effect, openness in zip(*columns, state.openness[state.active], strict=True):
        total += np.log(alpha * tiny.default_mirna_rate(own)) - model.doubt[own].mean()
        shift = effect * np.linalg.norm(own * state.potency @ model.mirna)
        total += stats.norm.logpdf(np.log(shift), typical, default.SHIFT_SD)
        total += stats.norm.logpdf(openness, default.OPENNESS_MEAN, default.OPENNESS_SD)
        joins = special.expit(openness + tiny.default_potentials(model, own))
        total += stats.bernoulli.logpmf(members, joins).sum()
    accompanied = mirnas[mirnas.sum(axis=1) > 1].any(axis=0)
    total -= np.sum(np.log(state.potency[accompanied]) ** 2) / (2 * POTENCY_SD**2)
    repression = genes.T * effects @ mirnas * state.potency @ model.mirna
    for values, mean, scale in zip(tiny.DEFAULT_MRNA, repression, state.gene_scale, strict=True):
        covariance = (np.eye(3) + spread**2 * np.outer(mean, mean)) / scale**2
        total += stats.multivariate_normal.logpdf(values, -mean / scale, covariance)
    return total


@pytest.mark.parametrize(
    ("problem", "plain"),
    [
        (tiny.paper_problem, plain_paper_log_posterior),
        (tiny.default_problem, plain_default_log_posterior),
    ],
)
def test_the_traced_log_posterior_is_right_up_to_a_constant(problem, plain):
    model, rng = problem(), np.random.default_rng(1)
    state = empty_state(model, columns=30)
    gaps = [
        tiny.sweep(model, state, Schedule(8, 2, 2, 2), rng, 5)[-1, 0] - plain(model, state)
        for _ in range(40)
    ]
    assert np.ptp(gaps) < 1e-4
