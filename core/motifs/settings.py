"""What to look for. Imports no numpy."""

import math
from dataclasses import dataclass

from motifmir.errors import require

SITE_MODELS = ("one", "zero-or-one", "any")
STRANDS = ("both", "forward")
EXTRA_FORMATS = ("jaspar", "transfac")
MAX_MOTIFS = 50
MAX_WIDTH = 100
MAX_ORDER = 5
MAX_PROTEIN_ORDER = 2
#: A motif is significant at or below this E-value.
SIGNIFICANCE = 0.05
NO_TAXON = "none"
#: The first key of each random stream.
SEARCH_STREAM, CHAIN_STREAMS, SUMMARY_STREAMS = range(3)


@dataclass(frozen=True)
class MotifSettings:
    """None leaves a choice to the data. `width` fixes the width, in place of its range.

    `motif_prior` (β) and `background_prior` (α) are Dirichlet pseudocounts for each letter.
    """

    motifs: int = 3
    width: int | None = None
    min_width: int = 6
    max_width: int = 30
    sites: str = "zero-or-one"
    strands: str | None = None
    palindromes: bool = False
    background_order: int | None = None
    motif_prior: float | None = None
    background_prior: float = 1.0
    taxon: str = "vertebrates"  # whose JASPAR motifs give DNA motifs their names

    def __post_init__(self) -> None:
        require(1 <= self.motifs <= MAX_MOTIFS, f"--motifs must be from 1 to {MAX_MOTIFS}.")
        usual_range = MotifSettings.min_width, MotifSettings.max_width
        require(
            self.width is None or (self.min_width, self.max_width) == usual_range,
            "Give --width, or --min-width and --max-width, but not both.",
        )
        narrowest, widest = self.widths
        require(
            2 <= narrowest <= MAX_WIDTH and 2 <= widest <= MAX_WIDTH,
            f"Widths must be from 2 to {MAX_WIDTH}.",
        )
        require(narrowest <= widest, f"--min-width is {narrowest}, above --max-width, {widest}.")
        require(self.sites in SITE_MODELS, "--sites is one, zero-or-one or any.")
        require(self.strands in (None, *STRANDS), "--strands is both or forward.")
        require(
            0 <= (self.background_order or 0) <= MAX_ORDER,
            f"--background-order must be from 0 to {MAX_ORDER}.",
        )
        for name, prior in (("motif", self.motif_prior), ("background", self.background_prior)):
            require(
                prior is None or (math.isfinite(prior) and 0.01 <= prior <= 1e6),
                f"--{name}-prior must be from 0.01 to 1,000,000.",
            )

    @property
    def widths(self) -> tuple[int, int]:
        """The default minimum gives way to a smaller maximum."""
        if self.width is not None:
            return self.width, self.width
        if self.min_width == MotifSettings.min_width:
            return min(self.min_width, self.max_width), self.max_width
        return self.min_width, self.max_width


@dataclass(frozen=True)
class Planting:
    """A simulation: `share` of the sequences get a site, whose letters are each the consensus
    with probability `conservation`."""

    sequences: int = 100
    length: int = 100
    width: int = 12
    conservation: float = 0.85
    share: float = 0.8
    gc: float = 0.5
    strands: str = "both"

    def __post_init__(self) -> None:
        require(1 <= self.width <= self.length, "--width must be from 1 to --length.")
        require(
            1 <= self.sequences <= 50_000_000 // self.length,
            "--sequences must be at least 1, and give at most 50 million letters.",
        )
        require(0.25 <= self.conservation <= 1, "--conservation must be from 0.25 to 1.")
        require(0 <= self.share <= 1, "--share must be from 0 to 1.")
        require(0 < self.gc < 1, "--gc must be between 0 and 1.")
        require(self.strands in STRANDS, "--strands is both or forward.")

    @property
    def frequencies(self) -> list[float]:
        return [(1 - self.gc) / 2, self.gc / 2, self.gc / 2, (1 - self.gc) / 2]
