"""Networks from result folders, and a network's own tables."""

from pathlib import Path

import pandas as pd

from motifmir.enrichment.groups import ENRICHMENT_FILE
from motifmir.errors import InputError
from motifmir.formats.folder import read_run_record
from motifmir.formats.groupmir_folder import read_groups
from motifmir.formats.tsv import write_tsv
from motifmir.network.graph import Network
from motifmir.network.of_groups import group_network
from motifmir.network.of_motifs import motif_network
from motifmir.network.settings import DEFAULT_PALETTE, DEFAULT_THRESHOLD

_ENRICHMENT = {
    **dict.fromkeys(("group", "term", "name", "genes"), str),
    **dict.fromkeys(("pvalue", "bonferroni", "fdr", "fold"), float),
}
_MOTIFS = {
    **dict.fromkeys(("motif", "consensus", "name"), str),
    **dict.fromkeys(("evalue", "presence"), float),
    "significant": bool,
}
_SITES = {
    **dict.fromkeys(("motif", "sequence", "strand"), str),
    **dict.fromkeys(("start", "end"), int),
    "probability": float,
}


def _read_table(path: Path, kinds: dict[str, type]) -> pd.DataFrame:
    """A table that we wrote, without the marks that keep its text from running as formulas."""
    try:
        table = pd.read_csv(path, sep="\t", dtype=kinds, keep_default_na=False)
        for name, kind in kinds.items():
            cells = table[name]
            if kind is str:
                table[name] = cells.str.replace(r"^'([=@]|[+-].)", r"\1", regex=True)
    except ValueError, KeyError:
        raise InputError(f"{path} is damaged.") from None
    return table


def saved_enrichment(folder: Path) -> pd.DataFrame | None:
    path = folder / ENRICHMENT_FILE
    return _read_table(path, _ENRICHMENT) if path.exists() else None


def read_network(
    folder: Path | str, threshold: float | None = None, palette: str | None = None
) -> Network:
    """The network of a result of either sampler; by default, as the folder itself draws it."""
    folder = Path(folder)
    record = read_run_record(folder)
    if record.get("command") == "discover":
        motifs = _read_table(folder / "motifs.tsv", _MOTIFS)
        sites = _read_table(folder / "sites.tsv", _SITES)
        if not sites["motif"].isin(motifs["motif"]).all() or motifs["motif"].duplicated().any():
            raise InputError(f"sites.tsv and motifs.tsv in {folder} do not list the same motifs.")
        return motif_network(motifs, sites, record, threshold or 0.0)
    if record.get("command") != "groupmir":
        raise InputError(f"{folder} holds a result of neither groupmir nor discover.")
    drawn = record.get("network", {})
    threshold = drawn.get("threshold", DEFAULT_THRESHOLD) if threshold is None else threshold
    palette = palette or drawn.get("palette", DEFAULT_PALETTE)
    return group_network(read_groups(folder), threshold, palette, saved_enrichment(folder))


def write_network_tables(network: Network, folder: Path) -> None:
    """network_edges.tsv and network_nodes.tsv: just what is drawn."""
    names = network.nodes["name"].to_numpy()
    ends = {end: names[network.edges[end]] for end in ("source", "target")}
    edges = pd.DataFrame(ends).join(network.edges.drop(columns=[*ends, "colour"]))
    nodes = network.nodes[["name", "kind", "groups", "main_group", "x", "y"]]
    for name, table in (("edges", edges), ("nodes", nodes)):
        groups = [",".join(names) for names in table["groups"].tolist()]
        flat = table.assign(groups=groups, main_group=table["main_group"].fillna(""))
        write_tsv(folder / f"network_{name}.tsv", flat, digits=8)
