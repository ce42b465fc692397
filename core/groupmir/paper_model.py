"""The published likelihood (section 2.2), and the updates of its parameters (section 3.2).

x_i = μ − Σ_j (r_j + Σ_k u_ik v_jk s_k) y_j + noise, the outer sum being over the miRNAs that share
a group with gene i. The residuals are kept current, so no move recomputes the likelihood.
"""

import math

from numpy.random import Generator

from motifmir.groupmir.buffet import log_column_rate
from motifmir.groupmir.numerics import accept, dot, draw_gamma, log_gamma_density
from motifmir.groupmir.state import (
    ALPHA,
    BASELINE_PRECISION,
    EFFECT_SCALE,
    EFFECT_SHAPE,
    MIRNA_EFFECT_PRECISION,
    NOISE_PRECISION,
    NOISE_SCALE,
    NOISE_SHAPE,
    PROPOSAL_SHAPE,
    Model,
    State,
    genes_of,
    is_group,
    mirnas_of,
    overlap,
    set_active,
    shuffle_slots,
)
from motifmir.jit import inplace_kernel, summing_kernel

TARGET_ACCEPTANCE = 0.25
TUNING_RATE = 0.2
HYPERPARAMETER_STEP = 0.6


@inplace_kernel
def project(model: Model, state: State, gene: int, mirna: int) -> float:
    """The inner product of a gene's residuals with a miRNA's profile."""
    total = 0.0
    for sample in range(len(state.residual)):
        total += state.residual[sample, gene] * model.mirna[mirna, sample]
    return total


@summing_kernel
def sum_residuals(state: State, slot: int) -> None:
    """Put in `profile` the summed residuals of a column's genes."""
    for sample in range(len(state.residual)):
        total = 0.0
        for gene in genes_of(state, slot):
            total += state.residual[sample, gene]
        state.profile[sample] = total


@summing_kernel
def paper_evidence(model: Model, state: State, slot: int) -> None:
    """Put in `log_odds` each gene's log likelihood ratio for joining an inactive column."""
    out, profile, mirnas = state.log_odds, state.profile, mirnas_of(state, slot)
    precision = state.scalars[NOISE_PRECISION]
    profile[:] = 0.0
    for mirna in mirnas:
        coefficient = state.effect[slot] + state.mirna_effect[mirna]
        for sample in range(len(profile)):
            profile[sample] += coefficient * model.mirna[mirna, sample]
    cost = precision * dot(profile, profile) / 2
    for gene in range(len(out)):
        out[gene] = -cost
    for sample in range(len(profile) if len(mirnas) else 0):
        residual, slope = state.residual[sample], precision * profile[sample]
        for gene in range(len(out)):
            out[gene] -= slope * residual[gene]
    # A pair that another group holds has its r_j already: take that part out again.
    for mirna in mirnas:
        along, shared = dot(profile, model.mirna[mirna]), state.shared[mirna]
        for gene in range(len(out)):
            if shared[gene]:
                excess = project(model, state, gene, mirna) + along
                for other in mirnas:
                    if state.shared[other, gene]:
                        excess -= state.mirna_effect[other] * model.gram[mirna, other] / 2
                out[gene] += precision * state.mirna_effect[mirna] * excess


@inplace_kernel
def log_effect_prior(state: State, effect: float) -> float:
    return log_gamma_density(effect, state.scalars[EFFECT_SHAPE], state.scalars[EFFECT_SCALE])


@inplace_kernel
def draw_effect(state: State, rng: Generator) -> float:
    return draw_gamma(state.scalars[EFFECT_SHAPE], state.scalars[EFFECT_SCALE], rng)


@inplace_kernel
def update_effect(model: Model, state: State, slot: int, rng: Generator) -> bool:
    """Propose s* from Gamma(h, s/h); return whether it was accepted."""
    old, shape = state.effect[slot], state.scalars[PROPOSAL_SHAPE]
    new = draw_gamma(shape, old / shape, rng)
    sum_residuals(state, slot)
    slope = (new - old) * state.gene_count[slot] * overlap(model, state, slot, slot) / 2
    for mirna in mirnas_of(state, slot):
        slope += dot(state.profile, model.mirna[mirna])
    log_ratio = -state.scalars[NOISE_PRECISION] * (new - old) * slope
    log_ratio += log_effect_prior(state, new) + log_gamma_density(old, shape, new / shape)
    log_ratio -= log_effect_prior(state, old) + log_gamma_density(new, shape, old / shape)
    if not accept(log_ratio, rng):
        return False
    set_active(model, state, slot, False)
    state.effect[slot] = new
    set_active(model, state, slot, True)
    return True


@inplace_kernel
def update_effects(model: Model, state: State, tune: bool, rng: Generator) -> tuple[int, int]:
    """Update every s_k; return how many proposals were accepted and how many made."""
    accepted, proposed = 0, 0
    for slot in state.slots[: shuffle_slots(state, 0, rng)]:
        if is_group(state, slot):
            accepted += update_effect(model, state, slot, rng)
            proposed += 1
        else:
            state.effect[slot] = draw_effect(state, rng)
    if tune and proposed:  # a larger h takes smaller steps
        step = math.exp(TUNING_RATE * (TARGET_ACCEPTANCE - accepted / proposed))
        state.scalars[PROPOSAL_SHAPE] = max(state.scalars[PROPOSAL_SHAPE] * step, 1.0)
    return accepted, proposed


