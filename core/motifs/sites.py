"""Each site's posterior probability: its exact chance given θ, averaged over the draws of θ."""

from typing import NamedTuple

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel, kernel
from motifmir.mcmc.chains import Workers
from motifmir.motifs.corpus import Corpus, span_cost, subset, unit_odds, window_count
from motifmir.motifs.draws import Pool
from motifmir.motifs.model import ANY, Model, draw_background, draw_matrix, draw_site_odds
from motifmir.motifs.site_moves import Bench, fill_hazards, new_bench, no_site_weight
from motifmir.motifs.windows import Floats, Integers, Scores, fill_table, new_table

#: Draws are used until this many letters have been scored; a large input's draws barely differ.
_LETTERS_TO_SCORE, _FEWEST_DRAWS = 3_000_000, 6
_TASKS, _FEWEST_SITES, _FAINTEST = 8, 10, 1e-3


class Sites(NamedTuple):
    """`starts` count from 0 within the sequence; `strands` are 1 for the reverse one."""

    sequences: Integers
    starts: Integers
    strands: Integers
    probabilities: Floats


class Parameters(NamedTuple):
    """A row for each draw."""

    tables: Scores
    site_odds: Floats
    widths: Integers
    offsets: Integers


@kernel
def _fill_parameters(
    counts: Floats, covered: Floats, sites: Integers, model: Model, units: int, into: Parameters,
    rng: np.random.Generator,
) -> None:  # fmt: skip
    matrix, letter_cost = np.zeros(counts.shape[1:]), np.zeros(counts.shape[2], np.int32)
    for draw, width in enumerate(into.widths):
        draw_background(covered[draw], model, rng, matrix[0], letter_cost)
        draw_matrix(counts[draw], width, model, rng, matrix)
        fill_table(into.tables[draw], matrix, width, letter_cost)
        into.site_odds[draw] = draw_site_odds(model, units, sites[draw], width, rng)


@inplace_kernel
def _share_out_any(bench: Bench, count: int, width: int, weight: float) -> None:
    """Turn the odds into probabilities, by following the hazards back from the last window."""
    fill_hazards(bench, count, width, weight)
    odds, reached = bench.scratch.odds, bench.forward
    reached[:count] = 0
    passing = 1.0
    for window in range(count - 1, -1, -1):
        passing += reached[window]
        here = passing * bench.hazards[window]
        passing -= here
        if window >= width:
            reached[window - width] = here
        both = odds[0, window] + (odds[1, window] if len(odds) == 2 else 0.0)
        for strand in range(len(odds)):
            odds[strand, window] *= here / both if both else 0.0


@inplace_kernel
def fill_probabilities(
    corpus: Corpus, unit: int, model: Model, draws: Parameters, width: int, bench: Bench,
    found: Floats,
) -> None:  # fmt: skip
    """Set found[strand, n] to the probability of a site, `width` wide, at window n."""
    windows = window_count(corpus, unit, width)
    found[:, :windows] = 0
    for draw, drawn_width in enumerate(draws.widths):
        count = window_count(corpus, unit, drawn_width)
        total, scale = unit_odds(
            corpus, unit, draws.tables[draw], drawn_width, bench.scratch, int64(0)
        )
        if total == 0:
            continue
        share = 1 / len(draws.widths)
        if model.site_model == ANY:
            _share_out_any(bench, count, drawn_width, scale * draws.site_odds[draw] / model.strands)
        else:
            absent = no_site_weight(corpus, unit, drawn_width, model.strands, draws.site_odds[draw])
            share /= total + absent / scale
        for strand in range(model.strands):
            shift = drawn_width - width - draws.offsets[draw] if strand else draws.offsets[draw]
            first = max(0, -shift)
            source, target = bench.scratch.odds[strand, first:], found[strand, first + shift :]
            for window in range(min(count, windows - shift) - first):
                target[window] += share * source[window]


@inplace_kernel
def _likeliest(found: Floats, first: int, stop: int) -> tuple[int, float]:
    """The first of the likeliest windows in a range, and the whole range's probability."""
    window, best, mass = first, 0.0, 0.0
    for other in range(first, stop):
        probability = found[0, other] + found[1, other]
        mass += probability
        if probability > best:
            window, best = other, probability
    return window, mass


