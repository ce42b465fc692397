"""Writing a GroupMiR result to a folder, and reading it back."""

import zipfile
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from motifmir import __version__
from motifmir.cohort.records import Cohort
from motifmir.errors import InputError
from motifmir.formats.folder import read_run_record, result_folder
from motifmir.formats.tsv import write_tsv
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.result import GroupMirResult
from motifmir.groupmir.sweep import TRACE

POSTERIOR_FILE = "posterior.npz"
TABLES = ("edges", "groups", "members", "trace", "group_count")
_NAMES = ("genes", "mirnas", "samples", "conditions", "covariate_names")
_NUMBERS = ("mrna", "mirna", "pair_mirna", "pair_gene", "pair_score", "covariates")


def write_groups(result: GroupMirResult, folder: Path | str, overwrite: bool = False) -> None:
    """Write a result folder without networks or a report, whole or not at all."""
    with result_folder(Path(folder), result.record, overwrite) as partial:
        write_group_files(result, partial)


def write_group_files(result: GroupMirResult, folder: Path) -> None:
    """The tables and the posterior, into a folder that `result_folder` yielded."""
    for table in TABLES:
        write_tsv(folder / f"{table}.tsv", getattr(result, table), digits=8)
    _write_posterior(result, folder / POSTERIOR_FILE)


def _write_posterior(result: GroupMirResult, path: Path) -> None:
    arrays: dict[str, Any] = {f.name: getattr(result.posterior, f.name) for f in fields(Posterior)}
    for name in _NAMES + _NUMBERS:
        if (value := getattr(result.cohort, name)) is not None:
            arrays[f"cohort_{name}"] = np.asarray(value, dtype=str if name in _NAMES else None)
    # Narrow integers save most of what compression would, and take no time.
    narrowed: dict[str, Any] = {name: _narrow(array) for name, array in arrays.items()}
    np.savez(path, **narrowed)


def _narrow(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind != "i":
        return array
    return array.astype(np.min_scalar_type(array.max(initial=0)))


def _widen(array: NDArray[Any], kind: type) -> NDArray[Any]:
    return array.astype(kind) if array.dtype.kind == "u" else array


def _check_consistent(cohort: Cohort, posterior: Posterior) -> None:
    """Sparse matrices trust their indices, so these must not point outside the tables."""
    samples, groups = len(cohort.samples), posterior.group_counts.sum()
    if posterior.trace.shape[::2] != (len(posterior.chains), len(TRACE)):
        raise ValueError("a trace of another layout")
    for names, expression, members, counts, pairs in (
        (cohort.genes, cohort.mrna, posterior.genes, posterior.gene_counts, cohort.pair_gene),
        (cohort.mirnas, cohort.mirna, posterior.mirnas, posterior.mirna_counts, cohort.pair_mirna),
    ):
        found = expression.shape, len(counts), len(members)
        in_range = all(
            array.min(initial=0) >= 0 and array.max(initial=0) < limit
            for array, limit in (
                (members, len(names)),
                (pairs, len(names)),
                (counts, len(names) + 1),
            )
        )
        if found != ((len(names), samples), int(groups), int(counts.sum())) or not in_range:
            raise ValueError("inconsistent arrays")


def _check_same_tables(result: GroupMirResult, folder: Path) -> None:
    """Tables are computed again from the draws, and another release must not quietly differ."""
    for table, column in (
        ("edges", "score"),
        ("groups", "probability"),
        ("members", "probability"),
    ):
        if not (path := folder / f"{table}.tsv").exists():
            continue
        ours = getattr(result, table)[column]
        try:
            saved = pd.read_csv(path, sep="\t", usecols=[column], dtype=float)[column]
        except ValueError:
            raise InputError(f"{path} is damaged.") from None
        if len(ours) != len(saved) or not np.allclose(ours, saved):
            raise InputError(
                f"{path} is not what motifmir {__version__} makes of the same draws. Unless it was "
                f"edited, open this result with version {result.record['version']}, which made it."
            )


def read_groups(folder: Path | str) -> GroupMirResult:
    """The result that `write_groups` saved. Its cohort has no `weights` and an empty account."""
    folder = Path(folder)
    record = read_run_record(folder)
    if record.get("command") != "groupmir":
        raise InputError(f"{folder} does not hold a result of groupmir.")
    record.pop("files", None)
    try:
        with (folder / POSTERIOR_FILE).open("rb") as stream, np.load(stream) as saved:
            posterior = Posterior(*(_widen(saved[f.name], np.int32) for f in fields(Posterior)))
            values: dict[str, Any] = {}
            for name in _NAMES + _NUMBERS:
                if (array := saved.get(f"cohort_{name}")) is not None:
                    values[name] = array.tolist() if name in _NAMES else _widen(array, np.int64)
        cohort = Cohort(**values)
        _check_consistent(cohort, posterior)
        result = GroupMirResult(cohort, posterior, record)
    except zipfile.BadZipFile, EOFError, KeyError, TypeError, ValueError:
        raise InputError(f"{folder / POSTERIOR_FILE} is damaged.") from None
    if record["version"] != __version__:
        _check_same_tables(result, folder)
    return result
