"""Which samples each slice of an expression pie stands for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.cohort.records import Cohort

#: Cytoscape Web draws no more than this.
MAX_SLICES = 16
_HALVINGS = 3


class Slices(NamedTuple):
    """`limit` is the distance from the mean, in standard deviations, that gets the full colour."""

    names: list[str]
    samples: list[list[int]]
    limit: float
    meaning: str

    def means(self, values: NDArray[np.float64]) -> NDArray[np.float64]:
        """Each row's mean in each slice, less its mean over all samples."""
        means = np.stack([values[:, samples].mean(axis=1) for samples in self.samples], axis=1)
        return means - values.mean(axis=1, keepdims=True)


def choose_slices(cohort: Cohort, mirnas: NDArray[np.float64]) -> Slices:
    """Samples if they are few, else conditions, else sets of samples alike in these `mirnas`."""
    count = len(cohort.samples)
    if count <= MAX_SLICES:
        return Slices(cohort.samples, [[at] for at in range(count)], 1.5, "one sample")
    conditions: dict[str, list[int]] = {}
    for at, condition in enumerate(cohort.conditions or []):
        conditions.setdefault(condition, []).append(at)
    if 2 <= len(conditions) <= MAX_SLICES:
        return Slices(list(conditions), list(conditions.values()), 1.0, "the mean of one condition")
    scaled = mirnas / mirnas.std(axis=1, keepdims=True)
    sets = [np.arange(count)]
    for _ in range(_HALVINGS):
        sets = [half for samples in sets for half in _halve(scaled, samples)]
    return Slices(
        [f"set {number}" for number in range(1, len(sets) + 1)],
        [sorted(samples.tolist()) for samples in sets],
        1.0,
        f"the mean of an eighth of the {count:,} samples, sorted into sets with similar miRNAs",
    )


def _halve(values: NDArray[np.float64], samples: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Cut the samples at the median of their first principal component."""
    part = values[:, samples]
    component = np.linalg.svd(part - part.mean(axis=1, keepdims=True), full_matrices=False)[2][0]
    # The sign of a component is arbitrary, and ties differ in their last digits.
    component = component.round(9)
    component *= np.sign(component[np.abs(component).argmax()])
    return np.array_split(samples[np.argsort(component, kind="stable")], 2)
