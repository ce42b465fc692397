"""One chain of the motif sampler: its sweeps, and the draws that it keeps."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel
from motifmir.mcmc.chains import Workers
from motifmir.motifs.corpus import Corpus
from motifmir.motifs.frame_moves import move_frame, reframe
from motifmir.motifs.model import (
    ANY,
    Model,
    State,
    copy_state,
    draw_background,
    draw_matrix,
    draw_site_odds,
    log_joint,
    new_state,
    tally,
)
from motifmir.motifs.site_moves import (
    Bench,
    collapsed_sweep,
    draw_sites,
    log_count_table,
    new_bench,
)
from motifmir.motifs.windows import NAT, Floats, Integers, Scores, fill_table, new_table

#: From this many sequences on, integrating θ out no longer helps mixing enough to pay for itself.
MANY_SEQUENCES = 400
_LETTERS_PER_THREAD = 200_000


class Work(NamedTuple):
    """The parameters that are redrawn in every sweep, and the chain's other working space."""

    matrix: Floats
    letter_cost: Scores
    table: Scores
    uniforms: Floats
    log_counts: Scores  # empty unless the sweep is collapsed
    proposal: State
    best: State
    best_value: Floats


class Draws(NamedTuple):
    """A row of `trace` for every sweep; rows of the others for the sweeps that `kept` marks."""

    trace: Floats  # log posterior, sites, width
    kept: Floats  # the row of the trace that each kept draw belongs to
    counts: Floats
    covered: Floats


class Peak(NamedTuple):
    """The best alignment that a chain can reach: its log joint, site positions and matrix."""

    value: float
    positions: Integers
    matrix: Floats


@inplace_kernel
def _draw_parameters(state: State, model: Model, work: Work, rng: np.random.Generator) -> float:
    """Draw what the site moves condition on; return the prior odds of a site."""
    draw_background(state.covered, model, rng, work.matrix[0], work.letter_cost)
    for slot in range(len(work.uniforms)):
        work.uniforms[slot] = rng.random()
    if len(work.log_counts):
        return math.nan
    width = state.width[0]
    draw_matrix(state.counts, width, model, rng, work.matrix)
    fill_table(work.table, work.matrix, width, work.letter_cost)
    return draw_site_odds(model, len(state.filled), state.sites[0], width, rng)


@inplace_kernel
def _finish_sweep(
    state: State, corpus: Corpus, model: Model, work: Work, rng: np.random.Generator, row: Floats
) -> None:
    if not len(work.log_counts):
        tally(state, corpus)
    row[0] = move_frame(state, corpus, model, work.proposal, rng)
    row[1], row[2] = state.sites[0], state.width[0]
    if row[0] > work.best_value[0]:
        work.best_value[0] = row[0]
        copy_state(state, work.best)


