"""Enrichment of the groups that GroupMiR finds."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd

from motifmir.account import Account
from motifmir.cohort.records import Cohort
from motifmir.enrichment.settings import SIGNIFICANT_FDR, EnrichmentSettings
from motifmir.enrichment.terms import TermTests
from motifmir.formats.files import excerpt
from motifmir.formats.gene_sets import GeneSets, read_gene_sets
from motifmir.formats.groupmir_folder import read_groups
from motifmir.formats.tsv import tsv_text, write_tsv
from motifmir.groupmir.result import GroupMirResult

ENRICHMENT_FILE = "enrichment.tsv"
#: Enough for the written p-values to be checked against another program's.
DIGITS = 10


def universe_of(cohort: Cohort) -> list[str]:
    """The analysed genes that have a predicted site for some analysed miRNA.

    Genes with long, conserved UTRs share functions, so against any wider set the targets of every
    miRNA look enriched.
    """
    return [cohort.genes[gene] for gene in np.unique(cohort.pair_gene)] or cohort.genes


def core_members(result: GroupMirResult, kind: str) -> dict[str, list[str]]:
    """Each group's core members of one `kind`, "gene" or "mirna"; the most probable first."""
    members = result.members[result.members["core"] & (result.members["kind"] == kind)]
    return {
        str(group): rows["name"].tolist() for group, rows in members.groupby("group", sort=False)
    }


def gene_lists(result: GroupMirResult) -> dict[str, list[str]]:
    """The genes tested for each group: its core members that are in the universe."""
    universe = set(universe_of(result.cohort))
    groups = core_members(result, "gene")
    return {group: [gene for gene in genes if gene in universe] for group, genes in groups.items()}


def as_result(result: GroupMirResult | Path | str) -> GroupMirResult:
    return result if isinstance(result, GroupMirResult) else read_groups(result)


def enrich(
    result: GroupMirResult | Path | str,
    gene_sets: GeneSets | Path | str,
    ontology: Path | str | None = None,
    settings: EnrichmentSettings = EnrichmentSettings(),
    account: Account | None = None,
) -> pd.DataFrame:
    """Test each group of a result, or of its folder, against GMT sets or a GAF with its OBO."""
    result = as_result(result)
    if not isinstance(gene_sets, GeneSets):
        gene_sets = read_gene_sets(gene_sets, ontology, account)
    tests = TermTests(gene_sets, universe_of(result.cohort), settings, account)
    return tests.table(gene_lists(result))


def summarise_enrichment(table: pd.DataFrame) -> list[str]:
    """The best term of each group that has one, in plain sentences."""
    hits = table[table["fdr"] <= SIGNIFICANT_FDR]
    lines = [
        f"{group}: {len(rows):,} enriched at FDR {SIGNIFICANT_FDR}, led by "
        f"{excerpt(rows['name'].iloc[0])} (FDR {rows['fdr'].iloc[0]:.2g})."
        for group, rows in hits.groupby("group", sort=False)
    ]
    return lines or [f"No group is enriched in any gene set at FDR {SIGNIFICANT_FDR}."]


def enrichment_bytes(table: pd.DataFrame) -> bytes:
    return tsv_text(table, digits=DIGITS).encode()


def write_gene_lists(result: GroupMirResult, folder: Path) -> None:
    """G1.txt, G2.txt, ... and universe.txt, one gene a line, into an existing folder."""
    lists: Mapping[str, list[str]] = gene_lists(result) | {"universe": universe_of(result.cohort)}
    for name, genes in lists.items():
        write_tsv(folder / f"{name}.txt", {"gene": genes}, header=False)
