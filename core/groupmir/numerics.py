"""Small densities and draws that the kernels share."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel, summing_kernel

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]
Integers = NDArray[np.int64]

_TAYLOR = tuple(1 / math.factorial(power) for power in range(10, -1, -1))
# A product of this many numbers from 1 to 2 cannot overflow.
_FACTORS_PER_LOG = 1000


@summing_kernel
def sum_softplus(log_odds: Floats, tail: Floats) -> float:
    """Σ log(1 + exp(a)), leaving exp(−|a|) in `tail`.

    This is most of a run's work. The library's exp does not vectorise, so exp(x) is taken as a
    series for exp(x/64), squared six times: within 2e-8 of the truth. One log serves many terms.
    """
    total = 0.0
    for i in range(len(log_odds)):
        x = -min(abs(log_odds[i]), 40.0) / 64
        value = 0.0
        for coefficient in _TAYLOR:
            value = value * x + coefficient
        for _ in range(6):
            value *= value
        tail[i] = value
        total += (log_odds[i] + abs(log_odds[i])) / 2
    for start in range(0, len(tail), _FACTORS_PER_LOG):
        block = tail[start : start + _FACTORS_PER_LOG]
        product = 1.0
        for i in range(len(block)):
            product *= 1 + block[i]
        total += math.log(product)
    return total


@inplace_kernel
def softplus(x: float) -> float:
    return max(x, 0.0) + math.log1p(math.exp(-abs(x)))


@inplace_kernel
def log_gamma_density(x: float, shape: float, scale: float) -> float:
    return (shape - 1) * math.log(x) - x / scale - math.lgamma(shape) - shape * math.log(scale)


@inplace_kernel
def log_normal_density(x: float, mean: float, sd: float) -> float:
    return -(((x - mean) / sd) ** 2 + math.log(2 * math.pi)) / 2 - math.log(sd)


@inplace_kernel
def draw_gamma(shape: float, scale: float, rng: Generator) -> float:
    """Kept above 0, to which a draw with a small shape can underflow."""
    return max(rng.standard_gamma(shape) * scale, 1e-300)


@inplace_kernel
def draw_below(limit: int, rng: Generator) -> int:
    return int(rng.random() * limit)


@inplace_kernel
def draw_weighted(probabilities: Floats, rng: Generator) -> int:
    remaining = rng.random()
    for index in range(len(probabilities)):
        remaining -= probabilities[index]
        if remaining < 0:
            break
    return index


@inplace_kernel
def accept(log_ratio: float, rng: Generator) -> bool:
    """The Metropolis-Hastings decision. NaN is refused."""
    return math.log(rng.random()) < log_ratio


@inplace_kernel
def shuffle(items: Integers, rng: Generator) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = draw_below(last + 1, rng)
        items[last], items[other] = items[other], items[last]


@inplace_kernel
def position(items: Integers, item: int) -> int:
    """Where `item` is, or -1."""
    for index in range(len(items)):
        if items[index] == item:
            return index
    return -1


@summing_kernel
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total
