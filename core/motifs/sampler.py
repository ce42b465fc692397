"""Sampling around each chosen mode, on all of the input, until the chains agree."""

import math
from concurrent.futures import Executor

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.chain import MotifChain
from motifmir.motifs.model import ANY, ONE, draw_matrix
from motifmir.motifs.modes import Mode
from motifmir.motifs.settings import CHAIN_STREAMS

#: A chain's first stretch scores about this many letters, within these numbers of sweeps.
_LETTERS_TO_SAMPLE, _FEWEST_SWEEPS, _MOST_SWEEPS = 4_000_000, 32, 1000
#: Chains that disagree on a significant motif run twice as long, up to this many times, and while
#: each has scored fewer than this many letters.
_DOUBLINGS, _MOST_LETTERS = 3, 70_000_000
_KEPT_DRAWS = 2000
#: Chains start from draws of θ that are as spread out as if there were this much less data.
_DISPERSION = 4


def _start(mode: Mode, rng: np.random.Generator, sweeps: int, thin: int) -> MotifChain:
    fit, model = mode.candidate.fit, mode.model
    matrix = np.zeros_like(fit.matrix)
    weight = max(fit.sites / _DISPERSION, min(fit.sites, 60))
    draw_matrix(fit.matrix * weight, len(matrix), model, rng, matrix)
    if model.site_model == ANY:
        site_odds = (fit.sites + 1) / float(model.totals.sum())
    else:
        site_odds = math.inf if model.site_model == ONE else fit.rate / (1 - fit.rate)
    chain = MotifChain(mode.seen, model, rng, sweeps, thin)
    chain.start_from(matrix, site_odds)
    return chain


def _lengths(mode: Mode, sampling: Sampling) -> list[int]:
    """The chain lengths at which to stop and ask whether the chains agree."""
    if sampling.iterations is not None:
        return [sampling.iterations]
    letters = int(mode.seen.lengths.sum())
    first = min(max(_LETTERS_TO_SAMPLE // letters, _FEWEST_SWEEPS), _MOST_SWEEPS)
    doublings = _DOUBLINGS if mode.candidate.significant else 0
    longer = [
        first << n for n in range(1, doublings + 1) if (first << n) * letters <= _MOST_LETTERS
    ]
    return [(sampling.burn_in or 0) + sweeps for sweeps in (first, *longer)]


def sample(
    modes: list[Mode], sampling: Sampling, workers: Workers, executor: Executor | None = None
) -> None:
    """Run every mode's chains, side by side, and keep their draws in the modes."""
    lengths = [_lengths(mode, sampling) for mode in modes]
    keys = [(number, index) for number in range(len(modes)) for index in sampling.chain_indices]

    def start(key: tuple[int, int]) -> MotifChain:
        stops = lengths[key[0]]
        thin = max(1, stops[0] // (_KEPT_DRAWS if sampling.iterations else _KEPT_DRAWS // 16))
        return _start(modes[key[0]], stream(sampling.seed, CHAIN_STREAMS, *key), stops[-1], thin)

    started = workers.map(start, keys)
    each = len(sampling.chain_indices)
    chains = [started[first : first + each] for first in range(0, len(started), each)]
    running, data = list(range(len(modes))), [(mode.seen, mode.model) for mode in modes]
    with Workers(sampling.thread_count) as helpers:
        for stage in range(_DOUBLINGS + 1):
            going = [chain for number in running for chain in chains[number]]
            left = [lengths[number][stage] - c.done for number in running for c in chains[number]]
            if executor is None:
                for chain in going:
                    chain.share_work(helpers, sampling.thread_count // len(going))
            with progress_bar("Sampling", sum(left)) as progress:
                workers.advance(going, left, progress, executor, data)
            for number in running:
                mode = modes[number]
                mode.chains = [chain.draws for chain in chains[number]]
                quarter = lengths[number][stage] // 4
                mode.burn_in = quarter if sampling.burn_in is None else sampling.burn_in
                if mode.is_published_model:
                    mode.peaks = [chain.climb_to_peak() for chain in chains[number]]
            running = [
                number
                for number in running
                if stage + 1 < len(lengths[number]) and not modes[number].summarise()[1].agree
            ]
            if not running:
                return
