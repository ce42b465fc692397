"""From a cohort to the arrays that a chain samples from."""

import numpy as np

from motifmir.account import Account
from motifmir.cohort.records import Cohort
from motifmir.errors import InputError
from motifmir.groupmir.calibration import Calibration, Pilot
from motifmir.groupmir.candidates import make_proposals, paper_weights, target_correlation
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.settings import GAMMA_PRIORS, GroupMirSettings
from motifmir.groupmir.state import Model
from motifmir.report.wording import counted

MIN_CONTRASTS = 2
#: A direction with less than this share of the median one's variance holds only rounding error.
EMPTY_SHARE = 1e-3
#: Values further than this many standard deviations from their row's mean are pulled in.
OUTLIER_LIMIT = 3.0


def contrasts(cohort: Cohort, centre: bool) -> Floats:
    """Samples × contrasts: an orthonormal basis of what baselines and covariates leave free."""
    samples = len(cohort.samples)
    known = np.ones((samples, int(centre)))
    if cohort.covariates is not None:
        known = np.hstack([known, cohort.covariates])
    free = samples - known.shape[1]
    if free < MIN_CONTRASTS:
        raise InputError(
            f"{samples} samples are too few: GroupMiR needs {samples - free + MIN_CONTRASTS}"
            + (" with these covariates." if cohort.covariates is not None else ".")
        )
    return np.linalg.qr(known, mode="complete").Q[:, known.shape[1] :]


def build_paper_model(cohort: Cohort, settings: GroupMirSettings) -> Model:
    # As contrasts, so that what centring takes out does not count as data without noise.
    basis = contrasts(cohort, settings.centre)
    mrna, mirna = cohort.mrna @ basis, cohort.mirna @ basis
    correlation = target_correlation(cohort)
    closest = (correlation - 2 * np.eye(len(mirna))).max(axis=1)
    return Model(
        published=True,
        mirna=np.array(mirna, order="C"),
        gram=mirna @ mirna.T,
        weights=paper_weights(cohort),
        proposals=make_proposals(correlation, np.clip(closest, 0.1, 0.3) ** 2),
        mrna=np.array(mrna.T, order="C"),
        gamma_priors=np.array([getattr(settings, name) for name in GAMMA_PRIORS], dtype=float),
        fixed_alpha=float(settings.alpha or 1),
    )


def _without_outliers(expression: Floats, basis: Floats) -> Floats:
    """Rows as contrasts, with the sway of single wild samples reduced."""
    adjusted = expression @ (basis @ basis.T)
    limit = OUTLIER_LIMIT * np.sqrt(np.mean(adjusted**2, axis=1, keepdims=True))
    return np.clip(adjusted, -limit, limit) @ basis


def varying_contrasts(cohort: Cohort, centre: bool, account: Account) -> Floats:
    """`contrasts`, less any along which no gene varies.

    A repeated sample leaves one, as do batches centred apart and ratios to a mean of the samples.
    Counted as data, it would make the noise look small and chance groups certain.
    """
    basis = contrasts(cohort, centre)
    rows = cohort.mrna @ basis
    if len(rows) < 2 * basis.shape[1]:  # so few genes leave such directions by themselves
        return basis
    variances, axes = np.linalg.eigh(rows.T @ rows)
    typical = np.quantile(variances, 0.5, method="lower")
    empty = variances < max(EMPTY_SHARE * typical, 1e-10 * variances[-1])
    if not empty.any():
        return basis
    if (~empty).sum() < MIN_CONTRASTS:
        raise InputError("Too few samples differ: some repeat others, or are averages of others.")
    repeats = counted(int(empty.sum()), "sample")
    account.transformed("mrna", f"counted as {repeats} fewer, since some follow from the others")
    return basis @ axes[:, ~empty]


def build_default_model(
    cohort: Cohort, basis: Floats, settings: GroupMirSettings, pilot: Pilot
) -> tuple[Model, int]:
    """The calibrated model, and its number of hidden factors."""
    mrna, mirna = (_without_outliers(rows, basis) for rows in (cohort.mrna, cohort.mirna))
    return Calibration(cohort, mrna, mirna, settings).fit(pilot)
