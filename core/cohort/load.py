"""Reading, pairing and preparing everything that GroupMiR needs."""

from dataclasses import dataclass

import numpy as np

from motifmir.account import Account
from motifmir.cohort.candidates import Pairs, Prior
from motifmir.cohort.design import conditions, design_matrix, reference_samples
from motifmir.cohort.names import NameMap, read_name_map, reconcile
from motifmir.cohort.pairing import MIN_SAMPLES, pair_tables
from motifmir.cohort.prepare import Preparation, Rows, chosen_columns
from motifmir.cohort.prior import match_prior
from motifmir.cohort.records import Cohort
from motifmir.cohort.sample_sheet import SampleSheet
from motifmir.cohort.settings import CohortSettings, Source
from motifmir.errors import InputError, SettingsError
from motifmir.formats.expression import Expression, read_expression
from motifmir.formats.files import examples
from motifmir.formats.mirna_families import read_families
from motifmir.formats.priors import Overlap, read_predictions
from motifmir.formats.table import Table
from motifmir.formats.table_sources import open_table
from motifmir.gene_names import dates_kept_apart, gene_key, warn_of_dates
from motifmir.mirna_names import is_mirna_name, species_prefix

_DEFAULTS = CohortSettings()
_TELLING_NAMES = 50


@dataclass
class _Assay:
    """One table, and the choices made for it."""

    role: str
    kind: str
    table: Expression
    replicates: list[list[int]]
    scale: str
    top: int | None
    keep: Table | None
    name_map: NameMap | None


def _listed(assay: _Assay, keep: Table, names: list[str], account: Account) -> set[str]:
    """The table's names that a list asks for, under any of the table's columns of names."""
    options = [
        (wanted, labels, reconcile(assay.kind, labels, wanted, assay.name_map))
        for labels in assay.table.labels
        for wanted in keep.name_lists()
    ]
    wanted, labels, matches = max(options, key=lambda option: len(option[2]))
    wanted = keep.without_heading(wanted, matches.__contains__)
    if not matches:
        raise InputError(
            f"{keep.name} names no row of {assay.table.name}.\n  {keep.name} has "
            f"{examples(wanted)}\n  {assay.table.name} has {examples(names)}"
        )
    if absent := [name for name in wanted if name not in matches]:
        account.warn(
            f"{len(absent):,} names in {keep.name} are not in {assay.table.name}: "
            f"{examples(absent)}."
        )
    chosen = {row for rows in matches.values() for row in rows}
    return {name for name, label in zip(names, labels, strict=True) if label in chosen}


def _prepare(
    assay: _Assay,
    names: list[str],
    reference: list[int],
    settings: CohortSettings,
    account: Account,
) -> Rows:
    table, steps = assay.table, Preparation(assay.table.name, assay.role, account)
    columns = [
        at for group in assay.replicates for at in sorted(group, key=table.columns.__getitem__)
    ]
    rows = steps.mark_missing(Rows(dates_kept_apart(names), chosen_columns(table.values, columns)))
    rows = steps.to_logs(rows, assay.scale, settings.min_count)
    rows = steps.drop(rows, np.array(list(map(bool, rows.names))), "rows without a name")
    rows = steps.average_replicates(rows, list(map(len, assay.replicates)))
    rows = steps.fill_missing(steps.merge_repeats(rows))
    if reference:
        rows = steps.ratios(rows, reference, str(settings.reference))
    if assay.keep:
        listed = _listed(assay, assay.keep, names, account)
        rows = steps.drop(rows, np.array([name in listed for name in rows.names]), "unlisted rows")
    rows = steps.most_variable(steps.drop_constant(rows), assay.top)
    account.count(assay.role, f"{assay.kind}s used", len(rows.names))
    return rows


