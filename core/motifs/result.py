"""What `discover` finds."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from motifmir.matching.matches import Match
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.chain import Draws, Peak
from motifmir.motifs.draws import Agreement
from motifmir.motifs.enrichment import Enrichment
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.sites import Sites
from motifmir.motifs.windows import Floats, Integers
from motifmir.report.settings import FigureSettings
from motifmir.sequences.records import SequenceSet, reverse_complement

if TYPE_CHECKING:
    import pandas as pd
    from Bio.motifs import Motif as BiopythonMotif

Table = dict[str, Any]
TABLES = ("motifs", "sites", "matrices", "background", "trace", "duplicates")
_ALL = slice(None)


def chain_indices(record: dict[str, Any]) -> list[int]:
    """The chains of its seed that a run holds."""
    settings = record["settings"]
    own = (
        range(settings["chains"]) if settings["chain_index"] is None else [settings["chain_index"]]
    )
    return list(record.get("chain_indices", own))


def printable(log_value: float) -> float:
    """A probability or E-value within the range that every reader of numbers can hold."""
    return math.exp(min(max(log_value, math.log(1e-300)), math.log(1e6)))


@dataclass(frozen=True, eq=False)
class Motif:
    """`matrix` is the posterior mean; `lower` and `upper` bound each entry's 95% interval."""

    matrix: MotifMatrix
    lower: Floats
    upper: Floats
    sites: Sites
    log_evalue: float
    significant: bool
    flag: str  # empty, "simple repeat", "duplicated stretch" or "composition bias"
    agreement: Agreement
    central_share: float  # of the sites, in the middle third of their sequences
    log_central_pvalue: float
    enrichment: Enrichment | None
    match: Match | None  # the best known motif, if any is close enough to name this one by
    chains: list[Draws]
    peaks: list[Peak]
    burn_in: int
    start: Floats  # the mode that the search found, around which the chains began

    @property
    def trace(self) -> Floats:
        """[chain, sweep, (log posterior, sites, width)]"""
        return np.array([draws.trace for draws in self.chains])

    def to_biopython(self) -> "BiopythonMotif":
        return self.matrix.to_biopython()

    def _repr_html_(self) -> str:
        from motifmir.report.notebook import matrix_html

        return matrix_html(self.matrix)


