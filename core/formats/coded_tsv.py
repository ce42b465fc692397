"""Writing tables of many millions of rows, whose cells come from short lists."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from motifmir.formats.tsv import text_cells

_BLOCK_BYTES = 1 << 20


def write_coded_tsv(
    stream: BinaryIO, labels: dict[str, list[str]], blocks: Iterable[Sequence[NDArray[Any]]]
) -> None:
    """Write a column for each key of `labels`; `blocks` give each row's places in those lists.

    Cells are gathered at a fixed width and the padding is then deleted, so no row is ever a
    Python object.
    """
    endings = ["\t"] * (len(labels) - 1) + ["\n"]
    cells = [
        np.array([(cell + ending).encode() for cell in text_cells(texts)], dtype=bytes)
        for texts, ending in zip(labels.values(), endings, strict=True)
    ]
    row = np.dtype([(name, column.dtype) for name, column in zip(labels, cells, strict=True)])
    step = 1 + _BLOCK_BYTES // row.itemsize
    stream.write(("\t".join(labels) + "\n").encode())
    for codes in blocks:
        for start in range(0, len(codes[0]), step):
            rows = np.empty(len(codes[0][start : start + step]), row)
            for name, column, code in zip(labels, cells, codes, strict=True):
                rows[name] = column.take(code[start : start + step])
            stream.write(rows.tobytes().translate(None, b"\0"))
