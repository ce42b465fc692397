"""Target predictions: the databases' downloads, lists of pairs, and matrices."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from motifmir.errors import InputError
from motifmir.formats.files import examples, excerpt
from motifmir.formats.numbers import is_number
from motifmir.formats.table import Names, Table
from motifmir.formats.table_layout import HEADINGS, column, heading
from motifmir.mirna_names import is_mirna_name, mirna_keys
from motifmir.sequences.site_types import site_weight

# Column names, best first.
_MIRNA = (
    "mirna", "mirnas", "mirnaid", "mirnaname", "mirbaseid", "maturemirnaid", "maturemirna",
    "microrna", "mir", "representativemirna",
)  # fmt: skip
_FAMILY = ("mirfamily", "mirnafamily", "mirnafamilyid")
_GENE = (
    "gene", "genes", "genesymbol", "symbol", "genename", "target", "targets", "targetgene",
    "targetsymbol", "externalname", "mrna", "geneid", "ageneid", "targetensembl", "ensembl",
    "targetgeneentrezid", "targetgeneentrezgeneid", "targetentrez", "entrez", "entrezid",
    "transcriptid", "transcript", "refseq",
)  # fmt: skip
_TAXON = ("genetaxid", "speciesid")
_CONTEXT = (
    "cumulativeweightedcontextscore", "weightedcontextscore", "totalcontextscore", "contextscore",
)  # fmt: skip
_SITE_TYPE = ("seedmatch", "sitetype")
_SCORE = re.compile(r"score|weight|prob|energy|mfe|ddg|p_?val|fdr|confidence|strength")
_NOT_A_SCORE = re.compile(r"pmid|entrez|start|end$|id$|^chr|^x?$|^unnamed|^index$|percentile")
_MOST_PAIR_COLUMNS = 3


@dataclass
class Predictions:
    """A row for each prediction, as written.

    `genes` holds each column that names the gene, and `scores` is None for a plain list. Rows of
    `sites` are single sites, whose scores add up within a transcript. `score_name` is "context" for
    TargetScan's scores, and otherwise the column's heading.
    """

    file: str
    mirnas: Names
    genes: list[Names]
    scores: NDArray[np.float64] | None = None
    score_name: str = ""
    families: Names | None = None
    taxa: Names | None = None
    sites: Names | None = None
    refuted: NDArray[np.bool_] | None = None
    notes: list[str] = field(default_factory=list)


#: How many of some names are among the user's genes, or miRNAs.
Overlap = Callable[[list[str]], int]


def _mirna_share(cells: list[str], known: Overlap) -> float:
    cells = list(dict.fromkeys(filter(None, cells)))[:60]
    return max(sum(map(is_mirna_name, cells)), known(cells)) / max(len(cells), 1)


def _matrix_columns(table: Table, filled: list[int], genes: Overlap, mirnas: Overlap) -> list[int]:
    """If the table is a matrix, its column of names and then its columns of scores."""
    text = [at for at in filled if not table.numeric[at] and not table.is_blank(at)]
    corner = text[0] if text else filled[0]
    scores = [at for at in filled if at != corner and at not in text]
    titles = [table.header[at] for at in scores]
    if not scores or any(heading(title) in _GENE + _MIRNA for title in titles):
        return []
    if any(is_mirna_name(table.header[at]) or mirnas([table.header[at]]) for at in [corner, *text]):
        return []  # the first of some pairs
    named = genes(titles) or _mirna_share(titles, mirnas)
    if len(text) > 1:  # a matrix with notes beside it, or pairs with scores
        named = 2 * max(genes(titles), _mirna_share(titles, mirnas) * len(titles)) > len(titles) > 1
    plain = len(text) < 2 and len(filled) > _MOST_PAIR_COLUMNS
    return [corner, *scores] if named or plain else []


def _read_matrix(
    table: Table, columns: list[int], mirnas: Overlap, keep_zeros: bool
) -> Predictions:
    cells = table.read(columns[:1], columns[1:])
    present = ~np.isnan(cells.numbers) & (keep_zeros | (cells.numbers != 0))
    row, place = np.nonzero(present)
    down = Names(cells.names[0].distinct, cells.names[0].codes[row])
    titles, codes = np.unique([table.header[at] for at in columns[1:]], return_inverse=True)
    across = Names(titles.tolist(), codes[place])
    if _mirna_share(down.distinct, mirnas) > _mirna_share(across.distinct, mirnas):
        down, across, note = across, down, "read as a matrix of miRNAs by genes"
    else:
        note = "read as a matrix of genes by miRNAs"
    return Predictions(table.name, across, [down], cells.numbers[present], "score", notes=[note])


def _score_column(table: Table, spare: list[int], wanted: str | None, headed: bool) -> int | None:
    if wanted:
        at = table.find(heading(wanted)) if headed else None
        if at is None or at not in spare:
            names = examples((table.header[at] for at in spare if headed and table.numeric[at]), 12)
            raise InputError(f"{table.name} has no scores under {excerpt(wanted)}; it has {names}.")
        return at
    if headed and (named := table.find(*_CONTEXT, "score")) in spare:
        return named
    if not headed:
        numeric = [at for at in spare if is_number(table.header[at]) or table.numeric[at]]
        likely = numeric
    elif table.find("supporttype", "mirtarbaseid", *_SITE_TYPE) is not None:
        return None
    else:
        numeric = [
            at for at in spare if table.numeric[at] and not _NOT_A_SCORE.search(table.headings[at])
        ]
        likely = [at for at in numeric if _SCORE.search(table.headings[at])] or numeric
    if len(likely) > 1:
        raise InputError(
            f"{table.name} has several columns that could be the score "
            f"({examples(table.header[at] if headed else at + 1 for at in likely)}); "
            + ("choose one with --prior-score." if headed else "add a header that calls one score.")
        )
    return likely[0] if likely else None


def _gene_columns(table: Table, others: list[int], genes: Overlap) -> list[int]:
    """The columns that name the target, by their headings and by holding the user's genes."""
    names = {at: list(set(column([table.header, *table.sample], at))) for at in others}
    overlaps = {at: genes(names[at]) for at in others}
    matching = [at for at in others if 2 * overlaps[at] > len(names[at])]
    chosen = [at for word in _GENE for at in others if table.headings[at] == word]
    if not others or (not chosen and sum(not table.numeric[at] for at in matching) > 2):
        raise InputError(
            f"{table.name} needs a column of miRNAs and a column of their targets, one pair a row."
        )
    best = max(others, key=lambda at: (overlaps[at], not table.numeric[at], -at))
    if not chosen or (overlaps[best] and not table.numeric[best] and best not in chosen):
        chosen.append(best)
    # Once one column is seen to match, those that match nothing need not be read.
    return [at for at in chosen if overlaps[at]] if set(matching) & set(chosen) else chosen