@dataclass(frozen=True, eq=False)
class MotifResult:
    """The motifs, best first. `record` is what `run.json` holds."""

    motifs: list[Motif]
    sequences: SequenceSet
    control: SequenceSet | None
    both_strands: bool
    background: Floats
    copies: Integers  # rows of sequence, start, length, source sequence, source start, reversed
    record: dict[str, Any]

    def site_texts(self, motif: Motif, rows: list[int] | slice = _ALL) -> list[str]:
        """The letters of each site, as read along the motif."""
        width, letters = motif.matrix.width, self.sequences.letters
        texts = [
            letters[sequence][start : start + width]
            for sequence, start in zip(
                *(column[rows].tolist() for column in motif.sites[:2]), strict=True
            )
        ]
        for at in np.flatnonzero(motif.sites.strands[rows]).tolist():
            texts[at] = reverse_complement(texts[at])
        joined = b" ".join(texts)
        return (
            (joined.replace(b"T", b"U") if self.sequences.alphabet == "rna" else joined)
            .decode()
            .split()
        )

    def summary(self) -> list[str]:
        """The finding, in a line for each motif."""
        lines = (
            [] if any(m.significant for m in self.motifs) else ["No significant motif was found."]
        )
        for motif in self.motifs:
            facts = [
                f"{len(motif.sites.starts):,} site{'s' * (len(motif.sites.starts) != 1)}",
                f"E-value {motif.matrix.evalue:.2g}",
            ]
            facts += ["not significant"] * (not motif.significant) + [motif.flag] * bool(motif.flag)
            if motif.significant and motif.match:
                facts.append(f"like {motif.match.target.name}")
            if motif.significant and len(motif.chains) > 1:
                facts.append("chains agree" if motif.agreement.agree else "chains do not agree")
            lines.append(f"{motif.matrix.id} {motif.matrix.consensus}: {', '.join(facts)}")
        asked = self.record["settings"]["motifs"]
        return lines + [f"The search found only {len(self.motifs)} of {asked} candidates."] * (
            len(self.motifs) < asked
        )

    def _repr_html_(self) -> str:
        from motifmir.report.notebook import motifs_html

        return motifs_html(self)

    def _motif_columns(self) -> Table:
        motifs = self.motifs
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

    def _stacked(self, names: str, parts: list[list[Any]]) -> Table:
        """One table from a list of columns for each motif."""
        ids = [m.matrix.id for m, part in zip(self.motifs, parts, strict=True) for _ in part[0]]
        table: Table = {"motif": ids}
        for at, name in enumerate(names.split()):
            pieces = [part[at] for part in parts]
            is_text = not pieces or isinstance(pieces[0], list)
            table[name] = (
                [cell for p in pieces for cell in p] if is_text else np.concatenate(pieces)
            )
        return table

    def _site_columns(self) -> Table:
        parts = [
            [
                [self.sequences.names[sequence] for sequence in motif.sites.sequences.tolist()],
                motif.sites.starts + 1,
                motif.sites.starts + motif.matrix.width,
                ["+-"[strand] for strand in motif.sites.strands.tolist()],
                motif.sites.probabilities,
                self.site_texts(motif),
            ]
            for motif in self.motifs
        ]
        return self._stacked("sequence start end strand probability site", parts)

    def _matrix_columns(self) -> Table:
        parts = []
        for motif in self.motifs:
            width, letters = motif.matrix.width, motif.matrix.letters
            entries = motif.matrix.probabilities, motif.lower, motif.upper
            places = np.repeat(np.arange(1, width + 1), len(letters))
            parts.append([places, list(letters) * width, *map(np.ravel, entries)])
        return self._stacked("position letter probability lower upper", parts)

    def _trace_columns(self) -> Table:
        parts = []
        indices = np.array(chain_indices(self.record))
        for motif in self.motifs:
            chains, sweeps = np.indices(motif.trace.shape[:2]).reshape(2, -1)
            values, *counts = motif.trace.reshape(-1, 3).T
            whole = (column.astype(np.int64) for column in counts)
            parts.append([indices[chains], sweeps + 1, values, *whole, sweeps < motif.burn_in])
        table = self._stacked("chain iteration log_posterior sites width burn_in", parts)
        return {name: table[name] for name in ("chain", "iteration")} | table

    def _copy_columns(self) -> Table:
        sequences, starts, lengths, sources, source_starts, strands = self.copies.T
        names = self.sequences.names
        return {
            "sequence": [names[sequence] for sequence in sequences.tolist()],
            "start": starts + 1,
            "end": starts + lengths,
            "source": [names[source] for source in sources.tolist()],
            "source_start": source_starts + 1,
            "strand": ["+-"[strand] for strand in strands.tolist()],
        }

    def columns(self, name: str) -> Table:
        """The columns of one of the `TABLES`."""
        if name == "background":
            return {"letter": list(LETTERS[self.sequences.alphabet]), "frequency": self.background}
        return {
            "motifs": self._motif_columns,
            "sites": self._site_columns,
            "matrices": self._matrix_columns,
            "trace": self._trace_columns,
            "duplicates": self._copy_columns,
        }[name]()

    def table(self, name: str = "motifs") -> "pd.DataFrame":
        """One of the `TABLES`, as in the file of that name."""
        import pandas as pd

        return pd.DataFrame(self.columns(name))

    def save(
        self,
        folder: Path | str,
        overwrite: bool = False,
        formats: tuple[str, ...] = (),
        figures: FigureSettings | None = None,
    ) -> None:
        """Write the result folder. `formats` may add "jaspar" and "transfac"."""
        from motifmir.formats.motif_results import write_motif_result

        write_motif_result(self, Path(folder), overwrite, formats, figures)
