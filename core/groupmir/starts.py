"""A search for good groups, used during burn-in only: it does not keep the posterior.

Strong groups get stuck in pieces, or with miRNAs that only mimic the right ones, and no one move
mends that. But their genes are nearly right, and genes point to their miRNAs. So take out some
overlapping columns, rebuild from their genes, and keep the better of the two arrangements.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.groupmir.borrowing import borrow
from motifmir.groupmir.collapsed import draw_genes, weigh
from motifmir.groupmir.column_fit import ColumnFitter
from motifmir.groupmir.default_model import log_repression_gain, measure_repression
from motifmir.groupmir.numerics import Indices, sum_softplus
from motifmir.groupmir.potencies import log_potency_density
from motifmir.groupmir.state import SENSITIVITY_SD, Model, State, set_active
from motifmir.jit import inplace_kernel

#: The least s |Σ y_j| / σ of a group that can get stuck. Weaker ones mix well.
STRONG_SHIFT = 2.0
REBUILDS, MAX_REBUILT = 6, 10
#: A weak column that shares more genes than this with strong ones can be stuck with them.
SATELLITE_GENES = 30
FRESH_STARTS = 6
FRESH_GENES = 8
POLISHES = 3
#: `weigh` gives a density at the best parameters; this is the log volume around them.
LOG_VOLUME = -2.5


@inplace_kernel
def _take_and_weigh(whole_model: Model, whole_state: State, slot: int) -> float:
    model, state = borrow(whole_model), borrow(whole_state)
    set_active(model, state, slot, False)
    return weigh(model, state, slot)


@inplace_kernel
def _fill(model: Model, state: State, slot: int, rng: Generator) -> bool:
    return draw_genes(borrow(model), borrow(state), slot, rng)


@inplace_kernel
def _put_in(model: Model, state: State, slot: int) -> None:
    set_active(borrow(model), borrow(state), slot, True)


@inplace_kernel
def _parameter_correction(whole_model: Model, whole_state: State) -> float:
    """What `weigh` leaves out: the potencies' prior, and integrating over the sensitivities."""
    model, state = borrow(whole_model), borrow(whole_state)
    measure_repression(model, state)
    total = log_repression_gain(state, state.scalars[SENSITIVITY_SD]) + log_potency_density(state)
    for gene, sensitivity in enumerate(state.sensitivity):
        fit = state.gene_scale[gene] * state.fit[gene]
        total -= sensitivity * (fit - sensitivity * state.size[gene] / 2)
    return total


