"""Proposals that change whole groups, for both models.

Each builds miRNA sets, effects and openness in free slots, and returns an `Exchange` for
`collapsed.try_exchange`, which sums out the genes. Densities are in log effect. They choose among
the columns that hold a miRNA, which they are given in random order.
"""

import math
from typing import NamedTuple

from numpy.random import Generator

from motifmir.groupmir.collapsed import Slots
from motifmir.groupmir.default_model import OPENNESS_MEAN
from motifmir.groupmir.numerics import (
    Integers,
    draw_below,
    draw_weighted,
    log_normal_density,
    position,
)
from motifmir.groupmir.state import (
    EFFECT_SCALE,
    EFFECT_SHAPE,
    NO_SLOT,
    TYPICAL_SHIFT,
    Model,
    State,
    add_mirna,
    blank_slot,
    copy_column,
    drop_mirna,
    mirnas_of,
    overlap,
)
from motifmir.jit import inplace_kernel

# The spread of log effect and of openness: at a birth, in a split or a merge, and in a trade.
PAPER_BIRTH_SD, DEFAULT_BIRTH_SD = (0.7, 1.5), (0.45, 1.1)
JITTER_SD = (0.25, 0.8)
TRADE_SD = (0.1, 0.5)
# The ways to split: the chance that a miRNA goes to both halves rather than to one. One more way
# sends each seed family whole to one half.
SHARING = (0.0, 0.5, 1.0)


class Exchange(NamedTuple):
    old: Slots
    new: Slots
    log_proposal_ratio: float  # backward over forward; −∞ when there is nothing to try


@inplace_kernel
def no_exchange() -> Exchange:
    return Exchange((NO_SLOT, NO_SLOT), (NO_SLOT, NO_SLOT), -math.inf)


@inplace_kernel
def parameters(state: State, slot: int) -> tuple[float, float]:
    return math.log(state.effect[slot]), state.openness[slot]


@inplace_kernel
def draw_parameters(
    state: State, slot: int, centre: tuple[float, float], sd: tuple[float, float], rng: Generator
) -> None:
    state.effect[slot] = math.exp(centre[0] + sd[0] * rng.standard_normal())
    state.openness[slot] = centre[1] + sd[1] * rng.standard_normal()


@inplace_kernel
def log_parameter_density(
    state: State, slot: int, centre: tuple[float, float], sd: tuple[float, float]
) -> float:
    log_effect, openness = parameters(state, slot)
    return log_normal_density(log_effect, centre[0], sd[0]) + log_normal_density(
        openness, centre[1], sd[1]
    )


@inplace_kernel
def birth_centre(model: Model, state: State, slot: int) -> tuple[float, float]:
    if model.published:  # groups of about the square root of the genes
        mean_effect = state.scalars[EFFECT_SHAPE] * state.scalars[EFFECT_SCALE]
        return math.log(mean_effect), -math.log(model.weights.shape[1]) / 2
    return state.scalars[TYPICAL_SHIFT] - math.log(
        overlap(model, state, slot, slot)
    ) / 2, OPENNESS_MEAN


@inplace_kernel
def birth_sd(model: Model) -> tuple[float, float]:
    return PAPER_BIRTH_SD if model.published else DEFAULT_BIRTH_SD


@inplace_kernel
def log_birth_density(model: Model, state: State, slot: int) -> float:
    proposals, mirnas = model.proposals, mirnas_of(state, slot)
    total = 0.0
    for kind in range(len(proposals.partner)):
        for anchor in mirnas:
            chance = proposals.anchor[anchor] * math.exp(proposals.log_alone[kind, anchor])
            for mirna in mirnas:
                if mirna != anchor:
                    partner = proposals.partner[kind, anchor, mirna]
                    chance *= partner / (1 - partner)
            total += chance / len(proposals.partner)
    centre = birth_centre(model, state, slot)
    return math.log(total) + log_parameter_density(state, slot, centre, birth_sd(model))


