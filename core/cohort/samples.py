"""Pairing the samples of two tables, by name or through a sample sheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.formats.layout import heading
from motifmir.formats.tables import Table

_BARCODE = re.compile(r"(tcga\.\w\w\.\w{4})(?:\.(\d\d)([a-z])?(?:\..*)?)?")
_FILE_ENDING = re.compile(r"((\.|_?aligned\.)(sorted\w*|out|bam|sam|cel|gz|txt|fastq|fq|counts))+$")
_ASSAY = re.compile(r"(^|\.)(mrna|mirna|mir|smallrna|srna|rna|rnaseq|mirnaseq)(?=\.|$)")
_GROUP_HEADINGS = ("replicateof", "sample", "sampleid", "samplename")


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


def refuse_repeats(table: str, names: list[str], allowed: Iterable[str] = ()) -> None:
    excused = set(allowed)
    if repeats := [
        n for n, count in Counter(names).items() if count > 1 and n and n not in excused
    ]:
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

    def __init__(self, table: Table) -> None:
        self.name = table.name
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

    def samples(self, mrna: list[str], mirna: list[str], files: tuple[str, str]) -> list[Sample]:
        """Rows that share a name in either table, or a value under `sample`, are replicates."""
        sides = [self.name_column(mrna, "mrna"), self.name_column(mirna, "mirna")]
        for (at, found), names, file in zip(sides, (mrna, mirna), files, strict=True):
            if not found:
                raise InputError(
                    f"{self.name} names no sample of {file}.\n  {self.name} has "
                    f"{examples(self._columns[at])}\n  {file} has {examples(names)}"
                )
        has_header = not any(self._rows[0][at] in found for at, found in sides)
        header = self._rows[0] if has_header else [""] * len(self._columns)
        rows, headings = self._rows[has_header:], list(map(heading, header))
        name_columns = [at for at, _ in sides]
        spare = [
            h for h in _GROUP_HEADINGS if h in headings and headings.index(h) not in name_columns
        ]
        label = [headings.index(h) for h in spare[:1]]
        for (at, found), names, file in zip(sides, (mrna, mirna), files, strict=True):
            listed = Counter(found[row[at]] for row in rows if row[at] in found)
            replicated = [
                name for name, count in listed.items() if count > 1 or "replicateof" in spare
            ]
            refuse_repeats(file, [name for name in names if name in listed], replicated)
        positions = _positions(mrna), _positions(mirna)
        samples = []
        groups = _linked(rows, name_columns + label)
        relabelled = label and len(groups) < len(rows)  # else samples keep the mRNA table's names
        for group in groups:
            names_of = [
                sorted({found[row[at]] for row in group if row[at] in found}, key=natural_order)
                for at, found in sides
            ]
            if all(names_of):
                shared_label = group[0][label[0]] if relabelled else ""
                first, second = (
                    [at for n in names for at in where[n]]
                    for names, where in zip(names_of, positions, strict=True)
                )
                details = {
                    title: "\n".join(dict.fromkeys(filter(None, cells)))
                    for title, cells in zip(header, zip(*group, strict=True), strict=True)
                    if title
                }
                samples.append(Sample(shared_label or names_of[0][0], first, second, details))
        return samples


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
            if cells[at] not in ("", "NA", "-"):
                leader[lead(row)] = lead(seen.setdefault((at, cells[at]), row))
    groups = defaultdict(list)
    for row, cells in enumerate(rows):
        groups[lead(row)].append(cells)
    return list(groups.values())
