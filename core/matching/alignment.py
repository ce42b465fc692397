"""Aligning a motif with every motif of a library, and the p-value of each best alignment.

The statistic is Tomtom's (Gupta 2007, with the complete scores of Tanaka 2011). Two columns score
the query column's median Euclidean distance to the library's columns, less their own distance, so
a column that overhangs scores like a typical one. Under the null, a target's columns are drawn
independently from the library's.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel

#: Distances, which are at most √2, are rounded to this many steps.
STEPS = 100
_STEPS_PER_UNIT = STEPS / math.sqrt(2)

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Columns = NDArray[np.float32]  # [letter, column]


class Alignments(NamedTuple):
    """The best alignment with each target."""

    scores: Integers
    offsets: Integers
    strands: Integers
    pvalues: Floats


class _Work(NamedTuple):
    squares: NDArray[np.float32]  # [library column]
    distances: NDArray[np.uint8]  # [strand, query column, library column]
    chances: Floats  # [query column, distance]
    medians: Integers  # [query column]
    sums: Integers  # [offset]
    totals: Floats  # [(current, next), summed distance]


@inplace_kernel
def _measure_columns(query: Columns, columns: Columns, work: _Work) -> None:
    """Fill the distances, and each query column's distribution and median of them."""
    strands, width, count = work.distances.shape
    squares = work.squares
    for position in range(width):
        chances = work.chances[position]
        for strand in range(strands):
            for column in range(count):
                squares[column] = 0
            for letter in range(len(query)):
                ours, theirs = query[3 - letter if strand else letter, position], columns[letter]
                for column in range(count):
                    squares[column] += (ours - theirs[column]) * (ours - theirs[column])
            distances = work.distances[strand, position]
            for column in range(count):
                steps = np.sqrt(squares[column]) * np.float32(_STEPS_PER_UNIT) + np.float32(0.5)
                distances[column] = min(np.int32(steps), np.int32(STEPS))
            for column in range(count):
                chances[distances[column]] += 1
        below = 0.0
        for distance in range(STEPS + 1):
            if 2 * below < strands * count:
                work.medians[position] = distance
            below += chances[distance]
            chances[distance] /= strands * count


@inplace_kernel
def _choose_offsets(bounds: Integers, work: _Work, best: Alignments) -> None:
    strands, width, _ = work.distances.shape
    sums = work.sums
    for target in range(len(bounds) - 1):
        start, length = bounds[target], bounds[target + 1] - bounds[target]
        for strand in range(strands):
            for at in range(length + width - 1):
                sums[at] = 0
            for position in range(width):
                median, distances = work.medians[position], work.distances[strand, position]
                for column in range(length):
                    at = (length - 1 - column if strand else column) + width - 1 - position
                    sums[np.uint64(at)] += median - distances[np.uint64(start + column)]
            for at in range(length + width - 1):
                if sums[at] > best.scores[target]:
                    best.scores[target] = sums[at]
                    best.offsets[target], best.strands[target] = at - width + 1, strand


@inplace_kernel
def _add_column(totals: Floats, reach: int, chances: Floats) -> None:
    """Convolve totals[0, :reach] with `chances`, and leave its running sum in totals[1]."""
    current, following = totals[0], totals[1]
    for total in range(reach + STEPS):
        following[total] = 0
    for distance in range(STEPS + 1):
        chance, shifted = chances[distance], following[distance:]
        if chance > 0:
            for total in range(reach):
                shifted[total] += chance * current[total]
    running = 0.0
    for total in range(reach + STEPS):
        current[total] = following[total]
        running += following[total]
        following[total] = running


@inplace_kernel
def _fill_pvalues(bounds: Integers, work: _Work, best: Alignments) -> None:
    """The chance that any offset, on either strand, scores as well as the best did.

    Each offset covers a run of query columns, so each run's distribution is built once and applied
    to every target that has offsets covering exactly that run.
    """
    strands, width, _ = work.distances.shape
    longest = len(work.sums) - width
    for first in range(width):
        work.totals[0, 0], typical = 1.0, 0
        for run in range(1, min(width - first, longest) + 1):
            _add_column(work.totals, (run - 1) * STEPS + 1, work.chances[first + run - 1])
            typical += work.medians[first + run - 1]
            at_an_end = first == 0 or first + run == width
            for target in range(len(bounds) - 1):
                spare = bounds[target + 1] - bounds[target] - run
                farthest = min(typical - best.scores[target], run * STEPS)
                if farthest >= 0 and (spare == 0 or (spare > 0 and at_an_end)):
                    chance = min(work.totals[1, farthest], 1.0)
                    for _ in range(strands * (spare + 1 if run == width else 1)):
                        best.pvalues[target] += chance * (1 - best.pvalues[target])


@inplace_kernel
def _align(
    query: Columns, columns: Columns, bounds: Integers, work: _Work, best: Alignments
) -> None:
    _measure_columns(query, columns, work)
    _choose_offsets(bounds, work, best)
    _fill_pvalues(bounds, work, best)


def as_columns(probabilities: Floats) -> Columns:
    return np.array(probabilities.T, np.float32, order="C")


def align(query: Floats, columns: Columns, bounds: Integers, strands: int) -> Alignments:
    """Compare `query` with each target. Columns past the last bound serve the null alone."""
    width, count, targets = len(query), columns.shape[1], len(bounds) - 1
    work = _Work(
        np.empty(count, np.float32),
        np.empty((strands, width, count), np.uint8),
        np.zeros((width, STEPS + 1)),
        np.empty(width, np.int64),
        np.empty(width + np.diff(bounds).max(), np.int64),
        np.empty((2, width * STEPS + 1)),
    )
    best = Alignments(
        np.full(targets, -STEPS * width - 1, np.int64),
        np.empty(targets, np.int64),
        np.empty(targets, np.int64),
        np.zeros(targets),
    )
    _align(as_columns(query), columns, bounds, work, best)
    return best
