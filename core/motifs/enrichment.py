"""Binomial tests on a motif's sites: against control sequences, and for being central."""

import math
from typing import NamedTuple

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel
from motifmir.motifs.climb import table_of
from motifmir.motifs.corpus import Corpus, places, scratch_for, unit_odds
from motifmir.motifs.windows import Floats, Integers, Scores, Scratch

#: Input and controls are compared in pieces of this length, so their own lengths do not matter.
PIECE = 64
_ODDS_THRESHOLDS = (150.0, 600.0, 5000.0)


class Enrichment(NamedTuple):
    ratio: float
    log_pvalue: float


def log_binomial_tail(successes: int, trials: int, chance: float) -> float:
    """log P(X ≥ successes), which stays finite where the probability itself would underflow."""
    if successes == 0 or chance >= 1:
        return 0.0
    first = (
        math.lgamma(trials + 1)
        - math.lgamma(successes + 1)
        - math.lgamma(trials - successes + 1)
        + successes * math.log(chance)
        + (trials - successes) * math.log1p(-chance)
    )
    counts = np.arange(successes, trials)
    steps = np.log((trials - counts) / (counts + 1) * chance / (1 - chance))
    return min(0.0, first + float(np.logaddexp.reduce(np.cumsum(steps), initial=0.0)))


@inplace_kernel
def _total_odds(corpus: Corpus, table: Scores, scratch: Scratch, totals: Floats) -> int:
    """Set each unit's summed odds, and return the number of windows."""
    windows = 0
    for unit in range(len(totals)):
        total, scale = unit_odds(corpus, unit, table, table.shape[1], scratch, int64(0))
        totals[unit] = total * scale
        windows += places(corpus, unit, table.shape[1]) if total > 0 else 0
    return windows


def _hits(corpus: Corpus, table: Scores) -> tuple[list[int], int]:
    totals = np.empty(len(corpus.starts))
    windows = _total_odds(corpus, table, scratch_for(corpus, len(table)), totals)
    return [int((totals >= least * len(table)).sum()) for least in _ODDS_THRESHOLDS], windows + 1


def enrichment(pieces: Corpus, control_pieces: Corpus, matrix: Floats, strands: int) -> Enrichment:
    """Compare the pieces that hold a site, at the best of three thresholds, corrected for that."""
    table = table_of(matrix, strands)
    (ours, windows), (theirs, control_windows) = _hits(pieces, table), _hits(control_pieces, table)
    chance = windows / (windows + control_windows)
    log_pvalue, hits, control_hits = min(
        (log_binomial_tail(a, a + b, chance), a, b) for a, b in zip(ours, theirs, strict=True)
    )
    ratio = (hits + 0.5) / (control_hits + 0.5) * control_windows / windows
    return Enrichment(ratio, min(0.0, log_pvalue + math.log(len(_ODDS_THRESHOLDS))))


def centrality(starts: Integers, windows: Integers) -> tuple[float, float]:
    """The share of sites in the middle third of their sequence's windows, and its log p-value."""
    if not len(starts):
        return math.nan, 0.0
    outer = (windows + 1) // 3
    central = (starts >= outer) & (starts < windows - outer)
    chance = float(np.mean(1 - 2 * outer / windows))
    return float(central.mean()), log_binomial_tail(int(central.sum()), len(starts), chance)
