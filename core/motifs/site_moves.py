"""Gibbs moves on the sites: one at a time with θ integrated out, or all at once given θ."""

import math
from typing import NamedTuple

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel
from motifmir.motifs.corpus import Corpus, places, scratch_for, unit_odds, window_count
from motifmir.motifs.model import ANY, ONE, Model, State
from motifmir.motifs.windows import NAT, Floats, Scores, Scratch, pick_window


class Bench(NamedTuple):
    """One thread's working space."""

    scratch: Scratch
    forward: Floats
    hazards: Floats


def new_bench(corpus: Corpus, model: Model) -> Bench:
    length = int(corpus.lengths.max(initial=0)) + 1 if model.site_model == ANY else 0
    return Bench(scratch_for(corpus, model.strands), np.zeros(length), np.zeros(length))


def log_count_table(model: Model, units: int) -> Scores:
    """log(count + β) in fixed point, by count and letter."""
    return np.round(NAT * np.log(np.arange(units + 1)[:, None] + model.prior)).astype(np.int32)


@inplace_kernel
def no_site_weight(corpus: Corpus, unit: int, width: int, strands: int, site_odds: float) -> float:
    """The weight of having no site, on the scale of the windows' odds."""
    return places(corpus, unit, width) * strands / site_odds


@inplace_kernel
def _place_site(
    state: State, corpus: Corpus, unit: int, scratch: Scratch, total: float, absent: float,
    uniform: float,
) -> None:  # fmt: skip
    target = uniform * (total + absent)
    if total > 0 and target < total:
        count = window_count(corpus, unit, state.width[0])
        window, state.strands[unit] = pick_window(scratch, count, target)
        state.positions[unit] = corpus.starts[unit] + window
        state.filled[unit] = 1
    elif absent > 0:
        state.filled[unit] = 0


@inplace_kernel
def _count_site(
    state: State, corpus: Corpus, unit: int, change: int, log_counts: Scores, letter_cost: Scores,
    table: Scores,
) -> None:  # fmt: skip
    """Add or remove a site, touching only the W counts and table entries that it changes."""
    width, site = state.width[0], corpus.letters[state.positions[unit] :]
    state.sites[0] += change
    for offset in range(width):
        column, letter = offset, int64(site[offset])
        state.covered[letter] += change
        if state.strands[unit]:
            column, letter = width - 1 - offset, 3 - letter
        state.counts[column, letter] += change
        _refresh_entry(state, column, letter, log_counts, letter_cost, table)


@inplace_kernel
def _refresh_entry(
    state: State, column: int, letter: int, log_counts: Scores, letter_cost: Scores, table: Scores
) -> None:
    at, code = np.uint64(column), np.uint64(letter)
    score = log_counts[np.uint64(int64(state.counts[at, code])), code]
    table[0, at, code] = score + letter_cost[code]
    if len(table) == 2:
        mirror, complement = np.uint64(state.width[0] - 1 - column), np.uint64(3 - letter)
        table[1, mirror, complement] = score + letter_cost[complement]


@inplace_kernel
def collapsed_sweep(
    state: State, corpus: Corpus, model: Model, log_counts: Scores, letter_cost: Scores,
    table: Scores, scratch: Scratch, uniforms: Floats,
) -> None:  # fmt: skip
    """Redraw each sequence's site from its predictive odds, Π (count + β) / θ0 (Liu 1994).

    A negative uniform takes the likeliest window instead, to climb to a mode.
    """
    width, units = state.width[0], len(state.filled)
    pseudocounts = 0.0
    for letter, pseudocount in enumerate(model.prior):
        pseudocounts += pseudocount
        for column in range(width):
            _refresh_entry(state, column, letter, log_counts, letter_cost, table)
    for unit in range(units):
        if state.filled[unit]:
            _count_site(state, corpus, unit, int64(-1), log_counts, letter_cost, table)
        others = state.sites[0]
        offset = width * round(NAT * math.log(others + pseudocounts))
        total, scale = unit_odds(corpus, unit, table, width, scratch, offset)
        site_odds = math.inf if model.site_model == ONE else (others + 1) / (units - others)
        absent = no_site_weight(corpus, unit, width, model.strands, site_odds) / scale
        if uniforms[unit] >= 0:
            _place_site(state, corpus, unit, scratch, total, absent, uniforms[unit])
        else:
            _place_likeliest(state, corpus, unit, scratch)
        if state.filled[unit]:
            _count_site(state, corpus, unit, int64(1), log_counts, letter_cost, table)


