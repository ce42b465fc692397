"""Tables from text, workbooks and pandas frames, read as columns of names and of numbers."""

import csv
import io
import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import GIGABYTE, as_utf8, excerpt, read_bytes
from motifmir.formats.layout import (
    HEADINGS,
    clean_cell,
    column,
    count_lines,
    find_layout,
    heading,
    is_regular,
    mostly_numbers,
    split_rows,
    top_lines,
)
from motifmir.formats.numbers import (
    MISSING,
    AmbiguousNumberError,
    NumberStyle,
    is_number,
    number_style,
)
from motifmir.formats.workbooks import is_workbook, largest_sheet

MAX_BYTES = 4 * GIGABYTE
MAX_ROWS = 100_000_000
MAX_COLUMNS = 250_000
MAX_CELLS = 500_000_000
#: From this many values on, a table is worth loading a kernel for.
LARGE = 1_000_000

_SAMPLE_CELLS = 3_000
_CONTENT = re.compile(r"[^!`]")  # not GEO's closing line, or a fence from Markdown

_QUICK_MISSING = ["", "NA", "NaN", "nan", "NULL", "null"]


class Names(NamedTuple):
    """A column of text: row i holds `distinct[codes[i]]`."""

    distinct: list[str]
    codes: NDArray[np.intp]

    def tolist(self) -> list[str]:
        return [self.distinct[code] for code in self.codes.tolist()]

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        return np.fromiter(map(bool, map(test, self.distinct)), bool, len(self.distinct))[
            self.codes
        ]

    def take(self, rows: NDArray[np.bool_]) -> "Names":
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


