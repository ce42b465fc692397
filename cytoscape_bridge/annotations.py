"""The labelled shape behind each group, as Cytoscape's annotation strings."""

import re
import uuid
import zlib
from typing import Any

from motifmir.cytoscape_bridge.columns import Column, Columns
from motifmir.cytoscape_bridge.styles import DISC_OPACITY, INK
from motifmir.network.graph import Network
from motifmir.network.layout import text_width

ANNOTATIONS = "__Annotations"
_PACKAGE = "org.cytoscape.view.presentation.annotations"


def _java_colour(colour: str) -> int:
    """Opaque, as a signed 32-bit ARGB number."""
    return int(colour[1:], 16) - (1 << 24)


def group_annotations(network: Network) -> Columns:
    """The network attribute that holds them, if any group is drawn."""
    found: list[dict[str, Any]] = []
    for disc in network.discs.to_dict("records"):
        title = re.sub(r"[|=]", " ", disc["group"])  # the format has no way to escape these
        colour, radius, size = _java_colour(disc["colour"]), disc["radius"], disc["title_size"]
        text = {
            "type": f"{_PACKAGE}.TextAnnotation",
            "name": f"{title} title",
            "text": title,
            "x": round(disc["x"] - 0.45 * text_width(title, size), 1),
            "y": round(disc["title_y"] - 0.6 * size, 1),
            "color": _java_colour(INK),
            "fontFamily": "SansSerif",
            "fontStyle": 1,
            "fontSize": int(size),
        }
        shape = {
            "type": f"{_PACKAGE}.ShapeAnnotation",
            "name": title,
            "shapeType": "ELLIPSE",
            "x": round(disc["x"] - radius, 1),
            "y": round(disc["y"] - radius, 1),
            "width": 2 * radius,
            "height": 2 * radius,
            "fillColor": colour,
            "fillOpacity": 100 * DISC_OPACITY,
            "edgeColor": colour,
            "edgeOpacity": 100.0,
            "edgeThickness": 2.0,
        }
        found += [text, shape]
    texts = []
    for depth, fields in enumerate(found):
        # Made from the content, so that the same result gives the same file.
        identity = uuid.UUID(int=zlib.crc32(repr(fields).encode()) << 96 | depth, version=4)
        fields |= {"canvas": "background", "zoom": 1.0, "z": depth, "uuid": identity}
        texts.append("|".join(f"{key}={value}" for key, value in fields.items()))
    return {ANNOTATIONS: Column("list_of_string", [texts])} if texts else {}
