import gzip
import os
import subprocess
import sys
import threading

import pytest

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats import fasta, files, table_sources, text_table
from motifmir.sequences.load import load_sequences
from tests.inputs.making import GENES, MRNA, assert_clean, grid, load, save, text, workbook, zipped

CAPPED = """
import resource, sys
from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.motif_files import read_motifs
from motifmir.formats.table_sources import open_table
from motifmir.sequences.load import load_sequences
from motifmir.sequences.settings import SequenceSettings
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
bomb, peaks = sys.argv[1:]
for read in (
    lambda: load_sequences(bomb, Account()),
    lambda: load_sequences(peaks, Account(), SequenceSettings(genome=bomb)),
    lambda: open_table(bomb, Account(), "mrna"),
    lambda: read_motifs(bomb),
):
    try:
        read()
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("gigabytes", [2, 20])
def test_a_small_gzip_that_expands_hugely_is_refused_under_a_memory_cap(tmp_path, gigabytes):
    member = gzip.compress(b"A" * 10**7)
    bomb = save(tmp_path / "bomb.gz", gzip.compress(b">chr1\n") + member * 100 * gigabytes)
    command = [sys.executable, "-c", CAPPED, bomb, save(tmp_path / "p.bed", "chr1\t1\t9\n")]
    said = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert said.count(b"is too large") == 4


def test_a_large_compressed_file_within_the_limits_is_read_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "SMALL_FILE", 20)
    monkeypatch.setattr(files, "_CHUNK", 16)
    content = text(grid(GENES, MRNA)).encode() * 2
    assert files.read_bytes(save(tmp_path / "a", gzip.compress(content)), 1000) == content


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_BYTES", 100), ("MAX_ROWS", 5), ("MAX_COLUMNS", 4), ("MAX_CELLS", 30)]
)
def test_tables_past_a_limit_are_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(table_sources if limit == "MAX_BYTES" else text_table, limit, value)
    with pytest.raises(InputError, match=r"mrna\.dat is too large: the limit"):
        load(tmp_path)


def test_too_many_sequences_are_refused(monkeypatch):
    monkeypatch.setattr(fasta, "MAX_RECORDS", 2)
    with pytest.raises(InputError, match="limit is 2 sequences"):
        load_sequences(dict.fromkeys("abc", "ACGT"), Account())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (workbook(grid(GENES, MRNA), extent="A1:XFD1048576"), "too large"),
        (zipped({"a": "1", "b": "2"}), "archive of 2 files"),
    ],
)
def test_unfit_archives_are_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.fa", tmp_path):
        with pytest.raises(InputError, match=f"Cannot read .*{path.name}"):
            load_sequences(path, Account())


def test_a_pipe_is_read_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    content = gzip.compress(b"S1\tS1\nS2\tS2\nS3\tS3\nS4\tS4\nS10\tS10\n")
    threading.Thread(target=pipe.write_bytes, args=[content], daemon=True).start()
    assert_clean(load(tmp_path, samples=pipe))
