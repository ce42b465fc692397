"""Pairing the samples of two tables, by name or through a sample sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from motifmir.cohort.settings import REPLICATE_COLUMN
from motifmir.errors import InputError
from motifmir.formats.files import examples, excerpt
from motifmir.formats.layout import heading
from motifmir.formats.tables import Table

_BARCODE = re.compile(r"(tcga\.\w\w\.\w{4})(?:\.(\d\d)([a-z])?(?:\..*)?)?")
_FILE_ENDING = re.compile(r"((\.|_?aligned\.)(sorted\w*|out|bam|sam|cel|gz|txt|fastq|fq|counts))+$")
_ASSAY = re.compile(r"(^|\.)(mrna|mirna|mir|smallrna|srna|rna|rnaseq|mirnaseq)(?=\.|$)")
_NO_NAME = ("", "NA", "-")


class Sample(NamedTuple):
    """The columns of each table that measure one sample, and its row of the sheet."""

    name: str
    mrna: list[int]
    mirna: list[int]
    details: dict[str, str]


def plain_name(name: str) -> str:
    """A name without what R does to it: a point for punctuation, and X before a digit."""
    return re.sub(r"^x(?=[\d.])", "", re.sub(r"[\W_]", ".", name.casefold()))


def natural_order(name: str) -> tuple[list[tuple[str, int, str]], str]:
    """Sorts D2 before D10."""
    parts = re.findall(r"(\D*)0*(\d*)", plain_name(name))
    return [(text, len(digits), digits) for text, digits in parts], name


def _bare_name(name: str) -> str:
    """Without the folder and ending of a BAM file, or a word that only names the assay."""
    stem = _FILE_ENDING.sub("", name.casefold())
    stem = re.split(r"[/\\]", stem)[-1] if stem != name.casefold() else stem
    return _ASSAY.sub("", plain_name(stem)).strip(".") or stem


def _barcode(parts: int) -> Callable[[str], str]:
    """A TCGA barcode's patient, then its kind of sample, then its vial."""

    def key(name: str) -> str:
        found = _BARCODE.fullmatch(plain_name(name))
        return "".join(found.groups()[:parts]) if found and found[parts] else ""

    return key


def pair_names(first: Iterable[str], second: Iterable[str]) -> dict[str, str]:
    """Pair names by ever looser keys, each time only where one name on each side has the key."""
    left, right = dict.fromkeys(filter(None, first)), dict.fromkeys(filter(None, second))
    pairs: dict[str, str] = {}
    patient, kind = _barcode(1), _barcode(2)
    for key in (str, plain_name, _bare_name, _barcode(3), kind, patient):
        sides: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, names in enumerate((left, right)):
            for name in names:
                sides[key(name)][side].append(name)
        for shared, (ours, theirs) in sides.items():
            if not shared or len(ours) != 1 or len(theirs) != 1:
                continue
            if key is patient and kind(ours[0]) and kind(theirs[0]):
                continue  # a tumour and a normal of one patient
            pairs[ours[0]] = theirs[0]
            del left[ours[0]], right[theirs[0]]
        if not left or not right:
            break
    return pairs


def refuse_repeats(table: str, names: list[str]) -> None:
    if repeats := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(
            f"{table} has more than one sample named {examples(repeats)}. Rename them or, if they "
            "are replicates to average, list the name once for each in --samples SHEET."
        )


def _positions(names: list[str]) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for at, name in enumerate(names):
        positions[name].append(at)
    return positions


def samples_by_name(mrna: list[str], mirna: list[str]) -> list[Sample]:
    first, second = _positions(mrna), _positions(mirna)
    return [Sample(a, first[a], second[b], {}) for a, b in pair_names(mrna, mirna).items()]


