"""The draws of a run, stored compactly. Every summary is computed from these alone."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from motifmir.groupmir.numerics import Floats, Indices


@dataclass(frozen=True, eq=False)
class Posterior:
    """Ragged lists, laid end to end: chains hold draws, draws hold groups, groups hold members.

    Every chain has the same number of draws and of sweeps.
    """

    chains: Indices  # the index of each chain
    trace: Floats  # [chain, sweep after burn-in, the columns of sweep.TRACE]
    group_counts: Indices  # [chain, draw]
    effects: NDArray[np.float32]  # s_k of each group
    shifts: NDArray[np.float32]  # how far each moves a gene, in standard errors; default model only
    gene_counts: Indices  # of each group
    mirna_counts: Indices
    genes: Indices  # rows of the cohort
    mirnas: Indices
    mirna_effects: NDArray[np.float32]  # r_j, beside `mirnas`; 0 in the default model

    @classmethod
    def join(cls, parts: Sequence["Posterior"]) -> "Posterior":
        """The chains of all the parts, in the order given."""
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    @property
    def draw_count(self) -> int:
        return self.group_counts.size

    @cached_property
    def draw_of_group(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(self.draw_count), self.group_counts.ravel())

    def gene_matrix(self, genes: int) -> csr_array:
        """Groups × genes, 1 for a member."""
        return _incidence(self.gene_counts, self.genes, genes)

    def mirna_matrix(self, mirnas: int) -> csr_array:
        return _incidence(self.mirna_counts, self.mirnas, mirnas)


def _incidence(counts: Indices, members: Indices, size: int) -> csr_array:
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    ones = np.ones(len(members), dtype=np.int8)
    return csr_array((ones, members, starts), shape=(len(counts), size))
