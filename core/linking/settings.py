"""What to look for in the UTRs of a group's genes. Imports no numpy."""

from dataclasses import dataclass

from motifmir.errors import require
from motifmir.motifs.settings import MotifSettings

#: Fewer UTRs than this cannot show a motif as short as a seed.
FEWEST_UTRS = 5


@dataclass(frozen=True)
class LinkSettings:
    """Groups below `min_probability` are skipped. A seed site is 6 to 8 bases wide."""

    min_probability: float = 0.5
    motifs: int = 3
    min_width: int = 6
    max_width: int = 8

    def __post_init__(self) -> None:
        require(0 <= self.min_probability <= 1, "--min-probability must be from 0 to 1.")
        self.for_discovery()

    def for_discovery(self) -> MotifSettings:
        return MotifSettings(
            self.motifs, min_width=self.min_width, max_width=self.max_width, strands="forward"
        )
