"""How to turn a file into sequences."""

from dataclasses import dataclass
from pathlib import Path

from motifmir.errors import require

ALPHABETS = ("dna", "rna", "protein")
SUMMIT_WINDOW = 100


@dataclass(frozen=True)
class SequenceSettings:
    """`window` is in bases: None cuts 100 around summits and leaves other regions whole, and 0
    leaves all whole. With `annotation` the file lists genes, whose promoters are cut."""

    genome: Path | str | None = None
    window: int | None = None
    top: int | None = None
    annotation: Path | str | None = None
    upstream: int = 1000
    downstream: int = 100
    mask_lowercase: bool = False
    alphabet: str | None = None

    def __post_init__(self) -> None:
        require(self.window is None or self.window >= 0, "--window cannot be negative.")
        require(self.top is None or self.top >= 1, "--top must be at least 1.")
        require(self.alphabet in (None, *ALPHABETS), "--alphabet is dna, rna or protein.")
        require(not self.annotation or bool(self.genome), "--annotation needs --genome.")
        require(
            not (self.annotation and self.window),
            "Promoters take --upstream and --downstream, not --window.",
        )
        require(
            self.upstream + self.downstream > 0, "--upstream and --downstream leave no promoter."
        )
