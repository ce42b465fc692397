"""The three styles, each a rule for every visual property that matters, named as in CX2.

A style reads only columns, never a result, so it suits any network that we made.
"""

from typing import Any, NamedTuple

import numpy as np

from motifmir.cytoscape_bridge.columns import Columns
from motifmir.cytoscape_bridge.settings import check_style
from motifmir.errors import InputError
from motifmir.network.graph import SOURCE_KINDS, Network
from motifmir.network.layout import FONT_SIZE, NODE_SIZE

PIE = "NODE_CUSTOMGRAPHICS_1"
INK = "#222222"
DISC_OPACITY = 0.15
#: Sizes and colours are given in full, whatever the user's default style ties together.
DEPENDENCIES = {
    "nodeSizeLocked": False,
    "arrowColorMatchesEdge": False,
    "nodeCustomGraphicsSizeSync": True,
}
_BELOW = {
    "HORIZONTAL_ALIGN": "center",
    "VERTICAL_ALIGN": "top",
    "HORIZONTAL_ANCHOR": "center",
    "VERTICAL_ANCHOR": "bottom",
    "MARGIN_X": 0.0,
    "MARGIN_Y": 0.0,
    "JUSTIFICATION": "center",
}
# Most of the range goes to high probabilities, which are all that the default threshold leaves.
_STEPS = (0.0, 0.5, 0.9, 1.0)
_VIRIDIS = ("#FDE725", "#5EC962", "#2A788E", "#440154")


class Copied(NamedTuple):
    """The value in a text column."""

    column: str
    default: Any


class Chosen(NamedTuple):
    """A value for each of some texts."""

    column: str
    default: Any
    choices: dict[str, Any]


class Graded(NamedTuple):
    """Numbers or colours, interpolated between `steps` of a numeric column."""

    column: str
    default: Any
    values: tuple[Any, ...]
    steps: tuple[float, ...] = _STEPS


Mapped = Copied | Chosen | Graded
Style = dict[str, Any]


def choose_style(network: Network, name: str | None) -> str:
    """By expression if there is any, and otherwise by group."""
    check_style(name)
    if "expression" in network.nodes:
        return name or "expression"
    if name == "expression":
        raise InputError("A network of motifs has no expression: use --style group or confidence.")
    return name or "group"


def style_rules(name: str) -> Style:
    """Each property's constant or mapping."""
    by_group = Copied("colour", "#999999")
    fill: Any = by_group
    border: Any = INK
    line: Any = by_group
    pies = {}
    if name == "expression":
        # The corners of a miRNA's square show around its pie.
        fill = Chosen("kind", "#FFFFFF", dict.fromkeys(SOURCE_KINDS, INK))
        border, pies = by_group, {PIE: Copied("chart", None)}
    elif name == "confidence":
        fill = Graded("membership", "#FFFFFF", _VIRIDIS)
        line = Graded("probability", "#999999", _VIRIDIS)
    return {
        "NETWORK_BACKGROUND_COLOR": "#FFFFFF",
        "NODE_SHAPE": Chosen("kind", "ellipse", dict.fromkeys(SOURCE_KINDS, "rectangle")),
        "NODE_WIDTH": NODE_SIZE,
        "NODE_HEIGHT": NODE_SIZE,
        "NODE_BACKGROUND_COLOR": fill,
        "NODE_BACKGROUND_OPACITY": 1.0,
        "NODE_BORDER_COLOR": border,
        "NODE_BORDER_WIDTH": 2.0,
        "NODE_BORDER_OPACITY": 1.0,
        "NODE_LABEL": Copied("label", ""),
        "NODE_LABEL_COLOR": "#000000",
        "NODE_LABEL_FONT_SIZE": int(FONT_SIZE),
        "NODE_LABEL_OPACITY": 1.0,
        "NODE_LABEL_POSITION": _BELOW,
        "NODE_LABEL_MAX_WIDTH": 600.0,
        **pies,
        "EDGE_LINE_COLOR": line,
        "EDGE_LINE_STYLE": "solid",
        "EDGE_WIDTH": Graded("probability", 1.0, (0.5, 0.9, 1.6, 2.3)),
        "EDGE_OPACITY": Graded("probability", 0.5, (0.2, 0.35, 0.5, 0.65)),
        "EDGE_SOURCE_ARROW_SHAPE": "none",
        "EDGE_TARGET_ARROW_SHAPE": Chosen("interaction", "none", {"represses": "tee"}),
        "EDGE_TARGET_ARROW_COLOR": line,
    }


def default_of(rule: Any) -> Any:
    return rule.default if isinstance(rule, Mapped) else rule


def apply_rule(rule: Any, columns: Columns) -> list[Any]:
    """The rule's value for each row, for formats that hold no mappings."""
    if not isinstance(rule, Mapped):
        return [rule] * len(columns["name"].values)
    cells = columns[rule.column].values
    if isinstance(rule, Copied):
        return cells
    if isinstance(rule, Chosen):
        return [rule.choices.get(cell, rule.default) for cell in cells]
    levels = list(set(cells) - {None})
    graded: list[Any]
    if isinstance(rule.default, str):
        channels = np.array([list(bytes.fromhex(colour[1:])) for colour in rule.values]).T
        mixed = np.array([np.interp(levels, rule.steps, channel) for channel in channels]).T
        graded = ["#" + bytes(rgb).hex().upper() for rgb in mixed.round().astype(int).tolist()]
    else:
        graded = np.interp(levels, rule.steps, rule.values).round(2).tolist()
    values = dict(zip(levels, graded, strict=True))
    return [values.get(cell, rule.default) for cell in cells]
