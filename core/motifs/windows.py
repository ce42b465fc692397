"""Scoring every window of a sequence against a matrix: nearly all of the motif finder's work.

Letters are codes from 0 to A - 1, and A for an unknown letter. A table holds fixed-point scores
as int32 [strand, position, letter], both strands laid along the forward sequence.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel
from motifmir.motifs.vectors import (
    BIT,
    LANES,
    MOST_BITS,
    NUCLEOTIDE_ROW,
    PROTEIN_ROW,
    exponentiate_lanes,
    score_one_strand,
    score_protein,
    score_two_strands,
)

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Letters = NDArray[np.uint8]
Scores = NDArray[np.int32]

#: Fixed-point units in one natural-log unit.
NAT = BIT / math.log(2)
_RARE = 2.0**-40
_SHIFT_BITS = 64


class Scratch(NamedTuple):
    """Room to score the longest sequence. One for each thread."""

    scores: Scores  # [strand, window]
    odds: NDArray[np.float32]  # [strand, window]
    sums: NDArray[np.float32]  # [strand, run of LANES windows]


def new_scratch(strands: int, longest: int) -> Scratch:
    runs = longest // LANES + 1
    return Scratch(
        np.zeros((strands, runs * LANES), np.int32),
        np.zeros((strands, runs * LANES), np.float32),
        np.zeros((strands, runs), np.float32),
    )


def new_table(strands: int, width: int, size: int) -> Scores:
    return np.zeros((strands, width, NUCLEOTIDE_ROW if size == 4 else PROTEIN_ROW), np.int32)


@inplace_kernel
def fill_table(table: Scores, matrix: Floats, width: int, letter_cost: Scores) -> None:
    """Set the table to log θ, plus a cost for each letter as read on the forward strand."""
    for position in range(width):
        for letter in range(len(letter_cost)):
            score = round(NAT * math.log(max(matrix[position, letter], _RARE)))
            table[0, position, letter] = score + letter_cost[letter]
            if len(table) == 2:
                table[1, width - 1 - position, 3 - letter] = score + letter_cost[3 - letter]


@inplace_kernel
def score_windows(
    letters: Letters, start: int, count: int, table: Scores, width: int, scores: Scores
) -> None:
    """Set scores[strand, n] to the table's sum over letters[start + n :][:width], for n < count.

    Work is done in runs of LANES windows, so `letters` and `scores` need that much room to spare.
    With nucleotides, an unknown letter scores as A: callers rule those windows out.
    """
    if table.shape[2] == PROTEIN_ROW:
        for at in range(0, count, LANES):
            score_protein(letters, start + at, table, width, scores, at)
    elif len(table) == 2:
        for at in range(0, count, LANES):
            score_two_strands(letters, start + at, table, width, scores, at)
    else:
        for at in range(0, count, LANES):
            score_one_strand(letters, start + at, table, width, scores, at)


@inplace_kernel
def window_odds(
    letters: Letters,
    cost: Scores,
    start: int,
    count: int,
    table: Scores,
    width: int,
    scratch: Scratch,
    offset: int,
) -> tuple[float, float]:
    """Each window's odds against the background, 2 ** (score + cost - offset), into `scratch`.

    Returns their sum and a scale to multiply them by, which is 1 unless float32 could not hold
    them. `cost` is the background's cumulative -log probability along the letters.
    """
    score_windows(letters, start, count, table, width, scratch.scores)
    row = scratch.scores.shape[1]
    scale = 1.0
    for _ in range(12):
        total = 0.0
        for strand in range(len(table)):
            for at in range(0, count, LANES):
                part = exponentiate_lanes(
                    scratch.scores, cost, start + at, width, count - at, offset, scratch.odds,
                    strand * row + at,
                )  # fmt: skip
                scratch.sums[strand, at // LANES] = part
                total += part
        if total >= 2.0 ** (MOST_BITS - 1) and scale < 2.0**700:
            offset, scale = offset + _SHIFT_BITS * BIT, scale * 2.0**_SHIFT_BITS
        elif total < 2.0 ** (30 - MOST_BITS) and 2.0**-150 < scale <= 1:
            offset, scale = offset - _SHIFT_BITS * BIT, scale / 2.0**_SHIFT_BITS
        else:
            break
    return total, scale


@inplace_kernel
def pick_window(scratch: Scratch, count: int, target: float) -> tuple[int, int]:
    """The window and strand at which the running sum of odds passes `target`."""
    last_strand, last_at = 0, 0
    for strand in range(len(scratch.sums)):
        for at in range(0, count, LANES):
            part = scratch.sums[strand, at // LANES]
            if part > 0 and target >= 0:
                last_strand, last_at = strand, at
                target -= part
    target += scratch.sums[last_strand, last_at // LANES]
    # Rounding can leave the target unreached; the last possible window then stands.
    window = last_at
    for at in range(last_at, last_at + LANES):
        odds = scratch.odds[last_strand, at]
        if odds > 0:
            window = at
            target -= odds
            if target < 0:
                break
    return window, last_strand
