import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from motifmir.errors import SettingsError
from motifmir.groupmir.buffet import Buffet, left_ordered
from tests.groupmir import tiny

WEIGHTS = np.array([[0, 1.2, -0.8], [1.2, 0, 0.3], [-0.8, 0.3, 0]])
matrices = arrays(bool, st.tuples(st.just(3), st.integers(0, 6)))


def column_counts(z):
    """How many times each of the 7 non-empty columns occurs."""
    return np.bincount([4, 2, 1] @ z, minlength=8)[1:]


def enumerated_counts(buffet):
    """The total probability of matrices of up to 6 columns, and their mean column counts."""
    total, means = 0.0, np.zeros(7)
    for size in range(7):
        for columns in itertools.combinations_with_replacement(tiny.subsets(3), size):
            z = np.array(columns).reshape(size, 3).T.astype(bool)
            probability = math.exp(buffet.log_probability(z) - buffet.expected_columns())
            total, means = total + probability, means + probability * column_counts(z)
    return total, means


def test_probabilities_sum_to_one_and_both_samplers_follow_them():
    buffet, rng = Buffet(WEIGHTS, alpha=0.4), np.random.default_rng(1)
    total, means = enumerated_counts(buffet)
    assert total == pytest.approx(1, abs=1e-3)
    exact = [column_counts(buffet.draw(rng)) for _ in range(4000)]
    sampled = [column_counts(z) for z in itertools.islice(buffet.chain(rng), 12000)]
    assert tiny.worst_z(exact, means) < tiny.Z_LIMIT
    assert tiny.worst_z(sampled, means) < tiny.Z_LIMIT
    assert tiny.worst_z(sampled, enumerated_counts(Buffet(0 * WEIGHTS, 0.4))[1]) > tiny.Z_LIMIT


def test_without_weights_it_is_the_ordinary_process():
    buffet = Buffet(np.zeros((6, 6)), alpha=2)
    assert buffet.expected_columns() == pytest.approx(2 * sum(1 / n for n in range(1, 7)))
    assert buffet.conditional(np.array([[1, 1, 0, 0, 1, 0]]).T, 2, 0) == pytest.approx(3 / 6)
    dishes = [z.sum(axis=1) for z in itertools.islice(buffet.chain(np.random.default_rng(2)), 8000)]
    assert tiny.worst_z(dishes, 2) < tiny.Z_LIMIT


@given(matrices, st.randoms())
def test_left_ordered_form_ignores_order_and_empty_columns(z, random):
    order = random.sample(range(z.shape[1]), z.shape[1])
    ordered = left_ordered(z)
    assert np.array_equal(left_ordered(np.c_[z[:, order], np.zeros(3)]), ordered)
    assert np.array_equal(column_counts(ordered), column_counts(z))
    assert (np.diff([4, 2, 1] @ ordered) <= 0).all()


@given(st.sampled_from(tiny.subsets(2)), st.integers(0, 2))
def test_conditionals_are_ratios_of_probabilities(others, entity):
    buffet = Buffet(WEIGHTS)
    outside, inside = (np.insert(others, entity, value)[:, None] for value in (False, True))
    odds = math.exp(buffet.log_probability(inside) - buffet.log_probability(outside))
    assert buffet.conditional(outside, entity, 0) == pytest.approx(odds / (1 + odds))


def test_bipartite_weights_link_rows_to_columns_only():
    assert Buffet.bipartite([[2, -1]]).weights.tolist() == [[0, 2, -1], [2, 0, 0], [-1, 0, 0]]


@pytest.mark.parametrize(
    ("misuse", "complaint"),
    [
        (lambda: Buffet([[0, 1], [2, 0]]), "symmetric"),
        (lambda: Buffet(np.zeros((2, 3))), "square"),
        (lambda: Buffet(WEIGHTS, alpha=0), "positive"),
        (lambda: Buffet(WEIGHTS).log_probability(np.ones((2, 1))), "3 rows"),
        (lambda: Buffet(np.zeros((30, 30))).expected_columns(), "at most 20"),
        (lambda: Buffet(np.full((8, 8), 3.0)).draw(np.random.default_rng(1)), "too many"),
    ],
)
def test_misuse_is_explained(misuse, complaint):
    with pytest.raises(SettingsError, match=complaint):
        misuse()
