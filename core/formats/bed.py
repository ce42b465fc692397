"""Regions: BED3 to BED12, narrowPeak, broadPeak, tables with a header, and chr1:100-200 lists."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from motifmir.errors import InputError
from motifmir.formats.fasta import MAX_RECORDS
from motifmir.formats.files import excerpt

_POSITION = re.compile(r"([^\s:]+):([\d,]+)-([\d,]+)(?:\(([-+.])\))?")
_NOT_DATA = re.compile(r"\s*(?:#|```|(?:track|browser)(?:\s|$)|[\s,;\"]*$)")
_MOST_TITLE_LINES = 10
#: Column names of MACS, HOMER, DiffBind and the like, best first.
_HEADINGS = {
    "chromosome": ("chr", "chrom", "chromosome", "seqnames"),
    "start": ("start", "chromstart"),
    "end": ("end", "chromend", "stop"),
    "name": ("name", "peakid", "id"),
    "strand": ("strand",),
    "strength": ("signalvalue", "foldenrichment", "score", "peakscore", "normalizedtagcount"),
    "offset": ("peak",),
    "summit": ("abssummit",),
}
_BED = {"chromosome": 0, "start": 1, "end": 2, "name": 3, "strength": 4, "strand": 5}
_PEAKS = _BED | {"signal": 6, "offset": 9}
# What readers of BED skip as a comment or a header, or a spreadsheet could run. After +, - or @ it
# takes a bracket, a bar or ! to call anything, so names such as -35_box stay as they are.
_UNFIT_NAME = re.compile(r'[#="]|[-+@].*[(|!]|(?:track|browser)$')
_FROM_ONE = {"seqnames", "abssummit", "peakid"}  # Bioconductor, MACS and HOMER count from 1
_SAF = ["geneid", "chr", "start", "end", "strand"]  # so does featureCounts


class Region(NamedTuple):
    """0-based and half-open. `summit` is a position on the chromosome; `strength` may be NaN."""

    chromosome: str
    start: int
    end: int
    name: str = ""
    strand: str = "+"
    strength: float = math.nan
    summit: int | None = None


def _fields(line: str) -> list[str]:
    for separator in "\t;,":
        if line.count(separator) >= 2:
            quoted = '"' in line and len(line) < csv.field_size_limit()
            cells = next(csv.reader([line], delimiter=separator)) if quoted else None
            cells = [cell.strip() for cell in cells or line.split(separator)]
            if len(cells[0].split()) < 3 or separator == "\t":  # else spaces are the separator
                return cells
    return line.split()


def _number(cell: str) -> float:
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _coordinate(cell: str) -> int:
    """R writes 100000 as 1e+05, and spreadsheets as 100,000."""
    if cell.isdecimal():
        return int(cell)
    if re.fullmatch(r"\d{1,3}([,. ]\d{3})+", cell):
        return int(re.sub(r"\D", "", cell))
    if not (number := _number(cell)).is_integer():
        raise ValueError
    return int(number)


def _named_columns(line: str) -> tuple[dict[str, int], int] | None:
    """If `line` is a header: its columns, and the number that it gives the first base."""
    # HOMER's annotatePeaks puts its command, in brackets, into the first heading.
    words = [re.sub(r"\(.*|[^a-z]", "", cell.lower()) for cell in _fields(line)]
    columns = {
        role: words.index(found[0])
        for role, headings in _HEADINGS.items()
        if (found := [heading for heading in headings if heading in words])
    }
    if not {"chromosome", "start", "end"} <= columns.keys():
        return None
    return columns, int(bool(_FROM_ONE & set(words)) or words[:5] == _SAF)


def _bed_columns(cells: list[str]) -> dict[str, int]:
    """Peak formats and BED differ from column 7 on: statistics against thick ends and blocks."""
    if len(cells) < 9 or not all(re.search(r"\d|^\.$", cell) for cell in cells[6:9]):
        return _BED
    if cells[8] == "0":  # no colour, if the two columns before it lie within the region
        start, end, thick_start, thick_end = (_number(cells[at]) for at in (1, 2, 6, 7))
        if start <= thick_start <= thick_end <= end:
            return _BED
    if cells[8].count(",") == 2:
        return _BED
    starts = cells[11].strip(",").split(",") if len(cells) >= 12 else [""]
    if starts[0] == "0" and cells[9] == str(len(starts)):
        return _BED
    return _PEAKS


def _region(cells: list[str], columns: dict[str, int], first_base: int) -> Region:
    cell = {role: cells[at] for role, at in columns.items() if at < len(cells)}
    start, end = _coordinate(cell["start"]) - first_base, _coordinate(cell["end"])
    signal = _number(cell.get("signal", ""))
    summit = start + _number(cell.get("offset", ""))
    if "summit" in cell:
        summit = _number(cell["summit"]) - first_base
    return Region(
        cell["chromosome"],
        start,
        end,
        ""
        if cell.get("name", ".") == "."
        else "_".join(unicodedata.normalize("NFC", cell["name"]).split()),
        "-" if cell.get("strand") == "-" else "+",
        signal if signal > 0 else _number(cell.get("strength", "")),
        int(summit) if start <= summit <= end else None,
    )


def _parse_line(line: str, header: tuple[dict[str, int], int] | None) -> Region:
    if position := _POSITION.fullmatch(line.split()[0].strip('"')):  # as browsers show it, from 1
        start, end = _coordinate(position[2]) - 1, _coordinate(position[3])
        return Region(position[1], start, end, strand="-" if position[4] == "-" else "+")
    cells = _fields(line)
    if header is None:
        return _region(cells, _bed_columns(cells), 0)
    return _region(cells, *header)


def parse_regions(text: bytes, name: str) -> list[Region]:
    """The regions of a file, given as UTF-8."""
    if text.count(b"\n") > MAX_RECORDS:
        raise InputError(f"{name} is too large: the limit is {MAX_RECORDS:,} regions.")
    regions: list[Region] = []
    header = None
    titles: list[InputError] = []
    for number, line in enumerate(text.decode().split("\n"), 1):
        if not regions and (found := _named_columns(line)):
            header, titles = found, []
            continue
        if _NOT_DATA.match(line):
            continue
        try:
            region = _parse_line(line, header)
        except KeyError, ValueError:
            error = InputError(
                f"{name}, line {number}: '{excerpt(line.expandtabs(1))}' is not a chromosome, a "
                "start and an end." + " A list of genes needs --annotation." * (not regions)
            )
            titles.append(error)
            # Words above the regions are a title. A line with a bare number is a damaged region.
            if regions or any(cell.isdecimal() for cell in line.split("\t")[1:3]):
                raise error from None
            if len(titles) > _MOST_TITLE_LINES:
                break
            continue
        if region.end < region.start:
            raise InputError(f"{name}, line {number}: the region ends before it starts.")
        regions.append(region)
    if not regions:
        raise titles[0] if titles else InputError(f"{name} holds no regions.")
    return regions


def chromosome_cells(names: Iterable[str]) -> list[str]:
    """Names for the first column of BED or GFF3, where they must equal those of the FASTA file.

    So none gets a table's apostrophe or quotes. One that cannot stand there has its first
    character percent-encoded, as GFF3 does it: #1 becomes %231.
    """
    return [f"%{ord(name[0]):02X}{name[1:]}" if _UNFIT_NAME.match(name) else name for name in names]
