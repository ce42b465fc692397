"""Enrichment on brca191: GroupMiR's groups against K-means, GenMiR++ and random target sets.

python -m benchmarks.answers_enrich
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.stats import hypergeom, zscore
from sklearn.cluster import KMeans

from benchmarks.groupmir_baselines import genmir
from benchmarks.groupmir_common import load_real
from benchmarks.timing import SHARED
from motifmir.cohort.records import Cohort
from motifmir.enrichment.groups import core_members, gene_lists, universe_of
from motifmir.enrichment.terms import TermTests
from motifmir.formats.gene_sets import read_gene_sets
from motifmir.groupmir.result import CONFIDENT
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import GroupMirSettings
from motifmir.mcmc.settings import Sampling

Lists = Mapping[str, Sequence[str]]

DATA = SHARED / "data/mirna"
RANDOM_LISTS = 1000


def kmeans_lists(cohort: Cohort, genes: Sequence[str], clusters: int) -> Lists:
    rows = zscore(cohort.mrna[[cohort.genes.index(gene) for gene in genes]], axis=1)
    labels = KMeans(clusters, n_init=10, random_state=0).fit_predict(rows)
    return {f"cluster {n}": np.array(genes)[labels == n].tolist() for n in range(clusters)}


def genmir_lists(cohort: Cohort, sizes: Sequence[int]) -> dict[str, Lists]:
    """Its targets by miRNA: at the paper's threshold, and in as many lists as ours, as large."""
    probability = genmir(cohort, standardise=True)
    best = np.argsort(-probability, kind="stable")
    confident: dict[str, list[str]] = {}
    ranked: dict[str, list[str]] = {}
    for pair in best:
        mirna, gene = cohort.mirnas[cohort.pair_mirna[pair]], cohort.genes[cohort.pair_gene[pair]]
        ranked.setdefault(mirna, []).append(gene)
        if probability[pair] >= CONFIDENT:
            confident.setdefault(mirna, []).append(gene)
    counts = np.bincount(cohort.pair_mirna[best[: sum(sizes)]])
    leaders = [cohort.mirnas[at] for at in np.argsort(-counts, kind="stable")]
    pairs = zip(leaders, sorted(sizes, reverse=True), strict=False)
    return {
        "GenMiR++ at 0.9": confident,
        "GenMiR++, matched in size": {mirna: ranked[mirna][:size] for mirna, size in pairs},
    }


def report(method: str, lists: Lists, tests: TermTests) -> None:
    table = tests.table(lists)
    hits = table[table["bonferroni"] <= 0.05]
    sizes = list(map(len, lists.values())) or [0]
    print(
        f"  {method}: {len(lists)} lists of median size {np.median(sizes):.0f}; "
        f"{hits['group'].nunique()} enriched, {len(hits)} terms"
    )
    for row in table.groupby("group").head(1).head(3).itertuples():
        print(f"    {row.group}: {row.name}, Bonferroni {row.bonferroni:.2g}")


def calibration(tests: TermTests, sizes: Sequence[int]) -> None:
    rng = np.random.default_rng(1)
    draws = (rng.choice(tests.universe, rng.choice(sizes), False) for _ in range(RANDOM_LISTS))
    hits, worst = np.zeros(2), 0.0
    for number, genes in enumerate(draws):
        table = tests.table({"random": genes.tolist()})
        hits += (table[["bonferroni", "fdr"]] <= 0.05).any().to_numpy()
        if number < 5:
            counts = table["universe"], table["term_size"], table["group_size"]
            expected = hypergeom.sf(table["overlap"] - 1, *counts)
            worst = max(worst, float(np.abs(table["pvalue"] / expected - 1).max()))
    print(f"  random lists with a hit at 0.05, by Bonferroni and FDR: {hits / RANDOM_LISTS}")
    print(f"  largest relative difference from scipy: {worst:.1g}")


def main() -> None:
    cohort, _ = load_real("brca191")
    result = find_groups(cohort, GroupMirSettings(), Sampling())
    confident, lists = (
        result.groups["group"][result.groups["probability"] >= CONFIDENT],
        gene_lists(result),
    )
    mirnas = core_members(result, "mirna")
    ours = {f"{group} ({mirnas[group][0]})": lists[group] for group in confident}
    sizes, universe = list(map(len, ours.values())), universe_of(cohort)
    grouped = sorted(set().union(*ours.values()))
    methods = {
        "GroupMiR": ours,
        "K-means on the groups' genes": kmeans_lists(cohort, grouped, len(ours)),
        "K-means on the universe": kmeans_lists(cohort, universe, len(ours)),
        **genmir_lists(cohort, sizes),
    }
    for name in ("go_bp_human_symbols.gmt.gz", "hallmark_v7.0_human_symbols.gmt"):
        print(name)
        tests = TermTests(read_gene_sets(DATA / "genesets" / name), universe)
        for method, each in methods.items():
            report(method, each, tests)
        calibration(tests, sizes)


if __name__ == "__main__":
    main()
