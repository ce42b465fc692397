"""Gene sets: GMT, tables of term and gene, and GO annotations (GAF) with their ontology (OBO)."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import GIGABYTE, examples
from motifmir.formats.obo import Ontology, read_ontology
from motifmir.formats.table_layout import clean_cell, heading, split_rows
from motifmir.formats.workbooks import read_text_or_sheet

MAX_BYTES = GIGABYTE
ROLE = "gene_sets"

_GAF_ROW = re.compile(r"^(?:[^\t\n]*\t){4}\s?\"?GO:\d{7}", re.MULTILINE)
_GAF_COLUMNS = 9
_NO_DESCRIPTION = re.compile(r"https?://.*|na|n/a|none|", re.IGNORECASE)
_ENRICHR_WEIGHT = re.compile(r",[01]\.\d+(?=\t|$)", re.MULTILINE)
#: Headings of a table with a row for each term and gene, as from BioMart, msigdbr or R; best first.
_TERM_HEADINGS = (
    "term", "termid", "gsname", "geneset", "set", "pathway", "pathwayid", "gotermaccession", "goid",
    "go", "goterm",
)  # fmt: skip
_GENE_HEADINGS = (
    "gene", "genesymbol", "symbol", "genename", "hgncsymbol", "externalgenename", "geneid",
    "genestableid", "ensemblgeneid", "entrezgene", "entrezid",
)  # fmt: skip
_DESCRIPTION_HEADINGS = ("description", "termname", "gotermname", "gsdescription", "name")
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True, eq=False)
class GeneSets:
    """`genes` holds each term's own genes; with an `ontology`, its ancestors inherit them.

    `aliases` gives other names that each stand for just one of the genes.
    """

    title: str
    genes: dict[str, set[str]]
    descriptions: dict[str, str] = field(default_factory=dict)
    ontology: Ontology | None = None
    aliases: dict[str, str] = field(default_factory=dict)


def _rows(text: str, name: str) -> Iterator[list[str]]:
    """Each row's cells, without the empty ones that a spreadsheet pads it with."""
    lines = [line for line in text.split("\n") if not line.startswith(("#", '"#', "```"))]
    delimiter = max("\t;,", key=text.count)
    if delimiter == "\t":
        lines = [_ENRICHR_WEIGHT.sub("", line) if "," in line else line for line in lines]
    for number, line in enumerate(lines, 1):
        try:  # A line at a time, so that a stray quote cannot swallow the sets below it.
            cells = next(split_rows([line], delimiter))[1] if '"' in line else []
        except csv.Error:
            raise InputError(f"{name}, row {number}: a cell is too long.") from None
        if not cells or (delimiter in cells[-1] and line.count('"') % 2):
            cells = line.split(delimiter)
        cells = list(map(str.strip if line.isascii() and "'" not in line else clean_cell, cells))
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > 1:
            yield cells


def _as_gmt_rows(rows: list[list[str]]) -> list[list[str]]:
    """Under a header that names them, the columns of term, description and gene, in that order."""
    for start, header in enumerate(rows[:_MOST_TITLE_ROWS], 1):
        headings = list(map(heading, header))
        term, description, gene = (
            next((headings.index(word) for word in words if word in headings), -1)
            for words in (_TERM_HEADINGS, _DESCRIPTION_HEADINGS, _GENE_HEADINGS)
        )
        body = rows[start:]
        if min(term, gene) >= 0 and (widest := max(map(len, body), default=0)) <= len(header) + 1:
            # R writes no heading over its row names.
            skipped = widest > len(header) and all(row[0].isdecimal() for row in body)
            if widest <= len(header) or skipped:
                padded = (row[skipped:] + [""] * len(header) for row in body)
                return [[row[term], row[description], row[gene]] for row in padded]
    return rows


