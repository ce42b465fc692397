"""Network files, for use without a running Cytoscape."""

from pathlib import Path
from typing import Any

from motifmir.cytoscape_bridge.cx2 import cx2_bytes
from motifmir.cytoscape_bridge.cyjs import cyjs_bytes
from motifmir.cytoscape_bridge.settings import BridgeSettings
from motifmir.cytoscape_bridge.sources import Source, load_network
from motifmir.errors import require
from motifmir.formats.folder import check_file, result_file
from motifmir.network.graph import Network
lazy from motifmir.cytoscape_bridge.xgmml import xgmml_bytes

FILE_FORMATS = (".cx2", ".cyjs", ".xgmml")


def network_bytes(network: Network, ending: str, style: str | None = None) -> bytes:
    if ending == ".xgmml":
        return xgmml_bytes(network, style)
    return (cx2_bytes if ending == ".cx2" else cyjs_bytes)(network, style)


def for_group(path: Path, group: str) -> Path:
    """figure.png for the whole network; figure-G1.png for one group."""
    return path.with_stem(f"{path.stem}-{Path(group).name}") if group else path


def export(source: Source, path: Path | str, **options: Any) -> list[Path]:
    """Write a result's network in the format that `path` ends in, and return the files written.

    The options are the fields of `BridgeSettings`.
    """
    settings, path = BridgeSettings(**options), Path(path)
    ending = path.suffix.lower()
    require(ending in FILE_FORMATS, f"The file must end in one of {', '.join(FILE_FORMATS)}.")
    require(not (settings.image or settings.session), "--image and --session need a push.")
    network, style = load_network(source, settings)
    parts = network.by_group() if settings.per_group else {"": network}
    targets = {for_group(path, group): part for group, part in parts.items()}
    for target in targets:
        check_file(target, settings.overwrite)
    for target, part in targets.items():
        with result_file(target, settings.overwrite) as partial:
            partial.write_bytes(network_bytes(part, ending, style))
    return list(targets)
