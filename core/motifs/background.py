"""The Markov background: what a letter costs when it is not part of a site.

Real sequences differ in composition, and one chain for them all turns that into false motifs. So
unless an order is given, a letter is predicted by a mixture that shifts along the sequence: of the
common chain; of that chain drawn toward the sequence's own letters and words of three; and of one
that follows those words closely, for repeats. The sequence's own counts leave out the letters just
ahead, so that over any window of that length the background is a proper distribution.
"""

import math
from typing import NamedTuple

import numpy as np

from motifmir.jit import inplace_kernel, kernel
from motifmir.mcmc.chains import Workers
from motifmir.motifs.corpus import BARRIER, Corpus, blocks, is_short, subsample
from motifmir.motifs.windows import NAT, Floats, Letters, Scores

#: What orders 1, 2 and 3 need for each word that they count. With less they learn the motif itself.
_LETTERS_A_WORD = (100, 100, 2000)
#: Pseudocounts that tie a sequence to the common chain. The last means no adaptation.
NEVER = 1e12
_STRENGTHS = (8.0, 24.0, 64.0, 160.0, 500.0, NEVER)
#: Within a stretch of repeats the tie is this loose. Stretches start and end at this rate.
_REPETITIVE, _SWITCH = 3.0, 0.03
_PLAIN_SHARE = 0.4
_SHARES = (0.0, 0.02, 0.08, 0.2)
BLIND_LETTERS = 32
_TRIAL_LETTERS = 30_000


class Background(NamedTuple):
    order: int
    transitions: Floats  # [context, letter]; contexts are in base A + 1, to allow unknown letters
    frequencies: Floats
    letter_strength: float = NEVER
    word_strength: float = NEVER
    repetitive_share: float = 0.0
    plain_share: float = 0.0


@kernel
def _count_words(corpus: Corpus, order: int) -> Floats:
    base = corpus.size + 1
    top = base**order
    counts = np.zeros(top * base)
    for unit, start in enumerate(corpus.starts):
        word = top * base - 1
        for at in range(start, start + corpus.lengths[unit]):
            word = (word - top * corpus.letters[at - order - 1]) * base + corpus.letters[at]
            counts[word] += 1
    return counts


def _word_counts(corpus: Corpus, order: int) -> list[Floats]:
    """For each order up to this one, counts with an axis for each letter of the word."""
    counts = [_count_words(corpus, order).reshape((corpus.size + 1,) * (order + 1))[..., :-1]]
    for _ in range(order):
        counts.insert(0, counts[0].sum(axis=0))
    return counts


def letter_counts(corpus: Corpus) -> Floats:
    return np.ascontiguousarray(_word_counts(corpus, 0)[0])


def _log_marginal(counts: Floats, prior: float) -> float:
    rows = counts.reshape(-1, counts.shape[-1])
    total = prior * rows.shape[1]
    letters = sum(map(math.lgamma, (rows + prior).ravel().tolist())) - rows.size * math.lgamma(
        prior
    )
    sums = sum(map(math.lgamma, (rows.sum(axis=1) + total).tolist()))
    return letters - sums + len(rows) * math.lgamma(total)


def supported_order(corpus: Corpus) -> int:
    letters = int((corpus.lengths - corpus.unknown).sum())
    return sum(letters >= need * corpus.size ** (k + 2) for k, need in enumerate(_LETTERS_A_WORD))


def learn_background(corpus: Corpus, order: int | None, prior: float) -> Background:
    """The posterior mean chain. Without an order, the one with the most marginal likelihood."""
    highest = 0 if is_short(corpus) else supported_order(corpus)
    counts = _word_counts(corpus, highest if order is None else order)
    if order is None:
        # A little smoothing suits the low orders, and several counts a letter the high ones.
        marginals = [max(_log_marginal(c, strength) for strength in (1, 8)) for c in counts]
        order = int(np.argmax(marginals))
    frequencies = (counts[0] + prior) / (counts[0] + prior).sum()
    transitions = frequencies
    for level in counts[1 : order + 1]:
        # A rare context falls back on the shorter one.
        smoothed = level + 4 * corpus.size * transitions
        transitions = smoothed / smoothed.sum(axis=-1, keepdims=True)
    return Background(order, transitions.reshape(-1, corpus.size), frequencies)


