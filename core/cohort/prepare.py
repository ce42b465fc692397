"""From the values in a file to one clean row of logs for each gene or miRNA."""

import warnings
from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.errors import InputError

Matrix = NDArray[np.float64]
#: No log of a measurement reaches this; the top thousandth of counts, TPM and intensities do.
LARGEST_LOG = 50.0
_SAMPLED_VALUES = 200_000
_BLOCK_ROWS = 128
_LARGEST_VALUE = 1e100  # squares and their sums must stay finite


class Rows(NamedTuple):
    names: list[str]
    values: Matrix

    def take(self, kept: NDArray[np.bool_]) -> Rows:
        return self if kept.all() else Rows(list(compress(self.names, kept)), self.values[kept])


def chosen_columns(values: Matrix, columns: list[int]) -> Matrix:
    """Some columns, in a row-major array. Putting all of them in another order reuses `values`."""
    in_place = values.flags.c_contiguous and len(columns) == values.shape[1]
    chosen = values if in_place else np.empty((len(values), len(columns)))
    for start in range(0, len(values), _BLOCK_ROWS):
        chosen[start : start + _BLOCK_ROWS] = values[start : start + _BLOCK_ROWS].take(columns, 1)
    return chosen


class Preparation:
    """The steps for one table. Each enters what it did in the account, and may reuse its input."""

    def __init__(self, file: str, role: str, account: Account) -> None:
        self._file, self._role, self._account = file, role, account

    def drop(self, rows: Rows, kept: NDArray[np.bool_], what: str) -> Rows:
        """Keep some rows; `what` describes the others."""
        if not kept.any():
            raise InputError(f"{self._file} has no rows left after dropping {what}.")
        self._account.count(self._role, f"{what} dropped", int(len(kept) - kept.sum()))
        return rows.take(kept)

    def mark_missing(self, rows: Rows) -> Rows:
        """Infinite values, such as the log of 0, count as missing."""
        if -_LARGEST_VALUE < rows.values.min() <= rows.values.max() < _LARGEST_VALUE:
            return rows
        infinite = np.abs(rows.values) > _LARGEST_VALUE
        self._account.count(self._role, "infinite values taken as missing", int(infinite.sum()))
        rows.values[infinite] = np.nan
        return self.drop(rows, (~np.isnan(rows.values)).sum(axis=1) > 0, "rows without values")

    def recognise_scale(self, values: Matrix) -> str:
        """One of "counts", "linear" and "log". Ratios count as logs: they are left as they are."""
        sample = values[:: 1 + values.size // _SAMPLED_VALUES]
        sample = sample[~np.isnan(sample)]
        low, middle, high = np.quantile(sample, [0.01, 0.5, 0.999], method="nearest")
        whole = bool((sample == np.rint(sample)).all() and sample.min() >= 0)
        option = f"--{self._role}-scale"
        if whole and sample.max() > LARGEST_LOG / 2:
            return "counts"
        # Background subtraction leaves some intensities a little below zero.
        if high > LARGEST_LOG and low > -high / 100 and high > 2 * middle:
            return "linear"
        doubt = None
        if whole:
            doubt = f"holds only small whole numbers. If they are counts, add {option} counts"
        elif high > LARGEST_LOG:
            doubt = f"has values too large for logs. If they are linear, add {option} linear"
        elif low > 5 and middle > 22:
            doubt = "looks like qPCR cycles (Ct), where higher means less. If so, negate them"
        elif low >= 0 and high > 25 and high > 20 * middle:
            doubt = f"is as skewed as linear values are. If it is not logged, add {option} linear"
        if doubt:
            self._account.warn(f"{self._file} is used as it is, but {doubt}.")
        return "log"

    def to_logs(self, rows: Rows, scale: str, min_count: float) -> Rows:
        """Counts and linear values become log2(value / size factor + 1)."""
        scale = self.recognise_scale(rows.values) if scale == "auto" else scale
        if scale == "log":
            self._account.transformed(self._role, "taken as logs or ratios, and not rescaled")
            return rows
        negative = int(np.count_nonzero(rows.values < 0))
        if negative and (scale == "counts" or negative > rows.values.size / 2):
            raise InputError(f"{self._file} has negative values, so its scale is not {scale}.")
        self._account.count(self._role, "negative values raised to 0", negative)
        values = np.maximum(rows.values, 0, out=rows.values) if negative else rows.values
        if not any((part > 0).any(axis=0).all() for part in (values[:_BLOCK_ROWS], values)):
            raise InputError(f"{self._file} has a sample whose values are all 0; remove it.")
        values *= 1 / size_factors(values)
        if scale == "counts":
            enough = 4 * (values >= min_count).sum(axis=1, dtype=np.int32) >= values.shape[1]
            rows = self.drop(rows, enough, f"rows with low counts (--min-count {min_count:g})")
        kind = "raw counts" if scale == "counts" else "linear values"
        self._account.transformed(
            self._role, f"taken as {kind}: normalised by median of ratios, then log2(x + 1)"
        )
        np.log2(np.add(rows.values, 1, out=rows.values), out=rows.values)
        return rows

    def merge_repeats(self, rows: Rows) -> Rows:
        """Rows of one name, such as a gene's probes, become their median."""
        merged = len(rows.names) - len(set(rows.names))
        self._account.count(self._role, "repeated rows merged by their median", merged)
        if not merged:
            return rows
        places = defaultdict(list)
        for at, name in enumerate(rows.names):
            places[name].append(at)
        groups = list(places.values())
        values = rows.values[[group[0] for group in groups]]
        sizes = np.array(list(map(len, groups)))
        for size in np.unique(sizes[sizes > 1]):
            members = np.array(list(compress(groups, sizes == size)))
            values[sizes == size] = _ignoring_missing(np.nanmedian, rows.values[members])
        return Rows(list(places), values)

    def average_replicates(self, rows: Rows, replicates: list[int]) -> Rows:
        """`replicates` says how many adjacent columns belong to each sample."""
        if max(replicates) == 1:
            return rows
        self._account.transformed(
            self._role, f"{sum(replicates)} columns averaged into {len(replicates)} samples"
        )
        blocks = np.split(rows.values, np.cumsum(replicates)[:-1], axis=1)
        # Sorted, so that rounding does not depend on the order of the columns in the file.
        means = [_ignoring_missing(np.nanmean, np.sort(block, axis=1)) for block in blocks]
        return Rows(rows.names, np.column_stack(means))

    def fill_missing(self, rows: Rows) -> Rows:
        """A row's mean stands in for its missing values, which then pull on no correlation."""
        missing = np.isnan(rows.values)
        if not missing.any():
            return rows
        kept = 2 * missing.sum(axis=1) <= missing.shape[1]
        rows, missing = self.drop(rows, kept, "rows with most values missing"), missing[kept]
        self._account.count(
            self._role, "missing values set to their row's mean", int(missing.sum())
        )
        means = np.nanmean(rows.values, axis=1, keepdims=True)
        return Rows(rows.names, np.where(missing, means, rows.values))

    def ratios(self, rows: Rows, reference: list[int], name: str) -> Rows:
        """Log ratios to the reference. A single reference sample, now all 0, is removed."""
        values = rows.values - rows.values[:, reference].mean(axis=1, keepdims=True)
        self._account.transformed(self._role, f"log ratios to {name}")
        return Rows(
            rows.names, np.delete(values, reference, axis=1) if len(reference) == 1 else values
        )

    def drop_constant(self, rows: Rows) -> Rows:
        highest, lowest = rows.values.max(axis=1), rows.values.min(axis=1)
        return self.drop(rows, highest - lowest > 1e-12 * np.abs(highest), "constant rows")

    def most_variable(self, rows: Rows, top: int | None) -> Rows:
        if top is None or top >= len(rows.names):
            return rows
        kept = np.zeros(len(rows.names), dtype=bool)
        kept[np.argsort(-rows.values.var(axis=1), kind="stable")[:top]] = True
        return self.drop(rows, kept, "less variable rows")


def _ignoring_missing(summary: Callable[..., Matrix], values: Matrix) -> Matrix:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # all missing stays missing
        return summary(values, axis=1)


def size_factors(values: Matrix) -> Matrix:
    """Each sample's median ratio to the rows' geometric means (Anders and Huber 2010).

    That needs rows seen in every sample. With too few, the samples' totals are used.
    """
    complete = values[(values > 0).all(axis=1)]
    if len(complete) >= min(10, len(values)):
        logs = np.log(complete.T, order="C")
        logs -= logs.mean(axis=0)
        logs.sort(axis=1)  # vectorised, and so faster than the partition in np.median
        factors = (logs[:, len(complete) // 2] + logs[:, (len(complete) - 1) // 2]) / 2
    else:
        factors = np.log(np.nansum(values, axis=0))
    return np.exp(factors - factors.mean())
