"""Turning two expression tables the right way round, and finding the samples that they share."""

from dataclasses import replace
from itertools import product

import numpy as np

from motifmir.account import Account
from motifmir.cohort.sample_sheet import SampleSheet
from motifmir.cohort.samples import (
    Sample,
    natural_order,
    pair_names,
    refuse_repeats,
    samples_by_name,
)
from motifmir.errors import InputError
from motifmir.formats.expression import Expression
from motifmir.formats.files import examples

MIN_SAMPLES = 2
_ROLES = ("mrna", "mirna")
_SHEET_ADVICE = "Pair them with --samples SHEET (two columns: mRNA name, miRNA name)."


def _views(table: Expression) -> list[tuple[Expression, str]]:
    """The ways to read a table, the usual one first, each with the words that report it."""
    views = [(table, "")]
    if table.titles:
        views.append((replace(table, columns=table.titles), "samples named by their GEO titles"))
    turned = "turned round, since its samples are in rows"
    return views + [(table.transposed(label), turned) for label in range(len(table.labels))]


def _view_in_sheet(table: Expression, sheet: SampleSheet, role: str) -> tuple[Expression, str]:
    """Short lists of names are tried first: looking for 20,000 genes in a wide sheet is slow."""
    named = []
    for view in sorted(_views(table), key=lambda view: len(view[0].columns)):
        count = len(sheet.name_column(view[0].columns, role)[1])
        if 2 * count > len(view[0].columns):
            return view
        named.append((count, not view[1], view))
    return max(named, key=lambda entry: entry[:2])[2]


def _orient(
    tables: tuple[Expression, Expression], sheet: SampleSheet | None, account: Account
) -> list[Expression]:
    """The reading of each table under which most samples pair."""

    def paired(views: tuple[tuple[Expression, str], ...]) -> int:
        (mrna, _), (mirna, _) = views
        return len(pair_names(mrna.columns, mirna.columns))

    usual = tuple((table, "") for table in tables)
    if sheet:
        chosen = tuple(
            _view_in_sheet(table, sheet, role) for table, role in zip(tables, _ROLES, strict=True)
        )
    elif 2 * paired(usual) > min(len(table.columns) for table in tables):
        chosen = usual
    else:
        chosen = max(product(*map(_views, tables)), key=paired)
    for (_, how), role in zip(chosen, _ROLES, strict=True):
        if how:
            account.transformed(role, how)
    return [table for table, _ in chosen]


def _without_empty_columns(table: Expression, account: Account, role: str) -> Expression:
    if np.isfinite(table.values[0]).all():
        return table
    filled = np.logical_or.reduce(np.isfinite(table.values))
    if not filled.any():
        raise InputError(f"{table.name} holds no values.")
    if filled.all():
        return table
    empty = [name for name, kept in zip(table.columns, filled, strict=True) if not kept]
    account.warn(f"{table.name} has no values for {examples(empty, 20)}; left out.")
    account.count(role, "empty samples dropped", len(empty))
    columns = [name for name, kept in zip(table.columns, filled, strict=True) if kept]
    return replace(table, columns=columns, values=table.values[:, filled])


def pair_tables(
    mrna: Expression, mirna: Expression, sheet: SampleSheet | None, account: Account
) -> tuple[Expression, Expression, list[Sample]]:
    """Both tables with samples in columns, and their common samples in natural order."""
    mrna, mirna = (
        _without_empty_columns(table, account, role)
        for table, role in zip(_orient((mrna, mirna), sheet, account), _ROLES, strict=True)
    )
    if sheet:
        samples = sheet.samples(mrna.columns, mirna.columns, (mrna.name, mirna.name))
    else:
        refuse_repeats(mrna.name, mrna.columns)
        refuse_repeats(mirna.name, mirna.columns)
        samples = samples_by_name(mrna.columns, mirna.columns)
    if len(samples) < MIN_SAMPLES:
        common = "only one sample" if samples else "no sample names"
        raise InputError(
            f"{mrna.name} and {mirna.name} have {common} in common.\n"
            f"  {mrna.name} has {examples(mrna.columns)}\n"
            f"  {mirna.name} has {examples(mirna.columns)}\n"
            + (f"{sheet.name} must pair at least {MIN_SAMPLES}." if sheet else _SHEET_ADVICE)
        )
    for table, role in zip((mrna, mirna), _ROLES, strict=True):
        used = {at for sample in samples for at in getattr(sample, role)}
        account.count(role, "samples paired", len(samples))
        if left := [name or "(no name)" for at, name in enumerate(table.columns) if at not in used]:
            account.count(role, "unpaired samples left out", len(left))
            account.warn(
                f"{len(left):,} samples of {table.name} have no single partner and are left out: "
                f"{examples(sorted(left), 50)}." + ("" if sheet else f" {_SHEET_ADVICE}")
            )
    names = [(mrna.columns[s.mrna[0]], mirna.columns[s.mirna[0]]) for s in samples]
    if not sheet and (inexact := sorted(f"{a} = {b}" for a, b in names if a != b)):
        account.transformed(
            "mirna", f"{len(inexact):,} samples paired by like names ({examples(inexact, 2)})"
        )
    return mrna, mirna, sorted(samples, key=lambda sample: natural_order(sample.name))
