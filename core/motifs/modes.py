"""The chosen candidates, each with the view of the input that its chains will sample."""

import functools
import math
from dataclasses import dataclass, field, replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.motifs.background import letter_counts
from motifmir.motifs.candidates import Candidate, Judge, choose
from motifmir.motifs.chain import Draws, Peak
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
from motifmir.motifs.likeness import is_copy
from motifmir.motifs.model import ONE, Model
from motifmir.motifs.problem import Problem


@dataclass
class Mode:
    """A chosen candidate, and what its chains have found."""

    candidate: Candidate
    model: Model
    corpus: Corpus  # every sequence, with the sites of better motifs hidden
    seen: Corpus  # the independent part of it, which the chains sample
    chains: list[Draws] = field(default_factory=list)
    burn_in: int = 0
    peaks: list[Peak] = field(default_factory=list)  # one a chain, in the published model only

    @property
    def is_published_model(self) -> bool:
        return self.model.sites == ONE and self.model.min_width == self.model.max_width

    @property
    def joint_mode(self) -> Peak:
        return max(self.peaks, key=lambda peak: peak.value)

    def summarise(self) -> tuple[Pool, Agreement]:
        fit = self.candidate.fit
        matrix = self.joint_mode.matrix if self.peaks else fit.matrix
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
        fit = climb(own_units, model, candidate.fit, steps)
        if is_copy(
            fit.matrix, [c.fit.matrix for c in chosen if c is not candidate], problem.both_strands
        ):
            fit = climb(own_units, model, candidate.fit, "p")._replace(matrix=candidate.fit.matrix)
        judged = judge(own_units, fit)
        judged = replace(
            judged, flag=candidate.flag, score=-math.inf if is_family else judged.score
        )
        if model.draws_background:
            corpus, seen = without_background(corpus), without_background(seen)
        return Mode(judged, own_model, corpus, seen)

    modes = workers.map(refit, chosen)
    return sorted((mode for mode in modes if mode), key=lambda mode: mode.candidate.rank)
