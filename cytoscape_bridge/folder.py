"""The complete result folder: tables, Cytoscape files, enrichment and the report."""

from pathlib import Path

import pandas as pd

from motifmir.cytoscape_bridge.files import network_bytes
from motifmir.cytoscape_bridge.settings import ResultSettings
from motifmir.enrichment.groups import ENRICHMENT_FILE, enrichment_bytes
from motifmir.formats.folder import result_folder
from motifmir.formats.groupmir_folder import write_group_files
from motifmir.groupmir.result import GroupMirResult
from motifmir.network.graph import Network
from motifmir.network.of_groups import group_network
from motifmir.network.saved import write_network_tables
from motifmir.report.groupmir_page import write_groupmir_report


def write_result(
    result: GroupMirResult,
    folder: Path | str,
    settings: ResultSettings | None = None,
    enrichment: pd.DataFrame | None = None,
    overwrite: bool = False,
) -> Network:
    """Write all of a GroupMiR result, whole or not at all, and return the network that it draws.

    `enrichment` is the table that `enrich` gives.
    """
    settings = settings or ResultSettings()
    palette = settings.figures.palette
    network = group_network(result, settings.threshold, palette, enrichment)
    drawn = {"threshold": settings.threshold, "palette": palette, "style": settings.style}
    record = result.record | {"network": drawn}
    with result_folder(Path(folder), record, overwrite) as partial:
        write_group_files(result, partial)
        write_network_files(network, partial, settings)
        if enrichment is not None:
            (partial / ENRICHMENT_FILE).write_bytes(enrichment_bytes(enrichment))
        write_groupmir_report(result, network, partial, settings.figures, enrichment)
    return network


def write_network_files(network: Network, folder: Path, settings: ResultSettings) -> None:
    write_network_tables(network, folder)
    for ending in [".cx2", ".cyjs"] + [".xgmml"] * settings.xgmml:
        (folder / f"network{ending}").write_bytes(network_bytes(network, ending, settings.style))
