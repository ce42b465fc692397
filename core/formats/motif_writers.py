"""Motifs as text: minimal MEME, JASPAR and TRANSFAC."""

from collections.abc import Iterable, Sequence

from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.matrix import MotifMatrix


def meme_text(
    motifs: Sequence[MotifMatrix], alphabet: str, background: Iterable[float], both_strands: bool
) -> str:
    letters = LETTERS[alphabet]
    lines = ["MEME version 5", "", f"ALPHABET= {letters}", ""]
    if alphabet == "dna":
        lines += ["strands: + -" if both_strands else "strands: +", ""]
    shares = (f"{letter} {share:.6f}" for letter, share in zip(letters, background, strict=True))
    lines += ["Background letter frequencies", " ".join(shares), ""]
    for motif in motifs:
        lines += [
            f"MOTIF {motif.id} {motif.name}",
            f"letter-probability matrix: alength= {len(letters)} w= {motif.width} "
            f"nsites= {round(motif.sites or 1)} E= {motif.evalue or 0:.2e}",
            *(" " + " ".join(f"{entry:.6f}" for entry in row) for row in motif.probabilities),
            "",
        ]
    return "\n".join(lines) + "\n"


def jaspar_text(motifs: Sequence[MotifMatrix]) -> str:
    """Expected counts. The format has no letter U, so RNA is written with T."""
    lines = []
    for motif in motifs:
        lines.append(f">{motif.id} {motif.name}")
        counts = motif.probabilities.T * (motif.sites or 1)
        for letter, row in zip(motif.letters.replace("U", "T"), counts, strict=True):
            lines.append(f"{letter} [ {' '.join(f'{count:.4f}' for count in row)} ]")
    return "".join(f"{line}\n" for line in lines)


def transfac_text(motifs: Sequence[MotifMatrix]) -> str:
    """Expected counts. The format has no letter U, so RNA is written with T."""
    lines = []
    for motif in motifs:
        letters = motif.letters.replace("U", "T")
        lines += [f"AC  {motif.id}", "XX", f"ID  {motif.id}", "XX", f"NA  {motif.name}", "XX"]
        lines.append("P0" + "".join(f"{letter:>12}" for letter in letters))
        for position, row in enumerate(motif.probabilities * (motif.sites or 1), 1):
            counts = "".join(f"  {count:10.4f}" for count in row)
            lines.append(f"{position:02d}{counts}  {letters[row.argmax()]}")
        lines += ["XX", "//"]
    return "".join(f"{line}\n" for line in lines)
