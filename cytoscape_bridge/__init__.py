"""Network files for Cytoscape, and the push into a running one."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from motifmir.cytoscape_bridge.desktop import CytoscapeError
    from motifmir.cytoscape_bridge.edits import add_groups, restyle
    from motifmir.cytoscape_bridge.files import export
    from motifmir.cytoscape_bridge.folder import write_result
    from motifmir.cytoscape_bridge.settings import BridgeSettings, ResultSettings
    from motifmir.cytoscape_bridge.upload import push

__all__ = [
    "BridgeSettings",
    "CytoscapeError",
    "ResultSettings",
    "add_groups",
    "export",
    "push",
    "restyle",
    "write_result",
]
_HOMES = {
    "BridgeSettings": "settings",
    "CytoscapeError": "desktop",
    "ResultSettings": "settings",
    "add_groups": "edits",
    "export": "files",
    "push": "upload",
    "restyle": "edits",
    "write_result": "folder",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` stays quick."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
