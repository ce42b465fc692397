"""The result folder of `discover`."""

from collections.abc import Collection, Iterator
from pathlib import Path

from motifmir.errors import require
from motifmir.formats.bed import chromosome_cells
from motifmir.formats.folder import result_folder
from motifmir.formats.meme_xml import meme_xml
from motifmir.formats.motif_posterior import write_posterior
from motifmir.formats.motif_writers import jaspar_text, meme_text, transfac_text
from motifmir.formats.tsv import write_tsv
from motifmir.motifs.result import MotifResult
from motifmir.motifs.tables import TABLES
from motifmir.report.motif_page import write_motif_report
from motifmir.report.settings import FigureSettings

_EXTRA_WRITERS = {"jaspar": jaspar_text, "transfac": transfac_text}


def _bed_lines(result: MotifResult) -> Iterator[str]:
    """BED6, in the genome where a sequence's place is known; the score is 1000 × probability."""
    sequences = result.sequences
    whole = zip(sequences.names, sequences.locations, strict=True)
    chromosomes = chromosome_cells(place.chromosome if place else name for name, place in whole)
    for motif in result.motifs:
        name, width = motif.matrix.id, motif.matrix.width
        sites = zip(*(column.tolist() for column in motif.sites), strict=True)
        for sequence, first, reverse, probability in sites:
            _, start, end, strand = sequences.place_site(
                sequence, first, first + width, "+-"[reverse]
            )
            score = round(1000 * probability)
            yield f"{chromosomes[sequence]}\t{start}\t{end}\t{name}\t{score}\t{strand}\n"


def check_formats(formats: Collection[str], alphabet: str) -> None:
    require(set(formats) <= set(_EXTRA_WRITERS), "Extra formats are jaspar and transfac.")
    require(
        not formats or alphabet != "protein",
        "JASPAR and TRANSFAC files are for DNA and RNA motifs. Leave out --format: motifs.meme and "
        "motifs.xml hold protein motifs.",
    )


def write_motif_result(
    result: MotifResult,
    target: Path,
    overwrite: bool = False,
    formats: Collection[str] = (),
    figures: FigureSettings | None = None,
) -> None:
    check_formats(formats, result.sequences.alphabet)
    matrices = [motif.matrix for motif in result.motifs]
    with result_folder(target, result.record, overwrite) as folder:
        for name, columns in TABLES.items():
            digits = 8 if name == "trace" else 6
            write_tsv(folder / f"{name}.tsv", columns(result), digits=digits)
        (folder / "sites.bed").write_bytes("".join(_bed_lines(result)).encode())
        meme = meme_text(
            matrices, result.sequences.alphabet, result.background, result.both_strands
        )
        (folder / "motifs.meme").write_bytes(meme.encode())
        (folder / "motifs.xml").write_bytes(meme_xml(result))
        write_posterior(result, folder)
        write_motif_report(result, folder, figures)
        for name in formats:
            (folder / f"motifs.{name}").write_bytes(_EXTRA_WRITERS[name](matrices).encode())
