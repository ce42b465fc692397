"""Expression tables: which columns are names, which are samples, and which are neither."""

import re
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.formats.numbers import NumberStyle, is_number
from motifmir.formats.table import Table
from motifmir.formats.table_layout import HEADINGS, column, split_rows

#: Columns that only a differential-expression tool writes.
_RESULTS = {
    "DESeq2": {"basemean", "log2foldchange", "lfcse", "stat", "pvalue", "padj", "svalue"},
    "edgeR or limma": {
        "logfc", "logcpm", "aveexpr", "pvalue", "adjpval", "fdr", "lr", "f", "t", "b",
    },
}  # fmt: skip
_ANNOTATIONS = {
    "chr", "chrom", "chromosome", "start", "end", "strand", "length", "width", "genelength",
    "effectivelength", "total", "sum", "mean", "average", "readcount", "gccontent", "gweight",
    "description",
}  # fmt: skip
_IDENTIFIER = re.compile(r"(entrez|ncbi|hgnc|gene|probe|probeset)(gene)?(id)?|id|idref")
_ROW_NUMBERS = ("", "x", "unnamed0", "index", "no")
_SUMMARY_ROW = re.compile(
    r"[#!].*|__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|ambiguous|too_low_aQual"
    r"|not_aligned|alignment_not_unique|(?i:(grand )?totals?:?|sum)"
)


@dataclass
class Expression:
    """Values as the file has them. Rows are features, unless samples turn out to be in rows.

    `labels` holds each column that names the rows, such as an ID and a symbol. `titles` are GEO's
    second names for the samples.
    """

    name: str
    labels: list[list[str]]
    columns: list[str]
    values: NDArray[np.float64]
    titles: list[str] = field(default_factory=list)

    def transposed(self, label: int) -> Expression:
        return Expression(self.name, [self.columns], self.labels[label], self.values.T)


def _result_columns(table: Table, numeric: list[int]) -> set[int]:
    """Test statistics beside the samples are left out; a table of nothing else is refused."""
    for tool, headings in _RESULTS.items():
        found = {at for at in numeric if table.headings[at] in headings}
        if len(found) >= 3 and any(len(table.headings[at]) > 4 for at in found):
            if len(numeric) - len(found) >= 3:
                return found
            raise InputError(
                f"{table.name} is a {tool} results table "
                f"({examples(table.header[at] for at in sorted(found))}), not expression. Give "
                "the counts or normalised values instead, with a column for each sample."
            )
    return set()


def _label_columns(table: Table) -> list[int]:
    """Columns of text or of IDs, then a first column of numbers that are not measurements."""
    filled = [at for at in range(len(table.header)) if table.numeric[at] or not table.is_blank(at)]
    labels = [
        at
        for at in filled
        if table.headings[at] not in _ANNOTATIONS
        and (not table.numeric[at] or _IDENTIFIER.fullmatch(table.headings[at]))
    ]
    first = next(iter(filled), 0)
    whole = all(re.fullmatch(r"\d+(\.0+)?|", cell) for cell in column(table.sample, first))
    title = table.headings[first]
    named = title in HEADINGS or title in _ROW_NUMBERS or title.endswith("id")
    if table.numeric[first] and first not in labels and (named or (whole and not labels)):
        labels.append(first)
    return labels


def _geo_titles(table: Table, samples: list[int]) -> list[str]:
    for line in table.preamble:
        if line.lstrip('"').startswith("!Sample_title"):
            _, cells = next(split_rows([line], table.delimiter))
            return [cells[at].strip() for at in samples] if len(cells) > max(samples) else []
    return []


def _one_row_a_mature(names: list[str], values: NDArray[np.float64]) -> list[int]:
    """miRDeep2 counts the same reads against each precursor: keep the fullest row of a miRNA."""
    fullest = {names[row]: row for row in np.argsort(np.nansum(values, axis=1), kind="stable")}
    return [fullest[name] for name in dict.fromkeys(names)]


def _sample_columns(table: Table, labels: list[int], account: Account, role: str) -> list[int]:
    # A column with no value in its first rows may still be a sample.
    numeric = [
        at
        for at, cell in enumerate(table.header)
        if at not in labels and (table.numeric[at] or (cell and table.is_blank(at)))
    ]
    others = _result_columns(table, numeric)
    others |= {at for at in numeric if table.headings[at] in _ANNOTATIONS}
    others |= {
        at
        for at in numeric
        if table.header[at].replace(" ", "").endswith("(norm)") and "precursor" in table.headings
    }
    samples = [at for at in numeric if at not in others]
    if not samples:
        raise InputError(f"{table.name} has no column of numbers, so it is not expression.")
    if unnamed := [at + 1 for at in samples if not table.header[at]]:
        raise InputError(f"{table.name}: column {unnamed[0]} holds numbers but has no name.")
    if table.unnamed_rows and table.headings[1] in HEADINGS and table.numeric[1] > table.numeric[0]:
        raise InputError(f"{table.name}: the header has one name fewer than the rows have cells.")
    decimals = [cell for cell in table.header if is_number(cell) and re.search(r"[.,]\d\d", cell)]
    if 2 * len(decimals) > len(samples) and table.headings[labels[0]] not in {"", *HEADINGS}:
        raise InputError(f"{table.name} has no header row; add one that names the samples.")
    used = {*samples, labels[0]}
    if ignored := [cell for at, cell in enumerate(table.header) if cell and at not in used]:
        account.transformed(role, f"not taken as samples: {examples(ignored, 6)}")
    return samples


def read_expression(table: Table, account: Account, role: str) -> Expression:
    """The named rows and the numeric columns of `table`."""
    if not table.sample:
        raise InputError(f"{table.name} has a header but no rows.")
    labels = _label_columns(table)
    if not labels:
        raise InputError(f"{table.name} has no column of names for its rows.")
    samples = _sample_columns(table, labels, account, role)
    by_precursor = "precursor" in table.headings and "readcount" in table.headings
    if by_precursor:
        labels = [at for at in labels if table.headings[at] != "precursor"] or labels
    cells = table.read(labels, samples)
    account.count(role, "rows read", len(cells.numbers))
    if table.style != NumberStyle():
        account.transformed(role, str(table.style))
    summary = cells.names[0].where(_SUMMARY_ROW.fullmatch)
    account.count(role, "summary or commented rows dropped", int(summary.sum()))
    rows = np.flatnonzero(~summary)
    if not len(rows):
        raise InputError(f"{table.name} holds only summary rows.")
    names = [each.take(~summary).tolist() for each in cells.names]
    if by_precursor:
        kept = _one_row_a_mature(names[0], cells.numbers[rows])
        account.count(role, "rows for further precursors dropped", len(rows) - len(kept))
        names, rows = [[each[row] for row in kept] for each in names], rows[kept]
    return Expression(
        table.name,
        names,
        [table.header[at] for at in samples],
        cells.numbers if len(rows) == len(summary) and not by_precursor else cells.numbers[rows],
        _geo_titles(table, samples),
    )
