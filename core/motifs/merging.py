"""Joining motif chains that ran as separate jobs. The search is quick, and is simply repeated."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.folder import read_run_record
from motifmir.formats.motif_posterior import SavedMotif, read_posterior
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.discovery import analyse
from motifmir.motifs.modes import Mode
from motifmir.motifs.result import MotifResult, chain_indices
from motifmir.motifs.settings import MotifSettings


def _same_start(mode: Mode, saved: SavedMotif) -> bool:
    ours = mode.candidate.fit.matrix
    return ours.shape == saved.start.shape and np.allclose(ours, saved.start, atol=0.05)


def merge_motifs(folders: Sequence[Path], threads: int | None = None) -> MotifResult:
    """One result from folders with the same inputs and settings, and different chains."""
    pairs = [(read_run_record(Path(folder)), Path(folder)) for folder in folders]
    pairs.sort(key=lambda pair: chain_indices(pair[0]))
    runs = [read_posterior(folder, record) for record, folder in pairs]
    indices = [index for record, _ in pairs for index in chain_indices(record)]
    record: dict[str, Any] = {key: value for key, value in pairs[0][0].items() if key != "files"}
    record["settings"] |= {"chains": len(indices), "chain_index": None}
    record["chain_indices"] = indices

    def fetch_chains(modes: list[Mode], _: Workers) -> None:
        for run, (_record, folder) in zip(runs, pairs, strict=True):
            for mode in modes:
                saved = next((each for each in run.motifs if _same_start(mode, each)), None)
                if saved is None:
                    raise InputError(
                        f"The search for {folder} ended on other motifs than it does here; run the "
                        "chains and merge them with one version of motifmir, on one kind of CPU."
                    )
                mode.chains, mode.peaks = mode.chains + saved.chains, mode.peaks + saved.peaks
                mode.burn_in = saved.burn_in

    settings = MotifSettings(**{f.name: record["settings"][f.name] for f in fields(MotifSettings)})
    sampling = Sampling(record["seed"], threads=threads)
    sequences, control, _ = runs[0]
    return analyse(sequences, control, settings, sampling, Account(), fetch_chains, lambda: record)
