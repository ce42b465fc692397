"""Metropolis moves on the ends of all sites at once: shifts, and changes of width."""

import math

import numpy as np

from motifmir.jit import inplace_kernel
from motifmir.motifs.corpus import Corpus, all_known
from motifmir.motifs.model import Model, State, copy_state, log_joint, tally

LONGEST_STEP = 3


@inplace_kernel
def reframe(state: State, corpus: Corpus, left: int, right: int, proposal: State) -> bool:
    """Give the motif `left` and `right` more columns in `proposal`; False if a site cannot fit."""
    width = state.width[0]
    proposal.width[0] = width + left + right
    for unit, filled in enumerate(state.filled):
        proposal.filled[unit] = filled
        next_start = len(corpus.letters)
        for slot in range(state.first_slot[unit], state.first_slot[unit] + filled):
            before, after = (right, left) if state.strands[slot] else (left, right)
            start, stop = state.positions[slot], state.positions[slot] + width
            if stop + after > next_start or not all_known(corpus, start - before, start):
                return False
            if not all_known(corpus, stop, stop + after):
                return False
            proposal.positions[slot] = next_start = start - before
            proposal.strands[slot] = state.strands[slot]
    tally(proposal, corpus)
    return True


@inplace_kernel
def propose_ends(model: Model, rng: np.random.Generator) -> tuple[int, int]:
    """Columns to add on the left and on the right. The opposite change is just as likely."""
    sign = 1 if rng.random() < 0.5 else -1
    kind = int(3 * rng.random()) if model.min_width < model.max_width else 0
    if kind == 0:
        return -sign, sign
    # Longer steps carry the motif across uninformative columns.
    step = sign * (1 + int(LONGEST_STEP * rng.random() ** 2))
    if model.palindrome and kind == 1:
        return step, step
    return (step, 0) if rng.random() < 0.5 else (0, step)


@inplace_kernel
def move_frame(
    state: State, corpus: Corpus, model: Model, proposal: State, rng: np.random.Generator
) -> float:
    """Propose one shift or change of width, and return the log joint of the state that stands.

    Site-by-site updates cannot leave an alignment that is off by one (Liu 1994). The ratio is the
    full one: the published product of factorials needs a flat background and pseudocounts of 1.
    θ0 is integrated out of it, so it must be drawn again before it is next used.
    """
    current = log_joint(state, corpus, model)
    left, right = propose_ends(model, rng)
    if not model.min_width <= state.width[0] + left + right <= model.max_width:
        return current
    if not reframe(state, corpus, left, right, proposal):
        return current
    proposed = log_joint(proposal, corpus, model)
    if math.log(rng.random()) >= proposed - current:
        return current
    copy_state(proposal, state)
    return proposed
