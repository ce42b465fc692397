"""`group-motifs` on simulated UTRs: how often the planted seed is found and rightly attributed.

python -m benchmarks.answers_link [REPEATS]
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from motifmir.enrichment.groups import core_members
from motifmir.groupmir.result import GroupMirResult
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import Design, GroupMirSettings
from motifmir.groupmir.simulate import simulate_groups
from motifmir.linking.group_motifs import find_group_motifs
from motifmir.mcmc.settings import Sampling
from motifmir.sequences.records import reverse_complement

#: Median UTR length, and the share of a group's genes that get a site.
CASES = ((300, 0.8), (1000, 0.8), (1000, 0.5), (2000, 0.8), (1000, 0.0))


def true_result(design: Design, seed: int = 1) -> GroupMirResult:
    """A result whose every draw is the simulation's own groups."""
    truth = simulate_groups(design, seed)
    run = find_groups(truth.cohort, GroupMirSettings(), Sampling(chains=1, iterations=20))
    draws = run.posterior.draw_count
    genes, mirnas = (
        np.tile(each.T, (draws, 1)) for each in (truth.gene_groups, truth.mirna_groups)
    )
    posterior = replace(
        run.posterior,
        group_counts=np.full((1, draws), design.groups),
        effects=np.ones(len(genes), np.float32),
        shifts=np.ones(len(genes), np.float32),
        gene_counts=genes.sum(axis=1),
        mirna_counts=mirnas.sum(axis=1),
        genes=genes.nonzero()[1],
        mirnas=mirnas.nonzero()[1],
        mirna_effects=np.zeros(mirnas.sum(), np.float32),
        potencies=np.ones(mirnas.sum(), np.float32),
    )
    return replace(run, posterior=posterior)


def simulate_utrs(
    result: GroupMirResult, folder: Path, length: int, share: float, seed: int
) -> dict[str, str]:
    """Write utrs.fa and mirnas.fa, and return the one miRNA of each group whose sites are planted.

    UTRs vary in length and in A+T. Sites are 8mers, 7mer-m8 and 7mer-A1 in equal parts.
    """
    rng, bases = np.random.default_rng(seed), np.frombuffer(b"ACGT", np.uint8)
    mature = {name: rng.choice(bases, 22).tobytes() for name in result.cohort.mirnas}
    utrs = {}
    for gene in result.cohort.genes:
        at, size = rng.uniform(0.45, 0.68), 30 + int(rng.lognormal(np.log(length), 0.7))
        utrs[gene] = bytearray(rng.choice(bases, size, p=np.array([at, 1 - at, 1 - at, at]) / 2))
    planted = {g: str(rng.choice(names)) for g, names in core_members(result, "mirna").items()}
    for group, genes in core_members(result, "gene").items():
        whole = reverse_complement(mature[planted[group]][1:8]) + b"A"
        for gene in genes:
            site, start = (
                (whole, whole[:7], whole[1:])[rng.integers(3)],
                rng.integers(len(utrs[gene]) - 8),
            )
            if rng.random() < share:
                utrs[gene][start : start + len(site)] = site
    for name, records in (("utrs.fa", utrs), ("mirnas.fa", mature)):
        entries = (b">%s\n%s\n" % (key.encode(), letters) for key, letters in records.items())
        (folder / name).write_bytes(b"".join(entries))
    return planted


def main(repeats: int) -> None:
    result = true_result(Design(genes=600, mirnas=40, noise=0.05))
    print("genes in each group:", result.groups["genes"].tolist())
    for length, share in CASES:
        groups = right = significant = wrong = 0
        began = time.process_time()
        for seed in range(repeats):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                planted = simulate_utrs(result, folder, length, share, seed)
                found = find_group_motifs(result, folder / "utrs.fa", folder / "mirnas.fa")
            seeds = found.table[found.table["member_seed"]]
            hit = seeds["mirnas"] == seeds["group"].map(planted)
            # A gene may be in two groups, so a miRNA with sites for another group is not wrong.
            stranger = ~seeds["mirnas"].isin(planted.values())
            groups += len(found.discoveries)
            right += seeds["group"][hit].nunique()
            significant += seeds["group"][hit & seeds["significant"]].nunique()
            wrong += seeds["group"][stranger & seeds["significant"]].nunique()
        print(
            f"length {length}, share {share}: of {groups} groups, {right} right, "
            f"{significant} also significant, {wrong} wrong; "
            f"{(time.process_time() - began) / groups:.2f} s CPU a group",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4)
