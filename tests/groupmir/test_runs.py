"""Whole runs from Python: what is found, and what must not be."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.groupmir_common import edge_scores, load_real, shuffled
from motifmir.errors import InputError
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.run import find_groups, summarise
from motifmir.groupmir.settings import MODELS, Design, GroupMirSettings
from motifmir.groupmir.simulate import simulate_groups
from motifmir.mcmc.settings import Sampling

SHORT = Sampling(chains=2, iterations=200, threads=1)


def f1(simulation, result):
    return edge_scores(simulation.edges, result)["f1"]


@pytest.mark.parametrize("model", MODELS)
def test_simulated_groups_are_recovered(model):
    simulation = simulate_groups(Design(noise=0.2), seed=11)
    result = find_groups(simulation.cohort, GroupMirSettings(model), SHORT)
    assert f1(simulation, result) > 0.9
    assert abs(result.group_count["groups"][0] - 5) <= 1
    assert result.edges["score"].is_monotonic_decreasing


@pytest.mark.parametrize("seed", [1, 3])
def test_large_strong_groups_are_not_left_in_pieces(seed):
    design = Design(2000, 120, 500, groups=6, density=0.1, noise=0.05, effect=0.25)
    cohort = simulate_groups(design, seed).cohort
    result = find_groups(cohort, sampling=replace(SHORT, iterations=400))
    assert result.posterior.group_counts.mean(axis=1) == pytest.approx([6, 6], abs=0.5)


def test_a_pair_missing_from_the_candidates_can_be_found():
    simulation = simulate_groups(Design(samples=30), seed=3)
    cohort = simulation.cohort
    lost = np.flatnonzero(simulation.edges[cohort.pair_gene, cohort.pair_mirna])[0]
    kept = {
        name: np.delete(getattr(cohort, name), lost)
        for name in ("pair_mirna", "pair_gene", "pair_score")
    }
    edges = find_groups(replace(cohort, **kept), sampling=SHORT).edges.set_index(["mirna", "gene"])
    edge = edges.loc[cohort.mirnas[cohort.pair_mirna[lost]], cohort.genes[cohort.pair_gene[lost]]]
    assert edge["probability"] > 0.9
    assert np.isnan(edge["prior_score"])


def test_without_signal_no_group_is_reported_and_the_sequence_score_ranks():
    cohort = simulate_groups(Design(genes=600, mirnas=60, samples=25, groups=0)).cohort
    rng = np.random.default_rng(1)
    factors = rng.standard_normal((2, 25))
    cohort = replace(
        cohort,
        mrna=cohort.mrna + rng.standard_normal((600, 2)) @ factors,
        mirna=cohort.mirna + rng.standard_normal((60, 2)) @ factors,
        pair_score=rng.exponential(size=len(cohort.pair_gene)),
    )
    result = find_groups(cohort, sampling=SHORT)
    assert result.record["hidden_factors"] == 2
    assert result.groups.empty
    assert "No group" in result.summary()[0]
    assert result.edges["score"].corr(result.edges["prior_score"], method="spearman") > 0.97


def test_repression_too_faint_for_a_group_still_lifts_its_mirnas():
    cohort = simulate_groups(Design(genes=1000, mirnas=100, samples=20, groups=0)).cohort
    cohort.mirna[:] -= cohort.mirna.mean(axis=1, keepdims=True)
    active = cohort.pair_mirna % 2 == 1
    np.subtract.at(
        cohort.mrna, cohort.pair_gene[active], 0.03 * cohort.mirna[cohort.pair_mirna[active]]
    )
    result = find_groups(cohort, sampling=SHORT)
    best = result.edges.query("probability < 0.05").head(500)
    assert best["mirna"].isin(cohort.mirnas[1::2]).mean() > 0.75


def test_members_of_unequal_potency_stay_one_group():
    cohort = simulate_groups(Design(samples=300, groups=0, noise=0.4)).cohort
    genes = np.intersect1d(*(cohort.pair_gene[cohort.pair_mirna == mirna] for mirna in (0, 1)))
    cohort.mrna[genes[:20]] -= 0.5 * cohort.mirna[0] + 0.35 * cohort.mirna[1]
    result = find_groups(cohort, sampling=SHORT)
    assert result.group_count["groups"][0] == 1
    effects = result.edges.query("probability > 0.9").groupby("mirna")["effect"].mean()
    assert effects.to_numpy() == pytest.approx([0.5, 0.35], rel=0.15)


@pytest.mark.parametrize("seed", [107, 128])
def test_strong_groups_among_many_false_candidates_are_not_taken_for_factors(seed):
    simulation = simulate_groups(Design(noise=0.8), seed)
    result = find_groups(simulation.cohort, sampling=SHORT)
    assert result.record["hidden_factors"] == 0
    assert f1(simulation, result) > 0.8


def test_groups_are_found_beside_a_hidden_factor():
    simulation = simulate_groups(Design(genes=400, samples=30, effect=0.5))
    cohort, rng = simulation.cohort, np.random.default_rng(1)
    factor = cohort.mirna[0] + rng.standard_normal(30)
    confounded = replace(cohort, mrna=cohort.mrna + np.outer(rng.standard_normal(400), factor))
    result = find_groups(confounded, sampling=SHORT)
    assert result.record["hidden_factors"] >= 1
    assert f1(simulation, result) > 0.9


def test_a_known_covariate_removes_the_group_it_causes():
    cohort = simulate_groups(Design(samples=40, groups=0)).cohort
    batch = np.resize([1.0, -1.0], 40)
    cohort.mirna[0] += 2 * batch
    cohort.mrna[cohort.pair_gene[cohort.pair_mirna == 0]] -= batch
    assert not find_groups(cohort, sampling=SHORT).groups.empty
    assert find_groups(replace(cohort, covariates=batch[:, None]), sampling=SHORT).groups.empty


def test_rows_that_covariates_explain_entirely_do_no_harm():
    simulation = simulate_groups(Design(samples=20, mirnas=40, groups=2), seed=2)
    cohort, batch = simulation.cohort, np.resize([1.0, -1.0], 20)
    idle, busy = np.argsort(simulation.edges.sum(axis=0))[[0, -1]]
    listed = np.zeros_like(simulation.edges.T)
    listed[cohort.pair_mirna, cohort.pair_gene] = True
    listed[idle] = listed[busy]  # a relative of a true repressor
    cohort.mirna[idle], cohort.mrna[np.argmin(simulation.edges.sum(axis=1))] = 5 + 3 * batch, batch
    pairs = dict(zip(("pair_mirna", "pair_gene"), np.nonzero(listed), strict=True))
    cohort = replace(cohort, **pairs, pair_score=np.ones(listed.sum()), covariates=batch[:, None])
    result = find_groups(cohort, sampling=SHORT)
    assert f1(simulation, result) > 0.9
    assert idle not in result.posterior.mirnas


@pytest.mark.parametrize("cause", ["repeated sample", "ratios to a mean"])
def test_samples_that_follow_from_others_make_no_groups(cause):
    cohort = simulate_groups(Design(genes=2000, mirnas=40, samples=6, groups=0)).cohort
    for table in (cohort.mrna, cohort.mirna):
        if cause == "repeated sample":
            table[:, 1] = table[:, 0]
        else:
            table[:] = np.round(table - table[:, :3].mean(axis=1, keepdims=True), 2)
    result = find_groups(cohort, GroupMirSettings(centre=cause == "repeated sample"), SHORT)
    assert result.groups.empty
    assert "1 sample fewer" in result.record["inputs"]["mrna"]["transformations"][-1]


def test_a_cohort_of_two_samples_repeated_is_refused():
    cohort = simulate_groups(Design(samples=6)).cohort
    with pytest.raises(InputError, match="Too few samples differ"):
        find_groups(replace(cohort, mrna=cohort.mrna[:, [0, 1] * 3]))


@pytest.mark.parametrize("ratios", [False, True])
def test_abundance_counts_unless_rows_are_ratios(ratios):
    cohort = replace(simulate_groups().cohort, ratios=ratios)
    raised = replace(cohort, mirna=cohort.mirna + 4 * (np.arange(20) == 0)[:, None])
    brief = Sampling(chains=1, iterations=2)
    before, after = (
        find_groups(each, sampling=brief).posterior.faint[cohort.pair_mirna == 0].mean()
        for each in (cohort, raised)
    )
    assert (after > before + 0.03) != ratios


def test_the_scale_of_scores_and_of_expression_does_not_matter():
    cohort = simulate_groups(Design(genes=80)).cohort
    cohort = replace(cohort, pair_score=np.random.default_rng(1).random(len(cohort.pair_gene)))
    rescaled = replace(cohort, pair_score=50 + np.exp(cohort.pair_score), mrna=4 * cohort.mrna)
    first, second = (
        find_groups(data, sampling=SHORT).edges.set_index(["mirna", "gene"])["probability"]
        for data in (cohort, rescaled)
    )
    assert (first - second).abs().mean() < 0.02


@pytest.mark.parametrize("model", MODELS)
def test_chains_run_apart_and_joined_equal_one_run(model):
    cohort, chosen = simulate_groups(Design(genes=80)).cohort, GroupMirSettings(model)
    sampling = Sampling(chains=2, iterations=40)
    whole = find_groups(cohort, chosen, sampling)
    parts = [find_groups(cohort, chosen, replace(sampling, chain_index=i)) for i in range(2)]
    joined = summarise(cohort, Posterior.join([p.posterior for p in parts]), parts[0].record)
    for table in ("edges", "groups", "members", "trace"):
        pd.testing.assert_frame_equal(getattr(joined, table), getattr(whole, table))


def test_chains_that_cannot_agree_in_time_say_so():
    result = find_groups(simulate_groups().cohort, GroupMirSettings(max_iterations=8))
    assert result.record["iterations"] == 8
    assert "do NOT agree" in result.summary()[1]


def test_chains_stop_once_they_agree():
    result = find_groups(simulate_groups(Design(genes=100, samples=30, groups=2)).cohort)
    assert result.record["convergence"]["converged"]
    assert result.record["iterations"] < GroupMirSettings.max_iterations / 2


def test_too_few_samples_for_the_covariates_are_refused():
    cohort = simulate_groups(Design(samples=3)).cohort
    with pytest.raises(InputError, match="needs 4 with these covariates"):
        find_groups(replace(cohort, covariates=np.array([[1.0], [0], [-1]])))


@settings(max_examples=20)
@given(
    st.builds(
        Design,
        genes=st.integers(2, 40),
        mirnas=st.integers(2, 6),
        samples=st.sampled_from([3, 4, 60]),
        groups=st.integers(0, 3),
        density=st.sampled_from([0.1, 1]),
        noise=st.sampled_from([0.5, 1]),
        effect=st.sampled_from([0.1, 30]),
    ),
    st.sampled_from(MODELS),
    st.integers(1, 30),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_shape_gives_valid_tables(design, model, iterations):
    cohort = simulate_groups(design).cohort
    result = find_groups(cohort, GroupMirSettings(model), Sampling(chains=1, iterations=iterations))
    assert result.edges["prior_score"].count() == len(cohort.pair_gene)
    assert result.edges["probability"].between(0, 1).all()
    assert np.isfinite(result.edges["score"]).all()
    assert np.isfinite(result.trace["log_posterior"]).all()
    assert set(result.members["group"]) == set(result.groups["group"])
    assert len(result.summary()) == 2


@pytest.mark.slow
def test_breast_tumours_have_groups_only_when_samples_are_rightly_paired(shared):
    cohort, _ = load_real("brca191")
    groups = find_groups(cohort).groups.query("probability >= 0.9")
    assert len(groups) >= 2
    assert groups["mirna_names"].str.contains("miR-29").any()
    assert find_groups(shuffled(cohort, 1)).groups.query("probability >= 0.9").empty
