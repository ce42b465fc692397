"""The noise estimates, on residuals whose noise is known."""

import numpy as np
import pytest

from motifmir.groupmir.noise import estimate_noise, gene_spread, variance_prior


def whitened(factors, mean):
    """The number of factors found, and the variances of what whitening leaves."""
    rng = np.random.default_rng(factors)
    rows = rng.normal(size=(3000, 20)) + mean * rng.normal(size=20)
    rows += rng.normal(size=(3000, factors)) @ rng.normal(size=(factors, 20))
    rows *= rng.lognormal(0, 0.5, (3000, 1))
    noise = estimate_noise(rows, [np.ones(3000, dtype=bool)])
    white = noise.whiten(rows)
    assert gene_spread(noise.rescale(rows)) == pytest.approx(gene_spread(white))
    white /= gene_spread(white)
    return noise.factors, np.linalg.eigvalsh(white.T @ white / 3000)


@pytest.mark.parametrize("factors", [0, 1, 3])
def test_factors_are_counted_and_whitened_away_with_the_mean_profile(factors):
    found, variances = whitened(factors, mean=0.3)
    assert found == factors
    assert variances == pytest.approx(1, abs=0.2)  # pure noise spans 0.84 to 1.17


@pytest.mark.parametrize("factors", [0, 1, 3])
def test_a_mean_profile_as_strong_as_the_noise_leaves_nothing_that_looks_like_signal(factors):
    found, variances = whitened(factors, mean=1)
    assert found - factors in (0, 1)  # each gene's share of the profile is uncertain
    assert variances.max() < 1.2


@pytest.mark.parametrize("dof", [5, 30])
def test_the_prior_of_the_variances_is_recovered(dof):
    rng = np.random.default_rng(dof)
    variances = 2.0 * dof / rng.chisquare(dof, (20_000, 1))
    residuals = np.sqrt(variances) * rng.normal(size=(20_000, 10))
    assert variance_prior(residuals) == pytest.approx((dof, 2.0), rel=0.15)
