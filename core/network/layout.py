"""Coordinates: a disc for each group, holding its own members, and shared members between discs.

Nothing is random or iterated. Lengths are Cytoscape's pixels, and y grows downwards.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.network.lattice import Lattice, Points

NODE_SIZE = 40.0
#: The size of a node's label, which is centred just below the node.
FONT_SIZE = 13.0
MAX_LABEL = 28
_ROW_HEIGHT = NODE_SIZE + FONT_SIZE + 13
_NODE_LIFT = FONT_SIZE / 2 + 1  # a node sits above the middle of its slot, its label below
_DISC_GAP = 30.0
_MAX_WIDE = 100  # each such label costs a search of its own
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Layout(NamedTuple):
    """A group's title has a clear band at the top of its disc, about `title_heights`."""

    nodes: Points
    centres: Points
    radii: Floats
    title_heights: Floats
    title_sizes: Floats


def label_of(name: str) -> str:
    """A name as drawn: on one line, and shortened in the middle if it is very long."""
    text = " ".join(name.split())
    return text if len(text) <= MAX_LABEL else f"{text[: MAX_LABEL - 11]}…{text[-10:]}"


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%#&+<=>^~" or not letter.isascii():
        return 1.05
    if letter in "Iijlrtf-.,:;|()'/ ":
        return 0.42
    return 0.79 if letter in "DGHNOQU" else 0.7 if letter.isupper() else 0.64


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """At least the width of `text` in the usual sans-serif fonts."""
    return size * sum(map(_letter_width, text))


def lay_out(
    labels: Sequence[str],
    homes: Sequence[tuple[int, ...]],
    titles: Sequence[str],
    sources: Integers,
    targets: Integers,
) -> Layout:
    """Place nodes, each of which belongs to the groups that `homes` numbers, and their groups."""
    widths = np.array([max(text_width(label), NODE_SIZE + 8) + 8 for label in labels])
    is_source = np.zeros(len(labels), bool)
    is_source[sources] = True
    blocks: dict[tuple[int, ...], list[int]] = {}
    for node, home in enumerate(homes):
        blocks.setdefault(home, []).append(node)

    places = np.zeros(len(labels), complex)
    discs = np.zeros((len(titles), 3))
    for group, title in enumerate(titles):
        own = blocks.get((group,), [])
        places[own], discs[group] = _fill(widths[own], is_source[own], title)
    radii, title_offsets, title_sizes = discs.T

    outside = np.array([len(home) != 1 for home in homes], bool)
    slot = _slot_width(widths[outside], is_source[outside])
    spans = np.ceil(widths / slot).astype(np.int64)
    shared = {home: nodes for home, nodes in blocks.items() if len(home) > 1}
    ties, room = np.zeros((len(titles), len(titles))), np.zeros(len(titles))
    for home, nodes in shared.items():
        ties[np.ix_(home, home)] += len(nodes) / (len(home) - 1)
        room[list(home)] += spans[nodes].sum() * slot * _ROW_HEIGHT / len(home)
    # Each disc keeps a margin with room for its part of the members that it shares.
    margins = np.sqrt((radii + _DISC_GAP + (room > 0) * slot / 4) ** 2 + room / np.pi)
    centres = _pack(margins, ties)
    for group, centre in enumerate(centres):
        places[blocks.get((group,), [])] += centre

    if outside.any():
        clearance = math.hypot(slot, _ROW_HEIGHT) / 2
        reach = (np.abs(centres) + radii).max(initial=0) + clearance
        lattice = Lattice(math.hypot(reach, _reach(spans[outside], slot)), slot, _ROW_HEIGHT)
        for centre, radius in zip(centres, radii, strict=True):
            lattice.block(centre, radius + clearance)
        # miRNAs have the most edges, so they have the first choice of places.
        for first in (True, False):
            for home in sorted(shared, key=lambda home: (len(home), home)):
                if nodes := [node for node in shared[home] if is_source[node] == first]:
                    # Weighted so that the point lies between the discs' rims, not their centres.
                    pull = 1 / margins[list(home)]
                    target = (centres[list(home)] * pull).sum() / pull.sum()
                    places[nodes] = lattice.take(target, spans[nodes])
        placed = np.array([len(home) > 0 for home in homes], bool)
        for ends in ((sources, targets), (targets, sources)):
            _place_by_neighbours(lattice, places, placed, spans, *ends)
    return Layout(
        places - 1j * _NODE_LIFT, centres, radii, centres.imag + title_offsets, title_sizes
    )


