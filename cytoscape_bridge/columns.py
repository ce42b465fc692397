"""A network as typed columns of plain values, which every file format starts from."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from motifmir.network.graph import Network

#: Types are named as in CX2. They are fixed, so that an empty column still has the right one.
NODE_TYPES = {
    **dict.fromkeys(("name", "kind", "label", "main_group", "colour", "consensus"), "string"),
    "groups": "list_of_string",
    **dict.fromkeys(("group_probabilities", "expression"), "list_of_double"),
    **dict.fromkeys(("expression_mean", "expression_sd", "evalue"), "double"),
    "significant": "boolean",
}
EDGE_TYPES = {
    **dict.fromkeys(("probability", "score", "effect", "prior_score"), "double"),
    "groups": "list_of_string",
    **dict.fromkeys(("main_group", "colour", "strand"), "string"),
    **dict.fromkeys(("sites", "start", "end"), "integer"),
}
#: Network attributes that list a column of the groups' table.
GROUP_LISTS = {"group": "group_names", "probability": "group_probabilities", "effect": "effects"}
TERMS_PREFIX = "enriched_terms_"
INTERACTIONS = {"groupmir": "represses", "discover": "occurs in"}
PIE_CHART = "org.cytoscape.PieChart"


class Column(NamedTuple):
    """A missing value is None; no list is empty."""

    type: str
    values: list[Any]


Columns = dict[str, Column]


@dataclass(frozen=True)
class Tables:
    """`network` has one row."""

    nodes: Columns
    edges: Columns
    network: Columns

    @classmethod
    def of(cls, network: Network) -> Tables:
        nodes, edges = _typed(network.nodes, NODE_TYPES), _typed(network.edges, EDGE_TYPES)
        listed = (nodes[name].values for name in ("groups", "group_probabilities", "main_group"))
        nodes["membership"] = Column(
            "double",
            [
                shares[groups.index(main)] if main else None
                for groups, shares, main in zip(*listed, strict=True)
            ],
        )
        if "expression" in nodes:
            nodes["slice"] = Column("double", [1.0] * len(network.nodes))
            charts = (json.dumps(pie_properties(colours)) for colours in network.pie_colours())
            nodes["chart"] = Column("string", [f"{PIE_CHART}:{chart}" for chart in charts])

        names, verb = nodes["name"].values, INTERACTIONS[network.attributes["command"]]
        edges = {
            "name": Column("string", [f"{names[a]} ({verb}) {names[b]}" for a, b in ends(network)]),
            "interaction": Column("string", [verb] * len(network.edges)),
        } | edges
        return cls(nodes, edges, _attributes(network))


def ends(network: Network) -> list[tuple[int, int]]:
    edges = network.edges
    return list(zip(edges["source"].tolist(), edges["target"].tolist(), strict=True))


def places(network: Network) -> list[tuple[float, float]]:
    return list(zip(network.nodes["x"].tolist(), network.nodes["y"].tolist(), strict=True))


def pie_properties(colours: list[str]) -> dict[str, Any]:
    """Equal slices. Cytoscape lays them anticlockwise, so the last sample is listed first."""
    return {
        "cy_dataColumns": ["slice"] * len(colours),
        "cy_colors": colours[::-1],
        "cy_startAngle": 90.0,
    }


def rows(columns: Columns) -> list[dict[str, Any]]:
    """Each row's values by name, without those that are missing."""
    names = list(columns)
    cells = zip(*(column.values for column in columns.values()), strict=True)
    found = [dict(zip(names, row, strict=False)) for row in cells]
    for name, column in columns.items():
        if None in column.values:
            for row in found:
                if row[name] is None:
                    del row[name]
    return found


def _typed(table: pd.DataFrame, types: dict[str, str]) -> Columns:
    columns = {}
    for name, kind in types.items():
        if name not in table:
            continue
        if kind.startswith("list"):
            values = [cell or None for cell in table[name].tolist()]
        else:
            cells = table[name]
            # JSON has no infinity.
            known = cells.astype(float).abs() < float("inf") if kind == "double" else cells.notna()
            values = cells.to_numpy(object, copy=True)
            values[~known.to_numpy(bool)] = None
            values = values.tolist()
        columns[name] = Column(kind, values)
    return columns


def _attributes(network: Network) -> Columns:
    groups = network.groups
    values = network.attributes | {
        attribute: groups[name].tolist()
        for name, attribute in GROUP_LISTS.items()
        if name in groups
    }
    values |= {"description": network.legend} if network.legend else {}
    values |= dict(
        zip((TERMS_PREFIX + name for name in groups["group"]), groups["terms"], strict=True)
    )
    return {name: _attribute(value) for name, value in values.items() if value != []}


def _attribute(value: Any) -> Column:
    if isinstance(value, list):
        if all(isinstance(item, int | float) for item in value):
            return Column("list_of_double", [list(map(float, value))])
        return Column("list_of_string", [list(map(str, value))])
    if isinstance(value, bool):
        return Column("boolean", [value])
    if isinstance(value, int) and abs(value) < 2**63:
        return Column("long", [value])
    if isinstance(value, float):
        return Column("double", [value])
    return Column("string", [str(value)])
