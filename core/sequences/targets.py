"""A prior for any species, from canonical seed matches in 3'UTRs."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from motifmir.account import Account
from motifmir.errors import require
from motifmir.formats.coded_tsv import write_coded_tsv
from motifmir.formats.output_files import output_stream
from motifmir.mirna_names import species_prefix
from motifmir.sequences.seeds import SeedIndex, Sites
from motifmir.sequences.site_types import HUNDREDTHS, SITE_TYPES
from motifmir.sequences.target_inputs import Utrs, read_seeds, read_utrs

Codes = tuple[NDArray[Any], ...]
_HIGHEST_SCORE = np.iinfo(np.int16).max  # in hundredths: a thousand 8mers; lets the sort be radix


class Targets:
    """The sites of some miRNAs in some UTRs, and the pairs that they make.

    A pair scores the sum of its sites' weights, in the gene's best UTR if it has several.
    """

    def __init__(self, seeds: dict[str, bytes], utrs: Utrs, weakest: str, account: Account) -> None:
        self.account, self._seeds, self._utrs = account, seeds, utrs
        self._weakest = SITE_TYPES.index(weakest)
        self._index = SeedIndex(utrs.letters)
        self._genes = {gene: at for at, gene in enumerate(dict.fromkeys(utrs.genes))}
        self._gene_of_utr = np.array([self._genes[gene] for gene in utrs.genes], dtype=np.int32)
        self._pairs = self._score_pairs()

    def _sites(self, seed: bytes) -> Sites:
        sites = self._index.sites(seed)
        if not self._weakest:
            return sites
        strong = sites.kind >= self._weakest
        return Sites(sites.utr[strong], sites.start[strong], sites.end[strong], sites.kind[strong])

    def _score_pairs(self) -> Codes:
        weights = np.array(HUNDREDTHS, dtype=np.float64)
        genes, scores, count = [], [], 0
        for seed in self._seeds.values():
            sites = self._sites(seed)
            score: NDArray[Any] = np.bincount(
                sites.utr, weights[sites.kind], len(self._gene_of_utr)
            )
            if len(self._genes) < len(score):
                by_utr, score = score, np.zeros(len(self._genes))
                np.maximum.at(score, self._gene_of_utr, by_utr)
            hit = np.flatnonzero(score > 0)
            genes.append(hit.astype(np.int32))
            scores.append(np.minimum(score[hit], _HIGHEST_SCORE).astype(np.int16))
            count += len(sites.utr)
        mirna = np.repeat(np.arange(len(genes), dtype=np.int32), list(map(len, genes)))
        self.account.count("targets", "sites", count)
        self.account.count("targets", "pairs", len(mirna))
        if not count:
            self.account.warn("No miRNA has a site in these UTRs.")
        hundredths = np.concatenate(scores)
        order = np.argsort(-hundredths, kind="stable")
        return mirna[order], np.concatenate(genes)[order], hundredths[order]

    def _site_blocks(self) -> Iterator[Codes]:
        for mirna, seed in enumerate(self._seeds.values()):
            utr, start, end, kind = self._sites(seed)
            yield np.full(len(utr), mirna), self._gene_of_utr[utr], utr, start + 1, end, kind

    def _site_labels(self) -> dict[str, list[str]]:
        positions = list(map(str, range(max(map(len, self._utrs.letters)) + 1)))
        return {
            "mirna": list(self._seeds),
            "gene": list(self._genes),
            "sequence": self._utrs.names,
            "start": positions,
            "end": positions,
            "type": list(SITE_TYPES),
        }

    def save(
        self, prior: Path | str, sites: Path | str | None = None, overwrite: bool = False
    ) -> None:
        """Write the table of `prior()` to one file, and that of `sites()` to another if given."""
        scores = [f"{score / 100:g}" for score in range(int(self._pairs[2].max(initial=0)) + 1)]
        labels = {"mirna": list(self._seeds), "gene": list(self._genes), "score": scores}
        with output_stream(Path(prior), overwrite) as prior_stream:
            write_coded_tsv(prior_stream, labels, [self._pairs])
            if sites is not None:
                with output_stream(Path(sites), overwrite) as sites_stream:
                    write_coded_tsv(sites_stream, self._site_labels(), self._site_blocks())

    def prior(self) -> pd.DataFrame:
        """`mirna gene score`, best first: a frame that `load_cohort` takes as its prior."""
        mirna, gene, hundredths = self._pairs
        return pd.DataFrame(
            {
                "mirna": pd.Categorical.from_codes(mirna, list(self._seeds)),
                "gene": pd.Categorical.from_codes(gene, list(self._genes)),
                "score": hundredths / 100,
            }
        )

    def sites(self) -> pd.DataFrame:
        """`mirna gene sequence start end type`: 1-based and inclusive, within the UTR."""
        columns = map(np.concatenate, zip(*self._site_blocks(), strict=True))
        return pd.DataFrame(
            {
                name: codes
                if name in ("start", "end")
                else pd.Categorical.from_codes(codes, labels)
                for (name, labels), codes in zip(self._site_labels().items(), columns, strict=True)
            }
        )


def find_targets(
    mirnas: str | os.PathLike[str],
    utrs: str | os.PathLike[str],
    weakest_site: str = SITE_TYPES[0],
    species: str | None = None,
) -> Targets:
    """Match mature miRNAs against 3'UTRs. Sites of types weaker than `weakest_site` are ignored."""
    require(weakest_site in SITE_TYPES, f"A site's type is one of {', '.join(SITE_TYPES)}.")
    account, prefix = Account(), species and species_prefix(species)
    seeds = read_seeds(Path(mirnas), prefix, account)
    return Targets(seeds, read_utrs(Path(utrs), prefix, account), weakest_site, account)
