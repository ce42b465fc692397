"""Judging the modes that the search finds: their E-values, flags and order."""

import math
from dataclasses import dataclass, replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.motifs.background import with_background
from motifmir.motifs.climb import Fit, climb, units_of
from motifmir.motifs.corpus import GAP, Corpus, pieces, subsample, subset
from motifmir.motifs.duplicates import least_copy_score
from motifmir.motifs.enrichment import PIECE, Enrichment, enrichment
from motifmir.motifs.likeness import is_simple_repeat
from motifmir.motifs.model import ANY, ZERO_OR_ONE
from motifmir.motifs.problem import Problem
from motifmir.motifs.settings import SIGNIFICANCE
from motifmir.motifs.shuffle import shuffled

SIMPLE_REPEAT, DUPLICATED, COMPOSITION = "simple repeat", "duplicated stretch", "composition bias"
_FLAG_ORDER = ("", SIMPLE_REPEAT, DUPLICATED, COMPOSITION)

#: The best score of a search with no motif to find has an exponential tail. It is measured by
#: `python -m benchmarks.motifs_nulls`: one such search in e ** (rate × excess) passes this score.
NULL_SCORE, NULL_RATE = -2.0, 0.4
_BITS_WORTH_EXTENDING = 16
_SHUFFLED_LETTERS = 60_000, 400_000
#: Standard errors allowed for the noise in what shuffled sequences earn.
_CAUTION = 2.0
#: The certainty of its sites below which a motif counts as vague.
_LOCATABLE = 0.4
#: Independent tests that the choice of a motif amounts to, when it is compared with controls.
_TESTS_AGAINST_CONTROLS = 10


@dataclass(frozen=True, eq=False)
class Candidate:
    fit: Fit
    score: float  # the fit's, less what it earns on shuffled sequences
    flag: str = ""
    enrichment: Enrichment | None = None

    @property
    def log_evalue_alone(self) -> float:
        return -NULL_RATE * (self.score - NULL_SCORE)

    @property
    def log_evalue(self) -> float:
        """With controls, a motif must both exist and be enriched over them."""
        if self.enrichment is None:
            return self.log_evalue_alone
        against_controls = self.enrichment.log_pvalue + math.log(_TESTS_AGAINST_CONTROLS)
        return max(self.log_evalue_alone, against_controls)

    @property
    def exists(self) -> bool:
        return self.log_evalue_alone <= math.log(SIGNIFICANCE)

    @property
    def significant(self) -> bool:
        return self.log_evalue <= math.log(SIGNIFICANCE)

    @property
    def distracts(self) -> bool:
        """Whether it is there but not what was asked for: flagged, or in the controls too."""
        return bool(self.flag) or (self.exists and not self.significant)

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Significant motifs come first, then significant flagged ones, then the rest likewise."""
        strength = self.log_evalue
        if self.enrichment and self.significant:
            strength = self.enrichment.log_pvalue
        return not self.significant, _FLAG_ORDER.index(self.flag), strength


class Judge:
    def __init__(self, problem: Problem, rng: np.random.Generator, workers: Workers) -> None:
        self.problem = problem
        fewest, most = _SHUFFLED_LETTERS
        self.sample = units_of(subsample(problem.corpus, most, rng), problem.model)
        source = subsample(problem.independent, most, rng)
        copies = -(-fewest // int(source.lengths.sum()))
        source = subset(source, np.tile(np.arange(len(source.starts)), copies))
        self.shuffles = units_of(
            with_background(shuffled(source, rng), problem.background, workers), problem.model
        )

    def _score(self, units: Corpus, fit: Fit) -> float:
        """No background model fits real sequences well enough to trust on a large input."""
        ratio = len(units.starts) / len(self.shuffles.starts)
        earned = ratio * max(0.0, climb(self.shuffles, self.problem.model, fit, "p").log_ratio)
        noise = math.sqrt(2 * earned * (1 + ratio))
        # Shuffling also evens out patches of composition, which vague motifs gain from.
        vagueness = max(1.0, _LOCATABLE / max(fit.certainty, 0.1)) ** 2
        return fit.score - vagueness * earned - _CAUTION * noise

    def _runs_on(self, fit: Fit) -> bool:
        """Whether the sites stay alike far past the motif's ends, as old transposon copies do."""
        model = self.problem.model
        if len(model.prior) != 4 or _bits(fit) < _BITS_WORTH_EXTENDING:
            return False
        stretch = least_copy_score(model.max_width)
        roomy = model._replace(sites=ZERO_OR_ONE, max_width=stretch + 2 * GAP)
        extended = climb(self.sample, roomy, fit._replace(rate=min(fit.rate, 0.9)), "ttt")
        return len(extended.matrix) >= stretch and _bits(extended) >= stretch

    def _is_vague(self, fit: Fit) -> bool:
        """Whether it is a wide patch of, say, A and T, with no position that matters much."""
        width, size = fit.matrix.shape
        own = fit.matrix * np.log2(fit.matrix / fit.matrix.mean(axis=0))
        return size == 4 and width >= 12 and fit.certainty < 0.25 and own.sum() < 0.25 * width

    def flagged(self, candidate: Candidate) -> Candidate:
        if is_simple_repeat(candidate.fit.matrix):
            return replace(candidate, flag=SIMPLE_REPEAT)
        if candidate.exists and self._is_vague(candidate.fit):
            return replace(candidate, flag=COMPOSITION)
        return replace(candidate, flag=DUPLICATED) if self._runs_on(candidate.fit) else candidate

    def __call__(self, units: Corpus, fit: Fit) -> Candidate:
        """Weigh a fit that has just climbed on these units."""
        model, control, enriched = self.problem.model, self.problem.control, None
        if control is not None:
            ours = units if model.sites == ANY else pieces(units, PIECE)
            enriched = enrichment(ours, control, fit.matrix, model.strands)
        return Candidate(fit, self._score(units, fit), "", enriched)


def _bits(fit: Fit) -> float:
    return float((fit.matrix * np.log2(4 * fit.matrix)).sum())


def choose(candidates: list[Candidate], wanted: int) -> list[Candidate]:
    """The best candidates, in order.

    Flagged ones are never first while a significant motif is. But a simple repeat that is
    stronger than every motif is what the data are about, so it keeps one of the other places.
    """
    ranked = sorted(candidates, key=lambda candidate: candidate.rank)
    strongest = min((c.log_evalue for c in ranked if not c.flag), default=math.inf)
    repeats = [
        c for c in ranked if c.flag == SIMPLE_REPEAT and c.significant and c.log_evalue < strongest
    ]
    # Copies are never significant by themselves, but tell more than the last of the chance motifs.
    families = [c for c in ranked if c.flag == DUPLICATED][:1]
    weak_last = len(ranked) > wanted and not ranked[wanted - 1].significant
    kept = (repeats + families * weak_last)[: wanted - 1]
    chosen = kept + [c for c in ranked if c not in kept][: wanted - len(kept)]
    return [candidate for candidate in ranked if candidate in chosen]
