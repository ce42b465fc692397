"""Weighing a column with its genes summed out, and exchanging whole columns on that basis.

Given a column's miRNAs, effect and openness θ = logit π, its genes join independently, each with
log odds θ + its potentials + its log likelihood ratio. So the sum over all gene sets is a product.
"""

import math

from numpy.random import Generator

from motifmir.groupmir.default_model import (
    NO_SITE,
    default_evidence,
    is_allowed,
    log_group_prior,
)
from motifmir.groupmir.numerics import accept, softplus, sum_softplus
from motifmir.groupmir.paper_model import log_effect_prior, paper_evidence
from motifmir.groupmir.state import ALPHA, NO_SLOT, Model, State, copy_column, mirnas_of, set_active
from motifmir.jit import inplace_kernel, summing_kernel

#: Up to two slots, the second NO_SLOT unless the first is used.
Slots = tuple[int, int]


@summing_kernel
def sum_potentials(model: Model, state: State, slot: int, offset: float) -> None:
    """Put in `potential` each gene's Σ_j w_ij v_jk, plus `offset`.

    The default model averages over sites, since the miRNAs of a family all have the same one.
    """
    out, mirnas = state.potential, mirnas_of(state, slot)
    share = 1.0 if model.published else 1 / len(mirnas)
    if len(mirnas) == 0:
        out[:] = offset
    for place, mirna in enumerate(mirnas):
        weights = model.weights[mirna]
        for gene in range(len(out)):
            own = weights[gene] * (share if weights[gene] > NO_SITE else 1.0)
            out[gene] = own + (out[gene] if place else offset)


@inplace_kernel
def weigh(model: Model, state: State, slot: int) -> float:
    """The log posterior rate of an inactive column's miRNAs, log effect and openness.

    Leaves each gene's log odds of joining in `log_odds`, ready for `draw_genes`.
    """
    openness, effect = state.openness[slot], state.effect[slot]
    sum_potentials(model, state, slot, openness)
    if model.published:
        # The buffet's rate α π^(m − 1) (1 − π)^(N − m) dπ, as a density in θ.
        entities = model.weights.shape[0] + model.weights.shape[1]
        total = state.mirna_count[slot] * openness - (entities + 1) * softplus(openness)
        total += math.log(state.scalars[ALPHA] * effect) + log_effect_prior(state, effect)
        paper_evidence(model, state, slot)
    else:
        total = log_group_prior(model, state, slot) - sum_softplus(state.potential, state.tail)
        default_evidence(model, state, slot)
    log_odds, potential = state.log_odds, state.potential
    for gene in range(len(log_odds)):
        log_odds[gene] += potential[gene]
    return total + sum_softplus(log_odds, state.tail)


@inplace_kernel
def weigh_both(model: Model, state: State, slots: Slots) -> float:
    """`weigh` for up to two columns at once; a gene may join either, both or neither.

    Leaves the log odds of joining the first, whatever the gene does about the second.
    """
    first, second = slots
    if first == NO_SLOT:
        return 0.0
    if second == NO_SLOT:
        return weigh(model, state, first)
    # How the second column suits each gene, without the first and then with it.
    marginal, spare = state.marginal, len(state.active) - 1
    total = weigh(model, state, second)
    for gene in range(len(marginal)):
        marginal[gene] = -max(state.log_odds[gene], 0.0) - math.log(1 + state.tail[gene])
        state.genes[spare, gene] = gene
    state.gene_count[spare] = len(marginal)
    copy_column(state, first, spare)
    set_active(model, state, spare, True)
    weigh(model, state, second)
    set_active(model, state, spare, False)
    for gene in range(len(marginal)):
        marginal[gene] += max(state.log_odds[gene], 0.0) + math.log(1 + state.tail[gene])
    total += weigh(model, state, first) - sum_softplus(state.log_odds, state.tail)
    for gene in range(len(marginal)):
        state.log_odds[gene] += marginal[gene]
    return total + sum_softplus(state.log_odds, state.tail)


@inplace_kernel
def draw_genes(model: Model, state: State, slot: int, rng: Generator) -> bool:
    """Fill the column just weighed; return whether the prior allows the outcome.

    Few genes join, so one random number finds the next that does.
    """
    count, none_yet, threshold, log_odds = 0, 1.0, rng.random(), state.log_odds
    for gene, tail in enumerate(state.tail):
        none_yet *= (tail if log_odds[gene] > 0 else 1.0) / (1 + tail)
        if none_yet <= threshold:
            state.genes[slot, count] = gene
            count, none_yet, threshold = count + 1, 1.0, rng.random()
    state.gene_count[slot] = count
    return model.published or is_allowed(model, state, slot)


@inplace_kernel
def try_exchange(
    model: Model,
    state: State,
    old: Slots,
    new: Slots,
    log_proposal_ratio: float,
    old_weight: float,
    rng: Generator,
) -> float:
    """Replace the `old` columns by the `new`, whose genes are drawn here, or change nothing.

    Genes are drawn from their exact conditional, so they cancel from the Metropolis-Hastings ratio.
    `old_weight` is NaN if unknown. Returns the weight of the columns that stand, which serves as
    the next `old_weight` if nothing else changes.
    """
    for slot in old:
        set_active(model, state, slot, False)
    if math.isnan(old_weight):
        old_weight = weigh_both(model, state, old)
    new_weight = weigh_both(model, state, new)
    accepted = accept(log_proposal_ratio - old_weight + new_weight, rng)
    for slot in new:
        if accepted and slot != NO_SLOT:
            if slot == new[1]:
                weigh(model, state, slot)
            accepted = draw_genes(model, state, slot, rng)
            set_active(model, state, slot, accepted)
    if not accepted:
        for slot, active in ((new[0], False), (old[0], True), (old[1], True)):
            set_active(model, state, slot, active)
    return new_weight if accepted else old_weight
