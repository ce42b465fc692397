"""A network as in the GroupMiR paper's Figure 4: a disc for each group, a pie for each member."""

from dataclasses import replace

import numpy as np

from motifmir.network.graph import Network, arrange
from motifmir.network.layout import FONT_SIZE, NODE_SIZE
from motifmir.report.charts import TICK_SIZE
from motifmir.report.heatmaps import draw_scale, expression_ramp
from motifmir.report.scene import (
    INK,
    MUTED,
    WHITE,
    Disc,
    Figure,
    Label,
    Lines,
    Pie,
    shorten,
    text_width,
    tint,
)
from motifmir.report.wording import counted

MOST_EDGES, PANEL_GENES, PANEL_MIRNAS = 3000, 24, 8
#: Smaller names are left out, since nobody could read them.
_LEAST_FONT = 8.5
_LEAST_PIE = 4
_WIDTH, _PANEL_WIDTH, _HEIGHT, _KEY, _MARGIN = 1040, 500, 1100, 30, 6
_RIMS = {"mirna": (INK, 3.0), "gene": ("#8793A0", 1.2)}


def network_figure(network: Network) -> tuple[Figure, str]:
    """The whole network, and a sentence on whatever had to be left out."""
    omitted = ""
    if network.edges.empty:
        text = f"No pair reaches probability {network.attributes['threshold']:g}."
        return Figure("network", text, 360, 60, [Label(180, 30, text, 0.5, 15, INK)]), omitted
    if len(network.edges) > MOST_EDGES:
        omitted = f" Only the {MOST_EDGES:,} most probable pairs are drawn."
        edges = network.edges.nlargest(MOST_EDGES, "probability")
        network = arrange(replace(network, edges=edges))
    extent = np.ptp(_corners(network), axis=0)
    scale = min(0.9, (_WIDTH - 2 * _MARGIN) / extent[0], _HEIGHT / extent[1])
    if scale * FONT_SIZE < _LEAST_FONT:
        omitted += " Names would be too small to read: point at a node to see its name."
    return _draw("network", network, scale, 0.0), omitted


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
    return _draw(f"{group}_network", part, min(0.9, max(fitting, 0.7)), threshold)


def _corners(network: Network) -> np.ndarray:
    """Points that the figure must hold, as rows of x and y."""
    centres = network.discs[["x", "y"]].to_numpy(float)
    radii = network.discs[["radius"]].to_numpy(float)
    places = network.nodes[["x", "y"]].to_numpy(float)
    halves = [
        (max(text_width(label, FONT_SIZE, True), NODE_SIZE) / 2, NODE_SIZE / 2 + FONT_SIZE + 4)
        for label in network.nodes["label"]
    ]
    return np.concatenate([centres - radii, centres + radii, places - halves, places + halves])


def _draw(name: str, network: Network, scale: float, threshold: float) -> Figure:
    nodes, edges, corners = network.nodes, network.edges, _corners(network)
    width, height = scale * np.ptp(corners, axis=0) + 2 * _MARGIN
    description = f"A network of {counted(len(edges), 'pair')} of a miRNA and a gene"
    figure = Figure(name, description, max(width, 330), height + _KEY)
    shift = (_MARGIN + (figure.width - width) / 2, _MARGIN) - scale * corners.min(axis=0)
    titles = []
    columns = ["group", "colour", "x", "y", "radius", "title_y", "title_size"]
    for group, colour, x, y, radius, title_y, size in network.discs[columns].to_numpy().tolist():
        x, y, title_y = scale * x + shift[0], scale * y + shift[1], scale * title_y + shift[1]
        figure.add(Disc(x, y, scale * radius, tint(colour, 0.12)))
        titles.append(Label(x, title_y, group, 0.5, max(round(scale * size), 10), INK, True))

    places = scale * nodes[["x", "y"]].to_numpy(float) + shift
    lines = places[edges[["source", "target"]].to_numpy(int)]
    colours, sure = edges["colour"].to_numpy(), edges["probability"].to_numpy() >= threshold
    for strong, thickness, opacity in ((False, 1.0, 0.22), (True, 1.5, 0.55)):
        for colour in dict.fromkeys(colours[sure == strong]):
            chosen = lines[(colours == colour) & (sure == strong)]
            figure.add(Lines(chosen, colour, max(0.5, scale * thickness), opacity))

    radius, size = scale * NODE_SIZE / 2, scale * FONT_SIZE
    described = nodes[["name", "label", "kind"]].to_numpy().tolist()
    for (x, y), slices, (full_name, label, kind) in zip(
        places.tolist(), network.pie_colours(), described, strict=True
    ):
        rim, rim_width = _RIMS[kind]
        slices = slices if radius >= _LEAST_PIE else [rim]
        figure.add(Pie(x, y, radius, slices, rim, scale * rim_width, full_name))
        if size >= _LEAST_FONT:
            label = shorten(label, _WIDTH)
            figure.add(Label(x, y + radius + 0.65 * size, label, 0.5, size, INK, kind == "mirna"))
    figure.add(*titles)
    _draw_key(figure, network.attributes["palette"])
    return figure


def _draw_key(figure: Figure, palette: str) -> None:
    left, y = figure.width / 2 - 160, figure.height - 13
    for x, kind, title in ((left, "mirna", "miRNA"), (left + 72, "gene", "gene")):
        rim, rim_width = _RIMS[kind]
        figure.add(
            Pie(x + 8, y, 8, [WHITE], rim, 0.8 * rim_width),
            Label(x + 21, y, title, 0, TICK_SIZE, MUTED),
        )
    draw_scale(figure, left + 138, y, expression_ramp(palette), "expression low", "high")