def _names(values: pd.Series) -> Names:
    """In order of first appearance."""
    codes, written = pd.factorize(values)
    cleaned = [clean_cell(str(value)) for value in written.tolist()] + [""] * bool(
        (codes < 0).any()
    )
    merged, distinct = pd.factorize(np.array(cleaned, dtype=object))  # code -1 takes the last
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
        rows = self.sample[: max(15, _SAMPLE_CELLS // len(self.header))]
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
    def _place(self, row: int, with_first_row: bool) -> str: ...

    def _style(self, numbers: list[int], more: Sequence[str] = ()) -> NumberStyle:
        cells = (row[at] for row in self.sample for at in numbers if at < len(row))
        try:
            self.style = number_style([*islice(cells, _SAMPLE_CELLS), *more], self.delimiter)
            return self.style
        except AmbiguousNumberError as error:
            raise InputError(
                f"{self.name}: in {error} the mark could be a decimal mark or group thousands. "
                "Save the table with decimal points and no thousands separator."
            ) from None

    def _cells(self, text: list[int], numbers: list[int], with_first_row: bool) -> Cells:
        frame = self._frame(text, numbers, with_first_row)
        names = [_names(frame[at]) for at in text]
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
            except (ValueError, TypeError, OverflowError):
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
        titled = names and not is_known(names[0]) and heading(names[0]) in HEADINGS | {"x"}
        return names[1:] if titled else names


class FrameTable(Table):
    """A pandas frame. Its index is the first column, unless it only numbers the rows."""

    has_header = True

    def __init__(self, frame: pd.DataFrame, name: str) -> None:
        if frame.empty:
            raise InputError(f"{name} is empty.")
        # Whole numbers as the index of a frame with no text in it are IDs, such as Entrez's.
        has_text = any(kind.kind not in "fiub" for kind in frame.dtypes)
        counting = isinstance(frame.index, pd.RangeIndex) or (
            frame.index.dtype.kind in "iu" and has_text
        )
        parts, labels = [frame.reset_index(drop=True)], list(frame.columns)
        if frame.index.name is not None or not counting:
            parts.insert(0, frame.index.to_frame(index=False))
            labels = [*(label or "" for label in frame.index.names), *labels]
        self.name, self.header = name, [clean_cell(str(label)) for label in labels]
        self._data = pd.concat(parts, axis=1, ignore_index=True)
        head = self._data.head(max(15, _SAMPLE_CELLS // len(labels))).astype(object)
        self.sample = [list(map(str, row)) for row in head.where(head.notna(), "").to_numpy()]

    def _frame(self, text: list[int], numbers: list[int], with_first_row: bool) -> pd.DataFrame:
        frame = self._data[text + numbers]
        if with_first_row and not numbers:
            first = pd.DataFrame([[self.header[at] for at in text]], columns=text)
            return pd.concat([first, frame.astype(object)], ignore_index=True)
        return frame

    def _place(self, row: int, with_first_row: bool) -> str:
        return f"row {row + 1}"


class TextTable(Table):
    """Delimited text, given as UTF-8 with Unix line ends."""

    def __init__(self, text: bytes, name: str) -> None:
        if not text.endswith(b"\n") or text.endswith(b"\n\n"):
            text = text.rstrip(b"\n") + b"\n"
        self.name, self._text = name, text
        self._lines = top_lines(text)
        if max(max(map(line.count, "\t;,")) for line in self._lines) > MAX_COLUMNS:
            raise InputError(f"{name} is too large: the limit is {MAX_COLUMNS:,} columns.")
        try:
            layout = find_layout(self._lines)
        except csv.Error:
            raise InputError(
                f"{name} is not a table: a cell is too long, or a quote is never closed."
            ) from None
        if layout is None:
            raise InputError(f"{name} holds no table.")
        self.delimiter, self.header, self.sample = layout.delimiter, layout.header, layout.sample
        self.has_header = self.unnamed_rows = layout.unnamed_rows
        self._layout = layout
        self.preamble = self._lines[: layout.first_line]

    def _start(self, with_first_row: bool) -> int:
        keeps_shape = with_first_row and not self.unnamed_rows
        return self._layout.first_line if keeps_shape else self._layout.body_line

    def _place(self, row: int, with_first_row: bool) -> str:
        return f"line {self._start(with_first_row) + row + 1}"

    def _body(self, with_first_row: bool) -> io.BytesIO:
        stream = io.BytesIO(self._text)
        stream.seek(sum(len(line.encode()) for line in self._lines[: self._start(with_first_row)]))
        return stream

    def _has_word(self, at: int) -> bool:
        cells = set(column(self.sample, at)) - MISSING
        return any(cell[0].isalpha() and not is_number(cell) for cell in cells)

    def _cells(self, text: list[int], numbers: list[int], with_first_row: bool) -> Cells:
        start, width = self._body(with_first_row).tell(), len(self.header)
        rows = count_lines(self._text, start)
        if rows > MAX_ROWS or rows * (len(text) + len(numbers)) > MAX_CELLS:
            raise InputError(
                f"{self.name} is too large: the limits are {MAX_ROWS:,} rows and "
                f"{MAX_CELLS:,} values."
            )
        mostly_values = 2 * len(numbers) > width and rows * len(numbers) > LARGE
        if mostly_values and self.delimiter != " " and not (style := self._style(numbers)).grouped:
            from motifmir.formats.plain_numbers import read_plain_numbers  # imports numba

            marks = self.delimiter + style.decimal
            if plain := read_plain_numbers(self._text, start, (rows, width), marks, text, numbers):
                return Cells([_names(pd.Series(each, dtype=object)) for each in plain[0]], plain[1])
        return super()._cells(text, numbers, with_first_row)

    def _frame(self, text: list[int], numbers: list[int], with_first_row: bool) -> pd.DataFrame:
        body, width = self._body(with_first_row), len(self.header)
        if self.delimiter == " " or not is_regular(self._text, body.tell(), self.delimiter, width):
            body = self._regular(with_first_row, max(numbers, default=0))
        style = self._style(numbers)
        as_text = text + numbers if style.grouped else text
        # Categories are the quickest way to read repeated names, but pandas turns them into numbers
        # (007 into 7) unless one of them is a word.
        repeating = [at for at in text if len(numbers) < 3 and self._has_word(at)]
        # Skipping spaces halves the parser's speed, and matters only before a quote.
        padded_quotes = b'"' in self._text and f'{self.delimiter} "'.encode() in self._text
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # _convert sorts them out
                frame = pd.read_csv(
                    body,
                    sep="\t" if self.delimiter == " " else self.delimiter,
                    header=None,
                    names=range(width),
                    usecols=text + numbers if len(text + numbers) < width else None,
                    dtype={at: "category" if at in repeating else object for at in as_text},
                    decimal=style.decimal,
                    keep_default_na=False,
                    na_values=dict.fromkeys(numbers, _QUICK_MISSING),
                    skip_blank_lines=False,
                    skipinitialspace=padded_quotes,
                )
        except (ValueError, OverflowError):  # pandas' parser errors are ValueErrors
            self._regular(with_first_row, 0)  # names the line, if it is a matter of quotes
            raise InputError(f"{self.name} has a quote that is never closed, or no rows.") from None
        if with_first_row and self.unnamed_rows and not numbers:
            first = pd.DataFrame([[self.header[at] for at in text]], columns=text)
            return pd.concat([first, frame.astype(object)], ignore_index=True)
        return frame

    def _regular(self, with_first_row: bool, last_number: int) -> io.BytesIO:
        """The body with every row of full width. A row that has lost or gained cells is refused."""
        width, regular = len(self.header), io.StringIO()
        delimiter = "\t" if self.delimiter == " " else self.delimiter
        writer = csv.writer(regular, delimiter=delimiter, lineterminator="\n")
        lines = io.TextIOWrapper(self._body(with_first_row), "utf-8")
        row = 0
        try:
            for row, cells in split_rows(lines, self.delimiter):
                problem = None
                if any("\n" in cell and delimiter in cell for cell in cells):
                    problem = "a quote is opened and not closed"
                elif len(cells) != width and cells and cells[0].startswith(("#", "!", "```")):
                    cells = []
                elif "".join(cells[width:]).strip() or (
                    len(cells) <= last_number and "".join(cells[1:]).strip()
                ):
                    problem = f"it has {len(cells)} cells, but the table has {width} columns"
                if problem:
                    raise InputError(f"{self.name}, {self._place(row, with_first_row)}: {problem}.")
                writer.writerow(cells[:width] + [""] * (width - len(cells)))
        except csv.Error:
            place = self._place(row + 1, with_first_row)
            raise InputError(f"{self.name}, {place}: a quote is opened and not closed.") from None
        if not regular.tell():
            raise InputError(f"{self.name} has a header but no rows.")
        return io.BytesIO(regular.getvalue().encode())


def open_table(source: object, account: Account, role: str) -> Table:
    """Open a file or a frame, and enter it in `account`."""
    if isinstance(source, pd.DataFrame):
        return FrameTable(source, f"the {role} frame")
    if isinstance(source, list | tuple | pd.Series | pd.Index):
        return FrameTable(pd.DataFrame({"name": list(source)}), f"the {role} list")
    path = Path(str(source))
    data = read_bytes(path, MAX_BYTES)
    account.add_file(role, path)
    table = table_from_bytes(data, str(path), account, role)
    account.count(role, "lines above the table skipped", len(table.preamble))
    return table


def table_from_bytes(data: bytes, name: str, account: Account, role: str) -> Table:
    if is_workbook(data):
        data, title = largest_sheet(data, name)
        if title:
            account.transformed(role, f"read its largest sheet, {excerpt(title)}")
    return TextTable(as_utf8(data, name), name)
