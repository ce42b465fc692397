"""A network as in the GroupMiR paper's Figure 4: a disc for each group, a pie for each member."""

import math
from dataclasses import replace

import numpy as np

from motifmir.network.graph import Network, arrange
from motifmir.network.layout import FONT_SIZE, NODE_SIZE
from motifmir.report.charts import TICK_SIZE
from motifmir.report.heatmaps import draw_scale, expression_ramp
from motifmir.report.rows import rows_of
from motifmir.report.scene import (
    INK,
    MUTED,
    WHITE,
    Box,
    Disc,
    Figure,
    Floats,
    Label,
    Lines,
    Pie,
    shorten,
    text_width,
    tint,
)
from motifmir.report.wording import counted

MOST_EDGES, PANEL_GENES, PANEL_MIRNAS = 3000, 24, 8
_LEAST_FONT, _LEAST_PIE, _LEAST_NAMED_SCALE = 9.0, 4, 0.4
_WIDTH, _PANEL_WIDTH, _HEIGHT, _KEY, _MARGIN = 1040, 500, 1100, 30, 14
# A few sizes, so that panels share their letters and pies.
_PANEL_SCALES = (0.9, 0.825, 0.75)
_RIMS = {"mirna": (INK, 3.0), "gene": ("#8793A0", 1.2)}


def network_figure(network: Network) -> tuple[Figure, str]:
    """The whole network, and a sentence on whatever had to be left out."""
    omitted = ""
    if network.edges.empty:
        text = f"No pair reaches probability {network.attributes['threshold']:g}."
        return Figure("network", text, 360, 60, [Label(180, 30, text, 0.5, 15, INK)]), omitted
    if len(network.edges) > MOST_EDGES:
        omitted = f" Only {MOST_EDGES:,} are drawn: the most probable of each group."
        edges = network.edges.sort_values("probability", ascending=False, kind="stable")
        ranks = edges.groupby("main_group", dropna=False).cumcount()
        edges = edges.iloc[np.argsort(ranks.to_numpy(), kind="stable")[:MOST_EDGES]]
        network = arrange(replace(network, edges=edges))
    extent = np.ptp(_corners(network), axis=0)
    scale = min(0.9, (_WIDTH - 2 * _MARGIN) / extent[0], _HEIGHT / extent[1])
    figure, unnamed = _draw("network", network, scale, 0.0)
    if unnamed:
        omitted += (
            f" There is no room for {counted(unnamed, 'name')}: point at a node to see its own."
        )
    return figure, omitted


def group_figure(network: Network, group: str, threshold: float) -> Figure | None:
    """The group's most probable members. Pairs below `threshold` are paler."""
    edges = network.edges[np.array([group in names for names in network.edges["groups"]], bool)]
    if edges.empty:
        return None
    edges = edges.sort_values("probability", ascending=False, kind="stable")
    for end, most in (("source", PANEL_MIRNAS), ("target", PANEL_GENES)):
        edges = edges[edges[end].isin(edges[end].unique()[:most])]
    part = arrange(replace(network, edges=edges), [group])
    fitting = (_PANEL_WIDTH - 2 * _MARGIN) / np.ptp(_corners(part)[:, 0])
    scale = next((scale for scale in _PANEL_SCALES if scale <= fitting), _PANEL_SCALES[-1])
    return _draw(f"{group}_network", part, scale, threshold)[0]


def _corners(network: Network) -> Floats:
    """Points that the figure must hold, as rows of x and y."""
    centres, radii = np.hsplit(np.array(rows_of(network.groups, "x y radius")).reshape(-1, 3), [2])
    places = np.array(rows_of(network.nodes, "x y"))
    halves = [
        (max(text_width(label, FONT_SIZE, True), NODE_SIZE) / 2, NODE_SIZE / 2 + FONT_SIZE + 4)
        for label in network.nodes["label"]
    ]
    points = np.concatenate([centres - radii, centres + radii, places - halves, places + halves])
    return points[~np.isnan(points[:, 0])]  # a group that is not drawn has no place


