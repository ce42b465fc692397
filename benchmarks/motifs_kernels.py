"""Window scoring against lightmotif, and a sweep of the published sampler against plain NumPy.

python -m benchmarks.motifs_kernels
"""

import math
import subprocess
import sys

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks.timing import time_call
from motifmir.motifs.background import letter_counts
from motifmir.motifs.chain import MotifChain
from motifmir.motifs.climb import table_of
from motifmir.motifs.corpus import encode, scratch_for
from motifmir.motifs.model import ONE, Model
from motifmir.motifs.settings import Planting
from motifmir.motifs.simulate import simulate_motifs
from motifmir.motifs.windows import score_windows

# lightmotif has no build for Python after 3.13, so it runs on the python3.13 that is on PATH.
_OWN_PYTHON = "-m uv run -q --no-project --no-python-downloads -p 3.13 --with lightmotif python -c"
_TIME_LIGHTMOTIF = """
import timeit, lightmotif
text, *sites = input().split()
matrix, striped = lightmotif.create(sites).counts.normalize(0.5).log_odds(), lightmotif.stripe(text)
print(min(timeit.repeat(lambda: matrix.calculate(striped), number=1, repeat=30)))
"""


def compare_scoring(length: int, width: int = 16) -> None:
    planted = simulate_motifs(Planting(1, length, width, share=1))
    (text,) = planted.sequences.values()
    corpus = encode([text.encode()], "dna")
    table, scores = table_of(planted.motif.probabilities, 1), scratch_for(corpus, 1).scores
    arguments = corpus.letters, int(corpus.starts[0]), length - width + 1, table, width, scores
    sites = simulate_motifs(Planting(width=width)).sites["site"]
    peer = [sys.executable, *_OWN_PYTHON.split(), _TIME_LIGHTMOTIF]
    seconds = subprocess.check_output(peer, input=" ".join([text, *sites]), text=True)
    theirs = float(seconds) / length * 1e9
    ours = time_call(lambda: score_windows(*arguments), 30) / length * 1e9
    print(
        f"{length:,} bases: {ours:.2f} ns a window, lightmotif {theirs:.2f} ({theirs / ours:.1f}x)"
    )


def numpy_sweep(
    codes: np.ndarray, starts: np.ndarray, width: int, rng: np.random.Generator
) -> None:
    """θ0, then each start from its predictive odds, then a shift, as the publication has them."""
    windows, columns, everyone = (
        sliding_window_view(codes, width, 1),
        np.arange(width),
        np.arange(len(codes)),
    )

    def count(at: np.ndarray) -> np.ndarray:
        return np.eye(4)[windows[everyone, at]].sum(axis=0)

    counts = count(starts)
    background = rng.dirichlet(np.bincount(codes.ravel()) - counts.sum(axis=0) + 1)
    for sequence, own in enumerate(windows):
        counts[columns, own[starts[sequence]]] -= 1
        odds = ((counts + 1) / background)[columns, own].prod(axis=1)
        starts[sequence] = rng.choice(len(odds), p=odds / odds.sum())
        counts[columns, own[starts[sequence]]] += 1
    moved = starts + rng.choice([-1, 1])
    if moved.min() >= 0 and moved.max() < windows.shape[1]:
        before, after = (
            sum(map(math.lgamma, c.ravel() + 1)) - (c * np.log(background)).sum()
            for c in (counts, count(moved))
        )
        if math.log(rng.random()) < after - before:
            starts[:] = moved


def compare_sweeps(width: int = 18, batch: int = 100) -> None:
    planted = simulate_motifs(Planting(30, 121, width, share=1, strands="forward"))
    corpus = encode([text.encode() for text in planted.sequences.values()], "dna")
    model = Model(ONE, 1, False, width, width, np.ones(4), True, np.ones(4), letter_counts(corpus))
    rng = np.random.default_rng(1)
    chain = MotifChain(corpus, model, rng, 200 * batch, thin=10)
    chain.start_from(planted.motif.probabilities, math.inf)
    codes = corpus.letters[corpus.starts[:, None] + np.arange(121)]
    starts = np.array(planted.sites["start"]) - 1
    ours = time_call(lambda: chain.advance(batch), 100) / batch * 1e6
    theirs = time_call(lambda: numpy_sweep(codes, starts, width, rng), 100) * 1e6
    print(f"30 x 121 bases: {ours:.1f} µs a sweep, NumPy {theirs:.0f} ({theirs / ours:.0f}x)")


if __name__ == "__main__":
    for bases in (100_000, 1_000_000):
        compare_scoring(bases)
    compare_sweeps()
