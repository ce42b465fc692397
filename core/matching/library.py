"""Collections of known motifs, laid end to end for the comparison kernel."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from motifmir.errors import InputError, require
from motifmir.matching.settings import JASPAR_RELEASE, TAXA
from motifmir.motifs.matrix import MotifMatrix

JASPAR_FILE = Path(__file__).with_name("jaspar_core.npz")
#: Fewer motifs than this say too little about what an unrelated column looks like.
SMALL_LIBRARY = 50


@dataclass(frozen=True, eq=False)
class Library:
    """Motif i has the rows `bounds[i]` to `bounds[i + 1]` of `probabilities`.

    Rows past the last bound belong to no motif: they show what an unrelated column looks like.
    """

    title: str
    alphabet: str
    ids: Sequence[str]
    names: Sequence[str]
    families: Sequence[str]
    probabilities: NDArray[np.float64]
    bounds: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: int) -> MotifMatrix:
        rows = self.probabilities[self.bounds[index] : self.bounds[index + 1]]
        return MotifMatrix(self.ids[index], rows, self.alphabet, self.names[index])


def _bounds(widths: Sequence[int] | NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(widths, dtype=np.int64)])


@functools.cache
def jaspar(taxon: str = TAXA[0]) -> Library:
    """The bundled JASPAR CORE matrices of one of the `TAXA`."""
    require(taxon in TAXA, f"--taxon is one of {', '.join(TAXA)}.")
    with np.load(JASPAR_FILE) as stored:
        counts, widths, text = stored["counts"], stored["widths"], stored["labels"]
    labels = [line.split("\t") for line in text.tobytes().decode().split("\n")]
    kept = np.array([taxon in ("all", label[3]) for label in labels])
    ids, names, families, _ = zip(*(labels[at] for at in np.flatnonzero(kept)), strict=True)
    counts = counts[np.repeat(kept, widths)].astype(np.float64)
    probabilities = counts / counts.sum(axis=1, keepdims=True)
    title = JASPAR_RELEASE if taxon == "all" else f"{JASPAR_RELEASE} {taxon}"
    return Library(title, "dna", ids, names, families, probabilities, _bounds(widths[kept]))


def motif_library(
    motifs: Sequence[MotifMatrix], title: str, typical: NDArray[np.float64] | None = None
) -> Library:
    """A small library of nucleotide motifs is padded with `typical` columns, or JASPAR's."""
    if len({len(motif.letters) for motif in motifs}) != 1:
        raise InputError(f"{title} must hold motifs, all of protein or all of nucleotides.")
    rows = [motif.probabilities for motif in motifs]
    if len(motifs) < SMALL_LIBRARY and motifs[0].alphabet != "protein":
        rows.append(jaspar().probabilities if typical is None else typical)
    return Library(
        title,
        motifs[0].alphabet,
        [motif.id for motif in motifs],
        [motif.name or motif.id for motif in motifs],
        [""] * len(motifs),
        np.concatenate(rows),
        _bounds([motif.width for motif in motifs]),
    )


def seed_library(seeds: Mapping[str, bytes], title: str) -> Library:
    """The site that pairs with each distinct seed (bases 2 to 8), named for all who share it."""
    sharing: dict[bytes, list[str]] = {}
    for name, seed in seeds.items():
        sharing.setdefault(seed, []).append(name)
    pairing = np.eye(4)[::-1]
    sites = [
        MotifMatrix(
            seed.decode(), pairing[list(map(b"ACGU".index, seed[::-1]))], "rna", ",".join(names)
        )
        for seed, names in sharing.items()
    ]
    return motif_library(sites, title, np.tile(pairing, (1000, 1)))