@inplace_kernel
def _describe(found: Floats, window: int, windows: int, reach: int, row: Floats) -> None:
    """A site's start, strand and probability.

    A near palindrome fits its site both ways round, often a few windows apart. So the other
    strand's likeliest window within `reach` counts as the same site.
    """
    strand = int(found[1, window] > found[0, window])
    mirror = 0.0
    for other in range(max(0, window - reach), min(windows, window + reach + 1)):
        mirror = max(mirror, found[1 - strand, other])
    row[1], row[2], row[3] = window, strand, found[strand, window] + mirror


@kernel
def _find_peaks(
    corpus: Corpus, model: Model, draws: Parameters, width: int, fixed: Integers, bench: Bench,
    rows: Floats,
) -> int:  # fmt: skip
    """Fill rows of sequence, start, strand, probability, and the chance of a site thereabouts."""
    found = np.zeros((2, bench.scratch.odds.shape[1]))
    count = 0
    for unit, start in enumerate(corpus.starts):
        fill_probabilities(corpus, unit, model, draws, width, bench, found)
        windows = window_count(corpus, unit, width)
        for window in range(windows if corpus.unknown[unit] else 0):
            # The motif's ends can lie beyond those of a draw.
            if span_cost(corpus, start + window, start + window + width) < 0:
                found[0, window] = found[1, window] = 0
        for window in range(windows if model.site_model == ANY else min(windows, 1)):
            if model.site_model != ANY:
                peak, mass = _likeliest(found, int64(0), windows)
            elif found[0, window] + found[1, window] > _FAINTEST / width:
                peak, mass = _likeliest(
                    found, max(0, window - width + 1), min(windows, window + width)
                )
                mass *= peak == window
            else:
                continue
            if mass > 0:
                rows[count, 0], rows[count, 4] = unit, mass
                if fixed[unit] < 0:
                    _describe(found, peak, windows, width // 3, rows[count])
                else:
                    _describe(found, fixed[unit] - start, windows, int64(0), rows[count])
                count += 1
    return count


def draw_parameters(pool: Pool, model: Model, units: int, rng: np.random.Generator) -> Parameters:
    table = new_table(model.strands, model.max_width, len(model.prior))
    count = len(pool.widths)
    draws = Parameters(np.tile(table, (count, 1, 1, 1)), np.zeros(count), pool.widths, pool.offsets)
    _fill_parameters(pool.counts, pool.covered, pool.sites, model, units, draws, rng)
    return draws


def call_sites(
    corpus: Corpus, model: Model, pool: Pool, units: int, fixed: Integers, rng: np.random.Generator,
    workers: Workers,
) -> Sites:  # fmt: skip
    """The likeliest window wherever a site is more likely than not, or the `fixed` ones.

    `units` is how many sequences the chains saw. The most probable site comes first.
    """
    wanted = max(_FEWEST_DRAWS, _LETTERS_TO_SCORE // int(corpus.lengths.sum()))
    chosen = np.linspace(0, len(pool.widths) - 1, min(wanted, len(pool.widths))).astype(np.int64)
    draws = draw_parameters(pool.select(chosen), model, units, rng)

    def call(block: Integers) -> Floats:
        part = subset(corpus, block)
        rows = np.zeros(
            ((part.lengths // pool.width).sum() if model.site_model == ANY else len(block), 5)
        )
        count = _find_peaks(
            part, model, draws, pool.width, fixed[block], new_bench(part, model), rows
        )
        rows[:, 0] += block[0]
        return rows[:count]

    everyone = np.arange(len(corpus.starts))
    rows = np.vstack(workers.map(call, np.array_split(everyone, min(_TASKS, len(everyone)))))
    # Motif files rebuild a matrix from its sites, so even a doubtful motif lists a few.
    fewest = min(max(1, round(pool.sites.mean())), _FEWEST_SITES)
    count = max(fewest, np.count_nonzero(rows[:, 4] * pool.presence >= 0.5))
    rows = rows[np.sort(np.argsort(-rows[:, 4], kind="stable")[:count])]
    rows = rows[np.argsort(-rows[:, 3], kind="stable")]
    sequences, starts, strands = rows[:, :3].astype(np.int64).T
    return Sites(sequences, starts, strands, np.minimum(rows[:, 3], 1) * pool.presence)