class Search:
    def __init__(self, model: Model, state: State, rng: Generator) -> None:
        self.model, self.state, self.rng = model, state, rng
        self.columns = ColumnFitter(model, state)

    def step(self) -> None:
        for _ in range(REBUILDS):
            strong = [slot for slot in self.columns.active() if self._is_strong(slot)]
            if strong and self._has_room():
                self._rebuild(self._tangle(strong))
        anchor = self.model.proposals.anchor
        for mirna in self.rng.choice(len(anchor), FRESH_STARTS, p=anchor):
            if self._has_room():
                self._build(self.columns.most_repressed(mirna, FRESH_GENES), [])

    def _has_room(self) -> bool:
        return bool((~self.state.active).sum() > MAX_REBUILT + 3)

    def _is_strong(self, slot: int) -> bool:
        return self.state.gene_count[slot] > 0 and self.columns.shift(slot) > STRONG_SHIFT

    def _tangle(self, strong: list[int]) -> list[int]:
        """A random column, and some that share genes or miRNAs with it."""
        chosen, *others = self.rng.permutation(strong).tolist()
        slots, covered = [chosen], np.zeros(len(self.state.tail), dtype=bool)
        covered[self.columns.genes(chosen)] = True
        mirnas = set(self.columns.mirnas(chosen).tolist())
        for slot in others * 2:
            genes, own = self.columns.genes(slot), self.columns.mirnas(slot).tolist()
            related = max(covered[genes].mean(), (len(mirnas.intersection(own)) / len(own)) ** 2)
            if slot not in slots and related > self.rng.uniform(0.1, 0.8):
                slots.append(slot)
                covered[genes] = True
        if not self.model.published:
            slots += self._satellites(slots, covered)
        return slots[:MAX_REBUILT]

    def _satellites(self, slots: list[int], covered: NDArray[np.bool_]) -> list[int]:
        """Weak columns within these. With many genes, they can stand in for unequal potencies."""
        mirnas = {mirna for slot in slots for mirna in self.columns.mirnas(slot).tolist()}
        return [
            slot
            for slot in self.columns.active()
            if not self._is_strong(slot)
            and mirnas.issuperset(self.columns.mirnas(slot).tolist())
            and covered[self.columns.genes(slot)].sum() > SATELLITE_GENES
        ]

    def _rebuild(self, old: list[int]) -> None:
        state = self.state
        before = self._take_out(old)
        sensitivity, potency = state.sensitivity.copy(), state.potency.copy()
        for slot in old:
            state.sensitivity[self.columns.genes(slot)] = 1  # they have adapted to this arrangement
        new = self._build_together(self._guides(old), old)
        if self._take_out(new) <= before:
            new, state.sensitivity[:], state.potency[:] = old, sensitivity, potency
        for slot in new:
            _put_in(self.model, state, slot)

    def _guides(self, slots: list[int]) -> list[Indices]:
        """The commonest sets of genes that are in just the same ones of these columns.

        The first may be two groups taken for one, so half of the time it is halved.
        """
        kind = np.zeros(len(self.state.tail), dtype=np.int64)
        for place, slot in enumerate(slots):
            kind[self.columns.genes(slot)] += 1 << place
        sizes = np.bincount(kind)[1:]
        ranked = np.argsort(-sizes * self.rng.uniform(0.5, 1, len(sizes)))[: len(slots) + 1]
        guides = [np.flatnonzero(kind == code + 1).astype(np.int32) for code in ranked]
        if self.rng.random() < 0.5:
            guides[:1] = self._halves(guides[0])
        return [guide for guide in guides if len(guide)]

    def _halves(self, genes: Indices) -> list[Indices]:
        """Either side of the genes' main direction of difference, found by power iteration."""
        pulls = self.columns.pulls(genes)
        pulls -= pulls.mean(axis=1, keepdims=True)
        side = self.rng.standard_normal(len(genes))
        for _ in range(3):
            side = np.sign(pulls @ side @ pulls)
        return [genes[side > 0], genes[side <= 0]]

    def _take_out(self, slots: list[int]) -> float:
        """Deactivate columns, and return roughly the log posterior mass of their arrangement.

        That is their joint density, over the probability of each one's genes given the others.
        """
        total = LOG_VOLUME * len(slots)
        if not self.model.published:
            total += _parameter_correction(self.model, self.state)
        for slot in slots:
            total -= self._weigh_genes(slot)[1]
            _put_in(self.model, self.state, slot)
        return total + sum(sum(self._weigh_genes(slot)) for slot in slots)

    def _weigh_genes(self, slot: int) -> tuple[float, float]:
        """Deactivate a column; return its log weight and the log probability of its genes."""
        weight, log_odds = _take_and_weigh(self.model, self.state, slot), self.state.log_odds
        joined = log_odds[self.columns.genes(slot)].sum()
        return weight, joined - sum_softplus(log_odds, self.state.tail)

    def _build_together(self, guides: list[Indices], reserved: list[int]) -> list[int]:
        """Add columns for the guides that are worth one; return their slots.

        A column built alone takes its neighbours' genes too, and shrinks to the miRNAs that they
        have in common. So the first few are put in before any of them chooses its genes.
        """
        state, first, slots = self.state, self.rng.integers(len(guides)) + 1, []
        for guide in guides[:first]:
            if self.columns.fit(slot := self._free_slot(reserved), guide, self.rng):
                state.genes[slot, : len(guide)], state.gene_count[slot] = guide, len(guide)
                _put_in(self.model, state, slot)
                slots.append(slot)
        for _ in range(POLISHES):
            for slot in slots:
                _take_and_weigh(self.model, state, slot)
                if self._refill(slot, self.columns.genes(slot)) > 0:
                    _put_in(self.model, state, slot)
            slots = [slot for slot in slots if state.active[slot]]
        later = (self._build(guide, reserved) for guide in guides[first:])
        return slots + [slot for slot in later if slot is not None]

    def _build(self, guide: Indices, reserved: list[int]) -> int | None:
        """Add a column with genes like `guide`, if it is worth it; return its slot."""
        slot, weight = self._free_slot(reserved), -math.inf
        for _ in range(POLISHES):
            before, weight = weight, self._refill(slot, guide)
            guide = self.columns.genes(slot)
            if weight == -math.inf or abs(weight - before) < 1:
                break
        if weight <= 0:
            return None
        _put_in(self.model, self.state, slot)
        return slot

    def _refill(self, slot: int, guide: Indices) -> float:
        """Fit an inactive column to `guide` and draw its genes; return its log posterior odds."""
        if len(guide) == 0 or not self.columns.fit(slot, guide, self.rng):
            return -math.inf
        weight = _take_and_weigh(self.model, self.state, slot) + LOG_VOLUME
        return weight if _fill(self.model, self.state, slot, self.rng) else min(weight, 0.0)

    def _free_slot(self, reserved: list[int]) -> int:
        return next(s for s in np.flatnonzero(~self.state.active).tolist() if s not in reserved)
