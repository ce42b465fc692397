"""Named sequences, and where in a genome they lie."""

from dataclasses import dataclass
from typing import NamedTuple

_COMPLEMENT = bytes.maketrans(b"ACGTURYKMBDHVacgturykmbdhv", b"TGCAAYRMKVHDBtgcaayrmkvhdb")


class Location(NamedTuple):
    """A stretch of a chromosome: 0-based and half-open, as in BED."""

    chromosome: str
    start: int
    end: int
    strand: str = "+"

    def place_site(self, start: int, end: int, strand: str) -> Location:
        """Where a site lies, given its 0-based, half-open place in this stretch's sequence."""
        if self.strand == "+":
            return Location(self.chromosome, self.start + start, self.start + end, strand)
        flipped = "-" if strand == "+" else "+"
        return Location(self.chromosome, self.end - end, self.end - start, flipped)


@dataclass(frozen=True)
class SequenceSet:
    """Sequences under unique names, none of them empty.

    `letters` are upper case, with T in DNA and U in RNA. Unknown letters stay as they were, and
    masked ones are N, or X in protein. `alphabet` is "dna", "rna" or "protein".
    """

    names: list[str]
    letters: list[bytes]
    alphabet: str
    locations: list[Location | None]

    def __len__(self) -> int:
        return len(self.names)

    def place_site(self, sequence: int, start: int, end: int, strand: str) -> Location:
        """A 0-based, half-open site as BED has it: in the genome if known, else in its sequence."""
        if location := self.locations[sequence]:
            return location.place_site(start, end, strand)
        return Location(self.names[sequence], start, end, strand)


def reverse_complement(letters: bytes) -> bytes:
    """The other strand of DNA, keeping case and IUPAC codes."""
    return letters.translate(_COMPLEMENT)[::-1]
