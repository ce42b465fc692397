"""The default model on public cohorts: validated pairs, shuffled samples and planted groups.

python -m benchmarks.groupmir_cohorts ranking|shuffles COHORT...
python -m benchmarks.groupmir_cohorts planted
"""

from dataclasses import replace

import click
import numpy as np
from numpy.typing import NDArray

from benchmarks.groupmir_baselines import anticorrelation, genmir, pooled, standardised
from benchmarks.groupmir_common import TOP, load_real, shuffled, top_total, validated_flags
from motifmir.cohort.records import Cohort
from motifmir.groupmir.candidates import seed_families, target_correlation
from motifmir.groupmir.result import CONFIDENT
from motifmir.groupmir.run import find_groups
from motifmir.mcmc.settings import Sampling

PLANTED_GROUPS, PLANTED_SHARE, PLANTED_EFFECT, MIN_TARGETS = 6, 0.4, 0.4, 30
Members = NDArray[np.int64]


@click.group()
def main() -> None:
    """The default model on public cohorts."""


@main.command()
@click.argument("names", nargs=-1)
@click.option("--seeds", default=3)
def ranking(names: tuple[str, ...], seeds: int) -> None:
    """Validated pairs among the first 500, and how many rows each seed shares with the first."""
    for name in names:
        cohort, validated = load_real(name)
        baselines = {
            "score": cohort.pair_score,
            "correlation": anticorrelation(cohort),
            "pooled": pooled(cohort),
            "GenMiR++": genmir(cohort, standardise=True),
        }
        flags = validated_flags(cohort, validated)
        print(name, {label: round(top_total(flags, scores)) for label, scores in baselines.items()})
        tops = []
        for seed in range(1, seeds + 1):
            result = find_groups(cohort, sampling=Sampling(seed=seed))
            tops.append(set(zip(result.edges["mirna"][:TOP], result.edges["gene"], strict=False)))
            groups = result.groups[result.groups["probability"] >= CONFIDENT]
            by_sequence = result.edges.head(TOP)["prior_score"] >= np.sort(cohort.pair_score)[-TOP]
            print(
                f"  seed {seed}: {len(tops[-1] & validated)} validated, {by_sequence.sum()} also",
                f"first by sequence, {len(tops[0] & tops[-1])} shared with seed 1,",
                f"groups {groups['mirna_names'].tolist()}. {result.summary()[1]}",
                flush=True,
            )


@main.command()
@click.argument("names", nargs=-1)
@click.option("--runs", default=20)
@click.option("--first", default=1, help="The seed of the first shuffle.")
def shuffles(names: tuple[str, ...], runs: int, first: int) -> None:
    """How often a group is reported when samples are paired at random."""
    for name in names:
        cohort, _ = load_real(name)
        best = [
            find_groups(shuffled(cohort, seed)).groups["probability"].to_numpy().max(initial=0)
            for seed in range(first, first + runs)
        ]
        confident, listed = np.sum(np.array(best) >= CONFIDENT), np.count_nonzero(best)
        print(
            f"{name}: of {runs} runs, {confident} have a group at 0.9, {listed} at 0.5", flush=True
        )


def plant(cohort: Cohort, seed: int) -> tuple[Cohort, list[tuple[Members, Members]]]:
    """Repress some targets of six families: by one miRNA, or for odd seeds by the family's mean."""
    rng, cohort = np.random.default_rng(seed), shuffled(cohort, seed)
    family = seed_families(target_correlation(cohort))
    eligible = np.unique(family[np.flatnonzero(np.bincount(cohort.pair_mirna) >= MIN_TARGETS)])
    mrna, planted = cohort.mrna.copy(), []
    for chosen in rng.choice(eligible, PLANTED_GROUPS, replace=False):
        mirnas = rng.permutation(np.flatnonzero(family == chosen))[: None if seed % 2 else 1]
        targets = cohort.pair_gene[cohort.pair_mirna == mirnas[0]]
        genes = rng.permutation(targets)[: round(PLANTED_SHARE * len(targets))]
        activity = standardised(standardised(cohort.mirna[mirnas]).mean(axis=0, keepdims=True))
        mrna[genes] -= PLANTED_EFFECT * cohort.mrna[genes].std(axis=1, keepdims=True) * activity
        planted.append((mirnas, genes))
    return replace(cohort, mrna=mrna), planted


@main.command()
@click.option("--runs", default=6)
def planted(runs: int) -> None:
    """Recovery of groups planted into the shuffled breast cohort."""
    real, _ = load_real("brca191")
    found = right = called = converged = 0
    for seed in range(101, 101 + runs):
        cohort, groups = plant(real, seed)
        result = find_groups(cohort)
        truth = np.zeros((len(cohort.genes), len(cohort.mirnas)), dtype=bool)
        for mirnas, genes in groups:
            truth[np.ix_(genes, mirnas)] = True
            found += any(
                group.probability >= CONFIDENT
                and group.mirnas[mirnas].max() >= CONFIDENT
                and np.mean(group.genes[genes] >= CONFIDENT) >= 0.5
                for group in result.consensus.values()
            )
        edges = result.edge_estimates
        confident = truth[edges.gene, edges.mirna][edges.probability >= CONFIDENT]
        right, called = right + confident.sum(), called + len(confident)
        converged += result.record["convergence"]["converged"]
    print(f"{found} of {runs * PLANTED_GROUPS} groups found; {right} of {called} edges planted")
    print(f"{converged} of {runs} runs converged")


if __name__ == "__main__":
    main()
