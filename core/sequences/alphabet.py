"""Telling DNA, RNA and protein apart, and spelling each in one way."""

import string

from motifmir.formats.fasta import GAPS

#: An alphabet is recognised from about this many letters.
SAMPLE_LETTERS = 1_000_000


def recognise_alphabet(letters: list[bytes]) -> str:
    """Protein unless nearly all letters are bases. A, C, G and T make up a fifth of a protein."""
    joined = b"".join(letters)
    sample = joined[:: 1 + len(joined) // SAMPLE_LETTERS].upper().translate(None, b"NX*?" + GAPS)
    others = sample.translate(None, b"ACGTU")
    only_iupac = not others.translate(None, b"RYSWKMBDHV")
    if len(others) > len(sample) * (0.5 if only_iupac else 0.1):
        return "protein"
    return "rna" if sample.count(b"U") > sample.count(b"T") else "dna"


def spelling_table(alphabet: str, mask_lowercase: bool) -> bytes:
    """A translation table to upper case, with the alphabet's own letter for T or U."""
    swap = {"dna": (b"U", b"T"), "rna": (b"T", b"U"), "protein": (b"U", b"U")}[alphabet]
    upper = string.ascii_uppercase.encode().replace(*swap)
    masked = (b"X" if alphabet == "protein" else b"N") * len(upper)
    return bytes.maketrans(
        string.ascii_letters.encode(), (masked if mask_lowercase else upper) + upper
    )
