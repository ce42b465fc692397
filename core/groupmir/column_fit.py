"""From genes to the column that would explain them. It serves the search, so it may be rough."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.groupmir.default_model import NO_SITE
from motifmir.groupmir.numerics import Floats, Indices, Integers
from motifmir.groupmir.potencies import POTENCY_SD
from motifmir.groupmir.state import NOISE_PRECISION, Model, State
from motifmir.jit import inplace_kernel

START_MIRNAS, MAX_STEPS = 12, 24
#: What a gene without a site counts against a miRNA; less than in the model, as guides are impure.
STRAY_GENE_COST = 3.0


@inplace_kernel
def climb(
    inside: NDArray[np.bool_], overlaps: Floats, gram: Floats, pull: Floats, support: Floats
) -> float:
    """Add or drop one miRNA at a time while their support plus the best log likelihood rises.

    `overlaps` is the sum of the rows of `gram` that are `inside`. Returns the height reached.
    """
    best = -math.inf
    for _ in range(MAX_STEPS):
        members, fit, size, prior = 0, 0.0, 0.0, 0.0
        for mirna in range(len(inside)):
            if inside[mirna]:
                members, fit, prior = members + 1, fit + pull[mirna], prior + support[mirna]
                size += overlaps[mirna]
        best, change = prior + max(fit, 0.0) ** 2 / (2 * size), -1
        for mirna in range(len(inside)):
            sign = -1 if inside[mirna] else 1
            new_size = max(size + 2 * sign * overlaps[mirna] + gram[mirna, mirna], 1e-9)
            gain = max(fit + sign * pull[mirna], 0.0) ** 2 / (2 * new_size)
            if members + sign > 0 and prior + sign * support[mirna] + gain > best:
                best, change = prior + sign * support[mirna] + gain, mirna
        if change < 0:
            break
        inside[change] = not inside[change]
        for mirna in range(len(inside)):
            overlaps[mirna] += gram[change, mirna] if inside[change] else -gram[change, mirna]
    return best


class ColumnFitter:
    """Everything is fitted to what the active columns leave unexplained."""

    def __init__(self, model: Model, state: State) -> None:
        self.model, self.state = model, state
        self.floor = model.weights.min(axis=1) if model.published else NO_SITE
        listed = (self.floor < model.weights.T).sum(axis=0)
        self.rarity = -np.log(np.maximum(listed, 1) / model.weights.shape[1])

    def active(self) -> list[int]:
        return np.flatnonzero(self.state.active).tolist()

    def genes(self, slot: int) -> Indices:
        return self.state.genes[slot, : self.state.gene_count[slot]]

    def mirnas(self, slot: int) -> Integers:
        return self.state.mirnas[slot, : self.state.mirna_count[slot]]

    def shift(self, slot: int) -> float:
        """How far a column moves its genes, in standard errors."""
        profile = self._weighted_sum(slot, self.model.mirna)
        return math.sqrt(self._precision * profile @ profile)

    def pulls(self, genes: Indices, mirnas: slice = slice(None)) -> Floats:
        """miRNAs × genes: minus the inner product of a profile with a gene's residuals."""
        model, state = self.model, self.state
        if model.published:
            return -model.mirna[mirnas] @ state.residual[:, genes]
        pulls = model.cross[mirnas, genes] * state.gene_scale[genes]
        place = np.full(len(state.tail), -1)
        place[genes] = np.arange(len(genes))
        slots = self.active()
        inside = np.zeros((len(slots), len(genes) + 1))  # the last place takes all other genes
        explained = np.zeros((len(slots), len(pulls)))
        for row, slot in enumerate(slots):
            inside[row, place[self.genes(slot)]] = 1
            explained[row] = self._weighted_sum(slot, model.gram[:, mirnas])
        return pulls - explained.T @ (inside[:, :-1] * state.sensitivity[genes])

    def most_repressed(self, mirna: int, count: int) -> Indices:
        """The targets whose residuals most oppose a miRNA's profile."""
        weights = self.model.weights[mirna]
        is_target = (weights > weights.min()) | (weights == weights.max())
        targets = np.flatnonzero(is_target).astype(np.int32)
        pulls = self.pulls(targets, slice(mirna, mirna + 1))[0]
        return targets[np.argsort(-pulls, kind="stable")[:count]]

    def fit(self, slot: int, genes: Indices, rng: Generator) -> bool:
        """Give an inactive slot the miRNAs, effect and openness that suit these genes, if any."""
        model, state, count = self.model, self.state, len(genes)
        pull = self.pulls(genes).sum(axis=1)
        mirnas = self._choose_mirnas(genes, pull, rng)
        state.mirnas[slot, : len(mirnas)], state.mirna_count[slot] = mirnas, len(mirnas)
        eligible = sum(model.weights.shape)
        if not model.published:
            eligible = int((model.weights[mirnas] > NO_SITE).all(axis=0).sum())
        state.openness[slot] = math.log(count / max(eligible - count, count / 8))
        return self._fit_effects(slot, pull[mirnas], count * model.gram[mirnas][:, mirnas])

    @property
    def _precision(self) -> float:
        return self.state.scalars[NOISE_PRECISION] if self.model.published else 1.0

    def _weighted_sum(self, slot: int, rows: Floats) -> Floats:
        """Of the rows of a column's miRNAs, each times its effect."""
        mirnas = self.mirnas(slot)
        return self.state.effect[slot] * self.state.potency[mirnas] @ rows[mirnas]

    def _choose_mirnas(self, genes: Indices, pull: Floats, rng: Generator) -> Integers:
        """Climb from the miRNAs that nearly all the genes have sites for, and from the first."""
        model, count = self.model, len(genes)
        weights = model.weights[:, genes]
        listed = (self.floor < weights.T).sum(axis=0)
        if model.published:
            support = weights.sum(axis=1, dtype=float) - math.log1p(
                sum(model.weights.shape) / count
            )
        else:
            support = listed * self.rarity - (count - listed) * STRAY_GENE_COST
            support -= math.log(len(weights))
        ranked = np.argsort(-support, kind="stable")[:START_MIRNAS]
        common = listed[ranked] >= rng.uniform(0.7, 1) * listed[ranked].max()
        pull, ends = pull * math.sqrt(self._precision / count), []
        for start in (ranked[common], ranked[common][:1]):
            inside = np.zeros(len(pull), dtype=bool)
            inside[start] = True
            height = climb(inside, model.gram[start].sum(axis=0), model.gram, pull, support)
            ends.append((height, inside))
        return np.flatnonzero(max(ends, key=lambda end: end[0])[1])

    def _fit_effects(self, slot: int, pull: Floats, gram: Floats) -> bool:
        """Ridge regression for the effect and the potencies not in use, together.

        Where a miRNA's potency is fixed by another column, only the effect can make it fit.
        """
        state, mirnas = self.state, self.mirnas(slot)
        unused = np.full(len(state.potency), not self.model.published)
        for other in self.active():
            unused[self.mirnas(other)] = False
        free = unused[mirnas]
        potency = np.where(free, 1, state.potency[mirnas])
        if not pull @ potency > 0:
            return False
        rough = pull @ potency / (potency @ gram @ potency)
        design = np.column_stack([potency, np.eye(len(mirnas))[:, free]])
        ridge = np.diag([0, *[(POTENCY_SD * rough) ** -2] * free.sum()])
        fitted = np.linalg.solve(design.T @ gram @ design + ridge, pull @ design)
        effect = state.effect[slot] = np.clip(fitted[0], rough / 2, rough * 2)
        state.potency[mirnas[free]] = (1 + fitted[1:] / effect).clip(0.4, 2.5)
        return True
