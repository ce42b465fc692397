"""The sample sheet: which columns of the two tables are one sample, and what is known of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from motifmir.cohort.samples import Sample, natural_order, pair_names, positions_of, refuse_repeats
from motifmir.cohort.settings import REPLICATE_COLUMN
from motifmir.errors import InputError
from motifmir.formats.files import examples, excerpt
from motifmir.formats.table import Table
from motifmir.formats.table_layout import heading

_NO_NAME = ("", "NA", "-")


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
        positions = positions_of(mrna), positions_of(mirna)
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
