"""The real command in a process of its own, and small inputs for it."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "tools" / "wrappers" / "test-data"
MRNA, MIRNA, PRIOR = (DATA / f"{n}.tsv" for n in ("gene_counts", "mirna_counts", "predictions"))
SEQUENCES, MOTIF = DATA / "sequences.fa", DATA / "motif.jaspar"
GROUPMIR = ["groupmir", "--mrna", MRNA, "--mirna", MIRNA, "--prior", PRIOR]
DISCOVER = ["discover", SEQUENCES, "--motifs", 2]
SCAN = ["scan", MOTIF, SEQUENCES]
#: Generous, so that a busy computer fails no test. The benchmarks hold the real times.
PATIENCE = 300

_PROGRAM = """
import os, signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # though the tests run in the background
{}
from motifmir.cli._main import run
run()
"""


@contextlib.contextmanager
def started(*arguments, first="", **options):
    """`motifmir ARGUMENTS...`, after the Python statements `first`."""
    command = [sys.executable, "-c", _PROGRAM.format(first), *map(str, arguments)]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process, patience=PATIENCE):
    """Its status, and what it said."""
    said = process.communicate(timeout=patience)[1]
    assert "Traceback" not in said, said
    return process.returncode, said


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def contents(path):
    if path.is_file():
        return path.read_bytes()
    return {entry.name: contents(entry) for entry in path.iterdir()}


def tables(folder):
    found = {path.name: path.read_text() for path in folder.glob("*.tsv")}
    assert len(found["trace.tsv"].splitlines()) > 10
    return found
