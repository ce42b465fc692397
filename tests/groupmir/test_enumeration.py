"""Each move against the posterior found by listing every state of up to two groups."""

import functools
import itertools
import math

import numpy as np
import pytest
from scipy import stats

from motifmir.groupmir import default_model as default
from motifmir.groupmir import state as places
from motifmir.groupmir.borrowing import borrow
from motifmir.groupmir.collapsed import try_exchange
from motifmir.groupmir.group_moves import propose_merge, propose_trade
from motifmir.groupmir.state import empty_state, shuffle_slots
from motifmir.groupmir.sweep import Schedule
from motifmir.jit import inplace_kernel
from tests.groupmir import tiny

LOG_EFFECTS = np.linspace(-5, 2.5, 26)
EFFECT_SHAPE, EFFECT_SCALE, TYPICAL_SHIFT, PRECISION = 4.0, 0.2, 0.2, 1.3
MIRNA_EFFECTS = np.array([0.5, -0.3])
GENE_SCALES, SENSITIVITIES = np.array([0.8, 1.2, 1.1]), np.array([1.3, 0.7, 1.0])
POTENCIES = np.array([1.3, 0.8, 1.1])


def start(published):
    model = tiny.paper_problem() if published else tiny.default_problem()
    state = empty_state(model, columns=20)
    if published:
        state.scalars[[places.EFFECT_SHAPE, places.EFFECT_SCALE]] = EFFECT_SHAPE, EFFECT_SCALE
        state.scalars[[places.NOISE_PRECISION, places.PROPOSAL_SHAPE]] = PRECISION, 4
        state.mirna_effect[:] = MIRNA_EFFECTS
    else:
        state.scalars[places.TYPICAL_SHIFT] = TYPICAL_SHIFT
        state.gene_scale[:], state.sensitivity[:] = GENE_SCALES, SENSITIVITIES
        state.potency[:] = POTENCIES
    return model, state


def prior_rates(model, mirnas, genes):
    """Of one group, at each of LOG_EFFECTS."""
    if model.published:
        members, effects = mirnas.sum() + genes.sum(), np.exp(LOG_EFFECTS)
        rate = math.factorial(members - 1) * math.factorial(4 - members) / math.factorial(4)
        rate *= math.exp(model.weights[np.ix_(mirnas, genes)].sum())
        return rate * effects * stats.gamma.pdf(effects, EFFECT_SHAPE, scale=EFFECT_SCALE)
    rate = tiny.default_mirna_rate(mirnas) * math.exp(-model.doubt[mirnas].mean())
    rate *= tiny.default_gene_probability(model, mirnas, genes)
    log_shifts = LOG_EFFECTS + np.log(np.linalg.norm((mirnas * POTENCIES) @ model.mirna))
    density = stats.norm.pdf(log_shifts, TYPICAL_SHIFT, default.SHIFT_SD)
    return rate * tiny.default_allows(model, mirnas, genes) * density


def likelihood(model, coefficients):
    """Of summed group effects, [..., gene, miRNA]."""
    if model.published:
        repression = (coefficients + (coefficients > 0) * MIRNA_EFFECTS) @ model.mirna
        return np.exp(-PRECISION * np.sum((model.mrna.T + repression) ** 2, axis=(-2, -1)) / 2)
    repression = SENSITIVITIES[:, None] * POTENCIES * coefficients @ model.mirna
    residuals = GENE_SCALES[:, None] * tiny.DEFAULT_MRNA + repression
    return np.exp(-np.sum(residuals**2, axis=(-2, -1)) / 2)


def statistics(groups, coefficients):
    """Whether there are 0, 1 or 2 groups, whether each pair is an edge, and the total effect."""
    flat = coefficients.reshape(len(coefficients), -1)
    counts = np.broadcast_to(np.eye(3)[groups], (len(flat), 3))
    return np.hstack([counts, flat > 0, flat.sum(axis=1, keepdims=True)])


