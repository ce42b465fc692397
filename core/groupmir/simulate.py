"""Cohorts with known groups, made as in section 4.1 of the paper."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from motifmir.cohort.records import Cohort
from motifmir.groupmir.settings import Design
from motifmir.mcmc.seeds import stream

MIRNAS_PER_GROUP = (2, 5)


@dataclass(frozen=True, eq=False)
class Simulation:
    design: Design
    seed: int
    cohort: Cohort
    gene_groups: NDArray[np.bool_]  # U, genes × groups
    mirna_groups: NDArray[np.bool_]  # V, miRNAs × groups
    coefficients: NDArray[np.float64]  # genes × miRNAs: r_j + Σ s_k where they share a group

    @property
    def edges(self) -> NDArray[np.bool_]:
        """Genes × miRNAs: which pairs share a group."""
        return self.gene_groups @ self.mirna_groups.T


def _names(kind: str, count: int) -> list[str]:
    return [f"sim-{kind}-{number:0{len(str(count))}}" for number in range(1, count + 1)]


def simulate_groups(design: Design | None = None, seed: int = 1) -> Simulation:
    """y ~ N(0, 1), s ~ N(effect, effect/10), r ~ N(0, effect/10), σ = 1 and μ = 0."""
    design = design or Design()
    rng = stream(seed)
    genes, mirnas, groups = design.genes, design.mirnas, design.groups
    gene_groups = rng.random((genes, groups)) < design.density
    mirna_groups = np.zeros((mirnas, groups), dtype=bool)
    for members in mirna_groups.T:
        members[rng.permutation(mirnas)[: rng.integers(*MIRNAS_PER_GROUP, endpoint=True)]] = True
    edges = gene_groups @ mirna_groups.T
    effects = design.effect * rng.normal(1, 0.1, groups)
    mirna_effects = design.effect * rng.normal(0, 0.1, mirnas)
    coefficients = (gene_groups * effects) @ mirna_groups.T + edges * mirna_effects
    mirna = rng.standard_normal((mirnas, design.samples))
    mrna = rng.standard_normal((genes, design.samples)) - coefficients @ mirna
    pair_mirna, pair_gene = np.nonzero((edges | (rng.random(edges.shape) < design.noise)).T)
    cohort = Cohort(
        genes=_names("gene", genes),
        mirnas=_names("miR", mirnas),
        samples=_names("sample", design.samples),
        mrna=mrna,
        mirna=mirna,
        pair_mirna=pair_mirna,
        pair_gene=pair_gene,
        pair_score=np.ones(len(pair_gene)),
    )
    return Simulation(design, seed, cohort, gene_groups, mirna_groups, coefficients)
