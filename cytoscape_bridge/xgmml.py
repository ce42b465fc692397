"""XGMML, for desktops older than 3.10. It holds each element's look, but no mappings."""

from typing import Any

from lxml import etree

from motifmir.cytoscape_bridge.annotations import group_annotations
from motifmir.cytoscape_bridge.columns import Columns, Tables, ends, places
from motifmir.cytoscape_bridge.rest_style import rest_name, rest_value
from motifmir.cytoscape_bridge.styles import Style, apply_rule, choose_style, style_rules
from motifmir.formats.xml_text import xml_text
from motifmir.network.graph import Network

_XGMML = "{http://www.cs.rpi.edu/XGMML}"
_CY = "{http://www.cytoscape.org}"
_TYPES = {
    "string": ("string", "String"),
    "double": ("real", "Double"),
    "integer": ("integer", "Integer"),
    "long": ("integer", "Long"),
    "boolean": ("boolean", "Boolean"),
}
# These are attributes of <graphics>; other properties are its children.
_GRAPHICS = {
    "NODE_SHAPE": "type",
    "NODE_WIDTH": "w",
    "NODE_HEIGHT": "h",
    "NODE_BACKGROUND_COLOR": "fill",
    "NODE_BORDER_COLOR": "outline",
    "NODE_BORDER_WIDTH": "width",
    "EDGE_LINE_COLOR": "fill",
    "EDGE_WIDTH": "width",
}


def xgmml_bytes(network: Network, style: str | None = None) -> bytes:
    tables, rules = Tables.of(network), style_rules(choose_style(network, style))
    graph = etree.Element(
        f"{_XGMML}graph",
        {
            "label": _text(network.attributes["name"]),
            "directed": "1",
            f"{_CY}documentVersion": "3.0",
        },
        nsmap={None: _XGMML[1:-1], "cy": _CY[1:-1]},
    )
    _add_columns([graph], tables.network | group_annotations(network))
    nodes = [
        _child(graph, "node", id=at, label=name)
        for at, name in enumerate(tables.nodes["name"].values)
    ]
    edges = [
        _child(graph, "edge", id=len(nodes) + at, label=name, source=source, target=target)
        for at, (name, (source, target)) in enumerate(
            zip(tables.edges["name"].values, ends(network), strict=True)
        )
    ]
    _add_columns(nodes, tables.nodes)
    _add_columns(edges, tables.edges)
    located = [
        _child(node, "graphics", x=x, y=y)
        for node, (x, y) in zip(nodes, places(network), strict=True)
    ]
    _add_looks(located, "NODE", rules, tables.nodes)
    _add_looks([_child(edge, "graphics") for edge in edges], "EDGE", rules, tables.edges)
    return etree.tostring(graph, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _text(value: Any) -> str:
    return xml_text(int(value) if isinstance(value, bool) else value)


def _child(parent: Any, tag: str, **attributes: Any) -> Any:
    texts = {name: _text(value) for name, value in attributes.items()}
    return etree.SubElement(parent, _XGMML + tag, texts)


def _add_columns(owners: list[Any], columns: Columns) -> None:
    for name, column in columns.items():
        kind, java_kind = _TYPES[column.type.removeprefix("list_of_")]
        for owner, value in zip(owners, column.values, strict=True):
            if isinstance(value, list):
                holder = _child(owner, "att", name=name, type="list")
                holder.set(f"{_CY}type", "List")
                holder.set(f"{_CY}elementType", java_kind)
                items = value
            else:
                holder, items = owner, [] if value is None else [value]
            for item in items:
                _child(holder, "att", name=name, value=item, type=kind).set(f"{_CY}type", java_kind)


def _add_looks(graphics: list[Any], owner: str, rules: Style, columns: Columns) -> None:
    for name, rule in rules.items():
        if not name.startswith(owner):
            continue
        for element, value in zip(graphics, apply_rule(rule, columns), strict=True):
            text = rest_value(name, value)
            if name in _GRAPHICS:
                element.set(_GRAPHICS[name], text)
            else:
                _child(element, "att", name=rest_name(name), value=text, type="string")