@summing_kernel
def count_targets(state: State, mirna: int) -> int:
    shared, targets = state.shared[mirna], 0
    for gene in range(len(shared)):
        targets += shared[gene] > 0
    return targets


@inplace_kernel
def update_mirna_effects(model: Model, state: State, rng: Generator) -> None:
    noise = state.scalars[NOISE_PRECISION]
    for mirna in range(len(model.mirna)):
        old, targets = state.mirna_effect[mirna], count_targets(state, mirna)
        squares = targets * model.gram[mirna, mirna]
        fit = old * squares
        for gene in range(state.shared.shape[1] if targets else 0):
            if state.shared[mirna, gene]:
                fit -= project(model, state, gene, mirna)
        precision = state.scalars[MIRNA_EFFECT_PRECISION] + noise * squares
        new = noise * fit / precision + rng.standard_normal() / math.sqrt(precision)
        state.mirna_effect[mirna] = new
        for gene in range(state.shared.shape[1] if targets else 0):
            if state.shared[mirna, gene]:
                for sample in range(len(state.residual)):
                    state.residual[sample, gene] += (new - old) * model.mirna[mirna, sample]


@inplace_kernel
def update_baseline(state: State, rng: Generator) -> None:
    noise, genes = state.scalars[NOISE_PRECISION], state.residual.shape[1]
    precision = state.scalars[BASELINE_PRECISION] + noise * genes
    for sample in range(len(state.residual)):
        residual, old = state.residual[sample], state.baseline[sample]
        fit = old * genes
        for gene in range(genes):
            fit += residual[gene]
        new = noise * fit / precision + rng.standard_normal() / math.sqrt(precision)
        state.baseline[sample] = new
        for gene in range(genes):
            residual[gene] -= new - old


@inplace_kernel
def residual_squares(state: State) -> float:
    total = 0.0
    for sample in range(len(state.residual)):
        total += dot(state.residual[sample], state.residual[sample])
    return total


@inplace_kernel
def draw_precision(shape: float, scale: float, count: int, squares: float, rng: Generator) -> float:
    """The precision of `count` normal values around 0, under a Gamma(shape, scale) prior."""
    return draw_gamma(shape + count / 2, 1 / (1 / scale + squares / 2), rng)


@inplace_kernel
def log_hyperparameter_density(model: Model, state: State, all_columns: bool) -> float:
    """All terms that hold α_s, β_s, α_v or β_v."""
    scalars, priors = state.scalars, model.gamma_priors
    total = log_gamma_density(scalars[NOISE_PRECISION], scalars[NOISE_SHAPE], scalars[NOISE_SCALE])
    for place in range(EFFECT_SHAPE, NOISE_SCALE + 1):
        row = 2 if place <= EFFECT_SCALE else 3
        total += log_gamma_density(scalars[place], priors[row, 0], priors[row, 1])
    for slot in range(len(state.active)):
        if state.active[slot] if all_columns else is_group(state, slot):
            total += log_effect_prior(state, state.effect[slot])
    return total


@inplace_kernel
def update_paper_parameters(model: Model, state: State, rng: Generator) -> None:
    """Everything but Z and s."""
    scalars, priors, r, mu = state.scalars, model.gamma_priors, state.mirna_effect, state.baseline
    update_mirna_effects(model, state, rng)
    update_baseline(state, rng)
    scalars[NOISE_PRECISION] = draw_precision(
        scalars[NOISE_SHAPE],
        scalars[NOISE_SCALE],
        state.residual.size,
        residual_squares(state),
        rng,
    )
    scalars[MIRNA_EFFECT_PRECISION] = draw_precision(
        priors[0, 0], priors[0, 1], len(r), dot(r, r), rng
    )
    scalars[BASELINE_PRECISION] = draw_precision(
        priors[1, 0], priors[1, 1], len(mu), dot(mu, mu), rng
    )
    for place in range(EFFECT_SHAPE, NOISE_SCALE + 1):
        old, step = scalars[place], HYPERPARAMETER_STEP * rng.standard_normal()
        before = log_hyperparameter_density(model, state, True)
        scalars[place] = old * math.exp(step)
        if not accept(log_hyperparameter_density(model, state, True) - before + step, rng):
            scalars[place] = old


@inplace_kernel
def paper_log_posterior(model: Model, state: State) -> float:
    """Up to a constant, with the columns that hold no pair summed out.

    They say nothing about the data, and their prior would drown the rest of the trace.
    """
    scalars, priors, r, mu = state.scalars, model.gamma_priors, state.mirna_effect, state.baseline
    total = log_hyperparameter_density(model, state, False)
    for place, count, squares in (
        (NOISE_PRECISION, state.residual.size, residual_squares(state)),
        (MIRNA_EFFECT_PRECISION, len(r), dot(r, r)),
        (BASELINE_PRECISION, len(mu), dot(mu, mu)),
    ):
        total += (count * math.log(scalars[place]) - scalars[place] * squares) / 2
    total += log_gamma_density(scalars[MIRNA_EFFECT_PRECISION], priors[0, 0], priors[0, 1])
    total += log_gamma_density(scalars[BASELINE_PRECISION], priors[1, 0], priors[1, 1])
    entities = len(r) + state.residual.shape[1]
    for slot in range(len(state.active)):
        if is_group(state, slot):
            members = state.gene_count[slot] + state.mirna_count[slot]
            total += math.log(scalars[ALPHA]) + log_column_rate(members, entities, 1.0)
            for mirna in mirnas_of(state, slot):
                for gene in genes_of(state, slot):
                    total += model.weights[mirna, gene]
    return total
