"""The default model: its priors, each gene's evidence, and the updates of its parameters.

After `calibration`, x_i / σ_i = −κ_i Σ_k u_ik s_k Σ_j v_jk ρ_j y_j + standard normal noise.
Everything here works from cross-products, so a sweep costs the same for 5 samples as for 500.
"""

import math

from numpy.random import Generator

from motifmir.groupmir.buffet import log_column_rate
from motifmir.groupmir.numerics import accept, draw_gamma, log_normal_density, position
from motifmir.groupmir.state import (
    ALPHA,
    SENSITIVITY_SD,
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
#: θ is normal: about 40% of a miRNA's predicted targets are expected to respond.
OPENNESS_MEAN, OPENNESS_SD = -0.3, 1.0
# A group's shift is s |Σ_j ρ_j y_j|: how far it moves a member, in standard errors. Log shifts are
# normal around a typical one, which is half-normal above a floor that keeps groups detectable.
SHIFT_SD = 0.4
TYPICAL_SHIFT_FLOOR = math.log(0.6)
TYPICAL_SHIFT_SD = 1.5
#: Genes' sensitivities κ are normal around 1, with a spread that is uniform up to this.
MAX_SENSITIVITY_SD = 0.4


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
        + log_normal_density(state.openness[slot], OPENNESS_MEAN, OPENNESS_SD)
    )


@inplace_kernel
def is_allowed(model: Model, state: State, slot: int) -> bool:
    """Whether an inactive column may be a group.

    Its miRNAs are not just those of another group, and most of its genes have a site for each of
    them. Without the second rule, co-expression alone would make groups in large cohorts.
    """
    for other in range(len(state.active)):
        if state.active[other] and state.mirna_count[other] == state.mirna_count[slot]:
            same = True
            for mirna in mirnas_of(state, other):
                same &= position(mirnas_of(state, slot), mirna) >= 0
            if same:
                return False
    with_sites = 0
    for gene in genes_of(state, slot):
        complete = True
        for mirna in mirnas_of(state, slot):
            complete &= model.weights[mirna, gene] > NO_SITE
        with_sites += complete
    return with_sites >= model.min_genes and 2 * with_sites > state.gene_count[slot]


@inplace_kernel
def sum_overlaps(model: Model, state: State, slot: int, offset: float) -> None:
    """Put in `log_odds` `offset` plus the product of a column's repression with each gene's."""
    out = state.log_odds
    for gene in range(len(out)):
        out[gene] = offset
    for other in range(len(state.active)):
        if state.active[other]:
            product = state.effect[slot] * state.effect[other] * overlap(model, state, slot, other)
            for gene in genes_of(state, other):
                out[gene] += product


@summing_kernel
def default_evidence(model: Model, state: State, slot: int) -> None:
    """Put in `log_odds` each gene's log likelihood ratio for joining an inactive column."""
    out, scale, sensitivity = state.log_odds, state.gene_scale, state.sensitivity
    effect = state.effect[slot]
    sum_overlaps(model, state, slot, effect**2 * overlap(model, state, slot, slot) / 2)
    for place, mirna in enumerate(mirnas_of(state, slot)):
        cross, own_effect = model.cross[mirna], effect * state.potency[mirna]
        for gene in range(len(out)):
            # The first pass also turns the overlaps into a cost, which saves a pass.
            so_far = out[gene] if place else -out[gene] * sensitivity[gene] ** 2
            out[gene] = so_far + own_effect * sensitivity[gene] * scale[gene] * cross[gene]


@inplace_kernel
def measure_repression(model: Model, state: State) -> None:
    """For each gene's whole repression m at κ = 1, put x·m in `fit` and |m|² in `size`."""
    for gene in range(len(state.fit)):
        state.fit[gene] = state.size[gene] = 0.0
    for slot in range(len(state.active)):
        if state.active[slot]:
            state.shift[slot] = math.exp(log_shift(model, state, slot))
            sum_overlaps(model, state, slot, 0.0)
            for gene in genes_of(state, slot):
                state.size[gene] += state.log_odds[gene]
            for mirna in mirnas_of(state, slot):
                own_effect = state.effect[slot] * state.potency[mirna]
                for gene in genes_of(state, slot):
                    state.fit[gene] += own_effect * model.cross[mirna, gene]


@inplace_kernel
def log_repression_gain(state: State, sensitivity_sd: float) -> float:
    """What the measured repression adds to the log likelihood, with every κ integrated out."""
    total = 0.0
    for gene, size in enumerate(state.size):
        if size:
            fit, widening = state.gene_scale[gene] * state.fit[gene], 1 + sensitivity_sd**2 * size
            total += fit - size / 2
            total += ((sensitivity_sd * (fit - size)) ** 2 / widening - math.log(widening)) / 2
    return total


@inplace_kernel
def update_sensitivities(state: State, rng: Generator) -> None:
    """Their spread with them integrated out, then each from its normal conditional."""
    spread = state.scalars[SENSITIVITY_SD]
    proposed = spread + 0.06 * rng.standard_normal()
    if 0 < proposed < MAX_SENSITIVITY_SD and accept(
        log_repression_gain(state, proposed) - log_repression_gain(state, spread), rng
    ):
        spread = state.scalars[SENSITIVITY_SD] = proposed
    for gene, size in enumerate(state.size):
        variance = spread**2 / (1 + spread**2 * size)
        mean = 1 + variance * (state.gene_scale[gene] * state.fit[gene] - size)
        state.sensitivity[gene] = mean + math.sqrt(variance) * rng.standard_normal()


@inplace_kernel
def update_gene_scales(model: Model, state: State, rng: Generator) -> None:
    """Draw each τ = 1/σ_i from τ^n exp(−aτ²/2 + bτ), by rejection from a normal at its mode."""
    power = model.mirna.shape[1] + model.noise_dof - 1
    for gene, sensitivity in enumerate(state.sensitivity):
        fit = sensitivity * state.fit[gene]
        precision = model.gene_squares[gene] + model.noise_dof
        mode = (fit + math.sqrt(fit**2 + 4 * precision * power)) / (2 * precision)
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
    """All but the groups themselves; follows `measure_repression`."""
    update_gene_scales(model, state, rng)
    update_sensitivities(state, rng)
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
    """The log posterior but for the groups' priors; follows `measure_repression`."""
    power = model.mirna.shape[1] + model.noise_dof - 1
    total = log_normal_density(state.scalars[TYPICAL_SHIFT], TYPICAL_SHIFT_FLOOR, TYPICAL_SHIFT_SD)
    total -= state.scalars[ALPHA] * buffet_size(len(model.family_size)) * (1 + 1 / EXPECTED_GROUPS)
    total += log_repression_gain(state, state.scalars[SENSITIVITY_SD])
    for gene, scale in enumerate(state.gene_scale):
        total += power * math.log(scale)
        total -= (model.gene_squares[gene] + model.noise_dof) * scale**2 / 2
    return total
