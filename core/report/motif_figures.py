"""The figures of a motif result."""

import numpy as np

from motifmir.motifs.result import Motif, MotifResult
from motifmir.motifs.windows import Integers
from motifmir.report.charts import CHART_HEIGHT, Axis, draw_axes, draw_bars, draw_key, trace_figure
from motifmir.report.logos import Row, logo_figure
from motifmir.report.scene import INK, Box, Figure
from motifmir.report.wording import counted, from_log


def overview_figure(result: MotifResult, palette: str) -> Figure:
    """Every logo, with what a reader needs who sees this figure alone."""
    rows = []
    for motif in result.motifs:
        facts = [motif.matrix.id, *([f"like {motif.match.target.name}"] if motif.match else [])]
        facts += [counted(len(motif.sites.starts), "site"), f"E-value {from_log(motif.log_evalue)}"]
        facts += ["not significant"] * (not motif.significant) + [motif.flag] * bool(motif.flag)
        rows.append(Row(" · ".join(facts), motif.matrix))
    return logo_figure("logos", rows, palette)


def strand_figures(motif: Motif, both_strands: bool, palette: str) -> list[Figure]:
    name = motif.matrix.id
    rows = {"logo": Row(name, motif.matrix)}
    if both_strands:
        rows["reverse"] = Row(f"{name}, reverse complement", motif.matrix.reverse_complement())
    return [logo_figure(f"{name}_{kind}", [row], palette) for kind, row in rows.items()]


def match_figures(motif: Motif, palette: str) -> list[Figure]:
    """The motif above its best known match, if it has one, column for column."""
    if not (match := motif.match):
        return []
    title = f"{match.target.name} ({match.target.id}{', reversed' * (match.strand == '-')})"
    rows = [
        Row(motif.matrix.id, motif.matrix, max(match.offset, 0)),
        Row(title, match.oriented, max(-match.offset, 0)),
    ]
    return [logo_figure(f"{motif.matrix.id}_match", rows, palette)]


def position_counts(starts: Integers, windows: Integers, bins: int) -> list[float]:
    """Sites in equal parts of their sequences, where a sequence has `windows` places for one.

    A place that straddles two parts is shared between them, so that even sites give even bars.
    """
    before = [(edge / bins * windows - starts).clip(0, 1).sum() for edge in range(bins + 1)]
    return np.diff(before).tolist()


def positions_figure(motif: Motif, lengths: Integers, alphabet: str) -> Figure:
    """`lengths` are those of all the sequences."""
    name, sites = motif.matrix.id, len(motif.sites.starts)
    windows = lengths[motif.sites.sequences] - motif.matrix.width + 1
    bins = 21 if sites >= 60 else 9
    counts = position_counts(motif.sites.starts, windows, bins)
    across = Axis("Position along the sequence (%)", 0, 100)
    if sites and lengths.min() == lengths.max():
        unit = "residues" if alphabet == "protein" else "bases"
        reach = int(windows[0]) / 2
        across = Axis(f"Distance from the centre ({unit})", -reach, reach, whole=True)
    figure = Figure(f"{name}_positions", f"Where the sites of {name} lie", 340, CHART_HEIGHT)
    plot = draw_axes(figure, 0, figure.width, across, Axis("Sites", 0, max(1, *counts), True))
    draw_bars(figure, plot, np.linspace(across.low, across.high, bins + 1).tolist(), counts)
    figure.add(Box(plot.left, plot.y(sites / bins) - 0.5, plot.right - plot.left, 1, INK))
    draw_key(figure, plot.left, 10, {"if evenly spread": INK})
    return figure


def chains_figure(motif: Motif, chains: list[int]) -> Figure:
    kept = motif.trace[:, motif.burn_in :]
    traces = {"Log posterior": kept[..., 0], "Sites": kept[..., 1]}
    return trace_figure(f"{motif.matrix.id}_chains", traces, chains, motif.burn_in + 1)