@functools.cache
def exact_means(published):
    model, _ = start(published)
    mirna_count, gene_count = model.weights.shape
    kinds, rates, blocks = [], [], []
    for (kind, mirnas), genes in itertools.product(
        enumerate(tiny.subsets(mirna_count)), tiny.subsets(gene_count)
    ):
        for log_effect, rate in zip(LOG_EFFECTS, prior_rates(model, mirnas, genes), strict=True):
            if rate > 1e-9:
                kinds.append(kind)
                rates.append(rate * (LOG_EFFECTS[1] - LOG_EFFECTS[0]))
                blocks.append(math.exp(log_effect) * np.outer(genes, mirnas))
    kinds, rates, blocks = np.array(kinds), np.array(rates), np.array(blocks)
    compatible = published | (kinds[:, None] != kinds)
    states = [
        (np.ones(1), 0 * blocks[:1]),
        (rates, blocks),
        ((np.outer(rates, rates) * compatible / 2).ravel(), np.vstack(blocks[:, None] + blocks)),
    ]
    masses = [prior * likelihood(model, coefficients) for prior, coefficients in states]
    totals = sum(mass @ statistics(k, states[k][1]) for k, mass in enumerate(masses))
    return totals / sum(mass.sum() for mass in masses)


def distance_from_exact(model, state, schedule, draws=5000, extra_move=None):
    rng, chain = np.random.default_rng(1), []
    for _ in range(draws):
        tiny.sweep(model, state, schedule, rng, times=6)
        if extra_move:
            extra_move(model, state, rng)
        mirnas, genes, effects = tiny.columns_of(state)
        if (groups := (mirnas.any(axis=1) & genes.any(axis=1)).sum()) <= 2:
            chain.append(statistics(groups, (genes.T * effects @ mirnas)[None])[0])
    return tiny.worst_z(chain, exact_means(model.published))


# Every move needs births to reach all states, but far outnumbers them, so that its own faults show.
MOVES = {
    "births": Schedule(8, 0, 0, 0, memberships=False, parameters=False),
    "splits": Schedule(2, 40, 0, 0, memberships=False, parameters=False),
    "trades": Schedule(2, 0, 30, 0, memberships=False, parameters=False),
    "revisions": Schedule(2, 0, 0, 9, False, False, extra_revisions=6, most_revisions=20),
}
PUBLISHED_SWEEP = Schedule(0, 0, 0, 0, parameters=False)


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("published", [True, False], ids=["paper", "default"])
def test_whole_group_moves_match_enumeration(published, move):
    assert distance_from_exact(*start(published), MOVES[move]) < tiny.Z_LIMIT


@pytest.mark.parametrize("schedule", [PUBLISHED_SWEEP, Schedule(2, 2, 2, 2, parameters=False)])
def test_published_sweep_matches_enumeration_alone_and_with_the_other_moves(schedule):
    assert distance_from_exact(*start(True), schedule) < tiny.Z_LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("published", [True, False], ids=["paper", "default"])
def test_whole_group_moves_match_enumeration_over_a_long_run(published, move):
    assert distance_from_exact(*start(published), MOVES[move], draws=50_000) < tiny.Z_LIMIT


@pytest.mark.parametrize("published", [True, False], ids=["paper", "default"])
def test_a_birth_with_the_wrong_proposal_density_is_caught(published):
    model, state = start(published)
    model.proposals.log_alone[:] += 0.3
    assert distance_from_exact(model, state, MOVES["births"]) > tiny.Z_LIMIT


def test_a_revision_with_the_wrong_proposal_density_is_caught():
    model, state = start(False)
    model.proposals.neighbour[:, -1] *= 3  # draws stop at the last miRNA; the ratio does not
    assert distance_from_exact(model, state, MOVES["revisions"]) > tiny.Z_LIMIT


def test_a_membership_update_with_the_wrong_likelihood_is_caught():
    model, state = start(True)
    model.gram[:] *= 0.5
    assert distance_from_exact(model, state, PUBLISHED_SWEEP) > tiny.Z_LIMIT


@inplace_kernel
def broken_pair_move(whole_model, whole_state, merge, rng):
    """A merge that no split balances, or a trade that is accepted far too readily."""
    model, state = borrow(whole_model), borrow(whole_state)
    live = state.slots[: shuffle_slots(state, 1, rng)]
    move = propose_merge(model, state, live, rng) if merge else propose_trade(state, live, rng)
    if move.log_proposal_ratio > -math.inf:
        try_exchange(model, state, move.old, move.new, move.log_proposal_ratio + 10, np.nan, rng)


@pytest.mark.slow
@pytest.mark.parametrize("merge", [True, False], ids=["merge", "trade"])
def test_a_broken_move_on_two_columns_is_caught(merge):
    def move(model, state, rng):
        for _ in range(5):
            broken_pair_move(model, state, merge, rng)

    assert distance_from_exact(*start(True), MOVES["births"], 15_000, move) > tiny.Z_LIMIT
