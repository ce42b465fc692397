"""Faint repression, against a list of every way that a few sites can work or not."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from motifmir.groupmir.faint import (
    FAINT_SHIFTS,
    WORKING_SHARES,
    faint_probability,
    working_probability,
)
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import simulate_groups

pairs = st.tuples(st.integers(0, 2), st.floats(0.5, 6), st.floats(-8, 8))


@given(st.lists(pairs, min_size=1, max_size=6))
def test_working_probabilities_match_enumeration(pairs):
    mirna, strength, evidence = map(np.array, zip(*pairs, strict=True))
    works = np.array(list(itertools.product([0, 1], repeat=len(pairs))))
    prior = np.ones(len(works))
    for own in set(mirna):
        chances = stats.bernoulli.pmf(works[:, mirna == own, None], WORKING_SHARES)
        prior *= chances.prod(axis=1).mean(axis=1)
    shifts = np.r_[0 * FAINT_SHIFTS, FAINT_SHIFTS][:, None, None]
    mass = prior * stats.norm.pdf(evidence, shifts * strength * works).prod(axis=2).sum(axis=0)
    expected = mass @ works / mass.sum()
    assert working_probability(mirna, strength, evidence, 1.0) == pytest.approx(expected)


def test_copies_of_a_mirna_are_not_further_witnesses():
    cohort = simulate_groups(Design(genes=2000, mirnas=10, samples=400, groups=0)).cohort
    directions = cohort.mirna / np.linalg.norm(cohort.mirna, axis=1, keepdims=True)
    np.subtract.at(cohort.mrna, cohort.pair_gene, 0.04 * directions[cohort.pair_mirna])
    copied = replace(
        cohort,
        pair_mirna=np.concatenate([cohort.pair_mirna + 10 * copy for copy in range(8)]),
        pair_gene=np.tile(cohort.pair_gene, 8),
        pair_score=np.tile(cohort.pair_score, 8),
    )
    once = faint_probability(cohort, cohort.mrna, directions)
    often = faint_probability(copied, cohort.mrna, np.tile(directions, (8, 1)))
    assert np.ptp(once) > 0.1
    assert often[: len(once)] == pytest.approx(once, abs=0.01)
