"""The letter frequencies that scores and p-values are measured against."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from motifmir.account import Account
from motifmir.errors import InputError, require
from motifmir.formats.frequencies import read_frequencies
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.windows import Floats
from motifmir.scanning.search import count_bytes
from motifmir.scanning.settings import BACKGROUNDS
from motifmir.sequences.records import SequenceSet

#: Letters of each kind added to those counted, since a short input says little of its background.
_PRIOR_LETTERS = 100


def _composition(batches: Iterable[SequenceSet], alphabet: str) -> Floats:
    counts = np.zeros(256, np.int64)
    for batch in batches:
        count_bytes(np.frombuffer(b"".join(batch.letters), np.uint8), counts)
    return np.asarray(counts[list(LETTERS[alphabet].encode())] + _PRIOR_LETTERS, np.float64)


def choose_background(
    choice: str | Path | Sequence[float],
    motif: MotifMatrix,
    read_batches: Callable[[], Iterable[SequenceSet]],
    alphabet: str,
    strands: int,
    account: Account,
) -> Floats:
    """Frequencies that sum to 1. With two strands, each letter is averaged with its complement."""
    if not isinstance(choice, str | Path):
        origin, weights = "as given", np.array(choice, np.float64)
        require(weights.shape == (len(motif.letters),), f"A background needs {motif.letters}.")
    elif choice not in BACKGROUNDS:
        origin, weights = "from the file", read_frequencies(Path(choice), motif.letters, account)
    elif choice == "uniform":
        origin, weights = "uniform", np.ones(len(motif.letters))
    elif choice != "sequences" and motif.background is not None:
        origin, weights = "from the motif file", motif.background
    elif choice == "motifs":
        raise InputError("The motif file states no background; choose another --background.")
    else:
        origin, weights = "from the sequences", _composition(read_batches(), alphabet)
    if strands == 2:
        weights = weights + weights[::-1]
    if not (np.isfinite(weights).all() and weights.min() > 1e-9 * weights.max()):
        raise InputError(f"The background {origin} must give every letter a frequency above 0.")
    shares = weights / weights.sum()
    listed = ", ".join(f"{c} {share:.4f}" for c, share in zip(motif.letters, shares, strict=True))
    account.transformed("background", f"{origin} ({listed})")
    return shares
