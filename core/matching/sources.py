"""Motifs from whatever the user has, and the strands on which to use them."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.formats.folder import read_run_record
from motifmir.formats.motif_files import read_motifs
from motifmir.motifs.matrix import MotifMatrix
lazy from motifmir.motifs.result import Motif, MotifResult

#: A motif file, a result of `discover` or its folder, or some motifs or matrices.
type MotifSource = (
    str | os.PathLike[str] | MotifResult | Motif | MotifMatrix | Sequence[Motif | MotifMatrix]
)

MAX_WIDTH = 300


def load_motifs(
    source: MotifSource, account: Account, only: Collection[str] = (), role: str = "motifs"
) -> list[MotifMatrix]:
    """The motifs of `source`; with `only`, those that have one of these IDs or names."""
    if isinstance(source, str | os.PathLike):
        path = Path(source)
        if path.is_dir():
            if read_run_record(path)["command"] == "groupmir":
                raise InputError(f"{path} holds groups of miRNAs; motifs come from discover.")
            path /= "motifs.meme"
        motifs = read_motifs(path, account, role)
    else:
        given: Any = getattr(source, "motifs", source)
        each = given if isinstance(given, Iterable) else [given]
        motifs = [one if isinstance(one, MotifMatrix) else one.matrix for one in each]
    if only:
        labels = [{motif.id.casefold(), motif.name.casefold()} for motif in motifs]
        wanted, offered = {name.casefold() for name in only}, set().union(*labels)
        if absent := [name for name in only if name.casefold() not in offered]:
            present = examples(motif.id for motif in motifs)
            raise InputError(f"No motif is called {examples(absent)}; there are {present}.")
        motifs = [motif for motif, label in zip(motifs, labels, strict=True) if label & wanted]
    if not motifs:
        raise InputError(f"No {role} were given.")
    if wide := [motif.id for motif in motifs if motif.width > MAX_WIDTH]:
        raise InputError(f"Motifs may be up to {MAX_WIDTH} wide; {examples(wide)} is wider.")
    return motifs


def strand_count(motif: MotifMatrix, alphabet: str, title: str, strands: str | None) -> int:
    """How many strands of `title`, which is in `alphabet`, the motif is to be compared with."""
    if (motif.alphabet == "protein") != (alphabet == "protein"):
        kinds = {"dna": "DNA", "rna": "RNA", "protein": "protein"}
        raise InputError(
            f"Motif {examples([motif.id])} is {kinds[motif.alphabet]}, but {title} holds "
            f"{kinds[alphabet]}."
        )
    if alphabet == "protein" or strands == "forward":
        return 1
    return 2 if strands == "both" or motif.alphabet == alphabet == "dna" else 1
