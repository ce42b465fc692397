"""Climbing from a start to the nearest mode by EM, and weighing the evidence for that mode.

The search climbs rather than samples: a weak motif's first faint pull is lost in the noise of
drawing one site a sequence.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import int32, int64

from motifmir.jit import inplace_kernel, kernel
from motifmir.motifs.corpus import (
    GAP,
    Corpus,
    Mask,
    hide,
    no_mask,
    pieces,
    places,
    scratch_for,
    subset,
    unit_odds,
    window_count,
)
from motifmir.motifs.model import ANY, ONE, Model, log_marginal, normalise
from motifmir.motifs.vectors import LANES
from motifmir.motifs.windows import NAT, Floats, Letters, Scores, Scratch, fill_table, new_table

#: An end column must add this many nats a site, which large inputs would otherwise not demand.
LEAST_GAIN = 0.03
PRICED_SITES = 3.0
# Steps of a climb, besides "p" for a plain one: overshoot, add promising columns, keep only proven
# columns, and count with extra care.
_HASTY, _GROW, _TRIM, _CAREFUL = b"hgtc"
_SURE = 1 - 1e-6


class Fit(NamedTuple):
    matrix: Floats
    rate: float  # the share of units with a site
    log_ratio: float = 0.0  # the log likelihood ratio against no motif
    score: float = -math.inf  # that, less a price for each column
    sites: float = 0.0
    certainty: float = 0.0  # the mean probability of a site, over the sites


class Expected(NamedTuple):
    """What an E step gathers. Columns run from GAP before the motif to GAP after it."""

    counts: Floats  # [strand, column, letter]; the last letter is the unknown one
    costs: Floats  # [strand, column], the background's cost of those letters
    ratios: Floats  # each unit's likelihood with a site over that without


@inplace_kernel
def _add_window(
    corpus: Corpus, start: int, strand: int, width: int, margin: int, weight: float, into: Expected
) -> None:
    letters, counts = corpus.letters[start - margin :], into.counts[strand, GAP - margin :]
    for column in range(width + 2 * margin):
        counts[column, letters[column]] += weight
    if margin:
        cost, costs = corpus.cost[start - margin :], into.costs[strand]
        for column in range(width + 2 * margin):
            costs[column] += weight * max(int32(cost[column + 1] - cost[column]), 0)


@inplace_kernel
def _expect(
    corpus: Corpus, table: Scores, width: int, rate: float, margin: int, grain: float,
    scratch: Scratch, into: Expected,
) -> tuple[float, float]:  # fmt: skip
    """Gather expected counts; return the sum of the windows' probabilities and of their squares.

    Windows less probable than `grain` are sampled systematically, one for each `grain` of mass.
    """
    into.counts[:] = 0
    into.costs[:] = 0
    sites = squares = 0.0
    carried = grain / 2
    for unit, start in enumerate(corpus.starts):
        total, scale = unit_odds(corpus, unit, table, width, scratch, int64(0))
        scale /= places(corpus, unit, width) * len(table)
        into.ratios[unit] = total * scale
        scale *= rate / (1 - rate + rate * total * scale)
        for strand in range(len(table)):
            for run in range((window_count(corpus, unit, width) + LANES - 1) // LANES):
                mass = scale * scratch.sums[strand, run]
                if carried + mass < grain:
                    carried += mass
                    continue
                for lane, odds in enumerate(scratch.odds[strand, run * LANES :][:LANES]):
                    probability = weight = scale * odds
                    if weight < grain:
                        carried += weight
                        if carried < grain:
                            continue
                        carried, weight = carried - grain, grain
                    sites, squares = sites + weight, squares + weight * probability
                    _add_window(
                        corpus, start + run * LANES + lane, strand, width, margin, weight, into
                    )
    return sites, squares


@inplace_kernel
def _pool_strands(gathered: Expected, width: int, palindrome: bool) -> None:
    counts, costs, last = gathered.counts, gathered.costs, width + 2 * GAP - 1
    if palindrome:  # half of every site is also counted as read backwards
        for column in range(last + 1):
            costs[0, column] = costs[1, column] = costs[0, column] / 2
            for letter in range(5):
                counts[0, column, letter] = counts[1, column, letter] = (
                    counts[0, column, letter] / 2
                )
    if counts.shape[2] == 5:
        for column in range(last + 1):
            costs[0, column] += costs[1, last - column]
            counts[0, column, 4] += counts[1, last - column, 4]
            for letter in range(4):
                counts[0, column, letter] += counts[1, last - column, 3 - letter]


@inplace_kernel
def _fit_rate(ratios: Floats, rate: float, fixed: bool) -> tuple[float, float]:
    """The likeliest rate, and the log likelihood ratio there."""
    for _ in range(0 if fixed else 4):
        # Newton's method, under a weak prior that keeps the rate off 0 and 1.
        slope = 0.5 / rate - 0.5 / (1 - rate)
        information = 0.5 / rate**2 + 0.5 / (1 - rate) ** 2
        for ratio in ratios:
            share = (ratio - 1) / (1 - rate + rate * ratio)
            slope, information = slope + share, information + share * share
        rate = min(max(rate + slope / information, rate / 3), (2 + rate) / 3)
    value, product = 0.0, 1.0
    for ratio in ratios:
        product *= 1 - rate + rate * ratio
        if not 1e-50 < product < 1e50:
            value, product = value + math.log(product), 1.0
    return rate, value + math.log(product)


@inplace_kernel
def _log_column(counts: Floats, weight: float, model: Model) -> float:
    """A column's maximum log likelihood, less the price that `weight` sites would pay for it."""
    total = fit = 0.0
    for letter in range(len(model.prior)):
        total += counts[letter]
    for letter in range(len(model.prior)):
        if counts[letter] > 0:
            fit += counts[letter] * math.log(counts[letter] / total)
    shared = 2.0 if model.palindrome else 1.0
    scale = min(shared, weight / (total + 1e-9))
    return fit + (log_marginal(counts, scale, model.prior) - scale * fit) / shared


