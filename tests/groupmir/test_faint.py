"""Faint repression, against a list of every way that a few sites can work or not."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from motifmir.groupmir.faint import (
    ABUNDANCE_SLOPE,
    FAINT_SHIFTS,
    WORKING_SHARES,
    faint_probability,
    relative_abundance,
    working_probability,
)
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import simulate_groups

ABUNDANCE = np.array([0.9, -0.5, 0])
pairs = st.tuples(st.integers(0, 2), st.floats(0.5, 6), st.floats(-8, 8))


@given(st.lists(pairs, min_size=1, max_size=6))
def test_working_probabilities_match_enumeration(pairs):
    mirna, strength, evidence = map(np.array, zip(*pairs, strict=True))
    works = np.array(list(itertools.product([0, 1], repeat=len(pairs))))

    def mass_at(shift):
        mass = stats.norm.pdf(evidence, shift * strength * works).prod(axis=1)
        for own, abundance in enumerate(ABUNDANCE):
            chances = stats.bernoulli.pmf(works[:, mirna == own, None], WORKING_SHARES).prod(axis=1)
            tilt = np.exp(ABUNDANCE_SLOPE * abundance * WORKING_SHARES * (shift > 0))
            mass *= chances @ tilt / tilt.sum()
        return mass

    mass = mass_at(0) + np.mean([mass_at(shift) for shift in FAINT_SHIFTS], axis=0)
    found = working_probability(mirna, strength, evidence, ABUNDANCE, 1.0)
    assert found == pytest.approx(mass @ works / mass.sum())


def test_abundance_follows_the_levels_in_any_unit_and_vanishes_with_them():
    cohort = simulate_groups().cohort
    centred = cohort.mirna - cohort.mirna.mean(axis=1, keepdims=True)
    levels = centred + np.arange(len(centred))[:, None]
    abundance = relative_abundance(replace(cohort, mirna=levels))
    assert abundance[0] < -0.9 and abundance[-1] > 0.9 and np.all(np.diff(abundance) > 0)
    assert relative_abundance(replace(cohort, mirna=3 + 0.7 * levels)) == pytest.approx(abundance)
    assert relative_abundance(replace(cohort, mirna=centred)) == pytest.approx(0, abs=1e-9)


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
    once = faint_probability(cohort, cohort.mrna, directions, np.zeros(10))
    often = faint_probability(copied, cohort.mrna, np.tile(directions, (8, 1)), np.zeros(80))
    assert np.ptp(once) > 0.1
    assert often[: len(once)] == pytest.approx(once, abs=0.01)