def _parse_gmt(text: str, name: str) -> GeneSets:
    rows = _as_gmt_rows(list(_rows(text, name)))
    rows = [row for row in rows if row[0]]
    listed = set().union(*(row[2:] for row in rows)) - {""}
    # Files that people make themselves often leave the description out, as a long table does.
    undescribed = 2 * sum(len(row) == 2 or row[1] in listed for row in rows) > len(rows)
    sets = GeneSets(name, {})
    for term, *cells in rows:
        if not undescribed and not _NO_DESCRIPTION.fullmatch(description := cells.pop(0)):
            sets.descriptions.setdefault(term, description)
        if cells:
            sets.genes.setdefault(term, set()).update(filter(None, cells))
    return sets


def _parse_gaf(data: bytes, name: str, ontology: Ontology, account: Account) -> GeneSets:
    sets = GeneSets(name, {}, ontology.names, ontology)
    others: dict[str, set[str]] = {}
    product: list[str] = []
    unknown, negated = set(), 0
    for number, line in enumerate(io.TextIOWrapper(io.BytesIO(data), "utf-8"), 1):
        if "GO:" not in line or line.startswith(("!", '"!')):
            continue
        cells = line.replace('"', "").split("\t", 11)
        if len(cells) < _GAF_COLUMNS:
            raise InputError(f"{name}, line {number}: it has {len(cells)} of GAF's 17 columns.")
        if "NOT" in cells[3].upper() or cells[6] == "ND":
            negated += 1
        elif (term := ontology.current.get(cells[4].strip())) is None:
            unknown.add(cells[4])
        else:
            if cells[1:3] != product:  # a gene's lines usually come together
                product = cells[1:3]
                symbol = cells[2].strip() or cells[1].strip()
                others.setdefault(symbol, set()).update([cells[1], *cells[10:11]])
            sets.genes.setdefault(term, set()).add(symbol)
    account.count(ROLE, "annotations that say NOT or no data left out", negated)
    if unknown:
        account.warn(
            f"{len(unknown):,} terms of {name} are obsolete or missing in the ontology, and are "
            f"left out ({examples(sorted(unknown))})."
        )
    owners: dict[str, set[str]] = {}
    for symbol, written_names in others.items():
        for alias in "|".join(written_names).split("|"):
            owners.setdefault(alias.strip(), set()).add(symbol)
    for alias, symbols in owners.items():
        if alias and len(symbols) == 1 and alias not in others:
            sets.aliases[alias] = symbols.pop()
    return sets


def read_gene_sets(
    source: Path | str, ontology: Path | str | None = None, account: Account | None = None
) -> GeneSets:
    """Read GMT, a table of term and gene, or GAF, which needs the `ontology` in OBO format."""
    path, account = Path(source), account or Account()
    data = read_text_or_sheet(path, MAX_BYTES, account, ROLE)
    head = data[:1_000_000].decode(errors="ignore")
    if "\n[Term]" in head:
        raise InputError(
            f"{path} is an ontology; give it as --ontology, with a GAF as --gene-sets."
        )
    terms = None if ontology is None else read_ontology(Path(ontology), account)
    if not _GAF_ROW.search(head):
        sets = _parse_gmt(data.decode(), str(path))
        if terms:
            if terms.current.keys().isdisjoint(sets.genes):
                raise InputError(f"{ontology} has none of the terms in {path}; drop --ontology.")
            written, sets = sets, GeneSets(sets.title, {}, sets.descriptions | terms.names, terms)
            for term, genes in written.genes.items():
                sets.genes.setdefault(terms.current.get(term, term), set()).update(genes)
    elif terms:
        sets = _parse_gaf(data, str(path), terms, account)
    else:
        raise InputError(
            f"{path} is a GAF, which lists only each gene's most specific terms. "
            "Add the ontology, go-basic.obo, as --ontology."
        )
    if not sets.genes:
        raise InputError(
            f"{path} holds no gene sets. Each line needs a name, a description and genes, "
            "separated by tabs."
        )
    account.count(ROLE, "sets read", len(sets.genes))
    return sets