@inplace_kernel
def propose_birth(model: Model, state: State, live: Integers, rng: Generator) -> Exchange:
    """A new group around one miRNA: alone, with its family, or with others of similar targets."""
    slot = blank_slot(state, NO_SLOT)
    if slot == NO_SLOT:
        return no_exchange()
    anchor = draw_weighted(model.proposals.anchor, rng)
    add_mirna(state, slot, anchor)
    kind = draw_below(len(model.proposals.partner), rng)
    for mirna, chance in enumerate(model.proposals.partner[kind, anchor]):
        if chance and rng.random() < chance:
            add_mirna(state, slot, mirna)
    draw_parameters(state, slot, birth_centre(model, state, slot), birth_sd(model), rng)
    log_ratio = -math.log(len(live) + 1) - log_birth_density(model, state, slot)
    return Exchange((NO_SLOT, NO_SLOT), (slot, NO_SLOT), log_ratio)


@inplace_kernel
def propose_death(model: Model, state: State, live: Integers) -> Exchange:
    if len(live) == 0:
        return no_exchange()
    slot = live[0]
    log_ratio = math.log(len(live)) + log_birth_density(model, state, slot)
    return Exchange((slot, NO_SLOT), (NO_SLOT, NO_SLOT), log_ratio)


@inplace_kernel
def log_invitation(model: Model, state: State, slot: int, mirna: int) -> float:
    """The log probability that a random member of a column invites this miRNA."""
    total = 0.0
    for member in mirnas_of(state, slot):
        total += model.proposals.neighbour[member, mirna]
    return math.log(total / state.mirna_count[slot])


@inplace_kernel
def propose_revision(model: Model, state: State, old: int, rng: Generator) -> Exchange:
    """Add, drop or swap a miRNA, or keep them all; and nudge the effect and the openness."""
    new, size = blank_slot(state, NO_SLOT), state.mirna_count[old]
    kind = draw_below(5, rng)
    adds, drops = kind in (0, 2), kind in (1, 2)
    if new == NO_SLOT or size + adds - drops == 0:
        return no_exchange()
    copy_column(state, old, new)
    log_ratio, place = 0.0, draw_below(size, rng)
    if drops:
        drop_mirna(state, new, place)
    if adds:
        host = state.mirnas[old, draw_below(size, rng)]
        guest = draw_weighted(model.proposals.neighbour[host], rng)
        if position(mirnas_of(state, old), guest) >= 0:
            return no_exchange()
        add_mirna(state, new, guest)
        log_ratio -= math.log(state.mirna_count[new]) + log_invitation(model, state, old, guest)
    if drops:
        log_ratio += math.log(size) + log_invitation(model, state, new, state.mirnas[old, place])
    log_effect, openness = parameters(state, old)
    if rng.random() < 0.5:  # keep the size of the whole repression, not that of each miRNA's
        log_effect += (
            math.log(overlap(model, state, old, old) / overlap(model, state, new, new)) / 2
        )
    # Strong groups need small steps and weak ones large, so the step's own size is random.
    sd = (0.6 * 0.03 ** rng.random(), 1.5 * 0.1 ** rng.random())
    draw_parameters(state, new, (log_effect, openness), sd, rng)
    return Exchange((old, NO_SLOT), (new, NO_SLOT), log_ratio)


@inplace_kernel
def midpoint(state: State, halves: Slots) -> tuple[float, float]:
    first, second = parameters(state, halves[0]), parameters(state, halves[1])
    return (first[0] + second[0]) / 2, (first[1] + second[1]) / 2


@inplace_kernel
def relative_in(model: Model, state: State, slot: int, mirna: int) -> int:
    """The first miRNA of a column that is of this one's seed family, or -1."""
    for other in mirnas_of(state, slot):
        if other == mirna or (not model.published and model.family[other] == model.family[mirna]):
            return other
    return -1


