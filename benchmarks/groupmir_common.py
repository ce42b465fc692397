"""Data and measures that the GroupMiR benchmarks share."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from benchmarks.timing import SHARED
from motifmir.cohort.load import load_cohort
from motifmir.cohort.records import Cohort
from motifmir.groupmir.numerics import Floats
from motifmir.groupmir.result import GroupMirResult
from motifmir.groupmir.settings import Design

COHORTS = SHARED / "data" / "mirna"
LUNG_SIZE = Design(genes=1498, mirnas=219, samples=6, groups=8, density=0.02, noise=0.05)
TOP = 500
Pairs = set[tuple[str, str]]


def load_real(name: str) -> tuple[Cohort, Pairs]:
    """A public cohort, and the validated pairs to score it by."""
    folder = COHORTS / name
    cohort = load_cohort(*(folder / f"{table}.tsv.gz" for table in ("mrna", "mirna", "prior")))
    validated = pd.read_csv(folder / "validated.tsv.gz", sep="\t", keep_default_na=False)
    return cohort, set(zip(validated["mirna"], validated["gene"], strict=True))


def validated_flags(cohort: Cohort, validated: Pairs) -> Floats:
    pairs = zip(cohort.pair_mirna, cohort.pair_gene, strict=True)
    return np.array([(cohort.mirnas[j], cohort.genes[i]) in validated for j, i in pairs], float)


def top_total(values: Floats, scores: Floats) -> float:
    """The sum of the top candidates' values, with ties at the cut shared out."""
    cut = np.sort(scores)[-TOP]
    return values[scores > cut].sum() + values[scores == cut].mean() * (TOP - (scores > cut).sum())


def shuffled(cohort: Cohort, seed: int) -> Cohort:
    """With the miRNA table's sample labels permuted."""
    order = np.random.default_rng(seed).permutation(len(cohort.samples))
    return replace(cohort, mirna=cohort.mirna[:, order])


def call_scores(truth: NDArray[np.bool_], called: NDArray[np.bool_]) -> dict[str, float]:
    hits = int((truth & called).sum())
    return {
        "precision": hits / max(called.sum(), 1),
        "recall": hits / truth.sum(),
        "accuracy": float((truth == called).mean()),
        "f1": 2 * hits / (truth.sum() + called.sum()),
    }


def edge_scores(truth: NDArray[np.bool_], result: GroupMirResult) -> dict[str, float]:
    """Of the edges at probability 0.5; `truth` is genes × miRNAs."""
    edges, called = result.edge_estimates, np.zeros_like(truth)
    called[edges.gene, edges.mirna] = edges.probability >= 0.5
    return call_scores(truth, called)
