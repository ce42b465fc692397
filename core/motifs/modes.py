"""The chosen candidates, each with the view of the input that its chains will sample."""

import functools
import math
from dataclasses import dataclass, field, replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.motifs import routes
from motifmir.motifs.background import letter_counts, with_background
from motifmir.motifs.candidates import Candidate, choose, restates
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
from motifmir.motifs.draws import (
    Agreement,
    Pool,
    agreement,
    in_mode,
    mean_matrix,
    pool_draws,
    stand_in,
)
from motifmir.motifs.likeness import is_copy
from motifmir.motifs.model import ONE, Model
from motifmir.motifs.problem import Problem, room_for_one_site

_LETTERS_TO_POLISH = 250_000


@dataclass
class Mode:
    """A chosen candidate, and what its chains have found."""

    candidate: Candidate
    model: Model
    corpus: Corpus  # every sequence, with the sites of better motifs hidden
    seen: Corpus  # the independent part of it, which the chains sample
    earlier: list[Candidate]  # found or ranked before it
    chains: list[Draws] = field(default_factory=list)
    burn_in: int = 0
    peaks: list[Peak] = field(default_factory=list)  # one a chain, in the published model only

    @property
    def is_published_model(self) -> bool:
        return self.model.site_model == ONE and self.model.min_width == self.model.max_width

    @property
    def joint_mode(self) -> Peak:
        return max(self.peaks, key=lambda peak: peak.value)

    def summarise(self) -> tuple[Pool, Agreement]:
        fit = self.candidate.fit
        matrix = self.joint_mode.matrix if self.peaks else fit.matrix
        pool = in_mode(
            pool_draws(self.chains, self.burn_in), matrix, fit.sites, self.model, bool(self.peaks)
        )
        both_strands = self.model.strands == 2
        if restates(mean_matrix(pool, self.model), self.earlier, both_strands):
            pool = stand_in(matrix, fit.sites, self.model)  # the chains fell into an earlier motif
        return pool, agreement(self.chains, self.burn_in, pool, self.model)


def _sampled_part(corpus: Corpus, model: Model, width: int) -> tuple[Corpus, Model]:
    """The sequences that can hold a site, and the model with their letter counts."""
    stretches, needed = longest_stretches(corpus), model.min_width
    if (
        model.site_model == ONE
    ):  # hidden sites leave less room, and every width must fit every sequence
        needed = min(model.max_width, max(width, room_for_one_site(stretches)))
        model = model._replace(max_width=needed)
    seen = subset(corpus, stretches >= needed)
    return seen, model._replace(totals=letter_counts(seen))


def prepare(problem: Problem, found: list[Candidate], wanted: int, workers: Workers) -> list[Mode]:
    """Choose among the candidates, in the order found, and weigh them again on all of the input.

    Each is sampled with earlier finds hidden, as the search saw it, or it would drift into them.
    """
    model, chosen = problem.model, choose(found, wanted)
    units = units_of(problem.corpus, model)
    masks = dict(
        zip(found, workers.map(lambda c: site_letters(units, model, c.fit), found), strict=True)
    )

    def costed(candidate: Candidate) -> Corpus:
        background = candidate.judge.background
        if background is problem.background:
            return problem.corpus
        return with_background(problem.corpus, background, workers)

    def hiding(corpus: Corpus, others: list[Candidate], more: Mask) -> Corpus:
        return hide(corpus, functools.reduce(np.logical_or, (masks[c] for c in others), more))

    def refit(task: tuple[Candidate, Corpus]) -> Mode | None:
        candidate, whole = task
        earlier, is_family = found[: found.index(candidate)], candidate.score == -math.inf
        corpus = hiding(whole, chosen[: chosen.index(candidate)], no_mask(whole))
        evidence = corpus if is_family else hiding(whole, earlier, problem.copied)
        seen, own_model = _sampled_part(evidence, model, len(candidate.fit.matrix))
        if not len(seen.starts):
            return None
        own_units = units_of(seen, model)
        is_small = seen.lengths.sum() < _LETTERS_TO_POLISH
        steps = routes.POLISH if is_small and not is_family else routes.TOUCH_UP
        fit = climb(own_units, own_model, candidate.fit, steps)
        if restates(fit.matrix, earlier, problem.both_strands):
            fit = climb(own_units, own_model, candidate.fit, routes.MEASURE)._replace(
                matrix=candidate.fit.matrix
            )
        judged = Candidate.weighed(candidate.judge, own_units, fit)
        judged = replace(
            judged, flag=candidate.flag, score=-math.inf if is_family else judged.score
        )
        if model.draws_background:
            corpus, seen = without_background(corpus), without_background(seen)
        return Mode(judged, own_model, corpus, seen, earlier)

    modes = workers.map(refit, [(candidate, costed(candidate)) for candidate in chosen])
    kept: list[Mode] = []
    for mode in sorted(filter(None, modes), key=lambda mode: mode.candidate.rank):
        better = [other.candidate for other in kept if other.candidate.flag == mode.candidate.flag]
        if not is_copy(
            mode.candidate.fit.matrix, [c.fit.matrix for c in better], problem.both_strands
        ):
            kept.append(mode)
            mode.earlier = [*mode.earlier, *better]
    return kept
