"""A table in delimited text."""

import csv
import io
import warnings

import pandas as pd

from motifmir.errors import InputError
from motifmir.formats.numbers import (
    MISSING,
    is_number,
)
from motifmir.formats.row_counts import count_lines, is_regular
from motifmir.formats.table import Cells, Table, names_of
from motifmir.formats.table_layout import (
    COMMENT,
    column,
    find_layout,
    split_rows,
    top_lines,
)
lazy from motifmir.formats.plain_numbers import read_plain_numbers

MAX_ROWS = 100_000_000
MAX_COLUMNS = 250_000
MAX_CELLS = 500_000_000
#: From this many values on, a table is worth loading a kernel for.
LARGE = 1_000_000
_QUICK_MISSING = ["", "NA", "NaN", "nan", "NULL", "null"]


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
            marks = self.delimiter + style.decimal
            if plain := read_plain_numbers(self._text, start, (rows, width), marks, text, numbers):
                return Cells(
                    [names_of(pd.Series(each, dtype=object)) for each in plain[0]], plain[1]
                )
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
        except ValueError, OverflowError:  # pandas' parser errors are ValueErrors
            self._regular(with_first_row, 0)  # names the line, if it is a matter of quotes
            raise InputError(f"{self.name} has a quote that is never closed, or no rows.") from None
        if with_first_row and self.unnamed_rows and not numbers:
            return self._under_header(frame)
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
                elif len(cells) != width and cells and cells[0].startswith(COMMENT):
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
