"""`scan` against FIMO and memelite on 50 Mb and 20 motifs: the same sites, and the time taken.

python -m benchmarks.answers_scan FOLDER [ours] [memelite] [fimo] [compare]   (fimo on the PATH)
"""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import MOTIFMIR, time_process
from motifmir.formats.motif_writers import meme_text
from motifmir.matching.library import jaspar

BACKGROUND = np.array([0.295, 0.205, 0.205, 0.295])
CHROMOSOMES, LENGTH, MOTIFS, THRESHOLD = 10, 5_000_000, 20, 1e-4
MEMELITE = """
import sys, pandas, memelite
hits = memelite.fimo(sys.argv[1], sys.argv[2], threshold=1e-4)
if sys.argv[3:]:
    pandas.concat(hits).to_csv(sys.argv[3], sep="\\t", index=False)
"""


def prepare(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rng, library = np.random.default_rng(1), jaspar()
    chosen = [replace(library[at], sites=100) for at in rng.choice(len(library), MOTIFS, False)]
    (folder / "motifs.meme").write_text(meme_text(chosen, "dna", BACKGROUND, True))
    for number in range(CHROMOSOMES):
        lines = rng.choice(np.frombuffer(b"ACGT", np.uint8), (LENGTH // 50, 51), p=BACKGROUND)
        lines[1000:1200], lines[:, -1] = ord("N"), ord("\n")
        (folder / f"chr{number}.fa").write_bytes(b">chr%d\n" % number + lines.tobytes())
    parts = ((folder / f"chr{number}.fa").read_bytes() for number in range(CHROMOSOMES))
    (folder / "genome.fa").write_bytes(b"".join(parts))


def run_fimo(folder: Path, number: int) -> None:
    """One chromosome, in FIMO's fastest mode, which gives no q-values."""
    line = 'fimo --text --verbosity 1 --bfile --motif-- "$1" "$2" > "$3"'
    files = "motifs.meme", f"chr{number}.fa", f"fimo{number}.tsv"
    cost = time_process(["sh", "-c", line, "sh", *(folder / name for name in files)])
    (folder / f"fimo{number}.time").write_text(f"{cost.wall} {cost.cpu}")


def compare(folder: Path) -> None:
    wall, cpu = sum(np.loadtxt(folder / f"fimo{n}.time") for n in range(CHROMOSOMES))
    print(f"FIMO: {wall:.1f} s wall, {cpu:.1f} s CPU")
    theirs = pd.concat(pd.read_table(folder / f"fimo{n}.tsv") for n in range(CHROMOSOMES))
    theirs = theirs.rename(columns={"motif_id": "motif", "sequence_name": "sequence"})
    # A looser threshold shows what p-value we give the sites that only FIMO reports.
    command = [MOTIFMIR, "scan", folder / "motifs.meme", folder / "genome.fa", "--overwrite"]
    subprocess.run([*command, "-o", folder / "loose.tsv", "--max-pvalue", "2e-4"], check=True)
    keys = ["motif", "sequence", "start", "strand"]
    both = pd.read_table(folder / "loose.tsv").merge(theirs, "outer", keys)
    ours, fimo = both["pvalue"] <= THRESHOLD, both["p-value"].notna()
    print(f"shared {(ours & fimo).sum():,}; only ours {(ours & ~fimo).sum():,}; ", end="")
    print(f"only FIMO's {(fimo & ~ours).sum():,}")
    differing = both["pvalue"][ours != fimo].fillna(1)
    print(f"our p-values of those that differ: {differing.min():.3g} to {differing.max():.3g}")
    ratio = (both["pvalue"] / both["p-value"])[ours & fimo]
    print("our p-value over FIMO's:", ratio.quantile([0.01, 0.5, 0.99]).round(3).to_dict())


def main(folder: Path, steps: list[str]) -> None:
    motifs, genome = folder / "motifs.meme", folder / "genome.fa"
    if not genome.exists():
        prepare(folder)
    if "ours" in steps:
        command = [MOTIFMIR, "scan", motifs, genome, "-o", folder / "ours.tsv", "--overwrite"]
        print("scan:", time_process(command, 5))
        print("scan, one thread:", time_process([*command, "--threads", 1], 3))
    if "memelite" in steps:  # the median of three leaves out a first run that compiles
        peer = [sys.executable, "-c", MEMELITE, motifs, genome, folder / "memelite.tsv"]
        print("memelite:", time_process(peer, 3))
        print("memelite, writing nothing:", time_process(peer[:-1]))
    for number in range(CHROMOSOMES) if "fimo" in steps else ():
        run_fimo(folder, number)
    if "compare" in steps:
        compare(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["ours", "memelite", "fimo", "compare"])
