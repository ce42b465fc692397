"""Reading a motif file of any of the common formats, told apart by content."""

import os
from dataclasses import replace
from pathlib import Path

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.count_matrices import TRANSFAC_MATRIX, parse_headed_matrices, parse_transfac
from motifmir.formats.files import MEGABYTE, examples, read_utf8
from motifmir.formats.meme import MOTIF_LINE, parse_meme_text, parse_meme_xml
from motifmir.motifs.matrix import MotifMatrix
from motifmir.unique_names import UniqueNames

MAX_BYTES = 500 * MEGABYTE


def parse_motifs(data: bytes, name: str) -> list[MotifMatrix]:
    """The motifs of a file given as UTF-8, with their IDs as written. There may be none."""
    text = data.decode()
    if text.lstrip().startswith("<"):
        if "<html" in text[:1000].lower():
            raise InputError(f"{name} is a web page; give the motifs as text or XML.")
        return parse_meme_xml(data, name)
    if MOTIF_LINE.search(text):
        return parse_meme_text(text + "\n", name)
    if "MEME version" in text:
        return []
    if TRANSFAC_MATRIX.search(text):
        return parse_transfac(text, name)
    return parse_headed_matrices(text, name)


def read_motifs(
    source: str | os.PathLike[str], account: Account | None = None, role: str = "motifs"
) -> list[MotifMatrix]:
    """Read MEME text or XML, JASPAR, TRANSFAC or HOMER.

    IDs are made unique. They may hold any character, so they must never be used as paths.
    """
    path, account = Path(source), account or Account()
    motifs = parse_motifs(read_utf8(path, MAX_BYTES), str(path))
    if not motifs:
        raise InputError(f"{path} holds no motifs.")
    account.add_file(role, path)
    account.count(role, "motifs read", len(motifs))
    written = [motif.id or f"motif_{number}" for number, motif in enumerate(motifs, 1)]
    unique = list(map(UniqueNames(frozenset(written)).take, written))
    if repeats := [old for old, new in zip(written, unique, strict=True) if old != new]:
        account.warn(
            f"{path} repeats some motif IDs ({examples(repeats)}); _2 and so on are added."
        )
    return [replace(motif, id=identity) for motif, identity in zip(motifs, unique, strict=True)]
