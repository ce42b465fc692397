"""One sweep of either model, and what is recorded after it."""

import math
from typing import NamedTuple

from numpy.random import Generator

from motifmir.groupmir.borrowing import borrow
from motifmir.groupmir.collapsed import sum_potentials, try_exchange
from motifmir.groupmir.default_model import (
    default_parameter_density,
    log_group_prior,
    measure_repression,
    update_default_parameters,
)
from motifmir.groupmir.group_moves import (
    no_exchange,
    propose_birth,
    propose_death,
    propose_merge,
    propose_revision,
    propose_split,
    propose_trade,
)
from motifmir.groupmir.membership_moves import draw_openness, update_memberships
from motifmir.groupmir.numerics import Floats, sum_softplus
from motifmir.groupmir.paper_model import (
    paper_log_posterior,
    update_effects,
    update_paper_parameters,
)
from motifmir.groupmir.potencies import log_potency_density, update_potencies
from motifmir.groupmir.state import NO_SLOT, Model, State, genes_of, is_group, shuffle_slots
from motifmir.jit import inline_kernel, inplace_kernel

#: What a sweep records. The last two count the published model's Metropolis steps for s.
TRACE = ("log_posterior", "groups", "columns", "effects_accepted", "effects_proposed")
#: Each but the first of a column's revisions already knows its weight, which is half of the work.
REVISIONS_IN_A_ROW = 4


class Schedule(NamedTuple):
    """The moves of a sweep."""

    births: int  # proposals of a birth or a death
    splits: int  # proposals of a split or a merge
    trades: int
    revisions: int  # proposals for each group
    memberships: bool = True  # the published model's updates of Z and s
    parameters: bool = True
    extra_revisions: int = 0  # however few the groups are
    most_revisions: int = 1000


@inline_kernel
def move_groups(model: Model, state: State, schedule: Schedule, rng: Generator) -> None:
    jumps = schedule.births + schedule.splits + schedule.trades
    # Revisions keep the number of columns, so their own number may depend on it.
    step, steps, revised, weight = 0, jumps + 1, NO_SLOT, math.nan
    while step < steps:
        live = state.slots[: shuffle_slots(state, 1, rng)]
        if step == jumps and len(live):
            wanted = schedule.revisions * len(live) + schedule.extra_revisions
            steps = jumps + min(wanted, schedule.most_revisions)
        elif step == jumps:
            break
        if step < jumps or (step - jumps) % REVISIONS_IN_A_ROW == 0:
            revised, weight = live[0] if len(live) else NO_SLOT, math.nan
        grows = rng.random() < 0.5
        if step < schedule.births:
            move = (
                propose_birth(model, state, live, rng)
                if grows
                else propose_death(model, state, live)
            )
        elif step < schedule.births + schedule.splits:
            move = (
                propose_split(model, state, live, rng)
                if grows
                else propose_merge(model, state, live, rng)
            )
        elif step < jumps:
            move = propose_trade(state, live, rng)
        elif step < steps:
            move = propose_revision(model, state, revised, rng)
        else:
            move = no_exchange()
        if move.log_proposal_ratio > -math.inf:
            old, new, log_ratio = move
            weight = try_exchange(model, state, old, new, log_ratio, weight, rng)
            if step >= jumps and state.active[new[0]]:
                revised = new[0]
        step += 1


@inplace_kernel
def default_log_posterior(model: Model, state: State) -> float:
    """Up to a constant, with the genes' sensitivities integrated out."""
    total = default_parameter_density(model, state) + log_potency_density(state)
    for slot in range(len(state.active)):
        if state.active[slot]:
            sum_potentials(model, state, slot, state.openness[slot])
            total += log_group_prior(model, state, slot) - sum_softplus(state.potential, state.tail)
            for gene in genes_of(state, slot):
                total += state.potential[gene]
    return total


@inplace_kernel
def run_sweeps(
    whole_model: Model,
    whole_state: State,
    schedule: Schedule,
    tune: bool,
    trace: Floats,
    rng: Generator,
) -> None:
    """One sweep for each row of `trace`, which starts as zeros and has the columns of TRACE."""
    model, state = borrow(whole_model), borrow(whole_state)
    for sweep in range(len(trace)):
        record = trace[sweep]
        move_groups(model, state, schedule, rng)
        if model.published:
            if schedule.memberships:
                update_memberships(model, state, rng)
                record[3], record[4] = update_effects(model, state, tune, rng)
                draw_openness(model, state, rng)
            if schedule.parameters:
                update_paper_parameters(model, state, rng)
            record[0] = paper_log_posterior(model, state)
        else:
            if schedule.parameters:
                update_potencies(model, state, rng)
            measure_repression(model, state)
            if schedule.parameters:
                update_default_parameters(model, state, rng)
            record[0] = default_log_posterior(model, state)
        for slot in range(len(state.active)):
            record[1] += is_group(state, slot)
            record[2] += state.active[slot]
