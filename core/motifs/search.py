"""Finding the modes worth sampling: many short climbs, fewer long ones, then hide and repeat."""

from dataclasses import replace

import numpy as np

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import Advance
from motifmir.motifs import routes
from motifmir.motifs.background import with_background
from motifmir.motifs.candidates import Candidate, restates
from motifmir.motifs.climb import Fit, climb, hide_sites, units_of
from motifmir.motifs.corpus import Corpus, subsample
from motifmir.motifs.duplicates import most_copied
from motifmir.motifs.judge import DUPLICATED, SIMPLE_REPEAT, Judge
from motifmir.motifs.likeness import is_copy, is_simple_repeat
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
_FAINT_SCORE, _SHARP = 60, 0.7
_FEWEST_COPIES, _REPEAT_SEEDS = 3, 4

# Each family of patterns, with the number of seeds that it provides.
_NUCLEOTIDE_FAMILIES = (
    ([Pattern(5, 0, 5, 0.65)], 20),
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
        return Fit(matrix, 0.15 if model.site_model == ANY else 0.3)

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

    def _best_distinct(self, fits: list[Fit], count: int, found: list[Candidate]) -> list[Fit]:
        kept: list[Fit] = []
        both = self.problem.both_strands
        for fit in sorted(fits, key=lambda fit: -fit.score):
            if len(kept) == count:
                break
            same_mode = is_copy(fit.matrix, [other.matrix for other in kept], both, _SAME_MODE)
            if not same_mode and not restates(fit.matrix, found, both):
                kept.append(fit)
        return kept

    def _round(
        self, trial: Corpus, found: list[Candidate], rng: np.random.Generator
    ) -> tuple[list[Fit], Fit]:
        """The best new modes, and the best of all, which may be what is left of an earlier one."""
        scout = subsample(trial, SCOUT_LETTERS, rng)
        families = self._seeds(trial)
        seeds = [seed for family in families for seed in family]
        least = SHARE_OF_BEST * max((seed.excess for seed in seeds), default=0)
        starts = [fit for seed in seeds if seed.excess >= least for fit in self._starts(seed)]
        # With no word in excess, as in a few very short sequences, any start is as good.
        starts = starts or [self._framed(rng.dirichlet(np.ones(trial.size), 6), 0)]
        fits = self._climb_all(scout, starts + self.runners_up, routes.HEAT)
        strongest = max(fits, key=lambda fit: fit.score)
        for count, steps in ((_SEMIFINALISTS, routes.SEMIFINAL), (_FINALISTS, routes.FINAL)):
            fits = self._climb_all(scout, self._best_distinct(fits, count, found), steps)
            strongest = max([strongest, *fits], key=lambda fit: fit.score)
        if len(scout.starts) < len(trial.starts):
            # A motif too rare to show in the scout's letters still stands out among the words.
            words = [seeds[0] for seeds in families[:2] if seeds and not seeds[0].pattern.gap]
            rare = [self._spelled(seed.letters) for seed in words]
            fits = self._best_distinct(self._climb_all(trial, fits + rare, routes.SETTLE), 2, found)
            fits = self._climb_all(trial, fits, routes.SETTLE)
            uncertain = [fit for fit in fits[:1] if fit.certainty < 0.3]
            fits += self._climb_all(trial, uncertain, routes.PERSIST)
        else:
            faint = [fit for fit in fits if 0 < fit.score < _FAINT_SCORE]
            fits += self._climb_all(trial, faint[:2], routes.FIND_ENDS)
        return self._best_distinct(fits, _FINALISTS, found), strongest

    def _largest_family(self, found: list[Candidate]) -> list[Candidate]:
        """The stretch with the most copies, which the rounds cannot see, as a flagged motif."""
        corpus, copies = self.problem.corpus, self.problem.copies
        middle, count = most_copied(copies) if len(copies) else (0, 0)
        if count < _FEWEST_COPIES:
            return []
        codes = corpus.letters[max(0, middle - 15) : middle + 15].tobytes()
        start = self._spelled(codes.strip(bytes([corpus.size])))
        fit = climb(self.judge.sample, self.model, start, routes.TRIM)
        faded = fit.matrix.max(axis=1).mean() < _SHARP
        if faded or is_copy(fit.matrix, [c.fit.matrix for c in found], self.problem.both_strands):
            return []
        candidate = Candidate.weighed(self.judge, self.judge.sample, fit)
        return [replace(candidate, score=-np.inf, flag=DUPLICATED)]

    def _repeats(self, trial: Corpus) -> list[Candidate]:
        """Significant tandem repeats. Left in, they would blend into every vague motif."""
        if self.model.site_model == ONE:
            return []
        starts = [self._spelled(letters) for letters in self.problem.repeats[:_REPEAT_SEEDS]]
        fits = self._climb_all(trial, starts, routes.TRIM)
        fits = [
            fit for fit in self._best_distinct(fits, len(fits), []) if is_simple_repeat(fit.matrix)
        ]
        judged = self._weigh_all(trial, fits)
        return [replace(each, flag=SIMPLE_REPEAT) for each in judged if each.exists]

    def _weigh_all(self, trial: Corpus, fits: list[Fit]) -> list[Candidate]:
        return self.workers.map(lambda fit: Candidate.weighed(self.judge, trial, fit), fits)

    def _best(self, trial: Corpus, finalists: list[Fit]) -> Candidate:
        best, *others = sorted(self._weigh_all(trial, finalists), key=lambda each: each.log_evalue)
        self.runners_up = [candidate.fit for candidate in others]
        return replace(best, flag=self.judge.flag(best.fit, best.exists))

    def _hide(self, sequences: Corpus, fits: list[Fit], rng: np.random.Generator) -> Corpus:
        """Take the fits' sites out of the sequences, the background and the judging."""
        before, self.judge = self.judge, self.judge.without(fits, rng, self.workers)
        sequences = hide_sites(sequences, self.model, fits)
        if self.judge.background is before.background:
            return sequences
        return with_background(sequences, self.judge.background, self.workers)

    def run(self, wanted: int, rng: np.random.Generator, progress: Advance) -> list[Candidate]:
        """The best mode, then the best once its sites are hidden, and so on."""
        sequences = self.problem.excerpt(TRIAL_LETTERS, rng)
        found = self._repeats(units_of(sequences, self.model))
        to_hide = [repeat.fit for repeat in found]
        for _ in range(wanted + SPARE_ROUNDS):
            sequences = self._hide(sequences, to_hide, rng) if to_hide else sequences
            trial = subsample(units_of(sequences, self.model), TRIAL_LETTERS, rng)
            if not len(trial.starts):
                break
            finalists, strongest = self._round(trial, found, rng)
            to_hide = [strongest] * restates(strongest.matrix, found, self.problem.both_strands)
            if finalists:
                found.append(self._best(trial, finalists))
                to_hide.append(found[-1].fit)
                progress(not found[-1].distracts)
            if sum(not candidate.distracts for candidate in found) == wanted:
                break
        return found + self._largest_family(found)
