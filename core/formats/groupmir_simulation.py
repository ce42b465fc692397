"""Writing a simulated cohort and its truth."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from motifmir.account import Account
from motifmir.formats.folder import result_folder, run_record
from motifmir.formats.tsv import write_tsv
from motifmir.groupmir.simulate import Simulation


def write_simulation(simulation: Simulation, folder: Path | str, overwrite: bool = False) -> None:
    """mrna.tsv, mirna.tsv and prior.tsv for `groupmir`; true_edges.tsv and true_members.tsv."""
    cohort = simulation.cohort
    genes, mirnas = np.array(cohort.genes), np.array(cohort.mirnas)
    settings = {**asdict(simulation.design), "seed": simulation.seed}
    record = run_record("simulate groupmir", settings, Account(), simulated=True)
    with result_folder(Path(folder), record, overwrite) as partial:
        for name, label, names, values in (
            ("mrna", "gene", genes, cohort.mrna),
            ("mirna", "mirna", mirnas, cohort.mirna),
        ):
            columns = dict(zip(cohort.samples, values.T, strict=True))
            write_tsv(partial / f"{name}.tsv", {label: names} | columns)
        pairs = {"mirna": mirnas[cohort.pair_mirna], "gene": genes[cohort.pair_gene]}
        write_tsv(partial / "prior.tsv", pairs | {"score": cohort.pair_score})

        mirna, gene = np.nonzero(simulation.edges.T)
        effect = simulation.coefficients[gene, mirna]
        write_tsv(
            partial / "true_edges.tsv",
            {"mirna": mirnas[mirna], "gene": genes[gene], "effect": effect},
        )
        group, member = np.nonzero(np.vstack([simulation.mirna_groups, simulation.gene_groups]).T)
        members = {
            "group": [f"G{number + 1}" for number in group],
            "name": np.concatenate([mirnas, genes])[member],
            "kind": np.where(member < len(mirnas), "mirna", "gene"),
        }
        write_tsv(partial / "true_members.tsv", members)
