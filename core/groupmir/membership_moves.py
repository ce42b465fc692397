"""The published updates of Z, one entry at a time (sections 3.1 and 3.2)."""

import math

from numpy.random import Generator

from motifmir.groupmir.buffet import join_probability
from motifmir.groupmir.collapsed import sum_potentials
from motifmir.groupmir.numerics import dot, draw_below, draw_gamma, position
from motifmir.groupmir.paper_model import draw_effect, paper_evidence, project, sum_residuals
from motifmir.groupmir.state import (
    ALPHA,
    NO_SLOT,
    NOISE_PRECISION,
    Model,
    State,
    add_mirna,
    blank_slot,
    drop_mirna,
    genes_of,
    link,
    mirnas_of,
    set_active,
    shuffle_slots,
)
from motifmir.jit import inplace_kernel


@inplace_kernel
def update_genes(model: Model, state: State, slot: int, rng: Generator) -> None:
    """Redraw each u_ik of a column. One gene's evidence does not depend on another's entry."""
    set_active(model, state, slot, False)
    paper_evidence(model, state, slot)
    sum_potentials(model, state, slot, 0.0)
    was_member = state.tail
    was_member[:] = 0.0
    for gene in genes_of(state, slot):
        was_member[gene] = 1.0
    entities = len(was_member) + len(model.mirna)
    members, count = state.gene_count[slot] + state.mirna_count[slot], 0
    for gene in range(len(was_member)):
        members -= int(was_member[gene])
        support = state.potential[gene] + state.log_odds[gene]
        # A column's only member leaves in the new-column step.
        if members == 0 or rng.random() < join_probability(members, entities, support):
            state.genes[slot, count] = gene
            members, count = members + 1, count + 1
    state.gene_count[slot] = count
    set_active(model, state, slot, True)


@inplace_kernel
def mirna_support(model: Model, state: State, slot: int, mirna: int, inside: bool) -> float:
    """The potentials and the log likelihood ratio for v_jk = 1; `profile` is `sum_residuals`."""
    potential, held_elsewhere, their_projection = 0.0, 0, 0.0
    for gene in genes_of(state, slot):
        potential += model.weights[mirna, gene]
        if state.shared[mirna, gene] > inside:
            held_elsewhere += 1
            their_projection += project(model, state, gene, mirna)
    alone = state.effect[slot] + state.mirna_effect[mirna]
    slope = alone * dot(state.profile, model.mirna[mirna])
    slope -= state.mirna_effect[mirna] * their_projection
    squares = (state.gene_count[slot] - held_elsewhere) * alone**2
    squares += held_elsewhere * state.effect[slot] ** 2
    curvature = squares * model.gram[mirna, mirna] / 2
    change = slope - curvature if inside else slope + curvature
    return potential - state.scalars[NOISE_PRECISION] * change


@inplace_kernel
def update_mirnas(model: Model, state: State, slot: int, rng: Generator) -> None:
    """Redraw each v_jk of a column."""
    entities = model.weights.shape[0] + model.weights.shape[1]
    sum_residuals(state, slot)
    for mirna in range(len(model.mirna)):
        place = position(mirnas_of(state, slot), mirna)
        inside = place >= 0
        others = state.gene_count[slot] + state.mirna_count[slot] - inside
        if others == 0:
            continue
        support = mirna_support(model, state, slot, mirna, inside)
        if inside != (rng.random() < join_probability(others, entities, support)):
            link(model, state, slot, mirna, -1 if inside else 1)
            if inside:
                drop_mirna(state, slot, place)
            else:
                add_mirna(state, slot, mirna)
            sum_residuals(state, slot)


@inplace_kernel
def replace_singletons(model: Model, state: State, rng: Generator) -> None:
    """Give each entity Poisson(α/N) columns of its own. They hold no pair, so data has no say."""
    for slot in range(len(state.active)):
        if state.gene_count[slot] + state.mirna_count[slot] == 1:
            state.active[slot] = False
    mirnas, genes = model.weights.shape
    arrival = rng.standard_exponential()
    while arrival < state.scalars[ALPHA]:
        slot = blank_slot(state, NO_SLOT)
        if slot == NO_SLOT:
            return
        entity = draw_below(genes + mirnas, rng)
        if entity < genes:
            state.genes[slot, 0], state.gene_count[slot] = entity, 1
        else:
            add_mirna(state, slot, entity - genes)
        state.effect[slot] = draw_effect(state, rng)
        state.active[slot] = True
        arrival += rng.standard_exponential()


@inplace_kernel
def update_memberships(model: Model, state: State, rng: Generator) -> None:
    for slot in state.slots[: shuffle_slots(state, 0, rng)]:
        update_genes(model, state, slot, rng)
        update_mirnas(model, state, slot, rng)
    replace_singletons(model, state, rng)


@inplace_kernel
def draw_openness(model: Model, state: State, rng: Generator) -> None:
    """Restore π_k ~ Beta(m_k, N − m_k + 1), which the updates above integrate out."""
    entities = model.weights.shape[0] + model.weights.shape[1]
    for slot in range(len(state.active)):
        if state.active[slot]:
            members = float(state.gene_count[slot] + state.mirna_count[slot])
            odds = draw_gamma(members, 1.0, rng) / draw_gamma(entities - members + 1, 1.0, rng)
            state.openness[slot] = math.log(odds)
