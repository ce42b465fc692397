"""How often `discover` calls a motif significant in sequences that hold none.

python -m benchmarks.motifs_nulls [COUNT [FIRST_SEED]]
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from benchmarks.shuffle import shuffle_keeping_triples
from benchmarks.timing import SHARED
from motifmir.account import Account
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.discovery import discover
from motifmir.sequences.load import load_sequences

RANDOM_SHAPES = ((20, 100), (100, 100), (50, 500), (500, 200), (10, 2000))
PEAK_COUNTS = (30, 100, 100, 300, 1000, 1000, 4000)


def null_inputs(seeds: range) -> Iterator[tuple[str, list[str]]]:
    """In turn: random DNA, real peaks shuffled with their 3-mers kept, and a random protein set."""
    files = sorted(p for p in (SHARED / "data/motifs/chip").glob("*.fa.gz") if "_r" not in p.name)
    kinds = [*RANDOM_SHAPES, *PEAK_COUNTS, None]
    for seed in seeds:
        rng, kind = random.Random(seed), kinds[seed % len(kinds)]
        if kind is None:
            count = rng.choice([5, 20, 100])
            yield "protein", ["".join(rng.choices(LETTERS["protein"], k=200)) for _ in range(count)]
        elif isinstance(kind, tuple):
            gc = rng.uniform(0.35, 0.65)
            weights = [1 - gc, gc, gc, 1 - gc]
            texts = ["".join(rng.choices("ACGT", weights, k=kind[1])) for _ in range(kind[0])]
            yield f"random {kind[0]} x {kind[1]}", texts
        else:
            peaks = load_sequences(rng.choice(files), Account()).letters
            chosen = rng.sample(peaks, min(kind, len(peaks)))
            yield f"shuffled {kind}", [shuffle_keeping_triples(p.decode(), rng) for p in chosen]


def main(count: int = 200, first_seed: int = 0) -> None:
    evalues = defaultdict(list)
    for kind, texts in null_inputs(range(first_seed, first_seed + count)):
        # The E-value comes from the search, so the chains can be cut short.
        result = discover(dict(enumerate(texts)), sampling=Sampling(chains=1, iterations=4))
        evalues[kind].append(min((motif.matrix.evalue for motif in result.motifs), default=np.inf))
    evalues["all"] = [value for values in evalues.values() for value in values]
    print("input\truns\tE<=1\tE<=0.2\tE<=0.05\tE<=0.01\tsmallest")
    for kind, values in evalues.items():
        below = (sum(value <= level for value in values) for level in (1, 0.2, 0.05, 0.01))
        print(kind, len(values), *below, f"{min(values):.2g}", sep="\t")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
