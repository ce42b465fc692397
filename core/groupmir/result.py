"""The result of a GroupMiR run, as tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from motifmir.cohort.records import Cohort
from motifmir.groupmir.candidates import LEAST_STRENGTH, site_strengths
from motifmir.groupmir.edges import EdgeEstimates, estimate_edges
from motifmir.groupmir.matching import ConsensusGroup, consensus_groups
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.sweep import TRACE
from motifmir.report.wording import counted
lazy from motifmir.report.notebook import groups_html

#: The probability at which a group or an edge is reported as found.
CONFIDENT = 0.9
MIN_LISTED_EDGE = 0.01
MIN_LISTED_MEMBER = 0.05


@dataclass(frozen=True, eq=False)
class GroupMirResult:
    """`cohort` is the data as sampled from, before centring; `record` is `run.json`.

    The tables are computed from `posterior` when first asked for. Groups are named G1, G2, ...
    """

    cohort: Cohort
    posterior: Posterior
    record: dict[str, Any]

    @cached_property
    def edge_estimates(self) -> EdgeEstimates:
        return estimate_edges(self.posterior, len(self.cohort.mirnas), len(self.cohort.genes))

    @cached_property
    def consensus(self) -> dict[str, ConsensusGroup]:
        groups = consensus_groups(self.posterior, len(self.cohort.mirnas), len(self.cohort.genes))
        return {f"G{number}": group for number, group in enumerate(groups, 1)}

    @cached_property
    def edges(self) -> pd.DataFrame:
        """mirna, gene, probability, score, groups, effect, prior_score; the best pair first.

        `groups` is comma-separated. `effect` is missing for a pair that no draw holds, and
        `prior_score` for one that is not a candidate.
        """
        cohort, seen, width = self.cohort, self.edge_estimates, len(self.cohort.genes)
        candidates, sampled = cohort.pair_mirna * width + cohort.pair_gene, seen.mirna * width
        sampled += seen.gene
        pairs = np.union1d(candidates, sampled[seen.probability >= MIN_LISTED_EDGE])
        probability = _look_up(pairs, sampled, seen.probability, 0.0)
        prior_score = _look_up(pairs, candidates, cohort.pair_score, np.nan)
        score = probability
        if self.record["settings"]["model"] != "paper":
            strength = site_strengths(cohort.pair_score)
            faint = _look_up(pairs, candidates, self.posterior.faint, 0.0)
            weight = _look_up(pairs, sampled, seen.weight, 0.0) + (1 - probability) * faint
            score = _look_up(pairs, candidates, strength, LEAST_STRENGTH) * weight
        order = np.lexsort((-prior_score, -score))
        mirna, gene = np.divmod(pairs[order], width)
        return pd.DataFrame(
            {
                "mirna": np.array(cohort.mirnas, dtype=object)[mirna],
                "gene": np.array(cohort.genes, dtype=object)[gene],
                "probability": probability[order],
                "score": score[order],
                "groups": self._groups_of_pairs(mirna, gene),
                "effect": _look_up(pairs, sampled, seen.effect, np.nan)[order],
                "prior_score": prior_score[order],
            }
        )

    def _groups_of_pairs(self, mirna: NDArray[np.int64], gene: NDArray[np.int64]) -> NDArray[Any]:
        names = np.full(len(mirna), "", dtype=object)
        for name, group in self.consensus.items():
            inside = _core(group.mirnas, group)[mirna] & _core(group.genes, group)[gene]
            names[inside] = [f"{other},{name}" if other else name for other in names[inside]]
        return names

    @cached_property
    def groups(self) -> pd.DataFrame:
        """group, probability, mirnas, genes (counts of core members), effect, mirna_names."""
        rows = []
        for name, group in self.consensus.items():
            mirnas = np.flatnonzero(_core(group.mirnas, group))
            listed = ",".join(self.cohort.mirnas[mirna] for mirna in mirnas)
            genes = int(_core(group.genes, group).sum())
            rows.append((name, group.probability, len(mirnas), genes, group.effect, listed))
        kinds = {"group": str, "probability": float, "mirnas": int, "genes": int, "effect": float}
        return _table(rows, kinds | {"mirna_names": str})

    @cached_property
    def members(self) -> pd.DataFrame:
        """group, name, kind, probability, core: each group's miRNAs, then its genes."""
        rows = []
        for name, group in self.consensus.items():
            for kind, names, shares in (
                ("mirna", self.cohort.mirnas, group.mirnas),
                ("gene", self.cohort.genes, group.genes),
            ):
                core = _core(shares, group)
                listed = np.flatnonzero(core | (shares >= MIN_LISTED_MEMBER))
                for member in listed[np.argsort(-shares[listed], kind="stable")]:
                    rows.append((name, names[member], kind, shares[member], core[member]))
        kinds = {"group": str, "name": str, "kind": str, "probability": float, "core": bool}
        return _table(rows, kinds)

    @cached_property
    def trace(self) -> pd.DataFrame:
        """chain, iteration, log_posterior, groups (K), columns: each sweep after burn-in."""
        trace, first = self.posterior.trace, self.record["burn_in"] + 1
        chains, sweeps, _ = trace.shape
        return pd.DataFrame(
            {
                "chain": np.repeat(self.posterior.chains, sweeps),
                "iteration": np.tile(np.arange(first, first + sweeps), chains),
                "log_posterior": trace[..., TRACE.index("log_posterior")].ravel(),
                "groups": trace[..., TRACE.index("groups")].ravel().astype(int),
                "columns": trace[..., TRACE.index("columns")].ravel().astype(int),
            }
        )

    @cached_property
    def group_count(self) -> pd.DataFrame:
        """groups, probability: the posterior of K, the most probable first."""
        values, counts = np.unique(self.trace["groups"], return_counts=True)
        order = np.argsort(-counts, kind="stable")
        return pd.DataFrame({"groups": values[order], "probability": counts[order] / counts.sum()})

    @property
    def mrna(self) -> pd.DataFrame:
        """The expression used: genes × samples, on a log scale."""
        return pd.DataFrame(self.cohort.mrna, self.cohort.genes, self.cohort.samples)

    @property
    def mirna(self) -> pd.DataFrame:
        return pd.DataFrame(self.cohort.mirna, self.cohort.mirnas, self.cohort.samples)

    def _repr_html_(self) -> str:
        return groups_html(self)

    def summary(self) -> list[str]:
        """The finding, and whether to trust it, in plain sentences."""
        groups = self.groups[self.groups["probability"] >= CONFIDENT]
        edges = int((self.edge_estimates.probability >= CONFIDENT).sum())
        if len(groups):
            lines = [
                f"Found {counted(len(groups), 'group')} and {counted(edges, 'pair')} "
                f"at probability {CONFIDENT} or more."
            ]
        else:
            ranking = ", and the ranking rests mainly on the sequence scores"
            lines = [
                f"No group reaches probability {CONFIDENT}: the expression holds no clear sign of "
                f"repression{ranking * (self.record['settings']['model'] != 'paper')}."
            ]
        convergence = self.record["convergence"]
        figures = f"error of edge probabilities {convergence['edge_error']:.3f}"
        if rhat := convergence["judged_rhat"]:  # an infinite one is saved as null
            figures = f"R-hat {rhat:.2f}, {figures}"
        sweeps = counted(self.record["iterations"], "sweep")
        if not convergence["converged"]:
            lines.append(
                f"The chains do NOT agree after {sweeps} ({figures}): do not rely on these "
                "probabilities. Run for longer with --iterations."
            )
        elif len(convergence["chains"]) == 1:
            lines.append(f"The one chain is steady after {sweeps} ({figures}); compare several.")
        else:
            lines.append(f"The chains agree after {sweeps} ({figures}).")
        return lines


def _core(shares: Floats, group: ConsensusGroup) -> NDArray[np.bool_]:
    """Members in at least half of the draws that hold the group, or else the most frequent."""
    return shares >= min(group.probability / 2, shares.max())


def _look_up(
    wanted: NDArray[np.int64], keys: NDArray[np.int64], values: NDArray[Any], missing: float
) -> Floats:
    return pd.Series(values, keys).reindex(wanted, fill_value=missing).to_numpy(dtype=np.float64)


def _table(rows: list[Any], kinds: dict[str, type]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)
