"""Sampling around each chosen mode, on all of the input, until the chains agree."""

import functools
import math
from dataclasses import dataclass, field, replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.background import letter_counts
from motifmir.motifs.candidates import Candidate, Judge, choose
from motifmir.motifs.chain import Draws, MotifChain
from motifmir.motifs.climb import climb, site_letters, units_of
from motifmir.motifs.corpus import (
    Corpus,
    Mask,
    hide,
    longest_stretches,
    no_mask,
    subset,
    without_background,
)
from motifmir.motifs.draws import Agreement, Pool, agreement, in_mode, pool_draws
from motifmir.motifs.model import ANY, ONE, Model, draw_matrix
from motifmir.motifs.problem import Problem
from motifmir.motifs.windows import Floats, Integers

#: A chain's first stretch scores about this many letters, within these numbers of sweeps.
_LETTERS_TO_SAMPLE, _FEWEST_SWEEPS, _MOST_SWEEPS = 4_000_000, 32, 1000
#: Chains that disagree on a significant motif run twice as long, up to this many times.
_DOUBLINGS = 3
_KEPT_DRAWS = 2000
#: Chains start from draws of θ that are as spread out as if there were this much less data.
_DISPERSION = 4
CHAIN_STREAMS = 1


@dataclass
class Mode:
    """A chosen candidate, and what its chains have found."""

    candidate: Candidate
    model: Model
    corpus: Corpus  # every sequence, with the sites of better motifs hidden
    seen: Corpus  # the independent part of it, which the chains sample
    chains: list[Draws] = field(default_factory=list)
    burn_in: int = 0
    #: The published estimator: the joint mode's sites and counts, with one site of fixed width.
    joint_mode: tuple[Integers, Floats] | None = None

    @property
    def is_published_model(self) -> bool:
        return self.model.sites == ONE and self.model.min_width == self.model.max_width

    def summarise(self) -> tuple[Pool, Agreement]:
        fit = self.candidate.fit
        matrix = fit.matrix if self.joint_mode is None else self.joint_mode[1]
        pool = in_mode(pool_draws(self.chains, self.burn_in), matrix, fit.sites, self.model)
        return pool, agreement(self.chains, self.burn_in, pool, self.model)


def _sampled_part(corpus: Corpus, model: Model) -> tuple[Corpus, Model]:
    """The sequences that can hold a site, and the model with their letter counts."""
    needed = model.max_width if model.sites == ONE else model.min_width
    seen = subset(corpus, longest_stretches(corpus) >= needed)
    return seen, model._replace(totals=letter_counts(seen))


def prepare(
    problem: Problem, found: list[Candidate], wanted: int, judge: Judge, workers: Workers
) -> list[Mode]:
    """Choose among the candidates, in the order found, and weigh them again on all of the input.

    Each is sampled with earlier finds hidden, as the search saw it, or it would drift into them.
    """
    model, chosen = problem.model, choose(found, wanted)
    units = units_of(problem.corpus, model)
    masks = dict(
        zip(found, workers.map(lambda c: site_letters(units, model, c.fit), found), strict=True)
    )

    def hiding(others: list[Candidate], more: Mask) -> Corpus:
        return hide(problem.corpus, functools.reduce(np.logical_or, map(masks.get, others), more))

    def refit(candidate: Candidate) -> Mode | None:
        corpus = hiding(chosen[: chosen.index(candidate)], no_mask(units))
        is_family = candidate.score == -math.inf
        evidence = corpus if is_family else hiding(found[: found.index(candidate)], problem.copied)
        seen, own_model = _sampled_part(evidence, model)
        if not len(seen.starts):
            return None
        own_units = units_of(seen, model)
        steps = "hhhhpc" if seen.lengths.sum() < 250_000 else "hp"
        judged = judge(own_units, climb(own_units, model, candidate.fit, steps))
        judged = replace(
            judged, flag=candidate.flag, score=-math.inf if is_family else judged.score
        )
        if model.draws_background:
            corpus, seen = without_background(corpus), without_background(seen)
        return Mode(judged, own_model, corpus, seen)

    modes = workers.map(refit, chosen)
    return sorted((mode for mode in modes if mode), key=lambda mode: mode.candidate.rank)


def _start(mode: Mode, rng: np.random.Generator, sweeps: int, thin: int) -> MotifChain:
    fit, model = mode.candidate.fit, mode.model
    matrix = np.zeros_like(fit.matrix)
    weight = max(fit.sites / _DISPERSION, min(fit.sites, 60))
    draw_matrix(fit.matrix * weight, len(matrix), model, rng, matrix)
    if model.sites == ANY:
        site_odds = (fit.sites + 1) / model.totals.sum()
    else:
        site_odds = math.inf if model.sites == ONE else fit.rate / (1 - fit.rate)
    chain = MotifChain(mode.seen, model, rng, sweeps, thin)
    chain.start_from(matrix, site_odds)
    return chain


def _lengths(mode: Mode, sampling: Sampling) -> list[int]:
    """The chain lengths at which to stop and ask whether the chains agree."""
    if sampling.iterations is not None:
        return [sampling.iterations]
    affordable = _LETTERS_TO_SAMPLE // int(mode.seen.lengths.sum())
    first = min(max(affordable, _FEWEST_SWEEPS), _MOST_SWEEPS)
    doublings = _DOUBLINGS if mode.candidate.significant else 0
    return [(sampling.burn_in or 0) + (first << n) for n in range(doublings + 1)]


def _joint_mode(mode: Mode, chains: list[MotifChain]) -> tuple[Integers, Floats]:
    best, _ = max((chain.climb_to_mode() for chain in chains), key=lambda found: found[1])
    positions = np.full(len(mode.corpus.starts), -1)
    positions[np.searchsorted(mode.corpus.starts, mode.seen.starts)] = best.positions
    counts = best.counts + mode.model.prior
    return positions, counts / counts.sum(axis=1, keepdims=True)


def sample(modes: list[Mode], sampling: Sampling, workers: Workers) -> None:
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
    running = list(range(len(modes)))
    with Workers(sampling.thread_count) as helpers:
        for stage in range(_DOUBLINGS + 1):
            tasks = [
                (c, lengths[number][stage] - c.done) for number in running for c in chains[number]
            ]
            for chain, _ in tasks:
                chain.share_work(helpers, sampling.thread_count // len(tasks))
            with progress_bar("Sampling", sum(sweeps for _, sweeps in tasks)) as progress:
                workers.map(lambda task: workers.advance_here(*task, progress), tasks)
            for number in running:
                mode = modes[number]
                mode.chains = [chain.draws for chain in chains[number]]
                quarter = lengths[number][stage] // 4
                mode.burn_in = quarter if sampling.burn_in is None else sampling.burn_in
                if mode.is_published_model:
                    mode.joint_mode = _joint_mode(mode, chains[number])
            running = [
                number
                for number in running
                if stage + 1 < len(lengths[number]) and not modes[number].summarise()[1].agree
            ]
