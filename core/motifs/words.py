"""Starting points for the search: words, gapped or not, whose near matches are over-represented.

A weak motif has no exact word to count. So each table of words is blurred along every position,
which scores a soft matrix around every possible word at once, for k × A ** k operations.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel, kernel, summing_kernel
from motifmir.motifs.corpus import Corpus, span_cost
from motifmir.motifs.windows import NAT, Floats, Integers

Singles = NDArray[np.float32]
Codes = NDArray[np.int32]

#: A word with less than this share of the best one's excess can wait for a later round.
SHARE_OF_BEST = 0.45
_PEAKS_FOR_EACH_SEED, _SEEDS_FOR_EACH_PART = 5, 2
_COMPLEMENT = bytes.maketrans(b"\0\1\2\3", b"\3\2\1\0")
_SHARPEST = 0.88
_TILE = 8


class Pattern(NamedTuple):
    """`left` letters, a gap, and `right` letters, each matched with this probability."""

    left: int
    gap: int
    right: int
    match: float

    @property
    def span(self) -> int:
        return self.left + self.gap + self.right


class Seed(NamedTuple):
    excess: float  # in standard deviations
    pattern: Pattern
    letters: bytes  # codes

    def matrix(self, frequencies: Floats) -> Floats:
        left, gap, _, match = self.pattern
        columns = np.tile(frequencies, (self.pattern.span, 1))
        for position, letter in enumerate(self.letters):
            column = columns[position + gap * (position >= left)]
            column[:] = (1 - min(match, _SHARPEST)) / (len(column) - 1)
            column[letter] = min(match, _SHARPEST)
        return columns


class Half(NamedTuple):
    """For the word that starts at each position: its code, and its odds against the background."""

    codes: Codes
    weights: Singles


@kernel
def half_words(corpus: Corpus, length: int) -> tuple[Codes, Singles]:
    """Laid out unit after unit, with no weight for words over an unknown letter or the end."""
    total = 0
    for unit in range(len(corpus.starts)):
        total += corpus.lengths[unit] + 1
    codes, weights = np.zeros(total, np.int32), np.zeros(total, np.float32)
    scale, top, out = np.float32(length * np.log(corpus.size)), corpus.size ** (length - 1), 0
    for unit, start in enumerate(corpus.starts):
        code = run = 0
        for offset in range(corpus.lengths[unit]):
            at = start + offset
            letter = corpus.letters[at]
            if letter == corpus.size:
                code = run = 0
                continue
            if run >= length:
                code -= top * corpus.letters[at - length]
            code, run = code * corpus.size + letter, run + 1
            if run >= length:
                cost = np.float32(span_cost(corpus, at + 1 - length, at + 1) / NAT)
                codes[out + offset + 1 - length] = code
                weights[out + offset + 1 - length] = np.exp(cost - scale)
        out += corpus.lengths[unit] + 1
    return codes, weights


@inplace_kernel
def _tabulate(
    left: Half, right: Half, offset: int, shift: int, mirror: Codes, table: Singles
) -> float:
    """Sum the weights, and their squares, by word. `mirror` adds the other strand."""
    total = 0.0
    codes, weights = right.codes[offset:], right.weights[offset:]
    for at in range(len(codes)):
        weight = left.weights[at] * weights[at]
        first, second = np.uint32(left.codes[at]), np.uint32(codes[at])
        word = np.uint64(first * shift + second)
        table[0, word] += weight
        table[1, word] += weight * weight
        total += weight
        if len(mirror):
            word = np.uint64(mirror[second] * shift + mirror[first])
            table[0, word] += weight
            table[1, word] += weight * weight
            total += weight
    return total


@inplace_kernel
def _blur_axis(values: Singles, stride: int, own: float, other: float) -> None:
    for first in range(0, len(values), 4 * stride):
        a, c = values[first : first + stride], values[first + stride :]
        g, t = values[first + 2 * stride :], values[first + 3 * stride :]
        for at in range(len(a)):
            w, x, y, z = a[at], c[at], g[at], t[at]
            spread = other * ((w + x) + (y + z))
            a[at], c[at] = spread + own * w, spread + own * x
            g[at], t[at] = spread + own * y, spread + own * z


def _blur(values: Singles, side: int, match: float, mismatch: float) -> None:
    """Spread each word's value over its neighbours, and swap the word's halves.

    Only long strides vectorise, so the second half is blurred after turning the table over.
    """
    own, other = np.float32(match - mismatch), np.float32(mismatch)
    for turn in range(2):
        if turn:
            _transpose(values, side)
        stride = side
        while stride < len(values):
            _blur_axis(values, stride, own, other)  # type: ignore[arg-type]
            stride *= 4


@inplace_kernel
def _transpose(square: Singles, side: int) -> None:
    """In tiles, which at a side of 1,024 is many times faster than numpy's copy."""
    for top in range(0, side, _TILE):
        for left in range(top, side, _TILE):
            for row in range(top, top + _TILE):
                for column in range(max(left, row + 1), left + _TILE):
                    above, below = np.uint64(row * side + column), np.uint64(column * side + row)
                    square[above], square[below] = square[below], square[above]


