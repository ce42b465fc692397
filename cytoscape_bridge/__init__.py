"""Network files for Cytoscape, and the push into a running one."""

from typing import TYPE_CHECKING

from motifmir.lazy_names import lazy_names

if TYPE_CHECKING:
    from motifmir.cytoscape_bridge.desktop import CytoscapeError as CytoscapeError
    from motifmir.cytoscape_bridge.edits import add_groups as add_groups
    from motifmir.cytoscape_bridge.edits import restyle as restyle
    from motifmir.cytoscape_bridge.files import export as export
    from motifmir.cytoscape_bridge.folder import write_result as write_result
    from motifmir.cytoscape_bridge.settings import BridgeSettings as BridgeSettings
    from motifmir.cytoscape_bridge.settings import ResultSettings as ResultSettings
    from motifmir.cytoscape_bridge.upload import push as push

_NAMES = {
    "desktop": "CytoscapeError",
    "edits": "add_groups restyle",
    "files": "export",
    "folder": "write_result",
    "settings": "BridgeSettings ResultSettings",
    "upload": "push",
}
__getattr__, __all__ = lazy_names(__name__, _NAMES)


def __dir__() -> list[str]:
    return __all__
