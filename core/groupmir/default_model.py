"""The default model: its priors, each gene's evidence, and the updates of its parameters.

After `calibration`, x_i / σ_i = −Σ_k u_ik s_k Σ_j v_jk y_j + standard normal noise. Everything
here works from cross-products, so a sweep costs the same for 5 samples as for 500.
"""

import math

from numpy.random import Generator

from motifmir.groupmir.buffet import log_column_rate
from motifmir.groupmir.numerics import draw_gamma, log_normal_density
from motifmir.groupmir.state import (
    ALPHA,
    TYPICAL_SHIFT,
    Model,
    State,
    genes_of,
    mirnas_of,
    overlap,
)
from motifmir.jit import inplace_kernel, summing_kernel

#: The potential of a pair that is not a candidate. Those of candidates are all above it.
NO_SITE = -7.0
#: The prior mean of the number of groups, when α is learned.
EXPECTED_GROUPS = 5.0
OPENNESS_SD = 1.25
# A group's shift is s |Σ_j y_j|: how far it moves a member, in standard errors. Log shifts are
# normal around a typical one, which is half-normal above a floor that keeps groups detectable.
SHIFT_SD = 0.4
TYPICAL_SHIFT_FLOOR = math.log(0.6)
TYPICAL_SHIFT_SD = 1.5


@inplace_kernel
def log_shift(model: Model, state: State, slot: int) -> float:
    return math.log(state.effect[slot]) + math.log(overlap(model, state, slot, slot)) / 2


@inplace_kernel
def log_mirna_rate(model: Model, state: State, slot: int) -> float:
    """The prior rate of a set of miRNAs at α = 1.

    Seed families are the buffet's customers. Half of the time a family comes whole; otherwise it
    sends any number of its members, any of them.
    """
    mirnas = mirnas_of(state, slot)
    families, total = 0, 0.0
    for mirna in mirnas:
        total -= model.doubt[mirna] / len(mirnas)
        present, first = 0, mirna
        for other in mirnas:
            if model.family[other] == model.family[mirna]:
                present, first = present + 1, min(first, other)
        if mirna == first:
            families += 1
            size = model.family_size[model.family[mirna]]
            ways = (
                math.lgamma(size + 1) - math.lgamma(present + 1) - math.lgamma(size - present + 1)
            )
            total += math.log((math.exp(-ways) / size + (present == size)) / 2)
    customers = len(model.family_size)
    return total + log_column_rate(families, customers, float(customers))


@inplace_kernel
def log_group_prior(model: Model, state: State, slot: int) -> float:
    """The prior rate of a group's miRNAs, log effect and openness: all but its genes."""
    return (
        math.log(state.scalars[ALPHA])
        + log_mirna_rate(model, state, slot)
        + log_normal_density(log_shift(model, state, slot), state.scalars[TYPICAL_SHIFT], SHIFT_SD)
        + log_normal_density(state.openness[slot], 0.0, OPENNESS_SD)
    )


@inplace_kernel
def is_allowed(model: Model, state: State, slot: int) -> bool:
    """A group pools several genes, and most of them have a site for each of its miRNAs.

    Without the second rule, co-expression alone would make groups in large cohorts.
    """
    with_sites = 0
    for gene in genes_of(state, slot):
        complete = True
        for mirna in mirnas_of(state, slot):
            complete &= model.weights[mirna, gene] > NO_SITE
        with_sites += complete
    return with_sites >= model.min_genes and 2 * with_sites > state.gene_count[slot]


@summing_kernel
def default_evidence(model: Model, state: State, slot: int) -> None:
    """Put in `log_odds` each gene's log likelihood ratio for joining an inactive column."""
    out, scale, effect = state.log_odds, state.gene_scale, state.effect[slot]
    cost = effect**2 * overlap(model, state, slot, slot) / 2
    for gene in range(len(out)):
        out[gene] = -cost
    for mirna in mirnas_of(state, slot):
        cross = model.cross[mirna]
        for gene in range(len(out)):
            out[gene] += effect * scale[gene] * cross[gene]
    for other in range(len(state.active)):
        if state.active[other]:
            explained = effect * state.effect[other] * overlap(model, state, slot, other)
            for gene in genes_of(state, other):
                out[gene] -= explained


@inplace_kernel
def update_gene_scales(model: Model, state: State, rng: Generator) -> None:
    """Draw each τ = 1/σ_i from τ^n exp(−aτ²/2 + bτ), by rejection from a normal at its mode."""
    fit = state.log_odds
    fit[:] = 0.0
    for slot in range(len(state.active)):
        if state.active[slot]:
            for mirna in mirnas_of(state, slot):
                for gene in genes_of(state, slot):
                    fit[gene] += state.effect[slot] * model.cross[mirna, gene]
    power = model.mirna.shape[1] + model.noise_dof - 1
    for gene in range(len(fit)):
        precision = model.gene_squares[gene] + model.noise_dof
        mode = (fit[gene] + math.sqrt(fit[gene] ** 2 + 4 * precision * power)) / (2 * precision)
        while True:
            ratio = 1 + rng.standard_normal() / (mode * math.sqrt(precision))
            if ratio > 0 and rng.standard_exponential() > power * (ratio - 1 - math.log(ratio)):
                break
        state.gene_scale[gene] = mode * ratio


@inplace_kernel
def buffet_size(customers: int) -> float:
    """The expected number of columns at α = 1, when the concentration equals the customers."""
    total = 0.0
    for earlier in range(customers):
        total += customers / (customers + earlier)
    return total


@inplace_kernel
def update_default_parameters(model: Model, state: State, rng: Generator) -> None:
    update_gene_scales(model, state, rng)
    groups, shifts = 0, 0.0
    for slot in range(len(state.active)):
        if state.active[slot]:
            groups += 1
            shifts += log_shift(model, state, slot) - TYPICAL_SHIFT_FLOOR
    # Proposed from the untruncated conditional, so only the floor can refuse it.
    precision = groups / SHIFT_SD**2 + 1 / TYPICAL_SHIFT_SD**2
    excess = shifts / SHIFT_SD**2 / precision + rng.standard_normal() / math.sqrt(precision)
    if excess > 0:
        state.scalars[TYPICAL_SHIFT] = TYPICAL_SHIFT_FLOOR + excess
    if not model.fixed_alpha:
        rate = buffet_size(len(model.family_size)) * (1 + 1 / EXPECTED_GROUPS)
        state.scalars[ALPHA] = draw_gamma(1.0 + groups, 1 / rate, rng)


@inplace_kernel
def default_parameter_density(model: Model, state: State) -> float:
    """The log posterior of a state without its groups, up to a constant."""
    power = model.mirna.shape[1] + model.noise_dof - 1
    total = log_normal_density(state.scalars[TYPICAL_SHIFT], TYPICAL_SHIFT_FLOOR, TYPICAL_SHIFT_SD)
    total -= state.scalars[ALPHA] * buffet_size(len(model.family_size)) * (1 + 1 / EXPECTED_GROUPS)
    for gene, scale in enumerate(state.gene_scale):
        total += power * math.log(scale)
        total -= (model.gene_squares[gene] + model.noise_dof) * scale**2 / 2
    return total
