"""A search for good groups, used during burn-in only: it does not keep the posterior.

Strong groups get stuck in pieces, or with miRNAs that only mimic the right ones, and no one move
mends that. But their genes are nearly right, and genes point to their miRNAs. So take out some
overlapping columns, rebuild from their genes, and keep the better of the two arrangements.
"""

import math

import numpy as np
from numpy.random import Generator

from motifmir.groupmir.borrowing import borrow
from motifmir.groupmir.collapsed import draw_genes, weigh
from motifmir.groupmir.default_model import NO_SITE, log_repression_gain, measure_repression
from motifmir.groupmir.numerics import Floats, Indices, Integers, sum_softplus
from motifmir.groupmir.state import NOISE_PRECISION, SENSITIVITY_SD, Model, State, set_active
from motifmir.jit import inplace_kernel

#: The least s |Σ y_j| / σ of a group that can get stuck. Weaker ones mix well.
STRONG_SHIFT = 2.0
REBUILDS, MAX_REBUILT = 4, 5
FRESH_STARTS = 6
FRESH_GENES = 8
POLISHES = 3
MAX_MIRNAS = 12
#: What a gene without a site counts against a miRNA; less than in the model, as guides are impure.
STRAY_GENE_COST = 3.0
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
def _sensitivity_correction(whole_model: Model, whole_state: State) -> float:
    """The log likelihood with the sensitivities integrated out, less that at their values."""
    model, state = borrow(whole_model), borrow(whole_state)
    measure_repression(model, state)
    total = log_repression_gain(state, state.scalars[SENSITIVITY_SD])
    for gene, sensitivity in enumerate(state.sensitivity):
        fit = state.gene_scale[gene] * state.fit[gene]
        total -= sensitivity * (fit - sensitivity * state.size[gene] / 2)
    return total


