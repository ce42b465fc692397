"""Names and genome coordinates from the header lines of sequence files."""

import re

from motifmir.account import Account
from motifmir.formats.fasta import first_word
from motifmir.formats.files import examples
from motifmir.sequences.records import Location
from motifmir.unique_names import UniqueNames

_NUMBER = r"(\d[\d,]{0,14})"
#: Each gives a chromosome, two numbers and a strand.
_CONVENTIONS = [
    # bedtools, samtools, UCSC and browsers: name::chr1:100-200(-), chr1:100-200/rc, range=chr1:...
    re.compile(
        rf"(?:^|::|[\s=|])([^\s:=|]+):{_NUMBER}(?:-|\.\.){_NUMBER}"
        r"(?:.*?strand=|[(:_]|\s\(|\s(?=[-+]\s*$))?(/rc|[-+]|)"
    ),
    # Ensembl: chromosome:GRCh38:1:100:200:-1
    re.compile(rf"\b[a-z_]+:[\w.]+:([\w.]+):{_NUMBER}:{_NUMBER}:(-?)1"),
    # Galaxy's Extract Genomic DNA: hg19_chr1_100_200_-
    re.compile(rf"^[^\s_]+_(\S+)_{_NUMBER}_{_NUMBER}_([-+])"),
]
# CLIP benchmarks: chr1,-,100,200
_STRAND_FIRST = re.compile(r"^([^\s,]+),([-+]),(\d{1,12}),(\d{1,12})")
_ANY_CONVENTION = re.compile(r":\d|\d_[-+]|[-+],\d")


def _written_place(header: str) -> Location | None:
    for convention in _CONVENTIONS:
        if found := convention.search(header):
            start, end = int(found[2].replace(",", "")), int(found[3].replace(",", ""))
            return Location(found[1], start, end, "-" if found[4] in ("-", "/rc") else "+")
    if found := _STRAND_FIRST.match(header):
        return Location(found[1], int(found[3]), int(found[4]), found[2])
    return None


def _locate(header: str, length: int) -> Location | None:
    """Where a header puts its sequence. Span against length tells 0-based from 1-based."""
    place = _written_place(header)
    if place is None or place.end - place.start == length:
        return place
    if place.end - place.start + 1 == length and place.start > 0:
        return place._replace(start=place.start - 1)
    return None


def _may_hold_places(headers: list[str]) -> bool:
    return _ANY_CONVENTION.search("\n".join(headers)) is not None


def locate_all(headers: list[str], letters: list[bytes]) -> list[Location | None]:
    if not _may_hold_places(headers):
        return [None] * len(headers)
    return list(map(_locate, headers, map(len, letters), strict=True))


def account_for_places(
    headers: list[str], locations: list[Location | None], account: Account, role: str
) -> None:
    if not _may_hold_places(headers):
        return
    unplaced = [header for header, place in zip(headers, locations, strict=True) if not place]
    account.count(role, "with genome coordinates", len(headers) - len(unplaced))
    if misfits := [header for header in unplaced if _written_place(header)]:
        account.warn(
            f"{len(misfits):,} headers give a span that is not their sequence's length "
            f"({examples(misfits, 2)}), so their sites are not placed in the genome."
        )


def unique_names(headers: list[str], account: Account, role: str) -> list[str]:
    words = list(map(first_word, headers))
    distinct = frozenset(words)
    if len(distinct) == len(words) and "" not in distinct:
        return words
    names = list(map(UniqueNames(distinct).take, words))
    repeated = [word for word, name in zip(words, names, strict=True) if word and word != name]
    account.count(role, "without a name given one", words.count(""))
    account.count(role, "repeated names made unique", len(repeated))
    if repeated:
        account.warn(
            f"Some sequence names are repeated ({examples(dict.fromkeys(repeated))}); "
            "all are kept, with _2, _3 and so on added."
        )
    return names
