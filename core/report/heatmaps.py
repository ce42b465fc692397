"""GroupMiR's heat maps: who belongs to which group, and how a group's members are expressed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from motifmir.groupmir.result import GroupMirResult
from motifmir.network.colours import expression_colours
from motifmir.report.charts import TICK_SIZE
from motifmir.report.scene import (
    INK,
    MUTED,
    WASH,
    WHITE,
    Box,
    Cells,
    Figure,
    Floats,
    Label,
    rgb,
    shorten,
    text_width,
)
from motifmir.report.wording import counted

#: Up to this many samples are named, and kept in their own order.
NAMED_SAMPLES = 24
MATRIX_GROUPS = 30
_ROW, _NAME_ROOM, _NAMED_COLUMNS, _LEAST_SHOWN = 15, 130, 64, 0.1
_SHOWN_MIRNAS, _SHOWN_GENES, _FULL_COLOUR_SD = 8, 20, 2
_PROBABILITY_RAMP = np.linspace(rgb(WASH), rgb("#0B4A82"), 65).round().astype(np.uint8)

Ramp = NDArray[np.uint8]


def expression_ramp(palette: str) -> Ramp:
    """[shade, RGB], from low to high."""
    shades = expression_colours(np.linspace(-1, 1, 65)[None], palette)[0]
    return np.array(list(map(rgb, shades)), np.uint8)


def _shade(shares: Floats, ramp: Ramp) -> NDArray[np.uint8]:
    return ramp[np.rint(shares.clip(0, 1) * (len(ramp) - 1)).astype(int)]


def draw_scale(figure: Figure, left: float, y: float, ramp: Ramp, low: str, high: str) -> None:
    start = left + text_width(low, TICK_SIZE) + 6
    figure.add(
        Label(left, y, low, 0, TICK_SIZE),
        Cells(start, y - 4, 70, 8, ramp[None]),
        Label(start + 76, y, high, 0, TICK_SIZE),
    )


def _fitted(names: Sequence[str]) -> tuple[list[str], float]:
    """Labels, and the room that they take."""
    labels = [shorten(name, _NAME_ROOM, TICK_SIZE) for name in names]
    return labels, max((text_width(label, TICK_SIZE) + 10 for label in labels), default=0)


def _label_columns(figure: Figure, area: Cells, labels: Sequence[str]) -> None:
    for at, label in enumerate(labels):
        x = area.x + (at + 0.5) * area.width / len(labels)
        figure.add(Label(x, area.y + area.height + 5, label, 1, TICK_SIZE, turned=True))


def membership_figure(result: GroupMirResult, kind: str) -> Figure:
    """Each group's row of probabilities, for `kind` "mirnas" or "genes", sorted into blocks."""
    groups = list(result.consensus)[:MATRIX_GROUPS]
    shares = np.array([getattr(result.consensus[name], kind) for name in groups])
    best = shares.max(axis=0)
    shown = np.flatnonzero(best >= min(_LEAST_SHOWN, best.max()))
    if kind == "mirnas":
        shown = shown[np.argsort(-best[shown], kind="stable")[:_NAMED_COLUMNS]]
    shown = shown[np.lexsort((-best[shown], shares[:, shown].argmax(axis=0)))]
    named, names = len(shown) <= _NAMED_COLUMNS, getattr(result.cohort, kind)
    labels, room = _fitted([names[at] for at in shown] if named else [])
    width = len(shown) * min(22, 990 / len(shown))
    area = Cells(38, 30, width, 18 * len(groups), _shade(shares[:, shown], _PROBABILITY_RAMP))
    title = counted(len(shown), "miRNA" if kind == "mirnas" else "gene")
    figure = Figure(
        f"membership_{kind}",
        f"The probability that each of {title} belongs to each group",
        max(area.x + width + 6, 300),
        area.y + area.height + room + 4,
    )
    figure.add(area, Label(area.x, 13, title, colour=INK, bold=True))
    draw_scale(figure, area.x + 96, 13, _PROBABILITY_RAMP, "probability 0", "1")
    for at, name in enumerate(groups):
        figure.add(
            Label(area.x - 6, area.y + 18 * (at + 0.5), name, 1, TICK_SIZE, INK),
            Box(area.x, area.y + 18 * at - 0.5, width, 1, WHITE),
        )
    for at in range(1, len(labels)):
        figure.add(Box(area.x + at * width / len(labels) - 0.5, area.y, 1, area.height, WHITE))
    _label_columns(figure, area, labels)
    return figure


def _standardised(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    return centred / np.maximum(centred.std(axis=1, keepdims=True), 1e-12)


def expression_figure(
    result: GroupMirResult, group: str, mirnas: list[str], genes: list[str], palette: str
) -> Figure:
    """The group's miRNAs above its genes, both given with the most probable first."""
    samples, ramp = result.cohort.samples, expression_ramp(palette)
    causes = _standardised(result.mirna.loc[mirnas].to_numpy())
    effects = _standardised(result.mrna.loc[genes].to_numpy())
    named = len(samples) <= NAMED_SAMPLES
    order = np.arange(len(samples)) if named else np.argsort(causes.mean(axis=0), kind="stable")
    blocks = [(mirnas[:_SHOWN_MIRNAS], causes, INK), (genes[:_SHOWN_GENES], effects, MUTED)]
    if len(genes) > 1:
        mean = _standardised(effects.mean(axis=0, keepdims=True))
        blocks.insert(1, ([f"mean of {len(genes):,} genes"], mean, INK))
    left = max(_fitted(names)[1] for names, _, _ in blocks)
    width, top = min(470 - left, 40 * len(samples)), 30.0
    figure = Figure(f"{group}_expression", f"Expression of the members of {group}", 0, 0)
    figure.add(Label(4, 13, f"{group} expression", colour=INK, bold=True))
    draw_scale(figure, 130, 13, ramp, f"−{_FULL_COLOUR_SD}", f"+{_FULL_COLOUR_SD} SD")
    for names, values, colour in blocks:
        levels = values[: len(names), order] / (2 * _FULL_COLOUR_SD) + 0.5
        area = Cells(left, top, width, _ROW * len(names), _shade(levels, ramp))
        figure.add(area)
        for at, label in enumerate(_fitted(names)[0]):
            figure.add(Label(left - 6, top + _ROW * (at + 0.5), label, 1, TICK_SIZE, colour))
        top += area.height + 7
    labels, room = _fitted(samples if named else [])
    _label_columns(figure, area, labels)
    if not named:
        text = f"{len(samples):,} samples, from low to high miRNA"
        figure.add(Label(left + width / 2, top + 6, text, 0.5, TICK_SIZE))
    figure.width, figure.height = max(left + width + 4, 270), top + max(room, 16)
    return figure
