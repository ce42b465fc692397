"""Geweke's test: alternately redrawing the data and sweeping must leave the prior unchanged."""

import functools
import math

import numpy as np
import pytest
from scipy import special

from motifmir.groupmir import default_model as default
from motifmir.groupmir import state as places
from motifmir.groupmir.buffet import Buffet
from motifmir.groupmir.potencies import POTENCY_SD
from motifmir.groupmir.state import empty_state
from motifmir.groupmir.sweep import Schedule
from tests.groupmir import tiny

FORWARD_DRAWS, STEPS = 5000, 15000
EVERY_MOVE = Schedule(6, 4, 2, 2)
# Huge effects would pin the test's chain, so both sides are conditioned on moderate ones.
TYPICAL_SHIFT_LIMIT = 0.5


def column_statistics(mirnas, genes, effects):
    groups = mirnas.any(axis=1) & genes.any(axis=1)
    effect = np.log(effects[groups]).sum()
    return [len(groups), groups.sum(), effect, *(genes.T @ mirnas).ravel(), *mirnas.sum(axis=0)]


def paper_statistics(columns, scalars, mirna_effect, baseline):
    return [*column_statistics(*columns), *np.log(scalars), *mirna_effect**2, baseline[0] ** 2]


def paper_forward(model, rng):
    priors = model.gamma_priors
    effect_shape, effect_scale = rng.gamma(*priors[2], size=2)
    noise_shape, noise_scale = rng.gamma(*priors[3], size=2)
    precisions = rng.gamma(noise_shape, noise_scale), rng.gamma(*priors[0]), rng.gamma(*priors[1])
    z = Buffet.bipartite(model.weights, model.fixed_alpha).draw(rng).T
    return paper_statistics(
        (z[:, :2], z[:, 2:], rng.gamma(effect_shape, effect_scale, len(z))),
        [*precisions, effect_shape, effect_scale, noise_shape, noise_scale],
        rng.normal(0, precisions[1] ** -0.5, 2),
        rng.normal(0, precisions[2] ** -0.5, 3),
    )


def paper_step(model, state, schedule, rng):
    state.residual[:] = rng.normal(0, state.scalars[places.NOISE_PRECISION] ** -0.5, (3, 2))
    tiny.sweep(model, state, schedule, rng)
    scalars = state.scalars[places.NOISE_PRECISION : places.NOISE_SCALE + 1]
    return paper_statistics(tiny.columns_of(state), scalars, state.mirna_effect, state.baseline)


def default_statistics(columns, scalars, scales, sensitivities, potencies):
    spreads = *(sensitivities - 1) ** 2, *np.log(potencies) ** 2
    return [*column_statistics(*columns), *scalars, *scales, *spreads, *potencies]


def default_forward(model, rng):
    """Draws are rejected for the constraints, for doubt, and for the limit on the shift."""
    sets = np.array(tiny.subsets(3))
    rates = np.array([tiny.default_mirna_rate(mirnas) for mirnas in sets])
    while True:
        typical = default.TYPICAL_SHIFT_FLOOR + abs(rng.normal(0, default.TYPICAL_SHIFT_SD))
        alpha = rng.exponential(default.EXPECTED_GROUPS / rates.sum())
        counts = rng.poisson(alpha * rates)
        if typical > TYPICAL_SHIFT_LIMIT or counts.max() > 1:
            continue
        mirnas, genes = sets[counts > 0], np.zeros((counts.sum(), 3), dtype=bool)
        for own, members in zip(mirnas, genes, strict=True):
            openness = rng.normal(default.OPENNESS_MEAN, default.OPENNESS_SD)
            members[:] = rng.random(3) < special.expit(
                openness + tiny.default_potentials(model, own)
            )
            doubted = rng.random() > math.exp(-model.doubt[own].mean())
            if doubted or not tiny.default_allows(model, own, members):
                break
        else:
            break
    shifts = rng.lognormal(typical, default.SHIFT_SD, len(mirnas))
    spread, potencies = rng.uniform(0, default.MAX_SENSITIVITY_SD), rng.lognormal(0, POTENCY_SD, 3)
    return default_statistics(
        (mirnas, genes, shifts / np.linalg.norm(mirnas * potencies @ model.mirna, axis=1)),
        [alpha, typical, spread],
        np.sqrt(rng.chisquare(model.noise_dof, 3) / model.noise_dof),
        rng.normal(1, spread, 3),
        potencies,
    )


def default_step(model, state, schedule, rng):
    mirnas, genes, effects = tiny.columns_of(state)
    repression = state.sensitivity[:, None] * (
        genes.T * effects @ mirnas * state.potency @ model.mirna
    )
    mrna = (rng.standard_normal((3, 3)) - repression) / state.gene_scale[:, None]
    model.cross[:], model.gene_squares[:] = -model.mirna @ mrna.T, np.sum(mrna**2, axis=1)
    typical = min(state.scalars[places.TYPICAL_SHIFT], TYPICAL_SHIFT_LIMIT)
    tiny.sweep(model, state, schedule, rng)
    if state.scalars[places.TYPICAL_SHIFT] > TYPICAL_SHIFT_LIMIT:
        state.scalars[places.TYPICAL_SHIFT] = typical
    scalars = state.scalars[[places.ALPHA, places.TYPICAL_SHIFT, places.SENSITIVITY_SD]]
    return default_statistics(
        tiny.columns_of(state), scalars, state.gene_scale, state.sensitivity, state.potency
    )


@functools.cache
def prior_moments(published):
    model = tiny.paper_problem() if published else tiny.default_problem()
    forward, rng = paper_forward if published else default_forward, np.random.default_rng(1)
    draws = np.array([forward(model, rng) for _ in range(FORWARD_DRAWS)], dtype=float)
    return draws.mean(axis=0), draws.var(axis=0) / len(draws)


def distance_from_prior(model, schedule, steps=STEPS):
    state, rng = empty_state(model, columns=30), np.random.default_rng(2)
    state.scalars[places.PROPOSAL_SHAPE] = 4
    step = paper_step if model.published else default_step
    chain = [step(model, state, schedule, rng) for _ in range(steps)]
    return tiny.worst_z(np.array(chain[200:], dtype=float), *prior_moments(model.published))


@pytest.mark.parametrize("schedule", [Schedule(0, 0, 0, 0), EVERY_MOVE], ids=["published", "all"])
def test_paper_model_keeps_its_prior(schedule):
    assert distance_from_prior(tiny.paper_problem(), schedule) < tiny.Z_LIMIT


def test_default_model_keeps_its_prior():
    assert distance_from_prior(tiny.default_problem(), EVERY_MOVE) < tiny.Z_LIMIT


@pytest.mark.parametrize("problem", [tiny.paper_problem, tiny.default_problem])
def test_a_birth_with_the_wrong_proposal_density_is_caught(problem):
    model = problem()
    model.proposals.log_alone[:] += 0.7
    assert distance_from_prior(model, EVERY_MOVE) > tiny.Z_LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("problem", [tiny.paper_problem, tiny.default_problem])
def test_the_prior_is_kept_over_a_long_run(problem):
    assert distance_from_prior(problem(), EVERY_MOVE, steps=10 * STEPS) < tiny.Z_LIMIT