def _has_header(table: Table, mirna: int, mirnas: Overlap) -> bool:
    if table.has_header or {*HEADINGS, *_MIRNA, *_GENE, *_FAMILY} & set(table.headings):
        return True
    first = table.header[mirna]
    return not (is_mirna_name(first) or mirnas([first]) or any(map(is_number, table.header)))


def _detail_columns(table: Table, mirna: int, scored: bool) -> dict[str, int]:
    """The databases' further columns, of those that this table has and needs."""
    family, site_type = table.find(*_FAMILY), table.find(*_SITE_TYPE)
    # Where each row is about one miRNA, its prefix gives the species.
    prefixed = all(mirna_keys(name)[0].species for name in column(table.sample, mirna))
    found = {
        "family": family,
        "taxon": None if prefixed and family is None else table.find(*_TAXON),
        "support": table.find("supporttype"),
        "type": None if scored else site_type,
        "transcript": None if site_type is None else table.find("transcriptid"),
    }
    return {role: at for role, at in found.items() if at is not None}


def _read_pairs(
    table: Table, filled: list[int], genes: Overlap, mirnas: Overlap, score: str | None
) -> Predictions:
    mirna = table.find(*_MIRNA, *_FAMILY)
    if mirna is None:
        rows = [table.header, *table.sample]
        mirna = max(filled, key=lambda at: _mirna_share(column(rows, at), mirnas))
    others = [at for at in filled if at not in (mirna, table.find(*_FAMILY))]
    gene, headed = _gene_columns(table, others, genes), _has_header(table, mirna, mirnas)
    spare = [at for at in others if at not in gene and table.headings[at] not in _GENE]
    value = _score_column(table, spare, score, headed)
    roles = _detail_columns(table, mirna, value is not None)
    text = [at for at in dict.fromkeys([mirna, *gene, *roles.values()]) if at != value]
    cells = table.read(text, [] if value is None else [value], with_first_row=not headed)
    columns = dict(zip(text, cells.names, strict=True))
    details = {role: columns[at] for role, at in roles.items() if at in columns}
    found = Predictions(table.name, columns[mirna], [columns[at] for at in gene])
    found.families, found.taxa = details.get("family"), details.get("taxon")
    if "support" in details:
        found.refuted = details["support"].where(lambda kind: kind.lower().startswith("non"))
    if value is not None:
        title = table.headings[value] if headed else "score"
        found.scores = cells.numbers[:, 0]
        found.score_name = "context" if title in _CONTEXT else title
        label = excerpt(table.header[value]) if headed else value + 1
        found.notes.append(f"scores from column {label}")
    elif "type" in details:
        weights = np.array(list(map(site_weight, details["type"].distinct)))
        found.scores, found.score_name = weights[details["type"].codes], "score"
        found.notes.append("scores from the types of the sites")
    if table.find(*_SITE_TYPE) is not None and (found.score_name == "context" or value is None):
        found.sites = details.get("transcript", found.genes[0])
    return found


def read_predictions(
    table: Table, genes: Overlap, mirnas: Overlap, score: str | None, keep_zeros: bool = False
) -> Predictions:
    """Read a prior of any layout. The user's own names settle which column or side is which."""
    filled = [at for at, cell in enumerate(table.header) if cell or any(column(table.sample, at))]
    if columns := _matrix_columns(table, filled, genes, mirnas):
        return _read_matrix(table, columns, mirnas, keep_zeros)
    return _read_pairs(table, filled, genes, mirnas, score)
