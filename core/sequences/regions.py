"""Choosing regions, and cutting their sequences from a genome."""

import math
from collections import defaultdict
from pathlib import Path

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.bed import Region
from motifmir.formats.fasta import MAX_BYTES, Records
from motifmir.formats.files import examples
from motifmir.formats.genomes import read_chromosomes
from motifmir.sequences.records import Location, reverse_complement
from motifmir.sequences.settings import SUMMIT_WINDOW


def strongest_first(regions: list[Region], account: Account, role: str) -> list[Region]:
    """Regions by signal or score. Ties, and regions without either, keep the file's order."""
    if len({region.strength for region in regions if not math.isnan(region.strength)}) < 2:
        account.warn("The regions have no scores to rank them by, so --top takes the first ones.")
        return regions
    account.transformed(role, "ranked by signal or score")
    if unscored := sum(math.isnan(region.strength) for region in regions):
        account.warn(f"{unscored:,} regions have no score that can be read, so they rank last.")
    return sorted(regions, key=lambda r: math.inf if math.isnan(r.strength) else -r.strength)


def windows(regions: list[Region], width: int | None, account: Account, role: str) -> list[Region]:
    """Each region's window. A region of one base, as in MACS's summits.bed, is a summit."""
    if width == 0:
        return regions
    size = width or SUMMIT_WINDOW
    chosen, on_summits = [], 0
    for region in regions:
        centre = region.start if region.end - region.start <= 1 else region.summit
        on_summits += centre is not None
        if centre is None and width:
            centre = (region.start + region.end) // 2
        if centre is None:
            chosen.append(region)
        else:
            chosen.append(region._replace(start=centre - size // 2, end=centre - size // 2 + size))
    account.count(role, f"cut to {size} bases around the summit", on_summits)
    if width:
        account.count(role, f"cut to {size} bases around the middle", len(regions) - on_summits)
    return chosen


def chromosome_key(name: str) -> str:
    """What UCSC's and Ensembl's names for a chromosome share: chr1 and 1, chrM and MT."""
    key = name.lower().removeprefix("chr")
    return "m" if key == "mt" else key


def _cut_all(
    regions: list[Region], genome: Path
) -> tuple[dict[int, tuple[Location, bytes]], list[str]]:
    """The clipped place and letters of each region on a known chromosome, and all of those."""
    wanted = defaultdict(list)
    for index, region in enumerate(regions):
        wanted[chromosome_key(region.chromosome)].append(index)
    cuts: dict[int, tuple[Location, bytes]] = {}
    names, total = [], 0
    for chromosome in read_chromosomes(genome):
        names.append(chromosome.name)
        for index in wanted.get(chromosome_key(chromosome.name), ()):
            region = regions[index]
            if index in cuts and cuts[index][0].chromosome == region.chromosome:
                continue  # a genome with both chr1 and 1: the exact name wins
            start, end = max(region.start, 0), min(region.end, chromosome.length)
            if (total := total + max(end - start, 0)) > MAX_BYTES:
                raise InputError(f"The regions are too large: the limit is {MAX_BYTES:,} bases.")
            letters = chromosome.cut(start, end) if start < end else b""
            cuts[index] = (
                Location(chromosome.name, start, end, region.strand),
                reverse_complement(letters) if region.strand == "-" else letters,
            )
    return cuts, names


def cut_regions(
    regions: list[Region], name: str, genome: Path, top: int | None, account: Account, role: str
) -> tuple[Records, list[Location | None]]:
    """The first `top` regions that lie in the genome, with headers as bedtools writes them."""
    cuts, chromosomes = _cut_all(regions, genome)
    if absent := [region.chromosome for at, region in enumerate(regions) if at not in cuts]:
        sides = (
            f"\n  {name} has {examples(dict.fromkeys(absent))}"
            f"\n  {genome} has {examples(chromosomes)}"
        )
        if not cuts:
            raise InputError(f"{name} and {genome} have no chromosome names in common.{sides}")
        account.count(role, "on chromosomes not in the genome dropped", len(absent))
        account.warn(f"{len(absent):,} regions lie on chromosomes that the genome lacks.{sides}")
    inside = [at for at in sorted(cuts) if cuts[at][1]]
    if not inside:
        raise InputError(f"No region of {name} lies within its chromosome in {genome}.")
    if outside := len(cuts) - len(inside):
        account.count(role, "past a chromosome's end dropped", outside)
        account.warn(
            f"{outside:,} regions lie past the end of their chromosome; check that {name} and "
            f"{genome} are of the same assembly."
        )
    records = Records([], [])
    locations: list[Location | None] = []
    clipped = renamed = 0
    for at in inside[:top]:
        region, (place, letters) = regions[at], cuts[at]
        clipped += len(letters) < region.end - region.start
        renamed += place.chromosome != region.chromosome
        label = f"{region.name}::" if region.name else ""
        records.headers.append(
            f"{label}{place.chromosome}:{place.start}-{place.end}({place.strand})"
        )
        records.letters.append(letters)
        locations.append(place)
    account.count(role, "clipped at a chromosome's end", clipped)
    account.count(role, "given the genome's name for their chromosome", renamed)
    return records, locations
