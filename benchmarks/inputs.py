"""Reading large generated tables, against `pandas.read_csv`: `python -m benchmarks.inputs`."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import time_call
from motifmir.cohort.load import load_cohort

GENES = [f"GENE{number}" for number in range(20_000)]
MIRNAS = [f"hsa-miR-{number}-5p" for number in range(2_600)]
SAMPLES = [f"S{number}" for number in range(500)]
TARGETSCAN_ROWS = 1_400_000
TAXA = {9606: "hsa", 9598: "ptr", 9544: "mml", 10090: "mmu", 10116: "rno"}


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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_tables(Path(scratch))
        time_tables(Path(scratch))
