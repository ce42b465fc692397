"""Finding a table in a text file: its delimiter, and the row where it starts."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from motifmir.formats.numbers import MISSING, is_number

COMMENT = ("#", "!", "```")
_MOST_HEADER_ROWS = 12
_SAMPLE_LINES = 400
_SAMPLE_BYTES = 100_000
#: Words that mark the header of a table that holds only text.
HEADINGS = frozenset({
    "mirna", "mirnas", "mirnaid", "mirnaname", "mir", "microrna", "mirbaseid", "mirfamily",
    "gene", "genes", "geneid", "genename", "genesymbol", "symbol", "target", "targets",
    "targetgene", "mrna", "sample", "samples", "sampleid", "samplename", "id", "name", "alias",
    "idref", "probe", "probeid", "transcript", "transcriptid", "condition",
})  # fmt: skip


class Layout(NamedTuple):
    """`header` is the table's first row, which may turn out to be data; `sample` follows it.

    `first_line` and `body_line` count lines from 0. `unnamed_rows` says that the header was a
    field short, as R writes it, and has been given an empty first name.
    """

    delimiter: str
    header: list[str]
    sample: list[list[str]]
    first_line: int
    body_line: int
    unnamed_rows: bool


def clean_cell(cell: str) -> str:
    """A cell without padding, or the apostrophe that keeps a spreadsheet from running it."""
    text = cell.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u200b", "")
    return text[1:] if text.startswith(("'=", "'@", "'+", "'-")) else text


def heading(cell: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", cell).lower())


def split_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the number of the line it starts on, from 0."""
    if delimiter == " ":
        lines = (line.strip().expandtabs(1) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 0
    for cells in reader:
        yield line, cells
        line = reader.line_num


def _reach(cells: list[str]) -> int:
    return next((at for at in range(len(cells), 0, -1) if cells[at - 1]), 0)


def _width(line: str, delimiter: str) -> int:
    try:
        return len(next(split_rows([line], delimiter))[1])
    except csv.Error:  # split at the wrong mark, a long line is one cell, and too long for one
        return 1


def _delimiter(lines: list[str]) -> str:
    """The one that splits most lines alike. A header settles semicolons against decimal commas."""
    content = [line for line in lines if line.strip() and not line.startswith(COMMENT)]
    content = content[:20] + content[20:][-20:]

    def agreement(delimiter: str) -> int:
        widths = [_width(line, delimiter) for line in content]
        counts = Counter(width for width in widths if width > 1)
        if delimiter == "\t":
            return counts.total()
        return max((count + (width - 1 in counts) for width, count in counts.items()), default=0)

    scores = {delimiter: agreement(delimiter) for delimiter in "\t;,"}
    best = max(scores.values())
    if best * 2 > len(content) or (best > 1 and best >= agreement(" ")):
        return next(delimiter for delimiter, score in scores.items() if score >= max(best - 1, 1))
    return " " if agreement(" ") * 4 > len(content) * 3 else "\t"


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether a column is one of numbers, allowing for missing values and stray words."""
    present = [cell for cell in cells if cell not in MISSING]
    return bool(present) and 2 * sum(map(is_number, present)) > len(present)


def column(rows: list[list[str]], at: int) -> list[str]:
    return [cells[at] if at < len(cells) else "" for cells in rows]


def _header_and_body(rows: list[list[str]], width: int) -> tuple[int, int]:
    """Which of `rows` is the header, and which the first below it that is data."""
    tail = rows[len(rows) // 2 :][-15:]
    numeric = [at for at in range(min(width, 60)) if mostly_numbers(column(tail, at))]

    def spans_table(cells: list[str]) -> bool:
        short_by_one = _reach(cells) == width - 1 and (width > 2 or (len(cells) == 1 and numeric))
        filled = sum(map(bool, cells))
        usual = sum(map(bool, tail[-1]))
        return (_reach(cells) >= width or bool(short_by_one)) and 2 * filled >= min(
            usual, width - 1
        )

    def is_data(cells: list[str]) -> bool:
        values = [cells[at] for at in numeric if at < len(cells) and cells[at]]
        words = sum(not is_number(cell) and cell not in MISSING for cell in values)
        return spans_table(cells) and 2 * words < len(values)

    wide = [at for at, cells in enumerate(rows) if spans_table(cells)][:_MOST_HEADER_ROWS]
    known = {at: sum(heading(cell) in HEADINGS for cell in rows[at][:60]) for at in wide}
    first_data = next((at for at in wide if is_data(rows[at])), None)
    above = [at for at in wide if first_data is not None and at < first_data]
    if first_data is not None and known[first_data] > max(map(known.__getitem__, above), default=0):
        return first_data, first_data + 1  # a header of numbers, such as time points
    if not above:
        best = max(wide, key=lambda at: known[at] if first_data is None else 0, default=0)
        return best, best + 1
    # Among a row of groups, the names and a row of units, the names are the most varied. Many
    # such rows and no known word mean a table without a header, whose last rows misled.
    likely = above if len(above) <= 3 else [at for at in above if known[at]] or above[:1]
    best = max(likely, key=lambda at: (len(set(rows[at][1:]) - {""}) + known[at], at))
    below = rows[best + 1]
    names = [cell for at, cell in enumerate(below[:60]) if at not in numeric]
    units = best + 1 in above and (len(numeric) > 2 or not any(names))
    return best, best + 1 + units


def find_layout(lines: list[str]) -> Layout | None:
    """The layout of the table that `lines`, the top of a file, begin; None if there is none."""
    delimiter = _delimiter(lines)
    # A comment's quotes need not pair up, so it must not be parsed together with other lines.
    hidden = ["\n" if line.startswith(COMMENT) else line for line in lines]
    numbered = [(at, list(map(clean_cell, cells))) for at, cells in split_rows(hidden, delimiter)]
    numbered = [(at, cells) for at, cells in numbered if any(cells) and not _is_comment(cells)]
    if not numbered:
        return None
    reaches = Counter(_reach(cells) for _, cells in numbered[len(numbered) // 2 :])
    width = max(reach for reach, count in reaches.items() if 2 * count >= max(reaches.values()))
    rows = [cells for _, cells in numbered]
    first, body = _header_and_body(rows, width)
    first_line, header = numbered[first]
    if commented := _commented_header(lines[:first_line], header, delimiter):
        (first_line, header), body = commented, first
    sample = rows[body:]
    fields = Counter(map(len, sample)).most_common(1)[0][0] if sample else len(header)
    # Once a spreadsheet has saved R's table, the header is padded but still a field short.
    unnamed_rows = bool(sample) and (
        len(header) == fields - 1 >= width - 1 == _reach(header)
        or (
            _reach(header) == width - 1 > 1
            and all(header[: width - 1])
            and heading(header[0]) not in HEADINGS
            and mostly_numbers(column(sample, width - 1))
        )
    )
    header = [""] * unnamed_rows + header
    header += [""] * (fields - len(header))
    body_line = numbered[body][0] if sample else len(lines)
    return Layout(
        delimiter,
        header[: max(fields, _reach(header))],
        sample,
        first_line,
        body_line,
        unnamed_rows,
    )


def _is_comment(cells: list[str]) -> bool:
    """A comment that a spreadsheet has put in quotes."""
    return cells[0].startswith(COMMENT) and cells[0] not in MISSING


def _commented_header(
    above: list[str], first_row: list[str], delimiter: str
) -> tuple[int, list[str]] | None:
    """miRDeep2 and MicroCosm put # before their header. The row below it is then data."""
    if not any(map(is_number, first_row)) and HEADINGS.intersection(map(heading, first_row)):
        return None
    for at in reversed(range(len(above))):
        cells = list(map(clean_cell, next(split_rows([above[at]], delimiter))[1]))
        if not any(cells):
            continue
        if not cells[0].startswith("#") or _reach(cells) < max(2, _reach(first_row)):
            return None
        cells[0] = cells[0].lstrip("# ")
        named = HEADINGS.intersection(map(heading, cells))
        fits = len(cells) == len(first_row) and (named or any(map(is_number, first_row)))
        return (at, cells) if fits else None
    return None


def top_lines(text: bytes) -> list[str]:
    """The comments that open a file, and enough lines after them to tell its layout."""
    lines, size, counted = [], 0, 0
    for line in islice(io.BytesIO(text), 100 * _SAMPLE_LINES):
        lines.append(line.decode())
        if line.strip() and not line.startswith((b"#", b"!", b'"#', b'"!')):
            size, counted = size + len(line), counted + 1
        if counted == _SAMPLE_LINES or (counted >= 24 and size > _SAMPLE_BYTES):
            break
    return lines
