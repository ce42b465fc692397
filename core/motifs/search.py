"""Finding the modes worth sampling: many short climbs, fewer long ones, then hide and repeat."""

import functools
from dataclasses import replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import Advance
from motifmir.motifs.candidates import DUPLICATED, SIMPLE_REPEAT, Candidate, Judge
from motifmir.motifs.climb import Fit, climb, site_letters, units_of
from motifmir.motifs.corpus import Corpus, hide, subsample, subset
from motifmir.motifs.duplicates import most_copied
from motifmir.motifs.likeness import SAME_MOTIF, is_copy, is_simple_repeat
from motifmir.motifs.model import ANY, ONE, normalise
from motifmir.motifs.problem import Problem
from motifmir.motifs.windows import Floats
from motifmir.motifs.words import SHARE_OF_BEST, Half, Pattern, Seed, best_seeds, half_words, varied

#: Seeds are tried on this many letters; words are counted and finalists judged on that many.
SCOUT_LETTERS, TRIAL_LETTERS = 110_000, 500_000
#: How many more rounds may go to flagged motifs, or to motifs that the controls share.
SPARE_ROUNDS = 2
_SEMIFINALISTS, _FINALISTS = 10, 4
#: Two climbs are on their way to one mode when they are this alike.
_SAME_MODE = 0.9
_FEWEST_COPIES, _REPEAT_SEEDS = 3, 4

# Each family of patterns, with the number of seeds that it provides.
_NUCLEOTIDE_FAMILIES = (
    ([Pattern(5, 0, 5, 0.65)], 14),
    ([Pattern(4, 0, 4, 0.9)], 12),
    ([Pattern(3, 0, 3, 0.94)], 4),
    ([Pattern(4, gap, 4, 0.75) for gap in (2, 4, 6, 8, 11)], 6),
    ([Pattern(3, gap, 3, 0.94) for gap in range(1, 15)], 4),
)
_PROTEIN_FAMILIES = (
    ([Pattern(1, gap, 2, 1.0) for gap in range(6)], 30),
    ([Pattern(2, gap, 1, 1.0) for gap in range(1, 6)], 25),
    ([Pattern(1, gap, 1, 1.0) for gap in range(6)], 15),
)


