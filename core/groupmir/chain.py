"""One chain of either model: its state, its random stream and the draws it has kept."""

import numpy as np
from numpy.random import Generator

from motifmir.groupmir.numerics import Floats, Indices
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.state import Model, empty_state
from motifmir.groupmir.sweep import TRACE, Schedule, run_sweeps

#: A chain keeps at most this many draws of its groups, evenly spaced.
MAX_DRAWS = 500


def standard_schedule(model: Model) -> Schedule:
    return Schedule(births=16 + len(model.mirna) // 10, splits=4, revisions=3)


class Chain:
    """Starts with no groups, and tunes its proposals for its first `tuning` sweeps."""

    def __init__(self, model: Model, rng: Generator, tuning: int) -> None:
        self.model, self.rng, self.tuning = model, rng, tuning
        self.schedule = standard_schedule(model)
        self.state = empty_state(model)
        self.sweeps = 0
        self.keep(0)

    def keep(self, sweeps: int) -> None:
        """Record the next `sweeps` sweeps, and forget any recorded before."""
        self._first_kept = self.sweeps
        self._spacing = -(-sweeps // MAX_DRAWS)
        self._trace = np.zeros((sweeps, len(TRACE)))
        self._draws: list[tuple[Floats | Indices, ...]] = []

    def advance(self, sweeps: int) -> None:
        end = self.sweeps + sweeps
        while self.sweeps < end:
            kept, tune = self.sweeps - self._first_kept, self.sweeps < self.tuning
            if recording := kept < len(self._trace):
                batch = min(end - self.sweeps, self._spacing - kept % self._spacing)
                trace = self._trace[kept : kept + batch]
            else:
                batch = (min(end, self.tuning) if tune else end) - self.sweeps
                trace = np.zeros((batch, len(TRACE)))
            run_sweeps(self.model, self.state, self.schedule, tune, trace, self.rng)
            self.sweeps += len(trace)
            if recording and (kept + len(trace)) % self._spacing == 0:
                self._draws.append(self._snapshot())

    def _snapshot(self) -> tuple[Floats | Indices, ...]:
        state = self.state
        slots = np.flatnonzero(state.active & (state.gene_count > 0) & (state.mirna_count > 0))
        gene_counts, mirna_counts = state.gene_count[slots], state.mirna_count[slots]
        genes = _leading(state.genes, slots, gene_counts)
        mirnas = _leading(state.mirnas, slots, mirna_counts)
        effects, mirna_effects = state.effect[slots], state.mirna_effect[mirnas]
        return effects, gene_counts, mirna_counts, genes, mirnas, mirna_effects

    def posterior(self, index: int) -> Posterior:
        effects, gene_counts, mirna_counts, genes, mirnas, mirna_effects = (
            np.concatenate(parts) for parts in zip(*self._draws, strict=True)
        )
        return Posterior(
            chains=np.array([index], dtype=np.int32),
            trace=self._trace[None],
            group_counts=np.array([[len(draw[0]) for draw in self._draws]], dtype=np.int32),
            effects=effects.astype(np.float32),
            gene_counts=gene_counts,
            mirna_counts=mirna_counts,
            genes=genes,
            mirnas=mirnas,
            mirna_effects=mirna_effects.astype(np.float32),
        )


def _leading(lists: Indices, slots: Indices, counts: Indices) -> Indices:
    """The used part of each slot's list, end to end."""
    width = counts.max(initial=0)
    return lists[slots, :width][np.arange(width) < counts[:, None]]
