"""The sites that a scan found."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.windows import Floats, Integers
from motifmir.pvalues import false_discovery_rates
from motifmir.scanning.scores import Levels, Scorers
from motifmir.scanning.settings import ScanSettings
from motifmir.scanning.store import SiteStore
from motifmir.sequences.records import Location

COLUMNS = {
    "motif": str, "sequence": str, "start": int, "end": int, "strand": str, "score": float,
    "pvalue": float, "qvalue": float, "site": str, "name": str,
}  # fmt: skip
SIGNIFICANT_QVALUE = 0.05


class Portion(NamedTuple):
    """Some of the sites. Places are 0-based and half-open; strand 1 is the reverse one."""

    motifs: Integers
    sequences: Integers
    starts: Integers
    ends: Integers
    strands: Integers
    levels: Integers
    sites: NDArray[np.bytes_]


@dataclass(frozen=True, eq=False)
class Scan:
    """`windows` is how many windows each motif was tested on, counting each strand."""

    motifs: list[MotifMatrix]
    names: list[str]
    locations: list[Location | None]
    alphabet: str
    settings: ScanSettings
    scorers: Scorers
    levels: Levels
    windows: Integers
    store: SiteStore

    @cached_property
    def qvalues(self) -> Floats:
        """At each level that has a site: the false discovery rate among its motif's windows."""
        qvalues, bounds = np.ones(len(self.store.counts)), self.scorers.first_levels
        for motif, windows in enumerate(self.windows.tolist()):
            counts = self.store.counts[bounds[motif] : bounds[motif + 1]]
            used = bounds[motif] + np.flatnonzero(counts)[::-1]
            ranks = np.cumsum(self.store.counts[used])
            qvalues[used] = false_discovery_rates(self.levels.pvalues[used], ranks, windows)
        return qvalues

    def portions(self) -> Iterator[Portion]:
        for stored in self.store:
            records = stored[self.qvalues[stored["level"]] <= self.settings.max_qvalue]
            levels, sequences, starts, strands = (
                records[name].astype(np.int64) for name in ("level", "sequence", "start", "strand")
            )
            motifs = np.searchsorted(self.scorers.first_levels, levels, "right") - 1
            ends = starts + self.scorers.widths[motifs]
            if len(records):
                yield Portion(motifs, sequences, starts, ends, strands, levels, records["site"])

    def table(self) -> pd.DataFrame:
        ids = np.array([motif.id for motif in self.motifs], object)
        labels = np.array([motif.name or motif.id for motif in self.motifs], object)
        names, parts = np.array(self.names, object), []
        for each in self.portions():
            columns = (
                ids[each.motifs], names[each.sequences], each.starts + 1, each.ends,
                np.array(["+", "-"], object)[each.strands], self.levels.scores[each.levels],
                self.levels.pvalues[each.levels], self.qvalues[each.levels],
                each.sites.astype(str), labels[each.motifs],
            )  # fmt: skip
            parts.append(pd.DataFrame(dict(zip(COLUMNS, columns, strict=True))))
        parts = parts or [pd.DataFrame(columns=list(COLUMNS))]
        return pd.concat(parts, ignore_index=True).astype(COLUMNS)

    def summary(self) -> str:
        counts, limit = self.store.counts, self.settings.max_qvalue
        listed = counts[self.qvalues <= limit].sum()
        if limit < 1:
            return f"Sites found at q-value {limit:g} or less: {listed:,}."
        sure = counts[self.qvalues <= SIGNIFICANT_QVALUE].sum()
        bounds = self.scorers.first_levels
        reachable = bounds[1:] > bounds[:-1]
        chance = self.levels.pvalues[bounds[:-1][reachable]] @ self.windows[reachable]
        return (
            f"Sites found: {listed:,}, where chance alone would give about {chance:,.0f}. "
            f"With a q-value of {SIGNIFICANT_QVALUE} or less: {sure:,}."
        )
