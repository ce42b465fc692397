"""Our Cytoscape.js JSON, as the real cytoscape.js draws it in headless Chromium."""

import io

import numpy as np
import pytest
from PIL import Image

from motifmir.cytoscape_bridge.cyjs import cyjs_bytes
from motifmir.network.layout import NODE_SIZE
from motifmir.network.of_groups import group_network
from tests.browser import browser, chromium  # noqa: F401
from tests.cytoscape.drawing import draw, draw_in_galaxy_viewer

LABEL_BOXES = """() => cy.nodes().map(node => {
    const {labelWidth, labelHeight, labelX, labelY} = node._private.rstyle;
    return [labelX, labelY + labelHeight / 2, labelWidth, labelHeight];
})"""


def rgb(colour):
    return np.array(list(bytes.fromhex(colour[1:])))


def colours_seen(page):
    """A function from a place in the network to the colour on the screen there."""
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    zoom, pan = page.evaluate("() => [cy.zoom(), cy.pan()]")
    return lambda x, y: np.array(picture.getpixel((x * zoom + pan["x"], y * zoom + pan["y"])))


@pytest.mark.parametrize("viewer", ["cytoscape.js", "Galaxy"])
def test_groups_pies_and_labels_are_drawn(browser, result, stand_in, viewer):  # noqa: F811
    network = group_network(result)
    if viewer == "Galaxy":
        page = draw_in_galaxy_viewer(browser, cyjs_bytes(network), stand_in.url)
    else:
        page = draw(browser, cyjs_bytes(network))
        assert all("`style` bypass" in warning for warning in page.warnings)
    assert browser.errors == browser.blocked == stand_in.requests == []
    nodes = network.nodes
    assert page.evaluate("cy.edges().length") == len(network.edges)
    assert page.evaluate("cy.nodes().map(node => node.style('label'))") == nodes["label"].tolist()

    labels = np.array(page.evaluate(LABEL_BOXES))
    assert (labels[:, 2] > 5).all()
    bodies = nodes[["x", "y"]].assign(width=NODE_SIZE - 1, height=NODE_SIZE - 1).to_numpy()
    boxes = np.concatenate([labels, bodies])
    apart, sizes = abs(boxes[:, None, :2] - boxes[:, :2]), boxes[:, None, 2:] + boxes[:, 2:]
    assert (apart < sizes / 2).all(axis=2).sum() == len(boxes)

    seen = colours_seen(page)
    for disc in network.discs.itertuples():
        ring = complex(disc.x, disc.y) + (disc.radius - 8) * np.exp(1j * np.arange(60))
        tint = np.median([seen(point.real, point.imag) for point in ring], axis=0)
        assert tint == pytest.approx(0.85 * 255 + 0.15 * rgb(disc.colour), abs=4)
    errors = []
    for node, colours in zip(nodes.itertuples(), network.pie_colours(), strict=True):
        for number, colour in enumerate(colours):
            angle = 2 * np.pi * (number + 0.5) / len(colours)  # clockwise from the top
            errors.append(
                seen(node.x + 14 * np.sin(angle), node.y - 14 * np.cos(angle)) - rgb(colour)
            )
    assert (np.abs(errors).max(axis=1) < 40).mean() > 0.95


def test_an_empty_network_draws_without_error(browser, nothing_found):  # noqa: F811
    page = draw(browser, cyjs_bytes(group_network(nothing_found)))
    assert (page.evaluate("cy.elements().length"), browser.errors) == (0, [])
