"""Reading a CX2 file, and turning one of ours back into a network."""

import json
import math
from pathlib import Path
from typing import Any

import pandas as pd

from motifmir.cytoscape_bridge.annotations import ANNOTATIONS
from motifmir.cytoscape_bridge.columns import (
    EDGE_TYPES,
    GROUP_LISTS,
    NODE_TYPES,
    TERMS_PREFIX,
)
from motifmir.cytoscape_bridge.cx2 import Document, elements, for_desktop
from motifmir.errors import InputError
from motifmir.formats.files import read_utf8
from motifmir.network.graph import Network, list_column

MAX_BYTES = 500_000_000
#: What a file that is JSON, but not as described, can raise.
MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"it holds {text}, which is not a finite number")
    return number


def read_cx2(path: Path) -> Document:
    """Any CX2 file, whatever it is called: Galaxy names its downloads .json."""
    try:
        document = json.loads(
            read_utf8(path, MAX_BYTES), parse_constant=_finite, parse_float=_finite
        )
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a CX2 file, or is damaged: {error}.") from None
    if isinstance(document, dict) and "elements" in document:
        raise InputError(f"{path} is Cytoscape.js JSON. Use the CX2 file of the same result.")
    try:
        sent = for_desktop(document)
        parts = (elements(sent, aspect) for aspect in ("nodes", "edges", "networkAttributes"))
        whole = (
            "CXVersion" in document[0]
            and elements(document, "status")[-1]["success"]
            and all(isinstance(element, dict) for part in parts for element in part)
        )
    except MALFORMED:
        whole = False
    if not whole:
        raise InputError(f"{path} is not a complete CX2 file.")
    return document


def attributes_of(document: Document) -> dict[str, Any]:
    return dict(next(iter(elements(document, "networkAttributes")), {}))


def network_of(document: Document) -> Network:
    """The tables that `cx2_document` was given, not yet arranged. May raise `MALFORMED`."""
    attributes, declared = attributes_of(document), elements(document, "attributeDeclarations")[0]
    nodes, edges = elements(document, "nodes"), elements(document, "edges")
    row_of = {node["id"]: row for row, node in enumerate(nodes)}
    listed = {name: attributes.pop(key) for name, key in GROUP_LISTS.items() if key in attributes}
    groups = pd.DataFrame({"group": [], "probability": []} | listed)
    terms = [attributes.pop(TERMS_PREFIX + name, []) for name in groups["group"]]
    for drawing in (ANNOTATIONS, "style", "description"):
        attributes.pop(drawing, None)
    return Network(
        _table(nodes, declared["nodes"], NODE_TYPES),
        _table(edges, declared["edges"], EDGE_TYPES).assign(
            source=[row_of[edge["s"]] for edge in edges],
            target=[row_of[edge["t"]] for edge in edges],
        ),
        groups.assign(terms=list_column(terms)),
        attributes,
    )


def _table(found: list[Any], declared: dict[str, Any], types: dict[str, str]) -> pd.DataFrame:
    columns = {}
    for name, kind in types.items():
        if name in declared:
            # Cytoscape, saving the file again, may shorten a name or move a value to a default.
            key, default = declared[name].get("a", name), declared[name].get("v")
            cells = [element["v"].get(key, default) for element in found]
            if kind.startswith("list"):
                columns[name] = list_column([cell or [] for cell in cells])
            else:
                columns[name] = pd.Series(cells, dtype=float if kind == "double" else object)
    return pd.DataFrame(columns)