class Search:
    def __init__(self, model: Model, state: State, rng: Generator) -> None:
        self.model, self.state, self.rng = model, state, rng
        self.floor = model.weights.min(axis=1) if model.published else NO_SITE
        listed = (self.floor < model.weights.T).sum(axis=0)
        self.rarity = -np.log(np.maximum(listed, 1) / model.weights.shape[1])

    def step(self) -> None:
        state = self.state
        if (~state.active).sum() < 2 * MAX_REBUILT:
            return
        for _ in range(REBUILDS):
            if strong := [slot for slot in self._active() if self._is_strong(slot)]:
                self._rebuild(strong[self.rng.integers(len(strong))], strong)
        if (~state.active).sum() > FRESH_STARTS + 1:
            for mirna in self.rng.choice(
                len(self.rarity), FRESH_STARTS, p=self.model.proposals.anchor
            ):
                self._build(self._most_repressed(mirna), [])

    def _active(self) -> list[int]:
        return np.flatnonzero(self.state.active).tolist()

    def _genes(self, slot: int) -> Indices:
        return self.state.genes[slot, : self.state.gene_count[slot]]

    def _mirnas(self, slot: int) -> Integers:
        return self.state.mirnas[slot, : self.state.mirna_count[slot]]

    @property
    def _precision(self) -> float:
        return self.state.scalars[NOISE_PRECISION] if self.model.published else 1.0

    def _is_strong(self, slot: int) -> bool:
        profile = self.state.effect[slot] * self.model.mirna[self._mirnas(slot)].sum(axis=0)
        return len(self._genes(slot)) > 0 and self._precision * profile @ profile > STRONG_SHIFT**2

    def _rebuild(self, chosen: int, strong: list[int]) -> None:
        model, state = self.model, self.state
        old, covered = [chosen], np.zeros(len(state.tail), dtype=bool)
        covered[self._genes(chosen)] = True
        mirnas = set(self._mirnas(chosen).tolist())
        for slot in self.rng.permutation(strong).tolist() * 2:
            genes = self._genes(slot)
            related = (len(mirnas.intersection(self._mirnas(slot))) / state.mirna_count[slot]) ** 2
            if slot not in old and max(covered[genes].mean(), related) > self.rng.uniform(0.1, 0.8):
                old.append(slot)
                covered[genes] = True
        old = old[:MAX_REBUILT]
        before, sensitivity = self._take_out(old), state.sensitivity.copy()
        state.sensitivity[covered] = 1  # they have adapted to the old arrangement
        built = (self._build(self._genes(slot), old) for slot in self.rng.permutation(old))
        new = [slot for slot in built if slot is not None]
        if self._take_out(new) <= before:
            new, state.sensitivity[:] = old, sensitivity
        for slot in new:
            _put_in(model, state, slot)

    def _take_out(self, slots: list[int]) -> float:
        """Deactivate columns, and return roughly the log posterior mass of their arrangement.

        That is their joint density, over the probability of each one's genes given the others.
        """
        total = LOG_VOLUME * len(slots)
        if not self.model.published:
            total += _sensitivity_correction(self.model, self.state)
        for slot in slots:
            total -= self._weigh_genes(slot)[1]
            _put_in(self.model, self.state, slot)
        return total + sum(sum(self._weigh_genes(slot)) for slot in slots)

    def _weigh_genes(self, slot: int) -> tuple[float, float]:
        """Deactivate a column; return its log weight and the log probability of its genes."""
        weight, log_odds = _take_and_weigh(self.model, self.state, slot), self.state.log_odds
        return weight, log_odds[self._genes(slot)].sum() - sum_softplus(log_odds, self.state.tail)

    def _build(self, guide: Indices, reserved: list[int]) -> int | None:
        """Add a column with genes like `guide`, if it is worth it; return its slot."""
        model, state = self.model, self.state
        slot = next(int(free) for free in np.flatnonzero(~state.active) if free not in reserved)
        weight = -math.inf
        for _ in range(POLISHES):
            if len(guide) == 0 or not self._fit(slot, guide):
                return None
            before, weight = weight, _take_and_weigh(model, state, slot) + LOG_VOLUME
            allowed = _fill(model, state, slot, self.rng)
            guide = self._genes(slot)
            if abs(weight - before) < 1:
                break
        if weight <= 0 or not allowed:
            return None
        _put_in(model, state, slot)
        return slot

    def _pull(self, genes: Indices) -> Floats:
        """Minus the inner product of each miRNA's profile with the genes' summed residuals."""
        model, state = self.model, self.state
        if model.published:
            return -model.mirna @ state.residual[:, genes].sum(axis=1)
        wanted = np.zeros(len(state.tail))
        wanted[genes] = state.sensitivity[genes]
        total = model.cross[:, genes] @ state.gene_scale[genes]
        for slot in self._active():
            if common := wanted[self._genes(slot)].sum():
                total -= common * state.effect[slot] * model.gram[self._mirnas(slot)].sum(axis=0)
        return total

    def _most_repressed(self, mirna: int) -> Indices:
        """The targets whose residuals most oppose a miRNA's profile."""
        model, state, weights = self.model, self.state, self.model.weights[mirna]
        if model.published:
            pull = -model.mirna[mirna] @ state.residual
        else:
            pull = model.cross[mirna] * state.gene_scale
            for slot in self._active():
                genes = self._genes(slot)
                explained = state.effect[slot] * model.gram[mirna, self._mirnas(slot)].sum()
                pull[genes] -= explained * state.sensitivity[genes]
        targets = np.flatnonzero((weights > weights.min()) | (weights == weights.max()))
        return targets[np.argsort(-pull[targets], kind="stable")[:FRESH_GENES]].astype(np.int32)

    def _fit(self, slot: int, genes: Indices) -> bool:
        """Give a slot the miRNAs, effect and openness that suit these genes, if any do."""
        model, state, count = self.model, self.state, len(genes)
        mirna_count, gene_count = model.weights.shape
        pull = self._pull(genes)
        weights = model.weights[:, genes]
        listed = (self.floor < weights.T).sum(axis=0)
        if model.published:
            support = weights.sum(axis=1) - math.log1p((gene_count + mirna_count) / count)
        else:
            support = listed * self.rarity - (count - listed) * STRAY_GENE_COST
            support -= math.log(mirna_count)
        common = np.argsort(-support, kind="stable")[:MAX_MIRNAS]
        common = common[listed[common] >= self.rng.uniform(0.7, 1) * listed.max()]
        _, mirnas = max(
            (
                self._climb(start, pull, support, self._precision / count)
                for start in (common, common[:1])
            ),
            key=lambda climbed: climbed[0],
        )
        if len(mirnas) == 0 or pull[mirnas].sum() <= 0:
            return False
        state.mirnas[slot, : len(mirnas)], state.mirna_count[slot] = mirnas, len(mirnas)
        state.effect[slot] = pull[mirnas].sum() / (count * model.gram[np.ix_(mirnas, mirnas)].sum())
        eligible = gene_count + mirna_count
        if not model.published:
            eligible = (model.weights[mirnas] > NO_SITE).all(axis=0).sum()
        state.openness[slot] = math.log(count / max(eligible - count, count / 8))
        return True

    def _climb(
        self, start: Integers, pull: Floats, support: Floats, precision: float
    ) -> tuple[float, Integers]:
        """Add or drop one miRNA at a time while support plus the best log likelihood rises."""
        gram, inside = self.model.gram, np.zeros(len(pull), dtype=bool)
        inside[start] = True
        best = -math.inf
        for _ in range(2 * MAX_MIRNAS):
            sign, shared = 1 - 2 * inside, gram[inside].sum(axis=0)
            fit, size, prior = pull @ inside, shared @ inside, support @ inside
            best = prior + precision * max(float(fit), 0.0) ** 2 / (2 * size)
            sizes = np.maximum(size + 2 * sign * shared + gram.diagonal(), 1e-9)
            after = (
                prior + sign * support + precision * (fit + sign * pull).clip(0) ** 2 / (2 * sizes)
            )
            after[inside & (inside.sum() == 1)] = -math.inf
            if after.max() <= best:
                break
            inside[after.argmax()] ^= True
        return best, np.flatnonzero(inside)
