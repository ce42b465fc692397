"""Motifs as tables of whole-number scores, and the exact distribution of those scores."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.windows import Floats, Integers, Letters, Scores, new_table
from motifmir.pvalues import SMALLEST
from motifmir.scanning.sieve import pair_losses

#: Assumed for a motif whose file does not say how many sites it rests on, as FIMO does.
USUAL_SITES = 20
_UNITS_PER_BIT = 1000
#: A motif whose scores span more units than this gets coarser ones.
_MOST_UNITS = 400_000
_RARE = 2.0**-40


class Scorers(NamedTuple):
    """All the motifs. Each score that is reported has a level: motif m's score s has level
    `first_levels[m] + s - thresholds[m]`."""

    tables: Scores  # [motif, strand, position, letter]
    widths: Integers
    thresholds: Integers
    first_levels: Integers
    losses: Letters  # for the sieve


class Levels(NamedTuple):
    """The score in bits and the p-value at each level."""

    scores: Floats
    pvalues: Floats


def log_odds(motif: MotifMatrix, background: Floats, pseudocount: float) -> Floats:
    """In bits, for each position and letter."""
    sites = motif.sites or USUAL_SITES
    smoothed = (motif.probabilities * sites + pseudocount * background) / (sites + pseudocount)
    return np.log2(np.maximum(smoothed, _RARE) / background)


def _upper_tail(losses: Integers, background: Floats) -> Floats:
    """P(a window loses at most n units against the best one), for each n.

    Summed from the best score down, so that the smallest p-values keep their precision.
    """
    chances = np.ones(1)
    for column in losses[np.argsort(losses.max(axis=1))].tolist():  # short arrays for longest
        spread = np.zeros(len(chances) + max(column))
        for loss, frequency in zip(column, background.tolist(), strict=True):
            spread[loss : loss + len(chances)] += frequency * chances
        chances = spread
    return np.clip(np.cumsum(chances), SMALLEST, 1.0)


def build_scorers(
    motifs: Sequence[MotifMatrix],
    background: Floats,
    strands: int,
    pseudocount: float,
    max_pvalue: float,
) -> tuple[Scorers, Levels]:
    """With two strands, `background` must be the same on both."""
    widths, size = np.array([motif.width for motif in motifs]), len(background)
    tables = np.stack([new_table(strands, int(widths.max()), size)] * len(motifs))
    thresholds, scores, pvalues = [], [], []
    for table, motif in zip(tables, motifs, strict=True):
        bits = log_odds(motif, background, pseudocount)
        span = max(float(np.ptp(bits, axis=1).sum()), 1.0)
        units = min(_UNITS_PER_BIT, math.ceil(_MOST_UNITS / span))
        whole = np.rint(bits * units).astype(np.int64)
        table[:, : motif.width, :size] = [whole, whole[::-1, ::-1]][:strands]
        best = whole.max(axis=1, keepdims=True)
        tail = _upper_tail(best - whole, background)
        # A p-value that is the limit but for rounding, such as 0.25 ** 6, is within it.
        reported = int(np.searchsorted(tail, max_pvalue * (1 + 1e-12), "right"))
        thresholds.append(int(best.sum()) - reported + 1)
        scores.append((thresholds[-1] + np.arange(reported)) / units)
        pvalues.append(tail[:reported][::-1].copy())
    first_levels = np.cumsum([0, *map(len, scores)])
    least = np.array(thresholds)
    scorers = Scorers(tables, widths, least, first_levels, pair_losses(tables, least))
    return scorers, Levels(np.concatenate(scores), np.concatenate(pvalues))
