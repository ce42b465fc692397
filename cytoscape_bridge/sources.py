"""From whatever the user has (a result, its folder, a CX2 file) to the networks asked for."""

import os
from dataclasses import replace
from pathlib import Path

from motifmir.cytoscape_bridge.cx2 import Document, cx2_document
from motifmir.cytoscape_bridge.cx2_reader import MALFORMED, attributes_of, network_of, read_cx2
from motifmir.cytoscape_bridge.settings import BridgeSettings
from motifmir.errors import InputError, MotifmirError
from motifmir.formats.folder import read_run_record
from motifmir.groupmir.result import GroupMirResult
from motifmir.network.graph import Network
from motifmir.network.of_groups import group_network
from motifmir.network.of_motifs import motif_network
from motifmir.network.saved import read_network
from motifmir.network.settings import DEFAULT_PALETTE, DEFAULT_THRESHOLD
lazy from motifmir.motifs.result import MotifResult

type Source = GroupMirResult | MotifResult | Network | Path | str


def path_of(source: Source) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


def check_source(source: Source) -> None:
    """Refuse at once a path that is neither a result folder nor a file."""
    path = path_of(source)
    if path and path.is_dir():
        read_run_record(path)
    elif path and not path.exists():
        raise InputError(f"Cannot read {path}: No such file or directory.")


def load_network(source: Source, settings: BridgeSettings) -> tuple[Network, str | None]:
    """The network that the settings choose, and the style to draw it in."""
    threshold, style = settings.threshold, settings.style
    if isinstance(source, Network):
        network = source if threshold is None else source.select(threshold)
    elif isinstance(source, GroupMirResult):
        threshold = DEFAULT_THRESHOLD if threshold is None else threshold
        network = group_network(source, threshold, settings.palette or DEFAULT_PALETTE)
    elif not isinstance(source, str | os.PathLike):
        tables = source.table("motifs"), source.table("sites")
        network = motif_network(*tables, source.record, threshold or 0.0)
    elif (folder := Path(source)).is_dir():
        network = read_network(folder, threshold, settings.palette)
        style = style or read_run_record(folder).get("network", {}).get("style")
    else:
        return _from_file(Path(source), settings)
    if settings.groups:
        network = network.select(groups=settings.groups)
    attributes = network.attributes | ({"name": settings.name} if settings.name else {})
    if settings.palette and "palette" in attributes:
        attributes["palette"] = settings.palette
    return replace(network, attributes=attributes), style


def _from_file(path: Path, settings: BridgeSettings) -> tuple[Network, str | None]:
    document = read_cx2(path)
    attributes = attributes_of(document)
    if not str(attributes.get("program")).startswith("motifmir"):
        raise InputError(f"{path} was not written by motifmir, so it can only be pushed as it is.")
    try:
        whole = network_of(document).select(settings.threshold)
        network, style = load_network(whole, replace(settings, threshold=None))
        style = style or attributes["style"]
        cx2_document(network, style)  # an edit that spoils the file is met here, not half-way on
    except MALFORMED as error:
        if isinstance(error, MotifmirError):
            raise
        raise InputError(
            f"{path} has been changed since motifmir wrote it, so it can only be pushed as it is."
        ) from None
    return network, style


def load_documents(source: Source, settings: BridgeSettings) -> dict[str, Document]:
    """What to upload: for each group, or else under the empty name."""
    path = path_of(source)
    if path and not path.is_dir() and not settings.redraws:
        return {"": read_cx2(path)}
    network, style = load_network(source, settings)
    parts = network.by_group() if settings.per_group else {"": network}
    return {name: cx2_document(part, style) for name, part in parts.items()}
