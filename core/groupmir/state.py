"""What the kernels of both models work on.

Each column of Z has a slot, which lists its genes and its miRNAs. A move builds its proposal in a
free slot, and `set_active` puts a slot into the model or takes it out again.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.groupmir.numerics import Floats, Indices, Integers, shuffle
from motifmir.jit import inline_kernel, inplace_kernel

#: The most columns a state holds. A pair's count of shared groups must fit in a byte.
MAX_COLUMNS = 250
NO_SLOT = -1

# Places in `State.scalars`: of both models, of the published one, and of the default one.
ALPHA = 0
NOISE_PRECISION, MIRNA_EFFECT_PRECISION, BASELINE_PRECISION = 1, 2, 3  # 1/σ², 1/σ_r², 1/σ_μ²
EFFECT_SHAPE, EFFECT_SCALE, NOISE_SHAPE, NOISE_SCALE = 4, 5, 6, 7  # α_s, β_s, α_v, β_v
PROPOSAL_SHAPE = 8  # h
TYPICAL_SHIFT, SENSITIVITY_SD = 9, 10


class Proposals(NamedTuple):
    """Where whole-group moves look for miRNAs. This affects mixing, never the posterior."""

    anchor: Floats  # the probability that a new group is built around each miRNA
    partner: Floats  # [kind of birth, anchor, miRNA]: the probability that it comes along
    log_alone: Floats  # [kind of birth, anchor]: the log probability of no partner
    neighbour: Floats  # [member, miRNA]: which miRNA a member invites into its group


class Model(NamedTuple):
    """The data and the priors. Arrays that only the other model needs are empty."""

    published: bool
    mirna: Floats  # [miRNA, sample], Y
    gram: Floats  # Y Yᵀ
    weights: NDArray[np.float32]  # [miRNA, gene], the potentials Cᵀ
    proposals: Proposals
    # The published model.
    mrna: Floats = np.zeros((0, 0))  # [sample, gene], Xᵀ
    gamma_priors: Floats = np.zeros((0, 0))  # (shape, scale) in the order of GAMMA_PRIORS
    # The default model.
    cross: NDArray[np.float32] = np.zeros((0, 0), np.float32)  # [miRNA, gene], −Y Xᵀ
    gene_squares: Floats = np.zeros(0)  # |x_i|²
    noise_dof: float = 0.0  # ν, how alike the genes' noise levels are
    family: Indices = np.zeros(0, np.int32)  # of each miRNA
    family_size: Indices = np.zeros(0, np.int32)
    doubt: Floats = np.zeros(0)  # the extra evidence asked of each miRNA
    faint: NDArray[np.float32] = np.zeros(0, np.float32)  # for the `Posterior`; no kernel reads it
    min_genes: int = 0
    fixed_alpha: float = 0.0  # 0 when α is learned


class State(NamedTuple):
    active: NDArray[np.bool_]
    genes: Indices  # [slot, :gene_count], a column of U
    gene_count: Indices
    mirnas: Integers  # [slot, :mirna_count], a column of V
    mirna_count: Indices
    effect: Floats  # s_k
    openness: Floats  # logit π_k
    scalars: Floats
    # The published model.
    mirna_effect: Floats  # r
    baseline: Floats  # μ
    shared: NDArray[np.uint8]  # [miRNA, gene], how many groups hold both
    residual: Floats  # [sample, gene]
    # The default model.
    gene_scale: Floats  # 1/σ_i
    sensitivity: Floats  # κ_i
    potency: Floats  # ρ_j; always 1 in the published model
    shift: Floats  # s_k |Σ_j ρ_j y_j|, as of the last sweep
    # Room to work in.
    company: Indices
    slots: Integers
    potential: Floats
    log_odds: Floats
    marginal: Floats
    fit: Floats
    size: Floats
    tail: Floats
    profile: Floats


def empty_state(model: Model, columns: int = MAX_COLUMNS) -> State:
    """No columns, and parameters that are a fair start."""
    mirnas, genes = model.weights.shape
    samples = model.mirna.shape[1]
    scalars = np.ones(SENSITIVITY_SD + 1)
    scalars[ALPHA] = model.fixed_alpha or 1.0
    scalars[PROPOSAL_SHAPE] = 50
    scalars[SENSITIVITY_SD] = 0.25
    if model.published:
        scalars[NOISE_PRECISION] = 1 / np.mean(model.mrna**2)
        scalars[MIRNA_EFFECT_PRECISION] = model.gamma_priors[0].prod()
    return State(
        active=np.zeros(columns, bool),
        genes=np.zeros((columns, genes), np.int32),
        gene_count=np.zeros(columns, np.int32),
        mirnas=np.zeros((columns, mirnas), np.int64),
        mirna_count=np.zeros(columns, np.int32),
        effect=np.ones(columns),
        openness=np.zeros(columns),
        scalars=scalars,
        mirna_effect=np.zeros(mirnas),
        baseline=np.zeros(samples),
        shared=np.zeros((mirnas, genes) if model.published else (0, 0), np.uint8),
        residual=model.mrna.copy(),
        gene_scale=np.ones(genes),
        sensitivity=np.ones(genes),
        potency=np.ones(mirnas),
        shift=np.zeros(columns),
        company=np.zeros(mirnas, np.int32),
        slots=np.zeros(columns, np.int64),
        potential=np.zeros(genes),
        log_odds=np.zeros(genes),
        marginal=np.zeros(genes),
        fit=np.zeros(genes),
        size=np.zeros(genes),
        tail=np.zeros(genes),
        profile=np.zeros(samples),
    )


@inline_kernel
def genes_of(state: State, slot: int) -> Indices:
    return state.genes[slot, : state.gene_count[slot]]


@inline_kernel
def mirnas_of(state: State, slot: int) -> Integers:
    return state.mirnas[slot, : state.mirna_count[slot]]


@inline_kernel
def is_group(state: State, slot: int) -> bool:
    """Whether the slot holds a column with both a gene and a miRNA."""
    return state.active[slot] and state.gene_count[slot] > 0 and state.mirna_count[slot] > 0


@inline_kernel
def add_mirna(state: State, slot: int, mirna: int) -> None:
    state.mirnas[slot, state.mirna_count[slot]] = mirna
    state.mirna_count[slot] += 1


@inline_kernel
def drop_mirna(state: State, slot: int, place: int) -> None:
    state.mirna_count[slot] -= 1
    state.mirnas[slot, place] = state.mirnas[slot, state.mirna_count[slot]]


@inplace_kernel
def copy_column(state: State, source: int, target: int) -> None:
    """All but the genes."""
    state.mirna_count[target] = 0
    for mirna in mirnas_of(state, source):
        add_mirna(state, target, mirna)
    state.effect[target], state.openness[target] = state.effect[source], state.openness[source]


@inplace_kernel
def blank_slot(state: State, after: int) -> int:
    """The first free slot past `after`, emptied; NO_SLOT when the state is full.

    The last slot is never given out: `collapsed.weigh_both` works in it.
    """
    for slot in range(after + 1, len(state.active) - 1):
        if not state.active[slot]:
            state.gene_count[slot] = state.mirna_count[slot] = 0
            return slot
    return NO_SLOT


@inplace_kernel
def shuffle_slots(state: State, min_mirnas: int, rng: Generator) -> int:
    """List in `slots` the active slots with at least so many miRNAs, and return how many.

    The order is random, since a fixed one would bias the sampler.
    """
    count = 0
    for slot in range(len(state.active)):
        if state.active[slot] and state.mirna_count[slot] >= min_mirnas:
            state.slots[count] = slot
            count += 1
    shuffle(state.slots[:count], rng)
    return count


@inplace_kernel
def link(model: Model, state: State, slot: int, mirna: int, sign: int) -> None:
    """Start (+1) or stop (−1) one miRNA's repression of a column's genes, in the residuals."""
    for gene in genes_of(state, slot):
        before = state.shared[mirna, gene]
        state.shared[mirna, gene] = before + sign
        change = state.effect[slot]
        if before == 0 or before + sign == 0:  # r_j counts once, however many groups are shared
            change += state.mirna_effect[mirna]
        for sample in range(len(state.residual)):
            state.residual[sample, gene] += sign * change * model.mirna[mirna, sample]


@inplace_kernel
def set_active(model: Model, state: State, slot: int, active: bool) -> None:
    if slot == NO_SLOT or state.active[slot] == active:
        return
    state.active[slot] = active
    if model.published:
        for mirna in mirnas_of(state, slot):
            link(model, state, slot, mirna, 1 if active else -1)


@inplace_kernel
def overlap(model: Model, state: State, slot: int, other: int) -> float:
    """The inner product of two columns' summed miRNA profiles, each times its potency."""
    total = 0.0
    for mirna in mirnas_of(state, slot):
        for second in mirnas_of(state, other):
            total += model.gram[mirna, second] * state.potency[mirna] * state.potency[second]
    return total
