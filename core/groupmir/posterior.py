"""The draws of a run, stored compactly. Every summary is computed from these alone."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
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
    potencies: NDArray[np.float32]  # ρ_j, beside `mirnas`; 1 in the published model
    # Each candidate's probability of working without a group: the same for every chain, and empty
    # in the published model.
    faint: NDArray[np.float32]

    @classmethod
    def join(cls, parts: Sequence[Posterior]) -> Posterior:
        """The chains of all the parts, in the order given."""
        of_chains = [f.name for f in fields(cls) if f.name != "faint"]
        joined = {name: np.concatenate([getattr(p, name) for p in parts]) for name in of_chains}
        return replace(parts[0], **joined)

    @property
    def draw_count(self) -> int:
        return self.group_counts.size

    @cached_property
    def draw_of_group(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(self.draw_count), self.group_counts.ravel())

    def gene_matrix(self, genes: int) -> csr_array:
        """Groups × genes, 1 for a member."""
        return _incidence(self.gene_counts, self.genes, genes)

    def mirna_matrix(self, mirnas: int, values: NDArray[np.float32] | None = None) -> csr_array:
        return _incidence(self.mirna_counts, self.mirnas, mirnas, values)


def _incidence(
    counts: Indices, members: Indices, size: int, values: NDArray[np.float32] | None = None
) -> csr_array:
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    entries = np.ones(len(members), dtype=np.int8) if values is None else values
    return csr_array((entries, members, starts), shape=(len(counts), size))
