"""The motif model restated in plain Python, with every arrangement of sites written out."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from motifmir.motifs.background import letter_counts
from motifmir.motifs.corpus import BARRIER, encode
from motifmir.motifs.model import Model
from motifmir.motifs.settings import SITE_MODELS
from motifmir.motifs.windows import NAT

COMPLEMENT = str.maketrans("ACGT", "TGCA")


def log_dirichlet_multinomial(counts, prior):
    return (
        sum(math.lgamma(n + a) - math.lgamma(a) for n, a in zip(counts, prior, strict=True))
        + math.lgamma(sum(prior))
        - math.lgamma(sum(counts) + sum(prior))
    )


@dataclass
class Tiny:
    """A problem small enough to enumerate. A state is (width, sites of each sequence)."""

    sequences: tuple
    sites: str = "one"
    strands: int = 1
    palindrome: bool = False
    widths: tuple = (3, 3)
    beta: float = 0.7
    alpha: tuple | None = (3.0, 0.5, 1.0, 2.0)  # None: a fixed first-order chain instead
    alphabet: str = "dna"
    letters: str = "ACGT"
    chain: np.ndarray = field(
        default_factory=lambda: np.random.default_rng(5).dirichlet([3] * 4, 5)
    )

    def background_probability(self, sequence, at):
        before = "ACGT".find(sequence[at - 1]) if at else -1
        return self.chain[before, "ACGT".index(sequence[at])]

    def build(self):
        corpus = encode([sequence.encode() for sequence in self.sequences], self.alphabet)
        if self.alpha is None:
            cost = np.full(len(corpus.cost), BARRIER, np.int32)
            for start, sequence in zip(corpus.starts, self.sequences, strict=True):
                for at, letter in enumerate(sequence):
                    if letter != "N":
                        surprise = -math.log(self.background_probability(sequence, at))
                        cost[start + at + 1] = round(NAT * surprise)
            corpus = corpus._replace(cost=np.cumsum(cost, dtype=np.int32))
        model = Model(
            SITE_MODELS.index(self.sites),
            self.strands,
            self.palindrome,
            *self.widths,
            np.full(corpus.size, self.beta),
            self.alpha is not None,
            np.array(self.alpha or (1.0,) * 4),
            letter_counts(corpus),
        )
        return corpus, model

    def arrangements(self, sequence, width):
        windows = [
            (start, strand)
            for start in range(len(sequence) - width + 1)
            for strand in range(self.strands)
            if set(sequence[start : start + width]) <= set(self.letters)
        ]
        sizes = {"one": [1], "zero-or-one": [0, 1], "any": range(len(sequence) // width + 1)}
        return [
            chosen
            for size in sizes[self.sites]
            for chosen in itertools.combinations(windows, size)
            if all(b[0] - a[0] >= width for a, b in itertools.pairwise(chosen))
        ]

    def log_motif(self, texts, width):
        columns = [[sum(t[j] == a for t in texts) for a in self.letters] for j in range(width)]
        if not self.palindrome:
            return sum(log_dirichlet_multinomial(c, [self.beta] * len(c)) for c in columns)
        value = 0.0
        for j in range(width // 2):
            pooled = np.add(columns[j], columns[-1 - j][::-1])
            value += log_dirichlet_multinomial(pooled, [2 * self.beta] * 4)
        if width % 2:
            a, c, g, t = columns[width // 2]
            value += log_dirichlet_multinomial([a + t, c + g], [2 * self.beta] * 2)
            value -= len(texts) * math.log(2)
        return value

    def log_probability(self, width, arrangement):
        texts, outside, value = [], [], 0.0
        for sequence, sites in zip(self.sequences, arrangement, strict=True):
            covered = {start + j for start, _ in sites for j in range(width)}
            known = [at for at, letter in enumerate(sequence) if letter in self.letters]
            outside += [(sequence, at) for at in known if at not in covered]
            for start, strand in sites:
                text = sequence[start : start + width]
                texts.append(text.translate(COMPLEMENT)[::-1] if strand else text)
                value -= math.log(self.strands)
                if self.sites != "any":
                    value -= math.log(max(1, len(known) - width + 1))
        if self.sites != "one":
            passed = len(outside) if self.sites == "any" else len(self.sequences) - len(texts)
            value += log_dirichlet_multinomial([len(texts), passed], [1, 1])
        if self.alpha is None:
            value += sum(math.log(self.background_probability(*place)) for place in outside)
        else:
            counts = Counter(sequence[at] for sequence, at in outside)
            value += log_dirichlet_multinomial([counts[a] for a in self.letters], self.alpha)
        return value + self.log_motif(texts, width)

    def posterior(self):
        logs = {
            (width, arrangement): self.log_probability(width, arrangement)
            for width in range(self.widths[0], self.widths[1] + 1)
            for arrangement in itertools.product(
                *(self.arrangements(sequence, width) for sequence in self.sequences)
            )
        }
        total = np.logaddexp.reduce(list(logs.values()))
        return {state: math.exp(value - total) for state, value in logs.items()}


def state_of(chain):
    state, starts = chain.state, chain.corpus.starts.tolist()
    positions, strands = state.positions.tolist(), state.strands.tolist()
    return int(state.width[0]), tuple(
        tuple(
            (positions[slot] - start, strands[slot]) for slot in reversed(range(first, first + n))
        )
        for start, first, n in zip(
            starts, state.first_slot.tolist(), state.filled.tolist(), strict=False
        )
    )


def features(state):
    """The events whose probabilities are compared: each width, site, and pair of sites."""
    width, arrangement = state
    sites = [(unit, site) for unit, some in enumerate(arrangement) for site in some]
    yield "width", width
    yield "sites", len(sites)
    yield from (("site", width, *site) for site in sites)
    for (unit, (start, strand)), (other, (later, turned)) in itertools.combinations(sites, 2):
        yield "pair", unit, other, later - start, strand == turned


def largest_error(states, expected, batches=40):
    """The largest gap between a mean over the states and its exact value, in standard errors."""
    names = {name: at for at, name in enumerate(expected)}
    seen = np.zeros((batches, len(names)))
    size = len(states) // batches
    for batch in range(batches):
        for state, times in Counter(states[batch * size : (batch + 1) * size]).items():
            for name in features(state):
                seen[batch, names[name]] += times / size  # a KeyError is an impossible state
    exact = np.array(list(expected.values()))
    floor = (exact * np.abs(1 - exact) + 1 / len(states)) / len(states)
    errors = np.sqrt(np.maximum(seen.var(axis=0, ddof=1) / batches, floor))
    return float(np.max(np.abs(seen.mean(axis=0) - exact) / errors))


def expected_features(distribution):
    expected = Counter()
    for state, probability in distribution.items():
        for name in features(state):
            expected[name] += probability
    return expected