class Search:
    def __init__(self, problem: Problem, judge: Judge, workers: Workers) -> None:
        self.problem, self.model, self.judge, self.workers = problem, problem.model, judge, workers
        self.runners_up: list[Fit] = []  # tried again in the next round
        self.frequencies = (self.model.totals + 1) / (self.model.totals + 1).sum()

    def _framed(self, core: Floats, flank: int, odd_one: bool = False) -> Fit:
        """A start that holds `core` between neutral flanks, at a width that the model allows."""
        model = self.model
        width = min(max(len(core) + 2 * flank + odd_one, model.min_width), model.max_width)
        neutral = np.tile(self.frequencies, (model.max_width, 1))
        first = model.max_width - (width - len(core)) // 2
        matrix = np.vstack([neutral, core, neutral])[first : first + width].copy()
        normalise(matrix, width, model.palindrome)
        return Fit(matrix, 0.15 if model.sites == ANY else 0.3)

    def _spelled(self, codes: bytes) -> Fit:
        """A start for something rare that reads like this."""
        letters = np.eye(len(self.frequencies) + 1)[list(codes), :-1]
        return self._framed(letters + 0.2 * self.frequencies, 0)._replace(rate=0.02)

    def _seeds(self, corpus: Corpus) -> list[list[Seed]]:
        """The best seeds of each family of patterns."""
        families = _NUCLEOTIDE_FAMILIES if corpus.size == 4 else _PROTEIN_FAMILIES
        widest = max(self.model.max_width, 10)
        tasks = [(p, count) for patterns, count in families for p in patterns if p.span <= widest]
        lengths = sorted({length for p, _ in tasks for length in (p.left, p.right)})
        words = self.workers.map(lambda length: Half(*half_words(corpus, length)), lengths)
        halves = dict(zip(lengths, words, strict=True))
        strands = 1 + self.problem.both_strands
        found = self.workers.map(
            lambda task: best_seeds(halves, task[0], corpus.size, strands, task[1]), tasks
        )
        seeds = [seed for some in found for seed in some]
        return [
            varied([seed for seed in seeds if seed.pattern in patterns], count, strands)
            for patterns, count in families
        ]

    def _starts(self, seed: Seed) -> list[Fit]:
        core = seed.matrix(self.frequencies)
        # Soft words hint at wide motifs, whose flanks are needed to get the climb going.
        flank = 4 if seed.pattern.match < 0.8 or len(self.frequencies) != 4 else 1
        parities = (False, True) if self.model.palindrome else (False,)
        return [self._framed(core, flank, odd_one) for odd_one in parities]

    def _climb_all(self, corpus: Corpus, fits: list[Fit], steps: str) -> list[Fit]:
        return self.workers.map(lambda fit: climb(corpus, self.model, fit, steps), fits)

    def _is_copy(self, fit: Fit, others: list[Fit], least: float = SAME_MOTIF) -> bool:
        matrices = [other.matrix for other in others]
        return is_copy(fit.matrix, matrices, self.problem.both_strands, least)

    def _best_distinct(self, fits: list[Fit], count: int, found: list[Fit]) -> list[Fit]:
        kept: list[Fit] = []
        for fit in sorted(fits, key=lambda fit: -fit.score):
            if len(kept) == count:
                break
            if not self._is_copy(fit, kept, _SAME_MODE) and not self._is_copy(fit, found):
                kept.append(fit)
        return kept

    def _round(self, trial: Corpus, found: list[Fit], rng: np.random.Generator) -> list[Candidate]:
        scout = subsample(trial, SCOUT_LETTERS, rng)
        families = self._seeds(trial)
        seeds = [seed for family in families for seed in family]
        least = SHARE_OF_BEST * max((seed.excess for seed in seeds), default=0)
        starts = [fit for seed in seeds if seed.excess >= least for fit in self._starts(seed)]
        starts += self.runners_up
        # With no word in excess, as in a few very short sequences, any start is as good.
        starts = starts or [self._framed(rng.dirichlet(np.ones(trial.size), 6), 0)]
        early = self._best_distinct(self._climb_all(scout, starts, "phhhp"), _SEMIFINALISTS, found)
        fits = self._best_distinct(self._climb_all(scout, early, "hhghhhghp"), _FINALISTS, found)
        fits = self._climb_all(scout, fits, "hhghhhthhtpp")
        if len(scout.starts) < len(trial.starts):
            # A motif too rare to show in the scout's letters still stands out among the words.
            rare = [self._starts(seeds[0])[0] for seeds in families[:2] if seeds]
            fits = self._best_distinct(self._climb_all(trial, fits + rare, "htp"), 2, found)
            fits = self._climb_all(trial, fits, "htp")
        # The long climbs can all end on what is left of an earlier motif; the short ones did not.
        finalists = self._best_distinct(fits, _FINALISTS, found) or self._best_distinct(
            self._climb_all(trial, early[-_FINALISTS:], "tp"), _FINALISTS, found
        )
        self.runners_up = finalists[1:]
        return self.workers.map(lambda fit: self.judge(trial, fit), finalists)

    def _largest_family(self, found: list[Fit]) -> list[Candidate]:
        """The stretch with the most copies, which the rounds cannot see, as a flagged motif."""
        corpus, copies = self.problem.corpus, self.problem.copies
        middle, count = most_copied(copies) if len(copies) else (0, 0)
        if count < _FEWEST_COPIES:
            return []
        letters = corpus.letters[max(0, middle - 6) : middle + 6]
        fit = climb(self.judge.sample, self.model, self._spelled(letters.tobytes()), "pgpgtp")
        if self._is_copy(fit, found):
            return []
        return [replace(self.judge(self.judge.sample, fit), score=-np.inf, flag=DUPLICATED)]

    def _repeats(self, trial: Corpus) -> list[Candidate]:
        """Significant tandem repeats. Left in, they would blend into every vague motif."""
        if self.model.sites == ONE:
            return []
        starts = [self._spelled(letters) for letters in self.problem.repeats[:_REPEAT_SEEDS]]
        fits = self._climb_all(trial, starts, "ptp")
        fits = [
            fit for fit in self._best_distinct(fits, len(fits), []) if is_simple_repeat(fit.matrix)
        ]
        judged = self.workers.map(lambda fit: self.judge(trial, fit), fits)
        return [replace(each, flag=SIMPLE_REPEAT) for each in judged if each.exists]

    def _without(self, trial: Corpus, candidate: Candidate) -> Corpus:
        trial = hide(trial, site_letters(trial, self.model, candidate.fit))
        return subset(trial, trial.unknown < trial.lengths)

    def run(self, wanted: int, rng: np.random.Generator, progress: Advance) -> list[Candidate]:
        """The best mode, then the best once its sites are hidden, and so on."""
        trial = subsample(units_of(self.problem.independent, self.model), TRIAL_LETTERS, rng)
        candidates = self._repeats(trial)
        trial = functools.reduce(self._without, candidates, trial)
        useful = 0
        for _ in range(wanted + SPARE_ROUNDS):
            finalists = (
                self._round(trial, [c.fit for c in candidates], rng) if len(trial.starts) else []
            )
            if not finalists:
                break
            best = self.judge.flagged(min(finalists, key=lambda candidate: candidate.log_evalue))
            candidates.append(best)
            useful += not best.distracts
            progress(not best.distracts)
            if useful == wanted:
                break
            trial = self._without(trial, best)
        return candidates + self._largest_family([c.fit for c in candidates])
