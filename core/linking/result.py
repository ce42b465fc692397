"""The motifs of each group's UTRs, and whose seeds they are."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from motifmir.formats.files import examples
from motifmir.formats.folder import result_folder
from motifmir.formats.motif_writers import meme_text
from motifmir.formats.tsv import write_tsv
from motifmir.linking.seed_sites import PriorSites
from motifmir.motifs.result import MotifResult

COLUMNS = {
    "group": str, "motif": str, "consensus": str, "utrs": int, "sites": int, "evalue": float,
    "significant": bool, "enrichment": float, "enrichment_pvalue": float, "member_seed": bool,
    "site_type": str, "mirnas": str, "closest_mirnas": str, "closest_pvalue": float,
}  # fmt: skip
_CAVEAT = (
    "A seed found here is independent evidence only if the prior was not built from seed matches."
)


@dataclass(frozen=True, eq=False)
class GroupMotifs:
    """`table` has a row for each motif of each group; `discoveries` has each group's full result.

    `unseeded` lists the groups none of whose miRNAs has a known seed. `record` is `run.json`.
    """

    table: pd.DataFrame
    discoveries: dict[str, MotifResult]
    unseeded: list[str]
    prior: PriorSites
    record: dict[str, Any]

    def _finding(self, group: str) -> str:
        rows = self.table[self.table["group"] == group]
        seeds, significant = rows[rows["member_seed"]], rows[rows["significant"]]
        if len(seeds):
            best = seeds.iloc[0]
            doubt = "" if best["significant"] else ", but it is not significant"
            return (
                f"{best['consensus']} is the {best['site_type']} site of "
                f"{examples(best['mirnas'].split(','))}{doubt} (E-value {best['evalue']:.2g})"
            )
        if not len(significant):
            return "no significant motif"
        verdict = "no seed is known for" if group in self.unseeded else "it is not the seed site of"
        return (
            f"{significant['consensus'].iloc[0]} is significant, but {verdict} the group's miRNAs"
        )

    def summary(self) -> list[str]:
        """The finding for each group, and what it is worth, in plain sentences."""
        if not self.discoveries:
            return ["No group is probable enough, with enough UTRs, to be searched for motifs."]
        lines = [f"{group}: {self._finding(group)}." for group in self.discoveries]
        if not self.prior.from_seeds:
            return [*lines, _CAVEAT]
        return [
            *lines,
            f"{_CAVEAT} This one seems to have been: {self.prior.candidates:.0%} of its pairs have "
            f"a seed site, against {self.prior.others:.0%} of other pairs.",
        ]

    def save(self, folder: Path | str, overwrite: bool = False) -> None:
        """Write the table, the summary, all the motifs, and a folder for each group."""
        matrices = [
            replace(motif.matrix, id=f"{group}_{motif.matrix.id}")
            for group, found in self.discoveries.items()
            for motif in found.motifs
        ]
        backgrounds = [found.background for found in self.discoveries.values()]
        background = np.mean(backgrounds, axis=0) if backgrounds else np.full(4, 0.25)
        with result_folder(Path(folder), self.record, overwrite) as partial:
            write_tsv(partial / "group_motifs.tsv", self.table)
            (partial / "summary.txt").write_bytes("\n".join([*self.summary(), ""]).encode())
            (partial / "motifs.meme").write_bytes(
                meme_text(matrices, "rna", background, False).encode()
            )
            for group, found in self.discoveries.items():
                found.save(partial / group)
