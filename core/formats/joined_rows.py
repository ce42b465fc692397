"""Many lines of text from columns, several times faster than formatting each line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel

Integers = NDArray[np.int64]
Bytes = NDArray[np.uint8]

_MOST_DIGITS = 19


class Choices(NamedTuple):
    """Row n holds `texts[which[n]]`."""

    texts: Sequence[bytes]
    which: Integers


@inplace_kernel
def _write_cells(cells: Integers, pool: Bytes, bounds: Integers, out: Bytes) -> int:
    """Write text n of the pool for a cell n ≥ 0, and otherwise the number ~n. Return the length."""
    end = 0
    for cell in cells:
        if cell >= 0:
            for at in range(bounds[cell], bounds[cell + 1]):
                out[np.uint64(end)] = pool[np.uint64(at)]
                end += 1
            continue
        number, digits, rest = ~cell, 1, ~cell // 10
        while rest:
            digits, rest = digits + 1, rest // 10
        for place in range(digits):
            out[end + digits - 1 - place] = 48 + number % 10
            number //= 10
        end += digits
    return end


def join_rows(rows: int, *columns: bytes | Choices | Integers) -> bytes:
    """Each row's cells end to end. A column is one text, a choice of texts, or counts."""
    cells = np.empty((rows, len(columns)), np.int64)
    texts: list[bytes] = []
    for at, column in enumerate(columns):
        if isinstance(column, np.ndarray):
            cells[:, at] = ~column
            continue
        own, which = column if isinstance(column, Choices) else ([column], 0)
        cells[:, at] = len(texts) + which
        texts += own
    lengths = np.fromiter(map(len, [b"", *texts]), np.int64)
    # Numbers, being negative, are clipped to the first length.
    room = np.append(_MOST_DIGITS, lengths[1:]).take(cells + 1, mode="clip").sum()
    out, pool = np.empty(room, np.uint8), np.frombuffer(b"".join(texts), np.uint8)
    return out[: _write_cells(cells.ravel(), pool, np.cumsum(lengths), out)].tobytes()
