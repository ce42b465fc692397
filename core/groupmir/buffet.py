"""The Indian buffet process with pairwise potentials (Le and Bar-Joseph 2011, section 2.1).

Z is a binary matrix of N entities by any number of columns, and W is symmetric. The non-empty
columns are a Poisson process: a column z with m members has the rate
α (m − 1)! (N − m)! / N! · exp(Σ_{i<j} w_ij z_i z_j). With W = 0 this is the ordinary process.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from motifmir.errors import require
from motifmir.groupmir.numerics import Floats
from motifmir.jit import inplace_kernel

Memberships = NDArray[np.bool_]

#: The exact process lists all 2^N columns.
MAX_EXACT_ENTITIES = 20
MAX_EXPECTED_COLUMNS = 1e6


@inplace_kernel
def log_column_rate(members: int, entities: int, concentration: float) -> float:
    """The log rate of one column at α = 1, before potentials: log β B(m, N − m + β).

    The paper's process has concentration β = 1; a larger one makes columns smaller.
    """
    rest = entities - members + concentration
    log_beta = math.lgamma(members) + math.lgamma(rest) - math.lgamma(members + rest)
    return math.log(concentration) + log_beta


@inplace_kernel
def join_probability(others: int, entities: int, support: float) -> float:
    """P(z_ik = 1 | the rest), for a column with `others` other members (section 3.1).

    `support` is Σ_j w_ij z_jk, plus any log likelihood ratio in favour of joining.
    """
    return others / (others + (entities - others) * math.exp(-support))


@inplace_kernel
def _update_column(column: Memberships, weights: Floats, rng: Generator) -> None:
    entities = len(column)
    for i in range(entities):
        others, support = 0, 0.0
        for j in range(entities):
            if column[j] and j != i:
                others += 1
                support += weights[i, j]
        if others:  # a column's only member leaves in the new-column step
            column[i] = rng.random() < join_probability(others, entities, support)


def left_ordered(memberships: ArrayLike) -> Memberships:
    """The non-empty columns, in falling order as binary numbers with the first row highest."""
    z = np.asarray(memberships, dtype=bool)
    z = z[:, z.any(axis=0)]
    return z[:, np.lexsort(~z[::-1])]


class Buffet:
    """The prior for a symmetric N × N matrix of `weights`, whose diagonal is ignored."""

    def __init__(self, weights: ArrayLike, alpha: float = 1.0) -> None:
        self.weights = np.array(weights, dtype=np.float64, order="C", ndmin=2)
        self.alpha = alpha
        self.entities = len(self.weights)
        require(self.weights.shape == (self.entities,) * 2, "The weights must be a square matrix.")
        require(bool(np.isfinite(self.weights).all()), "The weights must be finite.")
        require(np.allclose(self.weights, self.weights.T), "The weights must be symmetric.")
        require(0 < alpha < math.inf, "alpha must be positive.")
        np.fill_diagonal(self.weights, 0)

    @classmethod
    def bipartite(cls, scores: ArrayLike, alpha: float = 1.0) -> Buffet:
        """GroupMiR's case, W = [[0, C], [Cᵀ, 0]]: the rows of C, then its columns."""
        c = np.atleast_2d(np.asarray(scores, dtype=np.float64))
        rows, columns = c.shape
        return cls(np.block([[np.zeros((rows, rows)), c], [c.T, np.zeros((columns,) * 2)]]), alpha)

    def log_probability(self, memberships: ArrayLike) -> float:
        """Of the matrix's left-ordered class (equation 8), without the constant −αΨ."""
        z = left_ordered(self._checked(memberships))
        repeats = np.unique(z, axis=1, return_counts=True)[1]
        return float(self._log_rates(z).sum()) - sum(math.lgamma(n + 1) for n in repeats)

    def conditional(self, memberships: ArrayLike, entity: int, column: int) -> float:
        """The probability that `entity` is in `column`, given the column's other entries."""
        others = self._checked(memberships)[:, column].copy()
        others[entity] = False
        if not others.any():
            return 0.0
        support = float(self.weights[entity] @ others)
        return join_probability(int(others.sum()), self.entities, support)

    def expected_columns(self) -> float:
        """αΨ, which is also minus the log of the normalising constant. For small N."""
        return float(self._all_rates().sum())

    def draw(self, rng: Generator) -> Memberships:
        """An exact draw by the generative process of section 2.1.3, left-ordered. For small N."""
        rates = self._all_rates()
        expected = float(rates.sum())
        require(expected < MAX_EXPECTED_COLUMNS, "These weights give too many columns to draw.")
        histories = np.zeros(0, dtype=np.int64)
        for customer in range(self.entities):
            # The total rate of the columns that continue each history by a 0 or by a 1.
            ahead = rates.reshape(2**customer, 2, -1).sum(axis=2)
            takes = rng.random(len(histories)) * ahead[histories].sum(axis=1) < ahead[histories, 1]
            new_dishes = np.ones(rng.poisson(ahead[0, 1]), dtype=np.int64)
            histories = np.concatenate([2 * histories + takes, new_dishes])
        return left_ordered(self._columns(histories))

    def chain(self, rng: Generator, start: ArrayLike | None = None) -> Iterator[Memberships]:
        """Endless left-ordered draws by MCMC, one a sweep, for any N."""
        z = np.zeros((self.entities, 0), dtype=bool) if start is None else self._checked(start)
        while True:
            columns = z.T.copy()
            for column in columns:
                _update_column(column, self.weights, rng)
            # Columns of one member have no potentials: Poisson(α/N) of them for each entity.
            owners = rng.integers(self.entities, size=rng.poisson(self.alpha))
            singletons = owners[:, None] == np.arange(self.entities)
            z = left_ordered(np.vstack([columns[columns.sum(axis=1) > 1], singletons]).T)
            yield z

    def _checked(self, memberships: ArrayLike) -> Memberships:
        z = np.asarray(memberships)
        require(z.ndim == 2 and len(z) == self.entities, f"Z must have {self.entities} rows.")
        require(bool(np.isin(z, (0, 1)).all()), "Z must hold only 0 and 1.")
        return z.astype(bool)

    def _columns(self, histories: NDArray[np.int64]) -> Memberships:
        return (histories >> np.arange(self.entities)[::-1, None] & 1).astype(bool)

    def _log_rates(self, z: Memberships) -> Floats:
        by_size = [log_column_rate(m + 1, self.entities, 1.0) for m in range(self.entities)]
        potentials = (self.weights @ z * z).sum(axis=0) / 2
        return math.log(self.alpha) + np.array(by_size)[z.sum(axis=0) - 1] + potentials

    def _all_rates(self) -> Floats:
        """The rate of every column, by its binary number; 0 for the empty one."""
        require(
            self.entities <= MAX_EXACT_ENTITIES,
            f"Exact results need at most {MAX_EXACT_ENTITIES} entities; use chain() instead.",
        )
        rates = np.exp(self._log_rates(self._columns(np.arange(1, 2**self.entities))))
        return np.concatenate([[0.0], rates])
