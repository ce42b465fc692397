"""`match`: agreement with Tomtom, speed, false matches, and the names given to ChIP motifs.

python -m benchmarks.answers_match FOLDER [tomtom] [agreement] [speed] [nulls] [chip]
(tomtom on the PATH)
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import MOTIFMIR, SHARED, time_process
from motifmir.formats.motif_writers import meme_text
from motifmir.matching.library import jaspar
from motifmir.matching.matches import NAMING_EVALUE
from motifmir.matching.table import match
from motifmir.motifs.discovery import discover
from motifmir.motifs.matrix import MotifMatrix

QUERIES = 100
#: Sites that each query is estimated from, and the share of them that are random.
NOISE = {"mild": (50, 0.1), "heavy": (15, 0.25)}


def noisy_queries(sites: int, random_share: float, seed: int) -> list[MotifMatrix]:
    """JASPAR motifs, trimmed or padded by up to two columns an end, on a random strand."""
    rng, library, queries = np.random.default_rng(seed), jaspar(), []
    for number, at in enumerate(rng.choice(len(library), QUERIES, replace=False)):
        padded = np.pad(library[at].probabilities, ((2, 2), (0, 0)), constant_values=0.25)
        left, right = rng.integers(0, 5 if len(padded) >= 14 else 3, 2)
        rows = (1 - random_share) * padded[left : len(padded) - right] + random_share / 4
        rows = rng.multinomial(sites, rows / rows.sum(axis=1, keepdims=True)) / sites
        rows = rows[::-1, ::-1] if rng.random() < 0.5 else rows
        queries.append(MotifMatrix(f"q{number}", rows, name=library.ids[at], sites=sites))
    return queries


def run_tomtom(folder: Path, noise: str, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    library = jaspar()
    targets = [replace(library[at], sites=1000) for at in range(len(library))]
    for name, motifs in (("jaspar", targets), (noise, noisy_queries(*NOISE[noise], seed))):
        (folder / f"{name}.meme").write_text(meme_text(motifs, "dna", [0.25] * 4, True))
    line = 'tomtom -text -verbosity 1 -no-ssc -evalue -thresh 10 "$1" "$2" > "$3"'
    files = (folder / name for name in (f"{noise}.meme", "jaspar.meme", f"{noise}.tomtom"))
    print(f"Tomtom, {noise} noise:", time_process(["sh", "-c", line, "sh", *files]))


def agreement(folder: Path, noise: str) -> None:
    theirs = pd.read_table(folder / f"{noise}.tomtom", comment="#")
    theirs = theirs.sort_values("p-value", kind="stable").groupby("Query_ID")
    ours = match(folder / f"{noise}.meme", folder / "jaspar.meme").groupby("motif").head(1)
    for depth in (1, 3):
        keys = {"left_on": ["motif", "target"], "right_on": ["Query_ID", "Target_ID"]}
        both = ours.merge(theirs.head(depth), **keys)
        print(f"{noise} noise: our best is in Tomtom's top {depth} for {len(both)} of {QUERIES}")
    placed = (both["strand"] == both["Orientation"]) & (both["offset"] == both["Optimal_offset"])
    print(f"  {placed.sum()} of them with the same offset and strand")


def unrelated_queries(kind: str, count: int, rng: np.random.Generator) -> list[MotifMatrix]:
    def rows() -> np.ndarray:
        if kind == "JASPAR, letters shuffled in each column":
            return rng.permuted(jaspar()[rng.integers(len(jaspar()))].probabilities, axis=1)
        if kind == "sharp, 6 to 14 wide":
            return rng.dirichlet([0.2] * 4, rng.integers(6, 15))
        return rng.dirichlet([rng.uniform(0.7, 3)] * 4, rng.integers(20, 31))

    return [MotifMatrix(f"q{number}", rows()) for number in range(count)]


def nulls(count: int = 300) -> None:
    rng = np.random.default_rng(1)
    kinds = "JASPAR, letters shuffled in each column", "sharp, 6 to 14 wide", "soft, 20 to 30 wide"
    for kind in kinds:
        best = match(unrelated_queries(kind, count, rng)).groupby("motif")["evalue"].min()
        shares = {e: round(float((best <= e).sum()) / count, 3) for e in (0.5, NAMING_EVALUE, 0.01)}
        print(f"{kind}: share with a match at each E-value: {shares}")


def chip() -> None:
    for path in sorted((SHARED / "data/motifs/chip").glob("*_r1000.fa.gz")):
        motifs = discover(path).motifs
        names = [
            f"{m.match.target.name} ({m.match.family}, E {m.match.evalue:.1g})" if m.match else "-"
            for m in motifs
        ]
        names = [f"{m.matrix.consensus} {name}" for m, name in zip(motifs, names, strict=True)]
        print(path.name.split("_")[0], *names, sep="\t", flush=True)


def main(folder: Path, steps: list[str]) -> None:
    for seed, noise in enumerate(NOISE, 10):
        if "tomtom" in steps:
            run_tomtom(folder, noise, seed)
        if "agreement" in steps:
            agreement(folder, noise)
    if "speed" in steps:
        command = [
            MOTIFMIR,
            "match",
            folder / "mild.meme",
            "-o",
            folder / "ours.tsv",
            "--overwrite",
        ]
        print("match, bundled:", time_process(command, 5))
        print("match, file:", time_process([*command, "--against", folder / "jaspar.meme"], 5))
    if "nulls" in steps:
        nulls()
    if "chip" in steps:
        chip()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["tomtom", "agreement", "speed", "nulls", "chip"])
