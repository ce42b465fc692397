"""Random DNA with a planted motif, and the truth about it."""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from motifmir.account import Account
from motifmir.formats.folder import result_folder, run_record
from motifmir.formats.motif_writers import meme_text
from motifmir.formats.tsv import write_tsv
from motifmir.mcmc.seeds import stream
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.settings import Planting


@dataclass(frozen=True, eq=False)
class Planted:
    """`sites` has the columns of `sites.tsv`, less the probability."""

    sequences: dict[str, str]
    motif: MotifMatrix
    sites: dict[str, list[object]]
    planting: Planting
    seed: int

    def save(self, target: Path | str, overwrite: bool = False) -> None:
        settings = {**asdict(self.planting), "seed": self.seed}
        record = run_record("simulate motifs", settings, Account(), simulated=True)
        fasta = "".join(f">{name} simulated\n{text}\n" for name, text in self.sequences.items())
        meme = meme_text(
            [self.motif], "dna", self.planting.frequencies, self.planting.strands == "both"
        )
        with result_folder(Path(target), record, overwrite) as folder:
            (folder / "sequences.fa").write_bytes(fasta.encode())
            (folder / "true_motif.meme").write_bytes(meme.encode())
            write_tsv(folder / "true_sites.tsv", self.sites)


def simulate_motifs(planting: Planting = Planting(), seed: int = 1) -> Planted:  # noqa: B008
    rng, width = stream(seed), planting.width
    matrix = np.full((width, 4), (1 - planting.conservation) / 3)
    matrix[np.arange(width), rng.integers(4, size=width)] = planting.conservation
    codes = rng.choice(4, (planting.sequences, planting.length), p=planting.frequencies)
    count = round(planting.share * planting.sequences)
    carriers = np.sort(rng.choice(planting.sequences, count, replace=False))
    starts = rng.integers(planting.length - width + 1, size=count)
    reverse = rng.random(count) < (0.5 if planting.strands == "both" else 0)
    sites = (rng.random((count, width, 1)) > matrix.cumsum(axis=1)[:, :3]).sum(axis=2)
    placed = np.where(reverse[:, None], 3 - sites[:, ::-1], sites)
    codes[carriers[:, None], starts[:, None] + np.arange(width)] = placed
    letters = np.frombuffer(b"ACGT", np.uint8)
    names = [f"sequence_{number + 1}" for number in range(planting.sequences)]
    return Planted(
        {name: row.tobytes().decode() for name, row in zip(names, letters[codes], strict=True)},
        MotifMatrix("planted", matrix, "dna", "simulated", count),
        {
            "motif": ["planted"] * count,
            "sequence": [names[carrier] for carrier in carriers],
            "start": (starts + 1).tolist(),
            "end": (starts + width).tolist(),
            "strand": ["+-"[flipped] for flipped in reverse.tolist()],
            "site": [row.tobytes().decode() for row in letters[sites]],
        },
        planting,
        seed,
    )
