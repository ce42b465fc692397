"""Ruling out windows of nucleotides, 32 at a time, before they are scored.

Each pair of positions loses some score against the motif's best pair. Losses are rounded down to
bytes, on a scale where a site can lose at most 254 in all, so no site is ever ruled out.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from motifmir.motifs.vectors import LANES, NUCLEOTIDE_ROW, Code
from motifmir.motifs.windows import Integers, Letters, Scores

_PAIRS, _TOO_MUCH = 16, 255
_BYTES = ir.VectorType(ir.IntType(8), LANES)


def pair_losses(tables: Scores, thresholds: Integers) -> Letters:
    """[motif, pair of positions, strand, 4 × first letter + second]; nothing is lost in protein."""
    motifs, strands, widest, entries = tables.shape
    losses = np.zeros((motifs, (widest + 1) // 2, 2, _PAIRS), np.uint8)
    if entries == NUCLEOTIDE_ROW:
        even = np.pad(tables.astype(np.int64), ((0, 0), (0, 0), (0, widest % 2), (0, 0)))
        best = even.max(axis=3, keepdims=True)
        single, affordable = best - even, best[:, 0].sum(axis=(1, 2)) - thresholds
        paired = single[:, :, ::2, :, None] + single[:, :, 1::2, None, :]
        paired = paired.reshape(motifs, strands, -1, _PAIRS).swapaxes(1, 2)
        scaled = paired * (_TOO_MUCH - 1) // np.maximum(affordable, 1)[:, None, None, None]
        losses[:] = np.minimum(scaled, _TOO_MUCH)
    return losses


@intrinsic
def may_hold_site(typing: Any, pairs: Any, start: Any, losses: Any, count: Any) -> Any:
    """Whether any of LANES windows from `start` survives its first `count` pairs, on either strand.

    `pairs` has the code of the two letters at each place, and `losses` is one motif's.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        code = Code(context, builder, signature, arguments)
        pairs, start, losses, count = code.arguments
        totals = [cgutils.alloca_once_value(builder, _BYTES(0)) for _ in range(2)]
        with cgutils.for_range(builder, count) as loop:
            letters = code.load(pairs, start, loop.index, loop.index, lanes=LANES)
            row = builder.mul(loop.index, loop.index.type(2 * _PAIRS))
            for strand, total in enumerate(totals):
                lost = code.permute(code.load(losses, row, strand * _PAIRS, lanes=_PAIRS), letters)
                builder.store(code.add_saturating(builder.load(total), lost), total)
        both = builder.and_(*map(builder.load, totals))
        survivors = builder.icmp_unsigned("!=", both, _BYTES(_TOO_MUCH))
        return cgutils.is_not_null(builder, builder.bitcast(survivors, ir.IntType(LANES)))

    return types.boolean(pairs, start, losses, count), generate
