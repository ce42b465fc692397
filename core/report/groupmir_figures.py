"""GroupMiR's charts: the number of groups, the chains, and enriched terms."""

import math

import numpy as np
import pandas as pd

from motifmir.groupmir.result import GroupMirResult
from motifmir.report.charts import (
    ACCENT,
    CHART_HEIGHT,
    TICK_SIZE,
    Axis,
    draw_axes,
    draw_bars,
    trace_figure,
)
from motifmir.report.rows import rows_of
from motifmir.report.scene import INK, Box, Figure, Label, shorten, text_width
from motifmir.report.wording import counted, scientific

SHOWN_TERMS = 8


def count_figure(result: GroupMirResult) -> Figure:
    """The posterior of K."""
    counts = result.trace["groups"].to_numpy()
    low, high = max(0, counts.min() - 2), counts.max() + 2
    shares = np.bincount(counts - low, minlength=high - low + 1) / len(counts)
    figure = Figure("group_count", "The probability of each number of groups", 360, CHART_HEIGHT)
    across = Axis("Number of groups, K", low - 0.5, high + 0.5, whole=True)
    plot = draw_axes(figure, 0, figure.width, across, Axis("Probability", 0, shares.max()))
    draw_bars(figure, plot, (np.arange(low, high + 2) - 0.5).tolist(), shares.tolist())
    return figure


def chains_figure(result: GroupMirResult) -> Figure:
    chains, trace = result.posterior.chains.tolist(), result.trace
    traces = {
        title: trace[column].to_numpy().reshape(len(chains), -1)
        for title, column in (("Log posterior", "log_posterior"), ("Groups, K", "groups"))
    }
    return trace_figure("chains", traces, chains, int(trace["iteration"].iloc[0]))


def enrichment_figure(group: str, terms: pd.DataFrame) -> Figure:
    """`terms` are the group's significant rows of the enrichment table, best first."""
    rows = rows_of(terms.head(SHOWN_TERMS), "name fdr overlap")
    labels = [shorten(name, 440) for name, _, _ in rows]
    left = max(map(text_width, labels)) + 12
    lengths = [-math.log10(max(fdr, 1e-300)) for _, fdr, _ in rows]
    title = f"Enriched in {group}; a bar is −log10 FDR"
    figure = Figure(f"{group}_enrichment", title, left + 400, 32 + 21 * len(rows))
    figure.add(Label(4, 13, title, colour=INK, bold=True))
    for at, (_, fdr, overlap) in enumerate(rows):
        y, width = 39 + 21 * at, 230 * lengths[at] / max(*lengths, 3)
        facts = f"{counted(overlap, 'gene')}, FDR {scientific(fdr)}"
        figure.add(
            Label(left - 8, y, labels[at], 1, colour=INK),
            Box(left, y - 7, width, 14, ACCENT),
            Label(left + width + 6, y, facts, 0, TICK_SIZE),
        )
    return figure
