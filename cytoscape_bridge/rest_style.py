"""A style in the desktop's own words, which CyREST and XGMML use in place of CX2's."""

from typing import Any

from motifmir.cytoscape_bridge.styles import Chosen, Graded, Mapped, Style, default_of

_NAMES = {
    "NETWORK_BACKGROUND_COLOR": "NETWORK_BACKGROUND_PAINT",
    "NODE_BACKGROUND_COLOR": "NODE_FILL_COLOR",
    "NODE_BACKGROUND_OPACITY": "NODE_TRANSPARENCY",
    "NODE_BORDER_COLOR": "NODE_BORDER_PAINT",
    "NODE_LABEL_MAX_WIDTH": "NODE_LABEL_WIDTH",
    "EDGE_LINE_COLOR": "EDGE_STROKE_UNSELECTED_PAINT",
    "EDGE_LINE_STYLE": "EDGE_LINE_TYPE",
    "EDGE_TARGET_ARROW_COLOR": "EDGE_TARGET_ARROW_UNSELECTED_PAINT",
}


def rest_name(name: str) -> str:
    return _NAMES.get(name) or name.replace("OPACITY", "TRANSPARENCY")


def rest_value(name: str, value: Any) -> str:
    if name.endswith("OPACITY"):
        return str(round(255 * value))
    if name.endswith(("SHAPE", "STYLE")):
        return "T" if value == "tee" else value.upper().replace("-", "_")
    if name.endswith("POSITION"):
        sides = {"top": "N", "center": "C", "bottom": "S"}
        on_node, on_label = sides[value["VERTICAL_ANCHOR"]], sides[value["VERTICAL_ALIGN"]]
        return f"{on_node},{on_label},c,{value['MARGIN_X']:.2f},{value['MARGIN_Y']:.2f}"
    return str(value)


def rest_style(title: str, rules: Style) -> dict[str, Any]:
    """The body of `POST /styles`."""
    return {
        "title": title,
        "defaults": [
            {"visualProperty": rest_name(name), "value": rest_value(name, default_of(rule))}
            for name, rule in rules.items()
            if default_of(rule) is not None
        ],
        "mappings": [
            _mapping(name, rule) for name, rule in rules.items() if isinstance(rule, Mapped)
        ],
    }


def _mapping(name: str, rule: Mapped) -> dict[str, Any]:
    mapping = {
        "mappingType": "passthrough",
        "mappingColumn": rule.column,
        "mappingColumnType": "String",
        "visualProperty": rest_name(name),
    }
    if isinstance(rule, Chosen):
        pairs = [{"key": key, "value": rest_value(name, v)} for key, v in rule.choices.items()]
        return mapping | {"mappingType": "discrete", "map": pairs}
    if isinstance(rule, Graded):
        points = [
            {"value": step} | dict.fromkeys(("lesser", "equal", "greater"), rest_value(name, value))
            for step, value in zip(rule.steps, rule.values, strict=True)
        ]
        return mapping | {
            "mappingType": "continuous",
            "mappingColumnType": "Double",
            "points": points,
        }
    return mapping