@inplace_kernel
def _choose_ends(
    gathered: Expected, width: int, weight: float, least_gain: float, model: Model
) -> tuple[int, int]:
    """The first column and the width of the run of columns that gains the most."""
    gains, columns = gathered.costs[1], width + 2 * GAP
    for column in range(columns):
        gains[column] = _log_column(gathered.counts[0, column], weight, model)
        gains[column] += gathered.costs[0, column] / NAT - least_gain
        # Sites at the ends of their sequences would be lost.
        gains[column] -= gathered.counts[0, column, -1]
    best, ends = -math.inf, (GAP, width)
    for first in range(columns):
        gain = 0.0
        for span in range(1, min(model.max_width, columns - first) + 1):
            gain += gains[first + span - 1]
            centred = 2 * first + span == columns or not model.palindrome
            if gain > best and span >= model.min_width and centred:
                best, ends = gain, (first, span)
    return ends


@kernel
def _climb(
    corpus: Corpus, model: Model, matrix: Floats, width: int, rate: float, steps: Letters,
    table: Scores, scratch: Scratch,
) -> tuple[int, float, float, float, float, float]:  # fmt: skip
    columns = model.max_width + 2 * GAP
    gathered = Expected(
        np.zeros((2, columns, corpus.size + 1)),
        np.zeros((2, columns)),
        np.zeros(len(corpus.starts)),
    )
    no_cost = np.zeros(corpus.size, np.int32)
    priced = PRICED_SITES * corpus.size
    log_ratio = score = sites = certainty = 0.0
    for step in steps:
        fill_table(table, matrix, width, no_cost)
        resolution = 8000.0 if step == _CAREFUL else 1000.0
        grain = min(max(rate * len(corpus.starts), 20) / resolution, 0.3)
        margin = GAP if step in (_GROW, _TRIM) else 0
        sites, squares = _expect(corpus, table, width, rate, margin, grain, scratch, gathered)
        _pool_strands(gathered, width, model.palindrome)
        rate, log_ratio = _fit_rate(gathered.ratios, rate, model.site_model == ONE)
        score = log_ratio
        for column in range(width):
            counts = gathered.counts[0, GAP + column]
            score += _log_column(counts, priced, model)
            for letter in range(corpus.size):
                score -= counts[letter] * math.log(matrix[column, letter])
        first = GAP
        if step == _GROW:
            first, width = _choose_ends(gathered, width, priced, 0.0, model)
        elif step == _TRIM:
            first, width = _choose_ends(gathered, width, sites, LEAST_GAIN * sites, model)
        # EM's steps shrink with the certainty of the sites, so uncertain ones overshoot.
        certainty = (squares + 1e-9) / (sites + 1e-9)
        overshoot = 1 - certainty if step == _HASTY else 0.0
        for column in range(width):
            for letter, pseudocount in enumerate(model.prior):
                count = gathered.counts[0, first + column, letter] + pseudocount
                if overshoot:
                    count *= (count / (sites + 1) / matrix[column, letter]) ** overshoot
                matrix[column, letter] = count
        normalise(matrix, width, model.palindrome)
    return width, rate, log_ratio, score, sites, certainty


def units_of(corpus: Corpus, model: Model) -> Corpus:
    """What the climb takes to hold at most one site: sequences, or short pieces of them."""
    if model.site_model == ANY:
        corpus = pieces(corpus, 64 if corpus.size == 4 else 32)
    return subset(corpus, corpus.unknown < corpus.lengths)


def climb(corpus: Corpus, model: Model, start: Fit, steps: str) -> Fit:
    """Take one EM step for each letter of `steps`."""
    matrix = np.zeros((model.max_width, corpus.size))
    matrix[: len(start.matrix)] = start.matrix
    width, *figures = _climb(
        corpus,
        model,
        matrix,
        len(start.matrix),
        _SURE if model.site_model == ONE else start.rate,
        np.array(list(steps.encode()), np.uint8),
        new_table(model.strands, model.max_width, corpus.size),
        scratch_for(corpus, model.strands),
    )
    return Fit(matrix[:width], *figures)


def table_of(matrix: Floats, strands: int) -> Scores:
    width, size = matrix.shape
    table = new_table(strands, width, size)
    fill_table(table, np.ascontiguousarray(matrix), width, np.zeros(size, np.int32))
    return table


@inplace_kernel
def _mark(corpus: Corpus, table: Scores, rate: float, scratch: Scratch, mask: Mask) -> None:
    width = table.shape[1]
    for unit, start in enumerate(corpus.starts):
        total, scale = unit_odds(corpus, unit, table, width, scratch, int64(0))
        least = 0.5 * places(corpus, unit, width) * len(table) / (rate * scale)
        if total > least:
            for strand in range(len(table)):
                for window in range(window_count(corpus, unit, width)):
                    if scratch.odds[strand, window] > least:
                        mask[start + window : start + window + width] = True


def site_letters(units: Corpus, model: Model, fit: Fit) -> Mask:
    """The letters of every likely site, however many a unit has."""
    mask, table = no_mask(units), table_of(fit.matrix, model.strands)
    _mark(units, table, fit.rate, scratch_for(units, model.strands), mask)
    return mask


def hide_sites(corpus: Corpus, model: Model, fits: list[Fit]) -> Corpus:
    """Whole sequences, with the likely sites of these fits unknown."""
    units, mask = units_of(corpus, model), no_mask(corpus)
    for fit in fits:
        mask |= site_letters(units, model, fit)
    return hide(corpus, mask)