def relearned(background: Background, teacher: Corpus, counts: Floats) -> Background:
    """The background with the teacher's chain, tilted to the letter frequencies of `counts`."""
    learned = learn_background(teacher, background.order, 1.0)
    frequencies = (counts + 1) / (counts + 1).sum()
    tilted = learned.transitions * frequencies / learned.frequencies
    tilted /= tilted.sum(axis=1, keepdims=True)
    return background._replace(transitions=tilted, frequencies=frequencies)


@inplace_kernel
def _sequence_cost(
    letters: Letters, start: int, stop: int, background: Background, tilt: Floats,
    own_words: Floats, cost: Scores,
) -> float:  # fmt: skip
    """Write each known letter's cost to cost[at + 1], and return their sum."""
    size, order = len(background.frequencies), background.order
    base, strength = size + 1, background.word_strength
    top = base ** max(order - 1, 0)
    weights, steps = tilt[0], tilt[1]
    weights[:] = 1
    if size == 4:
        own_words[:] = 0
    for at in range(start + BLIND_LETTERS, stop):
        weights[letters[at]] += steps[letters[at]]
        own_words[letters[at - 2], letters[at - 1], letters[at]] += 1
    context, total = base**order - 1, 0.0
    in_repeat, in_plain = background.repetitive_share, background.plain_share
    for at in range(start, stop):
        letter, own = letters[at], own_words[letters[at - 2], letters[at - 1]]
        if letter < size:
            common = background.transitions[context]
            tilted, seen = 0.0, 0.0
            for other in range(np.uint64(size)):
                tilted += common[other] * weights[other]
                seen += own[other]
            tilted = common[letter] * weights[letter] / tilted
            ordinary = (own[letter] + strength * tilted) / (seen + strength)
            repetitive = in_repeat * (own[letter] + _REPETITIVE * tilted) / (seen + _REPETITIVE)
            plain = in_plain * common[letter]
            probability = (1 - in_repeat - in_plain) * ordinary + repetitive + plain
            staying = (1 - _SWITCH) / probability
            in_repeat = staying * repetitive + _SWITCH * background.repetitive_share
            in_plain = staying * plain + _SWITCH * background.plain_share
            surprise = -math.log(np.float32(probability))
            cost[at + 1] = np.int32(NAT * surprise + 0.5)
            total += surprise
        weights[letter] += steps[letter]
        own[letter] += 1
        ahead = at + BLIND_LETTERS
        if ahead < stop:
            weights[letters[ahead]] -= steps[letters[ahead]]
            own_words[letters[ahead - 2], letters[ahead - 1], letters[ahead]] -= 1
        if order:
            context = (context - top * letters[at - order]) * base + letter
    return total


@kernel
def _total_cost(corpus: Corpus, background: Background, cost: Scores) -> float:
    base = corpus.size + 1
    own_words, tilt = np.zeros((base, base, base)), np.zeros((2, base))
    for letter, frequency in enumerate(background.frequencies):
        tilt[1, letter] = 1 / (background.letter_strength * frequency)
    total = 0.0
    for unit, start in enumerate(corpus.starts):
        stop = start + corpus.lengths[unit]
        total += _sequence_cost(corpus.letters, start, stop, background, tilt, own_words, cost)
    return total


def adapted(background: Background, corpus: Corpus, rng: np.random.Generator) -> Background:
    """The background with the strengths of adaptation that predict the letters best."""
    trial = subsample(corpus, _TRIAL_LETTERS, rng)
    trial = trial._replace(lengths=np.minimum(trial.lengths, _TRIAL_LETTERS // 10))
    cost = np.empty_like(corpus.cost)

    def best(options: list[Background]) -> Background:
        return min(options, key=lambda option: _total_cost(trial, option, cost))

    if corpus.size == 4:
        background = background._replace(plain_share=_PLAIN_SHARE)
        background = best([background._replace(repetitive_share=each) for each in _SHARES])
    background = best([background._replace(letter_strength=each) for each in _STRENGTHS])
    if corpus.size == 4:
        background = best([background._replace(word_strength=each) for each in _STRENGTHS[1:]])
    return background


def with_background(corpus: Corpus, background: Background, workers: Workers) -> Corpus:
    cost = np.full(len(corpus.cost), BARRIER, np.int32)
    workers.map(lambda part: _total_cost(part, background, cost), blocks(corpus))
    return corpus._replace(cost=np.cumsum(cost, out=cost))