def _slot_width(widths: Floats, is_source: NDArray[np.bool_]) -> float:
    """Wide enough for most targets; the few wider labels take several slots."""
    usual = np.sort(widths[~is_source])
    wider = min(len(usual) // 10, _MAX_WIDE)
    return math.ceil(usual[-1 - wider]) if len(usual) else NODE_SIZE + 24


def _reach(spans: Integers, slot: float) -> float:
    """Half the side of a square that has ample room for these nodes."""
    return math.sqrt(spans.sum() * slot * _ROW_HEIGHT / 2) + (spans.max(initial=0) + 1) * slot


def _fill(widths: Floats, is_source: NDArray[np.bool_], title: str) -> tuple[Points, Floats]:
    """One disc about the origin, its miRNAs in the middle: places; radius, title's y and size."""
    slot = _slot_width(widths, is_source)
    spans = np.ceil(widths / slot).astype(np.int64)
    lattice = Lattice(_reach(spans, slot), slot, _ROW_HEIGHT)
    places = np.zeros(len(widths), complex)
    for chosen in (is_source, ~is_source):
        places[chosen] = lattice.take(0j, spans[chosen])
    if len(places):
        left, right = (places.real - widths / 2).min(), (places.real + widths / 2).max()
        places -= complex(left + right, places.imag.min() + places.imag.max()) / 2
    corners = np.hypot(abs(places.real) + widths / 2, abs(places.imag) + _ROW_HEIGHT / 2)
    content = corners.max(initial=NODE_SIZE / 2)
    size = round(max(22, content / 7))
    # The band at the top is deep enough for the title's corners to stay inside the rim.
    band = 1.4 * size + text_width(title, size) ** 2 / (8 * content)
    return places + 0.5j * band, np.array(
        [content + band / 2, band / 2 - content - 0.6 * size, size]
    )


def _pack(radii: Floats, ties: Floats) -> Points:
    """Add discs one by one, each touching the others as near as it can to those it is tied to."""
    centres = np.zeros(len(radii), complex)
    placed: list[int] = []
    waiting = np.ones(len(radii), bool)
    while waiting.any():
        # The most tied to what is already there; failing that, the largest.
        urgency = ties[:, placed].sum(axis=1) + 1e-9 * radii
        disc = int(np.argmax(np.where(waiting, urgency, -1)))
        if placed:
            others, apart = centres[placed], radii[placed] + radii[disc]
            spots = (others[:, None] + apart[:, None] * _DIRECTIONS).ravel()
            gaps = np.abs(spots[:, None] - others) - apart
            offset = spots - np.average(others, weights=radii[placed] ** 2)
            pull = ties[disc, placed] / max(ties[disc, placed].sum(), 1)
            # Screens and pages are wider than they are high.
            costs = gaps @ pull + 0.5 * np.hypot(offset.real / 1.4, offset.imag)
            centres[disc] = spots[
                np.where(gaps.min(axis=1) > -1e-6, costs, np.inf).round(3).argmin()
            ]
        placed.append(disc)
        waiting[disc] = False
    return np.asarray(centres - centres.mean(), complex).round() if placed else centres


def _place_by_neighbours(
    lattice: Lattice,
    places: Points,
    placed: NDArray[np.bool_],
    spans: Integers,
    ends: Integers,
    other_ends: Integers,
) -> None:
    """Put each of `ends` that is in no group near those of its neighbours that have a place."""
    known = placed[other_ends]
    totals = np.zeros(len(places), complex)
    np.add.at(totals, ends[known], places[other_ends[known]])
    # Rounded, so that nodes that want nearly the same place are placed in one search.
    wishes = (totals / np.bincount(ends[known], minlength=len(places)).clip(1)).round(-2).tolist()
    crowds: dict[complex, list[int]] = {}
    for node in np.unique(ends[~placed[ends]]).tolist():
        crowds.setdefault(wishes[node], []).append(node)
    for wish, nodes in crowds.items():
        places[nodes], placed[nodes] = lattice.take(wish, spans[nodes]), True