@summing_kernel
def _standardise(totals: Singles, squared: Singles, expected: float) -> None:
    """Turn each total into its excess in standard deviations, near √(2 × Poisson log ratio).

    The variance is the word's own, so that one heavy occurrence cannot make it stand out.
    """
    for word in range(len(totals)):
        total, squares = totals[word], squared[word] + np.float32(1e-30)
        fold = np.sqrt(np.sqrt(total / expected))
        totals[word] = (total - expected) / np.sqrt(squares) * fold


@inplace_kernel
def _is_peak(excess: Singles, word: int, size: int) -> bool:
    place = 1
    while place < len(excess):
        base = word - word // place % size * place
        for letter in range(size):
            if excess[base + letter * place] > excess[word]:
                return False
        place *= size
    return True


@inplace_kernel
def _best_peaks(excess: Singles, floor: float, size: int, best: Integers) -> None:
    """The highest words that no change of one letter improves, best first; -1 fills the rest."""
    best[:] = -1
    for word in range(len(excess)):
        if excess[word] > floor and _is_peak(excess, word, size):
            rank = len(best) - 1
            while rank and (best[rank - 1] < 0 or excess[best[rank - 1]] < excess[word]):
                best[rank] = best[rank - 1]
                rank -= 1
            best[rank] = word
            if best[-1] >= 0:
                floor = excess[best[-1]]


def _reverse_complements(length: int) -> Codes:
    grid = np.arange(4**length, dtype=np.int32).reshape((4,) * length)
    return np.flip(grid).T.ravel()


def best_seeds(
    halves: dict[int, Half], pattern: Pattern, size: int, strands: int, count: int
) -> list[Seed]:
    """The pattern's most over-represented words. A nucleotide pattern's halves are equal."""
    length = pattern.left + pattern.right
    mirror = _reverse_complements(pattern.left) if strands == 2 else np.zeros(0, np.int32)
    table = np.zeros((2, size**length), np.float32)
    left, right = halves[pattern.left], halves[pattern.right]
    total = _tabulate(left, right, pattern.left + pattern.gap, size**pattern.right, mirror, table)
    excess, squares = table
    mismatch = (1 - pattern.match) / (size - 1)
    if mismatch:
        _blur(excess, size**pattern.left, pattern.match, mismatch)
        _blur(squares, size**pattern.left, pattern.match**2, mismatch**2)
    _standardise(excess, squares, np.float32(total / len(excess)))  # type: ignore[arg-type]
    best = np.empty(count * strands * _PEAKS_FOR_EACH_SEED, np.int64)
    _best_peaks(excess, max(0.0, SHARE_OF_BEST * float(excess.max())), size, best)
    best = best[best >= 0]
    spelled = np.array(np.unravel_index(best, (size,) * length), np.uint8).T
    spelled = np.roll(spelled, pattern.left if mismatch else 0, axis=1)
    return [
        Seed(value, pattern, letters.tobytes())
        for value, letters in zip(excess[best].tolist(), spelled, strict=True)
    ]


def varied(seeds: list[Seed], count: int, strands: int) -> list[Seed]:
    """The best seeds, but few of those that overlap: one strong motif would supply them all."""
    kept: list[Seed] = []
    uses: Counter[bytes] = Counter()
    for seed in sorted(seeds, reverse=True):
        words = [seed.letters, seed.letters.translate(_COMPLEMENT)[::-1]][:strands]
        span = max(len(seed.letters) // 2 + 1, 3)
        parts = {word[at : at + span] for word in words for at in range(len(word) - span + 1)}
        is_mirror = any(each.letters in words and each.pattern == seed.pattern for each in kept)
        if not is_mirror and all(uses[part] < _SEEDS_FOR_EACH_PART for part in parts):
            kept.append(seed)
            uses.update(parts)
            if len(kept) == count:
                break
    return kept
