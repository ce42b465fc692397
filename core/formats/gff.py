"""Where genes and transcripts start, from GTF or GFF3."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from motifmir.errors import InputError
from motifmir.formats.files import GIGABYTE, read_line_blocks

MAX_BYTES = 20 * GIGABYTE
_ATTRIBUTE = re.compile(r'(\w+)[ =]"*([^";]*)')
_ENTREZ = re.compile(r"GeneID:(\d+)")
_GENE_KEYS = ("gene_id", "gene_name", "gene", "locus_tag")
_WHOLE = re.compile(r"gene$|transcript$|RNA$")


class Feature(NamedTuple):
    """A gene or transcript, or a part of one: 0-based, half-open, with the names it answers to."""

    chromosome: str
    start: int
    end: int
    strand: str
    names: tuple[str, ...]
    identity: str


def _features(kind: str, cells: list[str]) -> Iterator[Feature]:
    attributes = dict(_ATTRIBUTE.findall(cells[8]))
    place = cells[0].strip(), int(cells[3]) - 1, int(cells[4]), cells[6].strip()
    own = [attributes[key] for key in ("ID", "Name") if key in attributes and _WHOLE.search(kind)]
    own = [re.sub(r"^(gene|transcript|rna)[:-]", "", unquote(name).strip()) for name in own]
    genes = [attributes[key].strip() for key in _GENE_KEYS if attributes.get(key)]
    genes += _ENTREZ.findall(cells[8])
    if kind.endswith("gene"):
        genes, own = own + genes, []
    transcripts = [attributes["transcript_id"], *own] if attributes.get("transcript_id") else own
    for names in (genes, transcripts):
        if names:
            yield Feature(*place, tuple(names), names[0])


def read_features(path: Path) -> Iterator[Feature]:
    """Every gene and transcript; in a file that lists neither, every exon on their behalf."""
    number, parts_needed, found = 0, True, False
    for block in read_line_blocks(path, MAX_BYTES):
        for line in block.decode(errors="replace").split("\n")[:-1]:
            number += 1
            cells = line.split("\t", 8)
            if line.startswith(("##FASTA", ">")) and found:
                return
            if line.startswith(("#", "track", "browser", "```")) or not line.strip():
                continue
            if len(cells) < 9:
                raise InputError(
                    f"{path}, line {number}: GTF and GFF3 have 9 columns separated by tabs, "
                    f"and this line has {len(cells)}."
                )
            kind = cells[2]
            if kind in ("exon", "CDS"):
                if not parts_needed:
                    continue
            elif not _WHOLE.search(kind):
                continue
            elif not kind.endswith("gene"):
                parts_needed = False
            try:
                features = list(_features(kind, cells))
            except ValueError:
                raise InputError(
                    f"{path}, line {number}: the start and end are not whole numbers."
                ) from None
            found = found or bool(features)
            yield from features
    if not found:
        raise InputError(f"{path} holds no named genes, transcripts or exons.")
