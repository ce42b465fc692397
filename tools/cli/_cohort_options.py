"""The input options of `groupmir`."""

from dataclasses import fields
from typing import Any

import click

from motifmir.cli._options import PATH, Decorator, options
from motifmir.cohort.settings import DIRECTIONS, REPLICATE_COLUMN, SCALES, CohortSettings
lazy from motifmir.cohort.load import load_cohort
lazy from motifmir.cohort.records import Cohort


def file_option(name: str, sentence: str, required: bool = False) -> Decorator:
    return click.option(name, type=PATH, metavar="FILE", required=required, help=sentence)


def _choice(name: str, choices: tuple[str, ...], sentence: str) -> Decorator:
    kind = click.Choice(choices)
    return click.option(name, type=kind, default=choices[0], show_default=True, help=sentence)


species_option = click.option(
    "--species", metavar="CODE", help="Which species of a mixed file, such as hsa or 9606."
)

cohort_options = options(
    file_option("--mrna", "Gene expression: counts, logs or ratios.", required=True),
    file_option("--mirna", "miRNA expression in the same samples.", required=True),
    file_option("--prior", "Predicted targets: a database's download, pairs or a matrix."),
    file_option("--prior-weights", "In place of --prior: the paper's matrix C, used unchanged."),
    file_option("--samples", "Sample sheet: pairs names, and holds replicates and covariates."),
    click.option(
        "--covariate",
        "covariates",
        multiple=True,
        metavar="COLUMN",
        help="A column of the sheet to adjust for, such as batch. May be repeated.",
    ),
    click.option(
        "--condition",
        metavar="COLUMN",
        help="The sheet's column that labels samples in figures.  [default: condition]",
    ),
    click.option(
        "--replicates",
        metavar="COLUMN",
        help=f"Average samples that share a label in this column.  [default: {REPLICATE_COLUMN}]",
    ),
    click.option(
        "--reference", metavar="NAME", help="Take log ratios to this sample or condition."
    ),
    _choice("--mrna-scale", SCALES, "Counts and linear values are normalised and logged."),
    _choice("--mirna-scale", SCALES, "The same for the miRNA table."),
    click.option(
        "--min-count",
        default=CohortSettings.min_count,
        show_default=True,
        help="Drop rows of counts that reach this in under a quarter of the samples.",
    ),
    click.option("--top-genes", type=int, metavar="N", help="Keep the N most variable genes."),
    click.option("--top-mirnas", type=int, metavar="N", help="Keep the N most variable miRNAs."),
    file_option("--keep-genes", "Keep only the genes in this list."),
    file_option("--keep-mirnas", "Keep only the miRNAs in this list."),
    file_option("--gene-map", "Table whose rows give one gene's names: probe, ID, symbol."),
    file_option("--mirna-aliases", "Table whose rows give one miRNA's names: old, new, accession."),
    file_option("--mirna-families", "TargetScan's miR_Family_Info, to expand seed families."),
    species_option,
    click.option("--prior-score", metavar="COLUMN", help="The prior's column of scores."),
    _choice("--prior-direction", DIRECTIONS, "Which scores are the stronger."),
)


def pop_cohort(values: dict[str, Any]) -> tuple[Cohort, dict[str, Any]]:
    """Take the input options out of a command's keyword arguments, and load what they name.

    Returns the cohort, and the options' values for `run.json`.
    """
    files = {name: values.pop(name) for name in ("mrna", "mirna", "prior", "prior_weights")}
    settings = {field.name: values.pop(field.name) for field in fields(CohortSettings)}
    return load_cohort(**files, settings=CohortSettings(**settings)), files | settings
