"""`match`: agreement with Tomtom, false matches, and the names given to ChIP motifs.

python -m benchmarks.answers_match [agreement] [nulls] [chip]   (tomtom on PATH)
"""

import sys
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import generate
from benchmarks.cases import CASES
from benchmarks.peers import TOMTOM
from benchmarks.timing import SHARED
from motifmir.matching.library import jaspar
from motifmir.matching.matches import NAMING_EVALUE
from motifmir.matching.table import match
from motifmir.motifs.discovery import discover
from motifmir.motifs.matrix import MotifMatrix

QUERIES = 100
_NOISIER = partial(generate.queries, sites=15, random_share=0.25)


def agreement() -> None:
    for noise, case in (
        ("mild", CASES["match"]),
        ("heavy", CASES["match"]._replace(generate=_NOISIER)),
    ):
        folder = case.folder(QUERIES)
        if not (folder / "tomtom.out").exists():  # the speed benchmark leaves one
            TOMTOM.measure(folder)
        theirs = pd.read_table(folder / "tomtom.out", comment="#")
        theirs = theirs.sort_values("p-value", kind="stable").groupby("Query_ID")
        ours = match(folder / "queries.meme", folder / "jaspar.meme").groupby("motif").head(1)
        for depth in (1, 3):
            keys = {"left_on": ["motif", "target"], "right_on": ["Query_ID", "Target_ID"]}
            both = ours.merge(theirs.head(depth), **keys)
            print(
                f"{noise} noise: our best is in Tomtom's top {depth} for {len(both)} of {QUERIES}"
            )
        placed = (both["strand"] == both["Orientation"]) & (
            both["offset"] == both["Optimal_offset"]
        )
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


if __name__ == "__main__":
    steps = {"agreement": agreement, "nulls": nulls, "chip": chip}
    for name in sys.argv[1:] or steps:
        steps[name]()
