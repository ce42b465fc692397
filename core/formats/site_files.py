"""Writing the sites of a scan as TSV, BED or GFF3, a portion at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

import numpy as np

from motifmir.errors import require
from motifmir.formats.tsv import text_cells
from motifmir.motifs.windows import Integers
from motifmir.scanning.result import COLUMNS, Portion, Scan
from motifmir.scanning.settings import FORMATS

Writer = Callable[[Scan], Iterator[bytes]]


def _encoded(texts: list[str]) -> list[bytes]:
    return [text.encode() for text in texts]


def _statistics(scan: Scan, levels: Integers, style: bytes) -> list[bytes]:
    """Each site's score, p-value and q-value. Sites share levels, so each is formatted once."""
    distinct, which = np.unique(levels, return_inverse=True)
    columns = scan.levels.scores, scan.levels.pvalues, scan.qvalues
    texts = [style % row for row in zip(*(c[distinct].tolist() for c in columns), strict=True)]
    return [texts[at] for at in which.tolist()]


def _tsv(scan: Scan) -> Iterator[bytes]:
    ids = _encoded(text_cells(motif.id for motif in scan.motifs))
    labels = _encoded(text_cells(motif.name or motif.id for motif in scan.motifs))
    names = _encoded(text_cells(scan.names))
    yield "\t".join(COLUMNS).encode() + b"\n"
    for portion in scan.portions():
        statistics = _statistics(scan, portion.levels, b"%.6g\t%.6g\t%.6g")
        rows = zip(*(c.tolist() for c in (*portion[:5], portion.sites)), statistics, strict=True)
        yield b"".join(
            b"%s\t%s\t%d\t%d\t%c\t%s\t%s\t%s\n"
            % (ids[motif], names[at], start + 1, end, b"+-"[strand], numbers, site, labels[motif])
            for motif, at, start, end, strand, site, numbers in rows
        )


def _places(
    scan: Scan, portion: Portion, escape: Callable[[list[str]], list[str]]
) -> Iterator[tuple[bytes, int, int, int]]:
    """Each site's chromosome, start, end and strand: in the genome, if its sequence's place is."""
    used, which = np.unique(portion.sequences, return_inverse=True)
    places = [scan.locations[at] or (scan.names[at], 0, 0, "+") for at in used.tolist()]
    chromosomes, firsts, lasts, strands = zip(*places, strict=True)
    names = _encoded(escape(list(chromosomes)))
    flipped = (np.array(strands) == "-")[which]
    starts = np.where(
        flipped, np.array(lasts)[which] - portion.ends, np.array(firsts)[which] + portion.starts
    )
    return zip(
        [names[at] for at in which.tolist()],
        starts.tolist(),
        (starts + portion.ends - portion.starts).tolist(),
        np.where(portion.strands ^ flipped, ord("-"), ord("+")).tolist(),
        strict=True,
    )


def _bed(scan: Scan) -> Iterator[bytes]:
    ids = _encoded(text_cells("_".join(motif.id.split()) for motif in scan.motifs))
    for portion in scan.portions():
        scores = np.minimum(np.rint(-10 * np.log10(scan.levels.pvalues[portion.levels])), 1000)
        places = _places(scan, portion, text_cells)
        rows = zip(places, portion.motifs.tolist(), scores.tolist(), strict=True)
        yield b"".join(
            b"%s\t%d\t%d\t%s\t%d\t%c\n" % (name, start, end, ids[motif], score, strand)
            for (name, start, end, strand), motif, score in rows
        )


def _gff_names(names: list[str]) -> list[str]:
    # GFF3 allows a bare + or @ too, but a spreadsheet would take it for a formula.
    escaped = (quote(name, safe=":^*$!?|") for name in names)
    return ["%2D" + name[1:] if name.startswith("-") else name for name in escaped]


def _gff3(scan: Scan) -> Iterator[bytes]:
    protein = scan.alphabet == "protein"
    kind = b"polypeptide_motif" if protein else b"nucleotide_motif"
    labels = _encoded(
        [f"Name={quote(m.name or m.id, ' :/()')};motif={quote(m.id, ' :/()')}" for m in scan.motifs]
    )
    yield b"##gff-version 3\n"
    for portion in scan.portions():
        statistics = _statistics(scan, portion.levels, b"%.6g pvalue=%.6g;qvalue=%.6g")
        places = _places(scan, portion, _gff_names)
        columns = portion.motifs.tolist(), portion.sites.tolist(), map(bytes.split, statistics)
        yield b"".join(
            b"%s\tmotifmir\t%s\t%d\t%d\t%s\t%c\t.\t%s;%s;site=%s\n"
            % (
                name,
                kind,
                start + 1,
                end,
                score,
                b"." if protein else strand,
                labels[motif],
                tests,
                site,
            )
            for (name, start, end, strand), motif, site, (score, tests) in zip(
                places, *columns, strict=True
            )
        )


_WRITERS: dict[str, Writer] = {"tsv": _tsv, "bed": _bed, "gff3": _gff3}


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    return {".bed": "bed", ".gff": "gff3", ".gff3": "gff3"}.get(path.suffix.lower(), "tsv")


def write_sites(scan: Scan, path: Path, kind: str) -> None:
    """`kind` is one of the `FORMATS`."""
    require(kind in FORMATS, "--format is tsv, bed or gff3.")
    with path.open("wb") as stream:
        stream.writelines(_WRITERS[kind](scan))
