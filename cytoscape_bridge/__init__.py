"""Network files for Cytoscape, and the push into a running one."""

lazy from motifmir.cytoscape_bridge.desktop import CytoscapeError
lazy from motifmir.cytoscape_bridge.edits import add_groups, restyle
lazy from motifmir.cytoscape_bridge.files import export
lazy from motifmir.cytoscape_bridge.folder import write_result
lazy from motifmir.cytoscape_bridge.settings import BridgeSettings, ResultSettings
lazy from motifmir.cytoscape_bridge.upload import push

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