def _refuse_swapped(mrna: Expression, mirna: Expression) -> None:
    def holds_mirnas(table: Expression) -> bool:
        # Spread over the table: sorted by name, a list of genes has a long run of MIR symbols.
        spread = (names[:: 1 + len(names) // _TELLING_NAMES] for names in table.labels)
        return any(2 * sum(map(is_mirna_name, names)) > len(names) for names in spread)

    if holds_mirnas(mrna) and not holds_mirnas(mirna):
        raise InputError(
            f"{mrna.name} holds miRNAs and {mirna.name} does not; swap --mrna and --mirna."
        )


def _optional(source: object, account: Account, role: str) -> Table | None:
    return None if source is None else open_table(source, account, role)


def _read_prior(
    source: Source,
    dense: bool,
    genes: _Assay,
    mirnas: _Assay,
    settings: CohortSettings,
    account: Account,
) -> Prior:
    def overlap(assay: _Assay) -> Overlap:
        ours = [name for labels in assay.table.labels for name in labels]
        known = {name.casefold() for name in ours}
        return lambda names: sum(gene_key(name).casefold() in known for name in names if name)

    table = open_table(source, account, "prior")
    found = read_predictions(table, overlap(genes), overlap(mirnas), settings.prior_score, dense)
    families = _optional(settings.mirna_families, account, "mirna_families")
    return match_prior(
        found,
        (genes.table, mirnas.table),
        (genes.name_map, mirnas.name_map),
        read_families(families) if families else None,
        settings.species and species_prefix(settings.species),
        account,
    )


def load_cohort(
    mrna: Source,
    mirna: Source,
    prior: Source | None = None,
    prior_weights: Source | None = None,
    settings: CohortSettings = _DEFAULTS,
) -> Cohort:
    """Read two expression tables and a prior, from files or pandas frames.

    Samples are paired by name, counts are normalised and logged, and names are reconciled.
    `Cohort.account` says what was read, dropped and changed.
    """
    source = prior if prior_weights is None else prior_weights
    if source is None or (prior is not None and prior_weights is not None):
        raise SettingsError("Give either --prior or --prior-weights.")
    account = Account()
    first = read_expression(open_table(mrna, account, "mrna"), account, "mrna")
    second = read_expression(open_table(mirna, account, "mirna"), account, "mirna")
    sheet_table = _optional(settings.samples, account, "samples")
    sheet = SampleSheet(sheet_table, settings.replicates) if sheet_table else None
    first, second, samples = pair_tables(first, second, sheet, account)
    _refuse_swapped(first, second)
    genes = _Assay(
        "mrna", "gene", first, [sample.mrna for sample in samples], settings.mrna_scale,
        settings.top_genes, _optional(settings.keep_genes, account, "keep_genes"),
        read_name_map(settings.gene_map, "gene", account, "gene_map"),
    )  # fmt: skip
    mirnas = _Assay(
        "mirna", "miRNA", second, [sample.mirna for sample in samples], settings.mirna_scale,
        settings.top_mirnas, _optional(settings.keep_mirnas, account, "keep_mirnas"),
        read_name_map(settings.mirna_aliases, "miRNA", account, "mirna_aliases"),
    )  # fmt: skip
    matched = _read_prior(source, prior is None, genes, mirnas, settings, account)
    warn_of_dates(matched.genes.ours, first.name, account)

    sheet_name = sheet.name if sheet else ""
    labels = conditions(samples, settings.condition, sheet_name)
    reference = reference_samples(samples, labels, settings.reference) if settings.reference else []
    if len(reference) == 1:
        del samples[reference[0]]
        labels = conditions(samples, settings.condition, sheet_name)
    if len(samples) < MIN_SAMPLES:
        raise InputError(f"Only one sample is left beside --reference {settings.reference}.")
    covariates, covariate_names = design_matrix(samples, settings.covariates, sheet_name, account)
    gene_rows = _prepare(genes, matched.genes.ours, reference, settings, account)
    mirna_rows = _prepare(mirnas, matched.mirnas.ours, reference, settings, account)

    weights = None
    if prior is None:
        weights = matched.weights(gene_rows.names, mirna_rows.names, account)
        above = weights.T - weights.min()
        mirna_at, gene_at = np.nonzero(above)
        pairs = Pairs(mirna_at, gene_at, above[mirna_at, gene_at])
    else:
        pairs = matched.pairs(gene_rows.names, mirna_rows.names, settings.prior_direction, account)
    return Cohort(
        genes=gene_rows.names,
        mirnas=mirna_rows.names,
        samples=[sample.name for sample in samples],
        mrna=gene_rows.values,
        mirna=mirna_rows.values,
        pair_mirna=pairs.mirna,
        pair_gene=pairs.gene,
        pair_score=pairs.score,
        weights=weights,
        covariates=covariates,
        covariate_names=covariate_names,
        conditions=labels,
        ratios=bool(reference),
        account=account,
    )
