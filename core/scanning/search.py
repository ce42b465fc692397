"""Finding the windows that reach each motif's threshold."""

from typing import NamedTuple

import numpy as np
from numba import int64
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel
from motifmir.motifs.corpus import letter_codes
from motifmir.motifs.vectors import LANES
from motifmir.motifs.windows import Integers, Letters, Scores, score_windows
from motifmir.scanning.scores import Scorers
from motifmir.scanning.sieve import may_hold_site

#: Windows searched at a time: few enough for their letters to stay in the fastest cache.
_BLOCK = 4096
_FIRST_CAPACITY = 4096


class Hits(NamedTuple):
    """Sites in order of place, with how many windows of each motif had no unknown letter."""

    starts: Integers
    levels: Integers
    strands: Integers
    windows: Integers


class _Work(NamedTuple):
    codes: Letters
    pairs: Letters
    scores: Scores  # [strand, lane]
    found: Integers  # [site, (start, level, strand)]
    windows: Integers


@inplace_kernel
def _encode_block(
    text: Letters, coding: Letters, count: int, widths: Integers, work: _Work
) -> None:
    """Set the codes of `text`, and count the known windows among its first `count`."""
    codes, unknown, run_start = work.codes, coding[0], 0
    for at in range(len(codes)):
        code = coding[text[at]] if at < len(text) else unknown
        codes[at] = code
        if code == unknown or at == len(codes) - 1:
            if at > run_start:
                for motif in range(len(widths)):
                    work.windows[motif] += max(0, min(count, at - widths[motif] + 1) - run_start)
            run_start = at + 1
    following = codes[1:]
    for at in range(len(following)):
        work.pairs[at] = (codes[at] & 3) << 2 | following[at] & 3


@inplace_kernel
def _is_known(codes: Letters, start: int, width: int, unknown: int) -> bool:
    for at in range(start, start + width):  # noqa: SIM110
        if codes[at] == unknown:
            return False
    return True


@inplace_kernel
def _search(text: Letters, coding: Letters, count: int, scorers: Scorers, work: _Work) -> int:
    """Return how many sites start in text[:count]; as many as fit go into `work.found`."""
    found = 0
    for block in range(0, count, _BLOCK):
        size = min(_BLOCK, count - block)
        _encode_block(text[block:], coding, size, scorers.widths, work)
        for motif in range(len(scorers.widths)):
            if scorers.first_levels[motif] == scorers.first_levels[motif + 1]:
                continue  # no score of this motif is rare enough
            width, threshold = scorers.widths[motif], scorers.thresholds[motif]
            losses, table = scorers.losses[motif], scorers.tables[motif]
            for run in range(0, size, LANES):
                if not may_hold_site(work.pairs, run, losses, (width + 1) // 2):
                    continue
                score_windows(work.codes, run, int64(LANES), table, width, work.scores)
                for strand, scores in enumerate(work.scores):
                    for lane in range(min(LANES, size - run)):
                        excess = scores[lane] - threshold
                        if excess >= 0 and _is_known(work.codes, run + lane, width, coding[0]):
                            if found < len(work.found):
                                work.found[found, 0] = block + run + lane
                                work.found[found, 1] = scorers.first_levels[motif] + excess
                                work.found[found, 2] = strand
                            found += 1
    return found


@inplace_kernel
def count_bytes(text: Letters, counts: NDArray[np.int64]) -> None:
    for byte in text:
        counts[byte] += 1


def find_hits(text: Letters, count: int, alphabet: str, scorers: Scorers) -> Hits:
    """The sites that start in text[:count]. They may run on into the rest of `text`."""
    motifs, strands, widest, _ = scorers.tables.shape
    capacity = _FIRST_CAPACITY + count // 16
    while True:
        work = _Work(
            np.empty(_BLOCK + widest + 2 * LANES, np.uint8),
            np.zeros(_BLOCK + widest + 2 * LANES, np.uint8),
            np.zeros((strands, LANES), np.int32),
            np.empty((capacity, 3), np.int64),
            np.zeros(motifs, np.int64),
        )
        found = _search(text, letter_codes(alphabet), count, scorers, work)
        if found <= capacity:
            rows = work.found[np.argsort(work.found[:found, 0], kind="stable")]
            return Hits(rows[:, 0], rows[:, 1], rows[:, 2], work.windows * strands)
        capacity = found
