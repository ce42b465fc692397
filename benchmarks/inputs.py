"""Reading large tables against a bare `pandas.read_csv`, and `targets` against `str.find`.

All inputs are generated. Run as `python -m benchmarks.inputs [tables|targets]`.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import MOTIFMIR, time_call, time_process
from motifmir.cohort.load import load_cohort

GENES = [f"GENE{number}" for number in range(20_000)]
MIRNAS = [f"hsa-miR-{number}-5p" for number in range(2_600)]
SAMPLES = [f"S{number}" for number in range(500)]
TARGETSCAN_ROWS = 1_400_000
TAXA = {9606: "hsa", 9598: "ptr", 9544: "mml", 10090: "mmu", 10116: "rno"}
MIRNAS_SEARCHED = 20


def write_targetscan(path: Path, rng: np.random.Generator) -> None:
    """Context scores as in TargetScan's download: by gene, five species, a row for each site."""
    gene = np.sort(rng.integers(len(GENES), size=TARGETSCAN_ROWS))
    taxon = rng.integers(len(TAXA), size=TARGETSCAN_ROWS)
    names = np.array([[prefix + name[3:] for name in MIRNAS[:400]] for prefix in TAXA.values()])
    start = rng.integers(1, 5_000, TARGETSCAN_ROWS)
    score = -rng.exponential(0.2, TARGETSCAN_ROWS).round(3)
    percentile = rng.integers(100, size=TARGETSCAN_ROWS)
    columns = {
        "Gene ID": np.array([f"ENSG{n:011}.7" for n in range(len(GENES))])[gene],
        "Gene Symbol": np.array(GENES)[gene],
        "Transcript ID": np.array([f"ENST{n:011}.3" for n in range(len(GENES))])[gene],
        "Gene Tax ID": np.array(list(TAXA))[taxon],
        "miRNA": names[taxon, rng.integers(400, size=TARGETSCAN_ROWS)],
        "Site Type": rng.integers(1, 4, TARGETSCAN_ROWS),
        "UTR_start": start,
        "UTR end": start + 7,
        "context++ score": score,
        "context++ score percentile": percentile,
        "weighted context++ score": np.where(rng.random(TARGETSCAN_ROWS) < 0.01, np.nan, score),
        "weighted context++ score percentile": percentile,
    }
    pd.DataFrame(columns).to_csv(path, sep="\t", index=False, na_rep="NULL")


def write_tables(folder: Path) -> None:
    rng = np.random.default_rng(1)
    shape = len(GENES), len(SAMPLES)
    tables = {
        "logs.tsv": pd.DataFrame(rng.normal(8, 2, shape).round(3), GENES, SAMPLES),
        "long_logs.tsv": pd.DataFrame(rng.normal(8, 2, shape), GENES, SAMPLES),
        "counts.tsv": pd.DataFrame(rng.lognormal(5, 2, shape).astype(int), GENES, SAMPLES),
    }
    for name, table in tables.items():
        table.to_csv(folder / name, sep="\t")
    write_targetscan(folder / "targetscan.txt", rng)


def time_tables(folder: Path) -> None:
    """Each figure is all of `load_cohort`, with small frames for the other two inputs."""
    rng = np.random.default_rng(2)
    few = pd.DataFrame(rng.normal(size=(20, len(SAMPLES))), MIRNAS[:20], SAMPLES)
    pairs = pd.DataFrame({"mirna": MIRNAS[:20], "gene": GENES[:20]})
    mrna = pd.DataFrame(rng.normal(size=(len(GENES), 6)), GENES, SAMPLES[:6])
    mirna = pd.DataFrame(rng.normal(size=(400, 6)), MIRNAS[:400], SAMPLES[:6])
    loads = {
        "logs.tsv": lambda path: load_cohort(path, few, pairs),
        "long_logs.tsv": lambda path: load_cohort(path, few, pairs),
        "counts.tsv": lambda path: load_cohort(path, few, pairs),
        "targetscan.txt": lambda path: load_cohort(mrna, mirna, path),
    }
    for name, load in loads.items():
        path = folder / name
        ours = time_call(partial(load, path))
        bare = time_call(partial(pd.read_csv, path, sep="\t"))
        print(
            f"{name}, {path.stat().st_size / 1e6:.0f} MB: load_cohort {ours:.2f} s, "
            f"read_csv {bare:.2f} s, ratio {ours / bare:.2f}"
        )


def count_with_find(mirnas: list[str], utrs: list[str]) -> int:
    """The least that a loop must do: find each 6mer match. It types, scores and writes nothing."""
    count = 0
    for mirna in mirnas:
        match = mirna[1:7].translate(str.maketrans("ACGT", "TGCA"))[::-1]
        for utr in utrs:
            at = utr.find(match)
            while at >= 0:
                count += 1
                at = utr.find(match, at + 1)
    return count


def time_targets(folder: Path) -> None:
    rng = np.random.default_rng(3)
    letters = np.frombuffer(b"ACGT", dtype=np.uint8)

    def write(name: str, names: list[str], lengths: list[int]) -> list[str]:
        bases = [letters[rng.integers(4, size=length)].tobytes().decode() for length in lengths]
        (folder / name).write_text("".join(map(">{}\n{}\n".format, names, bases)))
        return bases

    mirnas = write("mirnas.fa", MIRNAS, [22] * len(MIRNAS))
    utrs = write("utrs.fa", GENES, rng.lognormal(6.9, 0.9, len(GENES)).astype(int).tolist())
    prior = folder / "prior.tsv"
    inputs = "--mirnas", folder / "mirnas.fa", "--utrs", folder / "utrs.fa"
    cost = time_process([MOTIFMIR, "targets", *inputs, "-o", prior, "--overwrite"], repeats=3)
    began = time.perf_counter()
    count_with_find(mirnas[:MIRNAS_SEARCHED], utrs)
    loop = (time.perf_counter() - began) * len(mirnas) / MIRNAS_SEARCHED
    pairs = prior.read_bytes().count(b"\n") - 1
    print(f"targets: {sum(map(len, utrs)):,} bases, {pairs:,} pairs written, {cost}")
    print(f"str.find, scaled from {MIRNAS_SEARCHED} miRNAs: {loop:.0f} s, {loop / cost.wall:.0f}x")


def main(parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        if "targets" in parts:
            time_targets(Path(name))
        if "tables" in parts:
            write_tables(Path(name))
            time_tables(Path(name))


if __name__ == "__main__":
    main(sys.argv[1:] or ["targets", "tables"])
