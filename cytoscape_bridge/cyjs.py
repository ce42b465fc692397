"""Cytoscape.js JSON, for Galaxy's viewer and for web pages.

Galaxy's viewer reads `elements` alone and labels nodes by their IDs. So IDs are names, and each
element carries its own look.
"""

import base64
import html
from collections.abc import Iterable
from typing import Any

import numpy as np

from motifmir import __version__
from motifmir.cytoscape_bridge.columns import Column, Columns, Tables, ends, places, rows
from motifmir.cytoscape_bridge.cx2 import json_bytes
from motifmir.cytoscape_bridge.styles import (
    DISC_OPACITY,
    INK,
    PIE,
    Style,
    apply_rule,
    choose_style,
    style_rules,
)
from motifmir.network.graph import SOURCE_KINDS, Network
from motifmir.network.layout import NODE_SIZE

_NODE_PROPERTIES = {
    "NODE_SHAPE": "shape",
    "NODE_WIDTH": "width",
    "NODE_HEIGHT": "height",
    "NODE_BACKGROUND_COLOR": "background-color",
    "NODE_BORDER_COLOR": "border-color",
    "NODE_BORDER_WIDTH": "border-width",
    "NODE_LABEL": "label",
    "NODE_LABEL_FONT_SIZE": "font-size",
}
_EDGE_PROPERTIES = {
    "EDGE_LINE_COLOR": "line-color",
    "EDGE_WIDTH": "width",
    "EDGE_OPACITY": "opacity",
    "EDGE_TARGET_ARROW_SHAPE": "target-arrow-shape",
    "EDGE_TARGET_ARROW_COLOR": "target-arrow-color",
}
# A white outline keeps a label legible where edges pass under it.
_LABEL = {
    "text-valign": "bottom",
    "text-margin-y": 1,
    "text-outline-color": "#FFFFFF",
    "text-outline-width": 1.5,
}
# Galaxy's viewer fails on an edge that carries its own curve style. Nodes need some rule to match
# them, or cytoscape.js takes them all to look alike and draws the first one everywhere.
_STYLESHEET = [
    {"selector": "node", "style": {"label": "data(label)"}},
    {"selector": "edge", "style": {"curve-style": "straight"}},
]


def cyjs_bytes(network: Network, style: str | None = None) -> bytes:
    tables, rules = Tables.of(network), style_rules(choose_style(network, style))
    ids = _unique([*tables.nodes["name"].values, *tables.edges["name"].values])
    node_looks = [look | _LABEL for look in _looks(rules, _NODE_PROPERTIES, tables.nodes)]
    if PIE in rules:
        for look, colours in zip(node_looks, network.pie_colours(), strict=True):
            for number, colour in enumerate(colours, 1):
                look[f"pie-{number}-background-color"] = colour
                look[f"pie-{number}-background-size"] = round(100 / len(colours), 3)
    for node, discs in _carriers(network).items():
        x, y, kind = network.nodes.loc[node, ["x", "y", "kind"]]
        node_looks[node] |= _backdrop(discs, x, y, square=kind in SOURCE_KINDS)
    data = {name: column for name, column in tables.nodes.items() if name not in ("chart", "slice")}
    nodes = [
        {"data": {"id": name} | row, "position": {"x": x, "y": y}, "style": look}
        for name, row, (x, y), look in zip(
            ids, rows(data), places(network), node_looks, strict=False
        )
    ]
    edge_looks = _looks(rules, _EDGE_PROPERTIES, tables.edges)
    edges = [
        {
            "data": {"id": name, "source": ids[source], "target": ids[target]} | row,
            "style": look,
        }
        for name, row, (source, target), look in zip(
            ids[len(nodes) :], rows(tables.edges), ends(network), edge_looks, strict=True
        )
    ]
    return json_bytes(
        {
            "format_version": "1.0",
            # Galaxy knows the format by this key, near the top.
            "generated_by": f"motifmir-{__version__}",
            "target_cytoscapejs_version": "~3",
            "data": rows(tables.network)[0],
            "layout": {"name": "preset"},
            "style": _STYLESHEET,
            "elements": {"nodes": nodes, "edges": edges},
        }
    )


def _unique(names: Iterable[str]) -> list[str]:
    """Names as IDs. One that is taken, as by a gene and a miRNA alike, gets a number."""
    ids: dict[str, None] = {}
    for name in names:
        candidate, number = name, 1
        while candidate in ids:
            number += 1
            candidate = f"{name} ({number})"
        ids[candidate] = None
    return list(ids)


def _looks(rules: Style, names: dict[str, str], columns: Columns) -> list[dict[str, Any]]:
    return rows({js: Column("", apply_rule(rules[name], columns)) for name, js in names.items()})


def _carriers(network: Network) -> dict[int, list[Any]]:
    """The node nearest to each disc. Cytoscape.js has no annotations, and extra nodes would be
    counted and exported as if they were genes, so a disc is drawn as that node's background."""
    carriers: dict[int, list[Any]] = {}
    x, y = network.nodes["x"].to_numpy(), network.nodes["y"].to_numpy()
    for disc in network.discs.itertuples():
        carriers.setdefault(int(np.hypot(x - disc.x, y - disc.y).argmin()), []).append(disc)
    return carriers


def _backdrop(discs: list[Any], x: float, y: float, square: bool) -> dict[str, Any]:
    """Properties that draw these discs around the node at `x`, `y`."""
    reach = 2 + int(max(max(abs(disc.x - x), abs(disc.y - y)) + disc.radius for disc in discs))
    shapes = "".join(
        f'<circle cx="{disc.x}" cy="{disc.y}" r="{disc.radius}" fill="{disc.colour}" '
        f'fill-opacity="{DISC_OPACITY}" stroke="{disc.colour}" stroke-width="2"/>'
        f'<text x="{disc.x}" y="{disc.title_y}" dy="0.35em" font-size="{disc.title_size}" '
        f'font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="{INK}">'
        f"{html.escape(disc.group)}</text>"
        for disc in discs
    )
    side, half = 2 * reach, NODE_SIZE / 2
    # The image lies over the node's fill, so it has a hole there.
    hole = (
        f"M{x - half} {y - half}h{NODE_SIZE}v{NODE_SIZE}h-{NODE_SIZE}z"
        if square
        else f"M{x - half} {y}a1 1 0 0 0 {NODE_SIZE} 0a1 1 0 0 0 -{NODE_SIZE} 0z"
    )
    frame = f"M{x - reach} {y - reach}h{side}v{side}h-{side}z"
    image = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" '
        f'viewBox="{x - reach} {y - reach} {side} {side}">'
        f'<clipPath id="c"><path clip-rule="evenodd" d="{frame}{hole}"/></clipPath>'
        f'<g clip-path="url(#c)">{shapes}</g></svg>'
    )
    return {
        "background-image": "data:image/svg+xml;base64,"
        + base64.b64encode(image.encode()).decode(),
        "background-width": f"{side}px",
        "background-height": f"{side}px",
        "background-clip": "none",
        "bounds-expansion": reach,
        "z-index": -1,
    }
