"""A strict CX2 checker: it refuses whatever the desktop, Cytoscape Web or ndex2 would.

It also refuses what they all let pass but then draw wrongly, such as a misspelt visual property.
It is written from the format alone, and shares nothing with the writer.
"""

import json
import math
import re


class Fault(Exception):
    pass


def need(condition, message):
    if not condition:
        raise Fault(message)


def _is_number(value):
    return type(value) in (int, float) and math.isfinite(value)


SCALARS = {
    "string": lambda value: type(value) is str,
    "boolean": lambda value: type(value) is bool,
    "integer": lambda value: type(value) is int and -(2**31) <= value < 2**31,
    "long": lambda value: type(value) is int and -(2**63) <= value < 2**63,
    "double": _is_number,
}


def type_test(kind):
    need(kind.removeprefix("list_of_") in SCALARS, f"unknown type {kind}")
    test = SCALARS[kind.removeprefix("list_of_")]
    return test if kind in SCALARS else lambda value: type(value) is list and all(map(test, value))


def _one_of(words):
    return lambda value: value in words.split()


def _is_size(value):
    # NDEx serves some numbers as text.
    return _is_number(value) or (type(value) is str and re.fullmatch(r"-?\d+(\.\d+)?", value))


def _is_chart(value):
    if type(value) is not dict or value.get("type") != "chart":
        return False
    properties = value["properties"]
    return (
        value["name"].startswith("org.cytoscape.")
        and "cy_values" not in properties  # Cytoscape Web then shows no network at all
        and len(properties["cy_colors"]) == len(properties["cy_dataColumns"]) <= 16
        and all(map(is_colour, properties["cy_colors"]))
    )


def _is_label_position(value):
    return (
        all(value[f"HORIZONTAL_{k}"] in ("left", "center", "right") for k in ("ALIGN", "ANCHOR"))
        and all(value[f"VERTICAL_{k}"] in ("top", "center", "bottom") for k in ("ALIGN", "ANCHOR"))
        and _is_number(value["MARGIN_X"] + value["MARGIN_Y"])
        and value["JUSTIFICATION"] in ("left", "center", "right")
    )


def is_colour(value):
    return type(value) is str and re.fullmatch(r"#[0-9A-Fa-f]{6}", value)


_LABEL = "(NODE|EDGE)_LABEL"
_ARROW = "EDGE_(SOURCE|TARGET)_ARROW"
PROPERTIES = {
    f"NETWORK_BACKGROUND_COLOR|NODE_(BACKGROUND|BORDER)_COLOR|EDGE_LINE_COLOR|{_LABEL}_COLOR"
    f"|{_ARROW}_(COLOR|SELECTED_PAINT)|(NODE|EDGE|EDGE_STROKE)_SELECTED_PAINT": is_colour,
    f"(NODE_BACKGROUND|NODE_BORDER|EDGE|{_LABEL})_OPACITY": lambda v: _is_number(v) and 0 <= v <= 1,
    f"NODE_(WIDTH|HEIGHT|BORDER_WIDTH)|EDGE_WIDTH|(NODE|EDGE)_Z_LOCATION|{_ARROW}_SIZE"
    f"|{_LABEL}_(FONT_SIZE|MAX_WIDTH|ROTATION)|NODE_CUSTOMGRAPHICS_SIZE_[1-9]": _is_size,
    "NODE_SHAPE": _one_of(
        "ellipse triangle rectangle round-rectangle parallelogram diamond hexagon octagon vee"
    ),
    f"{_ARROW}_SHAPE": _one_of("none triangle triangle-cross tee circle square diamond arrow"),
    "EDGE_LINE_STYLE|NODE_BORDER_STYLE": _one_of("solid dotted dashed double"),
    "(NODE|EDGE)_VISIBILITY": _one_of("element none"),
    f"{_LABEL}|(NODE|EDGE)_TOOLTIP": SCALARS["string"],
    f"{_LABEL}_FONT_FACE": lambda value: type(value) is dict and "FONT_FAMILY" in value,
    "NODE_LABEL_POSITION": _is_label_position,
    "NODE_CUSTOMGRAPHICS_[1-9]": _is_chart,
    "EDGE_CURVED|(NODE|EDGE)_SELECTED": lambda value: str(value).lower() in ("true", "false"),
    "NODE_[XY]_LOCATION|COMPOUND_NODE_PADDING": _is_size,
    "COMPOUND_NODE_SHAPE": SCALARS["string"],
    "NODE_IMAGE_[1-9]_(SIZE|POSITION)": lambda value: type(value) is dict,
    "EDGE_CONTROL_POINTS": lambda value: type(value) is list,
}


def _property_test(name, owner):
    tests = [test for pattern, test in PROPERTIES.items() if re.fullmatch(pattern, name)]
    need(tests and owner.upper() in name, f"unknown visual property {name} of a {owner}")
    return tests[0]


