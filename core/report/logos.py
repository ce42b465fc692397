"""Sequence logos. A stack's height is its information in bits, against equally likely letters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.motifs.matrix import MotifMatrix
from motifmir.report.charts import TICK_SIZE
from motifmir.report.scene import INK, RULE, Box, Figure, Label, Letter, shorten, text_width

_BASES = ("A", "C", "G", "TU")
# Hydrophobic, polar, amide, basic and acidic.
_RESIDUES = ("AFILMPVW", "CGSTY", "NQ", "HKR", "DE")
_COLOURS = {
    "blue-red": (
        ("#009E73", "#0072B2", "#E69F00", "#C23B00"),
        ("#333333", "#009E73", "#CC79A7", "#0072B2", "#D55E00"),
    ),
    "red-green": (
        ("#109648", "#1F4FD8", "#F7B32B", "#D62828"),
        ("#111111", "#109648", "#9B30D0", "#1F4FD8", "#D62828"),
    ),
}
_LEFT, _RIGHT, _TITLE, _STACK, _FOOT = 38, 8, 28, 84, 24
_HALF_PAGE, _WIDEST = 488, 990


class Row(NamedTuple):
    """One logo of a figure, which begins `indent` columns in."""

    title: str
    matrix: MotifMatrix
    indent: int = 0


def letter_colours(alphabet: str, palette: str) -> dict[str, str]:
    protein = alphabet == "protein"
    classes = zip(_RESIDUES if protein else _BASES, _COLOURS[palette][protein], strict=True)
    return {letter: colour for letters, colour in classes for letter in letters}


def letter_bits(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """[position, letter]: each letter's part of its position's information."""
    entropy = -(probabilities * np.log2(probabilities.clip(1e-12))).sum(axis=1, keepdims=True)
    return probabilities * (math.log2(probabilities.shape[1]) - entropy)


def _stacks(matrix: MotifMatrix, area: Box, palette: str) -> list[Letter]:
    colours, letters = letter_colours(matrix.alphabet, palette), matrix.letters
    column, shares = area.width / matrix.width, matrix.probabilities.tolist()
    heights = letter_bits(matrix.probabilities) * area.height / math.log2(len(letters))
    shapes = []
    for position, stack in enumerate(heights.tolist()):
        x, y = area.x + (position + 0.03) * column, area.y + area.height
        for height, letter, share in sorted(zip(stack, letters, shares[position], strict=True)):
            y -= height
            if height >= 0.5:
                tip = f"{letter} at position {position + 1}: {share:.2f}"
                drawn = height - min(0.6, height / 5)
                shapes.append(Letter(x, y, 0.94 * column, drawn, colours[letter], letter, tip))
    return shapes


def logo_figure(name: str, rows: Sequence[Row], palette: str) -> Figure:
    """Logos one above another, on the same columns."""
    columns = max(row.indent + row.matrix.width for row in rows)
    # Two logos fit side by side if that leaves their letters wide enough.
    half, whole = ((room - _LEFT - _RIGHT) // columns for room in (_HALF_PAGE, _WIDEST))
    column = max(9, min(24, half if half >= 12 else whole))
    titles = [shorten(row.title, _WIDEST - _LEFT - _RIGHT, bold=True) for row in rows]
    width = max(columns * column, *(text_width(title, bold=True) for title in titles))
    height = _TITLE + _STACK + _FOOT
    description = "Sequence logo of " + "; ".join(titles)
    figure = Figure(name, description, _LEFT + width + _RIGHT, height * len(rows))
    for at, (title, (_, matrix, indent)) in enumerate(zip(titles, rows, strict=True)):
        top, left = at * height + _TITLE, _LEFT + indent * column
        bottom, most = top + _STACK, math.log2(len(matrix.letters))
        figure.add(
            Label(_LEFT, top - 15, title, colour=INK, bold=True),
            Label(10, top + _STACK / 2, "bits", 0.5, TICK_SIZE, turned=True),
            Box(_LEFT - 4, top, 1, _STACK, RULE),
            *_stacks(matrix, Box(left, top, matrix.width * column, _STACK, ""), palette),
        )
        for bits in range(int(most) + 1):
            y = bottom - bits / most * _STACK
            figure.add(
                Box(_LEFT - 7, y - 0.5, 4, 1, RULE), Label(_LEFT - 10, y, str(bits), 1, TICK_SIZE)
            )
        for position in range(1, matrix.width + 1):
            if column >= 18 or position == 1 or position % 5 == 0:
                x = left + (position - 0.5) * column
                figure.add(Label(x, bottom + 11, str(position), 0.5, 10))
    return figure


def thumbnail(matrix: MotifMatrix, palette: str) -> Figure:
    """The letters alone, small enough for a row of a table."""
    area = Box(0, 0, min(12 * matrix.width, 300), 44, "")
    shapes = _stacks(matrix, area, palette)
    return Figure(f"{matrix.id}_small", matrix.consensus, area.width, area.height, [*shapes])
