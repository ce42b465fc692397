"""The vector kernels against plain NumPy."""

import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llvmlite.binding import get_host_cpu_features
from numpy.lib.stride_tricks import sliding_window_view

from motifmir.motifs.climb import table_of
from motifmir.motifs.corpus import BARRIER, encode, scratch_for, unit_odds
from motifmir.motifs.vectors import BIT
from motifmir.motifs.windows import pick_window


def flat_corpus(text, alphabet):
    """Every known letter costs 2 bits."""
    corpus = encode([text.encode(), b"ACGT" * 20], alphabet)
    steps = np.where(corpus.letters < corpus.size, 2 * BIT, BARRIER)
    return corpus._replace(cost=np.cumsum([0, *steps]).astype(np.int32))


def check_odds(text, alphabet, strands, matrix):
    corpus, width = flat_corpus(text, alphabet), len(matrix)
    scratch = scratch_for(corpus, strands)
    total, scale = unit_odds(corpus, 0, table_of(matrix, strands), width, scratch, 0)
    windows = sliding_window_view(corpus.letters[corpus.starts[0] :][: len(text)], width)
    oriented = [matrix, matrix[::-1, ::-1]][:strands]
    padded = [np.pad(4 * each, ((0, 0), (0, 1))) for each in oriented]
    expected = np.array([each[np.arange(width), windows].prod(axis=1) for each in padded])
    found = scale * scratch.odds[:, : len(windows)].astype(float)
    assert found == pytest.approx(expected, rel=2e-3, abs=1e-12 * expected.max() + 1e-70)
    assert total * scale == pytest.approx(expected.sum(), rel=2e-3, abs=1e-70)
    return scratch, total, len(windows)


@given(
    st.text("ACGTACGTN", min_size=30, max_size=150),
    st.integers(1, 30),
    st.integers(1, 2),
    st.integers(0, 99),
)
def test_nucleotide_odds(text, width, strands, seed):
    check_odds(text, "dna", strands, np.random.default_rng(seed).dirichlet([2] * 4, width))


@given(st.text("ACDEFGHIKLMNPQRSTVWYX", min_size=20, max_size=90), st.integers(1, 20))
def test_protein_odds(text, width):
    check_odds(text, "protein", 1, np.random.default_rng(1).dirichlet([2] * 20, width))


@pytest.mark.parametrize("text", ["A" * 130, "C" * 101], ids=["huge", "tiny"])
def test_odds_beyond_float32(text):
    check_odds(text, "dna", 1, np.tile([0.76, 0.08, 0.08, 0.08], (100, 1)))


def test_windows_are_picked_in_proportion_to_their_odds():
    rng = np.random.default_rng(0)
    text = "".join(rng.choice(list("ACGTACGTN"), 100))
    scratch, total, count = check_odds(text, "dna", 2, rng.dirichlet([3] * 4, 4))
    picked = np.zeros((2, count))
    for target in np.linspace(0, total, 20_001):
        window, strand = pick_window(scratch, count, target)
        picked[strand, window] += 1 / 20_001
    assert picked == pytest.approx(scratch.odds[:, :count] / total, abs=2e-4)
    assert not picked[scratch.odds[:, :count] == 0].any()


@pytest.mark.parametrize("features", ["", "+avx,+avx2"], ids=["portable", "avx2"])
def test_code_for_lesser_cpus_gives_the_same_odds(features):
    """With no AVX, it takes the path that other architectures take."""
    if features and not get_host_cpu_features().get("avx2"):
        pytest.skip("This CPU has no AVX2.")
    code = (
        "import tests.conftest; from tests.motifs.test_windows import *;"
        "from tests.answers.test_scan import test_the_sieve_loses_no_site;"
        "test_nucleotide_odds(); test_protein_odds(); test_the_sieve_loses_no_site()"
    )
    cpu = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    subprocess.run([sys.executable, "-c", code], env=os.environ | cpu, check=True)
