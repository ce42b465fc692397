"""The promoters of a list of genes."""

from collections import defaultdict
from pathlib import Path

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.bed import Region
from motifmir.formats.files import examples
from motifmir.formats.gff import Feature, read_features
from motifmir.formats.table import Table
from motifmir.gene_names import gene_key, warn_of_dates
from motifmir.sequences.settings import SequenceSettings


def _key(name: str) -> str:
    return gene_key(name).casefold()


def _loci(annotation: Path, wanted: set[str]) -> tuple[dict[str, list[Feature]], list[str]]:
    """The genes or transcripts that answer to each wanted name, and some names for a message."""
    spans: dict[str, dict[tuple[str, str, str], Feature]] = defaultdict(dict)
    seen: dict[str, None] = {}
    for feature in read_features(annotation):
        if len(seen) < 5:
            seen.update(dict.fromkeys(feature.names))
        for key in wanted.intersection(map(_key, feature.names)):
            locus = feature.identity, feature.chromosome, feature.strand
            known = spans[key].setdefault(locus, feature)
            spans[key][locus] = known._replace(
                start=min(known.start, feature.start), end=max(known.end, feature.end)
            )
    return {key: _without_overlaps(list(loci.values())) for key, loci in spans.items()}, list(seen)


def _without_overlaps(features: list[Feature]) -> list[Feature]:
    """GFF3 can describe a gene and its transcripts under different IDs: keep the longest."""
    kept: list[Feature] = []
    for feature in sorted(features, key=lambda feature: feature.start - feature.end):
        if not any(
            (other.chromosome, other.strand) == (feature.chromosome, feature.strand)
            and other.start < feature.end
            and feature.start < other.end
            for other in kept
        ):
            kept.append(feature)
    return kept


def _promoter(name: str, gene: Feature, settings: SequenceSettings) -> Region:
    label = "_".join(name.split())
    if gene.strand == "-":
        start, end = gene.end - settings.downstream, gene.end + settings.upstream
        return Region(gene.chromosome, start, end, label, "-")
    start, end = gene.start - settings.upstream, gene.start + settings.downstream
    return Region(gene.chromosome, start, end, label, "+")


def promoters(
    genes: Table, annotation: Path, settings: SequenceSettings, account: Account, role: str
) -> list[Region]:
    """A region around the 5' end of each listed gene or transcript, on its own strand."""
    lists = genes.name_lists()
    loci, known = _loci(annotation, {_key(name) for names in lists for name in names})
    names = max(lists, key=lambda names: sum(_key(name) in loci for name in names))
    names = genes.without_heading(names, lambda name: _key(name) in loci)
    warn_of_dates(names, genes.name, account)
    missing = [name for name in names if _key(name) not in loci]
    sides = f"\n  {genes.name} has {examples(missing)}\n  {annotation} has {examples(known)}"
    if len(missing) == len(names):
        raise InputError(f"{genes.name} and {annotation} have no gene names in common.{sides}")
    if missing:
        account.warn(f"{len(missing):,} of {len(names):,} genes are not in the annotation.{sides}")
    regions: dict[Region, Region] = {}  # by place, so that a gene listed twice counts once
    scattered, unstranded = [], []
    for name in names:
        found = loci.get(_key(name), [])
        found = [gene for gene in found if name in gene.names] or found  # fly has both Dl and dl
        stranded = [gene for gene in found if gene.strand in ("+", "-")]
        unstranded += [name] * (len(found) > len(stranded))
        scattered += [name] * (len(stranded) > 1)
        for gene in stranded:
            region = _promoter(name, gene, settings)
            regions.setdefault(region._replace(name=""), region)
    if not regions:
        raise InputError(f"{annotation} gives no strand for the genes of {genes.name}.")
    if unstranded:
        account.warn(f"Genes without a strand have no promoter: {examples(unstranded)}.")
    if scattered:
        account.warn(
            f"Genes found in several places get a promoter at each: {examples(scattered)}."
        )
    account.count(role, "genes read", len(names))
    account.count(role, "found in the annotation", len(names) - len(missing))
    account.transformed(
        role,
        f"promoters from {settings.upstream} bases upstream to {settings.downstream} downstream",
    )
    return list(regions.values())
