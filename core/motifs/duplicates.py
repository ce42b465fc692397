"""Finding stretches that copy an earlier one: repeated or overlapping peaks, and transposons.

Copies are not independent evidence for a motif, so the search and the sampler leave them out.
"""

from collections.abc import Sequence

import numpy as np
from numba import int64

from motifmir.jit import inplace_kernel, kernel
from motifmir.motifs.corpus import Corpus, Mask, no_mask
from motifmir.motifs.windows import Integers

_DROP = 8
_SMALL_CORPUS = 300_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def least_copy_score(widest: int) -> int:
    """What a copy must score, at +1 a match and -1 a mismatch: more than any motif could."""
    return max(widest, 30) + 6


@inplace_kernel
def _extend(corpus: Corpus, copy: int, source: int, step: int, reverse: bool) -> tuple[int, int]:
    """The best score, and its length, of the alignment that runs on from these two letters."""
    score = best = length = best_length = 0
    while score > best - _DROP:
        ours = corpus.letters[copy + step * length]
        theirs = corpus.letters[source + (-step if reverse else step) * length]
        if ours == corpus.size or theirs == corpus.size:
            break
        score += 1 if ours == (3 - theirs if reverse else theirs) else -1
        length += 1
        if score > best:
            best, best_length = score, length
    return best, best_length


@kernel
def _find_copies(corpus: Corpus, both: bool, word: int, sparsity: int, least: int) -> Integers:
    """Look up one word in `sparsity`, chosen by its content, and extend each hit without gaps."""
    bits = int(np.log2(len(corpus.letters) / sparsity)) + 2
    # Each entry holds a word's last position and strand, above 20 bits that check its identity.
    seen = np.zeros(1 << bits, np.int64)
    copies = np.empty((len(corpus.letters) // least + 1, 4), np.int64)
    found = forward = backward = run = resume = 0
    for at, letter in enumerate(corpus.letters):
        run = run + 1 if letter < 4 else 0
        forward = (forward << 2 | letter & 3) & ((1 << 2 * word) - 1)
        backward = backward >> 2 | (3 - (letter & 3)) << 2 * (word - 1)
        flipped = both and backward < forward
        mixed = np.uint64(backward if flipped else forward) * _MIXER
        check = int64(mixed >> np.uint64(12)) & 0xFFFFF
        if int64(mixed >> np.uint64(32)) & (sparsity - 1) or run < word or at < resume:
            continue
        slot = mixed >> np.uint64(64 - bits)
        earlier, entry = seen[slot], at << 21 | flipped << 20 | check
        if earlier == 0 or earlier & 0xFFFFF != check:
            seen[slot] = entry
            continue
        reverse = (earlier >> 20 & 1) != flipped
        source = (earlier >> 21) - (word - 1 if reverse else 0)
        ahead, after = _extend(corpus, at + 1, source + (-1 if reverse else 1), int64(1), reverse)
        behind, before = _extend(corpus, at, source, int64(-1), reverse)
        length, start = before + after, at + 1 - before
        source_start = source - after if reverse else source + 1 - before
        if ahead + behind >= least and source_start + length <= start and found < len(copies):
            copies[found, 0], copies[found, 1] = start, length
            copies[found, 2], copies[found, 3] = source_start, reverse
            found += 1
            resume = start + length + word
        else:
            seen[slot] = entry
    return copies[:found]


def find_copies(corpus: Corpus, sequences: Sequence[bytes], strands: int, widest: int) -> Integers:
    """Rows of a copy's start, its length, its source's start, and 1 if it is on the other strand.

    In protein only identical sequences count, since related ones are what people bring.
    """
    first: dict[bytes, int] = {}
    sources = np.array([first.setdefault(each, unit) for unit, each in enumerate(sequences)])
    same = np.flatnonzero(sources != np.arange(len(sources)))
    starts = corpus.starts
    copies = np.column_stack([starts[same], corpus.lengths[same], starts[sources[same]], 0 * same])
    if corpus.size != 4:
        return copies
    word, sparsity = (12, 1) if len(corpus.letters) < _SMALL_CORPUS else (14, 4)
    similar = _find_copies(corpus, strands == 2, word, sparsity, least_copy_score(widest))
    partial = ~np.isin(np.searchsorted(starts, similar[:, 0], "right") - 1, same)
    copies = np.vstack([copies, similar[partial]])
    return copies[np.argsort(copies[:, 0], kind="stable")]


def copied_letters(corpus: Corpus, copies: Integers) -> Mask:
    mask = no_mask(corpus)
    for start, length in copies[:, :2].tolist():
        mask[start : start + length] = True
    return mask


def most_copied(copies: Integers) -> tuple[int, int]:
    """The middle of the stretch that has the most copies, and their number."""
    edges = np.concatenate([copies[:, 2] + copies[:, 1], copies[:, 2]])
    order = np.argsort(edges, kind="stable")
    depth = np.cumsum(np.where(order < len(copies), -1, 1))
    deepest = int(depth.argmax())
    return int(edges[order[deepest : deepest + 2]].sum() // 2), int(depth[deepest])