def _check_look(look, owner, types):
    for name, value in look.items():
        need(_property_test(name, owner)(value), f"bad value for {name}: {value!r}")
        if type(value) is dict and value.get("type") == "chart":
            for column in value["properties"]["cy_dataColumns"]:
                need(types.get(column) == "double", f"chart column {column} is not a double")


def _check_mapping(name, mapping, owner, types):
    test, definition = _property_test(name, owner), mapping["definition"]
    kind = types.get(definition["attribute"])
    need(kind, f"{name} maps an undeclared column")
    need(definition.get("type", kind) == kind, f"{name} mistakes its column's type")
    need(mapping["type"] in ("PASSTHROUGH", "DISCRETE", "CONTINUOUS"), "unknown mapping type")
    if mapping["type"] == "DISCRETE":
        for entry in definition["map"]:
            need(
                type_test(kind)(entry["v"]) and test(entry["vp"]), f"bad entry for {name}: {entry}"
            )
    elif mapping["type"] == "CONTINUOUS":
        ranges = definition["map"]
        need(kind in ("double", "integer", "long"), f"{name} grades a column that is not numeric")
        need("min" not in ranges[0] and "max" not in ranges[-1], f"{name} lacks an open range")
        for span in ranges:
            need({"includeMin", "includeMax"} <= span.keys(), f"a range of {name} lacks a flag")
            for end in {"min", "max"} & span.keys():
                need(_is_number(span[end]) and test(span[f"{end}VPValue"]), f"bad range for {name}")


def annotation_fields(text):
    pairs = [field.split("=") for field in text.split("|")]
    need(all(len(pair) == 2 for pair in pairs), f"an annotation does not parse: {text}")
    return dict(pairs)


def _refuse_constant(name):
    raise Fault(f"bare {name}")


def check_cx2(text):
    """The aspects by name, if `text` (bytes or str) is sound; otherwise raises `Fault`."""
    try:
        return _check(json.loads(text, parse_constant=_refuse_constant))
    except (AttributeError, IndexError, KeyError, TypeError, ValueError) as error:
        raise Fault(f"malformed: {error!r}") from error


def _check(document):
    need(next(iter(document[0].items())) == ("CXVersion", "2.0"), "CXVersion is not the first key")
    need("status" in document[-1] and document[-1]["status"][0]["success"], "no status")
    aspects = {}
    for fragment in document[1:]:
        ((name, found),) = fragment.items()
        aspects.setdefault(name, []).extend(found)
    for entry in aspects["metaData"]:
        count = len(aspects.get(entry["name"], ()))
        need(entry.get("elementCount", count) == count, f"metaData miscounts {entry['name']}")

    declared = aspects["attributeDeclarations"][0]
    types = {}
    for aspect in ("networkAttributes", "nodes", "edges"):
        columns = declared.get(aspect, {})
        need(len({name.lower() for name in columns}) == len(columns), "columns differ only in case")
        types[aspect] = {name: about.get("d", "string") for name, about in columns.items()}
        tests = {columns[name].get("a", name): type_test(d) for name, d in types[aspect].items()}
        for element in aspects.get(aspect, ()):
            values = element if aspect == "networkAttributes" else element.get("v", {})
            for name, value in values.items():
                if name not in tests:
                    raise Fault(f"undeclared attribute {name}")
                if not tests[name](value):
                    raise Fault(f"wrong type in {name}: {value!r}")

    ids = {}
    for aspect in ("nodes", "edges"):
        listed = [element["id"] for element in aspects.get(aspect, ())]
        ids[aspect] = set(listed)
        need(len(ids[aspect]) == len(listed), f"repeated id among the {aspect}")
        need(all(map(SCALARS["long"], listed)), f"an id of the {aspect} is not a whole number")
    joined = {edge[end] for edge in aspects.get("edges", ()) for end in "st"}
    need(joined <= ids["nodes"], "edge to a missing node")
    placed = [node for node in aspects.get("nodes", ()) if "x" in node]
    need(len(placed) in (0, len(ids["nodes"])), "only some nodes have a place")
    need(all(_is_number(node["x"]) and _is_number(node["y"]) for node in placed), "bad coordinate")

    for look in aspects.get("visualProperties", ()):
        for owner, defaults in look["default"].items():
            _check_look(defaults, owner, types["nodes"])
        for owner in ("node", "edge"):
            for name, mapping in look.get(f"{owner}Mapping", {}).items():
                _check_mapping(name, mapping, owner, types[f"{owner}s"])
    for owner in ("node", "edge"):
        for bypass in aspects.get(f"{owner}Bypasses", ()):
            need(bypass["id"] in ids[f"{owner}s"], f"bypass of a missing {owner}")
            _check_look(bypass["v"], owner, types["nodes"])
    for attributes in aspects.get("networkAttributes", ()):
        for text in attributes.get("__Annotations", ()):
            need({"type", "canvas", "x", "y"} <= annotation_fields(text).keys(), "bad annotation")
    return aspects
