"""One sweep of either model, and what is recorded after it."""

import math
from typing import NamedTuple

from numpy.random import Generator

from motifmir.groupmir.collapsed import sum_potentials, try_exchange
from motifmir.groupmir.default_model import (
    default_parameter_density,
    log_group_prior,
    update_default_parameters,
)
from motifmir.groupmir.group_moves import (
    no_exchange,
    propose_birth,
    propose_death,
    propose_merge,
    propose_revision,
    propose_split,
)
from motifmir.groupmir.membership_moves import draw_openness, update_memberships
from motifmir.groupmir.numerics import Floats, sum_softplus
from motifmir.groupmir.paper_model import (
    paper_log_posterior,
    update_effects,
    update_paper_parameters,
)
from motifmir.groupmir.state import (
    Model,
    State,
    genes_of,
    is_group,
    mirnas_of,
    overlap,
    shuffle_slots,
)
from motifmir.jit import inplace_kernel

#: What a sweep records. The last two count the published model's Metropolis steps for s.
TRACE = ("log_posterior", "groups", "columns", "effects_accepted", "effects_proposed")


class Schedule(NamedTuple):
    """The moves of a sweep."""

    births: int  # proposals of a birth or a death
    splits: int  # proposals of a split or a merge
    revisions: int  # proposals for each group
    memberships: bool = True  # the published model's updates of Z and s
    parameters: bool = True


@inplace_kernel
def move_groups(model: Model, state: State, schedule: Schedule, rng: Generator) -> None:
    jumps = schedule.births + schedule.splits
    # Revisions keep the number of columns, so their own number may depend on it.
    step, steps = 0, jumps + 1
    while step < steps:
        live = state.slots[: shuffle_slots(state, 1, rng)]
        if step == jumps:
            steps = jumps + schedule.revisions * len(live)
        grows = rng.random() < 0.5
        if step < schedule.births:
            move = (
                propose_birth(model, state, live, rng)
                if grows
                else propose_death(model, state, live)
            )
        elif step < jumps:
            move = propose_split(state, live, rng) if grows else propose_merge(state, live, rng)
        elif step < steps:
            move = propose_revision(model, state, live[0] + 0, rng)
        else:
            move = no_exchange()
        if move.log_proposal_ratio > -math.inf:
            try_exchange(model, state, move.old, move.new, move.log_proposal_ratio, rng)
        step += 1


@inplace_kernel
def default_log_posterior(model: Model, state: State) -> float:
    """Up to a constant."""
    total = default_parameter_density(model, state)
    for slot in range(len(state.active)):
        if not state.active[slot]:
            continue
        sum_potentials(model, state, slot, state.openness[slot])
        total += log_group_prior(model, state, slot) - sum_softplus(state.potential, state.tail)
        effect, is_member = state.effect[slot], state.tail
        is_member[:] = 0.0
        for gene in genes_of(state, slot):
            is_member[gene] = 1.0
            total += state.potential[gene]
            for mirna in mirnas_of(state, slot):
                total += effect * state.gene_scale[gene] * model.cross[mirna, gene]
        for other in range(len(state.active)):
            if state.active[other]:
                common = 0.0
                for gene in genes_of(state, other):
                    common += is_member[gene]
                total -= common * effect * state.effect[other] * overlap(model, state, slot, other) / 2
    return total


@inplace_kernel
def finish_default_sweep(
    model: Model, state: State, schedule: Schedule, record: Floats, rng: Generator
) -> None:
    if schedule.parameters:
        update_default_parameters(model, state, rng)
    record[0] = default_log_posterior(model, state)


@inplace_kernel
def finish_paper_sweep(
    model: Model, state: State, schedule: Schedule, tune: bool, record: Floats, rng: Generator
) -> None:
    if schedule.memberships:
        update_memberships(model, state, rng)
        record[3], record[4] = update_effects(model, state, tune, rng)
        draw_openness(model, state, rng)
    if schedule.parameters:
        update_paper_parameters(model, state, rng)
    record[0] = paper_log_posterior(model, state)


@inplace_kernel
def run_sweeps(
    model: Model, state: State, schedule: Schedule, tune: bool, trace: Floats, rng: Generator
) -> None:
    """One sweep for each row of `trace`, which starts as zeros and has the columns of TRACE."""
    for sweep in range(len(trace)):
        record = trace[sweep]
        move_groups(model, state, schedule, rng)
        if model.published:
            finish_paper_sweep(model, state, schedule, tune, record, rng)
        else:
            finish_default_sweep(model, state, schedule, record, rng)
        for slot in range(len(state.active)):
            record[1] += is_group(state, slot)
            record[2] += state.active[slot]
