"""Whether a motif is a miRNA's seed site, and whether a prior was made from such sites."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from motifmir.cohort.records import Cohort
from motifmir.motifs.matrix import MotifMatrix
from motifmir.sequences.seeds import SeedIndex
from motifmir.sequences.site_types import SITE_TYPES

#: Each miRNA's seeds. A merged name, such as miR-15a/b-5p, may have several.
Seeds = Mapping[str, list[bytes]]

#: A letter must be this probable to count as part of a site.
_DEFINITE = 0.5


class PriorSites(NamedTuple):
    """The shares of candidate pairs, and of other pairs, whose UTR has a 7mer or 8mer site."""

    candidates: float
    others: float

    @property
    def from_seeds(self) -> bool:
        """Whether candidates have sites at over three times the odds of the other pairs."""
        return self.candidates * (1 - self.others) > 3 * self.others * (1 - self.candidates)


def strongest_site(motif: MotifMatrix, seeds: Seeds) -> tuple[str, list[str]]:
    """The strongest type of site that the motif spells for any of the miRNAs, and whose it is."""
    definite = motif.probabilities.max(axis=1) >= _DEFINITE
    word = "".join(c if sure else "N" for c, sure in zip(motif.consensus, definite, strict=True))
    index = SeedIndex([word.encode()])
    kinds = {
        name: max((int(kind) for seed in own for kind in index.sites(seed).kind), default=-1)
        for name, own in seeds.items()
    }
    if (best := max(kinds.values(), default=-1)) < 0:
        return "", []
    return SITE_TYPES[best], [name for name, kind in kinds.items() if kind == best]


def prior_sites(cohort: Cohort, utrs: Mapping[str, bytes], seeds: Seeds) -> PriorSites:
    """Over the pairs whose UTR and seed are both known."""
    genes = np.flatnonzero([gene in utrs for gene in cohort.genes])
    index = SeedIndex([utrs[cohort.genes[gene]] for gene in genes])
    counts = np.zeros(4, np.int64)
    for at, mirna in enumerate(cohort.mirnas):
        if mirna in seeds:
            kinds = 2 * np.isin(genes, cohort.pair_gene[cohort.pair_mirna == at])
            for sites in map(index.sites, seeds[mirna]):
                kinds[sites.utr[sites.kind > 0]] |= 1
            counts += np.bincount(kinds, minlength=4)
    others, candidates = (
        row[1] / row.sum() if row.any() else np.nan for row in counts.reshape(2, 2)
    )
    return PriorSites(float(candidates), float(others))
