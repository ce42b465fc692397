"""Writing the sites of a scan as TSV, BED or GFF3, a portion at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

import numpy as np

from motifmir.errors import require
from motifmir.formats.bed import chromosome_cells
from motifmir.formats.joined_rows import Choices, join_rows
from motifmir.formats.output_files import content_ending
from motifmir.formats.tsv import text_cells
from motifmir.motifs.windows import Integers
from motifmir.scanning.result import COLUMNS, Portion, Scan
from motifmir.scanning.settings import FORMATS

Writer = Callable[[Scan], Iterator[bytes]]

_STRANDS = b"\t+", b"\t-"


def _encoded(texts: list[str]) -> list[bytes]:
    return [text.encode() for text in texts]


def _statistics(scan: Scan, portion: Portion, style: bytes) -> Choices:
    """Each site's score, p-value and q-value. Sites share levels, so each is formatted once."""
    distinct, which = np.unique(portion.levels, return_inverse=True)
    columns = scan.levels.scores, scan.levels.pvalues, scan.qvalues
    rows = zip(*(column[distinct].tolist() for column in columns), strict=True)
    return Choices([style % row for row in rows], which)


def _sites(portion: Portion) -> Choices:
    return Choices(portion.sites.tolist(), np.arange(len(portion.sites)))


def _tsv(scan: Scan) -> Iterator[bytes]:
    ids = _encoded(text_cells(motif.id for motif in scan.motifs))
    labels = _encoded(text_cells(motif.name or motif.id for motif in scan.motifs))
    yield "\t".join(COLUMNS).encode() + b"\n"
    for portion in scan.portions():
        used, which = np.unique(portion.sequences, return_inverse=True)
        names = _encoded(text_cells(scan.names[at] for at in used.tolist()))
        yield join_rows(
            len(which), Choices(ids, portion.motifs), b"\t", Choices(names, which), b"\t",
            portion.starts + 1, b"\t", portion.ends, Choices(_STRANDS, portion.strands),
            _statistics(scan, portion, b"\t%.6g\t%.6g\t%.6g\t"), _sites(portion), b"\t",
            Choices(labels, portion.motifs), b"\n",
        )  # fmt: skip


def _places(
    scan: Scan, portion: Portion, escape: Callable[[list[str]], list[str]]
) -> tuple[Choices, Integers, Integers, Integers]:
    """The sites' chromosomes, starts, ends and strands: in the genome, where that is known."""
    used, which = np.unique(portion.sequences, return_inverse=True)
    places = [scan.locations[at] or (scan.names[at], 0, 0, "+") for at in used.tolist()]
    chromosomes, firsts, lasts, strands = zip(*places, strict=True)
    flipped = (np.array(strands) == "-")[which]
    starts = np.where(
        flipped, np.array(lasts)[which] - portion.ends, np.array(firsts)[which] + portion.starts
    )
    names = Choices(_encoded(escape(list(chromosomes))), which)
    return names, starts, starts + portion.ends - portion.starts, portion.strands ^ flipped


def _bed(scan: Scan) -> Iterator[bytes]:
    ids = _encoded(text_cells("_".join(motif.id.split()) for motif in scan.motifs))
    for portion in scan.portions():
        scores = np.minimum(np.rint(-10 * np.log10(scan.levels.pvalues[portion.levels])), 1000)
        names, starts, ends, strands = _places(scan, portion, chromosome_cells)
        yield join_rows(
            len(starts), names, b"\t", starts, b"\t", ends, b"\t", Choices(ids, portion.motifs),
            b"\t", scores.astype(np.int64), Choices(_STRANDS, strands), b"\n",
        )  # fmt: skip


def _gff_names(names: list[str]) -> list[str]:
    return chromosome_cells(quote(name, safe=":^*$@!+?|") for name in names)


def _gff3(scan: Scan) -> Iterator[bytes]:
    protein = scan.alphabet == "protein"
    source = b"\tmotifmir\t%s_motif\t" % (b"polypeptide" if protein else b"nucleotide")
    labels = _encoded(
        [f"Name={quote(m.name or m.id, ' :/()')};motif={quote(m.id, ' :/()')}" for m in scan.motifs]
    )
    yield b"##gff-version 3\n"
    for portion in scan.portions():
        texts, which = _statistics(scan, portion, b"\t%.6g ;pvalue=%.6g;qvalue=%.6g;site=")
        scores, tests = zip(*(text.split(b" ") for text in texts), strict=True)
        names, starts, ends, strands = _places(scan, portion, _gff_names)
        yield join_rows(
            len(starts), names, source, starts + 1, b"\t", ends, Choices(scores, which),
            b"\t." if protein else Choices(_STRANDS, strands), b"\t.\t",
            Choices(labels, portion.motifs), Choices(tests, which), _sites(portion), b"\n",
        )  # fmt: skip


_WRITERS: dict[str, Writer] = {"tsv": _tsv, "bed": _bed, "gff3": _gff3}


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    return {".bed": "bed", ".gff": "gff3", ".gff3": "gff3"}.get(content_ending(path), "tsv")


def write_sites(scan: Scan, stream: BinaryIO, kind: str) -> None:
    """`kind` is one of the `FORMATS`."""
    require(kind in FORMATS, "--format is tsv, bed or gff3.")
    stream.writelines(_WRITERS[kind](scan))
