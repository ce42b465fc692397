"""Axes, and the charts that both reports use."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.network.colours import GROUP_COLOURS
from motifmir.report.scene import RULE, WASH, Box, Figure, Label, Lines, text_width
from motifmir.report.wording import decimal

ACCENT = "#2A6FAD"
CHART_HEIGHT = 190
TICK_SIZE = 11
MOST_CHAINS = 8
_MOST_POINTS = 150


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    whole: bool = False  # ticks only at whole numbers

    def ticks(self, most: int) -> dict[float, str]:
        """At most this many round values, with their labels."""
        rough = max((self.high - self.low) / most, 1.0 if self.whole else 0.0)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough * (1 - 1e-9))
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        places = max(0, -math.floor(math.log10(step) + 1e-9))
        return {at * step: decimal(at * step, places) for at in range(first, last + 1)}


@dataclass
class Plot:
    """The area inside a pair of axes."""

    across: Axis
    up: Axis
    left: float
    right: float
    top: float
    bottom: float

    def x(self, value: Any) -> Any:
        share = (value - self.across.low) / (self.across.high - self.across.low)
        return self.left + share * (self.right - self.left)

    def y(self, value: Any) -> Any:
        share = (value - self.up.low) / (self.up.high - self.up.low)
        return self.bottom - share * (self.bottom - self.top)


def draw_axes(figure: Figure, left: float, right: float, across: Axis, up: Axis) -> Plot:
    """Axes that take the figure's height, and with their labels lie from `left` to `right`."""
    levels = up.ticks(5)
    margin = 30 + max((text_width(text, TICK_SIZE) for text in levels.values()), default=0)
    plot = Plot(across, up, left + margin, right - 20, 26, figure.height - 42)
    width = plot.right - plot.left
    for value, text in levels.items():
        figure.add(
            Box(plot.left, plot.y(value) - 0.5, width, 1, WASH),
            Label(plot.left - 6, plot.y(value), text, 1, TICK_SIZE),
        )
    longest = max(text_width(text, TICK_SIZE) for text in across.ticks(6).values())
    for value, text in across.ticks(max(3, min(8, int(width / (longest + 14))))).items():
        figure.add(
            Box(plot.x(value) - 0.5, plot.bottom, 1, 4, RULE),
            Label(plot.x(value), plot.bottom + 13, text, 0.5, TICK_SIZE),
        )
    figure.add(
        Box(plot.left, plot.bottom, width, 1, RULE),
        Label((plot.left + plot.right) / 2, figure.height - 11, across.title, 0.5),
        Label(left + 11, (plot.top + plot.bottom) / 2, up.title, 0.5, turned=True),
    )
    return plot


def draw_bars(figure: Figure, plot: Plot, edges: Sequence[float], heights: Sequence[float]) -> None:
    gap = min(0.75, (plot.x(edges[1]) - plot.x(edges[0])) / 6)
    for low, high, height in zip(edges, edges[1:], heights, strict=False):
        if height > 0:
            left, top = plot.x(low) + gap, plot.y(height)
            figure.add(Box(left, top, plot.x(high) - gap - left, plot.bottom - top, ACCENT))


def draw_key(figure: Figure, left: float, y: float, entries: dict[str, str]) -> None:
    """A row of names, each after a dash of its colour."""
    for name, colour in entries.items():
        figure.add(Box(left, y - 1.5, 12, 3, colour), Label(left + 16, y, name, 0, TICK_SIZE))
        left += 27 + text_width(name, TICK_SIZE)


def trace_figure(
    name: str, traces: dict[str, NDArray[Any]], chains: Sequence[int], first: int
) -> Figure:
    """A panel for each of `traces`, which are [chain, sweep] and begin at sweep `first`."""
    description = f"{' and '.join(traces)} of each chain, sweep by sweep"
    figure, key = Figure(name, description, 320 * len(traces), CHART_HEIGHT), {}
    for panel, (title, all_values) in enumerate(traces.items()):
        count = all_values.shape[1]
        sweeps = np.linspace(0, count - 1, max(2, min(count, _MOST_POINTS))).round().astype(int)
        values = all_values[:MOST_CHAINS, sweeps]
        low, high = float(values.min()), float(values.max())
        pad, whole = max((high - low) / 20, 0.5), bool((values % 1 == 0).all())
        across = Axis("Sweep", first - 1, first + count, whole=True)
        up = Axis(title, low - pad, high + pad, whole)
        plot = draw_axes(figure, 320 * panel, 320 * (panel + 1), across, up)
        for chain, colour, series in zip(chains, GROUP_COLOURS, values, strict=False):
            points = np.column_stack([plot.x(sweeps + first), plot.y(series)])
            figure.add(Lines(points[None], colour, 1, 0.8))
            key[f"chain {chain}"] = colour
    draw_key(figure, 40, 10, key)
    return figure
