"""Compiles GroupMiR's kernels by using them."""

import numpy as np

from motifmir.groupmir.buffet import Buffet
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import MODELS, Design, GroupMirSettings
from motifmir.groupmir.simulate import simulate_groups
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling


def warm_up() -> None:
    cohort = simulate_groups(Design(genes=40, mirnas=5, groups=1)).cohort
    for model in MODELS:
        find_groups(cohort, GroupMirSettings(model), Sampling(chains=1, iterations=2))
    buffet, column = Buffet(np.zeros((2, 2))), np.ones((2, 1))
    buffet.log_probability(column)
    buffet.conditional(column, 0, 0)
    next(buffet.chain(stream(0), column))