class SampleSheet:
    """A row for each sample or replicate. Its columns of names are found by what they hold."""

    def __init__(self, table: Table, replicates: str | None) -> None:
        self.name, self._replicates = table.name, replicates
        self._rows = table.text_rows()
        self._columns = [list(cells) for cells in zip(*self._rows, strict=True)]

    def name_column(self, names: list[str], assay: str) -> tuple[int, dict[str, str]]:
        """The column that names most of a table's samples, and what each of its cells names.

        A heading that names the assay comes first. If both tables use the same names, a sheet
        without a header has mRNA then miRNA, and one with a header has one column for both.
        """
        found = [pair_names(cells, names) for cells in self._columns]

        def fit(at: int) -> tuple[bool, int, bool]:
            top = self._rows[0][at]
            named = bool(found[at]) and top not in found[at] and assay in heading(top)
            return named, len(found[at]), assay == "mirna" and at == 1 and top in found[at]

        best = max(range(len(found)), key=fit)
        return best, found[best]

    def _replicate_column(self, header: list[str]) -> list[int]:
        wanted = heading(self._replicates or REPLICATE_COLUMN)
        found = [at for at, title in enumerate(header) if title and heading(title) == wanted]
        if self._replicates and not found:
            raise no_such_column(self.name, self._replicates, header)
        return found[:1]

    def samples(self, mrna: list[str], mirna: list[str], files: tuple[str, str]) -> list[Sample]:
        """Rows that share a name in either table, or a label of replicates, are one sample."""
        sides = [self.name_column(mrna, "mrna"), self.name_column(mirna, "mirna")]
        has_header = not any(self._rows[0][at] in found for at, found in sides)
        header = self._rows[0] if has_header else [""] * len(self._columns)
        rows, label = self._rows[has_header:], self._replicate_column(header)
        for (at, found), names, file in zip(sides, (mrna, mirna), files, strict=True):
            if not found:
                raise InputError(
                    f"{self.name} names no sample of {file}.\n  {self.name} has "
                    f"{examples(filter(None, self._columns[at]))}\n  {file} has {examples(names)}"
                )
            listed = Counter(found[row[at]] for row in rows if row[at] in found)
            # A name listed again, or a column of replicates, says that the repeat is meant.
            refuse_repeats(file, [name for name in names if listed[name] == 1 and not label])
        positions = _positions(mrna), _positions(mirna)
        samples = []
        for group in _linked(rows, [at for at, _ in sides] + label):
            named = [
                sorted({found[row[at]] for row in group if row[at] in found}, key=natural_order)
                for at, found in sides
            ]
            if all(named):
                first, second = (
                    [at for name in names for at in where[name]]
                    for names, where in zip(named, positions, strict=True)
                )
                details = {
                    title: "\n".join(dict.fromkeys(filter(None, cells)))
                    for title, cells in zip(header, zip(*group, strict=True), strict=True)
                    if title
                }
                labels = [row[at] for row in group for at in label if row[at] not in _NO_NAME]
                samples.append(Sample(min(labels, default=named[0][0]), first, second, details))
        refuse_repeats(self.name, [sample.name for sample in samples])
        return samples


def no_such_column(sheet: str, wanted: str, titles: Iterable[str]) -> InputError:
    present = examples(filter(None, titles), 12)
    return InputError(f"{sheet} has no column {excerpt(wanted)}; it has {present}.")


def _linked(rows: list[list[str]], columns: list[int]) -> list[list[list[str]]]:
    """Groups of rows that are joined by an equal cell in any of `columns`."""
    leader = list(range(len(rows)))

    def lead(row: int) -> int:
        while leader[row] != row:
            row = leader[row]
        return row

    seen: dict[tuple[int, str], int] = {}
    for row, cells in enumerate(rows):
        for at in columns:
            if cells[at] not in _NO_NAME:
                leader[lead(row)] = lead(seen.setdefault((at, cells[at]), row))
    groups = defaultdict(list)
    for row, cells in enumerate(rows):
        groups[lead(row)].append(cells)
    return list(groups.values())