@inplace_kernel
def _place_likeliest(state: State, corpus: Corpus, unit: int, scratch: Scratch) -> None:
    best = 0.0
    for strand in range(len(scratch.odds)):
        for window in range(window_count(corpus, unit, state.width[0])):
            if scratch.odds[strand, window] > best:
                best = scratch.odds[strand, window]
                state.positions[unit], state.strands[unit] = corpus.starts[unit] + window, strand


@inplace_kernel
def fill_hazards(bench: Bench, count: int, width: int, weight: float) -> None:
    """The forward algorithm for any number of sites that do not overlap.

    hazards[n] is the chance that a site starts at window n, given that none starts later and
    overlaps it. `weight` turns a window's odds into its weight against no site.
    """
    odds, forward, hazards = bench.scratch.odds, bench.forward, bench.hazards
    plus, minus = odds[0], odds[len(odds) - 1]
    weight *= len(odds) / 2  # a single strand is added twice
    total = 1.0
    for window in range(count):
        # forward[n] sums the arrangements that end before window n.
        forward[window] = total
        term = weight * (plus[window] + minus[window])
        term *= forward[np.uint64(max(0, window - width + 1))]
        total += term
        hazards[window] = term / total
        if total > 1e60:
            for earlier in range(max(0, window - width), window + 1):
                forward[earlier] /= total
            total = 1.0


@inplace_kernel
def _place_any(
    state: State, corpus: Corpus, unit: int, bench: Bench, weight: float, uniforms: Floats
) -> None:
    width, odds = state.width[0], bench.scratch.odds
    window = window_count(corpus, unit, width)
    fill_hazards(bench, window, width, weight)
    slot, survival = state.first_slot[unit], 1.0
    window -= 1
    while window >= 0:
        before, survival = survival, survival * (1 - bench.hazards[np.uint64(window)])
        if survival > uniforms[np.uint64(slot)] or before == survival:
            window -= 1
            continue
        state.positions[slot], state.strands[slot] = corpus.starts[unit] + window, 0
        if len(odds) == 2:
            # Where the uniform fell within this window's share is itself uniform.
            within = (uniforms[slot] - survival) / (before - survival)
            state.strands[slot] = within * (odds[0, window] + odds[1, window]) < odds[1, window]
        slot, survival, window = slot + 1, 1.0, window - width
    state.filled[unit] = slot - state.first_slot[unit]


@inplace_kernel
def draw_sites(
    state: State, corpus: Corpus, model: Model, table: Scores, site_odds: float, bench: Bench,
    uniforms: Floats, first: int, stop: int,
) -> None:  # fmt: skip
    """Redraw the sites of some sequences given θ, θ0 and the rate. Leaves the counts stale.

    Sequences are independent here, and each has its own uniforms, so threads can share the work
    in any way without changing the outcome.
    """
    width = state.width[0]
    for unit in range(first, stop):
        total, scale = unit_odds(corpus, unit, table, width, bench.scratch, int64(0))
        if model.site_model == ANY:
            _place_any(state, corpus, unit, bench, scale * site_odds / model.strands, uniforms)
        else:
            absent = no_site_weight(corpus, unit, width, model.strands, site_odds) / scale
            _place_site(state, corpus, unit, bench.scratch, total, absent, uniforms[unit])
