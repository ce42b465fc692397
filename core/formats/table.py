"""What every table offers its reader: columns of names and of numbers, chosen by position."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from motifmir.errors import InputError
from motifmir.formats.files import excerpt
from motifmir.formats.numbers import (
    MISSING,
    AmbiguousNumberError,
    NumberStyle,
    number_style,
)
from motifmir.formats.table_layout import (
    HEADINGS,
    clean_cell,
    column,
    heading,
    mostly_numbers,
)

#: A table's kind of columns and style of numbers are judged from about this many cells.
SAMPLE_CELLS = 3_000
_CONTENT = re.compile(r"[^!`]")  # not GEO's closing line, or a fence from Markdown


class Names(NamedTuple):
    """A column of text: row i holds `distinct[codes[i]]`."""

    distinct: list[str]
    codes: NDArray[np.intp]

    def tolist(self) -> list[str]:
        return [self.distinct[code] for code in self.codes.tolist()]

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        passed = np.fromiter(map(bool, map(test, self.distinct)), bool, len(self.distinct))
        return passed[self.codes]

    def take(self, rows: NDArray[np.bool_]) -> Names:
        if rows.all():
            return self
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.distinct)) > 0
        distinct = list(compress(self.distinct, used.tolist()))
        return Names(distinct, (np.cumsum(used) - 1)[codes])


class Cells(NamedTuple):
    """The chosen columns, without empty rows. `numbers` is rows x columns, NaN where missing."""

    names: list[Names]
    numbers: NDArray[np.float64]


def names_of(values: pd.Series) -> Names:
    """A column as names, in order of first appearance. A missing value is the empty name."""
    codes, written = pd.factorize(values)
    cleaned = [clean_cell(str(value)) for value in written.tolist()]
    if (codes < 0).any():
        cleaned.append("")  # code -1 takes the last
    merged, distinct = pd.factorize(np.array(cleaned, dtype=object))
    return Names(distinct.tolist(), merged[codes])


class Table(ABC):
    """A table whose first rows have been looked at, so that a reader can choose its columns."""

    name: str
    header: list[str]
    sample: list[list[str]]
    delimiter = "\t"
    unnamed_rows = False
    #: True when the header is known not to be a row of data.
    has_header = False
    #: The lines above the table.
    preamble: Sequence[str] = ()
    #: How its numbers turned out to be written, once they are read.
    style = NumberStyle()

    @cached_property
    def headings(self) -> list[str]:
        return list(map(heading, self.header))

    @cached_property
    def numeric(self) -> list[bool]:
        """For each column, whether its first rows hold numbers."""
        rows = self.sample[: max(15, SAMPLE_CELLS // len(self.header))]
        return [
            mostly_numbers(column(rows, at))
            or (not set(column(rows, at)) - MISSING and mostly_numbers(column(self.sample, at)))
            for at in range(len(self.header))
        ]

    def is_blank(self, at: int) -> bool:
        """Whether a column's first rows hold nothing."""
        return MISSING.issuperset(column(self.sample, at))

    def find(self, *headings: str) -> int | None:
        """The column under the first of `headings` that the table has."""
        return next((self.headings.index(h) for h in headings if h in self.headings), None)

    @abstractmethod
    def _frame(self, text: list[int], numbers: list[int], with_first_row: bool) -> pd.DataFrame:
        """The chosen columns, labelled by position, with as many numbers converted as is quick."""

    @abstractmethod
    def _place(self, row: int, with_first_row: bool) -> str:
        """Where a row is, for a message."""

    def _under_header(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Columns of text, with their cells of the header as the first row."""
        first = pd.DataFrame([[self.header[at] for at in frame.columns]], columns=frame.columns)
        return pd.concat([first, frame.astype(object)], ignore_index=True)

    def _style(self, numbers: list[int], more: Sequence[str] = ()) -> NumberStyle:
        cells = (row[at] for row in self.sample for at in numbers if at < len(row))
        try:
            self.style = number_style([*islice(cells, SAMPLE_CELLS), *more], self.delimiter)
            return self.style
        except AmbiguousNumberError as error:
            raise InputError(
                f"{self.name}: in {error} the mark could be a decimal mark or group thousands. "
                "Save the table with decimal points and no thousands separator."
            ) from None

    def _cells(self, text: list[int], numbers: list[int], with_first_row: bool) -> Cells:
        frame = self._frame(text, numbers, with_first_row)
        names = [names_of(frame[at]) for at in text]
        kinds = frame.dtypes.to_dict()
        if unread := [at for at in numbers if kinds[at].kind not in "fiub"]:
            frame = pd.concat(
                [frame.drop(columns=unread), self._convert(frame[unread], numbers, with_first_row)],
                axis=1,
            )
        return Cells(names, np.array(frame[numbers], dtype=np.float64, order="C"))

    def read(
        self, text: Sequence[int], numbers: Sequence[int] = (), with_first_row: bool = False
    ) -> Cells:
        """Read columns by position. `with_first_row` says that the header is a row of data."""
        names, values = self._cells(list(text), list(numbers), with_first_row)
        filled = np.zeros(len(values), dtype=bool)
        for each in names:
            if not filled.all():
                filled |= each.where(_CONTENT.match)
        filled[~filled] = ~np.isnan(values[~filled]).all(axis=1)
        if not filled.any():
            raise InputError(f"{self.name} has a header but no rows.")
        if filled.all():
            return Cells(names, values)
        return Cells([each.take(filled) for each in names], values[filled])

    def _convert(
        self, frame: pd.DataFrame, numbers: list[int], with_first_row: bool
    ) -> pd.DataFrame:
        """Columns that hold more than plain numbers, converted one distinct cell at a time."""
        codes, written = pd.factorize(frame.to_numpy(dtype=object).ravel())
        texts = [cell.strip() for cell in written if isinstance(cell, str)]
        style = self._style(numbers, [cell for cell in texts if "," in cell][:20])
        values = np.full(len(written) + 1, np.nan)
        for code, cell in enumerate(written):
            try:
                values[code] = style.parse(cell) if isinstance(cell, str) else float(cell)
            except ValueError, TypeError, OverflowError:
                row, at = divmod(int(np.argmax(codes == code)), frame.shape[1])
                label = "" if with_first_row else self.header[frame.columns[at]]
                raise InputError(
                    f"{self.name}, {self._place(row, with_first_row)}, column "
                    f"{excerpt(label) or frame.columns[at] + 1}: '{excerpt(str(cell))}' is not a "
                    "number like the others. Mend it, or leave the cell empty."
                ) from None
        return pd.DataFrame(values[codes].reshape(frame.shape), frame.index, frame.columns)

    def text_rows(self) -> list[list[str]]:
        """Every row as text, the header included."""
        columns = self.read(range(len(self.header)), with_first_row=True).names
        return [list(row) for row in zip(*(each.tolist() for each in columns), strict=True)]

    def name_lists(self) -> list[list[str]]:
        """The distinct names in each column of a list, which may have a header or not."""
        rows = self.text_rows()
        if len(rows) == 1:
            return [list(filter(None, rows[0]))]  # names along one line
        return [list(dict.fromkeys(filter(None, names))) for names in zip(*rows, strict=True)]

    @staticmethod
    def without_heading(names: list[str], is_known: Callable[[str], bool]) -> list[str]:
        """A list without its first entry, if that is a word such as "gene" and names nothing."""
        titled = names and not is_known(names[0]) and heading(names[0]) in HEADINGS | {"x"}
        return names[1:] if titled else names
