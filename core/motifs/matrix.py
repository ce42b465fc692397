"""A motif as a named matrix: what motif files hold."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
lazy from Bio.motifs import Motif

from motifmir.motifs.alphabets import LETTERS


@dataclass(frozen=True, eq=False)
class MotifMatrix:
    """`probabilities` has a row for each position and a column for each letter."""

    id: str
    probabilities: NDArray[np.float64]
    alphabet: str = "dna"
    name: str = ""
    sites: float | None = None
    evalue: float | None = None
    background: NDArray[np.float64] | None = None

    @property
    def letters(self) -> str:
        return LETTERS[self.alphabet]

    @property
    def width(self) -> int:
        return len(self.probabilities)

    @property
    def consensus(self) -> str:
        return "".join(self.letters[letter] for letter in self.probabilities.argmax(axis=1))

    def reverse_complement(self) -> Self:
        return replace(self, probabilities=self.probabilities[::-1, ::-1])

    def to_biopython(self) -> Motif:
        """The same motif as a `Bio.motifs.Motif`, with the probabilities scaled to counts."""
        counts = (self.probabilities * (self.sites or 1)).T.tolist()
        motif = Motif(self.letters, counts=dict(zip(self.letters, counts, strict=True)))
        motif.name = self.name or self.id
        if self.background is not None:
            motif.background = dict(zip(self.letters, self.background.tolist(), strict=True))
        return motif
