"""A network, ready to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.network.colours import GROUP_COLOURS, NO_GROUP_COLOUR, expression_colours
from motifmir.network.layout import lay_out
from motifmir.network.settings import check_threshold

#: The kinds of node that edges start from. The others are "gene" and "sequence".
SOURCE_KINDS = ("mirna", "motif")


@dataclass(frozen=True, eq=False)
class Network:
    """Three tables, in the units of `motifmir.network.layout`.

    `nodes`: name, kind, groups and group_probabilities (lists, the likeliest first); label,
    main_group, colour, x, y; and for GroupMiR expression (a list: each slice's distance from the
    mean), expression_mean and expression_sd; or for motifs consensus, evalue and significant.

    `edges`: source and target (rows of `nodes`), probability, groups (a list), main_group,
    colour; and score, effect and prior_score for GroupMiR, or sites, start, end and strand for
    motifs.

    `groups`: group, probability, colour, terms (a list, the most enriched first); and for those
    that are `drawn`, the disc's x, y and radius, and the middle and size of its title (title_y,
    title_size).

    `attributes`: name, threshold, the run's settings; and for pies palette, slices (their names),
    slice_samples, slice_meaning and colour_limit.
    """

    nodes: pd.DataFrame
    edges: pd.DataFrame
    groups: pd.DataFrame
    attributes: dict[str, Any]

    @property
    def legend(self) -> str:
        """What the pies show, in two sentences; empty for motifs."""
        if "palette" not in self.attributes:
            return ""
        low = "green" if self.attributes["palette"] == "red-green" else "blue"
        return (
            f"Each slice of a pie is {self.attributes['slice_meaning']}, clockwise from the top. "
            f"It is red above the node's mean expression and {low} below, in full at "
            f"{self.attributes['colour_limit']:g} SD."
        )

    @property
    def discs(self) -> pd.DataFrame:
        """The groups that are drawn."""
        return self.groups[self.groups["drawn"]]

    def pie_colours(self) -> list[list[str]]:
        """For each node, the colours of its slices, clockwise from the top. Motifs have none."""
        if "expression" not in self.nodes or self.nodes.empty:
            return [[] for _ in range(len(self.nodes))]
        full = self.nodes["expression_sd"].to_numpy()[:, None] * self.attributes["colour_limit"]
        levels = np.array(self.nodes["expression"].tolist()) / full
        return expression_colours(levels, self.attributes["palette"])

    def select(self, threshold: float | None = None, groups: Sequence[str] = ()) -> Network:
        """The edges at `threshold` or above, in any of `groups` if given, laid out afresh."""
        lowest = self.attributes["threshold"]
        threshold = lowest if threshold is None else threshold
        check_threshold(threshold)
        if threshold < lowest:
            raise InputError(
                f"This network holds only the edges at probability {lowest:g} or more. "
                "For a lower threshold, start from the result folder."
            )
        known = self.groups["group"].tolist()
        if unknown := [name for name in groups if name not in known]:
            listed = f"its groups are {examples(known)}" if known else "it has no groups"
            raise InputError(f"The result has no group {unknown[0]}: {listed}.")
        edges = self.edges[self.edges["probability"] >= threshold]
        if groups:
            inside = [any(name in groups for name in names) for names in edges["groups"]]
            edges = edges[np.array(inside, bool)]
        attributes = self.attributes | {"threshold": float(threshold)}
        return arrange(replace(self, edges=edges, attributes=attributes), groups)

    def by_group(self) -> dict[str, Network]:
        """A network for each group that is drawn, with all of that group's members in its disc."""
        parts = {name: self.select(groups=[name]) for name in self.discs["group"]}
        for name, part in parts.items():
            part.attributes["name"] = f"{self.attributes['name']} {name}"
        return parts


def arrange(network: Network, only: Sequence[str] = ()) -> Network:
    """Drop the nodes that have no edge, and add the columns that say how to draw the rest.

    An edge is drawn in those of its groups that reach the threshold, or else in its likeliest.
    """
    ends = network.edges[["source", "target"]].to_numpy(np.int64).T
    kept, renumbered = np.unique(ends, return_inverse=True)
    sources, targets = renumbered.reshape(ends.shape)
    nodes, groups = network.nodes.iloc[kept].reset_index(drop=True), network.groups
    chance = dict(zip(groups["group"], groups["probability"], strict=True))

    codes, listings = pd.factorize(pd.Series(map(tuple, network.edges["groups"].tolist())))
    drawn_in = []
    for listing in listings:
        names = sorted((n for n in listing if not only or n in only), key=lambda n: -chance[n])
        drawn_in.append(
            [name for name in names if chance[name] >= network.attributes["threshold"]] or names[:1]
        )
    homes: list[set[str]] = [set() for _ in kept]
    for pair in np.unique(np.stack([sources, targets]) * len(listings) + codes).tolist():
        homes[pair // len(listings)].update(drawn_in[pair % len(listings)])
    drawn = groups["group"].isin(set().union(*homes)).to_numpy()
    titles = groups["group"][drawn].tolist()
    number = {name: at for at, name in enumerate(titles)}

    numbered = [tuple(sorted(number[name] for name in home)) for home in homes]
    layout = lay_out(nodes["label"].tolist(), numbered, titles, sources, targets)
    colours: dict[str | None, str] = dict(zip(chance, cycle(GROUP_COLOURS)))
    main = [
        next((name for name in names if name in home), None)
        for names, home in zip(nodes["groups"].tolist(), homes, strict=True)
    ]
    nodes = nodes.assign(
        main_group=main,
        colour=[colours.get(name, NO_GROUP_COLOUR) for name in main],
        x=layout.nodes.real.round(1),
        y=layout.nodes.imag.round(1),
    )
    firsts = [names[0] if names else None for names in drawn_in]
    edges = network.edges.assign(
        source=sources,
        target=targets,
        main_group=np.array(firsts, object)[codes],
        colour=np.array([colours.get(name, NO_GROUP_COLOUR) for name in firsts], object)[codes],
    )
    shapes = np.full((5, len(groups)), np.nan)
    x, y = layout.centres.real, layout.centres.imag
    shapes[:, drawn] = x, y, layout.radii, layout.title_heights, layout.title_sizes
    columns = dict(zip(("x", "y", "radius", "title_y", "title_size"), shapes.round(1), strict=True))
    groups = groups.assign(colour=list(colours.values()), drawn=drawn, **columns)
    return Network(nodes, edges.reset_index(drop=True), groups, network.attributes)


def list_column(cells: list[list[Any]]) -> Any:
    """A column whose cells are lists, even when they are equally long."""
    return pd.Series(cells, dtype=object).to_numpy()


def run_attributes(record: dict[str, Any]) -> dict[str, Any]:
    """How a result was made, from its `run.json`."""
    # The number of threads changes nothing in a result, so it changes nothing in these files.
    settings = {
        f"setting_{name}": list(value) if isinstance(value, tuple) else value
        for name, value in record["settings"].items()
        if name != "threads" and value not in (None, [], ())
    }
    return {"program": f"motifmir {record['version']}", "command": record["command"], **settings}
