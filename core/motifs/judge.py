"""Weighing a fit against what the background alone would give, and flagging doubtful kinds."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.motifs import routes
from motifmir.motifs.background import Background, letter_counts, relearned, with_background
from motifmir.motifs.climb import Fit, climb, hide_sites, units_of
from motifmir.motifs.corpus import GAP, Corpus, pieces, subsample, subset
from motifmir.motifs.duplicates import least_copy_score
from motifmir.motifs.enrichment import PIECE, Enrichment, enrichment
from motifmir.motifs.likeness import is_simple_repeat
from motifmir.motifs.model import ANY, ZERO_OR_ONE
from motifmir.motifs.problem import Problem
from motifmir.motifs.shuffle import shuffled

SIMPLE_REPEAT, DUPLICATED, COMPOSITION = "simple repeat", "duplicated stretch", "composition bias"

_FEWEST_SHUFFLED, _MOST_SHUFFLED = 60_000, 300_000
#: Standard errors allowed for the noise in what shuffled sequences earn.
_CAUTION = 2.0
#: The certainty of its sites below which a motif counts as vague.
_LOCATABLE = 0.4
_BITS_WORTH_EXTENDING = 16
#: The background is learned again once this share of the letters has been hidden.
_SHARE_WORTH_RELEARNING = 0.02


def _bits(fit: Fit) -> float:
    return float((fit.matrix * np.log2(4 * fit.matrix)).sum())


def _is_patch(fit: Fit) -> bool:
    """Whether it is a wide patch of, say, A and T, with no position that matters much."""
    own = fit.matrix * np.log2(fit.matrix / fit.matrix.mean(axis=0))
    return len(own) >= 12 and fit.certainty < 0.25 and float(own.sum()) < 0.25 * len(own)


def _shuffles(
    source: Corpus, background: Background, rng: np.random.Generator, workers: Workers
) -> Corpus:
    copies = -(-_FEWEST_SHUFFLED // int(source.lengths.sum()))
    repeated = subset(source, np.tile(np.arange(len(source.starts)), copies))
    return with_background(shuffled(repeated, rng), background, workers)


@dataclass(frozen=True, eq=False)
class Judge:
    """The background, shuffles and controls that go with one round of the search."""

    problem: Problem
    background: Background
    sample: Corpus  # units of the input, with nothing hidden
    source: Corpus  # sequences of the input, as this round sees them
    shuffles: Corpus  # units
    control: Corpus | None
    unknown_when_learned: int

    @classmethod
    def first(cls, problem: Problem, rng: np.random.Generator, workers: Workers) -> Self:
        stretches = problem.stretches(problem.corpus)
        sample = units_of(subsample(stretches, _MOST_SHUFFLED, rng), problem.model)
        source = problem.excerpt(_MOST_SHUFFLED, rng)
        shuffles = units_of(_shuffles(source, problem.background, rng, workers), problem.model)
        unknown = int(source.unknown.sum())
        return cls(problem, problem.background, sample, source, shuffles, problem.control, unknown)

    def without(self, fits: list[Fit], rng: np.random.Generator, workers: Workers) -> Self:
        """The next round's. A common motif bends the chain, and what is left would not fit it."""
        model = self.problem.model
        source = hide_sites(self.source, model, fits)
        control = self.control and hide_sites(self.control, model, fits)
        unknown = int(source.unknown.sum())
        if unknown - self.unknown_when_learned < _SHARE_WORTH_RELEARNING * source.lengths.sum():
            return replace(self, source=source, control=control)
        background = relearned(self.background, control or source, letter_counts(source))
        if control:
            own = relearned(self.background, control, letter_counts(control))
            control = with_background(control, own, workers)
        shuffles = units_of(_shuffles(source, background, rng, workers), model)
        return type(self)(self.problem, background, self.sample, source, shuffles, control, unknown)

    def score(self, units: Corpus, fit: Fit) -> float:
        """The score of a fit to these units, less what it earns on shuffles of them.

        No background model fits real sequences well enough to be trusted on a large input.
        """
        ratio = len(units.starts) / max(1, len(self.shuffles.starts))
        on_shuffles = climb(self.shuffles, self.problem.model, fit, routes.MEASURE)
        earned = ratio * max(0.0, on_shuffles.log_ratio)
        noise = math.sqrt(2 * earned * (1 + ratio))
        # Shuffling also evens out patches of composition, which vague motifs gain from.
        vagueness = max(1.0, _LOCATABLE / max(fit.certainty, 0.1)) ** 2
        return fit.score - vagueness * earned - _CAUTION * noise

    @cached_property
    def _control_pieces(self) -> Corpus | None:
        return self.control and pieces(self.control, PIECE)

    def enrichment(self, units: Corpus, fit: Fit) -> Enrichment | None:
        if self._control_pieces is None:
            return None
        model = self.problem.model
        ours = units if model.site_model == ANY else pieces(units, PIECE)
        return enrichment(ours, self._control_pieces, fit.matrix, model.strands)

    def _runs_on(self, fit: Fit) -> bool:
        """Whether the sites stay alike far past the motif's ends, as old transposon copies do."""
        if _bits(fit) < _BITS_WORTH_EXTENDING:
            return False
        stretch = least_copy_score(self.problem.model.max_width)
        roomy = self.problem.model._replace(site_model=ZERO_OR_ONE, max_width=stretch + 2 * GAP)
        extended = climb(self.sample, roomy, fit._replace(rate=min(fit.rate, 0.9)), routes.EXTEND)
        return len(extended.matrix) >= stretch and _bits(extended) >= stretch

    def flag(self, fit: Fit, significant: bool) -> str:
        if is_simple_repeat(fit.matrix):
            return SIMPLE_REPEAT
        if self.sample.size != 4:
            return ""
        if significant and _is_patch(fit):
            return COMPOSITION
        return DUPLICATED if self._runs_on(fit) else ""
