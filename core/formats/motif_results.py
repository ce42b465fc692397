"""The result folder of `discover`."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from motifmir.errors import require
from motifmir.formats.folder import result_folder
from motifmir.formats.meme_xml import meme_xml
from motifmir.formats.motif_posterior import write_posterior
from motifmir.formats.motif_writers import jaspar_text, meme_text, transfac_text
from motifmir.formats.tsv import write_tsv
from motifmir.motifs.result import TABLES, MotifResult, Table
from motifmir.report.motif_page import write_motif_report
from motifmir.report.settings import FigureSettings

_EXTRA_WRITERS = {"jaspar": jaspar_text, "transfac": transfac_text}


def _bed_columns(result: MotifResult, sites: Table) -> Table:
    """BED6, in the genome where a sequence's place is known; the score is 1000 × probability."""
    places = sites["sequence"], np.asarray(sites["start"]) - 1, sites["end"], sites["strand"]
    if result.motifs and any(result.sequences.locations):
        indices = np.concatenate([motif.sites.sequences for motif in result.motifs]).tolist()
        found = map(
            result.sequences.place_site, indices, places[1].tolist(), places[2].tolist(), places[3]
        )
        places = tuple(map(list, zip(*found, strict=True)))  # type: ignore[assignment]
    scores = np.round(1000 * np.asarray(sites["probability"])).astype(int)
    return dict(enumerate([*places[:3], sites["motif"], scores, places[3]]))  # type: ignore[arg-type]


def write_motif_result(
    result: MotifResult,
    target: Path,
    overwrite: bool = False,
    formats: Collection[str] = (),
    figures: FigureSettings | None = None,
) -> None:
    require(set(formats) <= set(_EXTRA_WRITERS), "Extra formats are jaspar and transfac.")
    matrices = [motif.matrix for motif in result.motifs]
    with result_folder(target, result.record, overwrite) as folder:
        tables = {name: result.columns(name) for name in TABLES}
        for name, columns in tables.items():
            write_tsv(folder / f"{name}.tsv", columns, digits=8 if name == "trace" else 6)
        write_tsv(folder / "sites.bed", _bed_columns(result, tables["sites"]), header=False)
        meme = meme_text(
            matrices, result.sequences.alphabet, result.background, result.both_strands
        )
        (folder / "motifs.meme").write_bytes(meme.encode())
        (folder / "motifs.xml").write_bytes(meme_xml(result))
        write_posterior(result, folder)
        write_motif_report(result, folder, figures)
        for name in formats:
            (folder / f"motifs.{name}").write_bytes(_EXTRA_WRITERS[name](matrices).encode())
