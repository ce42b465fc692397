"""What `discover` finds."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd
lazy from Bio.motifs import Motif as BiopythonMotif

from motifmir.errors import require
from motifmir.matching.matches import Match
from motifmir.motifs.chain import Draws, Peak
from motifmir.motifs.draws import Agreement
from motifmir.motifs.enrichment import Enrichment
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.settings import SIGNIFICANCE
from motifmir.motifs.sites import Sites
from motifmir.motifs.windows import Floats, Integers
from motifmir.report.settings import FigureSettings
from motifmir.report.wording import counted
from motifmir.sequences.records import SequenceSet, reverse_complement
lazy from motifmir.formats.motif_results import write_motif_result
lazy from motifmir.motifs.tables import TABLES
lazy from motifmir.report.notebook import matrix_html, motifs_html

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

    @property
    def abandoned(self) -> bool:
        """Whether its E-value would make it significant, had the chains kept hold of it."""
        return not self.significant and self.log_evalue <= math.log(SIGNIFICANCE)

    def to_biopython(self) -> BiopythonMotif:
        return self.matrix.to_biopython()

    def _repr_html_(self) -> str:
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
                counted(len(motif.sites.starts), "site"),
                f"E-value {motif.matrix.evalue:.2g}",
            ]
            facts += ["abandoned by the chains"] * motif.abandoned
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
        return motifs_html(self)

    def table(self, name: str = "motifs") -> pd.DataFrame:
        """The table in the result folder's file of that name."""
        require(name in TABLES, f"The tables are {', '.join(TABLES)}.")
        return pd.DataFrame(TABLES[name](self))

    def save(
        self,
        folder: Path | str,
        overwrite: bool = False,
        formats: tuple[str, ...] = (),
        figures: FigureSettings | None = None,
    ) -> None:
        """Write the result folder. `formats` may add "jaspar" and "transfac"."""
        write_motif_result(self, Path(folder), overwrite, formats, figures)
