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

_PEAKS_FOR_EACH_SEED, _SEEDS_FOR_EACH_PART = 5, 2
_COMPLEMENT = bytes.maketrans(b"\0\1\2\3", b"\3\2\1\0")
_SHARPEST = 0.88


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
        table[word, 0] += weight
        table[word, 1] += weight * weight
        total += weight
        if len(mirror):
            word = np.uint64(mirror[second] * shift + mirror[first])
            table[word, 0] += weight
            table[word, 1] += weight * weight
            total += weight
    return total


@inplace_kernel
def _blur(source: Singles, target: Singles, own: Singles, others: Singles) -> None:
    """Blur the first letter of each word, and move it to the end, so that k calls blur them all."""
    quarter = len(source) // 4
    a, c, g, t = source, source[quarter:], source[2 * quarter :], source[3 * quarter :]
    for rest in range(quarter):
        for kind in range(2):
            spread = others[kind] * (a[rest, kind] + c[rest, kind] + g[rest, kind] + t[rest, kind])
            target[4 * rest, kind] = spread + own[kind] * a[rest, kind]
            target[4 * rest + 1, kind] = spread + own[kind] * c[rest, kind]
            target[4 * rest + 2, kind] = spread + own[kind] * g[rest, kind]
            target[4 * rest + 3, kind] = spread + own[kind] * t[rest, kind]


@summing_kernel
def _fill_excess(table: Singles, expected: float, excess: Singles) -> None:
    """Each word's excess in standard deviations, close to the root of twice its Poisson log ratio.

    The variance is the word's own, so that one heavy occurrence cannot make it stand out.
    """
    for word in range(len(excess)):
        total, squares = table[word, 0], table[word, 1] + np.float32(1e-30)
        fold = np.sqrt(np.sqrt(total / expected))
        excess[word] = (total - expected) / np.sqrt(squares) * fold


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
def _best_peaks(excess: Singles, size: int, best: Integers) -> None:
    """The highest words that no change of one letter improves, best first; -1 fills the rest."""
    best[:] = -1
    floor = np.float32(0)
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
    """The pattern's most over-represented words. On two strands its halves must be equal."""
    length = pattern.left + pattern.right
    mirror = _reverse_complements(pattern.left) if strands == 2 else np.zeros(0, np.int32)
    table = np.zeros((size**length, 2), np.float32)
    left, right = halves[pattern.left], halves[pattern.right]
    total = _tabulate(left, right, pattern.left + pattern.gap, size**pattern.right, mirror, table)
    mismatch = (1 - pattern.match) / (size - 1)
    if mismatch:
        others = np.array([mismatch, mismatch**2], np.float32)
        own = np.array([pattern.match, pattern.match**2], np.float32) - others
        spare = np.empty_like(table)
        for _ in range(length):
            _blur(table, spare, own, others)
            table, spare = spare, table
    excess = np.empty(len(table), np.float32)
    _fill_excess(table, np.float32(total / len(table)), excess)
    best = np.empty(count * strands * _PEAKS_FOR_EACH_SEED, np.int64)
    _best_peaks(excess, size, best)
    best = best[best >= 0]
    spelled = np.array(np.unravel_index(best, (size,) * length), np.uint8).T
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