@inplace_kernel
def log_split_ratio(
    model: Model, state: State, whole: int, halves: Slots, columns_when_split: int
) -> float:
    """The density of the merge over that of the split."""
    size = state.mirna_count[whole]
    in_both = state.mirna_count[halves[0]] + state.mirna_count[halves[1]] - size
    allocation = 1.0
    for mirna in mirnas_of(state, whole):
        if relative_in(model, state, whole, mirna) == mirna:
            first = relative_in(model, state, halves[0], mirna) >= 0
            second = relative_in(model, state, halves[1], mirna) >= 0
            allocation *= 0.0 if first and second else 0.5
    for sharing in SHARING:
        allocation += sharing**in_both * ((1 - sharing) / 2) ** (size - in_both)
    allocation /= len(SHARING) + 1
    total = log_parameter_density(state, whole, midpoint(state, halves), JITTER_SD)
    for half in halves:
        total -= log_parameter_density(state, half, parameters(state, whole), JITTER_SD)
    return total - math.log(allocation * columns_when_split)


@inplace_kernel
def propose_split(model: Model, state: State, live: Integers, rng: Generator) -> Exchange:
    first = blank_slot(state, NO_SLOT)
    second = blank_slot(state, first)
    if len(live) == 0 or second == NO_SLOT:
        return no_exchange()
    whole, way = live[0], draw_below(len(SHARING) + 1, rng)
    sharing = SHARING[way] if way < len(SHARING) else 0.0
    for mirna in mirnas_of(state, whole):
        side = rng.random()
        if way == len(SHARING) and relative_in(model, state, whole, mirna) != mirna:
            side = 0.0 if relative_in(model, state, first, mirna) >= 0 else 1.0
        if side < (1 + sharing) / 2:
            add_mirna(state, first, mirna)
        if side >= (1 - sharing) / 2:
            add_mirna(state, second, mirna)
    for half in (first, second):
        if state.mirna_count[half] == 0:
            return no_exchange()
        draw_parameters(state, half, parameters(state, whole), JITTER_SD, rng)
    log_ratio = log_split_ratio(model, state, whole, (first, second), len(live) + 1)
    return Exchange((whole, NO_SLOT), (first, second), log_ratio)


@inplace_kernel
def propose_merge(model: Model, state: State, live: Integers, rng: Generator) -> Exchange:
    whole = blank_slot(state, NO_SLOT)
    if len(live) < 2 or whole == NO_SLOT:
        return no_exchange()
    halves = (live[0], live[1])
    for half in halves:
        for mirna in mirnas_of(state, half):
            if position(mirnas_of(state, whole), mirna) < 0:
                add_mirna(state, whole, mirna)
    draw_parameters(state, whole, midpoint(state, halves), JITTER_SD, rng)
    return Exchange(
        halves, (whole, NO_SLOT), -log_split_ratio(model, state, whole, halves, len(live))
    )


@inplace_kernel
def propose_trade(state: State, live: Integers, rng: Generator) -> Exchange:
    """Deal two columns' genes afresh; half of the time, toggle the first's miRNAs in the second.

    Genes in both of two groups can as well have one group with all the miRNAs, and the reverse.
    """
    first = blank_slot(state, NO_SLOT)
    second = blank_slot(state, first)
    if len(live) < 2 or second == NO_SLOT:
        return no_exchange()
    old = (live[0], live[1])
    copy_column(state, old[0], first)
    copy_column(state, old[1], second)
    if rng.random() < 0.5:
        for mirna in mirnas_of(state, first):
            place = position(mirnas_of(state, second), mirna)
            if place >= 0:
                drop_mirna(state, second, place)
            else:
                add_mirna(state, second, mirna)
    if state.mirna_count[second] == 0:
        return no_exchange()
    for slot in (first, second):
        draw_parameters(state, slot, parameters(state, slot), TRADE_SD, rng)
    return Exchange(old, (first, second), 0.0)
