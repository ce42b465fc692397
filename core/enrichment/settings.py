"""Which gene sets to test. Imports no numpy."""

from dataclasses import dataclass
from pathlib import Path

from motifmir.errors import require

#: A term counts as enriched at or below this false discovery rate.
SIGNIFICANT_FDR = 0.05


@dataclass(frozen=True)
class EnrichmentSettings:
    """Set sizes count genes of the universe. `gene_set_map` is a table of each gene's names."""

    min_set_size: int = 3
    max_set_size: int | None = None
    gene_set_map: Path | str | None = None

    def __post_init__(self) -> None:
        require(self.min_set_size >= 1, "--min-set-size must be at least 1.")
        require(
            self.max_set_size is None or self.max_set_size >= self.min_set_size,
            "--max-set-size is below --min-set-size.",
        )
