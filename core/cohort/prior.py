"""Matching a prior's species, miRNAs and genes to the expression tables."""

from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.cohort.candidates import Prior, Side
from motifmir.cohort.names import NameMap, lacking_an_arm, reconcile
from motifmir.errors import InputError
from motifmir.formats.expression import Expression
from motifmir.formats.files import examples
from motifmir.formats.mirna_families import Member
from motifmir.formats.priors import Predictions
from motifmir.formats.table import Names
from motifmir.gene_names import warn_of_dates
from motifmir.mirna_names import mirna_keys, taxon_prefixes

#: Matched shares of the shorter list of names that bring an error, and a warning.
TOO_FEW, FEW = 0.02, 0.25
_ADVICE = {
    "gene": "If they are different kinds of ID, add --gene-map.",
    "miRNA": "If they follow different miRBase releases, add --mirna-aliases.",
}


def _species_of(name: str) -> str:
    return mirna_keys(name)[0].species


def _rows_of_species(
    found: Predictions, ours: list[str], species: str | None, account: Account
) -> tuple[NDArray[np.bool_], str]:
    """Rows for other species go. The species is that of the user's miRNAs, unless it is given."""
    if found.taxa:
        offered = Names(
            ["".join(taxon_prefixes(cell)) for cell in found.taxa.distinct], found.taxa.codes
        )
    else:
        offered = Names(list(map(_species_of, found.mirnas.distinct)), found.mirnas.codes)
    kinds = sorted(set(offered.distinct) - {""})
    own = Counter(filter(None, map(_species_of, ours)))
    if not species and not own and len(kinds) > 1:
        raise InputError(
            f"{found.file} mixes species ({examples(kinds, 8)}) and the miRNA table's names have "
            "no prefix to choose by; add --species."
        )
    wanted = {species} if species else set(own or kinds)
    if not wanted & set(kinds):
        if species and kinds:
            raise InputError(
                f"{found.file} has no rows for {species}; it has {examples(kinds, 8)}."
            )
        if len(kinds) > 1 and found.taxa:
            raise InputError(
                f"{found.file} has the species {examples(kinds, 8)}, but the miRNA table has "
                f"{examples(own)}; choose with --species."
            )
        wanted = set(kinds)  # the names will not match, and that error shows both sides
    kept = offered.where(lambda kind: not kind or kind in wanted)
    account.count("prior", "rows for other species dropped", int((~kept).sum()))
    main = species or next((kind for kind, _ in own.most_common() if kind in wanted), "")
    return kept, main or next(iter(kinds), "")


def _best_side(
    kind: str, table: Expression, columns: list[Names], name_map: NameMap | None
) -> Side:
    """Of the columns that name the rows, and those that name the predictions, the two that agree.

    A later column must do clearly better than an earlier one.
    """
    best, most = None, -1.0
    for ours in table.labels:
        for theirs in columns:
            matches = reconcile(kind, ours, theirs.distinct, name_map)
            matched = len({row for rows in matches.values() for row in rows})
            if matched > 1.1 * most:
                best, most = Side(ours, theirs, matches), matched
            if matched > 0.9 * min(len(ours), len(theirs.distinct)):
                break
    assert best is not None
    return best


