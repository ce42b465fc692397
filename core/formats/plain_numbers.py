"""One pass over a large table of plain numbers, straight into a row-major array.

pandas takes longer, since it splits cells, then converts them by column, and the
columns must then be joined. Whatever is not plain is left to pandas.
"""

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inline_kernel, inplace_kernel, kernel

_NEWLINE, _QUOTE, _PLUS, _MINUS, _ZERO, _A, _N, _E = (ord(letter) for letter in '\n"+-0ANe')
_EXACT_POWERS = np.array([float(10**power) for power in range(23)])
_MOST_DIGITS = 10**17  # one more still fits in 64 bits
_UNWANTED = -1

Text = NDArray[np.uint8]


@inline_kernel
def _halves(value: float) -> tuple[float, float]:
    """Two numbers of 26 bits that sum to `value`, so that their products are exact (Dekker)."""
    spread = 134217729.0 * value
    high = spread - (spread - value)
    return high, value - high


@kernel
def _long_quotient(digits: int, power: float) -> float:
    """digits / power for more digits than a float holds: the quotient is corrected by its rest."""
    rounded = float(digits)
    quotient = rounded / power
    product = quotient * power
    (a, b), (c, d) = _halves(quotient), _halves(power)
    lost = ((a * c - product) + a * d + b * c) + b * d
    return quotient + ((rounded - product) - lost + (digits - int(rounded))) / power


@inline_kernel
def _byte(text: Text, at: int) -> int:
    return int(text[np.uint64(at)])  # an unsigned index needs no check for wrapping round


@inline_kernel
def _digits(text: Text, at: int, number: int) -> tuple[int, int]:
    """`number` with the digits from `at` on appended, and where they end or become too many."""
    while _ZERO <= _byte(text, at) <= _ZERO + 9 and number < _MOST_DIGITS:
        number = 10 * number + (_byte(text, at) - _ZERO)
        at += 1
    return number, at


@inline_kernel
def _number(text: Text, start: int, decimal: int) -> tuple[float, int]:
    """The number at `start`, and where it ends. Where there is none, NaN and `start`."""
    first = start + (_byte(text, start) == _MINUS)
    digits, at = _digits(text, first, 0)
    if at == first:
        return np.nan, start + 2 * (_byte(text, start) == _N and _byte(text, start + 1) == _A)
    exponent = 0
    if _byte(text, at) == decimal:
        point = at + 1
        digits, at = _digits(text, point, digits)
        exponent = point - at
    if _byte(text, at) | 32 == _E and (
        _byte(text, at + 1) == _PLUS or _byte(text, at + 1) == _MINUS
    ):
        written, end = _digits(text, at + 2, 0)
        if end > at + 2:
            exponent, at = exponent + (-written if _byte(text, at + 1) == _MINUS else written), end
    if abs(exponent) >= len(_EXACT_POWERS) or (exponent > 0 and digits > 2**53):
        return np.nan, start
    if exponent >= 0:
        value = digits * _EXACT_POWERS[exponent]
    elif digits <= 2**53:
        value = digits / _EXACT_POWERS[-exponent]
    else:
        value = _long_quotient(digits, _EXACT_POWERS[-exponent])
    return (-value if first > start else value), at


@inplace_kernel
def _fill(
    text: Text,
    marks: tuple[int, int],
    slots: NDArray[np.int64],
    values: NDArray[np.float64],
    spans: NDArray[np.int64],
) -> bool:
    """Column c is numbers for `values[:, slots[c]]`, or else text whose place `spans` gets."""
    delimiter, decimal = marks
    at = 0
    for row in range(len(values)):
        texts = 0
        for column in range(len(slots)):
            if slots[column] != _UNWANTED:
                values[row, slots[column]], at = _number(text, at, decimal)
            else:
                quoted = _byte(text, at) == _QUOTE
                spans[row, texts, 0] = at = at + quoted
                while (
                    _byte(text, at) != _NEWLINE
                    and _byte(text, at) != _QUOTE
                    and (quoted or _byte(text, at) != delimiter)
                ):
                    at += 1
                if quoted and _byte(text, at) != _QUOTE:
                    return False
                spans[row, texts, 1] = at
                at, texts = at + quoted, texts + 1
            if _byte(text, at) != (delimiter if column < len(slots) - 1 else _NEWLINE):
                return False
            at += 1
    return True


def read_plain_numbers(
    text: bytes,
    start: int,
    shape: tuple[int, int],
    marks: str,
    names: list[int],
    numbers: list[int],
) -> tuple[list[list[str]], NDArray[np.float64]] | None:
    """Some columns of the `shape` cells from `start` on; None unless all rows are full and plain.

    `marks` is the delimiter and the decimal mark. `text` must end its last line.
    """
    rows, width = shape
    slots = np.full(width, _UNWANTED)
    slots[numbers] = np.arange(len(numbers))
    others = np.flatnonzero(slots == _UNWANTED).tolist()
    values, spans = np.empty((rows, len(numbers))), np.empty((rows, len(others), 2), np.int64)
    body = np.frombuffer(text, np.uint8, offset=start)
    if not _fill(body, (ord(marks[0]), ord(marks[1])), slots, values, spans):
        return None
    places = (spans[:, others.index(at)] + start for at in names)
    return [[text[a:b].decode() for a, b in each.tolist()] for each in places], values
