"""The one CX2 writer, for both the file and the push."""

import json
from itertools import pairwise
from typing import Any

from motifmir.cytoscape_bridge.annotations import group_annotations
from motifmir.cytoscape_bridge.columns import (
    PIE_CHART,
    Column,
    Tables,
    ends,
    pie_properties,
    places,
    rows,
)
from motifmir.cytoscape_bridge.styles import (
    DEPENDENCIES,
    PIE,
    Chosen,
    Copied,
    Mapped,
    Style,
    choose_style,
    default_of,
    style_rules,
)
from motifmir.network.graph import Network

Document = list[dict[str, Any]]


def cx2_document(network: Network, style: str | None = None) -> Document:
    style = choose_style(network, style)
    tables, rules = Tables.of(network), style_rules(style)
    attributes = tables.network | {"style": Column("string", [style])} | group_annotations(network)
    declared = {"networkAttributes": attributes, "nodes": tables.nodes, "edges": tables.edges}
    nodes = enumerate(zip(places(network), rows(tables.nodes), strict=True))
    edges = enumerate(zip(ends(network), rows(tables.edges), strict=True))
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [
            {
                aspect: {name: {"d": column.type} for name, column in columns.items()}
                for aspect, columns in declared.items()
            }
        ],
        "networkAttributes": rows(attributes),
        "nodes": [{"id": at, "x": x, "y": y, "v": row} for at, ((x, y), row) in nodes],
        "edges": [{"id": at, "s": s, "t": t, "v": row} for at, ((s, t), row) in edges],
        "visualProperties": [_visual_properties(rules)],
        "visualEditorProperties": [{"properties": dict(DEPENDENCIES)}],
    }
    if PIE in rules:
        # Cytoscape Web draws a chart from a bypass, but not from a column.
        chart = {"type": "chart", "name": PIE_CHART}
        aspects["nodeBypasses"] = [
            {"id": at, "v": {PIE: chart | {"properties": pie_properties(colours)}}}
            for at, colours in enumerate(network.pie_colours())
        ]
    return [
        {"CXVersion": "2.0", "hasFragments": False},  # Cytoscape knows the format by this key
        {"metaData": [{"name": name, "elementCount": len(each)} for name, each in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]


def cx2_bytes(network: Network, style: str | None = None) -> bytes:
    return json_bytes(cx2_document(network, style))


def json_bytes(content: Any) -> bytes:
    text = json.dumps(content, allow_nan=False, check_circular=False, separators=(",", ":"))
    return f"{text}\n".encode()


def elements(document: Document, aspect: str) -> list[Any]:
    """All the elements of an aspect, which may come in several fragments."""
    return [element for fragment in document for element in fragment.get(aspect, ())]


def for_desktop(document: Document) -> Document:
    """Without bypasses that only repeat the style's pies: they would outlast a change of style."""
    mapped = any(
        PIE in look.get("nodeMapping", ()) for look in elements(document, "visualProperties")
    )
    if not mapped or any(set(each["v"]) != {PIE} for each in elements(document, "nodeBypasses")):
        return document
    return [
        {"metaData": [entry for entry in part["metaData"] if entry["name"] != "nodeBypasses"]}
        if "metaData" in part
        else part
        for part in document
        if "nodeBypasses" not in part
    ]


def _visual_properties(rules: Style) -> dict[str, Any]:
    look: dict[str, Any] = {"default": {"network": {}, "node": {}, "edge": {}}}
    for name, rule in rules.items():
        owner = name.partition("_")[0].lower()
        if default_of(rule) is not None:
            look["default"][owner][name] = default_of(rule)
        if isinstance(rule, Mapped):
            look.setdefault(f"{owner}Mapping", {})[name] = _mapping(rule)
    return look


def _mapping(rule: Mapped) -> dict[str, Any]:
    definition: dict[str, Any] = {"attribute": rule.column, "type": "string"}
    if isinstance(rule, Copied):
        return {"type": "PASSTHROUGH", "definition": definition}
    if isinstance(rule, Chosen):
        pairs = [{"v": text, "vp": value} for text, value in rule.choices.items()]
        return {"type": "DISCRETE", "definition": definition | {"map": pairs}}
    ranges = []
    # A range is open at each end, as Cytoscape's importer expects.
    for low, high in pairwise([None, *zip(rule.steps, rule.values, strict=True), None]):
        span: dict[str, Any] = dict.fromkeys(("includeMin", "includeMax"), bool(low and high))
        for end, point in (("min", low), ("max", high)):
            if point:
                span[end], span[f"{end}VPValue"] = point
        ranges.append(span)
    return {"type": "CONTINUOUS", "definition": definition | {"type": "double", "map": ranges}}
