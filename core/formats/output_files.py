"""Results that are a single file, compressed as their name says."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

from motifmir.errors import require
from motifmir.formats.folder import result_file

_COMPRESSIONS = {".gz": "gz", ".bz2": "bz2", ".xz": "xz", ".zst": "zst"}
#: Programs go by these endings, and would fail on what we write.
_OTHER_FORMATS = (".csv", ".xls", ".xlsx", ".ods", ".zip", ".bgz", ".2bit", ".bb", ".bigbed")


def content_ending(path: Path) -> str:
    """The ending that names a file's format: .bed for both sites.bed and sites.BED.gz."""
    unpacked = path.with_suffix("") if path.suffix.lower() in _COMPRESSIONS else path
    return unpacked.suffix.lower()


@contextlib.contextmanager
def output_stream(target: Path, overwrite: bool) -> Iterator[BinaryIO]:
    """Yield a stream to write, which on success becomes `target`; for -, standard output."""
    if str(target) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    ending = content_ending(target)
    require(
        ending not in _OTHER_FORMATS,
        f"{target}: motifmir does not write {ending} files. Its tables are tab-separated (.tsv), "
        "which spreadsheets open, and .gz at the end of a name compresses the file.",
    )
    compression = _COMPRESSIONS.get(target.suffix.lower())
    with (
        result_file(target, overwrite) as partial,
        xopen(partial, "wb", threads=0, format=compression) as stream,
    ):
        yield stream
