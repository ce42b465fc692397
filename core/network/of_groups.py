"""A GroupMiR result as a network of miRNAs and the genes they repress."""

import numpy as np
import pandas as pd

from motifmir.enrichment.settings import SIGNIFICANT_FDR
from motifmir.groupmir.result import GroupMirResult
from motifmir.network.graph import Network, arrange, list_column, run_attributes
from motifmir.network.layout import label_of
from motifmir.network.pies import choose_slices
from motifmir.network.settings import (
    DEFAULT_PALETTE,
    DEFAULT_THRESHOLD,
    check_palette,
    check_threshold,
)

MAX_TERMS = 5


def group_network(
    result: GroupMirResult,
    threshold: float = DEFAULT_THRESHOLD,
    palette: str = DEFAULT_PALETTE,
    enrichment: pd.DataFrame | None = None,
) -> Network:
    """One edge for each row of `result.edges` whose probability is `threshold` or more."""
    check_threshold(threshold)
    check_palette(palette)
    cohort = result.cohort
    pairs = result.edges[result.edges["probability"] >= threshold]
    sources, mirnas = pd.factorize(pairs["mirna"], sort=True)
    targets, genes = pd.factorize(pairs["gene"], sort=True)
    edges = pairs[["probability", "score", "effect", "prior_score"]].assign(
        source=sources,
        target=targets + len(mirnas),
        groups=list_column(
            [names.split(",") if names else [] for names in pairs["groups"].tolist()]
        ),
    )

    core = result.members[result.members["core"]]
    grouped = result.mirna.loc[core["name"][core["kind"] == "mirna"].unique()].to_numpy()
    slices = choose_slices(cohort, grouped if len(grouped) else cohort.mirna)
    values = np.concatenate([result.mirna.loc[mirnas], result.mrna.loc[genes]])
    keys = [("mirna", name) for name in mirnas] + [("gene", name) for name in genes]
    memberships: dict[tuple[str, str], dict[str, float]] = {key: {} for key in keys}
    ranked = core.sort_values("probability", ascending=False, kind="stable")
    for group, name, kind, probability in ranked[["group", "name", "kind", "probability"]].values:
        memberships.get((kind, name), {})[group] = round(probability, 6)
    nodes = pd.DataFrame(keys, columns=["kind", "name"]).assign(
        label=[label_of(name) for _, name in keys],
        groups=list_column([list(shares) for shares in memberships.values()]),
        group_probabilities=list_column([list(shares.values()) for shares in memberships.values()]),
        expression=list_column(slices.means(values).round(6).tolist()),
        expression_mean=values.mean(axis=1),
        expression_sd=values.std(axis=1),
    )

    groups = result.groups[["group", "probability", "effect"]]
    groups = groups.assign(
        terms=list_column([_terms(enrichment, name) for name in groups["group"]])
    )
    attributes = {
        "name": "GroupMiR",
        "threshold": float(threshold),
        "palette": palette,
        "slices": list(slices.names),
        "slice_samples": [", ".join(cohort.samples[at] for at in part) for part in slices.samples],
        "colour_limit": slices.limit,
        "slice_meaning": slices.meaning,
        "converged": bool(result.record["convergence"]["converged"]),
        **run_attributes(result.record),
    }
    return arrange(Network(nodes, edges, groups, attributes))


def _terms(enrichment: pd.DataFrame | None, group: str) -> list[str]:
    if enrichment is None:
        return []
    rows = enrichment[(enrichment["group"] == group) & (enrichment["fdr"] <= SIGNIFICANT_FDR)]
    return rows.sort_values("pvalue", kind="stable")["name"].head(MAX_TERMS).tolist()
