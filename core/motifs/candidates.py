"""The modes that the search finds: their E-values, and which of them to report."""

import math
from dataclasses import dataclass
from typing import Self

from motifmir.motifs.climb import Fit
from motifmir.motifs.corpus import Corpus
from motifmir.motifs.enrichment import Enrichment
from motifmir.motifs.judge import COMPOSITION, DUPLICATED, SIMPLE_REPEAT, Judge
from motifmir.motifs.likeness import is_copy, is_simple_repeat
from motifmir.motifs.settings import SIGNIFICANCE
from motifmir.motifs.windows import Floats

_FLAG_ORDER = ("", SIMPLE_REPEAT, DUPLICATED, COMPOSITION)

#: The best score of a search with no motif to find has an exponential tail. It is measured by
#: `python -m benchmarks.motifs_nulls`: one such search in e ** (rate × excess) passes this score.
NULL_SCORE, NULL_RATE = -2.0, 0.4
#: Independent tests that the choice of a motif amounts to, when it is compared with controls.
_TESTS_AGAINST_CONTROLS = 10


@dataclass(frozen=True, eq=False)
class Candidate:
    fit: Fit
    score: float  # the fit's, less what it earns on shuffled sequences
    enrichment: Enrichment | None
    judge: Judge
    flag: str = ""

    @classmethod
    def weighed(cls, judge: Judge, units: Corpus, fit: Fit) -> Self:
        """For a fit that has just climbed on these units."""
        return cls(fit, judge.score(units, fit), judge.enrichment(units, fit), judge)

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


def restates(matrix: Floats, others: list[Candidate], both_strands: bool) -> bool:
    """Whether a matrix is one of the others again.

    A real motif can lie within a transposon, or begin like a repeat (YY1 begins GCCGCC), so a
    flagged candidate rules out only repeats and vague matrices.
    """
    doubtful = is_simple_repeat(matrix) or matrix.max(axis=1).mean() < 0.6
    return is_copy(matrix, [c.fit.matrix for c in others if doubtful or not c.flag], both_strands)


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
