"""What GroupMiR is given."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account


@dataclass(frozen=True, eq=False)
class Cohort:
    """Paired expression on a log scale, not centred, finite, with no constant row.

    `mrna` is genes x samples and `mirna` is miRNAs x samples. Samples are in the natural order of
    their names (D2 before D10), whatever their order in the files.

    Candidate pair i is (`pair_mirna[i]`, `pair_gene[i]`). Pairs are unique and sorted by miRNA,
    then gene. `pair_score` is positive, higher is stronger, and all 1 for an unscored list; its
    scale is the database's own.

    `weights` (genes x miRNAs) is the published model's matrix C, unchanged, when that was given in
    place of a prior. The candidates are then the pairs above its lowest value, scored by how far.

    `covariates` is samples x columns: centred, of full rank, without an intercept. `ratios` says
    that rows are relative to a reference, so that their means are no levels.
    """

    genes: list[str]
    mirnas: list[str]
    samples: list[str]
    mrna: NDArray[np.float64]
    mirna: NDArray[np.float64]
    pair_mirna: NDArray[np.int64]
    pair_gene: NDArray[np.int64]
    pair_score: NDArray[np.float64]
    weights: NDArray[np.float64] | None = None
    covariates: NDArray[np.float64] | None = None
    covariate_names: list[str] = field(default_factory=list)
    conditions: list[str] | None = None
    ratios: bool = False
    account: Account = field(default_factory=Account)
