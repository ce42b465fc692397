"""How to read and prepare a cohort."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

lazy import pandas as pd

from motifmir.errors import require

#: A file, or from Python a pandas frame.
type Source = str | os.PathLike[str] | pd.DataFrame
SCALES = ("auto", "counts", "linear", "log")
DIRECTIONS = ("auto", "higher", "lower")
REPLICATE_COLUMN = "replicate_of"


@dataclass(frozen=True, eq=False)
class CohortSettings:
    """Each field is the `groupmir` option of the same name; docs/inputs.md describes them."""

    samples: Source | None = None
    covariates: Sequence[str] = ()
    condition: str | None = None
    replicates: str | None = None
    reference: str | None = None
    mrna_scale: str = "auto"
    mirna_scale: str = "auto"
    min_count: float = 5.0
    top_genes: int | None = None
    top_mirnas: int | None = None
    keep_genes: Source | list[str] | None = None
    keep_mirnas: Source | list[str] | None = None
    gene_map: Source | None = None
    mirna_aliases: Source | None = None
    mirna_families: Source | None = None
    species: str | None = None
    prior_score: str | None = None
    prior_direction: str = "auto"

    def __post_init__(self) -> None:
        for scale in (self.mrna_scale, self.mirna_scale):
            require(scale in SCALES, f"A scale is one of {', '.join(SCALES)}.")
        require(self.prior_direction in DIRECTIONS, "--prior-direction is auto, higher or lower.")
        require(self.min_count >= 0, "--min-count cannot be negative.")
        for top in (self.top_genes, self.top_mirnas):
            require(top is None or top >= 1, "--top-genes and --top-mirnas must be at least 1.")
        require(not isinstance(self.covariates, str), "covariates is a list of column names.")
        require(
            self.samples is not None or not (self.covariates or self.condition or self.replicates),
            "--covariate, --condition and --replicates name columns of --samples SHEET.",
        )