def _draw(name: str, network: Network, scale: float, threshold: float) -> tuple[Figure, int]:
    """The figure, and how many of its nodes go without a name."""
    nodes, edges, corners = network.nodes, network.edges, _corners(network)
    width, height = scale * np.ptp(corners, axis=0) + 2 * _MARGIN
    description = f"A network of {counted(len(edges), 'pair')} of a miRNA and a gene"
    figure = Figure(name, description, max(width, 330), height + _KEY)
    shift = (_MARGIN + (figure.width - width) / 2, _MARGIN) - scale * corners.min(axis=0)
    discs, titles = [], []
    columns = "group colour x y radius title_y title_size"
    for group, colour, x, y, radius, title_y, size in rows_of(network.discs, columns):
        x, y, title_y = scale * x + shift[0], scale * y + shift[1], scale * title_y + shift[1]
        discs.append(Disc(x, y, scale * radius, tint(colour, 0.12)))
        titles.append(Label(x, title_y, group, 0.5, max(round(scale * size), 10), INK, True))
    figure.add(*discs)

    places = scale * np.array(rows_of(nodes, "x y")) + shift
    lines = places[np.array(rows_of(edges, "source target"))]
    colours, sure = edges["colour"].to_numpy(), edges["probability"].to_numpy() >= threshold
    for strong, thickness, opacity in ((False, 1.0, 0.22), (True, 1.5, 0.55)):
        for colour in dict.fromkeys(colours[sure == strong]):
            chosen = lines[(colours == colour) & (sure == strong)]
            figure.add(Lines(chosen, colour, max(0.5, scale * thickness), opacity))

    radius = scale * NODE_SIZE / 2
    labels = _node_labels(network, places, scale)
    for label in labels:
        # A patch of what lies beneath keeps lines from striking through the name.
        under = [d.colour for d in discs if math.hypot(d.x - label.x, d.y - label.y) < d.radius]
        half = text_width(label.text, label.size, label.bold) / 2
        top = label.y - 0.45 * label.size
        figure.add(Box(label.x - half, top, 2 * half, 0.95 * label.size, (*under, WHITE)[0]))
    described = rows_of(nodes, "name kind")
    for (x, y), slices, (full_name, kind) in zip(
        places.tolist(), network.pie_colours(), described, strict=True
    ):
        rim, rim_width = _RIMS[kind]
        slices = slices if radius >= _LEAST_PIE else [rim]
        figure.add(Pie(x, y, radius, slices, rim, scale * rim_width, full_name))
    figure.add(*labels, *titles)
    _draw_key(figure, network.attributes["palette"])
    return figure, len(nodes) - len(labels)


def _node_labels(network: Network, places: Floats, scale: float) -> list[Label]:
    """Names never shrink past reading, so in a reduced network only those with room are drawn."""
    radius, size = scale * NODE_SIZE / 2, max(scale * FONT_SIZE, _LEAST_FONT)
    if scale < _LEAST_NAMED_SCALE:
        return []
    # Rows of x, y and half the width and height: each node, then each label drawn so far.
    taken = np.column_stack([places, np.full_like(places, 0.85 * radius)])
    labels, described = [], rows_of(network.nodes, "label kind")
    for (x, y), (name, kind) in zip(places.tolist(), described, strict=True):
        text = shorten(name, _WIDTH)
        label = Label(x, y + radius + 0.65 * size, text, 0.5, size, INK, kind == "mirna")
        room = np.array([x, label.y, text_width(text, size, label.bold) / 2 + 1, size / 2])
        if not (np.abs(taken[:, :2] - room[:2]) < taken[:, 2:] + room[2:]).all(axis=1).any():
            labels.append(label)
            taken = np.vstack([taken, room])
    return labels


def _draw_key(figure: Figure, palette: str) -> None:
    left, y = figure.width / 2 - 160, figure.height - 13
    for x, kind, title in ((left, "mirna", "miRNA"), (left + 72, "gene", "gene")):
        rim, rim_width = _RIMS[kind]
        figure.add(
            Pie(x + 8, y, 8, [WHITE], rim, 0.8 * rim_width),
            Label(x + 21, y, title, 0, TICK_SIZE, MUTED),
        )
    draw_scale(figure, left + 138, y, expression_ramp(palette), "expression low", "high")
