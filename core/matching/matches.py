"""The known motifs that are most like a given one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifmir.errors import InputError
from motifmir.matching.alignment import Columns, align, as_columns
from motifmir.matching.library import Library, jaspar
from motifmir.matching.settings import MatchSettings
from motifmir.mcmc.chains import Workers
from motifmir.motifs.matrix import MotifMatrix

#: Fewer motifs than this say too little about what an unrelated column looks like.
SMALL_LIBRARY = 50
#: A match at or below this E-value is good enough to name a motif by.
NAMING_EVALUE = 0.5
MAX_QUERY_WIDTH = 300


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
        target = self.target
        rows = target.probabilities[::-1, ::-1] if self.strand == "-" else target.probabilities
        return MotifMatrix(target.id, rows, target.alphabet, target.name)


def _null_columns(library: Library) -> Columns:
    """The library's columns. A small library of nucleotide motifs borrows JASPAR's as well."""
    if len(library) >= SMALL_LIBRARY or library.alphabet == "protein":
        return as_columns(library.probabilities)
    return as_columns(np.concatenate([library.probabilities, jaspar().probabilities]))


def _strand_count(motif: MotifMatrix, library: Library, strands: str | None) -> int:
    if (motif.alphabet == "protein") != (library.alphabet == "protein"):
        raise InputError(
            f"Motif {motif.id} is {motif.alphabet}, and cannot be compared with "
            f"{library.title}, which is {library.alphabet}."
        )
    if motif.alphabet == "protein" or strands == "forward":
        return 1
    return 2 if strands == "both" or motif.alphabet == library.alphabet == "dna" else 1


def best_matches(
    motifs: Sequence[MotifMatrix],
    library: Library | None = None,
    settings: MatchSettings = MatchSettings(),  # noqa: B008
    threads: int = 1,
) -> list[list[Match]]:
    """For each motif, its matches in `library` (JASPAR's vertebrates), the best first."""
    known = library or jaspar()
    columns = _null_columns(known)

    def matches_of(motif: MotifMatrix) -> list[Match]:
        if motif.width > MAX_QUERY_WIDTH:
            raise InputError(f"Motif {motif.id} is wider than the limit, {MAX_QUERY_WIDTH}.")
        strands = _strand_count(motif, known, settings.strands)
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
