"""Over-representation of gene sets in lists of genes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from motifmir.account import Account
from motifmir.cohort.names import Matches, match_genes, read_name_map, reconcile
from motifmir.enrichment.settings import EnrichmentSettings
from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.formats.gene_sets import ROLE, GeneSets
from motifmir.gene_names import warn_of_dates
from motifmir.pvalues import false_discovery_rates, hypergeometric_tail

COLUMNS = {
    "group": str, "term": str, "overlap": int, "pvalue": float, "bonferroni": float, "fdr": float,
    "name": str, "fold": float, "group_size": int, "term_size": int, "universe": int, "genes": str,
}  # fmt: skip
_FEW_MATCHED = 0.1


def _match_names(
    sets: GeneSets, universe: list[str], settings: EnrichmentSettings, account: Account
) -> Matches:
    """The universe's genes that each name in the sets stands for."""
    theirs = sorted(set().union(*sets.genes.values()))
    warn_of_dates(theirs, sets.title, account)
    name_map = read_name_map(settings.gene_set_map, "gene", account, "gene_set_map")
    matches = reconcile("gene", universe, theirs, name_map)
    matched = set().union(*matches.values())
    left = [gene for gene in universe if gene not in matched]
    for alias, genes in match_genes(left, sets.aliases).items():
        # An old name of a gene that is already present under its own belongs to another gene.
        matches.setdefault(sets.aliases[alias], genes)
    matched = set().union(*matches.values())
    both_sides = (
        f"\n  the genes analysed: {examples(universe)}\n  the gene sets:      {examples(theirs)}\n"
        "A table of each gene's names, given as --gene-set-map, can join them."
    )
    if not matched:
        raise InputError(f"{sets.title} has none of the genes that were analysed.{both_sides}")
    if len(matched) < _FEW_MATCHED * min(len(universe), len(theirs)) / 2:
        account.warn(f"{sets.title} has only {len(matched):,} of the genes analysed.{both_sides}")
    account.count(ROLE, "genes in the universe", len(universe))
    account.count(ROLE, "of them in a set", len(matched))
    return matches


class TermTests:
    """Gene sets cut down to a universe, ready to test any list of its genes."""

    def __init__(
        self,
        sets: GeneSets,
        universe: Sequence[str],
        settings: EnrichmentSettings = EnrichmentSettings(),
        account: Account | None = None,
    ) -> None:
        account = account or Account()
        self.universe = list(dict.fromkeys(universe))
        matches = _match_names(sets, self.universe, settings, account)
        members: dict[str, set[str]] = {}
        for term, names in sets.genes.items():
            if genes := {gene for name in matches.keys() & names for gene in matches[name]}:
                for inheritor in sets.ontology.lineage(term) if sets.ontology else [term]:
                    members.setdefault(inheritor, set()).update(genes)
        smallest, largest = settings.min_set_size, settings.max_set_size or len(self.universe)
        self._terms = sorted(t for t, genes in members.items() if smallest <= len(genes) <= largest)
        if not self._terms:
            raise InputError(
                f"No set in {sets.title} has from {smallest} to {largest:,} of the genes analysed; "
                "see --min-set-size and --max-set-size."
            )
        account.count(ROLE, "sets tested", len(self._terms))
        self._members = [members[term] for term in self._terms]
        self._sizes = np.array(list(map(len, self._members)))
        self._descriptions = sets.descriptions

    def _rows(self, group: str, listed: Iterable[str]) -> list[tuple[Any, ...]]:
        genes = set(listed).intersection(self.universe)
        total, tests = len(self.universe), len(self._terms)
        shared = [genes & members for members in self._members]
        overlaps = np.array(list(map(len, shared)))
        pvalues = hypergeometric_tail(overlaps, self._sizes, len(genes), total)
        order = np.argsort(pvalues, kind="stable")
        rates = false_discovery_rates(pvalues[order], np.arange(1, tests + 1), tests)
        ranked = order, rates, overlaps[order], self._sizes[order], pvalues[order]
        return [
            (
                group, self._terms[at], overlap, pvalue, min(1.0, pvalue * tests), rate,
                self._descriptions.get(self._terms[at]) or self._terms[at],
                overlap * total / (size * len(genes)), len(genes), size, total,
                ",".join(sorted(shared[at])),
            )
            for at, rate, overlap, size, pvalue in zip(*(c.tolist() for c in ranked), strict=True)
            if overlap
        ]  # fmt: skip

    def table(self, lists: Mapping[str, Iterable[str]]) -> pd.DataFrame:
        """A row for each list and term that share a gene, the smallest p-value first.

        Both corrections are within each list, over every term tested, with or without an overlap.
        """
        rows = [row for group, genes in lists.items() for row in self._rows(group, genes)]
        table = pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
        return table.sort_values("pvalue", kind="stable", ignore_index=True)
