"""The motif model, the state of a chain, and their joint probability.

A site is W letters drawn from the columns of a matrix θ; every other letter comes from the
background. θ, the site rate and (when it is sampled) θ0 have conjugate priors, and `log_joint`
integrates all three out.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel
from motifmir.motifs.corpus import Corpus, places, span_cost
from motifmir.motifs.windows import NAT, Floats, Integers, Scores

ONE, ZERO_OR_ONE, ANY = 0, 1, 2


class Model(NamedTuple):
    site_model: int  # ONE, ZERO_OR_ONE or ANY a sequence
    strands: int  # 1 for palindromes, which read the same on both
    palindrome: bool
    min_width: int
    max_width: int
    prior: Floats  # β
    draws_background: bool  # θ0 is sampled, and the corpus holds no background costs
    background_prior: Floats  # α
    totals: Floats  # how often each letter occurs in the corpus


class State(NamedTuple):
    """The sites, and the counts that `tally` derives from them."""

    first_slot: Integers  # where each sequence's sites are kept; never changes
    filled: Integers  # how many sites each sequence has
    positions: Integers  # by slot, an index into the letters; falling within a sequence
    strands: NDArray[np.int8]  # by slot, 1 on the reverse strand
    width: Integers  # of one element, as is `sites`
    sites: Integers
    counts: Floats  # [column, letter], as read along the sites
    covered: Floats  # letters under sites, as read on the forward strand


def new_state(corpus: Corpus, model: Model, width: int) -> State:
    units = len(corpus.starts)
    room = (
        corpus.lengths // model.min_width + 1
        if model.site_model == ANY
        else np.ones(units, np.int64)
    )
    first_slot = np.concatenate([[0], np.cumsum(room)])
    return State(
        first_slot,
        np.zeros(units, np.int64),
        np.zeros(first_slot[-1], np.int64),
        np.zeros(first_slot[-1], np.int8),
        np.array([width]),
        np.zeros(1, np.int64),
        np.zeros((model.max_width, corpus.size)),
        np.zeros(corpus.size),
    )


@inplace_kernel
def tally(state: State, corpus: Corpus) -> None:
    """Count the letters of all sites afresh."""
    width, counts = state.width[0], state.counts
    counts[:] = 0
    state.covered[:] = 0
    state.sites[0] = 0
    # Reverse sites are counted as they lie, and turned round once, before forward ones are added.
    for strand in range(1, -1, -1):
        for unit, filled in enumerate(state.filled):
            for slot in range(state.first_slot[unit], state.first_slot[unit] + filled):
                if state.strands[slot] == strand:
                    state.sites[0] += 1
                    site = corpus.letters[state.positions[slot] :]
                    for column in range(width):
                        counts[column, site[column]] += 1
        for column in range(width):
            for letter in range(corpus.size):
                state.covered[letter] += counts[column, letter]
        if strand and state.sites[0]:
            for cell in range(2 * width):
                column, letter = cell // 4, cell % 4
                mirror = counts[width - 1 - column, 3 - letter]
                counts[width - 1 - column, 3 - letter] = counts[column, letter]
                counts[column, letter] = mirror
            for column in range(width):
                for letter in range(4):
                    state.covered[letter] -= counts[column, letter]


@inplace_kernel
def copy_state(source: State, target: State) -> None:
    for unit, filled in enumerate(source.filled):
        target.filled[unit] = filled
        for slot in range(source.first_slot[unit], source.first_slot[unit] + filled):
            target.positions[slot] = source.positions[slot]
            target.strands[slot] = source.strands[slot]
    target.width[0], target.sites[0] = source.width[0], source.sites[0]
    for letter in range(len(source.covered)):
        target.covered[letter] = source.covered[letter]
        for column in range(len(source.counts)):
            target.counts[column, letter] = source.counts[column, letter]


@inplace_kernel
def log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@inplace_kernel
def log_marginal(counts: Floats, scale: float, prior: Floats) -> float:
    """log ∫ Π θ ** (scale × counts) Dirichlet(θ | prior) dθ."""
    value = total = prior_total = 0.0
    for letter, pseudocount in enumerate(prior):
        if counts[letter] > 0:
            value += math.lgamma(scale * counts[letter] + pseudocount) - math.lgamma(pseudocount)
        total += scale * counts[letter]
        prior_total += pseudocount
    return value + math.lgamma(prior_total) - math.lgamma(total + prior_total)


@inplace_kernel
def _log_palindrome(counts: Floats, width: int, pseudocount: float) -> float:
    """Mirrored columns share their parameters and pseudocounts; a middle one has A = T, C = G."""
    prior, value = 2 * pseudocount, 0.0
    for column in range(width // 2):
        total = 0.0
        for letter in range(4):
            count = counts[column, letter] + counts[width - 1 - column, 3 - letter]
            value += math.lgamma(count + prior) - math.lgamma(prior)
            total += count
        value += math.lgamma(4 * prior) - math.lgamma(total + 4 * prior)
    if width % 2:
        middle = counts[width // 2]
        weak, strong = middle[0] + middle[3], middle[1] + middle[2]
        value += log_beta(weak + prior, strong + prior) - log_beta(prior, prior)
        value -= (weak + strong) * math.log(2)
    return value


@inplace_kernel
def rate_failures(model: Model, units: int, sites: int, width: int) -> float:
    """The chances of a site that were not taken: the rate is Beta(sites + 1, this + 1)."""
    if model.site_model != ANY:
        return float(units - sites)
    letters = 0.0
    for total in model.totals:
        letters += total
    return letters - sites * width


@inplace_kernel
def log_joint(state: State, corpus: Corpus, model: Model) -> float:
    """log p(sites, width, letters), less a constant."""
    width, sites = state.width[0], state.sites[0]
    value = -sites * math.log(model.strands)
    if model.palindrome:
        value += _log_palindrome(state.counts, width, model.prior[0])
    else:
        for column in range(width):
            value += log_marginal(state.counts[column], 1.0, model.prior)
    if model.site_model != ONE:
        value += log_beta(sites + 1.0, rate_failures(model, len(state.filled), sites, width) + 1)
    cost, choices = 0, 1.0
    for unit, filled in enumerate(state.filled):
        for slot in range(state.first_slot[unit], state.first_slot[unit] + filled):
            cost += span_cost(corpus, state.positions[slot], state.positions[slot] + width)
        if filled and model.site_model != ANY:
            choices *= places(corpus, unit, width)
            if choices > 1e250:  # one logarithm for many sequences
                value, choices = value - math.log(choices), 1.0
    value += cost / NAT - math.log(choices)
    if model.draws_background:
        outside = 0.0
        for letter, pseudocount in enumerate(model.background_prior):
            count = model.totals[letter] - state.covered[letter] + pseudocount
            value += math.lgamma(count)
            outside += count
        value -= math.lgamma(outside)
    return value


@inplace_kernel
def draw_dirichlet(counts: Floats, prior: Floats, rng: np.random.Generator, out: Floats) -> float:
    """Set `out` to a draw that still has to be divided by the sum that is returned."""
    total = 0.0
    for letter, pseudocount in enumerate(prior):
        out[letter] = rng.standard_gamma(counts[letter] + pseudocount) + 1e-300
        total += out[letter]
    return total


@inplace_kernel
def normalise(matrix: Floats, width: int, palindrome: bool) -> None:
    """Scale each column to sum to one, after pooling it with its mirror in a palindrome."""
    if palindrome:
        for cell in range(2 * width):
            column, letter = cell // 4, cell % 4
            matrix[column, letter] += matrix[width - 1 - column, 3 - letter]
            matrix[width - 1 - column, 3 - letter] = matrix[column, letter]
    for column in range(width):
        total = 0.0
        for share in matrix[column]:
            total += share
        for letter in range(matrix.shape[1]):
            matrix[column, letter] /= total


@inplace_kernel
def draw_matrix(
    counts: Floats, width: int, model: Model, rng: np.random.Generator, matrix: Floats
) -> None:
    """θ given the sites."""
    for column in range(width):
        draw_dirichlet(counts[column], model.prior, rng, matrix[column])
    normalise(matrix, width, model.palindrome)


@inplace_kernel
def draw_background(
    covered: Floats, model: Model, rng: np.random.Generator, spare: Floats, letter_cost: Scores
) -> None:
    """θ0 given the sites, as fixed-point costs."""
    if model.draws_background:
        for letter, total in enumerate(model.totals):
            spare[letter] = total - covered[letter]
        total = draw_dirichlet(spare, model.background_prior, rng, spare)
        for letter in range(len(letter_cost)):
            letter_cost[letter] = round(NAT * min(math.log(total / spare[letter]), 28.0))


@inplace_kernel
def draw_site_odds(
    model: Model, units: int, sites: int, width: int, rng: np.random.Generator
) -> float:
    """The rate given the sites, as the prior odds of a site.

    For ANY these are the odds of one window against W background letters; otherwise of a site
    somewhere in a sequence against none.
    """
    if model.site_model == ONE:
        return math.inf
    taken = rng.standard_gamma(sites + 1.0)
    passed = rng.standard_gamma(rate_failures(model, units, sites, width) + 1)
    if model.site_model == ANY:
        return taken / passed * (1 + taken / passed) ** (width - 1)
    return taken / passed
