"""Sequences as the kernels want them: one array of letter codes, and one of background costs."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import int32
from numpy.typing import NDArray

from motifmir.jit import inplace_kernel, kernel
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.vectors import BIT, LANES
from motifmir.motifs.windows import Integers, Letters, Scores, Scratch, new_scratch, window_odds

#: Unknown letters between sequences, so that a look this far past a site stays harmless.
GAP = 8
#: The cost of an unknown letter: enough to zero the odds of any window that covers it.
BARRIER = -1024 * BIT
_PADDING = 4 * LANES + 128

Mask = NDArray[np.bool_]


class Corpus(NamedTuple):
    """A unit is a sequence, or a piece of one. Subsets and pieces share the two long arrays."""

    letters: Letters
    cost: Scores  # -log background probability of letters[:n], fixed point; it may wrap around
    size: int  # of the alphabet, and so the code of an unknown letter
    starts: Integers
    lengths: Integers
    reaches: Integers  # letters from a unit's start to the end of its sequence
    unknown: Integers  # unknown letters in each unit


def blank(lengths: Integers, size: int) -> Corpus:
    """Room for sequences of these lengths. Its costs and unknown counts are not yet set."""
    starts = np.cumsum(lengths + GAP) - lengths
    letters = np.full(int(lengths.sum()) + GAP * (len(lengths) + 1) + _PADDING, size, np.uint8)
    return Corpus(letters, np.zeros(0, np.int32), size, starts, lengths, lengths, lengths)


@functools.cache
def letter_codes(alphabet: str) -> Letters:
    """Each byte's place in the alphabet, or the alphabet's size if it has none."""
    letters = LETTERS[alphabet].encode()
    codes = np.full(256, len(letters), np.uint8)
    codes[list(letters)] = np.arange(len(letters))
    return codes


def encode(sequences: Sequence[bytes], alphabet: str) -> Corpus:
    """A corpus in which known letters cost nothing, until a background is applied."""
    size, codes = len(LETTERS[alphabet]), letter_codes(alphabet)
    corpus = blank(np.fromiter(map(len, sequences), np.int64, len(sequences)), size)
    joined = bytes(GAP).join([b"", *sequences]).translate(codes.tobytes())
    corpus.letters[: len(joined)] = np.frombuffer(joined, np.uint8)
    return without_background(corpus)


@kernel
def _rebuild(corpus: Corpus, cost: Scores, hidden: Mask) -> tuple[Letters, Scores, Integers]:
    letters = np.empty(len(hidden), np.uint8)
    rebuilt = np.zeros(len(cost), np.int32)
    total = 0
    for at in range(len(letters)):
        letters[at] = corpus.size if hidden[at] else corpus.letters[at]
        total += BARRIER if letters[at] == corpus.size else cost[at + 1] - cost[at]
        rebuilt[at + 1] = total
    unknown = np.zeros(len(corpus.starts), np.int64)
    for unit, start in enumerate(corpus.starts):
        found = 0
        for letter in letters[start : start + corpus.lengths[unit]]:
            found += letter == corpus.size
        unknown[unit] = found
    return letters, rebuilt, unknown


def _rebuilt(corpus: Corpus, cost: Scores, hidden: Mask) -> Corpus:
    letters, cost, unknown = _rebuild(corpus, cost, hidden)
    return corpus._replace(letters=letters, cost=cost, unknown=unknown)


def no_mask(corpus: Corpus) -> Mask:
    return np.zeros(len(corpus.letters), np.bool_)


def without_background(corpus: Corpus) -> Corpus:
    return _rebuilt(corpus, np.zeros(len(corpus.letters) + 1, np.int32), no_mask(corpus))


def hide(corpus: Corpus, hidden: Mask) -> Corpus:
    """A copy in which the marked letters are unknown."""
    return _rebuilt(corpus, corpus.cost, hidden) if hidden.any() else corpus


def subset(corpus: Corpus, units: Integers | Mask) -> Corpus:
    return corpus._replace(
        starts=corpus.starts[units],
        lengths=corpus.lengths[units],
        reaches=corpus.reaches[units],
        unknown=corpus.unknown[units],
    )


def subsample(corpus: Corpus, letters: int, rng: np.random.Generator) -> Corpus:
    """Random units that hold about this many letters, and at least 20 units if there are."""
    order = rng.permutation(len(corpus.starts))
    count = max(20, int(np.searchsorted(np.cumsum(corpus.lengths[order]), letters, "right")))
    return subset(corpus, np.sort(order[:count]))


def compact(corpus: Corpus) -> Corpus:
    """The units as sequences in arrays of their own, so that a small subset is quick to change."""
    copy = blank(corpus.lengths, corpus.size)
    spans = corpus.lengths + GAP
    places = np.arange(spans.sum()) + np.repeat(corpus.starts - copy.starts, spans)
    copy.letters[: len(places)] = corpus.letters[places]
    steps = np.full(len(copy.letters) + 1, BARRIER, np.int32)
    steps[1 : len(places) + 1] = corpus.cost[places + 1] - corpus.cost[places]
    gaps = copy.starts[:, None] - np.arange(1, GAP + 1)  # a piece has letters before it
    copy.letters[gaps], steps[gaps + 1] = corpus.size, BARRIER
    return copy._replace(cost=np.cumsum(steps, out=steps), unknown=corpus.unknown)


def blocks(corpus: Corpus) -> list[Corpus]:
    """Runs of units, each enough work to hand to a thread. They do not depend on the threads."""
    count = min(len(corpus.starts), 1 + int(corpus.lengths.sum()) // 100_000)
    return [subset(corpus, units) for units in np.array_split(np.arange(len(corpus.starts)), count)]


def pieces(corpus: Corpus, length: int) -> Corpus:
    """The same windows, in units of at most `length` starts."""
    counts = -(-corpus.lengths // length)
    unit = np.repeat(np.arange(len(counts)), counts)
    offsets = (np.arange(len(unit)) - (np.cumsum(counts) - counts)[unit]) * length
    cut = corpus._replace(
        starts=corpus.starts[unit] + offsets,
        lengths=np.minimum(length, corpus.lengths[unit] - offsets),
        reaches=corpus.reaches[unit] - offsets,
    )
    return _rebuilt(cut, cut.cost, no_mask(cut))


@kernel
def longest_stretches(corpus: Corpus) -> Integers:
    """The most known letters in a row in each sequence."""
    longest = np.empty(len(corpus.starts), np.int64)
    for unit, start in enumerate(corpus.starts):
        run, best = 0, 0 if corpus.unknown[unit] else corpus.lengths[unit]
        for letter in corpus.letters[start : start + corpus.lengths[unit] - best]:
            run = run + 1 if letter < corpus.size else 0
            best = max(best, run)
        longest[unit] = best
    return longest


def is_short(corpus: Corpus) -> bool:
    """Whether a site would be so much of a sequence that its words say nothing about the rest."""
    return bool(corpus.lengths.mean() < 40)


def scratch_for(corpus: Corpus, strands: int) -> Scratch:
    return new_scratch(strands, int(corpus.lengths.max(initial=0)))


@inplace_kernel
def window_count(corpus: Corpus, unit: int, width: int) -> int:
    return max(0, min(corpus.lengths[unit], corpus.reaches[unit] - width + 1))


@inplace_kernel
def places(corpus: Corpus, unit: int, width: int) -> int:
    """Over how many windows of a strand the prior spreads a unit's site."""
    return max(1, window_count(corpus, unit, width) - corpus.unknown[unit])


@inplace_kernel
def unit_odds(
    corpus: Corpus, unit: int, table: Scores, width: int, scratch: Scratch, offset: int
) -> tuple[float, float]:
    """`window_odds` for all the windows of one unit."""
    start, count = corpus.starts[unit], window_count(corpus, unit, width)
    return window_odds(corpus.letters, corpus.cost, start, count, table, width, scratch, offset)


@inplace_kernel
def span_cost(corpus: Corpus, start: int, stop: int) -> int:
    """The background's fixed-point cost of letters[start:stop]."""
    return int32(corpus.cost[stop] - corpus.cost[start])


@inplace_kernel
def all_known(corpus: Corpus, start: int, stop: int) -> bool:
    at = start
    while at < stop and corpus.letters[at] != corpus.size:
        at += 1
    return at >= stop