@inplace_kernel
def _keep(state: State, sweep: int, thin: int, draws: Draws) -> None:
    if sweep % thin == 0:
        for letter in range(len(state.covered)):
            draws.covered[sweep // thin, letter] = state.covered[letter]
            for column in range(len(state.counts)):
                draws.counts[sweep // thin, column, letter] = state.counts[column, letter]


@inplace_kernel
def _sweeps(
    state: State, corpus: Corpus, model: Model, work: Work, bench: Bench, rng: np.random.Generator,
    first: int, stop: int, thin: int, draws: Draws,
) -> None:  # fmt: skip
    for sweep in range(first, stop):
        site_odds = _draw_parameters(state, model, work, rng)
        if len(work.log_counts):
            collapsed_sweep(
                state, corpus, model, work.log_counts, work.letter_cost, work.table,
                bench.scratch, work.uniforms,
            )  # fmt: skip
        else:
            units = int64(0), len(state.filled)
            draw_sites(state, corpus, model, work.table, site_odds, bench, work.uniforms, *units)
        _finish_sweep(state, corpus, model, work, rng, draws.trace[sweep])
        _keep(state, sweep, thin, draws)


class MotifChain:
    """A chain with room for `sweeps` sweeps, which keeps the counts of one in `thin`."""

    def __init__(
        self, corpus: Corpus, model: Model, rng: np.random.Generator, sweeps: int, thin: int = 1
    ) -> None:
        self.corpus, self.model, self.rng, self.thin = corpus, model, rng, thin
        self.state, proposal, best = (new_state(corpus, model, model.min_width) for _ in range(3))
        units = len(corpus.starts)
        self.collapsed = units < MANY_SEQUENCES and model.site_model != ANY and not model.palindrome
        self.work = Work(
            np.zeros_like(self.state.counts),
            np.zeros(corpus.size, np.int32),
            new_table(model.strands, model.max_width, corpus.size),
            np.zeros(len(self.state.positions)),
            log_count_table(model, units if self.collapsed else -1),
            proposal,
            best,
            np.array([-math.inf]),
        )
        self.helpers: Workers | None = None
        self.parts = 1
        kept = np.arange(0.0, sweeps, thin)
        self._draws = Draws(
            np.zeros((sweeps, 3)),
            kept,
            np.zeros((len(kept), *self.state.counts.shape)),
            np.zeros((len(kept), corpus.size)),
        )
        self.done = 0

    def share_work(self, helpers: Workers, threads: int) -> None:
        """Split each sweep over several threads, if it is long enough to gain."""
        parts = min(threads, int(self.corpus.lengths.sum()) // _LETTERS_PER_THREAD)
        if parts > 1 and not self.collapsed:
            self.helpers, self.parts = helpers, parts

    def _bench(self) -> Bench:
        """Made for each use: it is as long as the longest sequence, and most chains are waiting."""
        return new_bench(self.corpus, self.model)

    def start_from(self, matrix: Floats, site_odds: float) -> None:
        """Draw the first sites given a matrix."""
        work, totals = self.work, self.model.totals + self.model.background_prior
        self.state.width[0] = len(matrix)
        if self.model.draws_background:
            work.letter_cost[:] = -NAT * np.log(totals / totals.sum())
        fill_table(work.table, matrix, len(matrix), work.letter_cost)
        self.rng.random(out=work.uniforms)
        self._draw_part((self._bench(), (0, len(self.state.filled))), site_odds)
        tally(self.state, self.corpus)

    def _draw_part(self, part: tuple[Bench, tuple[int, int]], site_odds: float) -> None:
        (bench, units), work = part, self.work
        draw_sites(
            self.state, self.corpus, self.model, work.table, site_odds, bench, work.uniforms, *units
        )

    def advance(self, sweeps: int) -> None:
        state, corpus, model, work, rng = self.state, self.corpus, self.model, self.work, self.rng
        first, stop = self.done, self.done + sweeps
        if stop > len(self._draws.trace):
            raise ValueError("The chain has no room for that many sweeps.")
        if self.helpers is None:
            bench = self._bench()
            _sweeps(state, corpus, model, work, bench, rng, first, stop, self.thin, self._draws)
        else:
            cuts = np.linspace(0, len(state.filled), self.parts + 1).astype(int).tolist()
            parts = [(self._bench(), units) for units in pairwise(cuts)]
            for sweep in range(first, stop):
                odds = _draw_parameters(state, model, work, rng)
                self.helpers.map(lambda part, odds=odds: self._draw_part(part, odds), parts)  # type: ignore[misc]
                _finish_sweep(state, corpus, model, work, rng, self._draws.trace[sweep])
                _keep(state, sweep, self.thin, self._draws)
        self.done = stop

    @property
    def draws(self) -> Draws:
        kept = -(-self.done // self.thin)
        trace, *others = self._draws
        return Draws(trace[: self.done], *(array[:kept] for array in others))

    def climb_to_peak(self) -> Peak:
        """From the best state seen, improve sites and shifts until neither helps. One site each."""
        corpus, model, work = self.corpus, self.model, self.work
        best, trial, value = work.best, work.proposal, float(work.best_value[0])
        log_counts = log_count_table(model, len(best.filled))
        greedy, scratch = np.full(len(best.filled), -1.0), self._bench().scratch
        improved = not model.palindrome
        while improved:
            improved = False
            for shift in (0, 1, -1):
                if not reframe(best, corpus, -shift, shift, trial):
                    continue
                if model.draws_background:
                    outside = model.totals - trial.covered + model.background_prior
                    work.letter_cost[:] = -NAT * np.log(outside / outside.sum())
                collapsed_sweep(
                    trial, corpus, model, log_counts, work.letter_cost, work.table, scratch, greedy
                )
                if (reached := log_joint(trial, corpus, model)) > value + 1e-9:
                    copy_state(trial, best)
                    value, improved = reached, True
        work.best_value[0] = value
        counts = best.counts + model.prior
        return Peak(value, best.positions.copy(), counts / counts.sum(axis=1, keepdims=True))
