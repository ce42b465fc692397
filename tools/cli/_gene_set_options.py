"""The options of every command that can test groups for enrichment."""

from dataclasses import fields
from typing import Any

import click

from motifmir.cli._cohort_options import file_option
from motifmir.cli._options import Decorator, options
from motifmir.enrichment.settings import EnrichmentSettings
from motifmir.errors import require
lazy from motifmir.account import Account
lazy from motifmir.cohort.records import Cohort
lazy from motifmir.enrichment.groups import universe_of
lazy from motifmir.enrichment.terms import TermTests
lazy from motifmir.formats.gene_sets import read_gene_sets


def gene_set_options(required: bool = False) -> Decorator:
    return options(
        file_option("--gene-sets", "Test each group against these: GMT, or GO's GAF.", required),
        file_option("--ontology", "The OBO file that goes with a GAF, such as go-basic.obo."),
        file_option("--gene-set-map", "Table of each gene's names, if the sets use other ones."),
        click.option(
            "--min-set-size",
            default=EnrichmentSettings.min_set_size,
            show_default=True,
            help="Skip sets with fewer of the analysed genes.",
        ),
        click.option("--max-set-size", type=int, help="Skip sets with more of them."),
    )


def pop_term_tests(values: dict[str, Any], cohort: Cohort, account: Account) -> TermTests | None:
    """Take the options out of a command's keyword arguments, and read the sets, if any were given.

    Call it before sampling, so that a bad file stops the run at once.
    """
    gene_sets, ontology = values.pop("gene_sets"), values.pop("ontology")
    settings = EnrichmentSettings(
        **{f.name: values.pop(f.name) for f in fields(EnrichmentSettings)}
    )
    if gene_sets is None:
        require(
            not (ontology or settings.gene_set_map),
            "--ontology and --gene-set-map need --gene-sets.",
        )
        return None

    sets = read_gene_sets(gene_sets, ontology, account)
    return TermTests(sets, universe_of(cohort), settings, account)
