"""Joining chains that ran as separate jobs, after checking that they belong together."""

import copy
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from motifmir import __version__
from motifmir.errors import InputError, require
from motifmir.formats.files import excerpt
from motifmir.formats.folder import read_run_record
from motifmir.formats.run_file import RUN_FILE
from motifmir.motifs.result import MotifResult, chain_indices
lazy from motifmir.cohort.records import Cohort
lazy from motifmir.formats.groupmir_folder import read_groups
lazy from motifmir.formats.motif_posterior import read_posterior
lazy from motifmir.groupmir.posterior import Posterior
lazy from motifmir.groupmir.result import GroupMirResult
lazy from motifmir.groupmir.run import summarise
lazy from motifmir.motifs.merging import merge_motifs

SAMPLERS = ("discover", "groupmir")
#: Settings that say how the work was split, and change no chain's draws.
_SPLITTING = ("chains", "chain_index", "threads")
#: Inputs that only describe the groups once they are found.
_AFTER_SAMPLING = ("gene_sets", "ontology", "gene_set_map")


class _Run(NamedTuple):
    folder: Path
    record: dict[str, Any]
    chains: list[int]
    #: What identifies each input's content. A file's name does not: jobs may stage it anywhere.
    inputs: dict[str, Any]
    settings: dict[str, Any]


def _read_run(folder: Path) -> _Run:
    record = read_run_record(folder)
    if record.get("command") not in SAMPLERS:
        raise InputError(f"{folder} does not hold a result of discover or groupmir.")
    if record.get("version") != __version__:
        raise InputError(
            f"{folder} was made by motifmir {excerpt(str(record.get('version')))}; "
            f"merge it with that version, not {__version__}."
        )
    try:
        read = {role: it for role, it in record["inputs"].items() if role not in _AFTER_SAMPLING}
        files = [account["file"] for account in read.values() if account["file"]]
        settings = {
            name: "a file" if value in files else value
            for name, value in record["settings"].items()
            if name not in _SPLITTING
        }
        inputs = {role: account["sha256"] for role, account in read.items()}
        chains = list(map(int, chain_indices(record)))
        return _Run(folder, record | {"inputs": read}, chains, inputs, settings)
    except AttributeError, KeyError, TypeError, ValueError:
        raise InputError(f"{folder / RUN_FILE} is damaged.") from None


def _differences(ours: dict[str, Any], theirs: dict[str, Any]) -> Iterator[str]:
    return (name for name in ours | theirs if ours.get(name) != theirs.get(name))


def _shown(setting: Any) -> str:
    return "the default" if setting is None else excerpt(str(setting))


def _check_alike(first: _Run, other: _Run) -> None:
    both = f"{first.folder} and {other.folder}"
    if first.record["command"] != other.record["command"]:
        raise InputError(f"{both} come from different commands, discover and groupmir.")
    for role in _differences(first.inputs, other.inputs):
        raise InputError(f"{both} were run on different inputs: their {role} files differ.")
    for name in _differences(first.settings, other.settings):
        ours, theirs = (_shown(run.settings.get(name)) for run in (first, other))
        raise InputError(
            f"{both} were run with different settings: {name.replace('_', '-')} is {ours} in the "
            f"first and {theirs} in the second."
        )


def _check_chains(runs: Sequence[_Run]) -> None:
    holders: dict[int, _Run] = {}
    for run in runs:
        for chain in run.chains:
            if (holder := holders.setdefault(chain, run)) is not run:
                raise InputError(
                    f"{holder.folder} and {run.folder} hold the same chain, number {chain}, which "
                    "would count twice; give each job its own --chain-index."
                )


def _check_data(runs: Sequence[_Run], same: Sequence[bool]) -> None:
    """Pipes, data frames and large genomes have no checksum, so what was read is compared too."""
    for run, is_same in zip(runs, same, strict=True):
        if not is_same:
            raise InputError(f"{runs[0].folder} and {run.folder} were run on different inputs.")


def _same_cohort(ours: Cohort, theirs: Cohort) -> bool:
    def close(name: str) -> bool:  # different CPUs may round logarithms differently
        a, b = getattr(ours, name), getattr(theirs, name)
        return np.shape(a) == np.shape(b) and (a is None or np.allclose(a, b, rtol=1e-9))

    names = ("genes", "mirnas", "samples")
    numbers = ("mrna", "mirna", "pair_mirna", "pair_gene", "pair_score", "covariates")
    return all(getattr(ours, n) == getattr(theirs, n) for n in names) and all(map(close, numbers))


def _merge_groups(runs: Sequence[_Run]) -> GroupMirResult:
    parts = [read_groups(run.folder) for run in runs]
    _check_data(runs, [_same_cohort(parts[0].cohort, part.cohort) for part in parts])
    posterior = Posterior.join([part.posterior for part in parts])
    record = copy.deepcopy(runs[0].record)
    record["settings"] |= {"chains": len(posterior.chains), "chain_index": None}
    record["chain_indices"] = posterior.chains.tolist()
    return summarise(parts[0].cohort, posterior, record)


def _merge_motifs(runs: Sequence[_Run], threads: int | None) -> MotifResult:
    saved = (read_posterior(run.folder, run.record) for run in runs)
    letters = [(each.sequences.letters, each.control and each.control.letters) for each in saved]
    _check_data(runs, [each == letters[0] for each in letters])
    return merge_motifs([run.folder for run in runs], threads)


def merge(
    folders: Sequence[Path | str], threads: int | None = None
) -> MotifResult | GroupMirResult:
    """The result that one run of all these folders' chains would have given, in any order."""
    require(len(folders) >= 2, "Merging needs at least two results.")
    runs = [_read_run(Path(folder)) for folder in folders]
    for other in runs[1:]:
        _check_alike(runs[0], other)
    _check_chains(runs)
    runs.sort(key=lambda run: run.chains)
    if runs[0].record["command"] == "discover":
        return _merge_motifs(runs, threads)
    return _merge_groups(runs)
