"""`motifmir discover` as a whole process, beside MEME and STREME where they are on PATH.

python -m benchmarks.motifs_speed [PEAKS...]
"""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import MOTIFMIR, SHARED, time_process
from motifmir.account import Account
from motifmir.sequences.load import load_sequences

PEERS = {
    "meme": (100, "meme {} -dna -revcomp -mod zoops -nmotifs 3 -text -nostatus"),
    "streme": (10_000, "streme --p {} --dna --nmotifs 3 --text --verbosity 1"),
}


def write_peaks(path: Path, count: int) -> None:
    """Random FOXA1 peaks of 101 bases; beyond its 43,114, those of three more factors as well."""
    factors = ["FOXA1"] + ["ZNF143", "YY1", "SP1"] * (count > 43_114)
    files = (SHARED / f"data/motifs/chip/{factor}.fa.gz" for factor in factors)
    peaks = [peak for file in files for peak in load_sequences(file, Account()).letters]
    chosen = random.Random(0).sample(peaks, count)
    path.write_bytes(b"".join(b">peak%d\n%s\n" % entry for entry in enumerate(chosen)))


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fasta = Path(scratch) / "peaks.fa"
        for size in sizes:
            write_peaks(fasta, size)
            command = [MOTIFMIR, "discover", fasta, "-o", Path(scratch) / "out", "--overwrite"]
            ours = time_process(command, repeats=3 if size > 10_000 else 5)
            print(f"{size:,} peaks: motifmir {ours}", flush=True)
            for name, (most, line) in PEERS.items():
                if size <= most and shutil.which(name):
                    theirs = time_process([word.format(fasta) for word in line.split()])
                    print(f"  {name} {theirs} ({theirs.wall / ours.wall:.1f}x)", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 1000, 10_000, 100_000])
