"""Motif discovery on each group's 3'UTRs, against those of the other genes."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from motifmir.account import Account
from motifmir.cohort.names import read_name_map, reconcile
from motifmir.enrichment.groups import as_result, core_members, universe_of
from motifmir.errors import InputError
from motifmir.formats.files import examples
from motifmir.formats.folder import run_record
from motifmir.groupmir.result import GroupMirResult
from motifmir.linking.result import COLUMNS, GroupMotifs
from motifmir.linking.seed_sites import Seeds, prior_sites, strongest_site
from motifmir.linking.settings import FEWEST_UTRS, LinkSettings
from motifmir.matching.library import Library, seed_library
from motifmir.matching.matches import best_matches
from motifmir.matching.settings import MatchSettings
from motifmir.mcmc.settings import Sampling
from motifmir.mirna_names import species_prefix
from motifmir.motifs.discovery import discover
from motifmir.motifs.result import MotifResult
from motifmir.sequences.settings import SequenceSettings
from motifmir.sequences.target_inputs import read_seeds, read_utrs

_OPTIONS = {"gene": "--gene-map", "miRNA": "--mirna-aliases"}


def _by_our_names(
    kind: str,
    ours: list[str],
    entries: Iterable[tuple[str, bytes]],
    path: Path,
    name_map: Path | str | None,
    account: Account,
) -> dict[str, list[bytes]]:
    """The sequences that a file gives each gene or miRNA of the analysis."""
    listed = [(name, letters) for name, letters in entries if letters]
    theirs = list(dict.fromkeys(name for name, _ in listed))
    matches = reconcile(kind, ours, theirs, read_name_map(name_map, kind, account, f"{kind} names"))
    found: dict[str, list[bytes]] = {}
    for name, letters in listed:
        for our in matches.get(name, ()):
            found.setdefault(our, []).append(letters)
    if not found:
        raise InputError(
            f"{path} has none of the {kind}s that were analysed.\n"
            f"  analysed: {examples(ours)}\n  the file: {examples(theirs)}\n"
            f"A table of each {kind}'s names, given as {_OPTIONS[kind]}, can join them."
        )
    role = "utrs" if kind == "gene" else "mirnas"
    account.count(role, f"of the {len(ours):,} {kind}s analysed matched", len(found))
    return found


def _rows(group: str, found: MotifResult, members: Seeds, library: Library) -> list[dict[str, Any]]:
    matrices = [motif.matrix for motif in found.motifs]
    closest = best_matches(matrices, library, MatchSettings(top=1, max_evalue=len(library)))
    rows = found.table().to_dict("records")
    for row, matrix, (match,) in zip(rows, matrices, closest, strict=True):
        site_type, mirnas = strongest_site(matrix, members)
        row.update(
            group=group,
            motif=f"{group}_{matrix.id}",
            utrs=len(found.sequences),
            member_seed=bool(mirnas),
            site_type=site_type,
            mirnas=",".join(mirnas),
            closest_mirnas=match.target.name,
            closest_pvalue=match.pvalue,
        )
    return rows


def _discover_in(
    group: str,
    genes: list[str],
    universe: list[str],
    utrs: Mapping[str, bytes],
    settings: LinkSettings,
    sampling: Sampling,
    account: Account,
) -> MotifResult | None:
    inside = {gene: utrs[gene].decode() for gene in genes if gene in utrs}
    outside = {
        gene: utrs[gene].decode() for gene in universe if gene in utrs and gene not in inside
    }
    if min(len(inside), len(outside)) < FEWEST_UTRS:
        account.warn(
            f"{group} is skipped: {len(inside):,} of its genes and {len(outside):,} others have a "
            f"UTR, and each side needs {FEWEST_UTRS}."
        )
        return None
    reading = SequenceSettings(alphabet="rna")
    return discover(inside, outside, settings.for_discovery(), sampling, reading)


def find_group_motifs(
    result: GroupMirResult | Path | str,
    utrs: Path | str,
    mirnas: Path | str,
    settings: LinkSettings = LinkSettings(),
    sampling: Sampling = Sampling(),
    *,
    species: str | None = None,
    gene_map: Path | str | None = None,
    mirna_aliases: Path | str | None = None,
    account: Account | None = None,
) -> GroupMotifs:
    """Find each group's motifs, and say which are seed sites of the group's own miRNAs.

    The search knows nothing of the seeds. A gene with several UTRs is represented by its longest.
    """
    result, account = as_result(result), account or Account()
    cohort, utrs, mirnas = result.cohort, Path(utrs), Path(mirnas)
    prefix = species and species_prefix(species)
    all_seeds = read_seeds(mirnas, prefix, account)
    seeds = _by_our_names("miRNA", cohort.mirnas, all_seeds.items(), mirnas, mirna_aliases, account)
    _, genes, letters = read_utrs(utrs, prefix, account)
    entries = zip(genes, letters, strict=True)
    isoforms = _by_our_names("gene", cohort.genes, entries, utrs, gene_map, account)
    longest = {gene: max(each, key=len) for gene, each in isoforms.items()}

    library, universe = seed_library(all_seeds, str(mirnas)), universe_of(cohort)
    members, targets = core_members(result, "mirna"), core_members(result, "gene")
    probable = result.groups["group"][result.groups["probability"] >= settings.min_probability]
    discoveries, rows, unseeded = {}, [], []
    for group in probable:
        if found := _discover_in(
            group, targets[group], universe, longest, settings, sampling, account
        ):
            discoveries[group] = found
            known = {name: seeds[name] for name in members[group] if name in seeds}
            if unknown := [name for name in members[group] if name not in seeds]:
                account.warn(f"{mirnas} has no seed for {examples(unknown)}, of {group}.")
            unseeded += [group] * (not known)
            rows += _rows(group, found, known, library)
    prior = prior_sites(cohort, longest, seeds)
    options = asdict(settings) | asdict(sampling) | {"species": species}
    shares = prior._asdict() | {"built_from_seeds": prior.from_seeds}
    record = run_record("group-motifs", options, account, prior_seed_sites=shares)
    table = pd.DataFrame(rows, columns=list(COLUMNS)).astype(COLUMNS)
    return GroupMotifs(table, discoveries, unseeded, prior, record)
