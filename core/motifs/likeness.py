"""Whether two matrices are the same motif, and whether one is a simple repeat."""

import math

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel
from motifmir.motifs.windows import Floats

SAME_MOTIF = 0.78
_REPEAT = 0.8
_LONGEST_PERIOD = 6


@inplace_kernel
def overlap_sums(first: Floats, second: Floats, offset: int) -> tuple[float, float, float]:
    """Inner product and squared lengths, about flat, where first[n] meets second[n + offset]."""
    flat = 1 / first.shape[1]
    product = ours = theirs = 0.0
    for column in range(max(0, -offset), min(len(first), len(second) - offset)):
        for letter in range(first.shape[1]):
            x, y = first[column, letter] - flat, second[column + offset, letter] - flat
            product, ours, theirs = product + x * y, ours + x * x, theirs + y * y
    return product, ours, theirs


@inplace_kernel
def best_overlap(first: Floats, second: Floats) -> float:
    """The best correlation over offsets that cover half the information of either matrix."""
    whole_first = overlap_sums(first, first, int64(0))[0]
    whole_second = overlap_sums(second, second, int64(0))[0]
    shorter = min(len(first), len(second))
    least = min(8, shorter - shorter // 3)
    best = 0.0
    for offset in range(least - len(first), len(second) - least + 1):
        product, ours, theirs = overlap_sums(first, second, offset)
        if 2 * ours >= whole_first or 2 * theirs >= whole_second:
            best = max(best, product / math.sqrt(ours * theirs + 1e-12))
    return best


def is_copy(
    matrix: Floats, others: list[Floats], both_strands: bool, least: float = SAME_MOTIF
) -> bool:
    """Whether a matrix is one of the others, shifted or turned round."""
    turned = [np.ascontiguousarray(matrix[::-1, ::-1])] if both_strands else []
    return any(best_overlap(ours, other) >= least for ours in (matrix, *turned) for other in others)


def is_simple_repeat(matrix: Floats) -> bool:
    """Whether a unit of up to six letters recurs three times or more, and makes up the motif."""
    width, whole = len(matrix), overlap_sums(matrix, matrix, 0)[0]
    return any(
        overlap_sums(matrix, matrix, period)[0] >= _REPEAT * whole * (width - period) / width
        for period in range(1, min(_LONGEST_PERIOD, width // 3) + 1)
    )
