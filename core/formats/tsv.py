"""Writing tables, without pandas, which takes longer to import than a small run takes."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

import numpy as np

# A spreadsheet runs such a cell as a formula. A bare sign, as for a strand, is harmless.
_FORMULA = re.compile(r"^(?=[=@]|[+-].)", re.MULTILINE)
_NEEDS_QUOTES = re.compile(r'^.*".*$', re.MULTILINE)
_SEPARATORS = str.maketrans("\t\r\n", "   ")


class Columns(Protocol):
    """Columns by name: a dict of arrays or lists, or a pandas frame."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


def text_cells(texts: Iterable[str]) -> list[str]:
    """Users' text as cells that stay one cell, and stay text in a spreadsheet."""
    cells = list(texts)
    joined = "\n".join(cells)  # one pass over a long column is far faster than one a cell
    if "\t" in joined or "\r" in joined or joined.count("\n") >= len(cells):
        joined = "\n".join(cell.translate(_SEPARATORS) for cell in cells)
    joined = _FORMULA.sub("'", joined)
    if '"' in joined:
        joined = _NEEDS_QUOTES.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', joined)
    return joined.split("\n") if cells else []


def _cells(column: Any, digits: int) -> list[str]:
    if isinstance(column, list) and column and isinstance(column[0], str):
        return text_cells(column)
    values = np.asarray(column)
    if values.dtype.kind == "b":
        return ["true" if value else "false" for value in values.tolist()]
    if values.dtype.kind == "f":
        style = f"%.{digits}g"
        return [style % value if value == value else "" for value in values.tolist()]
    if values.dtype.kind in "iu":
        return list(map(str, values.tolist()))
    return text_cells(map(str, values.tolist()))


def tsv_text(columns: Columns, header: bool = True, digits: int = 6) -> str:
    """A table as text: numbers to `digits` significant digits, missing ones left empty."""
    rows = zip(*(_cells(column, digits) for _, column in columns.items()), strict=True)
    lines = ["\t".join(text_cells(str(name) for name, _ in columns.items()))] if header else []
    return "\n".join([*lines, *map("\t".join, rows), ""])


def write_tsv(path: Path, columns: Columns, header: bool = True, digits: int = 6) -> None:
    path.write_text(tsv_text(columns, header, digits), encoding="utf-8", newline="\n")
