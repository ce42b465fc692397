"""Which matches to report. Imports no numpy."""

from dataclasses import dataclass

from motifmir.errors import require
from motifmir.motifs.settings import STRANDS

JASPAR_RELEASE = "JASPAR 2026 CORE"
TAXA = ("vertebrates", "plants", "insects", "fungi", "nematodes", "urochordates", "all")


@dataclass(frozen=True)
class MatchSettings:
    """`strands` of None compares both strands of DNA, and the forward one of anything else."""

    top: int = 5
    max_evalue: float = 10.0
    strands: str | None = None

    def __post_init__(self) -> None:
        require(self.top >= 1, "--top must be at least 1.")
        require(self.max_evalue > 0, "--max-evalue must be above 0.")
        require(self.strands in (None, *STRANDS), "--strands is both or forward.")
