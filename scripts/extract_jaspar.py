"""Make the bundled JASPAR CORE extract from the database that pyjaspar ships.

pip install --no-deps --target /tmp/pyjaspar pyjaspar==4.0.0
python scripts/extract_jaspar.py /tmp/pyjaspar/pyjaspar/data/JASPAR2026.sqlite
"""

import contextlib
import sqlite3
import sys
from pathlib import Path

import numpy as np

from motifmir.matching.library import JASPAR_FILE

# With max(), SQLite takes the other columns from the row that holds the maximum.
NEWEST = """SELECT ID, BASE_ID, max(VERSION), NAME FROM MATRIX
            WHERE COLLECTION = 'CORE' GROUP BY BASE_ID ORDER BY BASE_ID"""
COUNTS = "SELECT val FROM MATRIX_DATA WHERE ID = ? ORDER BY col, row"
TAGGED = "SELECT ID, VAL FROM MATRIX_ANNOTATION WHERE TAG = ? AND VAL != '' ORDER BY LOCAL_ID"


def annotations(database: sqlite3.Connection, tag: str, keys: list[int]) -> list[str]:
    """Each matrix's values of `tag`. A dimer may have two, joined as JASPAR joins its names."""
    values: dict[int, dict[str, None]] = {}
    for key, value in database.execute(TAGGED, [tag]):
        values.setdefault(key, {})[value.strip()] = None
    return ["::".join(values.get(key, ())) for key in keys]


def extract(source: Path) -> None:
    uri = f"{source.resolve().as_uri()}?mode=ro"
    with contextlib.closing(sqlite3.connect(uri, uri=True)) as database:
        matrices = database.execute(NEWEST).fetchall()
        keys = [key for key, *_ in matrices]
        counts = [np.reshape(database.execute(COUNTS, [key]).fetchall(), (-1, 4)) for key in keys]
        labels = zip(
            (f"{base}.{version}" for _, base, version, _ in matrices),
            (name.strip() for *_, name in matrices),
            *(annotations(database, tag, keys) for tag in ("family", "class", "tax_group")),
            strict=True,
        )
    rows = (
        "\t".join([key, name, family or kind, taxon]) for key, name, family, kind, taxon in labels
    )
    np.savez_compressed(
        JASPAR_FILE,
        counts=np.concatenate(counts).astype(np.float32),
        widths=np.array([len(each) for each in counts], np.uint8),
        labels=np.frombuffer("\n".join(rows).encode(), np.uint8),
    )
    print(f"{len(keys):,} matrices, {JASPAR_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    extract(Path(sys.argv[1]))
