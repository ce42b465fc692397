"""The programs that ours are timed against, each run in the folder of a generated input."""

import importlib.util
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.timing import LONG_SECONDS, Cost, time_process

_MEMELITE = "import memelite; hits = memelite.fimo('motifs.meme', 'input.fa', threshold=1e-4)"
_SAVE_HITS = "; import pandas; pandas.concat(hits).to_csv('hits.tsv', sep='\\t', index=False)"
_MIRNAS_SEARCHED = 20


class Peer(NamedTuple):
    name: str
    measure: Callable[[Path], Cost]
    installed: bool
    slow: bool = False


def _meme_suite(name: str, line: str) -> Peer:
    """It leaves what it prints in PROGRAM.out."""
    command = shlex.split(line)
    run = partial(time_process, command, output=f"{command[0]}.out")

    def measure(folder: Path) -> Cost:
        first = run(1, folder)
        return first if first.wall > LONG_SECONDS else run(3, folder)

    return Peer(name, measure, shutil.which(command[0]) is not None, slow=True)


def _memelite(name: str, code: str) -> Peer:
    # The median of three leaves out a first run that compiles.
    measure = partial(time_process, [sys.executable, "-c", code], 3)
    return Peer(name, measure, importlib.util.find_spec("memelite") is not None)


def _find_loop(folder: Path) -> Cost:
    """The least that a loop must do: find each 6mer match. Timed on a few miRNAs, and scaled."""
    mirnas, utrs = ((folder / name).read_text().split()[1::2] for name in ("mirnas.fa", "utrs.fa"))
    began = time.perf_counter()
    for mirna in mirnas[:_MIRNAS_SEARCHED]:
        match = mirna[1:7].translate(str.maketrans("ACGT", "TGCA"))[::-1]
        for utr in utrs:
            at = utr.find(match)
            while at >= 0:
                at = utr.find(match, at + 1)
    seconds = (time.perf_counter() - began) * len(mirnas) / _MIRNAS_SEARCHED
    return Cost(seconds, seconds, 0)


_STREME = "streme --p input.fa --nmotifs 3 --text --verbosity 1"
MEME = _meme_suite("MEME", "meme input.fa -dna -revcomp -mod zoops -nmotifs 3 -text -nostatus")
STREME = _meme_suite("STREME", f"{_STREME} --dna")
STREME_CONTROL = _meme_suite("STREME", f"{_STREME} --dna --n control.fa")
STREME_PROTEIN = _meme_suite("STREME", f"{_STREME} --protein")
# FIMO's fastest mode, which gives no q-values.
FIMO = _meme_suite("FIMO", "fimo --text --verbosity 1 --bfile --motif-- motifs.meme input.fa")
TOMTOM = _meme_suite(
    "Tomtom", "tomtom -text -verbosity 1 -no-ssc -evalue -thresh 10 queries.meme jaspar.meme"
)
MEMELITE = _memelite("memelite", _MEMELITE + _SAVE_HITS)
MEMELITE_UNSAVED = _memelite("memelite, writing nothing", _MEMELITE)
FIND_LOOP = Peer("`str.find` loop", _find_loop, installed=True)
