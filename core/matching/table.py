"""`match`: a table of the known motifs or miRNA seeds that each motif is most like."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

lazy import pandas as pd

from motifmir.account import Account
from motifmir.errors import require
from motifmir.formats.files import excerpt
from motifmir.matching.library import SMALL_LIBRARY, Library, jaspar, motif_library, seed_library
from motifmir.matching.matches import NAMING_EVALUE, Match, best_matches
from motifmir.matching.settings import TAXA, MatchSettings
from motifmir.matching.sources import MotifSource, load_motifs
from motifmir.mcmc.settings import Sampling
from motifmir.mirna_names import species_prefix
from motifmir.motifs.matrix import MotifMatrix
lazy from motifmir.sequences.target_inputs import read_seeds

COLUMNS = {
    "motif": str, "target": str, "name": str, "pvalue": float, "evalue": float, "offset": int,
    "strand": str, "overlap": int, "family": str, "consensus": str, "target_consensus": str,
}  # fmt: skip
_MOST_SUMMARISED = 10


def choose_library(
    account: Account,
    against: MotifSource | None = None,
    mirnas: Path | str | None = None,
    taxon: str | None = None,
    species: str | None = None,
) -> Library:
    """The motifs of `against`, the seeds of `mirnas`, or else JASPAR's motifs of a taxon."""
    given = [choice for choice in (against, mirnas, taxon) if choice is not None]
    require(len(given) <= 1, "Give only one of --against, --mirnas and --taxon.")
    require(species is None or mirnas is not None, "--species needs --mirnas; JASPAR has --taxon.")
    if mirnas is not None:
        seeds = read_seeds(Path(mirnas), species and species_prefix(species), account)
        return seed_library(seeds, str(mirnas))
    if against is None:
        library = jaspar(taxon or TAXA[0])
        account.count(library.title, "motifs", len(library))
        return library
    motifs = load_motifs(against, account, role="targets")
    library = motif_library(motifs, account["targets"].file or "the library")
    if library.alphabet == "protein" and len(library) < SMALL_LIBRARY:
        account.warn(f"With under {SMALL_LIBRARY} protein targets, the p-values are rough.")
    return library


def match_columns(motifs: list[MotifMatrix], matches: list[list[Match]]) -> dict[str, list[Any]]:
    rows = [
        (
            motif.id, each.target.id, each.target.name, each.pvalue, each.evalue, each.offset,
            each.strand, each.overlap, each.family, motif.consensus, each.oriented.consensus,
        )
        for motif, found in zip(motifs, matches, strict=True)
        for each in found
    ]  # fmt: skip
    return {name: [row[at] for row in rows] for at, name in enumerate(COLUMNS)}


def summarise_matches(motifs: list[MotifMatrix], matches: list[list[Match]]) -> list[str]:
    """Each motif's best match in a sentence, or for many motifs how many have a close one."""
    if len(motifs) > _MOST_SUMMARISED:
        named = sum(found[0].evalue <= NAMING_EVALUE for found in matches if found)
        return [f"{named:,} of {len(motifs):,} motifs match at E-value {NAMING_EVALUE} or less."]
    return [
        f"{excerpt(motif.id)}: {_verdict(found)}."
        for motif, found in zip(motifs, matches, strict=True)
    ]


def _verdict(found: list[Match]) -> str:
    if not found:
        return "no match"
    closest = f"{excerpt(found[0].target.name)} (E-value {found[0].evalue:.2g})"
    if found[0].evalue <= NAMING_EVALUE:
        return f"like {closest}"
    return f"no match beyond chance; the closest is {closest}"


def match(
    motifs: MotifSource,
    against: MotifSource | None = None,
    *,
    mirnas: Path | str | None = None,
    taxon: str | None = None,
    species: str | None = None,
    only: Collection[str] = (),
    settings: MatchSettings = MatchSettings(),
    threads: int | None = None,
    account: Account | None = None,
) -> pd.DataFrame:
    """Compare motifs with JASPAR, with the motifs of `against`, or with the seeds of `mirnas`."""
    account = account or Account()
    library = choose_library(account, against, mirnas, taxon, species)
    queries = load_motifs(motifs, account, only)
    matches = best_matches(queries, library, settings, Sampling(threads=threads).thread_count)
    return pd.DataFrame(match_columns(queries, matches)).astype(COLUMNS)
