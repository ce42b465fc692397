"""The default model's potencies: how much each miRNA's profile counts within its groups.

They stand in for the published r_j. Without them, large cohorts grow extra groups to make up for
the members of a true one being unequal. A potency changes with its groups' shifts held fixed, so
the data has a say only about miRNAs that share a group with another.
"""

import math

from numpy.random import Generator

from motifmir.groupmir.default_model import default_evidence, log_shift
from motifmir.groupmir.numerics import Integers, accept, position
from motifmir.groupmir.state import Model, State, genes_of, mirnas_of
from motifmir.jit import inplace_kernel

#: Log potencies are normal around 0.
POTENCY_SD = 0.15
# What `mark_company` finds of a miRNA.
NO_GROUP, ALONE, ACCOMPANIED = 0, 1, 2


@inplace_kernel
def mark_company(state: State) -> None:
    company = state.company
    company[:] = NO_GROUP
    for slot in range(len(state.active)):
        if state.active[slot]:
            for mirna in mirnas_of(state, slot):
                company[mirna] = max(company[mirna], min(state.mirna_count[slot], ACCOMPANIED))


@inplace_kernel
def log_potency_density(state: State) -> float:
    """Up to a constant, with the potencies that nothing depends on integrated out."""
    mark_company(state)
    total = 0.0
    for mirna, company in enumerate(state.company):
        if company == ACCOMPANIED:
            total -= (math.log(state.potency[mirna]) / POTENCY_SD) ** 2 / 2
    return total


@inplace_kernel
def set_potency(model: Model, state: State, mirna: int, holders: Integers, potency: float) -> None:
    """Also rescales the effects of the groups that hold the miRNA, to keep their shifts."""
    for slot in holders:
        state.shift[slot] = math.exp(log_shift(model, state, slot))
    state.potency[mirna] = potency
    for slot in holders:
        state.effect[slot] *= state.shift[slot] / math.exp(log_shift(model, state, slot))


@inplace_kernel
def log_group_gain(model: Model, state: State, slots: Integers) -> float:
    """What these groups add to the log likelihood: each one's evidence given those after it."""
    total = 0.0
    for slot in slots:
        state.active[slot] = False
        default_evidence(model, state, slot)
        for gene in genes_of(state, slot):
            total += state.log_odds[gene]
    for slot in slots:
        state.active[slot] = True
    return total


@inplace_kernel
def update_potencies(model: Model, state: State, rng: Generator) -> None:
    """A Metropolis step for those with company, and a draw from the prior for the rest."""
    mark_company(state)
    for mirna, company in enumerate(state.company):
        count = 0
        for slot in range(len(state.active) if company else 0):
            if state.active[slot] and position(mirnas_of(state, slot), mirna) >= 0:
                state.slots[count] = slot
                count += 1
        holders, step = state.slots[:count], POTENCY_SD * rng.standard_normal()
        if company != ACCOMPANIED:
            set_potency(model, state, mirna, holders, math.exp(step))
            continue
        # Strong groups need small steps and weak ones large, so the step's own size is random.
        old = math.log(state.potency[mirna])
        new = old + 3 * step * 0.02 ** rng.random()
        log_ratio = (old**2 - new**2) / (2 * POTENCY_SD**2) - log_group_gain(model, state, holders)
        set_potency(model, state, mirna, holders, math.exp(new))
        if not accept(log_ratio + log_group_gain(model, state, holders), rng):
            set_potency(model, state, mirna, holders, math.exp(old))