def _report(kind: str, side: Side, table: str, prior: str, account: Account) -> None:
    ours = list(dict.fromkeys(filter(None, side.ours)))
    matched = {row for rows in side.matches.values() for row in rows}
    unmatched = [name for name in ours if name not in matched]
    strangers = [name for name in side.theirs.distinct if name and name not in side.matches]
    account.count("prior", f"{kind} names", len(side.theirs.distinct))
    account.count("prior", f"of the table's {len(ours):,} {kind}s matched", len(matched))
    share = len(matched) / max(min(len(ours), len(side.theirs.distinct)), 1)
    sides = f"\n  {table} has {examples(unmatched)}\n  {prior} has {examples(strangers)}\n"
    armless = lacking_an_arm(unmatched, strangers) if kind == "miRNA" else []
    arms = (
        f"{len(armless):,} miRNAs ({examples(armless)}) differ from the prior's only in naming an "
        "arm. Arms are never guessed; --mirna-aliases can give them."
    )
    if share <= TOO_FEW:
        count = f"only {len(matched)}" if matched else "no"
        advice = arms if armless else _ADVICE[kind]
        raise InputError(f"{table} and {prior} have {count} {kind} names in common.{sides}{advice}")
    if share < FEW:
        account.warn(
            f"Only {len(matched):,} of {len(ours):,} {kind}s are in the prior.{sides}"
            + _ADVICE[kind]
        )
    if armless:
        account.warn(arms)


def _family_side(
    found: Names, ours: list[str], families: list[Member], species: str, aliases: NameMap | None
) -> Side:
    """Match each seed family, given by its name or its seed, through its members."""
    by_label: dict[str, list[str]] = defaultdict(list)
    for member in families:
        if species in ("", *taxon_prefixes(member.taxon), _species_of(member.name)):
            for label in (member.family, member.seed):
                by_label[label.casefold()] += filter(None, (member.name, member.accession))
    members = {label: by_label[label.casefold()] for label in found.distinct}
    listed = list(dict.fromkeys(name for names in members.values() for name in names))
    by_member = reconcile("miRNA", ours, listed, aliases)
    matches = {
        label: list(dict.fromkeys(row for name in names for row in by_member.get(name, ())))
        for label, names in members.items()
    }
    return Side(ours, found, {label: rows for label, rows in matches.items() if rows})


def match_prior(
    found: Predictions,
    tables: tuple[Expression, Expression],
    maps: tuple[NameMap | None, NameMap | None],
    families: list[Member] | None,
    species: str | None,
    account: Account,
) -> Prior:
    """Keep the rows that apply, match their names to the two tables, and report how well."""
    (mrna, mirna), (gene_map, aliases) = tables, maps
    account.count("prior", "rows read", len(found.mirnas.codes))
    account["prior"].transformations += found.notes
    named = [name for labels in mirna.labels for name in labels]
    kept, species = _rows_of_species(found, named, species, account)
    if found.refuted is not None:
        account.count(
            "prior", "rows of non-functional pairs dropped", int(found.refuted[kept].sum())
        )
        kept &= ~found.refuted
    if not kept.any():
        raise InputError(f"{found.file} holds no predictions.")
    by_family = found.families is not None and (
        found.sites is None or found.families is found.mirnas
    )
    if found.families and by_family and families:
        sides = [
            _family_side(found.families.take(kept), ours, families, species, aliases)
            for ours in mirna.labels
        ]
        mirnas = max(sides, key=lambda side: len(side.matches))
        account.transformed("prior", "seed families expanded to their members")
        listed = {label.casefold() for member in families for label in (member.family, member.seed)}
        if unknown := [name for name in mirnas.theirs.distinct if name.casefold() not in listed]:
            account.warn(
                f"{len(unknown):,} families of {found.file} are not in --mirna-families "
                f"({examples(unknown)}); use the files of one TargetScan release."
            )
    else:
        mirnas = _best_side("miRNA", mirna, [found.mirnas.take(kept)], aliases)
        if by_family:
            advice = f"{found.file} lists seed families; add --mirna-families miR_Family_Info.txt"
            if not mirnas.matches:
                raise InputError(f"{advice} to expand them.")
            account.warn(f"{advice}, or only the miRNAs that it names get its targets.")
    genes = _best_side("gene", mrna, [names.take(kept) for names in found.genes], gene_map)
    warn_of_dates(genes.theirs.distinct, found.file, account)
    _report("miRNA", mirnas, mirna.name, found.file, account)
    _report("gene", genes, mrna.name, found.file, account)
    return Prior(found, kept, genes, mirnas)
