"""A motif result as tables, each a dict of columns."""

import math
from typing import Any

import numpy as np

from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.result import MotifResult, chain_indices, printable

Table = dict[str, Any]


def _motif_columns(result: MotifResult) -> Table:
    motifs = result.motifs
    columns = {
        "motif": [m.matrix.id for m in motifs],
        "consensus": [m.matrix.consensus for m in motifs],
        "width": [m.matrix.width for m in motifs],
        "sites": [len(m.sites.starts) for m in motifs],
        "evalue": [m.matrix.evalue for m in motifs],
        "significant": [m.significant for m in motifs],
        "log10_evalue": [min(m.log_evalue / math.log(10), 6) for m in motifs],
        "name": [m.match.target.name if m.match else "" for m in motifs],
        "target": [m.match.target.id if m.match else "" for m in motifs],
        "match_evalue": [m.match.evalue if m.match else math.nan for m in motifs],
        "flag": [m.flag for m in motifs],
        "chains_agree": [m.agreement.agree for m in motifs],
        "presence": [m.agreement.presence for m in motifs],
        "central_share": [m.central_share for m in motifs],
        "central_pvalue": [printable(m.log_central_pvalue) for m in motifs],
    }
    if tested := [m.enrichment for m in motifs if m.enrichment]:
        columns["enrichment"] = [each.ratio for each in tested]
        columns["enrichment_pvalue"] = [printable(each.log_pvalue) for each in tested]
    return columns


def _stacked(result: MotifResult, names: str, parts: list[list[Any]]) -> Table:
    """One table from a list of columns for each motif."""
    ids = [m.matrix.id for m, part in zip(result.motifs, parts, strict=True) for _ in part[0]]
    table: Table = {"motif": ids}
    for at, name in enumerate(names.split()):
        pieces = [part[at] for part in parts]
        is_text = not pieces or isinstance(pieces[0], list)
        table[name] = [cell for p in pieces for cell in p] if is_text else np.concatenate(pieces)
    return table


def _site_columns(result: MotifResult) -> Table:
    parts = [
        [
            [result.sequences.names[sequence] for sequence in motif.sites.sequences.tolist()],
            motif.sites.starts + 1,
            motif.sites.starts + motif.matrix.width,
            ["+-"[strand] for strand in motif.sites.strands.tolist()],
            motif.sites.probabilities,
            result.site_texts(motif),
        ]
        for motif in result.motifs
    ]
    return _stacked(result, "sequence start end strand probability site", parts)


def _matrix_columns(result: MotifResult) -> Table:
    parts = []
    for motif in result.motifs:
        width, letters = motif.matrix.width, motif.matrix.letters
        entries = motif.matrix.probabilities, motif.lower, motif.upper
        places = np.repeat(np.arange(1, width + 1), len(letters))
        parts.append([places, list(letters) * width, *map(np.ravel, entries)])
    return _stacked(result, "position letter probability lower upper", parts)


def _trace_columns(result: MotifResult) -> Table:
    parts = []
    indices = np.array(chain_indices(result.record))
    for motif in result.motifs:
        chains, sweeps = np.indices(motif.trace.shape[:2]).reshape(2, -1)
        values, *counts = motif.trace.reshape(-1, 3).T
        whole = (column.astype(np.int64) for column in counts)
        parts.append([indices[chains], sweeps + 1, values, *whole, sweeps < motif.burn_in])
    table = _stacked(result, "chain iteration log_posterior sites width burn_in", parts)
    return {name: table[name] for name in ("chain", "iteration")} | table


def _copy_columns(result: MotifResult) -> Table:
    sequences, starts, lengths, sources, source_starts, strands = result.copies.T
    names = result.sequences.names
    return {
        "sequence": [names[sequence] for sequence in sequences.tolist()],
        "start": starts + 1,
        "end": starts + lengths,
        "source": [names[source] for source in sources.tolist()],
        "source_start": source_starts + 1,
        "strand": ["+-"[strand] for strand in strands.tolist()],
    }


def _background_columns(result: MotifResult) -> Table:
    return {"letter": list(LETTERS[result.sequences.alphabet]), "frequency": result.background}


TABLES = {
    "motifs": _motif_columns,
    "sites": _site_columns,
    "matrices": _matrix_columns,
    "background": _background_columns,
    "trace": _trace_columns,
    "duplicates": _copy_columns,
}
