"""Pairing the samples of two tables by their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from motifmir.errors import InputError
from motifmir.formats.files import examples

_BARCODE = re.compile(r"(tcga\.\w\w\.\w{4})(?:\.(\d\d)([a-z])?(?:\..*)?)?")
_FILE_ENDING = re.compile(r"((\.|_?aligned\.)(sorted\w*|out|bam|sam|cel|gz|txt|fastq|fq|counts))+$")
_ASSAY = re.compile(r"(^|\.)(mrna|mirna|mir|smallrna|srna|rna|rnaseq|mirnaseq)(?=\.|$)")


class Sample(NamedTuple):
    """The columns of each table that measure one sample, and its row of the sheet."""

    name: str
    mrna: list[int]
    mirna: list[int]
    details: dict[str, str]


def plain_name(name: str) -> str:
    """A name without what R does to it: a point for punctuation, and X before a digit."""
    return re.sub(r"^x(?=[\d.])", "", re.sub(r"[\W_]", ".", name.casefold()))


def natural_order(name: str) -> tuple[list[tuple[str, int, str]], str]:
    """Sorts D2 before D10."""
    parts = re.findall(r"(\D*)0*(\d*)", plain_name(name))
    return [(text, len(digits), digits) for text, digits in parts], name


def _bare_name(name: str) -> str:
    """Without the folder and ending of a BAM file, or a word that only names the assay."""
    stem = _FILE_ENDING.sub("", name.casefold())
    stem = re.split(r"[/\\]", stem)[-1] if stem != name.casefold() else stem
    return _ASSAY.sub("", plain_name(stem)).strip(".") or stem


def _barcode(parts: int) -> Callable[[str], str]:
    """A TCGA barcode's patient, then its kind of sample, then its vial."""

    def key(name: str) -> str:
        found = _BARCODE.fullmatch(plain_name(name))
        return "".join(found.groups()[:parts]) if found and found[parts] else ""

    return key


def pair_names(first: Iterable[str], second: Iterable[str]) -> dict[str, str]:
    """Pair names by ever looser keys, each time only where one name on each side has the key."""
    left, right = dict.fromkeys(filter(None, first)), dict.fromkeys(filter(None, second))
    pairs: dict[str, str] = {}
    patient, kind = _barcode(1), _barcode(2)
    for key in (str, plain_name, _bare_name, _barcode(3), kind, patient):
        sides: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for side, names in enumerate((left, right)):
            for name in names:
                sides[key(name)][side].append(name)
        for shared, (ours, theirs) in sides.items():
            if not shared or len(ours) != 1 or len(theirs) != 1:
                continue
            if key is patient and kind(ours[0]) and kind(theirs[0]):
                continue  # a tumour and a normal of one patient
            pairs[ours[0]] = theirs[0]
            del left[ours[0]], right[theirs[0]]
        if not left or not right:
            break
    return pairs


def refuse_repeats(table: str, names: list[str]) -> None:
    if repeats := [name for name, count in Counter(names).items() if name and count > 1]:
        raise InputError(
            f"{table} has more than one sample named {examples(repeats)}. Rename them or, if they "
            "are replicates to average, list the name once for each in --samples SHEET."
        )


def positions_of(names: list[str]) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for at, name in enumerate(names):
        positions[name].append(at)
    return positions


def samples_by_name(mrna: list[str], mirna: list[str]) -> list[Sample]:
    first, second = positions_of(mrna), positions_of(mirna)
    return [Sample(a, first[a], second[b], {}) for a, b in pair_names(mrna, mirna).items()]
