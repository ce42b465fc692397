"""A result of `discover` as a network of motifs and the sequences that carry them."""

from typing import Any

import pandas as pd

from motifmir.network.graph import Network, arrange, list_column, run_attributes
from motifmir.network.layout import label_of
from motifmir.network.settings import check_threshold


def motif_network(
    motifs: pd.DataFrame, sites: pd.DataFrame, record: dict[str, Any], threshold: float = 0.0
) -> Network:
    """Each motif is a group. An edge describes the likeliest of a motif's sites in a sequence."""
    check_threshold(threshold)
    ids = motifs["motif"].tolist()
    sites = sites[sites["probability"] >= threshold]
    pairs = sites.assign(sites=sites.groupby(["motif", "sequence"])["start"].transform("size"))
    pairs = pairs.sort_values("probability", ascending=False, kind="stable")
    pairs = pairs.drop_duplicates(["motif", "sequence"])
    targets, sequences = pd.factorize(pairs["sequence"], sort=True)
    edges = pairs[["probability", "sites", "start", "end", "strand"]].assign(
        source=pd.Index(ids).get_indexer(pairs["motif"]),
        target=targets + len(ids),
        groups=list_column([[motif] for motif in pairs["motif"].tolist()]),
    )

    presence = motifs["presence"].tolist()
    shares = [{motif: chance} for motif, chance in zip(ids, presence, strict=True)]
    shares += [{} for _ in sequences]
    for node, motif, chance in zip(
        edges["target"].tolist(), pairs["motif"].tolist(), pairs["probability"], strict=True
    ):
        shares[node][motif] = chance
    captions = [
        label_of(name or consensus) + ("" if significant else " (not significant)")
        for name, consensus, significant in motifs[["name", "consensus", "significant"]].values
    ]
    nodes = pd.DataFrame(
        {
            "kind": ["motif"] * len(ids) + ["sequence"] * len(sequences),
            "name": [*ids, *sequences],
            "label": [*captions, *map(label_of, sequences)],
            "groups": list_column([list(share) for share in shares]),
            "group_probabilities": list_column([list(share.values()) for share in shares]),
        }
    ).join(motifs[["consensus", "evalue", "significant"]].reset_index(drop=True))
    groups = pd.DataFrame(
        {"group": ids, "probability": presence, "terms": list_column([[] for _ in ids])}
    )
    attributes = {"name": "Motifs", "threshold": float(threshold), **run_attributes(record)}
    return arrange(Network(nodes, edges, groups, attributes))
