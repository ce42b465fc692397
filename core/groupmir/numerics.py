"""Small densities and draws that the kernels share."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel, summing_kernel

Floats = NDArray[np.float64]
Indices = NDArray[np.int32]
Integers = NDArray[np.int64]

# Chebyshev's interpolant of 2 ** x on [−½, ½], highest power first.
_POWER_OF_TWO = (
    1.325497460306718e-06, 1.5310078272506085e-05, 0.00015403457039410448, 0.0013333450572386462,
    0.009618129157656703, 0.055504109412013614, 0.24022650695821093, 0.6931471805459344, 1.0,
)  # fmt: skip
# A whole number plus this has, as its lowest bits, the exponent field of 2 to that number.
_TO_EXPONENT = 2.0**52 + 1023
# A product of this many numbers from 1 to 2 cannot overflow.
_FACTORS_PER_LOG = 1000


@summing_kernel
def sum_softplus(log_odds: Floats, tail: Floats) -> float:
    """Σ log(1 + exp(a)), leaving exp(−|a|) in `tail`.

    This is most of a run's work, and the library's exp does not vectorise. So each tail is a whole
    power of 2 times a polynomial: within 2e-12 of the truth. One log serves many terms.
    """
    total = 0.0
    for i in range(len(log_odds)):
        power = min(abs(log_odds[i]), 40.0) * (-1 / math.log(2))
        whole, value = np.rint(power), _POWER_OF_TWO[0]
        for coefficient in _POWER_OF_TWO[1:]:
            value = value * (power - whole) + coefficient
        bits = np.float64(whole + _TO_EXPONENT).view(np.int64) << 52
        tail[i] = value * np.int64(bits).view(np.float64)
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
