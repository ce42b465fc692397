"""One chain of either model: its state, its random stream and the draws it has kept."""

from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.groupmir.numerics import Floats, Indices, Integers
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.starts import Search
from motifmir.groupmir.state import Model, State, empty_state
from motifmir.groupmir.sweep import TRACE, Schedule, run_sweeps

#: A chain keeps at most this many draws of its groups, evenly spaced.
MAX_DRAWS = 750
#: The search runs after every so many sweeps, in this first share of a burn-in.
SEARCH_SPACING, SEARCH_SHARE = 10, 0.8


def standard_schedule(model: Model) -> Schedule:
    schedule = Schedule(
        births=min(16 + len(model.mirna) // 10, 40), splits=4, trades=1, revisions=3
    )
    if model.published:  # it has its own updates of each column, and can hold a hundred columns
        return schedule._replace(most_revisions=30)
    return schedule._replace(extra_revisions=12)


class Draw(NamedTuple):
    """One draw's part of the ragged lists of a `Posterior`."""

    effects: NDArray[np.float32]
    shifts: NDArray[np.float32]
    gene_counts: Indices
    mirna_counts: Indices
    genes: Indices
    mirnas: Indices
    mirna_effects: NDArray[np.float32]
    potencies: NDArray[np.float32]


class Chain:
    """Starts with no groups, or from `start`. Call `plan`, then `advance` through the plan."""

    def __init__(self, model: Model, rng: Generator, start: State | None = None) -> None:
        self.model, self.rng = model, rng
        self.schedule = standard_schedule(model)
        self.state = start or empty_state(model)
        self._search = Search(model, self.state, rng)
        self._first_anchor, self._visits = model.proposals.anchor, np.zeros(len(model.mirna))

    def plan(self, burn_in: int, kept: int) -> None:
        """Forget earlier draws. Searching and tuning happen in `burn_in`, never in `kept`."""
        self._burn_in, self._done = burn_in, 0
        self._spacing = -(-kept // MAX_DRAWS)
        self._trace = np.zeros((kept, len(TRACE)))
        self._draws: list[Draw] = []

    @property
    def left(self) -> int:
        """The sweeps of the plan that are still to run."""
        return self._burn_in + len(self._trace) - self._done

    def advance(self, sweeps: int) -> None:
        end = self._done + sweeps
        while self._done < end:
            if self._done < self._burn_in:
                self._burn(min(end, self._burn_in) - self._done)
            else:
                self._record(end - self._done)

    def _burn(self, most: int) -> None:
        trace = np.zeros((min(most, SEARCH_SPACING - self._done % SEARCH_SPACING), len(TRACE)))
        self._run(trace, tune=True)
        if self._done % SEARCH_SPACING == 0:
            self._tune_anchors()
            if self._done <= SEARCH_SHARE * self._burn_in:
                self._search.step()

    def _tune_anchors(self) -> None:
        """Aim half of the births at miRNAs seen in groups: what is often born can often die."""
        draw = self._snapshot()
        np.add.at(self._visits, draw.mirnas, np.repeat(1 / draw.mirna_counts**2, draw.mirna_counts))
        if total := (seen := np.sqrt(self._visits)).sum():
            anchor = (self._first_anchor + seen / total) / 2
            self.model = self.model._replace(proposals=self.model.proposals._replace(anchor=anchor))

    def _record(self, most: int) -> None:
        first = self._done - self._burn_in
        last = first + min(most, self._spacing - first % self._spacing)
        self._run(self._trace[first:last], tune=False)
        if last % self._spacing == 0:
            self._draws.append(self._snapshot())

    def _run(self, trace: Floats, tune: bool) -> None:
        run_sweeps(self.model, self.state, self.schedule, tune, trace, self.rng)
        self._done += len(trace)

    def _snapshot(self) -> Draw:
        state = self.state
        slots = np.flatnonzero(state.active & (state.gene_count > 0) & (state.mirna_count > 0))
        gene_counts, mirna_counts = state.gene_count[slots], state.mirna_count[slots]
        genes = _leading(state.genes, slots, gene_counts)
        mirnas = _leading(state.mirnas, slots, mirna_counts)
        return Draw(
            effects=state.effect[slots].astype(np.float32),
            shifts=state.shift[slots].astype(np.float32),
            gene_counts=gene_counts,
            mirna_counts=mirna_counts,
            genes=genes,
            mirnas=mirnas.astype(np.int32),
            mirna_effects=state.mirna_effect[mirnas].astype(np.float32),
            potencies=state.potency[mirnas].astype(np.float32),
        )

    def posterior(self, index: int) -> Posterior:
        draws = Draw(*map(np.concatenate, zip(*self._draws, strict=True)))
        return Posterior(
            chains=np.array([index], dtype=np.int32),
            trace=self._trace[None],
            group_counts=np.array([[len(draw.effects) for draw in self._draws]], dtype=np.int32),
            **draws._asdict(),
            faint=self.model.faint,
        )


def _leading(lists: NDArray[Any], slots: Integers, counts: Indices) -> NDArray[Any]:
    """The used part of each slot's list, end to end."""
    width = counts.max(initial=0)
    return lists[slots, :width][np.arange(width) < counts[:, None]]
