"""Where `discover` ranks the known motif, and how far its site probabilities can be trusted.

python -m benchmarks.motifs_accuracy [chip100] [chip1000] [chip] [others] [planted] [fresh]
"""

import csv
import itertools
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.timing import SHARED
from motifmir.motifs.discovery import discover
from motifmir.motifs.result import MotifResult
from motifmir.motifs.settings import MotifSettings, Planting
from motifmir.motifs.simulate import simulate_motifs

DATA = SHARED / "data/motifs"
MEASURE = runpy.run_path(str(SHARED / "score_motifs.py"))
#: The designs of the shared planted sets.
DESIGNS = (
    Planting(50, 500, 12, 0.8, 1),
    Planting(50, 500, 12, 0.75, 1),
    Planting(50, 500, 20, 0.65, 1),
    Planting(500, 200, 10, 0.8, 0.3),
    Planting(500, 200, 20, 0.6, 0.3),
)

Truth = dict[str, int]  # each carrier's name, and its site's start from 1
Run = tuple[str, MotifResult, list[np.ndarray], Truth]


def run_files(paths: list[Path]) -> Iterator[Run]:
    for path in paths:
        name = path.name.split(".")[0]
        known = MEASURE["read_matrices"](path.with_name(f"{name.split('_r1')[0]}.ref.meme"))
        truth = {}
        if path.parent.name == "planted":
            with path.with_name(f"{name}.sites.tsv").open() as stream:
                truth = {r["seq"]: int(r["start1"]) for r in csv.DictReader(stream, delimiter="\t")}
        settings = MotifSettings(strands="forward" if path.parent.name == "clip" else None)
        yield name, discover(path, settings=settings), known, truth


def run_fresh() -> Iterator[Run]:
    for seed, design in enumerate(DESIGNS * 6, 100):
        planted = simulate_motifs(design, seed)
        truth = dict(zip(planted.sites["sequence"], planted.sites["start"], strict=True))
        yield f"seed {seed}", discover(planted.sequences), [planted.motif.probabilities], truth


def runs_of(group: str) -> Iterator[Run]:
    if group == "fresh":
        return run_fresh()
    patterns = {
        "chip100": ["chip/*_r100.fa.gz"],
        "chip1000": ["chip/*_r1000.fa.gz"],
        "chip": ["chip/*[!0].fa.gz"],
        "others": ["classic/*0.fa", "clip/*.fa.gz"],
        "planted": ["planted/*.fa.gz"],
    }[group]
    return run_files([path for pattern in patterns for path in sorted(DATA.glob(pattern))])


def report(group: str) -> None:
    total = first = significant = confident = right = 0
    likeness = 0.0
    for name, result, known, truth in runs_of(group):
        matrices = [motif.matrix.probabilities for motif in result.motifs]
        scores = [max(MEASURE["similarity"](found, each) for each in known) for found in matrices]
        best, is_first = result.motifs[0], scores[0] >= MEASURE["MATCH"]
        total, first = total + 1, first + is_first
        significant += is_first and best.significant
        pairs = itertools.permutations(matrices, 2)
        likeness = max([likeness, *(MEASURE["similarity"](*pair) for pair in pairs)])
        for motif in result.motifs if truth else []:
            for sequence, start, _, probability in zip(*motif.sites, strict=True):
                if probability >= 0.9:
                    planted = truth.get(result.sequences.names[sequence], -1000) - 1
                    ends = start + motif.matrix.width, planted + len(known[0])
                    confident += 1
                    right += min(ends) - max(start, planted) >= len(known[0]) / 2
        cells = (
            f"{s:.2f}{'*' * m.significant}" for s, m in zip(scores, result.motifs, strict=True)
        )
        print(name, *cells, "agree" if best.agreement.agree else "disagree", sep="\t", flush=True)
    print(f"{group}: first in {first} of {total}, and significant (*) in {significant}")
    print(f"{group}: the two most alike motifs of any run score {likeness:.2f}")
    if confident:
        print(f"{group}: {right} of {confident} sites at probability 0.9 or more are planted ones")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or ["chip100", "chip1000", "chip", "others", "planted", "fresh"]:
        report(chosen)
