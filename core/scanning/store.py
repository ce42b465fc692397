"""Sites held until the end, when their q-values are known, in bounded memory."""

import bisect
import tempfile
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from motifmir.motifs.windows import Floats

Records = NDArray[Any]

#: Once this many bytes of sites are waiting, they go to a temporary file.
RUN_BYTES = 32_000_000
#: Sites handed to a writer at a time.
PORTION = 50_000


def record_type(widest: int) -> np.dtype[Any]:
    """`start` counts from 0 along the forward strand; `site` is read along the motif."""
    whole = [(name, np.uint32) for name in ("level", "sequence", "start")]
    return np.dtype([*whole, ("strand", np.uint8), ("site", f"S{widest}")])


class SiteStore:
    """Takes sites in order of place. Gives them back so, or with `best_first` by p-value."""

    def __init__(self, pvalues: Floats, best_first: bool) -> None:
        self.counts = np.zeros(len(pvalues), np.int64)  # of the sites at each level
        self._pvalues, self._best_first = pvalues, best_first
        self._waiting: list[Records] = []
        self._waiting_bytes = 0
        self._runs: list[Records] = []
        self._file: IO[bytes] | None = None

    def add(self, records: Records) -> None:
        np.add.at(self.counts, records["level"], 1)
        self._waiting.append(records)
        self._waiting_bytes += records.nbytes
        if self._waiting_bytes >= RUN_BYTES:
            run = self._in_order(self._waiting)
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            offset = self._file.seek(0, 2)
            self._file.write(run.tobytes())
            self._file.flush()
            self._runs.append(np.memmap(self._file, run.dtype, "r", offset, len(run)))
            self._waiting, self._waiting_bytes = [], 0

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _in_order(self, parts: list[Records]) -> Records:
        records = np.concatenate(parts)
        if not self._best_first:
            return records
        return records.take(np.argsort(self._pvalues[records["level"]], kind="stable"))

    def _merged(self, runs: list[Records]) -> Iterator[Records]:
        """Sorted runs as one, taking from each the sites up to one p-value after another."""
        used = np.flatnonzero(self.counts)
        used = used[np.argsort(self._pvalues[used])]
        portions = np.cumsum(self.counts[used]) // (RUN_BYTES // runs[0].itemsize)
        for limit in [*self._pvalues[used[np.flatnonzero(np.diff(portions))]], 1.0]:
            ends = [bisect.bisect(run["level"], limit, key=self._pvalues.item) for run in runs]
            yield self._in_order([run[:end] for run, end in zip(runs, ends, strict=True)])
            runs = [run[end:] for run, end in zip(runs, ends, strict=True)]

    def __iter__(self) -> Iterator[Records]:
        runs = [*self._runs, self._in_order(self._waiting)] if self._waiting else self._runs
        for run in self._merged(runs) if self._best_first and len(runs) > 1 else runs:
            for start in range(0, len(run), PORTION):
                yield run[start : start + PORTION]
