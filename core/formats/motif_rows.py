"""What all motif readers share: rows of numbers, checked and made into a matrix."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from motifmir.errors import InputError
from motifmir.formats.files import excerpt
from motifmir.motifs.matrix import MotifMatrix

MAX_WIDTH = 1_000


def optional_number(cell: Any) -> float | None:
    try:
        number = float(cell)
    except TypeError, ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def number_rows(lines: list[str], name: str, first_line: int) -> list[list[float]]:
    """The rows of numbers that `lines` start with. A line that starts otherwise ends them."""
    rows = []
    for number, line in enumerate(lines, first_line):
        cells = line.replace(",", ".").split()
        if cells and not cells[0].lstrip("+-.")[:1].isdecimal():
            break
        try:
            rows += [list(map(float, cells))] if cells else []
        except ValueError:
            raise InputError(
                f"{name}, line {number}: '{excerpt(line.strip())}' is not a row of numbers."
            ) from None
    return rows


def build_motif(
    place: str, identity: str, rows: Sequence[Sequence[float | None]], **details: Any
) -> MotifMatrix:
    """A motif from counts or probabilities. Counts give the number of sites, unless stated."""
    if not 0 < len(rows) <= MAX_WIDTH:
        raise InputError(f"{place}: {excerpt(identity)} needs from 1 to {MAX_WIDTH:,} positions.")
    values = np.array(rows, dtype=np.float64)
    if not ((values >= 0) & (values < 1e100)).all() or not values.any(axis=1).all():
        raise InputError(
            f"{place}: {excerpt(identity)} has a position with a negative or missing value, or "
            "only zeros. Give counts or probabilities, not log odds."
        )
    totals = values.sum(axis=1, keepdims=True)
    if totals.max() > 1.5 and not details.get("sites"):
        details["sites"] = float(totals.max())
    details["sites"] = details.get("sites") or None
    return MotifMatrix(identity, values / totals, **details)
