"""The update of the potencies alone, against their posterior on a grid."""

import numpy as np
import pytest

from motifmir.groupmir.borrowing import borrow
from motifmir.groupmir.potencies import POTENCY_SD, update_potencies
from motifmir.groupmir.state import empty_state
from motifmir.jit import inplace_kernel
from tests.groupmir import tiny

# Two groups that share a miRNA and a gene, and a third that holds the last miRNA alone.
MIRNAS = np.array([[1, 1, 0], [1, 0, 0], [0, 0, 1]], dtype=bool)
GENES = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 1]], dtype=bool)
SHIFTS = np.array([6.0, 2.0, 3.0])
SCALES, SENSITIVITIES = np.array([2.8, 3.2, 1.1]), np.array([1.3, 0.7, 1.0])


@inplace_kernel
def update(model, state, rng):
    update_potencies(borrow(model), borrow(state), rng)


def profiles(model, potencies):
    return (MIRNAS * potencies[..., None, :]) @ model.mirna


def moments(logs):
    return np.concatenate([logs, logs**2], axis=-1) / np.repeat([POTENCY_SD, POTENCY_SD**2], 3)


def exact_moments(model):
    axis = np.linspace(-6, 6, 41) * POTENCY_SD
    logs = np.stack(np.meshgrid(axis, axis, axis), axis=-1).reshape(-1, 3)
    summed = profiles(model, np.exp(logs))
    repression = GENES.T * SHIFTS @ (summed / np.linalg.norm(summed, axis=-1, keepdims=True))
    residuals = SCALES[:, None] * tiny.DEFAULT_MRNA + SENSITIVITIES[:, None] * repression
    weights = np.exp(
        -np.sum(residuals**2, axis=(1, 2)) / 2 - np.sum(logs**2, 1) / 2 / POTENCY_SD**2
    )
    return weights @ moments(logs) / weights.sum()


@pytest.mark.parametrize("right", [True, False], ids=["right", "wrong likelihood"])
def test_potencies_match_their_exact_posterior_and_keep_the_shifts(right):
    model, rng = tiny.default_problem(), np.random.default_rng(1)
    state, expected = empty_state(model, columns=6), exact_moments(model)
    state.gene_scale[:], state.sensitivity[:], state.active[:3] = SCALES, SENSITIVITIES, True
    state.effect[:3] = SHIFTS / np.linalg.norm(profiles(model, state.potency), axis=1)
    for lists, counts, members in (
        (state.mirnas, state.mirna_count, MIRNAS),
        (state.genes, state.gene_count, GENES),
    ):
        lists[:3], counts[:3] = np.argsort(~members, axis=1), members.sum(axis=1)
    if not right:
        model.cross[1] *= 0.5
    chain = []
    for _ in range(20_000):
        update(model, state, rng)
        chain.append(np.log(state.potency))
    assert (tiny.worst_z(moments(np.array(chain)), expected) < tiny.Z_LIMIT) == right
    lengths = np.linalg.norm(profiles(model, state.potency), axis=1)
    assert state.effect[:3] * lengths == pytest.approx(SHIFTS)
