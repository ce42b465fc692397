"""Shuffled copies of the input, on which a motif shows what mere composition can earn it."""

import numpy as np

from motifmir.jit import kernel
from motifmir.motifs.corpus import Corpus, blank, is_short, without_background
from motifmir.motifs.windows import Integers, Letters


@kernel
def _shuffle_into(
    corpus: Corpus, order: int, letters: Letters, starts: Integers, rng: np.random.Generator
) -> None:
    """Take a uniform Euler path through each sequence's graph of contexts (Kandel et al. 1996)."""
    base = corpus.size + 1
    contexts = base**order
    longest = 0
    for length in corpus.lengths:
        longest = max(longest, length)
    exits, context_at = np.zeros(longest, np.int32), np.zeros(longest + 1, np.int32)
    first, stop = np.zeros(contexts, np.int64), np.zeros(contexts, np.int64)
    last, rooted = np.zeros(contexts, np.int64), np.zeros(contexts, np.bool_)
    for unit, length in enumerate(corpus.lengths):
        source, target = corpus.letters[corpus.starts[unit] :], letters[starts[unit] :]
        stop[:] = 0
        # The context after letters[:at]; an exit is named by the position of its letter.
        for at in range(length + 1):
            context_at[at] = source[at - 2] * base + source[at - 1] if order and at >= 2 else 0
            if order <= at < length:
                stop[context_at[at]] += 1
        total = 0
        for context in range(contexts):
            first[context], total = total, total + stop[context]
            stop[context] = first[context]
        for at in range(order, length):
            exits[stop[context_at[at]]] = at
            stop[context_at[at]] += 1
        # Wilson's walk gives each context its last exit, in a uniform tree that leads to the end.
        rooted[:] = False
        last[:] = -1
        rooted[context_at[length]] = True
        for origin in range(contexts):
            context = origin
            while stop[origin] > first[origin] and not rooted[context]:
                last[context] = first[context] + int(
                    rng.random() * (stop[context] - first[context])
                )
                context = context_at[exits[last[context]] + 1]
            context = origin
            while stop[origin] > first[origin] and not rooted[context]:
                rooted[context] = True
                context = context_at[exits[last[context]] + 1]
        for context in range(contexts):
            if last[context] >= 0:
                stop[context] -= 1
                exits[last[context]], exits[stop[context]] = (
                    exits[stop[context]],
                    exits[last[context]],
                )
        context = context_at[min(order, length)]
        for at in range(length):
            taken = at
            if at >= order:
                pick = first[context] + int(rng.random() * (stop[context] - first[context]))
                taken, exits[pick] = exits[pick], exits[first[context]]
                first[context] += 1
                context = context_at[taken + 1]
            target[at] = source[taken]


def shuffled(corpus: Corpus, rng: np.random.Generator) -> Corpus:
    """Each sequence shuffled: keeping its words of three, or its letters if protein or short."""
    copy = blank(corpus.lengths, corpus.size)
    _shuffle_into(
        corpus,
        2 if corpus.size == 4 and not is_short(corpus) else 0,
        copy.letters,
        copy.starts,
        rng,
    )
    return without_background(copy)
