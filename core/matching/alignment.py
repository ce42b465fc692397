"""Aligning a motif with every motif of a library, and the p-value of each best alignment.

The statistic is Tomtom's (Gupta 2007, with the complete scores of Tanaka 2011). Two columns score
the query column's median Euclidean distance to the library's columns, less their own distance, so
a column that overhangs scores like a typical one. Under the null, a target's columns are drawn
independently from the library's.

That alone lets any wide, vague motif match a target with a long vague spacer, since vague columns
lie close together whatever their letters. So an alignment gives up the score that columns as sharp
as the target's would earn on average, where that is more than columns in general would.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel

#: Distances, which are at most √2, are rounded to this many steps.
STEPS = 100
_STEPS_PER_UNIT = STEPS / math.sqrt(2)
GRADES = 12
#: This much unearned score is kept: it arises by chance, and the null already allows for it.
ALLOWANCE = STEPS // 4

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


class Columns(NamedTuple):
    """A library's columns, and how sharp each is, from 0 to GRADES - 1."""

    probabilities: NDArray[np.float32]  # [letter, column]
    grades: NDArray[np.uint8]


class Alignments(NamedTuple):
    """The best alignment with each target."""

    scores: Integers
    offsets: Integers
    strands: Integers
    pvalues: Floats


class _Work(NamedTuple):
    squares: NDArray[np.float32]  # [library column]
    distances: NDArray[np.uint8]  # [strand, query column, library column]
    counts: Integers  # [query column, grade, distance]
    chances: Floats  # [query column, distance]
    unearned: Floats  # [query column, grade]: how much closer such columns are than the average
    medians: Integers  # [query column]
    sums: Integers  # [offset]
    totals: Floats  # [(current, next), summed distance]


@inplace_kernel
def _measure_columns(query: NDArray[np.float32], columns: Columns, work: _Work) -> None:
    """Fill the distances, and count them by grade."""
    strands, width, count = work.distances.shape
    squares = work.squares
    for position in range(width):
        for strand in range(strands):
            for column in range(count):
                squares[column] = 0
            for letter in range(query.shape[1]):
                ours = query[position, 3 - letter if strand else letter]
                theirs = columns.probabilities[letter]
                for column in range(count):
                    squares[column] += (ours - theirs[column]) * (ours - theirs[column])
            distances, counts = work.distances[strand, position], work.counts[position]
            for column in range(count):
                steps = np.sqrt(squares[column]) * np.float32(_STEPS_PER_UNIT) + np.float32(0.5)
                distances[column] = min(np.int32(steps), np.int32(STEPS))
            for column in range(count):
                counts[columns.grades[column], distances[column]] += 1


@inplace_kernel
def _describe_distances(work: _Work) -> None:
    """Fill each query column's chances, median and unearned scores."""
    strands, width, count = work.distances.shape
    for position in range(width):
        counts, below, mean = work.counts[position], 0, 0.0
        for distance in range(STEPS + 1):
            if 2 * below < strands * count:
                work.medians[position] = distance
            here = 0
            for grade in range(GRADES):
                here += counts[grade, distance]
            below += here
            work.chances[position, distance] = here / (strands * count)
            mean += distance * work.chances[position, distance]
        for grade in range(GRADES):
            columns, gain = 0, 0.0
            for distance in range(STEPS + 1):
                columns += counts[grade, distance]
                gain += counts[grade, distance] * (mean - distance)
            work.unearned[position, grade] = gain / max(columns, 1)


@inplace_kernel
def _unearned(grades: NDArray[np.uint8], offset: int, strand: int, work: _Work) -> int:
    total, length = 0.0, len(grades)
    for position in range(max(0, -offset), min(len(work.medians), length - offset)):
        column = length - 1 - offset - position if strand else offset + position
        total += work.unearned[position, grades[column]]
    return max(0, int(total + 1e-9) - ALLOWANCE)  # a whole number must not round down


@inplace_kernel
def _choose_offsets(columns: Columns, bounds: Integers, work: _Work, best: Alignments) -> None:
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
                    offset, grades = at - width + 1, columns.grades[start : start + length]
                    score = sums[at] - _unearned(grades, offset, strand, work)
                    if score > best.scores[target]:
                        best.scores[target] = score
                        best.offsets[target], best.strands[target] = offset, strand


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
    query: NDArray[np.float32], columns: Columns, bounds: Integers, work: _Work, best: Alignments
) -> None:
    _measure_columns(query, columns, work)
    _describe_distances(work)
    _choose_offsets(columns, bounds, work, best)
    _fill_pvalues(bounds, work, best)


def as_columns(probabilities: Floats) -> Columns:
    by_letter, flat = np.array(probabilities.T, np.float32, order="C"), 1 / probabilities.shape[1]
    sharpness = np.sqrt(((by_letter - flat) ** 2).sum(axis=0) / (1 - flat))
    return Columns(by_letter, np.minimum(sharpness * GRADES, GRADES - 1).astype(np.uint8))


def align(query: Floats, columns: Columns, bounds: Integers, strands: int) -> Alignments:
    """Compare `query` with each target. Columns past the last bound serve the null alone."""
    width, count, targets = len(query), len(columns.grades), len(bounds) - 1
    work = _Work(
        np.empty(count, np.float32),
        np.empty((strands, width, count), np.uint8),
        np.zeros((width, GRADES, STEPS + 1), np.int64),
        np.empty((width, STEPS + 1)),
        np.empty((width, GRADES)),
        np.empty(width, np.int64),
        np.empty(width + np.diff(bounds).max(), np.int64),
        np.empty((2, width * STEPS + 1)),
    )
    best = Alignments(
        np.full(targets, -2 * STEPS * width - 1, np.int64),
        np.empty(targets, np.int64),
        np.empty(targets, np.int64),
        np.zeros(targets),
    )
    _align(np.array(query, np.float32, order="C"), columns, bounds, work, best)
    return best
