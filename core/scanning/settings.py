"""Which sites to report. Imports no numpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from motifmir.errors import require
from motifmir.motifs.settings import STRANDS

BACKGROUNDS = ("auto", "motifs", "sequences", "uniform")
FORMATS = ("tsv", "bed", "gff3")
ORDERS = ("best", "position")


@dataclass(frozen=True)
class ScanSettings:
    """`background` is one of `BACKGROUNDS`, a file of letter frequencies, or the frequencies.

    "auto" is the motif file's background if it states one, and else that of the sequences.
    `pseudocount` is the number of sites, drawn from the background, added to each motif.
    """

    max_pvalue: float = 1e-4
    max_qvalue: float = 1.0
    background: str | Path | Sequence[float] = BACKGROUNDS[0]
    pseudocount: float = 0.1
    strands: str | None = None
    order: str = ORDERS[0]

    def __post_init__(self) -> None:
        require(0 < self.max_pvalue <= 1, "--max-pvalue must be above 0, and at most 1.")
        require(0 < self.max_qvalue <= 1, "--max-qvalue must be above 0, and at most 1.")
        require(0 <= self.pseudocount <= 1e6, "--pseudocount must be from 0 to 1,000,000.")
        require(self.strands in (None, *STRANDS), "--strands is both or forward.")
        require(self.order in ORDERS, "--order is best or position.")
