"""The known motifs that are most like a given one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifmir.matching.alignment import align, as_columns
from motifmir.matching.library import Library, jaspar
from motifmir.matching.settings import MatchSettings
from motifmir.matching.sources import strand_count
from motifmir.mcmc.chains import Workers
from motifmir.motifs.matrix import MotifMatrix

#: A match at or below this E-value is good enough to name a motif by. An unrelated motif has
#: one about as often as the number says.
NAMING_EVALUE = 0.05


class Match(NamedTuple):
    """The motif's first column faces column `offset` of `oriented`, counted from 0.

    So `offset` is negative where the motif starts before the target. `strand` is "+" or "-".
    """

    target: MotifMatrix
    pvalue: float
    evalue: float
    offset: int
    strand: str
    overlap: int
    family: str

    @property
    def oriented(self) -> MotifMatrix:
        """The target as it aligns: reverse-complemented on the - strand."""
        return self.target.reverse_complement() if self.strand == "-" else self.target


def best_matches(
    motifs: Sequence[MotifMatrix],
    library: Library | None = None,
    settings: MatchSettings = MatchSettings(),
    threads: int = 1,
) -> list[list[Match]]:
    """For each motif, its matches in `library` (JASPAR's vertebrates), the best first."""
    known = library or jaspar()
    columns = as_columns(known.probabilities)

    def matches_of(motif: MotifMatrix) -> list[Match]:
        strands = strand_count(motif, known.alphabet, known.title, settings.strands)
        best = align(motif.probabilities, columns, known.bounds, strands)
        matches = []
        for at in np.lexsort((-best.scores, best.pvalues))[: settings.top].tolist():
            target, offset = known[at], int(best.offsets[at])
            pvalue = max(float(best.pvalues[at]), 1e-300)
            if (evalue := pvalue * len(known)) <= settings.max_evalue:
                overlap = min(offset + motif.width, target.width) - max(offset, 0)
                strand, family = "+-"[best.strands[at]], known.families[at]
                matches.append(Match(target, pvalue, evalue, offset, strand, overlap, family))
        return matches

    with Workers(threads) as workers:
        return workers.map(matches_of, motifs)
